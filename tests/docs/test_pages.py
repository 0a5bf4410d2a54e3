"""The manual's numbers match a run, its code runs, and its links resolve."""

import inspect
import re
import shlex
import shutil
from annotationlib import Format
from operator import attrgetter

import numpy as np
import pytest

import main
from helpers import common_mistakes, sklearn_baseline
from helpers.datasets import (
    PROJECT_DIRECTORY,
    PUBLIC_DIRECTORY,
    RAW_COLLECTION,
    for_each_dataset,
    format_lines,
    load_dataset,
    needs_bundled_dataset,
    needs_shared,
)
from helpers.markdown import find_code_blocks, parse_tables, read_page
from helpers.processes import run_code
from helpers.sklearn_baseline import build_count_matrix

PAGES = [PROJECT_DIRECTORY / "README.md", *sorted((PROJECT_DIRECTORY / "docs").glob("*.md"))]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_resolve(path):
    for link in re.findall(r"\]\((?!https:)(.*?)\)", path.read_text()):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        assert target.is_file(), link
        assert target.suffix != ".png" or target.parent == PROJECT_DIRECTORY / "docs", (
            "git ignores it"
        )
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@for_each_dataset
def test_readme_results_match_solve(dataset):
    answers = main.solve(*load_dataset(dataset))
    rows = parse_tables("README.md")[""]
    accuracy = answers.accuracy
    correct = {name: f"{round(fraction * 1112):,}" for name, fraction in accuracy.items()}
    step_count = len(answers.forward.feature_indices)
    best_k = len(answers.frequency.get_best_features())
    expected = {
        "Messages x words": "{:,} x {:,}".format(*answers.M.shape),
        "MLE, of 1,112 test messages": f"{correct['mle']} ({accuracy['mle']:.6f})",
        "Laplace": f"{correct['laplace']} ({accuracy['laplace']:.6f})",
        "Forward selection": f"{correct['forward']} with {step_count} words",
        "Frequency selection": f"{correct['frequency']} at k = {best_k}",
    }
    assert {name: rows[name][dataset == PROJECT_DIRECTORY] for name in expected} == expected


@for_each_dataset
def test_common_mistakes_page_matches_reference_code(dataset):
    actual = parse_tables("docs/your-numbers.md")
    del actual["Exercise"]
    assert {
        heading: {name: cells[dataset == PROJECT_DIRECTORY] for name, cells in rows.items()}
        for heading, rows in actual.items()
    } == common_mistakes.compute_tables(dataset)


def test_reference_lists_options_of_help(capsys):
    with pytest.raises(SystemExit):
        main.main(["--help"])
    options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out.split("\n\n")[0]))
    assert {
        name.strip("`").split()[0] for name in parse_tables("docs/reference.md")["Option"]
    } == options


EXPECTED_MESSAGES = {
    "Untokenized text": "untokenized text",
    "A string given to `csv.writer` as a row": "one character per field",
    "A second delimiter": "a second delimiter in its last column",
    "A tab or no-break space before a quote": "before a quote",
    "Names that pandas or R gave to the first row": "'unnamed: 2'",
    "A column name, with a header such as `0` on the labels": "a column name",
    "Lists": "list brackets",
    "Labels in a column": "labels as a column",
    "Labels joined to a word": "labels as a column",
    "An index, ids or dates, first or last": "an index",
    "A header that counts up": "has a header",
    "Padding": "filled with 'na'",
    "A count matrix": "filled with '0'",
    "A spreadsheet's numbers or times": "rewritten by a spreadsheet",
}


@pytest.mark.parametrize("name", EXPECTED_MESSAGES)
def test_reference_heuristic_examples_are_rejected(name, capture_heuristic_error):
    rows = re.findall(
        "`(.*?)`", parse_tables("docs/reference.md")["What"][name][0].replace("<TAB>", "\t")
    )
    assert EXPECTED_MESSAGES[name] in capture_heuristic_error(
        format_lines(rows), format_lines([1, 0, 0][: len(rows)])
    )


