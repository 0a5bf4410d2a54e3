"""Q2.1: the content of feature_set.csv, and its size limit."""

import numpy as np
import pytest

import main
from helpers.datasets import ROWS, format_lines, format_rows, write_inputs
from helpers.models import to_sparse


def test_feature_set_counts_words_in_order_of_first_appearance(working_directory, run_cli):
    run_cli()
    vocabulary = list(dict.fromkeys(word for row in ROWS for word in row))
    assert {"nan", "null", "true", "000"} < set(vocabulary)
    expected = format_rows([str(row.count(word)) for word in vocabulary] for row in ROWS)
    assert (working_directory / "feature_set.csv").read_bytes() == expected.encode()


@pytest.mark.parametrize("shape", [(1, 1), (7, 1), (40, 9), (200, 3), (5, 200_000)])
def test_encode_dense_csv_handles_multi_digit_counts(shape):
    rng = np.random.default_rng(0)
    matrix = rng.choice([0, 1, 9, 10, 11, 100, 12345], shape)
    matrix[:, 20:-20] = 0
    expected = format_lines(",".join(map(str, row)) for row in matrix.tolist())
    assert b"".join(main.encode_dense_csv(to_sparse(matrix))) == expected.encode()


def test_encode_dense_csv_limits_rows_per_block():
    blocks = main.encode_dense_csv(to_sparse(np.full((2000, 26), 15)))
    assert max(map(len, blocks)) < 10_000


def write_corpus_of_100_000_messages(working_directory, words):
    write_inputs(
        working_directory, format_lines(f"w{i % words}" for i in range(100_000)), "0\n1\n" * 50_000
    )


def test_feature_set_may_reach_10_gb(working_directory, run_cli, monkeypatch):
    monkeypatch.setattr(main, "encode_dense_csv", lambda M: [b"%d x %d" % M.shape])
    write_corpus_of_100_000_messages(working_directory, 50_000)
    run_cli()
    assert (working_directory / "feature_set.csv").read_text() == "100000 x 50000"


def test_feature_set_over_limit_needs_no_feature_set(working_directory, capture_cli_error, run_cli):
    write_corpus_of_100_000_messages(working_directory, 50_005)
    assert "10,001 MB, more than the limit of 10 GB; add --no-feature-set" in capture_cli_error()
    assert "100,000 messages x 50,005 words" in run_cli("--no-feature-set")
