import numpy as np
import pytest
from scipy.sparse import csr_array, vstack

from corpusdb.reduction import rows
from corpusdb.reduction.points import unit_rows


@pytest.mark.parametrize(
    "recipe",
    [
        {},
        {"weighting": "log-tfidf", "features": 40},
        {"weighting": "log-tfidf", "unit_length": True},
        {"weighting": "presence", "threshold": 2, "level": "sentence", "min_words": 6},
        {"weighting": "count", "position_weight": 2},
        {"weighting": "count", "level": "sentence", "min_words": 0, "min_df": 30},
    ],
)
def test_reading_by_blocks_gives_the_matrix(example, monkeypatch, recipe):
    monkeypatch.setattr(rows, "CELLS_PER_BLOCK", 200)
    matrix = example.build_matrix(**recipe)
    found = vstack([block for _, block in rows.MatrixRows(matrix).blocks()])
    np.testing.assert_allclose(found.toarray(), matrix.to_scipy().toarray(), rtol=1e-6)


def test_sorting_a_scaled_copy_leaves_the_original_alone():
    original = csr_array(([3.0, 4.0], [1, 0], [0, 2]))
    unit_rows(original).sort_indices()
    assert original.toarray().tolist() == [[4, 3]]
