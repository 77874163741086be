import unicodedata

import pytest

from corpusdb.errors import InputError
from corpusdb.text.filters.chain import Chain

KWORD = """# Cars
  a comment too
;Car;auto;motor car;automobile;#;motor vehicle;vehicle;
;zamek;twierdza;#;
;blokada;zamek;#
"""
MYTHES = """ISO8859-2
andiron|1
(noun)|firedog|dog
barwa|2
-|kolor|odcień (książk.)|bezbarwność (antonim)|cecha (pojęcie nadrzędne)|róż (pojęcie podrzędne)
-|tembr
dog|1
(noun)|hound
kolor|1
-|barwa
"""


@pytest.fixture
def apply(tmp_path):
    def run(spec, content, words, language="pl"):
        path = tmp_path / "words.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        terms = Chain.read([spec.replace("FILE", str(path))]).terms(words.split(), language)
        return " ".join(term for found in terms for term in found)

    return run


@pytest.mark.parametrize(
    ("language", "words", "kept"),
    [
        ("pl", "Który z nich jest kotem", "kotem"),
        ("en", "The computer doesn’t do research", "computer research"),
        ("de", "Der Hund ist über dem Haus", "Hund Haus"),
        ("la", "Gallia est in partes divisa", "Gallia partes divisa"),
    ],
)
def test_shipped_stop_lists(apply, language, words, kept):
    assert apply("stoplist", "", words, language) == kept
    assert apply(f"stoplist:language={language.upper()}", "", words, "fr") == kept


@pytest.mark.parametrize(
    "content",
    [
        "# pies\nżółw\n\nKot\nkot",
        "\ufeffżółw \r\nkot\r\n",
        "żółw\rkot\r",
        '"żółw","kot"',
        "żółw;kot | pies",
        unicodedata.normalize("NFD", "ŻÓŁW\xa0\nk\xadot"),
        "żółw\nkot".encode("utf-16"),
    ],
)
def test_a_stop_list_as_users_save_it(apply, content):
    assert apply("stoplist:file=FILE", content, "Żółw i kot i pies") == "i i pies"


def test_another_encoding_must_be_named(apply):
    content = "kot\nżółw".encode("cp1250")
    with pytest.raises(InputError, match=r"words\.txt, line 2: not valid utf-8.*encoding="):
        apply("stoplist:file=FILE", content, "")
    assert apply("stoplist:file=FILE,encoding=cp1250", content, "żółw pies") == "pies"


def test_kword_thesaurus(apply):
    words = "Auto automobile car vehicle motor"
    assert apply("thesaurus:file=FILE", KWORD, words) == "car car car vehicle motor"
    assert apply("thesaurus:file=FILE,hypernyms=true", KWORD, words) == "car car car car motor"
    assert apply("thesaurus:file=FILE,language=en", KWORD, words) == words


def test_a_homonym_does_not_join_two_groups(apply):
    assert apply("thesaurus:file=FILE", KWORD, "twierdza zamek blokada") == "zamek zamek blokada"


def test_mythes_thesaurus_in_its_declared_encoding(apply):
    content = MYTHES.replace("\n", "\r\n").encode("iso8859-2")
    spec = "thesaurus:file=FILE"
    assert apply(spec, content, "kolor odcień firedog hound") == "barwa barwa andiron dog"
    assert apply(spec, content, "bezbarwność cecha róż dog") == "bezbarwność cecha róż dog"
    assert apply(spec + ",hypernyms=true", content, "cecha róż") == "barwa róż"


@pytest.mark.parametrize(
    ("spec", "content", "message"),
    [
        ("stoplist:file=FILE.missing", "", "No such file"),
        ("stoplist:file=FILE", "# nothing", "holds no words"),
        ("stoplist:file=FILE", b"PK\3\4\0\0", "not a text file"),
        ("thesaurus:file=FILE", "", "holds no synonyms"),
        ("thesaurus:file=FILE", ";a;b;#\ncar,auto", "line 2: no semicolon"),
        ("thesaurus:file=FILE", "UTF-8\ncar|2\n-|auto", "line 2: expected"),
    ],
)
def test_bad_files_are_refused(apply, spec, content, message):
    with pytest.raises(InputError, match=rf"words\.txt.*{message}"):
        apply(spec, content, "")
