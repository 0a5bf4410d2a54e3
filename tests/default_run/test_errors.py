"""An invalid command line or a missing package prints one error, and changes no file."""

import subprocess

import pytest

from helpers.datasets import CORPUS_TEXT, format_lines, write_inputs
from helpers.processes import SCRIPT_COMMAND, run_script, snapshot_directory


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        *((f"--alpha={alpha}", "above 0") for alpha in ("0", "-1", "nan", "inf")),
        ("--alpha 2e300", "at most 1e300"),
        ("--train-size 0", "--train-size"),
        ("--train-size 10", "below the message count, 10; got 10"),
        ("--train-size 1", "no non-empty message of class 'spam'"),
        ("--min-count -1", "--min-count"),
        ("--corpus absent.csv", "absent.csv"),
        ("--labels .", ".:"),
        ("--out labels.csv", "cannot write labels.csv"),
    ],
)
def test_cli_rejects_invalid_option_values(
    arguments, expected_message, directory_with_outputs, capture_cli_error
):
    before = snapshot_directory(directory_with_outputs)
    assert expected_message in capture_cli_error(*arguments.split())
    assert snapshot_directory(directory_with_outputs) == before


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ("--alpha one", "--alpha"),
        ("--unknown", "--unknown"),
        ("--classify hi --an", "--an"),
        ("--classify hi -hello", "-hello"),
        ("--classify - hello", "not both"),
        ("--messages a --corpus b", "--messages replaces"),
        ("--messages a --labels b", "--messages replaces"),
        ("--label-column 1", "need --messages"),
        ("--spam-label yes", "need --messages"),
        ("--text-column 1", "need --messages"),
    ],
)
def test_usage_error_exits_with_status_2(arguments, expected_message, directory_with_outputs):
    before = snapshot_directory(directory_with_outputs)
    result = run_script(directory_with_outputs, *arguments.split(), text=True)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("usage: ")
    assert expected_message in result.stderr.splitlines()[-1]
    assert snapshot_directory(directory_with_outputs) == before


def test_cli_rejects_class_without_words(working_directory, capture_cli_error):
    write_inputs(working_directory, CORPUS_TEXT, format_lines([0, 0, 1] + [0] * 7))
    assert "no non-empty message of class 'spam'" in capture_cli_error()


@pytest.mark.parametrize("package", ["numpy", "matplotlib", "pandas"])
def test_missing_package_error_names_install_command(package, directory_with_outputs):
    code = f"""
import runpy, sys
class Absent:
    def find_spec(name, *_):
        if name == {package!r}:
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Absent)
runpy.run_path({SCRIPT_COMMAND[1]!r}, run_name="__main__")
"""
    before = snapshot_directory(directory_with_outputs)
    result = subprocess.run(
        [SCRIPT_COMMAND[0], "-c", code, "--analysis"], capture_output=True, text=True
    )
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert line.startswith(f"error: {package} is missing")
    assert line.endswith("pip install -r requirements.txt")
    assert snapshot_directory(directory_with_outputs) == before
