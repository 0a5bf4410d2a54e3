"""scikit-learn's PCA of the training set, as `--analysis` defines it."""

import numpy as np
from sklearn.decomposition import PCA

from helpers.sklearn_baseline import build_count_matrix


def fit_pca(rows):
    """Return the PCA of the 1,000 most frequent training words, and the rows' projections."""
    train_counts = build_count_matrix(rows)[:4460]
    frequent_features = np.argsort(-np.ravel(train_counts.sum(axis=0)), kind="stable")[:1000]
    pca = PCA(2, svd_solver="full")
    return pca, pca.fit_transform(train_counts[:, frequent_features].toarray())
