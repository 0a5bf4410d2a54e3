"""Q4: the covariance matrix and the principal components, checked numerically."""

import numpy as np
import pytest

import main
from helpers.models import to_sparse


@pytest.fixture(name="counts", params=range(5))
def generate_counts(request):
    rng = np.random.default_rng(request.param)
    matrix = rng.poisson(rng.gamma(1, 1, (4100, 2)) @ rng.random((2, 5)))
    return np.column_stack([matrix, np.ones(4100, int), np.zeros(4100, int)])


def test_covariance_matches_numpy(counts):
    assert main.compute_covariance(to_sparse(counts)) == pytest.approx(np.cov(counts.T))


def test_projection_variances_equal_eigenvalues(counts):
    variances, projections = main.compute_principal_components(to_sparse(counts))
    assert np.cov(projections) == pytest.approx(np.diag(variances))
    assert projections.mean(axis=1) == pytest.approx([0, 0])


def test_principal_components_maximize_variance(counts):
    variances, _ = main.compute_principal_components(to_sparse(counts))
    first = np.linalg.svd(counts - counts.mean(axis=0))[2][0]
    random_directions = np.random.default_rng(0).normal(size=(2000, counts.shape[1]))
    orthogonal = random_directions - np.outer(random_directions @ first, first)
    for variance, directions in zip(variances, (random_directions, orthogonal), strict=True):
        units = directions / np.linalg.norm(directions, axis=1, keepdims=True)
        assert 0.8 * variance < (counts @ units.T).var(axis=0, ddof=1).max() <= variance
