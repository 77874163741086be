"""The steps of weighting that stored documents and new text share."""

from corpusdb.db.session import Session
from corpusdb.matrix.options import MatrixRecipe


def add_matrix(session: Session, name: str, counting: int, recipe: MatrixRecipe) -> int:
    """Store the recipe, with the constants that the view `term_frequencies` reads."""
    matrix: int = session.value(
        "matrix/add",
        name=name,
        level=recipe.level,
        recipe=recipe.to_json(),
        counting=counting,
        tf=recipe.formulas[0],
        threshold=recipe.threshold,
        k1=recipe.k1,
        b=recipe.b,
    )
    return matrix


def scale_documents(session: Session, matrix: int, recipe: MatrixRecipe) -> None:
    """The figures that take a pass over every cell, where the recipe needs them."""
    if recipe.formulas[0] in ("max", "augmented"):
        session.run("weight/peaks", matrix=matrix)
    if recipe.unit_length:
        session.run_script("weight/working_table")
        session.run("weight/copy_idf", matrix=matrix)
        session.run("weight/norms", matrix=matrix)
