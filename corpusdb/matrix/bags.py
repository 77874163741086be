"""Lays out a block's words as sorted bags of terms, for SQL to count.

SQL could join each word to `form_terms` and count in reading order. Given terms in order it only
ever touches the last row, and counts three times as fast.
"""

import numpy as np

from corpusdb.db.session import Session
from corpusdb.integers import (
    as_json,
    json_arrays,
    offsets,
    paired,
    parse_integers,
    spread,
    unpaired,
)


def fill_bags(session: Session, lexicon: int) -> None:
    """One bag for each listed document and each weight that its terms have."""
    rows = session.rows("count/document_words")
    if not rows:
        return
    documents, listed = zip(*rows, strict=True)
    forms = parse_integers(",".join(listed))
    places = np.repeat(np.arange(len(rows)), [words.count(",") + 1 for words in listed])

    is_used = np.zeros(forms.max() + 1, np.bool_)
    is_used[forms] = True
    used = as_json(np.flatnonzero(is_used))
    mapped, terms, listed_weights = session.row("count/form_terms", lexicon=lexicon, forms=used)
    if not mapped:
        return
    weights, kinds = np.unique(np.fromstring(listed_weights, sep=","), return_inverse=True)
    term_counts = np.bincount(parse_integers(mapped), minlength=len(is_used))
    sizes = term_counts[forms]
    entries = spread(offsets(term_counts)[forms], sizes)

    numbers, bags = np.arange(len(rows)), np.repeat(places, sizes)
    if len(weights) > 1:
        numbers, bags = np.unique(bags * len(weights) + kinds[entries], return_inverse=True)
    # A key is a bag's place, then a term's id, so that one sort does it all.
    keys = np.sort(paired(bags, parse_integers(terms)[entries]))
    bounds = offsets(np.bincount(bags, minlength=len(numbers)))
    session.run_many(
        "count/add_bag",
        zip(
            np.array(documents)[numbers // len(weights)].tolist(),
            weights[numbers % len(weights)].tolist(),
            json_arrays(unpaired(keys)[1], bounds),
            strict=True,
        ),
    )
