"""Corpora that a mistake in writing them changed, and valid corpora that resemble them."""

import csv
import io
import random

import pandas as pd
import pytest

import main
from helpers.corpus_transforms import pad_rows
from helpers.datasets import (
    CORPUS_TEXT,
    LABELS_TEXT,
    ROWS,
    for_each_dataset,
    format_lines,
    format_rows,
    load_dataset,
    round_trip_corpus,
    write_inputs,
)


def write_csv(rows, **settings):
    csv.writer(buffer := io.StringIO(), **settings).writerows(rows)
    return buffer.getvalue()


@for_each_dataset
@pytest.mark.parametrize("count", [5, 5572])
@pytest.mark.parametrize(
    ("joiner", "settings"),
    [(" ", {}), (",", {}), (", ", {"delimiter": ";"}), (" ", {"quoting": csv.QUOTE_ALL})],
)
def test_heuristics_reject_strings_as_rows(
    joiner, settings, count, dataset, capture_heuristic_error
):
    rows, y = load_dataset(dataset)
    corpus = write_csv(map(joiner.join, rows[:count]), **settings)
    assert "one character per field" in capture_heuristic_error(corpus, format_lines(y[:count]))


@pytest.mark.parametrize(
    "texts",
    [
        ["a b c", "b a", "c c a b"],
        ["Okay,seeyoutomorrowatfive", "Yes,Iwillcallyoubacklater", "hi"],
        ["abc", "ba", "ccab"],
        ["免费领取 大奖", "我到家了,晚安", "你好 ok 谢谢"],
        ["ฟรี รางวัล sms", "สวัสดี ครับ", "กินข้าว หรือยัง"],
    ],
    ids=ascii,
)
def test_heuristics_accept_characters_that_are_words(texts, tmp_path):
    messages, _ = main.read_inputs(*write_inputs(tmp_path, write_csv(texts), "1\n0\n0\n"))
    assert messages == [list(text.lower().replace(" ", "")) for text in texts]


def test_heuristics_accept_random_corpora_of_three_letters(tmp_path):
    rng = random.Random(0)
    for _ in range(300):
        rows = [rng.choices("abc", k=rng.randint(1, 5)) for _ in range(rng.randint(2, 19))]
        labels = rng.choices([0, 1], k=len(rows))
        assert round_trip_corpus(tmp_path, pad_rows(rows, rng.choice(["", " "]), 6), labels) == rows


@for_each_dataset
def test_heuristics_reject_corpus_saved_through_pandas(dataset, capture_heuristic_error):
    rows, y = load_dataset(dataset)
    padded = format_rows(pad_rows(rows, "", max(map(len, rows))))
    corpus = pd.read_csv(io.StringIO(padded), dtype=str).to_csv(index=False)
    assert "in line 1: 'unnamed: " in capture_heuristic_error(corpus, format_lines(y))


@pytest.mark.parametrize(
    "names", ["Unnamed: 5", "Unnamed: 5,Unnamed: 6", "X,X.1,X.2,X.3", "...6,...7,...8"]
)
def test_heuristics_reject_generated_names_after_first_message(names, capture_heuristic_error):
    corpus = CORPUS_TEXT.replace("\n", f",{names}\n", 1)
    assert "numbered names in line 1" in capture_heuristic_error(corpus)


@for_each_dataset
@pytest.mark.parametrize(
    ("template", "names"),
    [
        ("__label__{label} {text}", "ham spam"),
        ("__label__{label} {text}", "a b"),
        ("{label}: {text}", "ham spam"),
        ("{label}:{text}", "good bad"),
        ("[{label}]{text}", "0 1"),
        ("{label} {text}", "-1 1"),
        ("{text}_{label}", "0.0 1.0"),
        ("{text}={label}", "False True"),
    ],
)
def test_heuristics_reject_label_joined_by_punctuation(
    template, names, dataset, capture_heuristic_error
):
    rows, y = load_dataset(dataset)
    examples = zip(rows, y, strict=True)
    lines = [
        template.format(label=names.split()[label], text=",".join(row)) for row, label in examples
    ]
    assert "has the labels" in capture_heuristic_error(format_lines(lines), format_lines(y))


@pytest.mark.parametrize("label_header", ["0", "spam"])
@pytest.mark.parametrize(
    "name", ["text", "tokens", "Message", "SMS text", "clean_text,,,", "v2", "0"]
)
@pytest.mark.parametrize("ending", ["", "\n"], ids=["no blank line", "trailing blank line"])
def test_heuristics_reject_header_on_both_files(ending, name, label_header, tmp_path):
    paths = write_inputs(
        tmp_path, f"{name}\n{CORPUS_TEXT}{ending}", f"{label_header}\n{LABELS_TEXT}"
    )
    with pytest.raises(ValueError, match="has a column name in line 1.*--as-is"):
        main.read_inputs(*paths)
    assert main.read_inputs(*paths, as_is=True)[0] == [[name.lower().strip(",")], *ROWS]


@pytest.mark.parametrize("row", [["ok"], ["text", "me"], ["texting"]])
def test_heuristics_accept_first_message_that_is_no_column_name(row, tmp_path):
    assert round_trip_corpus(tmp_path, [row, *ROWS[1:]])[0] == row


@for_each_dataset
@pytest.mark.parametrize(
    ("delimiter", "template"), [(",", "{};"), (",", "{}|"), (";", "{},"), (",", ";{}")]
)
def test_heuristics_reject_second_delimiter(delimiter, template, dataset, capture_heuristic_error):
    rows, y = load_dataset(dataset)
    corpus = format_lines(template.format(delimiter.join(row)) for row in rows)
    assert "has a second delimiter" in capture_heuristic_error(corpus, format_lines(y))


@pytest.mark.parametrize("whitespace", ["\t", "\xa0", " \t", "\t ", "\u3000"], ids=ascii)
@pytest.mark.parametrize("field", ['"a,b"', '"a"'])
def test_heuristics_reject_whitespace_before_quote(field, whitespace, capture_heuristic_error):
    corpus = format_rows([*ROWS[:9], ["win", field, "c"]], "," + whitespace)
    assert "before a quote in line 10" in capture_heuristic_error(corpus)
