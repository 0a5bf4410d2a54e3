"""Each public parameter takes a pandas column by position, whatever its index."""

import pandas as pd
import pytest

import main
from helpers.datasets import LABELS, ROWS

FRAME = pd.DataFrame({"tokens": ROWS * 2, "label": LABELS * 2, "id": range(100, 120)})

pytestmark = pytest.mark.parametrize(
    "frame",
    [
        FRAME.sample(frac=1, random_state=0),
        FRAME[FRAME.id % 3 > 0],
        FRAME.set_axis([f"m{n}" for n in FRAME.id]),
    ],
    ids=["shuffled", "filtered", "strings"],
)


def test_prediction_table_takes_columns_by_position(frame):
    actual = main.prediction_table(main.solve(frame.tokens, frame.label, min_count=2), frame.id)
    answers = main.solve(list(frame.tokens), list(frame.label), min_count=2)
    expected = main.prediction_table(answers).assign(line=list(frame.id)[answers.train_size :])
    pd.testing.assert_frame_equal(actual, expected)
    assert actual.message.tolist() == [" ".join(ROWS[line % 10]) for line in actual.line]


def test_spam_filter_takes_columns_by_position(frame):
    actual = main.SpamFilter(frame.tokens, frame.label)
    expected = main.SpamFilter(list(frame.tokens), list(frame.label))
    assert actual.classify("free cash for you") == expected.classify("free cash for you")
