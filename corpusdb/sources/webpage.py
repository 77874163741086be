"""HTML: headings make sections, and a word weighs the product of its enclosing tags' weights."""

import functools
import itertools
import re
import statistics
from dataclasses import dataclass

import regex

from corpusdb.sources.documents import article, declared_language
from corpusdb.sources.files import File
from corpusdb.sources.html_outline import Outline, Run, nests_too_deeply
from corpusdb.sources.markup import WholeFile, sentence, whole_file
from corpusdb.sources.options import ReadOptions
from corpusdb.sources.records import Article, Paragraph, Reason, Section, Skipped, Source
from corpusdb.text.detect import detect_language
from corpusdb.text.sentences import sentence_splitter
from corpusdb.text.words import WORD, Sentence, Word, clean, find_words

TAG_WEIGHTS = {
    "title": 4.0,
    "keywords": 3.0,
    "description": 2.0,
    "h1": 3.0,
    "h2": 2.5,
    "h3": 2.0,
    "h4": 1.5,
    "h5": 1.5,
    "h6": 1.5,
    "strong": 1.5,
    "b": 1.5,
    "em": 1.25,
    "i": 1.25,
    "u": 1.25,
}
"""The thesis says which tags weigh more, but gives no numbers."""

_CHARSET = re.compile(
    rb"""<!--.*?(?:-->|$)|<(?:meta\s[^<>]*?charset|\?xml[^<>]*?encoding)\s*=\s*["']?\s*([\w.:-]+)""",
    re.I | re.S,
)
_CHARSET_WITHIN = 1 << 16
_LETTER = regex.compile(r"[\p{L}\p{Nd}]")


@dataclass(frozen=True)
class WebPage:
    """An HTML page, with its title, keywords, description and image texts."""

    suffixes = (".html", ".htm", ".xhtml")

    def recognizes(self, file: File) -> bool:
        return file.root_element() == "html"

    def read(self, file: File, options: ReadOptions) -> Source:
        weights = TAG_WEIGHTS | options.tag_weights()
        return whole_file(file, options, functools.partial(_parse, weights), weights)


def _parse(weights: dict[str, float], page: WholeFile) -> Article | Skipped:
    charsets = filter(None, _CHARSET.findall(page.data[:_CHARSET_WITHIN]))
    text = page.decode(next(charsets, b"").decode())
    if nests_too_deeply(text):
        return Skipped(page.title, Reason.TOO_DEEP, "thousands of elements are left open")
    outline = Outline(text, weights)
    metadata = outline.metadata
    title = metadata["title"] = outline.title
    head = [
        [(metadata.get(name, ""), weights[name])] for name in ("title", "keywords", "description")
    ]
    blocks = [(0, head), *outline.blocks]
    language = page.language or _language(metadata, blocks)
    return article(title or page.title, language, _sections(blocks, language), page.categories)


def _language(metadata: dict[str, str], blocks: list[tuple[int, list[Run]]]) -> str:
    for name in ("lang", "language", "content-language", "dc.language"):
        if language := declared_language(metadata.get(name)):
            return language
    return detect_language(" ".join(_text(run) for _, runs in blocks for run in runs))


def _sections(blocks: list[tuple[int, list[Run]]], language: str) -> list[Section]:
    split = sentence_splitter(language)
    paragraphs: list[Paragraph] = []
    sections = [Section(None, 0, paragraphs)]
    for depth, runs in blocks:
        texts = [(_text(run), run) for run in runs if run]
        paragraph = [
            weighted
            for text, run in texts
            if WORD.search(text)
            for weighted in _weighted([text] if depth else split(text), run)
        ]
        if depth and paragraph:
            paragraphs = []
            heading = next(text for text, _ in texts if WORD.search(text))
            sections.append(Section(heading, depth, paragraphs))
        if paragraph:
            paragraphs.append(paragraph)
    return [section for section in sections if section.paragraphs]


def _text(run: Run) -> str:
    return clean("".join(text for text, _ in run))


def _weighted(sentences: list[str], run: Run) -> list[str | Sentence]:
    """A word that tags cut in pieces, like `<b>W</b>ord`, weighs what most of its letters do."""
    if all(weight == 1 for _, weight in run):
        return list(sentences)
    # Cleaning moves characters, but keeps the number of letters and digits.
    letters = (weight for text, weight in run for _ in range(_letter_count(clean(text))))
    weighted = []
    for text in sentences:
        words = []
        for word in find_words(text):
            weights = list(itertools.islice(letters, _letter_count(word)))
            words.append(Word(word, weight=statistics.mode(weights or [1.0])))
        weighted.append(sentence(text, words))
    return weighted


def _letter_count(text: str) -> int:
    return len(text) if text.isalpha() else len(_LETTER.findall(text))
