"""What the pipeline makes of any text."""

from collections.abc import Iterable

from corpusdb.table import Table
from corpusdb.text.detect import detect_language
from corpusdb.text.filters.chain import Chain
from corpusdb.text.language import language_code
from corpusdb.text.plain import split_text
from corpusdb.text.words import find_words


def analyze(text: str, *, language: str | None = None, filter: Iterable[str] = ()) -> Table:
    """One row per sentence: its `text` as written, its `words`, and the `terms` they give."""
    chain = Chain.read(filter)
    # A word or two fit many languages, and whoever names `porter` most likely gives English.
    expected = [code for codes in chain.own_languages().values() for code in codes]
    code = language_code(language) if language else detect_language(text, expected)
    chain.warn_if_idle([code])
    sentences = [
        (number, sentence, find_words(sentence))
        for number, paragraph in enumerate(split_text(text, code), start=1)
        for sentence in paragraph
    ]
    forms = list({word for _, _, words in sentences for word in words})
    terms = dict(zip(forms, chain.terms(forms, code), strict=True))
    return Table(
        ["paragraph", "language", "text", "words", "terms"],
        (
            (number, code, sentence, words, [term for word in words for term in terms[word]])
            for number, sentence, words in sentences
        ),
    )
