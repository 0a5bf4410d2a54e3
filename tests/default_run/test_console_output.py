"""The corpus's words are printed as text on any console, and write errors are handled."""

import contextlib
import errno
import io
import os

import pytest

import main
from helpers.datasets import CORPUS_TEXT, write_inputs
from helpers.processes import run_script


def write_corpus_with_first_word(word, working_directory):
    """Make word the first of the vocabulary, which forward selection always selects."""
    write_inputs(working_directory, CORPUS_TEXT.replace("see", word))


@pytest.mark.parametrize("word", ["\x1b[2Jx\x07\x9b\u202e", r"$\nonsense{$", "短信", "w" * 500])
def test_summary_escapes_control_characters(word, working_directory, run_cli):
    write_corpus_with_first_word(word, working_directory)
    summary = run_cli("--min-count", "1")
    assert summary.replace("\n", "").isprintable()
    assert (ascii(word.lower())[1:-1] if "\x1b" in word else word) in summary


def test_errors_escape_control_characters(working_directory, capture_cli_error):
    write_inputs(working_directory, labels="0\n\x1b[2j\n")
    assert r"'\x1b[2j'" in capture_cli_error()


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_summary_escapes_unencodable_characters(encoding, working_directory):
    write_corpus_with_first_word("短信", working_directory)
    result = run_script(
        working_directory, "--min-count", "1", env={**os.environ, "PYTHONIOENCODING": encoding}
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert rb"\u77ed\u4fe1" in result.stdout


@pytest.mark.parametrize("arguments", [[], ["--classify", "hello"]])
def test_closed_pipe_is_not_an_error(arguments, working_directory):
    reader, writer = os.pipe()
    os.close(reader)
    result = run_script(
        working_directory, *arguments, stdout=writer, env={**os.environ, "PYTHONUNBUFFERED": ""}
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


def test_closed_pipe_on_windows_is_not_an_error(working_directory, capsys):
    class ClosedPipe(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with ClosedPipe(open(os.devnull, "wb")) as pipe, contextlib.redirect_stdout(pipe):
        assert main.main(["--classify", "hello"]) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_full_device_is_an_error(working_directory):
    with open("/dev/full", "wb") as full:
        result = run_script(working_directory, "--classify", "hello", stdout=full)
    assert result.returncode == 1
    assert result.stderr.splitlines() == [b"error: input or output: No space left on device"]
