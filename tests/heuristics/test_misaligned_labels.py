"""Two mistakes can make the row and label counts match while the labels are misaligned."""

import pandas as pd
import pytest

import main
from helpers.datasets import (
    CORPUS_TEXT,
    LABELS,
    LABELS_TEXT,
    ROWS,
    for_each_dataset,
    format_lines,
    format_rows,
    get_input_paths,
    load_dataset,
    write_inputs,
)


@pytest.mark.parametrize("blank", ["\n", " \n", ",,,\n", '""\n'])
@pytest.mark.parametrize(
    ("corpus", "labels"),
    [(CORPUS_TEXT, "0\n" + LABELS_TEXT), (format_rows(ROWS[1:]), LABELS_TEXT)],
    ids=["the header 0", "a missing row"],
)
def test_heuristics_reject_labeled_trailing_blank_line(
    corpus, labels, blank, capture_heuristic_error
):
    cause = capture_heuristic_error(corpus + blank, labels)
    assert "ends in a blank line" in cause
    assert "a missing row, or the header 0 on the labels" in cause


def test_as_is_reads_labeled_trailing_blank_lines_as_messages(tmp_path):
    for labels, expected in ("0\n1\n", [["a"], ["b"]]), ("0\n1\n0\n0\n", [["a"], ["b"], [], []]):
        files = write_inputs(tmp_path, "a\nb\n\n\n", labels)
        assert main.read_inputs(*files, as_is=True)[0] == expected


@pytest.mark.parametrize("missing_label", ['""', '"" ', '"";;'])
@pytest.mark.parametrize("index", [0, 4, 9])
def test_read_labels_rejects_missing_label_after_header_0(index, missing_label, tmp_path):
    before, after = LABELS[:index], LABELS[index + 1 :]
    files = write_inputs(tmp_path, labels=format_lines([0, *before, missing_label, *after]))
    with pytest.raises(ValueError, match=f"line {index + 2}: the label is missing; --as-is"):
        main.read_inputs(*files)
    assert main.read_inputs(*files, as_is=True)[1].tolist() == [0, *before, *after]


@for_each_dataset
def test_cli_rejects_misaligned_labels_from_pandas(dataset, working_directory, capture_cli_error):
    corpus, labels = get_input_paths(dataset)[0].read_bytes(), pd.Series(load_dataset(dataset)[1])
    write_inputs(working_directory, corpus, labels.to_csv(index=False))
    assert "the header 0" in capture_cli_error()
    write_inputs(working_directory, corpus + b"\n", labels.to_csv(index=False))
    assert "ends in a blank line" in capture_cli_error()
    write_inputs(working_directory, corpus, labels.mask(labels.index == 2999).to_csv(index=False))
    assert "line 3001: the label is missing" in capture_cli_error()
