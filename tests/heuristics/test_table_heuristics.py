"""Labels, an index, padding, counts and list syntax are rejected, and never become words."""

import json
import re

import pytest

from helpers.corpus_transforms import (
    append_column,
    pad_batches,
    pad_rows,
    prepend_column,
    reverse_rows,
    to_word_ids,
)
from helpers.datasets import (
    LABELS,
    PROJECT_DIRECTORY,
    ROWS,
    format_lines,
    format_rows,
    load_dataset,
    needs_bundled_dataset,
    round_trip_corpus,
)

BUNDLED_ROWS, BUNDLED_LABELS = (column[:3000] for column in load_dataset(PROJECT_DIRECTORY))
INDEX = [17, 3, 250, 9, 41, 0, 8, 77, 12, 5]
WORDS = list(dict.fromkeys(word for row in ROWS for word in row))
WORD_ID_ROWS = to_word_ids(ROWS, 14)
UNPADDED_ROWS = [[f"{word}{letter}" for word in "abcd"] for letter in "abcdefghijklmnopqrst"]

for_each_end = pytest.mark.parametrize("add_column", [prepend_column, append_column])


def spell_labels(names, labels):
    return [names.split()[label] for label in labels]


@for_each_end
@pytest.mark.parametrize("names", ["ham spam", "0 1", "0.0 1.0", "FALSE TRUE"])
@pytest.mark.parametrize("rows", [ROWS, WORD_ID_ROWS], ids=["words", "word ids"])
@pytest.mark.parametrize("typo", [False, True])
def test_heuristics_reject_outer_label_column(
    typo, rows, names, add_column, capture_heuristic_error
):
    column = spell_labels(names, LABELS)
    column[3] += "m" * typo
    assert capture_heuristic_error(format_rows(add_column(column, rows))).startswith(
        "has the labels as a column"
    )


@pytest.mark.parametrize("names", ["ham spam", "0 1"])
def test_heuristics_reject_inner_label_column(names, capture_heuristic_error):
    rows = prepend_column(["uk"] * 10, prepend_column(spell_labels(names, LABELS), ROWS))
    assert "labels" in capture_heuristic_error(format_rows(rows))


@needs_bundled_dataset
@for_each_end
@pytest.mark.parametrize("names", ["good bad", "1 -1", "__label__a __label__b", "0 1"])
@pytest.mark.parametrize(
    "rows", [BUNDLED_ROWS[:200], to_word_ids(BUNDLED_ROWS[:200], 1)], ids=["words", "numbers"]
)
def test_heuristics_reject_any_label_spelling_with_typo(
    rows, names, add_column, capture_heuristic_error
):
    column = ["godo", *spell_labels(names, BUNDLED_LABELS[1:200])]
    assert "labels" in capture_heuristic_error(
        format_rows(add_column(column, rows)), format_lines(BUNDLED_LABELS[:200])
    )


def test_three_quarters_of_each_class_must_contain_its_label(tmp_path, capture_heuristic_error):
    def build_rows(match_count):
        """Return 20 rows of each class, of which match_count have their label as an inner token."""
        return [
            ["a" + chr(97 + n), str(label) if n < match_count else "go", "bc"[label] + chr(97 + n)]
            for n in range(20)
            for label in (0, 1)
        ]

    labels = [0, 1] * 20
    assert round_trip_corpus(tmp_path, build_rows(14), labels) == build_rows(14)
    assert "labels" in capture_heuristic_error(format_rows(build_rows(15)), format_lines(labels))


def test_first_word_must_predict_95_percent_of_labels(tmp_path, capture_heuristic_error):
    labels = [0, 1] * 10
    column = spell_labels("hi free", labels)
    column[0] = "free"
    corpus = format_rows(prepend_column(column, UNPADDED_ROWS))
    assert "labels" in capture_heuristic_error(corpus, format_lines(labels))
    column[1] = "hi"
    rows = prepend_column(column, UNPADDED_ROWS)
    assert round_trip_corpus(tmp_path, rows, labels) == rows


@pytest.mark.parametrize("space", "\t ")
@pytest.mark.parametrize("names", ["ham spam", "0 1"])
def test_heuristics_reject_label_joined_by_whitespace(names, space, capture_heuristic_error):
    named = [*zip(spell_labels(names, LABELS), [row or ["ok"] for row in ROWS], strict=True)]
    assert "labels" in capture_heuristic_error(
        format_lines(name + space + ",".join(row) for name, row in named)
    )
    assert "labels" in capture_heuristic_error(
        format_lines(",".join(row) + space + name for name, row in named)
    )


