"""Plain text to paragraphs of sentences: the same for documents, queries and hypotheses."""

import itertools
from collections.abc import Iterator

from corpusdb.text.sentences import sentence_splitter
from corpusdb.text.words import WORD, clean


def split_text(text: str, language: str, *, sentence_per_line: bool = False) -> list[list[str]]:
    """Blank lines part paragraphs and other lines join. Sentences without a word are left out."""
    split = sentence_splitter(language)
    paragraphs = []
    for lines in _blocks(text):
        sentences = list(map(_unmarked, lines)) if sentence_per_line else split(" ".join(lines))
        if worded := list(filter(WORD.search, sentences)):
            paragraphs.append(worded)
    return paragraphs


def _unmarked(line: str) -> str:
    """Text for language models marks each sentence's ends."""
    return line.removeprefix("<s>").removesuffix("</s>").strip()


def _blocks(text: str) -> Iterator[list[str]]:
    """The runs of lines that are not blank, cleaned."""
    if "\r" in text:
        # Windows line ends that were converted twice hold two carriage returns.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # A soft hyphen at the end of a line stands inside a word.
    lines = text.replace("\xad\n", "").replace("\u2029", "\n\n").splitlines()
    for filled, run in itertools.groupby(map(clean, lines), key=bool):
        if filled:
            yield list(run)
