"""Polish lemmas from the Morfeusz analyser."""

import functools
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from corpusdb.options import Options


@functools.cache
def _analyser() -> Any:
    import morfeusz2

    return morfeusz2.Morfeusz(
        generate=False, praet="composite", case_handling=morfeusz2.IGNORE_CASE
    )


@dataclass(frozen=True, kw_only=True)
class Morfeusz(Options):
    """Replaces a Polish word with its lemma."""

    ambiguous: Literal["likeliest", "keep"] = "likeliest"
    """What a form with several lemmas becomes."""

    lemmatises: ClassVar[bool] = True

    def rewrite(self, word: str, language: str) -> str:
        if language != "pl" or not word.isalpha():
            return word
        lemmas = [r[2][1].partition(":")[0].lower() for r in _analyser().analyse(word) if not r[0]]
        return word if self.ambiguous == "keep" and len(set(lemmas)) > 1 else str(lemmas[0])

    def versions(self, language: str) -> dict[str, str]:
        return {"morfeusz": _analyser().dict_id()} if language == "pl" else {}
