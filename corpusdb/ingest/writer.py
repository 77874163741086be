"""The one writer: decides what each page means for the stored ones, and commits as it goes."""

import itertools
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import orjson

from corpusdb.db.session import Session
from corpusdb.errors import InputError
from corpusdb.ingest.options import SliceOptions, category_key
from corpusdb.ingest.parsing import Outline, Parsed
from corpusdb.ingest.reading import Batch, Ended, Page, Reading, Resumed
from corpusdb.ingest.rows import Identity, TextWriter
from corpusdb.sources.records import Entry, Reason, Skipped

COMMIT_SECONDS = 2
COMMIT_BYTES = 8_000_000


@dataclass
class Added:
    """What one call of `add` did."""

    articles: int = 0
    """New ones, and new revisions."""
    replaced: int = 0
    unchanged: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    """Pages left out, by reason."""
    errors: list[str] = field(default_factory=list)


class Writer:
    def __init__(self, session: Session, settings: str, wanted: SliceOptions) -> None:
        self.added = Added()
        self._session, self._settings, self._limit = session, settings, wanted.limit
        self._categories = set(map(category_key, wanted.category))
        self._text = TextWriter(session)
        self._source_ids: dict[str, int] = {}
        self._new_sources: set[str] = set()
        self._committed_at, self._uncommitted_bytes = time.monotonic(), 0
        # Changes that the current batch makes, and the stored rows do not show yet.
        self._titles: dict[tuple[int, str], str] = {}
        self._dropped_keys: set[tuple[int, str]] = set()
        self._skipped_rows: list[tuple[Any, ...]] = []

    @property
    def is_full(self) -> bool:
        return self._limit is not None and self.added.articles + self.added.unchanged >= self._limit

    def entries_to_parse(self, batch: Batch) -> list[Entry | None]:
        """None stands for a page that is stored already."""
        pages = batch.pages
        if self._new_sources.issuperset(page.reading.source for page in pages):
            return [page.entry for page in pages]
        return [
            None if self._is_settled(page, stored) else page.entry
            for page, stored in zip(pages, self._look_up(pages), strict=True)
        ]

    def write(self, batch: Batch, parsed: Parsed) -> None:
        outcomes = zip(parsed.outcomes, self._look_up(batch.pages), strict=True)
        identities: list[Identity | None] = []
        next_article = self._text.next_article
        doubted: list[tuple[int, int]] = []
        touched: dict[Reading, None] = {}
        for step in itertools.takewhile(lambda _: not self.is_full, batch.steps):
            if isinstance(step, Resumed):
                self.added.unchanged += step.articles
                continue
            touched[step.reading] = None
            if step.reading.first_article is None:
                step.reading.first_article = next_article
            if isinstance(step, Ended):
                self._end(step.reading, step.error)
                if step.casts_doubt:
                    doubted.append((step.reading.first_article, next_article))
                continue
            outcome, stored = next(outcomes)
            identity = self._place(step, outcome, stored)
            if isinstance(outcome, Outline):
                identities.append(identity)
                next_article += bool(identity)

        outlines = [outcome for outcome in parsed.outcomes if isinstance(outcome, Outline)]
        articles = itertools.zip_longest(outlines, identities)
        for run in parsed.runs:
            self._text.append(run, list(itertools.islice(articles, run.articles)))
            self._uncommitted_bytes += len(run.text)
        self._session.run_many("ingest/doubt_articles", doubted)
        self._finish_batch(touched)

    def _place(
        self, page: Page, outcome: Outline | Skipped | InputError | None, stored: Any
    ) -> Identity | None:
        """Makes room for the page, and returns its identity if it is to be stored."""
        reading, entry = page
        if isinstance(outcome, InputError):
            self._end(reading, outcome)
            return None
        identity = Identity(self._source_id(reading), entry.key, entry.revision, self._settings)
        if outcome is not None and not self._is_settled(page, stored):
            outcome = self._judge(page, identity, outcome, stored)
        else:
            outcome = None
        # Other options may change an article's text, but only a new revision takes it away.
        if isinstance(outcome, Skipped) and stored.article_id and stored.revision == entry.revision:
            outcome = None

        if not reading.failed:
            reading.pages += 1
            reading.articles += isinstance(outcome, Outline) or bool(
                not outcome and stored.article_id
            )
        if outcome is None:
            self.added.unchanged += bool(stored.article_id)
            return None
        if stored.article_id:
            self._session.run("ingest/delete_article", id=stored.article_id)
            self._dropped_keys.add(identity[:2])
            self.added.replaced += 1
        if isinstance(outcome, Skipped):
            self._skipped_rows.append(
                (outcome.title, str(outcome.reason), outcome.detail, *identity[:3])
            )
            self.added.skipped[str(outcome.reason)] += 1
            return None
        if stored.reason:
            self._session.run("ingest/forget_skipped", source=identity.source_id, key=entry.key)
        self._titles[identity.source_id, entry.title] = entry.key
        self.added.articles += 1
        return identity

    def _judge(
        self, page: Page, identity: Identity, outcome: Outline | Skipped, stored: Any
    ) -> Outline | Skipped:
        """The rules that depend on more than the page itself."""
        if isinstance(outcome, Skipped):
            return outcome
        if stored.article_id:
            # A page that was moved may take a title before the dump gets to its old holder.
            return outcome
        if self._categories and self._categories.isdisjoint(map(category_key, outcome.categories)):
            return Skipped(outcome.title, Reason.OTHER_CATEGORY)
        holder = self._titles.get((identity.source_id, page.entry.title))
        if holder is None and (identity.source_id, stored.title_holder) not in self._dropped_keys:
            holder = stored.title_holder
        if page.reading.unique_titles and holder not in (None, identity.key):
            return Skipped(outcome.title, Reason.DUPLICATE_TITLE, f"page {holder} has this title")
        return outcome

    def _is_settled(self, page: Page, stored: Any) -> bool:
        """Whether the page can change nothing. A skipped one is always judged again."""
        revision = page.entry.revision
        if stored.reason == Reason.REMOVED and stored.revision == revision:
            return True
        if (
            isinstance(revision, int)
            and isinstance(stored.revision, int)
            and revision < stored.revision
        ):
            return True
        return bool(stored.revision == revision and stored.settings == self._settings)

    def _look_up(self, pages: list[Page]) -> Any:
        listed = [
            (self._source_id(reading), entry.key, entry.title if reading.unique_titles else None)
            for reading, entry in pages
        ]
        return self._session.rows("ingest/stored_pages", pages=orjson.dumps(listed).decode())

    def _source_id(self, reading: Reading) -> int:
        name = reading.source
        if name not in self._source_ids:
            if self._session.run("ingest/add_source", name=name):
                self._new_sources.add(name)
            self._source_ids[name] = self._session.value("ingest/source_id", name=name)
        return self._source_ids[name]

    def _end(self, reading: Reading, error: InputError | None) -> None:
        if error:
            self.added.errors.append(str(error))
            reading.failed = True
        reading.finished = not reading.failed

    def _finish_batch(self, readings: dict[Reading, None]) -> None:
        self._session.run_many("ingest/add_skipped", self._skipped_rows)
        self._session.run_many(
            "ingest/save_checkpoint",
            [
                (r.name, r.fingerprint, r.pages, r.articles, r.finished)
                for r in readings
                if r.name and (r.pages or r.finished)
            ],
        )
        self._titles, self._dropped_keys, self._skipped_rows = {}, set(), []
        is_due = time.monotonic() - self._committed_at > COMMIT_SECONDS
        if is_due or self._uncommitted_bytes > COMMIT_BYTES:
            self._session.commit()
            self._committed_at, self._uncommitted_bytes = time.monotonic(), 0
