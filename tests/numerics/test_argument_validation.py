"""`solve` raises ValueError for each argument that would give an incorrect result."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import main
from helpers.datasets import LABELS, PROJECT_DIRECTORY, ROWS, get_input_paths, load_dataset

INVALID_TOKENS = [np.nan, None, pd.NA, "", 7, b"win", ["win"]]
OUT_OF_FLOAT_RANGE = [10**400, -(10**400), Fraction(10**400, 3), Fraction(1, 10**400)]


@pytest.mark.parametrize(
    ("changes", "expected_message"),
    [
        ({"labels": LABELS[1:]}, "10 messages and 9 labels"),
        ({"labels": [*LABELS, 0]}, "10 messages and 11 labels"),
        ({"labels": [2, *LABELS[1:]]}, "or True; got 2 at index 0"),
        ({"labels": [*LABELS[1:], 0.5]}, "or True; got 0.5 at index 9"),
        ({"labels": [pd.NA, *LABELS[1:]]}, "only 0, 1, False or True"),
        ({"labels": [*map(str, LABELS)]}, "only 0, 1, False or True"),
        ({"labels": np.array([LABELS]).T}, "only 0, 1, False or True"),
        ({"labels": [1] * 8 + [0, 0]}, "no non-empty message of class 'ham'"),
        ({"messages": [*map(" ".join, ROWS)]}, "lists of tokens"),
        ({"messages": [*ROWS[1:], np.nan]}, "lists of tokens"),
        *(
            ({"messages": [*ROWS[1:], ["ok", invalid]]}, r"non-empty strings.* in messages\[9\]")
            for invalid in INVALID_TOKENS
        ),
        ({"messages": np.eye(10, dtype=int)}, "without padding or counts"),
        ({"messages": np.array([[*row, ""][:1] for row in ROWS])}, "without padding or counts"),
        *(
            ({"train_size": n}, "train_size .* below the message count, 10; got")
            for n in (0, -2, 10)
        ),
        *(
            ({"train_size": n}, f"train_size .* an integer .*; got {n!r}")
            for n in (0.8, 8.0, "8", True, np.nan)
        ),
        *(({"alpha": a}, "alpha .* must be") for a in (0, "1", None, True, 1j, [1], 10**301)),
        *(({"alpha": a}, "alpha .* must be") for a in OUT_OF_FLOAT_RANGE),
        ({"train_size": 10**400}, "train_size .* below the message count, 10; got"),
        *(({"min_count": n}, "min_count .* must be") for n in (0, 0.5, np.inf, "2", None, True)),
    ],
)
def test_solve_rejects_invalid_arguments(changes, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        main.solve(**{"messages": ROWS, "labels": LABELS, **changes})


def test_solve_rejects_nan_padding_from_pandas():
    table = pd.read_csv(
        get_input_paths(PROJECT_DIRECTORY)[0],
        names=range(200),
        dtype=object,
        skip_blank_lines=False,
    )
    with pytest.raises(ValueError, match="non-empty strings.*; got nan"):
        main.solve(table.values, load_dataset(PROJECT_DIRECTORY)[1])


@pytest.mark.parametrize("alpha", [np.int8(100), np.float32(0.5), Fraction(1, 4), 10**30])
def test_solve_accepts_any_numeric_type(alpha):
    actual = main.solve(ROWS, LABELS, np.int64(6), alpha, np.uint8(2))
    assert actual.accuracy == main.solve(ROWS, LABELS, 6, float(alpha), 2).accuracy


def test_huge_min_count_gives_empty_vr():
    assert len(main.solve(ROWS, LABELS, min_count=10**400).Vr) == 0
