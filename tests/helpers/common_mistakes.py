"""An independent implementation of the assignment, with a parameter for each common mistake."""

import math
import sys
from collections import Counter

import numpy as np
import pandas as pd

from helpers.corpus_transforms import strip_leading_zeros
from helpers.datasets import get_input_paths, load_dataset
from helpers.sklearn_baseline import build_count_matrix


def compute_log_likelihoods(train_rows, test_rows, words, V, alpha, log_0, epsilon, propagate_nan):
    """Return equation 2.6 for one class, without the prior. V is the factor of alpha in αV."""
    T = Counter(word for row in train_rows for word in row)
    total = sum(T.values()) + alpha * V
    theta = {word: (T[word] + alpha) / total + epsilon for word in words}
    logs = {word: math.log(p) if p else log_0 for word, p in theta.items()}
    zeros = {word for word, p in theta.items() if not p}
    sums = [sum(logs.get(word, 0) for word in row) for row in test_rows]
    return [
        s + 0 * log_0 if propagate_nan and not zeros <= set(row) else s
        for s, row in zip(sums, test_rows, strict=True)
    ]


def compute_accuracy(
    rows,
    labels,
    alpha,
    train_size=4460,
    test_slice=slice(4460, None),
    vocabulary_slice=slice(None),
    include_alpha_v=True,
    log_0=-math.inf,
    epsilon=0,
    propagate_nan=False,
    is_spam=lambda ham, spam: spam >= ham,
):
    words = {word for row in rows[vocabulary_slice] for word in row}
    V = len(words) if include_alpha_v else 0
    examples = list(zip(rows, labels, strict=False))  # Some mistakes lose a row or a label.
    test_rows, y_true = zip(*examples[test_slice], strict=True)
    joint = []
    for y in 0, 1:
        class_rows = [row for row, label in examples[:train_size] if label == y]
        likelihood = np.array(
            compute_log_likelihoods(
                class_rows, test_rows, words, V, alpha, log_0, epsilon, propagate_nan
            )
        )
        joint.append(math.log(len(class_rows) / train_size) + likelihood)
    return f"{np.mean(is_spam(*joint) == y_true):.6f}"


def read_with_pandas(dataset, **settings):
    table = pd.read_csv(get_input_paths(dataset)[0], names=range(200), dtype=object, **settings)
    return [[cell for cell in row if isinstance(cell, str) and cell] for row in table.to_numpy()]


def count_words(rows, min_count=1):
    counts = Counter(word for row in rows for word in row)
    return f"{sum(count >= min_count for count in counts.values()):,}"


def run_selections(rows, y):
    count_matrix = build_count_matrix(rows)
    count_matrix = count_matrix[:, np.flatnonzero(count_matrix.sum(axis=0) >= 10)].toarray()
    T = np.array([count_matrix[:4460][y[:4460] == label].sum(axis=0) for label in (0, 1)])
    test_counts, prior = count_matrix[4460:].T.astype(float), np.log(np.bincount(y[:4460]))

    def count_correct(S, V=None):
        theta = (T[:, S] + 1) / (T[:, S].sum(axis=1, keepdims=True) + (V or len(S)))
        ham, spam = prior[:, None] + np.log(theta) @ test_counts[S]
        return np.sum((spam >= ham) == y[4460:])

    def select_forward(V):
        S, best = [], 0
        while True:
            scores = [0 if j in S else count_correct([*S, j], V) for j in range(len(test_counts))]
            if max(scores) <= best:
                return f"{len(S)} words, {best:,} correct"
            S.append(np.argmax(scores))
            best = max(scores)

    def select_by_frequency(order):
        scores = [count_correct(order[:k]) for k in range(1, len(order) + 1)]
        return f"k = {np.argmax(scores) + 1}, {max(scores):,} correct"

    return {
        "Q3.1 as assigned": select_forward(None),
        "Q3.1 with V fixed at the size of Vr": select_forward(len(test_counts)),
        "Q3.2 as assigned": select_by_frequency(np.argsort(-T.sum(axis=0), kind="stable")),
        "Q3.2 with ties in reverse order": select_by_frequency(
            np.argsort(T.sum(axis=0), kind="stable")[::-1]
        ),
        "Q3.2 by frequency in the whole corpus": select_by_frequency(
            np.argsort(-count_matrix.sum(axis=0), kind="stable")
        ),
    }


def compute_tables(dataset):
    """Return the tables of docs/your-numbers.md, by heading and then by row name."""
    rows, y = load_dataset(dataset)
    with get_input_paths(dataset)[0].open() as file:
        unstripped = [line.split(",") for line in file]
    dropped = read_with_pandas(dataset, keep_default_na=False)
    missing = read_with_pandas(dataset, skip_blank_lines=False)
    stripped = strip_leading_zeros(rows)
    shifted = pd.read_csv(get_input_paths(dataset)[1]).to_numpy().ravel()

    def compute_shared_rows(alpha):
        return {
            "As assigned": compute_accuracy(rows, y, alpha),
            "Vocabulary from the training rows only": compute_accuracy(
                rows, y, alpha, vocabulary_slice=slice(4460)
            ),
            '`line.split(",")` keeps the line end': compute_accuracy(unstripped, y, alpha),
            "`read_csv` drops the two blank rows": compute_accuracy(dropped, y, alpha),
            "`read_csv` takes the first label as a header": compute_accuracy(rows, shifted, alpha),
        }

    return {
        "MLE accuracy": {
            **compute_shared_rows(0),
            "`argmax` sends ties to ham": compute_accuracy(rows, y, 0, is_spam=np.less),
            "1e-10 added to θ to avoid log 0": compute_accuracy(rows, y, 0, epsilon=1e-10),
            "log 0 replaced by 0": compute_accuracy(rows, y, 0, log_0=0),
            "`np.nan_to_num` on log θ": compute_accuracy(rows, y, 0, log_0=-sys.float_info.max),
            "0 · log 0 left as NaN, so all are ham": compute_accuracy(
                rows, y, 0, propagate_nan=True
            ),
            "0 · log 0 left as NaN, so all are spam": compute_accuracy(
                rows, y, 0, propagate_nan=True, is_spam=lambda ham, spam: ~(ham > spam)
            ),
            "Training on `[0:4459]`": compute_accuracy(rows, y, 0, train_size=4459),
            "`read_csv` reads `nan` as missing": compute_accuracy(missing, y, 0),
        },
        "Laplace accuracy": {
            **compute_shared_rows(1),
            "αV left out of the denominator": compute_accuracy(rows, y, 1, include_alpha_v=False),
            "Testing on the first 1,112 rows": compute_accuracy(rows, y, 1, test_slice=slice(1112)),
        },
        "Words": {
            "V as assigned": count_words(rows),
            'V, `line.split(",")` keeps the line end': count_words(unstripped),
            "V, a blank row read as the word `''`": count_words(row or [""] for row in rows),
            "V, `read_csv` reads `nan` as missing": count_words(missing),
            "V, a spreadsheet dropped the leading zeros": count_words(stripped),
            "V, from the training rows only": count_words(rows[:4460]),
            "Vr as assigned": count_words(rows, 10),
            "Vr, a spreadsheet dropped the leading zeros": count_words(stripped, 10),
            "Vr, in at least 10 messages": count_words(map(set, rows), 10),
            "Vr, more than 10 times": count_words(rows, 11),
            "Vr, counted in the training rows only": count_words(rows[:4460], 10),
        },
        "Selection": run_selections(rows, y),
    }
