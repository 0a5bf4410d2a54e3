"""Metrics and statistics, against SciPy, scikit-learn and the exercises in the course's notes."""

import numpy as np
import pytest
from scipy import stats
from scipy.spatial import distance
from sklearn import metrics

import main
from helpers.datasets import PROJECT_DIRECTORY, load_dataset, write_inputs
from helpers.sklearn_baseline import build_count_matrix


def compute_sklearn_purity(clusters, labels):
    return metrics.cluster.contingency_matrix(labels, clusters).max(axis=0).sum() / len(labels)


@pytest.mark.parametrize("seed", range(10))
def test_compute_metrics_matches_sklearn(seed):
    rng = np.random.default_rng(seed)
    spam, labels = rng.random(40) < 0.4, rng.integers(2, size=40)
    tn, fp, fn, tp = metrics.confusion_matrix(labels, spam).ravel()
    accuracy = metrics.accuracy_score(labels, spam)
    rest = metrics.precision_recall_fscore_support(labels, spam, average="binary")[:3]
    expected = (tp, fp, fn, tn, accuracy, 1 - accuracy, *rest)
    assert main.compute_metrics(spam, labels) == pytest.approx(expected)


def compute_statistics(rows, labels, n):
    actual, _ = main.compute_statistics(main.solve([row.split() for row in rows], labels, n))
    return {name: value for name, value, _ in actual}


def test_cosine_matches_course_exercise():
    actual = compute_statistics(["a b b", "a a a a b", "a"], [0, 1, 0], 2)
    assert actual["spam_ham_cosine"] == pytest.approx(0.651, abs=0.0005)


def test_quadrant_purity_ignores_rounding_error():
    rows = ["a b b b c c c c c c c " * k for k in range(8)]
    assert compute_statistics(rows, [1, 1, 0, 0, 0, 0, 0, 0], 7)["quadrant_purity"] == 6 / 7


@pytest.mark.parametrize(
    ("matrix", "metrics"),
    [
        ((30, 0, 10, 60), (0.9, 0.1, 1, 0.75, 6 / 7)),
        ((40, 50, 0, 10), (0.5, 0.5, 4 / 9, 1, 8 / 13)),
    ],
    ids=["System I", "System II"],
)
def test_compute_metrics_matches_course_exercise(matrix, metrics):
    retrieved = np.repeat([True, True, False, False], matrix)
    relevant = np.repeat([1, 0, 1, 0], matrix)
    assert main.compute_metrics(retrieved, relevant) == pytest.approx((*matrix, *metrics))


def test_repeat_count_ignores_word_order_but_not_counts():
    rows = ["a b b", "", "c", "b a b", "a a b", "a b b c", "", "a b b"]
    assert compute_statistics(rows, [0, 0, 1, 0, 0, 0, 0, 0], 3)["repeated_test_messages"] == 3


def test_metrics_csv_matches_summary(working_directory, run_cli):
    summary = run_cli("--min-count", "2")
    lines = (working_directory / "metrics.csv").read_text().splitlines()
    assert lines[0] == "model,tp,fp,fn,tn,accuracy,error_rate,precision,recall,f_measure"
    assert lines[1] == "always_ham,0,0,1,1,0.500000,0.500000,,0.000000,"
    assert [line.split(",")[0] for line in lines[2:]] == ["mle", "laplace", "forward", "frequency"]
    printed = [line.split() for line in summary.splitlines()]
    assert all(line.replace(",", " ").split() in printed for line in lines)


def test_analysis_csv_matches_scipy_on_bundled_dataset(bundled_run, sklearn_pca):
    header, *lines = (bundled_run.output_directory / "analysis.csv").read_text().splitlines()
    actual = {name: float(value) for name, value in (line.split(",") for line in lines)}
    assert header == "measure,value"
    printed = [line.split()[:2] for line in bundled_run.summary.splitlines()]
    assert all(line.split(",") in printed for line in lines)

    rows, y = load_dataset(PROJECT_DIRECTORY)
    train, lengths = build_count_matrix(rows)[:4460], [len(row) for row in rows]
    ham, spam = (np.ravel(train[y[:4460] == label].sum(axis=0)) for label in (0, 1))
    variances, z = sklearn_pca
    seen = {tuple(sorted(row)) for row in rows[:4460]}
    expected = {
        "spam_ham_cosine": 1 - distance.cosine(ham, spam),
        "length_spam_pearson": stats.pearsonr(lengths, y)[0],
        "length_spam_spearman": stats.spearmanr(lengths, y)[0],
        "pc1_variance": variances[0],
        "pc2_variance": variances[1],
        "quadrant_purity": compute_sklearn_purity((z > 0) @ [1, 2], y[:4460]),
        "repeated_test_messages": sum(tuple(sorted(row)) in seen for row in rows[4460:]),
    }
    assert list(actual) == [*expected, "forward_holdout_accuracy", "frequency_holdout_accuracy"]
    assert {name: actual[name] for name in expected} == pytest.approx(expected, abs=1e-6)


def test_analysis_csv_leaves_undefined_values_empty(working_directory, run_cli):
    write_inputs(working_directory, "a\na\na\n", "0\n1\n0\n")
    run_cli("--analysis", "--min-count", "1")
    values = [
        line.split(",")[1] for line in (working_directory / "analysis.csv").read_text().splitlines()
    ]
    assert values[1:] == ["1.000000", "", "", "0.000000", "", "0.500000", "1", "", ""]
