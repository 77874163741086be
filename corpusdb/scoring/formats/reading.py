"""A recogniser's output, in any format, as utterances."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import orjson

from corpusdb.scoring.formats.options import InputOptions
from corpusdb.scoring.hypotheses import Utterance, utterance_from
from corpusdb.sources.files import File
from corpusdb.sources.streams import Decompressor


def read_utterances(
    source: str | os.PathLike[str], options: InputOptions = InputOptions()
) -> Iterator[Utterance]:
    """The utterances of a file, or of standard input for `-`."""
    label = os.fspath(source)
    with sys.stdin.buffer if label == "-" else Path(label).open("rb") as raw:
        file = File(label, label, Decompressor(raw, label).content, options.encoding)
        for number, line in enumerate(file.lines(), 1):
            if line.strip():
                yield utterance_from(orjson.loads(line), default_id=str(number))
