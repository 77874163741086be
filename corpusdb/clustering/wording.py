"""From terms, which may be stems or codes, back to the words and phrases that people wrote."""

import itertools
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import orjson

from corpusdb.matrix.stored import Matrix
from corpusdb.reduction.points import Labels

_SENTENCES_READ = 15
# How many words before and after a term a phrase may take.
_EXTENSIONS = ((1, 1), (0, 2), (2, 0), (0, 1), (1, 0))
# A phrase stands for a term if it accounts for this share of the term's uses.
_PHRASE_SHARE = 0.4
_FEWEST_USES = 3


class _Sentence(NamedTuple):
    document: int
    text: str
    forms: list[int]


class Wording:
    """The written forms of some terms."""

    def __init__(self, matrix: Matrix, term_lists: Iterable[Iterable[str]]) -> None:
        self._matrix = matrix
        words = {word for terms in term_lists for term in terms for word in term.split()}
        self.term_of: dict[int, str] = {}
        self._texts: dict[int, str] = {}
        self._forms: defaultdict[str, list[int]] = defaultdict(list)
        self._uses: Counter[int] = Counter()
        with matrix.read() as session:
            for form, text, term in session.rows(
                "cluster/forms_of_terms", lexicon=matrix.lexicon_id, terms=json.dumps(list(words))
            ):
                self.term_of[form], self._texts[form] = term, text
                self._forms[term].append(form)

    def read(self, groups: Sequence[Labels]) -> list["Passage"]:
        """The opening of each group's documents. From now on, words are spelled as these do."""
        group_of = {id_: place for place, ids in enumerate(groups) for id_ in ids.tolist()}
        found: list[list[_Sentence]] = [[] for _ in groups]
        with self._matrix.read() as session:
            for document, text, words in session.rows(
                "cluster/sample_sentences",
                level=self._matrix.recipe.level,
                ids=json.dumps(list(group_of)),
                sentences=_SENTENCES_READ,
            ):
                found[group_of[document]].append(_Sentence(document, text, orjson.loads(words)))
        # A sentence's first word says nothing about capitals.
        self._uses.update(itertools.chain.from_iterable(s.forms[1:] for g in found for s in g))
        return [Passage(self, sentences) for sentences in found]

    def word(self, term: str) -> str:
        """A term as itself if people write it so, as with a lemma. Else as its commonest form."""
        return " ".join(map(self._spell, term.split()))

    def text(self, form: int) -> str:
        if form not in self._texts:
            with self._matrix.database.read() as session:
                self._texts[form] = session.value("cluster/form_text", form=form)
        return self._texts[form]

    def _spell(self, term: str) -> str:
        forms = self._forms[term]
        if not forms:
            return term
        same = [form for form in forms if self._texts[form].casefold() == term.casefold()]
        commonest = self._texts[max(forms, key=self._uses.__getitem__)]
        if not same or self._is_chance_stem(same, forms):
            return commonest
        if any(map(self._uses.__getitem__, same)):
            return self._texts[max(same, key=self._uses.__getitem__)]
        spellings = [self._texts[form] for form in same]
        return max(spellings) if commonest.islower() or not self._uses else min(spellings)

    def _is_chance_stem(self, same: list[int], forms: list[int]) -> bool:
        """As `organ` is for `organization`: a word too, but not the one that is meant."""
        uses = sum(map(self._uses.__getitem__, forms))
        is_rare = 20 * sum(map(self._uses.__getitem__, same)) < uses
        return is_rare and bool(self._matrix.recipe.filter)


class Passage:
    """Some sentences of one cluster."""

    def __init__(self, wording: Wording, sentences: list[_Sentence]) -> None:
        self._wording = wording
        self._places: defaultdict[str, list[tuple[_Sentence, int]]] = defaultdict(list)
        term_of = wording.term_of
        for sentence in sentences:
            for place, form in enumerate(sentence.forms):
                if form in term_of:
                    self._places[term_of[form]].append((sentence, place))

    def phrase(self, term: str, avoided: set[str]) -> tuple[str, list[str]]:
        """The phrase that a term mostly stands in, or else the term; and the terms of its words."""
        words = term.split()
        uses = [
            (sentence, place)
            for sentence, place in self._places[words[0]]
            if self._terms(sentence.forms[place : place + len(words)]) == tuple(words)
        ]
        for before, after in (*_EXTENSIONS, (0, 0)) if len(words) > 1 else _EXTENSIONS:
            found = self._commonest(uses, before, len(words) + after)
            if found and avoided.isdisjoint(found[1]):
                return found
        return self._wording.word(term), words

    def _commonest(
        self, uses: list[tuple[_Sentence, int]], before: int, length: int
    ) -> tuple[str, list[str]] | None:
        phrases = defaultdict(list)
        for sentence, place in uses:
            if before <= place <= len(sentence.forms) - length:
                forms = sentence.forms[place - before : place + length]
                terms = self._terms(forms)
                # A phrase begins and ends with a telling word, and may have any other inside.
                if isinstance(terms[0], str) and isinstance(terms[-1], str):
                    phrases[terms].append((sentence, forms))
        terms, found = max(phrases.items(), key=lambda item: len(item[1]), default=((), []))
        needed = max(_FEWEST_USES, _PHRASE_SHARE * len(uses))
        if len(found) < needed or len({sentence.document for sentence, _ in found}) < 2:
            return None
        texts = [(sentence, " ".join(map(self._wording.text, forms))) for sentence, forms in found]
        # Words that a comma or a bracket parts are no phrase.
        written = Counter(text for sentence, text in texts if text in sentence.text)
        if written.total() < needed:
            return None
        words = [term for term in terms if isinstance(term, str)]

        def preference(text: str) -> tuple[int, int]:
            """An inflected phrase reads best with the most words in their base forms."""
            return len(set(text.casefold().split()).intersection(words)), written[text]

        return max(written, key=preference), words

    def _terms(self, forms: list[int]) -> tuple[str | int, ...]:
        return tuple(self._wording.term_of.get(form, form) for form in forms)
