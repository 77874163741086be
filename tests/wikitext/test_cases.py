"""Small pages, each with the sentences that a reader of the rendered page sees."""

import json
from pathlib import Path

import pytest

from corpusdb.sources.records import Skipped
from corpusdb.sources.wikitext.page import Wiki, parse_page

LINES = (Path(__file__).parent / "cases.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


def sentences(language, wikitext):
    page = parse_page(Wiki(language), "Strona", wikitext, 0, None)
    if isinstance(page, Skipped):
        return []
    return [s for section in page.sections for paragraph in section.paragraphs for s in paragraph]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    assert sentences(case["lang"], case["wikitext"]) == case["sentences"]
