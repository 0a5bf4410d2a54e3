"""Corpora that a spreadsheet rewrote, and valid corpora that resemble them."""

import pytest

from helpers.corpus_transforms import pad_rows, strip_leading_zeros, to_word_ids
from helpers.datasets import (
    for_each_dataset,
    format_lines,
    format_rows,
    load_dataset,
    round_trip_corpus,
)

STRIPPED_ZEROS_MESSAGE = "was rewritten by a spreadsheet, which turns 007 into 7"


@pytest.mark.parametrize("field", ["08:00:00 AM", "8:00 PM", "4.47801E+11", "1E+10 "])
def test_heuristics_reject_single_rewritten_field(field, capture_heuristic_error):
    corpus = f"ok\ncall,{field}\n" + format_lines(f"w{n}" for n in range(70_000))
    cause = f"was rewritten by a spreadsheet in line 2: '{field.strip()}'"
    assert capture_heuristic_error(corpus, "0\n1\n" * 35_001).startswith(cause)


def pad_with_empty_fields(rows):
    return pad_rows(rows, "", max(map(len, rows)) + 1)


@for_each_dataset
@pytest.mark.parametrize("delimiter", ",;\t")
def test_heuristics_reject_stripped_leading_zeros(delimiter, dataset, capture_heuristic_error):
    rows, y = load_dataset(dataset)
    saved = format_rows(pad_with_empty_fields(strip_leading_zeros(rows)), delimiter)
    assert capture_heuristic_error(saved, format_lines(y)).startswith(STRIPPED_ZEROS_MESSAGE)


@for_each_dataset
def test_heuristics_accept_padding_or_stripped_zeros_alone(dataset, tmp_path):
    rows, y = load_dataset(dataset)
    assert round_trip_corpus(tmp_path, strip_leading_zeros(rows), y) == strip_leading_zeros(rows)
    with_unknown = [["<unk>" if int(n) > 500 else n for n in row] for row in to_word_ids(rows, 1)]
    for form in rows, to_word_ids(rows, 0), with_unknown:
        assert round_trip_corpus(tmp_path, pad_with_empty_fields(form), y) == form


def test_stripped_zeros_check_needs_100_numbers_without_leading_zero(
    tmp_path, capture_heuristic_error
):
    rows = [["x" * n, str(n), "y" * n] for n in range(1, 101)]
    labels = [0, 1] * 50
    assert capture_heuristic_error(
        format_rows(pad_with_empty_fields(rows)), format_lines(labels)
    ).startswith(STRIPPED_ZEROS_MESSAGE)
    for last in ["x", "0", "y"], ["x", "100", "007", "y"]:
        assert (
            round_trip_corpus(tmp_path, pad_with_empty_fields([*rows[:-1], last]), labels)[-1]
            == last
        )
