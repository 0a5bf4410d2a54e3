"""Which files a run reads and writes."""

import os
import re
import shutil
import tomllib
from pathlib import Path

import pytest

import main
from helpers.datasets import (
    PROJECT_DIRECTORY,
    get_input_options,
    get_input_paths,
    needs_bundled_dataset,
    write_inputs,
)
from helpers.markdown import read_page
from helpers.processes import ANALYSIS_FILES, OUTPUT_FILES, run_code, run_script


@needs_bundled_dataset
def test_default_run_writes_outputs_in_empty_directory(tmp_path):
    result = run_script(tmp_path, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert sorted(os.listdir(tmp_path)) == sorted(OUTPUT_FILES)
    assert (tmp_path / "feature_set.csv").stat().st_size > 2 * 5572 * 8918
    for fact in "0.06325248", "5,572 messages x 8,918 words", "4,460 train", "go, mobile, claim":
        assert fact in result.stdout
    read, answers = result.stdout.split("Q1.1")
    assert read.split() == "Read {} and {}".format(*get_input_paths(PROJECT_DIRECTORY)).split()
    assert max(map(len, answers.splitlines())) <= 80


def test_import_has_no_side_effects(tmp_path):
    code = "import sys, main; print({'matplotlib', 'pandas'} & set(sys.modules))"
    assert run_code(tmp_path, code).strip() == "set()"
    assert os.listdir(tmp_path) == []


def test_default_run_does_not_import_pandas(working_directory):
    assert run_code(
        working_directory, "import sys, main; main.main([]); print('pandas' in sys.modules)"
    ).endswith("False\n")


def test_working_directory_files_take_precedence(working_directory, run_cli):
    assert "10 messages x 17 words; 8 train, 2 test" in run_cli()


@pytest.mark.parametrize("absent", [0, 1])
def test_missing_input_never_falls_back_to_bundled_file(
    absent, working_directory, capture_cli_error
):
    get_input_paths(working_directory)[absent].unlink()
    assert get_input_paths(working_directory)[absent].name in capture_cli_error()
    get_input_paths(working_directory)[1 - absent].unlink()
    option = ("--labels", "--corpus")[absent]
    assert get_input_paths(working_directory)[absent].name in capture_cli_error(
        option, str(get_input_paths(PROJECT_DIRECTORY)[1 - absent])
    )


@pytest.mark.parametrize("is_clone", [False, True], ids=["the project", "a clone of it"])
@pytest.mark.parametrize("file_index", [0, 1], ids=["corpus", "labels"])
def test_named_file_is_not_paired_with_bundled_file(
    file_index, is_clone, tmp_path, capture_cli_error, monkeypatch
):
    for path in get_input_paths(PROJECT_DIRECTORY):
        shutil.copy(path, tmp_path)
    monkeypatch.chdir(tmp_path if is_clone else PROJECT_DIRECTORY)
    lines = get_input_paths(PROJECT_DIRECTORY)[file_index].read_bytes().splitlines(keepends=True)
    (user_file := tmp_path / "user.csv").write_bytes(b"".join(reversed(lines)))
    for job in ["--classify", "win"], ["--out", str(tmp_path)]:
        message = capture_cli_error(("--corpus", "--labels")[file_index], str(user_file), *job)
        assert "user.csv would be paired with a bundled file; name both" in message


def test_bundled_file_is_paired_when_named(tmp_path, run_cli, monkeypatch):
    monkeypatch.chdir(PROJECT_DIRECTORY)
    expected = run_cli("--classify", "win")
    assert run_cli(*get_input_options(PROJECT_DIRECTORY)[:2], "--classify", "win") == expected
    user_file = shutil.copy("tokenized_corpus.csv", tmp_path)
    assert run_cli("--corpus", user_file, "--labels", "labels.csv", "--classify", "win") == expected


@pytest.mark.parametrize("file_index", [0, 1], ids=["corpus", "labels"])
def test_named_file_is_paired_with_working_directory_file(file_index, working_directory, run_cli):
    shutil.copy(get_input_paths(working_directory)[file_index], "user.csv")
    assert "10 messages x 17 words" in run_cli(("--corpus", "--labels")[file_index], "user.csv")


def test_summary_names_input_paths(working_directory, run_cli):
    (working_directory / "user").mkdir()
    corpus, labels = write_inputs(Path("user"))
    assert run_cli(*get_input_options(Path("user"))).startswith(f"Read  {corpus} and {labels}\n")


def test_out_creates_directory_and_no_feature_set_skips_file(working_directory, run_cli):
    run_cli("--out", "results/new", "--no-feature-set")
    assert sorted(os.listdir("results/new")) == sorted(set(OUTPUT_FILES) - {"feature_set.csv"})


def test_analysis_adds_four_files(working_directory, run_cli):
    run_cli("--out", "results", "--analysis")
    assert sorted(os.listdir("results")) == sorted(OUTPUT_FILES + ANALYSIS_FILES)


def test_empty_vr_gives_empty_selection_files(working_directory, run_cli):
    assert "no word occurs 10 times" in run_cli("--analysis")
    assert (working_directory / "test_accuracy_laplace.csv").read_text() == "1.000000\n"
    assert (working_directory / "forward_selection.csv").read_text() == ""
    assert (working_directory / "frequency_selection.csv").read_text() == ""
    assert (
        (working_directory / "metrics.csv")
        .read_text()
        .endswith("forward,,,,,,,,,\nfrequency,,,,,,,,,\n")
    )


def test_version_matches_changelog(tmp_path):
    latest_version = re.search(r"^## (.*)", read_page("docs/changelog.md"), re.MULTILINE)[1]
    assert (
        run_script(tmp_path, "--version", text=True).stdout == f"sms-spam-bayes {latest_version}\n"
    )


def test_version_matches_pyproject():
    assert tomllib.loads(read_page("pyproject.toml"))["project"]["version"] == main.__version__


def test_short_help_option_prints_help(tmp_path):
    short, long = (run_script(tmp_path, option).stdout for option in ("-h", "--help"))
    assert short == long
    assert b"--messages FILE" in short


def test_help_groups_options(tmp_path):
    _, *parts = re.split(r"^(\w+):$", run_script(tmp_path, "--help", text=True).stdout, flags=re.M)
    groups = {
        name: re.findall(r"^  (--[a-z-]+)", text, re.M)
        for name, text in zip(parts[::2], parts[1::2], strict=True)
    }
    assert [(name, options[0], options[-1]) for name, options in groups.items()] == [
        ("options", "--version", "--help"),
        ("input", "--corpus", "--as-is"),
        ("assignment", "--out", "--analysis"),
        ("classification", "--classify", "--classify"),
    ]
