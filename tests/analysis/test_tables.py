"""The contents of vocabulary.csv and predictions.csv, and their escaping for spreadsheets."""

import codecs
import csv
from collections import Counter

import pandas as pd
import pytest

import main
from helpers.datasets import (
    CORPUS_TEXT,
    COURSE_DIRECTORY,
    LABELS,
    PROJECT_DIRECTORY,
    ROWS,
    load_dataset,
    needs_shared,
    write_inputs,
)


def read_table(path):
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    assert b"\r" not in path.read_bytes()
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def test_vocabulary_csv_matches_reference_counts(bundled_run):
    rows, y = load_dataset(PROJECT_DIRECTORY)
    total, T = Counter(word for row in rows for word in row), [Counter(), Counter()]
    for row, label in zip(rows[:4460], y[:4460], strict=True):
        T[label].update(row)
    reduced = [word for word in total if total[word] >= 10]
    selected = [
        reduced[int(j)]
        for j in (bundled_run.output_directory / "forward_selection.csv").read_text().split()
    ]
    ranked = sorted(reduced, key=lambda word: -T[0][word] - T[1][word])
    indices_by_word = [
        {word: n for n, word in enumerate(*words)}
        for words in [(reduced, 0), (selected, 1), (ranked, 1)]
    ]
    expected = [
        [j, word, T[0][word], T[1][word], *(index.get(word, "") for index in indices_by_word)]
        for j, word in enumerate(total)
    ]
    header, *actual = read_table(bundled_run.output_directory / "vocabulary.csv")
    assert (
        ",".join(header)
        == "column,word,ham_count,spam_count,reduced_index,forward_step,frequency_rank"
    )
    assert actual == [[*map(str, row)] for row in expected]


@needs_shared
def test_vocabulary_table_maps_reduced_index_to_word():
    table = main.vocabulary_table(main.solve(*load_dataset(COURSE_DIRECTORY)))
    assert table.word[table.reduced_index == 37].tolist() == ["dun"]


def test_predictions_csv_gives_corpus_line_numbers(bundled_run):
    rows, y = load_dataset(PROJECT_DIRECTORY)
    header, *actual = read_table(bundled_run.output_directory / "predictions.csv")
    assert ",".join(header) == "line,label,mle,laplace,forward,frequency,message"
    expected = [(str(i + 1), str(y[i]), " ".join(rows[i])) for i in range(4460, 5572)]
    assert [(row[0], row[1], row[6]) for row in actual] == expected
    assert {prediction for row in actual for prediction in row[2:6]} == {"0", "1"}


def test_tables_leave_q3_fields_empty_for_empty_vr(working_directory, run_cli):
    run_cli("--analysis")
    assert read_table(working_directory / "vocabulary.csv")[5] == [
        "4",
        "café",
        "2",
        "0",
        "",
        "",
        "",
    ]
    assert read_table(working_directory / "predictions.csv")[1] == [
        "9",
        "1",
        "1",
        "1",
        "",
        "",
        "win cash",
    ]


@pytest.mark.parametrize("word", ["=1+1", "+44", "-x", "@sum", "＝1"])
def test_tables_escape_formulas(word, working_directory, run_cli):
    write_inputs(working_directory, CORPUS_TEXT.replace("see", word))
    run_cli("--analysis")
    assert read_table(working_directory / "vocabulary.csv")[1][1] == f"'{word}"
    assert read_table(working_directory / "predictions.csv")[2][6] == f"'{word} you"
    answers = main.solve([[word], *ROWS[1:]], LABELS)
    assert main.vocabulary_table(answers).word[0] == word


@pytest.mark.parametrize("word", ["a;=1+2", "a; =1", 'a;"=1"', "a\t@b", "a\t\t =b", ";-);+1"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_tables_escape_formulas_for_any_delimiter(delimiter, word, working_directory, run_cli):
    write_inputs(working_directory, CORPUS_TEXT.replace("see", word))
    run_cli("--analysis")
    for name in "vocabulary.csv", "predictions.csv":
        lines = (working_directory / name).read_text("utf-8-sig").splitlines()
        fields = [field for row in csv.reader(lines, delimiter=delimiter) for field in row]
        assert [field for field in fields if field.lstrip('" ').startswith(tuple("=+-@"))] == []
    assert read_table(working_directory / "vocabulary.csv")[1][1].replace("'", "") == word


def test_tables_escape_only_formula_after_run_of_tabs():
    tabs = "\t" * 40_000
    content = b"".join(main.encode_spreadsheet_csv(pd.DataFrame({"word": [f"a{tabs}b{tabs}=c"]})))
    assert content.decode("utf-8-sig") == f"word\na{tabs}b{tabs}'=c\n"


@pytest.mark.parametrize("count", [0, 9, 11])
def test_prediction_table_rejects_other_number_of_lines(count):
    with pytest.raises(ValueError, match=f"line_numbers must have length 10; got {count}"):
        main.prediction_table(main.solve(ROWS, LABELS), range(count))


@pytest.mark.parametrize("min_count", [2, 10], ids=["with selections", "empty Vr"])
def test_metrics_table_matches_metrics_csv(min_count, working_directory, run_cli):
    run_cli("--min-count", str(min_count), "--train-size", "4")
    expected = pd.read_csv("metrics.csv", dtype=dict.fromkeys(["tp", "fp", "fn", "tn"], "Int64"))
    actual = main.metrics_table(main.solve(ROWS, LABELS, 4, min_count=min_count))
    pd.testing.assert_frame_equal(actual, expected, atol=1e-6)
