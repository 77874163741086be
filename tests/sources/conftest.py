import io
import pickle
import sys
from dataclasses import dataclass, field

import pytest

from corpusdb.errors import InputError
from corpusdb.sources.inputs import find_inputs
from corpusdb.sources.options import ReadOptions
from corpusdb.sources.records import Article


@dataclass
class Result:
    names: list = field(default_factory=list)
    entries: list = field(default_factory=list)
    parsed: list = field(default_factory=list)
    errors: list = field(default_factory=list)

    @property
    def articles(self):
        return [result for result in self.parsed if isinstance(result, Article)]

    @property
    def sentences(self):
        return [
            sentence
            for article in self.articles
            for section in article.sections
            for paragraph in section.paragraphs
            for sentence in paragraph
        ]

    @property
    def texts(self):
        return [getattr(sentence, "text", sentence) for sentence in self.sentences]

    @property
    def keys(self):
        return [entry.key for entry in self.entries]


@pytest.fixture(scope="session")
def drain():
    """Reads inputs as a build does: entries are pickled, and an error ends only its own part."""

    def drain(inputs, parse=True):
        result = Result()
        for given in inputs:
            try:
                with given.open() as source:
                    result.names.append(source.name)
                    result.entries.extend(source.entries)
            except InputError as error:
                result.errors.append(str(error))
        for entry in pickle.loads(pickle.dumps(result.entries)) if parse else ():
            try:
                result.parsed.append(entry.parse())
            except InputError as error:
                result.errors.append(str(error))
        return result

    return drain


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save, drain, monkeypatch):
    """Saves content under a name, or pipes it if the name is `-`, and reads it."""

    def read(name, content, parse=True, **options):
        path = save(name, content)
        if name == "-":
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
        options = ReadOptions(**{"language": "pl"} | options)
        return drain(find_inputs(["-" if name == "-" else path], options), parse)

    return read
