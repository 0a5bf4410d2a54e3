"""The summary names the settings, and warns of misleading results."""

import numpy as np
import pytest

import main
from helpers.datasets import LABELS, format_lines, write_inputs
from helpers.processes import ANALYSIS_FILES


def test_summary_counts_spam_in_test_set(bundled_run):
    assert "4,460 train, 1,112 test (145 spam)" in bundled_run.summary
    assert "Note" not in bundled_run.summary


@pytest.mark.parametrize(("label", "missing_class"), [(0, "spam"), (1, "ham")])
def test_summary_warns_of_single_class_test_set(label, missing_class, working_directory, run_cli):
    write_inputs(working_directory, labels=format_lines([*LABELS[:8], label, label]))
    summary = run_cli()
    assert f"2 test ({2 * label} spam)" in summary
    assert f"The test set has no {missing_class}" in summary


def test_summary_names_stale_files(working_directory, run_cli):
    assert "previous run" not in run_cli("--analysis", "--out", "results")
    stale_files = {
        name: (working_directory / "results" / name).read_bytes()
        for name in ["feature_set.csv", *ANALYSIS_FILES]
    }
    note = run_cli("--no-feature-set", "--out", "results").split("previous run")[1]
    for name, content in stale_files.items():
        assert name in note
        assert (working_directory / "results" / name).read_bytes() == content
    assert "metrics.csv" not in note


def test_summary_suggests_analysis_only_without_it(working_directory, run_cli):
    assert "--analysis adds" in run_cli()
    assert "--analysis adds" not in run_cli("--analysis")


def test_summary_limits_selected_words_to_four_lines():
    answers = main.solve([[f"word{j}" for j in range(99)]] * 3, [0, 1, 0], min_count=1)
    forward = main.Selection(np.arange(99), np.linspace(0.5, 1, 99))
    [words] = [
        part
        for part in main.summarize_answers(answers._replace(forward=forward), 1)
        if "word0" in part
    ]
    assert words.count("\n") == 3
    assert words.endswith("[...]")


def test_summary_names_alpha_and_min_count(working_directory, run_cli):
    summary = run_cli("--alpha", "0.25", "--min-count", "3")
    assert "alpha = 0.25" in summary
    assert "the 6 words that occur at least 3 times" in summary
