"""`--messages` and `--shuffle`, with the other options."""

from pathlib import Path

import pandas as pd
import pytest

import main
from helpers.datasets import (
    CORPUS_TEXT,
    LABELS,
    LABELS_TEXT,
    PROJECT_DIRECTORY,
    RAW_COLLECTION,
    ROWS,
    needs_shared,
    write_inputs,
)
from helpers.messages_files import write_messages
from helpers.processes import ANALYSIS_FILES, OUTPUT_FILES, snapshot_directory

pytestmark = pytest.mark.usefixtures("working_directory")

LINES = [f"{main.CLASS_NAMES[y]},{' '.join(row)}" for y, row in zip(LABELS, ROWS, strict=True)]


def test_messages_gives_same_outputs_as_two_files(run_cli):
    options = "--min-count", "2", "--alpha", "0.5", "--train-size", "6", "--analysis"
    run_cli(*options, "--out", "expected")
    summary = run_cli("--messages", write_messages(LINES), *options, "--out", "actual")
    assert summary.startswith("Read  messages.csv, ")
    for name in OUTPUT_FILES + ANALYSIS_FILES:
        assert Path("actual", name).read_bytes() == Path("expected", name).read_bytes()


def test_column_options_select_columns(run_cli, capture_cli_error):
    path = write_messages(["kind,author,sms,flag", "0,Ann,hi,1", "1,Bo,win,0"])
    options = "--messages", path, "--classify", "win"
    assert "--label-column" in capture_cli_error(*options)
    assert "--text-column" in capture_cli_error(*options, "--label-column", "kind")
    assert run_cli(*options, "--label-column", "kind", "--text-column", "3").startswith("spam")
    assert run_cli(*options, "--label-column", "4", "--text-column", "sms").startswith("ham")


def test_spam_label_option_names_spam_class(run_cli):
    options = "--messages", write_messages(["label,text", "-1,hi", "1,win"]), "--classify", "win"
    assert run_cli(*options, "--spam-label", "1").startswith("spam")
    assert run_cli(*options, "--spam-label", "-1").startswith("ham")


@pytest.mark.parametrize(
    ("header", "template", "label", "text"),
    [
        ("", "{},hi", "1", "2"),
        ("", "{},hi,{extra}", "1", "2, continued up to field 3"),
        ("id,Body,kind", "7,hi,{}", "3 (kind)", "2 (body)"),
        ("v1,v2,,,", "{},a,b,c,", "1 (v1)", "2 (v2), continued up to field 4"),
        ("text,,kind", "a,b,{}", "3 (kind)", "1 (text), continued up to field 2"),
    ],
)
def test_summary_names_header_and_columns(header, template, label, text, run_cli):
    rows = [template.format("ham", extra=" you"), template.format("spam", extra="")]
    summary = run_cli("--messages", write_messages([header, *rows * 5]))
    assert " ".join(summary.split("Q1.1")[0].split()) == (
        f"Read messages.csv, with {'a' if header else 'no'} header, "
        f"the label in column {label} and the text in column {text}"
    )


def test_as_is_applies_to_messages(run_cli, capture_cli_error):
    path = write_messages(['0,"buy', '1, milk"', "1,win"])
    assert "--as-is" in capture_cli_error("--messages", path, "--classify", "milk")
    assert run_cli("--messages", path, "--as-is", "--classify", "milk").startswith("ham")


@pytest.mark.parametrize(
    ("ham", "spam"), [("привет мама", "выигрыш приз"), ("我到家了", "免费领奖"), ("😊", "🎁💰")]
)
def test_classify_matches_words_of_messages_file(ham, spam, run_cli):
    path = write_messages(["label,text", *[f"ham,{ham}", f"spam,{spam}"] * 10])
    lines = run_cli("--messages", path, "--classify", ham, spam, spam[1:] + "!").splitlines()
    assert [line.split("\t")[0] for line in lines] == ["ham", "spam", "spam"]


def test_corpus_heuristics_do_not_apply_to_messages(run_cli):
    lines = [("ham,hi ", "spam,free ")[n % 2] + "x" * n for n in range(20)]
    assert "Laplace, alpha = 1: accuracy 1.0" in run_cli("--messages", write_messages(lines))


def test_output_never_replaces_messages_file(capture_cli_error):
    Path(write_messages(LINES)).rename("metrics.csv")
    before = snapshot_directory(Path())
    assert "overwrite an input" in capture_cli_error("--messages", "metrics.csv")
    assert snapshot_directory(Path()) == before


