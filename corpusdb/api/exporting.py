"""Files for other tools."""

import os
from pathlib import Path
from typing import Any

from corpusdb.api.base import CorpusBase
from corpusdb.export.options import ExportOptions


class ExportMethods(CorpusBase):
    def export(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Write a file whose suffix says its format. The keywords are as in `corpusdb export`."""
        from corpusdb.export.results import export

        export(self.database, Path(path).expanduser(), ExportOptions.from_keywords(**options))
