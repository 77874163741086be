"""A reduction's recipe."""

from dataclasses import dataclass
from typing import Literal

from corpusdb.errors import OptionError
from corpusdb.matrix.options import MAIN, Selection
from corpusdb.options import Options, flag

COMPONENTS = 100
FEATURES = 1000


@dataclass(frozen=True, kw_only=True)
class ReductionRecipe(Options):
    matrix: str = MAIN
    """The matrix to reduce."""
    method: Literal["lsa", "pca", Selection] = "lsa"
    """LSA and PCA combine terms. The others select terms, as matrix --select does."""
    components: int | None = None
    """How many dimensions to keep. By default 100, or 1,000 selected terms."""
    variance: float | None = None
    """Keep as many dimensions as hold this share of the variance, such as 0.3."""
    unit_length: bool = False
    """Scale each row to length 1 first, so that long and short documents count alike."""
    rarity: float = 0.0
    """Multiply each column by its idf to this power first, to stress rare terms."""
    passes: int = 5
    """Passes over the matrix for LSA and PCA. More make the last components more exact."""
    seed: int = 0
    """The seed of the random start."""

    def check(self) -> None:
        self.require_at_least(1, "components")
        self.require_at_least(2, "passes")
        self.require_at_least(0, "seed", "rarity")
        if self.rarity > 4:
            raise OptionError(f"--rarity must be at most 4, not {self.rarity}.")
        if self.variance is not None and not 0 < self.variance <= 1:
            raise OptionError(
                f"--variance is a share above 0 and at most 1, such as 0.3, not {self.variance}."
            )
        if self.components and self.variance:
            raise OptionError("Give --components or --variance, not both.")
        for name in ("passes", "seed") if self.selects else ():
            if getattr(self, name) != getattr(ReductionRecipe, name):
                raise OptionError(f"{flag(name)} has an effect only with --method lsa or pca.")
        if self.selects and self.variance:
            raise OptionError(f"--method {self.method} takes --components, not --variance.")

    @property
    def selects(self) -> bool:
        return self.method not in ("lsa", "pca")