@pytest.mark.parametrize(("spam_count", "subset"), [(4, "training set"), (10, "test set")])
def test_sorted_messages_need_shuffle(spam_count, subset, run_cli, capture_cli_error):
    path = write_messages(["ham,hi"] * (20 - spam_count) + ["spam,win"] * spam_count)
    message = capture_cli_error("--messages", path)
    assert subset in message
    assert "--shuffle" in message
    assert not Path("metrics.csv").exists()
    assert "Laplace, alpha = 1: accuracy 1.0" in run_cli("--messages", path, "--shuffle")
    assert run_cli("--messages", path, "--classify", "win").startswith("spam")


def test_two_sorted_files_name_shuffle(working_directory, run_cli, capture_cli_error):
    write_inputs(working_directory, labels="0\n" * 8 + "1\n" * 2)
    assert "--shuffle" in capture_cli_error()
    write_inputs(working_directory, labels="0\n" * 5 + "1\n" * 5)
    assert "no ham, so accuracy misleads; see --shuffle" in run_cli()


@pytest.mark.parametrize("options", [[], ["--shuffle"]], ids=str)
def test_predictions_give_line_at_which_message_starts(options, run_cli):
    lines = ["My messages", "", "label,text"]
    for n in range(40):
        lines += [
            f'{main.CLASS_NAMES[n % 2]},"at {len(lines) + 1}',
            *["more"] * (n % 3),
            'end"',
            "",
        ]
    run_cli("--messages", write_messages(lines), "--analysis", *options)
    table = pd.read_csv("predictions.csv")
    assert table.line.tolist() == [int(message.split()[1]) for message in table.message]
    assert table.label.tolist() == [lines[line - 1].startswith("spam") for line in table.line]
    assert table.line.is_monotonic_increasing != bool(options)


RAW_FILES = {
    "sentences": (["ham,I will be there at five", "spam,win"], "utf-8"),
    "short texts": (["label,text", "ham,hi", "spam,win"], "utf-8"),
    "unclosed quote": (['ham\t"wait', "spam\twin"], "utf-8"),
    "legacy encoding": (["v1,v2,,,", "ham,café,,,", "spam,£5,,,"], "cp1252"),
}


@pytest.mark.parametrize("name", RAW_FILES)
def test_messages_file_as_corpus_names_messages_option(name, capture_cli_error, monkeypatch):
    corpus = ["--corpus", str(Path(write_messages(*RAW_FILES[name])).resolve())]
    for options in [], ["--as-is"], ["--labels", "labels.csv"], ["--labels", "messages.csv"]:
        assert capture_cli_error(*corpus, *options).count("--messages") == 1
    Path("labels.csv").unlink()
    assert "--messages" in capture_cli_error(*corpus)
    monkeypatch.chdir(PROJECT_DIRECTORY)
    assert "--messages" in capture_cli_error(*corpus, "--classify", "hi")


@pytest.mark.parametrize(
    "contents",
    [
        {"labels": LABELS_TEXT + "0\n" * 3},
        {"labels": LABELS_TEXT + "2\n"},
        {"corpus": CORPUS_TEXT.encode("cp1252")},
        {"corpus": "I will be there at five\n" * 10},
        {"corpus": "win,1\nsee,you\n"},  # Only half the rows have a label.
    ],
    ids=["counts", "label", "encoding", "sentences", "half"],
)
def test_other_errors_do_not_name_messages_option(contents, working_directory, capture_cli_error):
    write_inputs(working_directory, **contents)
    assert "--messages" not in capture_cli_error()
    assert "--messages" not in capture_cli_error("--corpus", "absent", "--labels", "labels.csv")


@pytest.mark.parametrize("lines", [["ham,...", "spam,!"], ["ham,hi", "spam,!"]], ids=str)
def test_class_without_words_does_not_name_shuffle(lines, capture_cli_error):
    message = capture_cli_error("--messages", write_messages(lines * 5), "--text-column", "2")
    assert "the dataset (10 rows) has no non-empty message" in message
    assert "shuffle" not in message


@needs_shared
def test_original_collection_has_test_set_of_assignment_size(run_cli):
    summary = run_cli("--messages", str(RAW_COLLECTION), "--no-feature-set")
    assert "4,462 train, 1,112 test" in summary
    assert "Laplace, alpha = 1: accuracy 0.982014" in summary
