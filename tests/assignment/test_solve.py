"""`solve`, called from Python."""

import inspect
import re

import numpy as np
import pandas as pd
import pytest

import main
from helpers import sklearn_baseline
from helpers.datasets import LABELS, PROJECT_DIRECTORY, ROWS, load_dataset, needs_bundled_dataset
from helpers.processes import run_code
from helpers.sklearn_baseline import build_count_matrix

REVERSED_INDEX = range(10, 0, -1)
VARIANTS = {
    "booleans": (ROWS, [*map(bool, LABELS)]),
    "floats": (ROWS, np.array(LABELS, float)),
    "tuples and arrays": ([*map(tuple, ROWS[:5]), *map(np.array, ROWS[5:])], tuple(LABELS)),
    "another index": (pd.Series(ROWS, REVERSED_INDEX), pd.Series(LABELS)),
    "nullable": (pd.Series(ROWS), pd.Series(LABELS, REVERSED_INDEX).astype("boolean")),
    "categories": (iter(ROWS), pd.Series(LABELS, dtype="category")),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_solve_reads_sequences_by_position(name):
    actual, expected = main.solve(*VARIANTS[name], 6, 1, 2), main.solve(ROWS, LABELS, 6, 1, 2)
    for table in main.vocabulary_table, main.prediction_table:
        pd.testing.assert_frame_equal(table(actual), table(expected))


@needs_bundled_dataset
def test_solve_defaults_match_assignment():
    answers = main.solve(*load_dataset(PROJECT_DIRECTORY))
    correct_counts = {"mle": 711, "laplace": 1092, "forward": 1094, "frequency": 1097}
    assert answers.accuracy == {name: count / 1112 for name, count in correct_counts.items()}
    assert (answers.train_size, answers.model.alpha, len(answers.Vr)) == (4460, 1, 1100)
    assert repr(answers) == f"Answers(accuracy={answers.accuracy})"


@pytest.mark.parametrize("name", ["alpha", "min_count"])
def test_command_line_and_help_have_defaults_of_solve(name):
    default = inspect.signature(main.solve).parameters[name].default
    help_text = " ".join(main.build_parser().format_help().split("assignment:")[1].split())
    assert getattr(main.parse_options([]), name) == default
    assert re.search(rf"--{name.replace('_', '-')} .*?default: (.*?)\)", help_text)[1] == str(
        default
    )


@needs_bundled_dataset
def test_solve_passes_alpha_to_both_selections():
    rows, y = load_dataset(PROJECT_DIRECTORY)
    answers, counts = main.solve(rows, y, alpha=0.25), build_count_matrix(rows)
    assert len(answers.forward.feature_indices) == 34
    for words, curve in answers.forward, answers.frequency:
        for k in 10, 20, len(words):
            assert curve[k - 1] == sklearn_baseline.compute_accuracy(
                counts[:, answers.Vr[words[:k]]], y, 4460, 0.25
            )


@pytest.mark.parametrize(
    ("rows", "train_size"), [(10, 8), (11, 9), (12, 10), (13, 10), (5572, 4460)]
)
def test_solve_rounds_default_train_size(rows, train_size):
    assert main.solve([["a"]] * rows, [0, 1] + [0] * (rows - 2)).train_size == train_size


def test_solve_needs_only_parts_1_and_2(tmp_path):
    first_two_parts, _ = (PROJECT_DIRECTORY / "main.py").read_text().split("# ==== Part 3")
    (tmp_path / "homework.py").write_text(first_two_parts)
    code = f"import homework; print(homework.solve({ROWS!a}, {LABELS}, min_count=1).accuracy)"
    assert run_code(tmp_path, code).strip() == str(main.solve(ROWS, LABELS, min_count=1).accuracy)
