"""A lexicon: the terms of every distinct form, under one chain of filters."""

import itertools
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import orjson

from corpusdb.progress import progress
from corpusdb.text.filters.chain import Chain
from corpusdb.text.words import Word
from corpusdb.workers import Workers

if TYPE_CHECKING:  # workers import this module, and need no SQLAlchemy
    from corpusdb.db.session import Session

FORMS_PER_TASK = 25_000


class MappedForms(NamedTuple):
    """The rows of `form_terms`, by column."""

    form_ids: list[int]
    positions: list[int]
    term_places: list[int]
    """Places in `terms`."""
    weights: list[float]
    terms: str
    """A JSON array of distinct terms."""


def update_lexicon(
    session: "Session", chain: Chain, languages: Sequence[str], workers: Workers
) -> int:
    """The id of the chain's lexicon, once it covers every form."""
    lexicon, done = _find_or_add(session, chain, chain.versions(languages))
    last = session.value("lexicon/last_form")
    starts = range(done, last, FORMS_PER_TASK)
    tasks = (
        (chain, session.value("lexicon/forms", after=start, count=FORMS_PER_TASK))
        for start in starts
    )
    with progress("Filtering", last - done, "forms") as advance:
        for start, mapped in zip(starts, workers.map(_map_task, tasks), strict=True):
            end = min(start + FORMS_PER_TASK, last)
            store_mapped(session, lexicon, mapped)
            session.run("lexicon/set_last_form", lexicon=lexicon, form=end)
            if not (start // FORMS_PER_TASK + 1) % 10:
                session.commit()
            advance(end - start)
    return lexicon


def stored_chain(session: "Session", lexicon: int) -> Chain:
    row = session.row("lexicon/chain", lexicon=lexicon)
    return Chain(json.loads(row.filters), json.loads(row.files))


def versions_agree(stored: str, current: dict[str, str]) -> bool:
    return all(
        current.get(name, version) == version for name, version in json.loads(stored).items()
    )


def map_forms(chain: Chain, forms: Sequence[Sequence[Any]]) -> MappedForms:
    """`forms` are rows of that table: an id, a language, then the fields of a `Word`."""
    places: defaultdict[str, int] = defaultdict(itertools.count().__next__)
    mapped = MappedForms([], [], [], [], "")
    for (language, has_lemma), group in _groups(forms):
        texts = [form[3] if has_lemma else form[2] for form in group]
        terms = chain.terms(texts, language, lemmas=has_lemma)
        weights = [form[5] for form in group]
        if chain.weighs:
            factors = chain.weights([Word(*form[2:]) for form in group], language)
            weights = [weight * factor for weight, factor in zip(weights, factors, strict=True)]
        sizes = list(map(len, terms))
        mapped.form_ids.extend(_repeat([form[0] for form in group], sizes))
        mapped.weights.extend(_repeat(weights, sizes))
        mapped.positions.extend(itertools.chain.from_iterable(map(range, sizes)))
        mapped.term_places.extend(map(places.__getitem__, itertools.chain.from_iterable(terms)))
    return mapped._replace(terms=orjson.dumps(list(places)).decode())


def store_mapped(session: "Session", lexicon: int, mapped: MappedForms) -> None:
    session.run("lexicon/add_terms", terms=mapped.terms)
    ids = orjson.loads(session.value("lexicon/term_ids", terms=mapped.terms))
    term_ids = map(ids.__getitem__, mapped.term_places)
    session.insert_many(
        "lexicon/add_form_term",
        zip(mapped.form_ids, itertools.repeat(lexicon), mapped.positions, term_ids, mapped.weights),
    )


def _map_task(task: tuple[Chain, str]) -> MappedForms:
    chain, forms = task
    return map_forms(chain, orjson.loads(forms))


def _groups(forms: Sequence[Sequence[Any]]) -> list[tuple[tuple[str, bool], list[Sequence[Any]]]]:
    """Forms by their language, and by whether they bring a lemma."""
    groups = defaultdict(list)
    for form in forms:
        groups[form[1], form[3] != ""].append(form)
    return list(groups.items())


def _repeat(values: list[Any], counts: list[int]) -> Iterator[Any]:
    return itertools.chain.from_iterable(map(itertools.repeat, values, counts))


def _find_or_add(session: "Session", chain: Chain, versions: dict[str, str]) -> tuple[int, int]:
    """A lexicon's id, and the last form that it covers."""
    key = {
        "filters": json.dumps(chain.filters, ensure_ascii=False),
        "files": json.dumps(chain.files, ensure_ascii=False),
    }
    for found in session.rows("lexicon/find", **key):
        if versions_agree(found.versions, versions):
            merged = json.dumps(json.loads(found.versions) | versions)
            session.run("lexicon/set_versions", lexicon=found.id, versions=merged)
            return found.id, found.last_form_id
    return session.value("lexicon/add", versions=json.dumps(versions), **key), 0
