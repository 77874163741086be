"""Properties that hold for any page, however broken."""

import re

import mwparserfromhell
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpusdb.sources.records import Article, Reason
from corpusdb.sources.wikitext.page import Wiki, parse_page
from corpusdb.sources.wikitext.templates import MAX_DEPTH
from corpusdb.text.words import clean, find_words

SEEDED = settings(derandomize=True, deadline=None, max_examples=300, database=None)
TOKENS = re.split(
    "~",
    "{{~}}~{{{~}}}~[[~]]~[~]~|~=~==~\n~\n\n~\n{|~\n|}~\n*~\n;~:~''~'''~<ref>~</ref>~<ref/>~<!--~-->"
    "~<nowiki>~</nowiki>~<br>~<table>~</table>~<li>~<h2>~&#14;~&amp;~\x0e~\x10~nowrap|~{{x y}}~#if:"
    "~convert|~File:~http://a ~(~)~,~.~ ~word~Żółć~__TOC__~Notes",
)
words = st.lists(st.sampled_from(["mill", "Weir", "żółć", "1874"]), min_size=1, max_size=3).map(
    " ".join
)


def parse(text):
    return parse_page(Wiki("en"), "Title", text, 0, None)


def sentences(page):
    sections = page.sections if isinstance(page, Article) else []
    return [s for section in sections for paragraph in section.paragraphs for s in paragraph]


def wrapped(inner, *forms):
    return st.builds(str.replace, st.sampled_from(forms), st.just("X"), inner)


def joined(parts):
    return st.lists(parts, min_size=1, max_size=4).map(" ".join)


@SEEDED
@given(st.lists(st.sampled_from(TOKENS), max_size=40).map("".join))
def test_any_page_gives_clean_sentences(text):
    for sentence in sentences(parse(text)):
        assert sentence == clean(sentence)
        assert find_words(sentence)


@SEEDED
@given(st.text("ab Ż,.;()„”–-1", max_size=40))
def test_text_without_markup_stays_as_written(text):
    text = f"Start {text} end."
    assert "".join(sentences(parse(text))).replace(" ", "") == text.replace(" ", "")


simple = words | wrapped(
    words, "[[X]]", "[[a b|X]]s", "''X''", "'''X'''", "[http://example.org X]", "X&nbsp;a"
)


@SEEDED
@given(
    st.recursive(
        simple,
        lambda inner: wrapped(
            joined(inner), "<small>X</small>", "{{box|a=X}}", "a<!-- b --> X", "{{box|X}} b"
        ),
        max_leaves=8,
    )
)
def test_sound_markup_gives_the_words_of_mwparserfromhell(text):
    text = f"Start {text} end."
    expected = find_words(clean(mwparserfromhell.parse(text).strip_code()))
    assert find_words(" ".join(sentences(parse(text)))) == expected


@SEEDED
@given(
    joined(simple), st.sampled_from(["{{", "{{a|", "[[", "[[a|", "<ref>", "''", "<math>", "<b>"])
)
def test_unclosed_markup_spares_the_next_paragraph(text, opening):
    text = f"Next {text} end."
    assert sentences(parse(f"A {opening}day.\n\n{text}"))[1:] == sentences(parse(text))


@pytest.mark.parametrize(
    "unit", ["{{", "{{a|", "[[", "[[File:a|", "<ref>", "<ref ", "\n{|", "<!--", "''", "({{a}}"]
)
def test_a_megabyte_of_unclosed_markup_spares_the_text_before_it(unit):
    page = parse("A day.\n\n" + unit * (1_000_000 // len(unit)))
    assert sentences(page)[0] == "A day."


@pytest.mark.parametrize("opening", ["{{nowrap|", "{{#if:a|"])
def test_nesting_is_read_up_to_its_limit(opening):
    assert sentences(parse(opening * MAX_DEPTH + "A day." + "}}" * MAX_DEPTH)) == ["A day."]
    for depth in (MAX_DEPTH + 1, 100_000):
        assert parse(opening * depth + "A day." + "}}" * depth).reason is Reason.TOO_DEEP


def test_a_rule_that_repeats_its_argument_cannot_exhaust_memory():
    wiki = Wiki("en", template_rules='[templates]\ntwice = "{1} {1}"')
    page = parse_page(wiki, "Title", "{{twice|" * 60 + "a" + "}}" * 60, 0, None)
    assert page.reason is Reason.TOO_LARGE
