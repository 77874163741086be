"""What `export` takes."""

from dataclasses import dataclass

from corpusdb.matrix.options import MAIN
from corpusdb.workers import WorkOptions


@dataclass(frozen=True, kw_only=True)
class ExportOptions(WorkOptions):
    matrix: str = MAIN
    """The matrix to write."""
    compress: bool = False
    """Compress a .mat or .npz file: smaller, but slower to write and to read."""
