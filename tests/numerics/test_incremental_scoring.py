"""`score_candidates` and `score_prefixes` return what `score` returns."""

from unittest.mock import Mock

import numpy as np
import pytest

import main
from helpers import exact_reference
from helpers.datasets import PROJECT_DIRECTORY, load_dataset
from helpers.models import get_selection_inputs, to_sparse, train_on_dense
from helpers.tied_corpora import generate_tied_corpus


def assert_candidates_match_score(model, M, y, selected, candidates):
    actual = main.score_candidates(model, M, y, selected, candidates).tolist()
    assert actual == [main.score(model, M, y, [*selected, j]) for j in candidates]
    return actual


def assert_prefixes_match_score(model, M, y, ranked_features):
    actual = main.score_prefixes(model, M, y, ranked_features).tolist()
    sizes = range(1, len(ranked_features) + 1)
    assert actual == [main.score(model, M, y, ranked_features[:k]) for k in sizes]


@pytest.mark.parametrize("seed", range(400))
def test_incremental_scores_match_score_on_ties(seed):
    """Check every candidate's score: forward selection exposes only the maximum."""
    counts, y, test_counts, y_test, alpha = generate_tied_corpus(seed)
    inputs = train_on_dense(counts, y, alpha), to_sparse(test_counts), np.array(y_test)
    score = exact_reference.make_scorer(counts, y, test_counts, y_test, alpha)
    features = np.random.default_rng(seed).permutation(len(counts[0])).tolist()
    for k in range(len(features)):
        actual = assert_candidates_match_score(*inputs, features[:k], features[k:])
        assert actual == [score([*features[:k], j]) for j in features[k:]]
    assert_prefixes_match_score(*inputs, np.array(features))


@pytest.mark.parametrize("seed", range(2))
def test_incremental_scores_match_score_across_batches(seed):
    rng = np.random.default_rng(seed)
    y = np.arange(6000) % 2 if seed else (rng.random(6000) < 0.2).astype(int)
    counts = rng.poisson(rng.gamma(20, 0.05, (2, 30))[y])
    inputs = train_on_dense(counts[:2000], y[:2000]), to_sparse(counts[2000:]), y[2000:]
    assert_prefixes_match_score(*inputs, rng.permutation(30)[:25])
    assert_candidates_match_score(*inputs, [7, 2, 0], [*range(29, 9, -1)])


def test_incremental_scores_match_score_on_bundled_dataset():
    answers = main.solve(*load_dataset(PROJECT_DIRECTORY), alpha=0.25)
    inputs = get_selection_inputs(answers).values()
    selected = answers.forward.feature_indices[:20].tolist()
    candidates = [j for j in range(len(answers.Vr)) if j not in selected]
    assert_candidates_match_score(*inputs, selected, candidates)
    assert_prefixes_match_score(*inputs, answers.frequency.feature_indices)


def test_score_candidates_counts_each_entry_once():
    model = train_on_dense([[9, 0], [9, 0], [0, 9]], [0, 0, 1])
    M = to_sparse([[0, 1]] * 70_000)
    y = np.ones(70_000, int)
    assert main.forward_selection(model, M, y).accuracy.tolist() == [0, 1]


def test_solve_retrains_once_on_bundled_dataset(monkeypatch):
    monkeypatch.setattr(main, "score", score := Mock(wraps=main.score))
    main.solve(*load_dataset(PROJECT_DIRECTORY))
    assert [call.args[-1] for call in score.call_args_list] == [[0]]
