"""Five-fold error counts, for the spam filter's tests and the benchmark."""

import numpy as np

import main


def cross_validate(classifier, rows, labels, seed=None):
    """Return the error and false positive counts over five folds, shuffled if seed is given."""
    order = np.arange(len(rows))
    if seed is not None:
        order = np.random.default_rng(seed).permutation(order)
    y_pred = np.zeros(len(rows), bool)
    for test in np.array_split(order, 5):
        train = np.setdiff1d(order, test)
        y_pred[test] = classifier([rows[i] for i in train], labels[train], [rows[i] for i in test])
    return int(np.sum(y_pred != labels)), int(np.sum(y_pred & (labels == 0)))


def predict_with_spam_filter(train, labels, test):
    spam_filter = main.SpamFilter(train, labels)
    return [spam_filter.classify(" ".join(row)).label == "spam" for row in test]
