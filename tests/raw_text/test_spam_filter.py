"""`--classify`: its model against scikit-learn, its error counts, and its input and output."""

import os
import re
from itertools import pairwise

import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

import main
from helpers.cross_validation import cross_validate, predict_with_spam_filter
from helpers.datasets import (
    LABELS,
    PROJECT_DIRECTORY,
    ROWS,
    for_each_dataset,
    load_dataset,
    needs_bundled_dataset,
    write_inputs,
)
from helpers.processes import run_script


def extract_word_features(word):
    digits = max(map(len, re.findall(r"\d+", word)), default=0)
    return [word, f"{digits} digits"] if digits else [word]


def extract_features(row):
    pairs = [f"{a} + {b}" for a, b in pairwise([None, *row, None])] if row else []
    length = [f"length {len(row) // 5}"] if row else []
    return [feature for word in row for feature in extract_word_features(word)] + pairs + length


@needs_bundled_dataset
def test_classify_matches_sklearn_log_odds_and_top_tokens():
    rows, y = load_dataset(PROJECT_DIRECTORY)
    rows = [[word for word in row if re.fullmatch("[a-z0-9]+", word)] for row in rows]
    vectorizer = CountVectorizer(analyzer=extract_features, binary=True)
    model = MultinomialNB(alpha=0.3).fit(vectorizer.fit_transform(rows[:4460]), y[:4460])
    ham, spam = model.predict_joint_log_proba(vectorizer.transform(rows[4460:])).T
    differences = model.feature_log_prob_[1] - model.feature_log_prob_[0]
    weights = dict(zip(vectorizer.get_feature_names_out(), differences, strict=True))

    def compute_word_weight(word, is_spam):
        return (1 if is_spam else -1) * sum(weights.get(f, 0) for f in extract_word_features(word))

    results = map(main.SpamFilter(rows[:4460], y[:4460]).classify, map(" ".join, rows[4460:]))
    for row, expected, result in zip(rows[4460:], spam - ham, results, strict=True):
        label, log_odds, top_tokens = result
        is_spam = label == "spam"
        assert (is_spam, log_odds) == (expected >= 0, pytest.approx(expected, abs=1e-9))
        word_weights = [compute_word_weight(word, is_spam) for word in set(row)]
        top_weights = sorted(word_weights, reverse=True)[:3]
        assert set(top_tokens) <= set(row)
        actual = [compute_word_weight(word, is_spam) for word in top_tokens]
        assert actual == pytest.approx([weight for weight in top_weights if weight > 0])


@for_each_dataset
def test_spam_filter_limits_errors_on_contiguous_folds(dataset):
    errors, false_positives = cross_validate(predict_with_spam_filter, *load_dataset(dataset))
    assert errors <= 40
    assert false_positives <= 3


@pytest.mark.parametrize("seed", [0, 1])
@for_each_dataset
def test_spam_filter_limits_errors_on_shuffled_folds(dataset, seed):
    errors, false_positives = cross_validate(predict_with_spam_filter, *load_dataset(dataset), seed)
    assert errors <= 50
    assert false_positives <= 15


def test_classify_predicts_spam_on_tie(working_directory, run_cli):
    write_inputs(working_directory, "a,b\nc,d\n", "0\n1\n")
    assert run_cli("--classify", "", "e", "a d").splitlines() == ["spam\t0.00\t"] * 2 + [
        "spam\t0.00\td"
    ]


@needs_bundled_dataset
def test_classify_writes_no_file_and_skips_matplotlib(tmp_path):
    messages = ["WINNER! Call 09061701461 to claim", "see you\nat 5", ""]
    environment = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    result = run_script(tmp_path, "--classify", *messages, text=True, env=environment)
    spam, ham, blank = (line.split("\t") for line in result.stdout.splitlines())
    assert (spam[0], spam[2]) == ("spam", "09061701461 claim winner")
    assert (ham[0], blank) == ("ham", ["ham", "-1.87", ""])
    assert float(spam[1]) > 0 > float(ham[1])
    assert "numpy" in result.stderr
    assert "matplotlib" not in result.stderr
    assert os.listdir(tmp_path) == []


@needs_bundled_dataset
def test_classify_is_independent_of_other_messages(tmp_path):
    def get_last_line(seed, *messages):
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        result = run_script(tmp_path, "--classify", *messages, env=environment)
        return result.stdout.splitlines()[-1]

    alone = get_last_line("1", "my house near")
    assert alone == get_last_line("2", "near", "my house near")
    assert sorted(alone.split()[2:]) == [b"house", b"my", b"near"]


def test_classify_accepts_leading_dash_after_equals_sign(working_directory, run_cli):
    assert run_cli("--classify=-win") == run_cli("--classify", "win")


@pytest.mark.parametrize(
    "option",
    [
        "--alpha 100",
        "--alpha=1",
        "--train-size 2",
        "--min-count 10",
        "--out .",
        "--analysis",
        "--shuffle",
        "--no-feature-set",
    ],
)
def test_classify_rejects_assignment_option(option, working_directory, capsys):
    with pytest.raises(SystemExit, match="2"):
        main.main(["--classify", "hi", *option.split()])
    name = re.match("[a-z-]+", option)[0]
    assert f"error: {name} applies to the assignment" in capsys.readouterr().err


def test_classify_rejects_single_class_corpus(working_directory, capture_cli_error):
    write_inputs(working_directory, labels="0\n" * 10)
    assert "no non-empty message of class 'spam'" in capture_cli_error("--classify", "hello")


def test_cli_formats_named_fields_of_classify(working_directory, run_cli):
    result = main.SpamFilter(pd.Series(ROWS), pd.Series(LABELS) == 1).classify("FREE cash")
    assert (result.label, result.top_tokens) == ("spam", ["cash", "free"])
    assert run_cli("--classify", "FREE cash") == f"spam\t{result.log_odds:.2f}\tcash free\n"


@pytest.mark.parametrize(
    ("messages", "labels", "expected_message"),
    [
        (["see you", "win"], [0, 1], "lists of tokens"),
        ([["see"], ["win", None]], [0, 1], "non-empty strings"),
        ([["see"], ["win"]], ["ham", "spam"], "got 'ham' at index 0"),
        ([["see"], ["win"]], [0, -1], "got -1 at index 1"),
        ([["see"], ["win"]], [0, 1, 1], "2 messages and 3 labels"),
        ([["see"], []], [0, 1], "no non-empty message of class 'spam'"),
        ([], [], "no non-empty message of class 'ham'"),
    ],
)
def test_spam_filter_rejects_invalid_arguments(messages, labels, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        main.SpamFilter(messages, labels)


@pytest.mark.parametrize("text", ["-hello there", "-50%", "-h win", "--he won", "- win"])
def test_classify_accepts_leading_dash_that_is_no_option(text, working_directory, run_cli):
    expected = run_cli("--classify", "hi", text.lstrip("-"))
    assert run_cli("--classify", "hi", text) == expected
    assert expected.count("\n") == 2