@needs_bundled_dataset
def test_classify_page_examples_match_output(tmp_path, run_cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command, *output = find_code_blocks("docs/classify.md", "console")[0].splitlines()
    assert run_cli(*shlex.split(command)[3:]).splitlines() == output
    assert run_cli("--classify", "Your verification code is 482913").startswith("spam")


@for_each_dataset
def test_notebook_example_prints_errors_within_80_columns(dataset):
    printed = run_code(
        dataset, find_code_blocks("docs/python.md", "python")[0], COLUMNS="80"
    ).splitlines()
    assert max(map(len, printed)) <= 80
    lines = [line.split() for line in printed]
    assert ["word", "txt"] in lines
    assert ["forward_step", "8"] in lines
    rows, y = load_dataset(dataset)
    incorrect = 4460 + np.flatnonzero(
        sklearn_baseline.predict(build_count_matrix(rows), y, 4460, 1) != y[4460:]
    )
    assert lines[-21] == ["line", "label", "laplace", "message"]
    assert [line[1:4] for line in lines[-20:]] == [
        f"{i + 1} {y[i]} {1 - y[i]}".split() for i in incorrect
    ]


def test_python_page_examples_run_on_sample_file(tmp_path):
    (tmp_path / "messages.csv").write_text(find_code_blocks("docs/messages.md", "csv")[0])
    _, classify_example, errors_example, frame_example = find_code_blocks(
        "docs/python.md", "python"
    )
    assert run_code(tmp_path, classify_example) == "spam 11.11 ['claim', 'prize', 'a']\n"
    assert run_code(tmp_path, errors_example) == "Errors: 0 of 2\n"
    assert re.search(r"laplace +1\.0\n", run_code(tmp_path, frame_example))


def test_python_page_counts_errors_on_shuffled_messages(tmp_path):
    rows = ["spam,win cash"] * 10 + ["ham,see you"] * 10
    test_indices = np.random.RandomState(0).permutation(20)[16:]
    for index in test_indices[:3]:  # Three test messages get the other class's text.
        rows[index] = "spam,see you" if index < 10 else "ham,win cash"
    (tmp_path / "messages.csv").write_text(format_lines(rows))
    errors_example = find_code_blocks("docs/python.md", "python")[2]
    assert run_code(tmp_path, errors_example) == "Errors: 3 of 4\n"


def test_python_page_lists_public_names_with_signatures():
    calls = [call.strip("`") for call in parse_tables("docs/python.md")["Call"]]
    assert {re.match(r"\w+", call)[0] for call in calls} == set(main.__all__)
    for call in calls:
        name = call.partition("(")[0]
        function = attrgetter(name)(main)
        signature = inspect.signature(function, annotation_format=Format.STRING)
        parameters = [p for p in signature.parameters.values() if p.name != "self"]
        unannotated = [str(p.replace(annotation=p.empty)) for p in parameters]
        assert call == f"{name}({', '.join(unannotated)})"
        docstring = (function.__init__ if inspect.isclass(function) else function).__doc__
        assert [p.name for p in parameters if f"{p.name}: " not in docstring] == []


def test_sample_file_runs_as_printed(working_directory, run_cli):
    (working_directory / "messages.csv").write_text(find_code_blocks("docs/messages.md", "csv")[0])
    command = find_code_blocks("docs/messages.md", "sh")[0].splitlines()[0]
    summary = run_cli(*shlex.split(command)[2:])
    assert "6 train, 2 test (1 spam)" in summary
    assert "Laplace, alpha = 1: accuracy 1.000000" in summary


@needs_shared
def test_messages_commands_run_as_printed(working_directory, run_cli):
    shutil.copy(RAW_COLLECTION, "SMSSpamCollection")
    shutil.copy(PUBLIC_DIRECTORY / "kaggle_spam.csv", "spam.csv")
    _, assignment, classify = find_code_blocks("docs/messages.md", "sh")[0].splitlines()
    assert "5,574 messages" in run_cli(*shlex.split(assignment)[2:])
    assert run_cli(*shlex.split(classify)[2:]).startswith("ham\t")
    [command] = re.findall("`python main.py (--messages .*?)`", read_page("README.md"))
    assert run_cli(*shlex.split(command)).startswith("ham\t")
