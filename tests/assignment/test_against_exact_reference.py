"""Q2 and Q3 against the exact reference implementation, on small corpora with many ties."""

import numpy as np
import pytest

import main
from helpers import exact_reference
from helpers.models import to_sparse, train_on_dense
from helpers.tied_corpora import generate_tied_corpus


def find_mismatches(seed):
    counts, y, test_counts, y_true, alpha = generate_tied_corpus(seed)
    feature_count = len(counts[0])
    model, M, y_true = train_on_dense(counts, y, alpha), to_sparse(test_counts), np.array(y_true)
    score = exact_reference.make_scorer(counts, y, test_counts, y_true, alpha)

    def run_selection(select):
        feature_indices, accuracy = select(model, M, y_true)
        return feature_indices.tolist(), (accuracy * len(y_true)).tolist()

    results = {
        "mle": (
            train_on_dense(counts, y, 0).predict(M).tolist(),
            exact_reference.predict(counts, y, test_counts, range(feature_count), 0),
        ),
        "laplace": (
            model.predict(M).tolist(),
            exact_reference.predict(counts, y, test_counts, range(feature_count), alpha),
        ),
        "forward": (
            run_selection(main.forward_selection),
            exact_reference.select_forward(score, feature_count),
        ),
        "frequency": (
            run_selection(main.frequency_selection),
            exact_reference.select_by_frequency(score, counts),
        ),
    }
    return {name for name, (actual, expected) in results.items() if actual != expected}


@pytest.mark.parametrize("start", range(0, 600, 100))
def test_all_models_match_exact_reference(start):
    assert {
        seed: incorrect
        for seed in range(start, start + 100)
        if (incorrect := find_mismatches(seed))
    } == {}


def test_zero_rounding_bound_breaks_all_models(monkeypatch):
    monkeypatch.setattr(main, "compute_rounding_bound", lambda *_: 0)
    assert set().union(*map(find_mismatches, range(300))) == {
        "mle",
        "laplace",
        "forward",
        "frequency",
    }


def test_mle_handles_zero_probabilities():
    model = train_on_dense([[1, 0, 0], [1, 0, 0], [0, 1, 0]], [0, 0, 1], 0)
    cases = {(1, 0, 0): False, (0, 1, 0): True, (1, 1, 0): True, (0, 0, 1): True, (0, 0, 0): False}
    assert model.predict(to_sparse(list(cases))).tolist() == list(cases.values())
