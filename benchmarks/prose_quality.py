"""How exact the prose taken from dumps is: markup left in it, and words lost from it.

python benchmarks/prose_quality.py DUMP... [--language pl] [--show]
python benchmarks/prose_quality.py generated.xml.bz2 --truth generated.jsonl

Needs wikiextractor, whose words are the yardstick. A truth file has one line per article:
{"title": ..., "paragraphs": [...]}.
"""

import argparse
import json
import logging
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from wikiextractor.extract import Extractor

from corpusdb.errors import InputError
from corpusdb.sources.dump import PageEntry
from corpusdb.sources.inputs import find_inputs
from corpusdb.sources.options import ReadOptions
from corpusdb.sources.records import Article, Reason, Skipped
from corpusdb.text.words import clean, find_words

MARKUP = re.compile(
    r"\[\[|\]\]|\{\{|\}\}|\{\||\|\}|\|\||^[|!]|\|\w+ ?=|''|==|<!--|</?[a-zA-Z][^<>]*>"
    r"|&#?\w+;|__[A-Z]+__|\[https?:|\b(?:thumb|\d+px)\||\b(?:style|class|align)="
)
# Kept apart from the rules under test, so that a rule which cuts too much loses words here.
CLOSING_SECTION = re.compile(
    r"^== *(?:references|notes|footnotes|citations|sources|see also|further reading|bibliography"
    r"|external links|przypisy|uwagi|bibliografia|literatura|źródła|zobacz też|linki zewnętrzne"
    r"|einzelnachweise|anmerkungen|literatur|weblinks|siehe auch) *==.*?(?=^==[^=]|\Z)",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
HEADING = re.compile(r"^=.*=\s*$", re.MULTILINE)


def read_pages(path: Path, language: str | None) -> Iterator[PageEntry]:
    (dump,) = find_inputs([path], ReadOptions(language=language, foreign_titles=True))
    try:
        with dump.open() as source:
            yield from source.entries
    except InputError as error:
        print(f"Measuring the pages before this fault: {error}")


def paragraphs(page: Article | Skipped) -> list[list[str]]:
    sections = page.sections if isinstance(page, Article) else []
    return [list(map(str, paragraph)) for section in sections for paragraph in section.paragraphs]


def words(lines: list[str]) -> list[str]:
    return find_words(clean(" ".join(lines)))


def wikiextractor_words(page: PageEntry) -> Counter[str]:
    text = HEADING.sub("", CLOSING_SECTION.sub("", page.text))
    extractor = Extractor(page.key, "", "", page.title, [text])
    return Counter(words(extractor.clean_text(text, expand_templates=False, html_safe=False)))


def report_real(path: Path, language: str | None, show: bool) -> None:
    count = marked = wanted = lost = 0
    for entry in read_pages(path, language):
        page = entry.parse()
        if isinstance(page, Skipped) and page.reason is not Reason.EMPTY:
            continue
        sentences = [sentence for paragraph in paragraphs(page) for sentence in paragraph]
        with_markup = list(filter(MARKUP.search, sentences))
        theirs = wikiextractor_words(entry)
        missing = theirs - Counter(words(sentences))
        count += len(sentences)
        marked += len(with_markup)
        wanted += theirs.total()
        lost += missing.total()
        if show and (with_markup or missing.total() > 30):
            print(f"  {page.title}: {with_markup}; lost {missing.total()}: {list(missing)[:20]}")
    if not count:
        print(f"{path.name}: no prose")
        return
    print(
        f"{path.name}: markup in {marked} of {count:,} sentences ({marked / count * 1e4:.2f} in"
        f" 10,000); {1 - lost / max(wanted, 1):.2%} of wikiextractor's {wanted:,} words"
    )


def report_generated(path: Path, language: str | None, truth: Path) -> None:
    with truth.open(encoding="utf-8") as lines:
        answers = {answer["title"]: answer["paragraphs"] for answer in map(json.loads, lines)}
    same_words = same_text = 0
    for entry in read_pages(path, language):
        if entry.title in answers:
            ours = [" ".join(paragraph) for paragraph in paragraphs(entry.parse())]
            right = [text for text in map(clean, answers[entry.title]) if find_words(text)]
            same_words += words(ours) == words(right)
            same_text += ours == right
    print(
        f"{path.name}: of {len(answers):,} articles, {same_words:,} word for word"
        f" ({same_words / len(answers):.3%}); {same_text:,} with the same paragraphs and"
        f" punctuation too ({same_text / len(answers):.3%})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("dumps", type=Path, nargs="+")
    parser.add_argument("--language")
    parser.add_argument("--truth", type=Path)
    parser.add_argument("--show", action="store_true", help="print the pages at fault")
    arguments = parser.parse_args()
    logging.disable()
    for path in arguments.dumps:
        if arguments.truth:
            report_generated(path, arguments.language, arguments.truth)
        else:
            report_real(path, arguments.language, arguments.show)


if __name__ == "__main__":
    main()
