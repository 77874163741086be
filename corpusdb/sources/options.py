"""How sources are read."""

from dataclasses import dataclass
from pathlib import Path

from corpusdb.options import Options


@dataclass(frozen=True, kw_only=True)
class ReadOptions(Options):
    language: str | None = None
    """The language of the text, such as pl. By default metadata says, then detection."""
    foreign_titles: bool = False
    """Keep Polish dump pages whose titles hold letters from other alphabets."""
    templates: Path | None = None
    """A TOML file of further template rules for dumps."""
