import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusdb.errors import OptionError
from corpusdb.sources import streams, text
from corpusdb.sources.options import ReadOptions
from corpusdb.sources.records import Reason, Skipped
from corpusdb.text.detect import detect_language
from corpusdb.text.plain import split_text
from corpusdb.text.words import clean, find_words

TEXT = "Żółw idzie\npowoli. Ma czas.\n \t\n* * *\n\nDrugi akapit\n"
PARAGRAPHS = [["Żółw idzie powoli.", "Ma czas."], ["Drugi akapit"]]
SAVED = {
    "plain": TEXT.encode(),
    "mark": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "decomposed": unicodedata.normalize("NFD", TEXT).encode(),
    "no-break": TEXT.replace(" ", "\xa0").encode(),
    "soft hyphens": TEXT.replace("powoli", "po\xadwo\xad\nli").encode(),
}


@pytest.mark.parametrize("chunk", [1, streams.CHUNK])
@pytest.mark.parametrize("way", SAVED)
def test_the_way_of_saving_changes_nothing(read, way, chunk, monkeypatch):
    monkeypatch.setattr(streams, "CHUNK", chunk)
    (article,) = read("Żółw.TXT", SAVED[way]).articles
    assert (article.title, article.sections[0].paragraphs) == ("Żółw", PARAGRAPHS)


def test_one_sentence_per_line(read):
    result = read("a.txt", "ala ma kota\nKot śpi. Pies nie\n\n...\nkoniec", sentence_per_line=True)
    paragraphs = result.articles[0].sections[0].paragraphs
    assert paragraphs == [["ala ma kota", "Kot śpi. Pies nie"], ["koniec"]]


@given(st.text("aŻż1 .!\n\r\t\xa0\u2028\x0c-"), st.booleans())
def test_splitting_keeps_every_word_in_clean_sentences(written, per_line):
    paragraphs = split_text(written, "pl", sentence_per_line=per_line)
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
    assert all(paragraphs)
    assert all(clean(sentence) == sentence and find_words(sentence) for sentence in sentences)
    assert find_words(" ".join(sentences)) == find_words(clean(written))


@pytest.mark.parametrize("encoding", ["cp1250", "cp852", "utf-16-le"])
def test_other_encodings_are_refused_until_named(read, encoding):
    data = "Dobrze.\nŻółw śpi.".encode(encoding)
    refused = read("a.txt", data)
    assert not refused.articles
    assert "a.txt" in refused.errors[0]
    assert "--encoding" in refused.errors[0]
    assert read("a.txt", data, encoding=encoding).texts == ["Dobrze.", "Żółw śpi."]


@pytest.mark.parametrize(
    "keywords",
    [{"encoding": "hex"}, {"language": "polsih"}, {"tag_weight": "h1"}, {"tag_weight": "b=-1"}],
)
def test_bad_options(keywords):
    with pytest.raises(OptionError):
        ReadOptions(**keywords)


def test_a_file_without_words_is_skipped(read):
    assert read("a.txt", " ... \n").parsed == [Skipped("a", Reason.EMPTY)]


def test_an_edited_file_is_a_new_revision_but_other_piped_text_is_another_document(read):
    old, new = (read("a.txt", content).entries[0] for content in ("Raz.", "Dwa."))
    assert old.key == new.key
    assert old.revision != new.revision
    assert read("-", "Raz.").keys != read("-", "Dwa.").keys


def test_a_huge_file_is_cut_between_paragraphs(read, monkeypatch):
    monkeypatch.setattr(text, "PART_SIZE", 1000)
    result = read("a.txt", "Ala ma\nkota.\n\n" * 200)
    assert [article.title for article in result.articles] == ["a", "a (part 2)", "a (part 3)"]
    assert result.texts == ["Ala ma kota."] * 200


@pytest.mark.parametrize(
    ("written", "language"),
    [
        ("Ala ma kota", "pl"),
        ("Hello world", "en"),
        ("Der Hund bellt laut.", "de"),
        ("Gallia est omnis divisa in partes tres", "la"),
        ("Dnes je hezké počasí a děti si hrají venku.", "cs"),
        ("Днес времето е хубаво и децата играят навън.", "bg"),
        ("今天天气很好，我们去 park 公园。", "zh"),
        ("Please find the picture below.\n" + "M9&5F+G1X=#0P,3(S-#4V\n" * 100, "en"),
        (
            "Pisarz urodził się w małej wsi, gdzie później napisał większość swoich powieści.\n"
            + "".join(f"The Songs of the Summer and the Sea ({n})\n" for n in range(1900, 2000)),
            "pl",
        ),
        ("12 34", "und"),
    ],
)
def test_detection(written, language):
    assert detect_language(written) == language


def test_sentence_markers_are_not_words(read):
    lines = "<s> ala ma kota </s>\n<s> </s>\nkot śpi\n"
    assert read("a.txt", lines, sentence_per_line=True).texts == ["ala ma kota", "kot śpi"]