@for_each_end
@pytest.mark.parametrize(("names", "count"), [("ham spam", 4), ("true false", 20)])
def test_heuristics_reject_label_column_that_differs_from_labels(
    names, count, add_column, capture_heuristic_error
):
    rows = add_column(spell_labels(names, [0, 0, 1, 1] * (count // 4)), UNPADDED_ROWS[:count])
    assert "labels" in capture_heuristic_error(format_rows(rows), "0\n1\n" * (count // 2))


COLUMNS = {
    "consecutive": (range(10), ROWS),
    "shuffled": (INDEX, ROWS),
    "of joined tables": ([*range(5), *range(5)], ROWS),
    "text ids": ([f"msg-{n:04}.txt" for n in INDEX], ROWS),
    "hashes": ([f"{n * 7919 + 10**9:x}" for n in INDEX], ROWS),
    "dates": ([f"2011-03-{n % 3 + 10}" for n in INDEX], ROWS),
    "from 0, with word ids": (range(10), WORD_ID_ROWS),
    "from 1, with word ids": (range(1, 11), WORD_ID_ROWS),
    "text ids, with word ids": ([f"sms{n}" for n in INDEX], WORD_ID_ROWS),
    "dates, with word ids": ([f"2011-03-{n % 3 + 10}" for n in INDEX], WORD_ID_ROWS),
}


@pytest.mark.parametrize(
    ("add_column", "side"), [(prepend_column, "first"), (append_column, "last")]
)
@pytest.mark.parametrize("name", COLUMNS)
def test_heuristics_reject_metadata_column(name, add_column, side, capture_heuristic_error):
    message = capture_heuristic_error(format_rows(add_column(*COLUMNS[name])))
    assert re.match(f"has (an index|(an index, )?ids or dates) in its {side} column", message)


LISTS = {
    "Python": str,
    "JSON": json.dumps,
    "R": lambda row: f"c({str(row)[1:-1]})",
    "tuples": lambda row: str(tuple(row)),
    "bare": lambda row: f"[{', '.join(row)}]",
    "numpy": lambda row: str(row).replace(",", ""),
    "quoted by pandas": lambda row: f'"{row}"',
    "numbers": lambda row: str([*map(len, row)]),
    "quoted numbers": lambda row: f'"{[*map(len, row)]}"'.replace(" ", ""),
    "pairs": lambda row: str([(word, "NN") for word in row]),
    "with one first word": lambda row: str(["subject", *row]),
    "with markers": lambda row: str(["[CLS]", *row, "[SEP]"]),
}


@pytest.mark.parametrize("name", LISTS)
def test_heuristics_reject_list_syntax(name, capture_heuristic_error):
    assert " list " in capture_heuristic_error(format_lines(map(LISTS[name], ROWS)))


def test_heuristics_reject_lists_with_one_irregular_row(capture_heuristic_error):
    assert " list " in capture_heuristic_error(format_lines(row or "set()" for row in ROWS))


@pytest.mark.parametrize("start", [0, 1])
@pytest.mark.parametrize("name", ["", "token_", "V", "Word ", "Unnamed: "])
@pytest.mark.parametrize("rows", [ROWS, WORD_ID_ROWS], ids=["words", "word ids"])
def test_heuristics_reject_numbered_header(rows, name, start, capture_heuristic_error):
    header = [f"{name}{n}" for n in range(start, start + 12)]
    assert "has a header" in capture_heuristic_error(
        format_rows([header, *rows]), format_lines([0, *LABELS])
    )


@pytest.mark.parametrize("count", [1, 8])
def test_heuristics_reject_single_word_lists(count, capture_heuristic_error):
    assert " list " in capture_heuristic_error(
        format_lines(["[ok]"] * count + [*map(LISTS["bare"], ROWS[: 10 - count])])
    )


@pytest.mark.parametrize("form", [int, float, bool, "{:.18e}".format])
def test_heuristics_reject_count_matrix(form, capture_heuristic_error):
    assert "count matrix" in capture_heuristic_error(
        format_rows([str(form(row.count(w))) for w in WORDS] for row in ROWS)
    )


def test_cli_rejects_feature_set_as_corpus(working_directory, run_cli, capture_cli_error):
    run_cli()
    assert "count matrix" in capture_cli_error("--corpus", "feature_set.csv", "--out", "again")


@pytest.mark.parametrize("transform", [list, reverse_rows])
@pytest.mark.parametrize("padding_value", ["0", "-1", "NA", "NaN", "None", "null", "<PAD>"])
def test_heuristics_reject_single_run_of_common_padding(
    padding_value, transform, capture_heuristic_error
):
    rows = transform(pad_rows([["hi", "there"], *UNPADDED_ROWS[1:10]], padding_value, 4))
    assert (
        f"padded or a count matrix, filled with '{padding_value.lower()}'"
        in capture_heuristic_error(format_rows(rows))
    )


@needs_bundled_dataset
@pytest.mark.parametrize("transform", [list, reverse_rows])
@pytest.mark.parametrize(
    ("pad", "padding_value", "size"),
    [
        (pad_rows, "None", 4),
        (pad_rows, "xx_", 8),
        (pad_rows, "0", 40),
        (pad_batches, "[PAD]", 2),
        (pad_batches, "0", 8),
        (pad_batches, "<|endoftext|>", 32),
    ],
)
def test_heuristics_reject_padded_dataset(
    pad, padding_value, size, transform, capture_heuristic_error
):
    corpus = format_rows(transform(pad(BUNDLED_ROWS, padding_value, size)))
    assert f"filled with '{padding_value.lower()}'" in capture_heuristic_error(
        corpus, format_lines(BUNDLED_LABELS)
    )


@needs_bundled_dataset
@pytest.mark.parametrize("padding_value", ["0", "None"])
def test_heuristics_reject_padding_in_few_rows(padding_value, capture_heuristic_error):
    rows, y = load_dataset(PROJECT_DIRECTORY)
    for side in (
        pad_rows(rows, padding_value, 3),
        reverse_rows(pad_rows(reverse_rows(rows), padding_value, 3)),
    ):
        assert f"filled with '{padding_value.lower()}'" in capture_heuristic_error(
            format_rows(side), format_lines(y)
        )


@needs_bundled_dataset
def test_heuristics_sample_whole_file(capture_heuristic_error):
    rows = BUNDLED_ROWS[:1200] + pad_rows(BUNDLED_ROWS[1200:], "NA", 60)
    assert "padded" in capture_heuristic_error(format_rows(rows), format_lines(BUNDLED_LABELS))


@pytest.mark.parametrize(
    ("corpus", "cause"),
    [
        ("spam,win,cash\nham,see,you\nham,hi\n", "labels"),
        ("17,see,you\n3,win,cash\n8,hi\n", "index"),
        ("see,you,NA,NA\nwin,free,cash,now\nhi,NA,NA,NA\n", "padded"),
        ("0,0,7,8\n5,6,7,8\n9,8,7,6\n", "padded"),
        ("hi,[PAD],[PAD]\nwin,free,cash\nsee,you,at,five\n", "padded"),
        ("sms0,win\nsms1,see,you\nsms2,hi\n", "ids"),
        ("2,0,1\n0,3,0\n1,0,0\n", "count matrix"),
        ("['win', 'free']\n['hi']\n[]\n", "list"),
        ("0,1,2\nwin,cash,now\nsee,you\n", "header"),
    ],
)
def test_heuristics_reject_three_row_tables(corpus, cause, capture_heuristic_error):
    assert cause in capture_heuristic_error(corpus, "1\n0\n0\n")


@pytest.mark.parametrize(
    ("row", "max_accepted_count", "cause"),
    [
        (lambda n: [("good", "bad")[n % 2], *UNPADDED_ROWS[n]], 19, "labels"),
        (lambda n: [*UNPADDED_ROWS[n], "end", "end"], 19, "padded"),
        (lambda n: [str(5000 - n), "14", "15"][: 2 + n // 2 % 2], 1000, "index"),
    ],
)
def test_heuristics_need_minimum_distinct_row_count(
    row, max_accepted_count, cause, tmp_path, capture_heuristic_error
):
    rows = [row(n) for n in range(max_accepted_count + 1)]
    labels = [n % 2 for n in range(max_accepted_count + 1)]
    assert (
        round_trip_corpus(tmp_path, rows[:max_accepted_count], labels[:max_accepted_count])
        == rows[:max_accepted_count]
    )
    assert (
        round_trip_corpus(tmp_path, rows[:max_accepted_count] * 2, labels[:max_accepted_count] * 2)
        == rows[:max_accepted_count] * 2
    )
    assert cause in capture_heuristic_error(format_rows(rows), format_lines(labels))
