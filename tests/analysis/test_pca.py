"""Q4: the covariance matrix and the principal components, checked numerically."""

import numpy as np
import pytest

import main
from helpers.models import to_sparse


@pytest.fixture(params=range(5))
def x(request):
    rng = np.random.default_rng(request.param)
    matrix = rng.poisson(rng.gamma(1, 1, (4100, 2)) @ rng.random((2, 5)))
    return np.column_stack([matrix, np.ones(4100, int), np.zeros(4100, int)])


def test_covariance_matches_numpy(x):
    assert main.covariance(to_sparse(x)) == pytest.approx(np.cov(x.T))


def test_projection_variances_equal_eigenvalues(x):
    variances, projections = main.principal_components(to_sparse(x))
    assert np.cov(projections) == pytest.approx(np.diag(variances))
    assert projections.mean(axis=1) == pytest.approx([0, 0])


def test_principal_components_maximize_variance(x):
    variances, _ = main.principal_components(to_sparse(x))
    first = np.linalg.svd(x - x.mean(axis=0))[2][0]
    random_directions = np.random.default_rng(0).normal(size=(2000, x.shape[1]))
    orthogonal = random_directions - np.outer(random_directions @ first, first)
    for variance, directions in zip(variances, (random_directions, orthogonal), strict=True):
        units = directions / np.linalg.norm(directions, axis=1, keepdims=True)
        assert 0.8 * variance < (x @ units.T).var(axis=0, ddof=1).max() <= variance
