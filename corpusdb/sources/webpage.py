"""HTML: headings make sections, and a word weighs the product of its enclosing tags' weights."""

import functools
import itertools
import re
import statistics
from dataclasses import dataclass
from typing import Any, NamedTuple

import regex
from lxml import etree

from corpusdb.sources.documents import article, declared_language
from corpusdb.sources.files import File
from corpusdb.sources.markup import WholeFile, sentence, whole_file
from corpusdb.sources.options import WEIGHT_LIMIT, ReadOptions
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
DEPTH_LIMIT = 10_000

_HEADINGS = {f"h{depth}": depth for depth in range(1, 7)}
_UNSEEN = frozenset(
    [
        "script",
        "style",
        "template",
        "noscript",
        "iframe",
        "noframes",
        "noembed",
        "svg",
        "math",
        "canvas",
        "select",
        "datalist",
        "rt",
        "rp",
        "audio",
        "video",
    ]
)
_BLOCKS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "caption",
        "center",
        "details",
        "dialog",
        "dir",
        "div",
        "dl",
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "form",
        "header",
        "hgroup",
        "hr",
        "legend",
        "main",
        "menu",
        "nav",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "textarea",
        "tr",
        "ul",
    ]
).union(_HEADINGS)
_OWN_SENTENCE = frozenset(["button", "dd", "dt", "li", "td", "th"])
_DISPLAY_NONE = re.compile(r"display\s*:\s*none", re.I)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_CHARSET = re.compile(
    rb"""<!--.*?(?:-->|$)|<(?:meta\s[^<>]*?charset|\?xml[^<>]*?encoding)\s*=\s*["']?\s*([\w.:-]+)""",
    re.I | re.S,
)
_CHARSET_WITHIN = 1 << 16
_LETTER = regex.compile(r"[\p{L}\p{Nd}]")

_Run = list[tuple[str, float]]
"""Pieces of text with their weights. No sentence goes past the end of a run."""


@dataclass(frozen=True)
class WebPage:
    """An HTML page, with its title, keywords, description and image texts."""

    suffixes = (".html", ".htm", ".xhtml")

    def recognizes(self, file: File) -> bool:
        return file.root_element() == "html"

    def read(self, file: File, options: ReadOptions) -> Source:
        weights = TAG_WEIGHTS | options.tag_weights()
        return whole_file(file, options, functools.partial(_parse, weights), weights)


class _TooDeep(Exception):
    pass


class _Context(NamedTuple):
    """What the open elements make of the text inside them."""

    weight: float = 1.0
    heading: int = 0
    unseen: bool = False
    preformatted: bool = False
    in_title: bool = False


class _Outline:
    """Receives the parser's events, and sorts the text that a reader sees into blocks."""

    def __init__(self, weights: dict[str, float]) -> None:
        self.metadata: dict[str, str] = {}
        self.blocks: list[tuple[int, list[_Run]]] = [(0, [[]])]
        """Each paragraph's heading depth, or 0, and its runs."""
        self._weights = weights
        self._open: list[_Context] = [_Context()]
        self._images: list[_Run] = []
        self._after_break = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) > DEPTH_LIMIT:
            raise _TooDeep
        outer = self._open[-1]
        inner = _Context(
            min(outer.weight * self._weights.get(tag, 1.0), WEIGHT_LIMIT),
            _HEADINGS.get(tag, outer.heading),
            outer.unseen or _is_unseen(tag, attributes),
            outer.preformatted or tag == "pre",
            tag == "title",
        )
        self._open.append(inner)
        if inner.unseen:
            return
        self._boundary(tag)
        if tag == "br":
            self._line_break()
        elif tag == "img":
            texts = dict.fromkeys(clean(attributes.get(name, "")) for name in ("alt", "title"))
            self._images += [[(text, inner.weight)] for text in texts]
        elif tag == "meta":
            name = attributes.get("name") or attributes.get("http-equiv") or ""
            self.metadata.setdefault(name.strip().lower(), attributes.get("content", ""))
        elif tag in ("html", "body") and (
            lang := attributes.get("lang", attributes.get("xml:lang"))
        ):
            self.metadata.setdefault("lang", lang)

    def end(self, tag: str) -> None:
        if len(self._open) > 1 and not self._open.pop().unseen:
            self._boundary(tag)

    def data(self, text: str) -> None:
        context = self._open[-1]
        if context.unseen:
            return
        if context.in_title:
            self.metadata["<title>"] = self.metadata.get("<title>", "") + text
            return
        self._after_break = self._after_break and text.isspace()
        for number, piece in enumerate(_BLANK_LINE.split(text) if context.preformatted else [text]):
            if number:
                self._end_paragraph()
            self.blocks[-1][1][-1].append((piece, context.weight))

    def close(self) -> None:
        self._end_paragraph()

    def _line_break(self) -> None:
        if self._after_break and not self._open[-1].heading:
            self._end_paragraph()
        self.data(" ")
        self._after_break = True

    def _boundary(self, tag: str) -> None:
        if tag in _HEADINGS or (tag in _BLOCKS and not self._open[-1].heading):
            self._end_paragraph()
        elif tag in _OWN_SENTENCE or tag in _BLOCKS:
            self._end_run()

    def _end_run(self) -> None:
        # An image's text follows the sentence that it stood in, so as not to break it.
        self.blocks[-1][1].extend([*self._images, []])
        self._images = []

    def _end_paragraph(self) -> None:
        self._end_run()
        self.blocks.append((self._open[-1].heading, [[]]))


def _is_unseen(tag: str, attributes: dict[str, str]) -> bool:
    if tag in ("html", "body"):
        return False  # Pages hide themselves until a script has run.
    hidden = attributes.get("hidden", "until-found") != "until-found"
    return tag in _UNSEEN or hidden or bool(_DISPLAY_NONE.search(attributes.get("style", "")))


def _parse(weights: dict[str, float], page: WholeFile) -> Article | Skipped:
    charsets = filter(None, _CHARSET.findall(page.data[:_CHARSET_WITHIN]))
    text = page.decode(next(charsets, b"").decode())
    outline = _Outline(weights)
    target: Any = outline
    try:
        etree.fromstring(
            text.encode() or b" ", etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True)
        )
    except _TooDeep:
        return Skipped(page.title, Reason.TOO_DEEP, f"over {DEPTH_LIMIT:,} open elements")
    metadata = outline.metadata
    title = metadata["title"] = clean(metadata.get("<title>", ""))
    head = [
        [(metadata.get(name, ""), weights[name])] for name in ("title", "keywords", "description")
    ]
    blocks = [(0, head), *outline.blocks]
    language = page.language or _language(metadata, blocks)
    return article(title or page.title, language, _sections(blocks, language), page.categories)


def _language(metadata: dict[str, str], blocks: list[tuple[int, list[_Run]]]) -> str:
    for name in ("lang", "language", "content-language", "dc.language"):
        if language := declared_language(metadata.get(name)):
            return language
    return detect_language(" ".join(_text(run) for _, runs in blocks for run in runs))


def _sections(blocks: list[tuple[int, list[_Run]]], language: str) -> list[Section]:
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


def _text(run: _Run) -> str:
    return clean("".join(text for text, _ in run))


def _weighted(sentences: list[str], run: _Run) -> list[str | Sentence]:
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
