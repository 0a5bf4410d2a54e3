"""Q2, Q3 and the holdout estimates against scikit-learn, on the bundled dataset."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix
from sklearn.naive_bayes import MultinomialNB

import main
from helpers import sklearn_baseline
from helpers.datasets import PROJECT_DIRECTORY, load_dataset, needs_bundled_dataset

pytestmark = needs_bundled_dataset

ROWS, Y = load_dataset(PROJECT_DIRECTORY)
X = sklearn_baseline.build_count_matrix(ROWS)
X_FREQUENT = X[:, np.flatnonzero(X.sum(axis=0) >= 450)].toarray()


@pytest.mark.parametrize("alpha", [1, 0.25])
def test_log_theta_and_log_joint_match_sklearn(alpha):
    answers = main.solve(ROWS, Y, alpha=alpha)
    sklearn_model = MultinomialNB(alpha=alpha).fit(X[:4460], Y[:4460])
    assert np.allclose(answers.model.log_theta(), sklearn_model.feature_log_prob_)
    expected = sklearn_model.predict_joint_log_proba(X[4460:]).T
    assert np.allclose(answers.model.log_joint(answers.M[4460:]), expected)


@pytest.mark.filterwarnings("ignore:divide by zero")
@pytest.mark.parametrize("alpha", [1, 0.25])
def test_accuracy_files_match_sklearn(alpha, tmp_path, run_cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_cli("--no-feature-set", "--alpha", str(alpha), "--train-size", "4000")
    for name, smoothing in ("test_accuracy.csv", 0), ("test_accuracy_laplace.csv", alpha):
        expected = sklearn_baseline.compute_accuracy(X, Y, 4000, smoothing)
        assert (tmp_path / name).read_bytes() == b"%.6f\n" % expected


def test_selection_files_match_sklearn(tmp_path, run_cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_cli("--no-feature-set", "--min-count", "450")
    selected = np.loadtxt("forward_selection.csv", int)
    assert sorted(selected) == sklearn_baseline.select_forward(X_FREQUENT, Y, 4460).tolist()
    _, by_k = sklearn_baseline.select_by_frequency(X_FREQUENT, Y, 4460)
    assert np.loadtxt("frequency_selection.csv") == pytest.approx(by_k, abs=1e-6)


def test_holdout_estimates_match_sklearn(tmp_path, run_cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_cli("--no-feature-set", "--min-count", "450", "--analysis")
    actual = pd.read_csv("analysis.csv", index_col="measure").value
    order, by_k = sklearn_baseline.select_by_frequency(X_FREQUENT[:4460], Y[:4460], 3568)
    selected = {
        "forward": sklearn_baseline.select_forward(X_FREQUENT[:4460], Y[:4460], 3568),
        "frequency": order[: np.argmax(by_k) + 1],
    }
    for name, words in selected.items():
        expected = sklearn_baseline.compute_accuracy(X_FREQUENT[:, words], Y, 4460)
        assert actual[f"{name}_holdout_accuracy"] == pytest.approx(expected, abs=1e-6)


@pytest.mark.filterwarnings("ignore:divide by zero")
def test_predictions_and_metrics_match_sklearn(bundled_run):
    reduced = X[:, np.flatnonzero(X.sum(axis=0) >= 10)]
    order = np.argsort(-np.ravel(reduced[:4460].sum(axis=0)), kind="stable")
    k = np.loadtxt(bundled_run.output_directory / "frequency_selection.csv").argmax() + 1
    selected = np.loadtxt(bundled_run.output_directory / "forward_selection.csv", int)
    models = {
        "mle": (X, 0),
        "laplace": (X, 1),
        "forward": (reduced[:, selected], 1),
        "frequency": (reduced[:, order[:k]], 1),
    }
    metrics = pd.read_csv(bundled_run.output_directory / "metrics.csv", index_col="model")
    predictions = pd.read_csv(bundled_run.output_directory / "predictions.csv")
    for name, (counts, alpha) in models.items():
        spam = sklearn_baseline.predict(counts, Y, 4460, alpha)
        assert predictions[name].tolist() == spam.tolist()
        actual = metrics.loc[name, ["tn", "fp", "fn", "tp"]].tolist()
        assert actual == confusion_matrix(Y[4460:], spam).ravel().tolist()
