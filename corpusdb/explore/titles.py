"""The article that a user means."""

import json

from corpusdb.db.database import Database
from corpusdb.db.session import Session
from corpusdb.errors import CorpusError
from corpusdb.text.words import clean

_IDS_LISTED = 10


def find_articles(database: Database, article: str | int) -> list[int]:
    """By id, or by title: as stored, as a wiki's address spells it, or through a redirect."""
    with database.read() as session:
        if not isinstance(article, str):
            if session.row("explore/articles", ids=json.dumps([int(article)])):
                return [int(article)]
            raise CorpusError(f"No article has the id {article}. Find one with corpusdb search.")
        if ids := _titled(session, clean(article)):
            return ids
    search = database.command("search", article)
    raise CorpusError(f"No article is titled {article!r}. Look for it with: {search}")


def find_article(database: Database, article: str | int) -> int:
    first, *others = ids = find_articles(database, article)
    if others:
        listed = ", ".join(map(str, ids[:_IDS_LISTED])) + ", ..." * (len(ids) > _IDS_LISTED)
        raise CorpusError(
            f"{len(ids):,} articles are titled {article!r}. Choose one with --id: {listed}."
        )
    return first


def _titled(session: Session, title: str) -> list[int]:
    spaced = title.replace("_", " ")
    spellings = dict.fromkeys(
        [title, spaced, spaced[:1].upper() + spaced[1:], spaced.capitalize(), spaced.title()]
    )
    for spelling in spellings:
        if ids := session.column("articles/by_title", title=spelling):
            return ids
    target = session.value("explore/redirect", titles=json.dumps(list(spellings)))
    return session.column("articles/by_title", title=target.partition("#")[0]) if target else []
