"""The assignment's formulas, transcribed: dense, in fractions, retrained for every subset."""

from fractions import Fraction
from math import prod


def predict(counts, y, test_counts, feature_indices, alpha):
    alpha = Fraction(str(alpha))
    joints = []
    for label in (0, 1):
        rows = [row for row, row_label in zip(counts, y, strict=True) if row_label == label]
        smoothed = {j: sum(row[j] for row in rows) + alpha for j in feature_indices}
        theta = {j: count / sum(smoothed.values()) for j, count in smoothed.items()}
        prior = Fraction(len(rows), len(counts))
        joints.append(
            [prior * prod(theta[j] ** row[j] for j in feature_indices) for row in test_counts]
        )
    return [spam >= ham for ham, spam in zip(*joints, strict=True)]


def make_scorer(counts, y, test_counts, y_true, alpha):
    def score(feature_indices):
        y_pred = predict(counts, y, test_counts, feature_indices, alpha)
        return sum(a == b for a, b in zip(y_pred, y_true, strict=True))

    return score


def select_forward(score, feature_count):
    selected, best_scores = [], []
    while len(selected) < feature_count:
        best = max(
            (j for j in range(feature_count) if j not in selected),
            key=lambda j: score([*selected, j]),
        )
        if best_scores and score([*selected, best]) <= best_scores[-1]:
            break
        selected.append(best)
        best_scores.append(score(selected))
    return selected, best_scores


def select_by_frequency(score, counts):
    order = sorted(range(len(counts[0])), key=lambda j: -sum(row[j] for row in counts))
    return order, [score(order[: k + 1]) for k in range(len(order))]
