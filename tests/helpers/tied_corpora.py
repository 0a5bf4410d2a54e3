"""Random count matrices that are small and balanced enough to have many ties."""

import numpy as np

ALPHAS = [1, 1, 1, 0.5, 0.1, 2, 3, 1e-12, 1e15, 1e-300, 1e300]


def generate_tied_corpus(seed):
    """Return train_counts, y_train, test_counts, y_test and alpha."""
    rng = np.random.default_rng(seed)
    feature_count, train_size = rng.integers(1, 8), 2 * rng.integers(1, 5) + (seed % 4 == 0)
    counts = rng.poisson(rng.choice([0.4, 1.0]), (train_size + 16, feature_count))
    counts[:2, 0] += 1
    y = np.append(np.arange(train_size) % 2, rng.integers(2, size=16))
    return (
        counts[:train_size].tolist(),
        y[:train_size].tolist(),
        counts[train_size:].tolist(),
        y[train_size:].tolist(),
        ALPHAS[seed % len(ALPHAS)],
    )
