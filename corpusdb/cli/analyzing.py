"""`analyze` and `plugins`, which need no database."""

import sys

from corpusdb.cli.common import OutputFormat, print_table


def analyze(
    *,
    language: str | None = None,
    filter: tuple[str, ...] = (),
    encoding: str = "utf-8",
    format: OutputFormat = "table",
) -> None:
    """
    Parameters
    ----------
    language
        The language of the text, such as pl. By default it is detected.
    filter
        A filter, as for the command matrix. May be repeated.
    encoding
        The encoding of standard input.
    """
    from corpusdb.sources.files import decode
    from corpusdb.sources.options import ReadOptions
    from corpusdb.text import analysis

    options = ReadOptions(language=language, encoding=encoding)
    text = decode(sys.stdin.buffer.read(), options.encoding, "standard input")
    print_table(analysis.analyze(text, language=options.language, filter=filter), format)


def plugins(*, format: OutputFormat = "table") -> None:
    from corpusdb.api.catalogue import list_plugins

    print_table(list_plugins(), format)
