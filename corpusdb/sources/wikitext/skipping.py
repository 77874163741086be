"""How any pass stops the reading of a page that turns out to be no article."""

from corpusdb.sources.records import Reason


class SkipPage(Exception):
    def __init__(self, reason: Reason, detail: str | None = None) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail
