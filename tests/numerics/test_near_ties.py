"""The rounding bound covers all rounding error, and within it exact arithmetic decides."""

from decimal import Context, Decimal, localcontext
from unittest.mock import Mock

import numpy as np
import pytest

import main
from helpers.datasets import PROJECT_DIRECTORY, load_dataset
from helpers.models import to_sparse


@pytest.mark.parametrize("alpha", [1, 0.1, 1e-300, 1e15])
@pytest.mark.parametrize("size", [2, 400, 5000])
@pytest.mark.parametrize("unseen", [False, True], ids=["seen words", "words that ham never saw"])
def test_rounding_error_stays_within_bound(unseen, size, alpha):
    rng = np.random.default_rng(size)
    model = main.NaiveBayes(np.array([9001, 700]), rng.zipf(1.5, (2, size)) % 10**6, alpha)
    message = rng.integers(1, 4, size)
    if unseen:  # Each word adds log α, so the rounding errors have one sign and accumulate.
        model.T[0, 1:] = 0
        message[:] = 1
    M = to_sparse([message])
    with localcontext(Context(prec=60)):
        a = Decimal(str(alpha))
        exact = []
        for N, T in zip(model.N.tolist(), model.T.tolist(), strict=True):
            logs = {count: ((count + a) / (sum(T) + a * size)).ln() for count in set(T)}
            terms = (t * logs[count] for t, count in zip(message.tolist(), T, strict=True))
            exact.append(Decimal(N).ln() + sum(terms))
        (ham,), (spam,) = model.log_joint(M)
        error = abs(Decimal(spam - ham) - (exact[1] - exact[0]))
    assert (
        error / int(message.sum()) < main.compute_rounding_bound(model, M.compute_row_sums()) < 1e-8
    )


def test_tie_on_long_message_predicts_spam():
    """The classes have permuted counts, so their scores differ only by rounding error."""
    rng = np.random.default_rng(0)
    for _ in range(20):
        ham = rng.integers(1000, size=400)
        model = main.NaiveBayes(np.array([5, 5]), np.array([ham, np.sort(ham)]), 1)
        M, spam = to_sparse([np.full(400, 3)]), np.array([1])
        assert model.predict(M).tolist() == [True]
        assert main.frequency_selection(model, M, spam).accuracy[-1] == 1
        assert main.score_candidates(model, M, spam, [*range(399)], [399]).tolist() == [1]


def test_alpha_is_interpreted_as_decimal():
    """With alpha = 1/10, θ of `a` is 1/12 in both classes. With float(0.1), ham's is larger."""
    answers = main.solve([["b"], ["a"] + ["b"] * 12, ["a"]], [0, 1, 1], 2, alpha=0.1)
    assert answers.accuracy["laplace"] == 1


def test_maximum_alpha_does_not_overflow():
    model = main.NaiveBayes(np.array([2, 1]), np.ones((2, 10**6), int), 1e300)
    assert model.log_theta()[:, 0] == pytest.approx(np.log([1e-6, 1e-6]))


def test_identical_classes_tie_without_fractions(monkeypatch):
    monkeypatch.setattr(main, "predict_exactly", Mock(side_effect=AssertionError))
    rows = [row for row in load_dataset(PROJECT_DIRECTORY)[0][:500] for _ in range(2)]
    answers = main.solve(rows, [0, 1] * 500, 800)
    assert all(y_pred.all() for y_pred in answers.predictions.values())
    assert set(answers.frequency.accuracy) == {0.5}


@pytest.mark.parametrize(
    ("N", "T"),
    [
        ([10**15 + 1, 10**15], [[5, 5], [5, 5]]),
        ([5, 5], [[10**15, 10**15], [10**15, 10**15 + 1]]),
        ([5, 5], [[10**15 + 1, 10**15], [10**15, 10**15 + 1]]),
    ],
    ids=["priors", "totals", "word counts"],
)
def test_near_tie_with_one_unequal_factor_predicts_ham(N, T):
    model = main.NaiveBayes(np.array(N), np.array(T), 1)
    assert model.predict(to_sparse([[1, 0]])).tolist() == [False]
