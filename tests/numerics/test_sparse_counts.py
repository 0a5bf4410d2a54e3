"""`SparseCounts` behaves as the equivalent dense array."""

import numpy as np
import pytest

from helpers.models import to_sparse


@pytest.mark.parametrize("seed", range(20))
def test_sparse_operations_match_dense(seed):
    rng = np.random.default_rng(seed)
    dense = rng.poisson(0.4, (9, 6))
    words, rows, w = rng.permutation(6)[:4], rng.random(5) < 0.5, rng.random(4)
    part, expected = to_sparse(dense)[2:7].take_columns(words), dense[2:7][:, words]
    assert part.shape == expected.shape
    assert part @ w == pytest.approx(expected @ w)
    assert part.compute_column_sums(rows).tolist() == expected[rows].sum(axis=0).tolist()
    assert part.compute_column_sums().tolist() == expected.sum(axis=0).tolist()
    assert part.compute_row_sums().tolist() == expected.sum(axis=1).tolist()


@pytest.mark.parametrize("rows", [np.s_[:], np.s_[-2:], np.s_[1:99], np.s_[3:1], np.s_[0:2:1]])
def test_row_slices_match_dense(rows):
    dense = np.arange(12).reshape(4, 3) % 5
    assert np.array_equal(to_sparse(dense)[rows].toarray(), dense[rows])


@pytest.mark.parametrize("rows", [np.s_[::2], np.s_[::-1], 0, [0, 1], np.s_[0, 1]])
def test_getitem_rejects_other_indices(rows):
    with pytest.raises(ValueError, match="slice with step 1"):
        to_sparse(np.eye(4, dtype=int))[rows]
