"""Functions that run main.py in a subprocess, and the files that a run writes."""

import os
import subprocess
import sys

import pytest

from helpers.datasets import PROJECT_DIRECTORY

SCRIPT_COMMAND = [sys.executable, str(PROJECT_DIRECTORY / "main.py")]
GRADED_FILES = [
    "feature_set.csv",
    "test_accuracy.csv",
    "test_accuracy_laplace.csv",
    "forward_selection.csv",
    "frequency_selection.csv",
]
OUTPUT_FILES = [*GRADED_FILES, "deuce_probability.png", "metrics.csv", "feature_selection.png"]
ANALYSIS_FILES = ["analysis.csv", "vocabulary.csv", "predictions.csv", "pca.png"]

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


def run_script(directory, *arguments, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings}
    return subprocess.run([*SCRIPT_COMMAND, *arguments], cwd=directory, **settings)


def run_code(directory, code, **variables):
    """Run code with the environment variables, assert an empty stderr, and return stdout."""
    environment = {**os.environ, "PYTHONPATH": str(PROJECT_DIRECTORY), **variables}
    command = [sys.executable, "-c", code]
    result = subprocess.run(command, cwd=directory, env=environment, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def snapshot_directory(directory):
    return {path: path.is_file() and path.read_bytes() for path in directory.rglob("*")}
