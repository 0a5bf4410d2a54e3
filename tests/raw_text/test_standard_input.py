"""`--classify -`: the lines, encodings and limit of standard input."""

import os
import subprocess

import pytest

from helpers.processes import SCRIPT_COMMAND, posix_only, run_script


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_standard_input_gives_one_prediction_per_line(
    encoding, newline, working_directory, run_cli
):
    messages = ["FREE cash", "", "CAFE\u0301\x0c\u2028\x1b?", " ", "win"]
    expected = run_cli("--classify", *messages).splitlines()
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    data = newline.join(messages).encode(encoding)
    result = run_script(working_directory, "--classify", "-", input=data, env=environment)
    assert (result.stdout.decode().splitlines(), result.stderr) == (expected, b"")
    assert expected[2].endswith("\tcafé")


@pytest.mark.parametrize(
    ("data", "lines"), [(b"", 0), (b"\xff\xfe", 0), (b"\n", 1), (b"a\r", 1), (b"\xa3 5\n\n", 2)]
)
def test_standard_input_handles_empty_and_undecodable_data(data, lines, working_directory):
    result = run_script(working_directory, "--classify", "-", input=data)
    assert (result.returncode, result.stdout.count(b"\n")) == (0, lines)


def test_standard_input_is_classified_line_by_line(working_directory):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*SCRIPT_COMMAND, "--classify", "-"], **pipes) as process:
        process.stdin.write(b"free cash\n")
        assert process.stdout.readline().startswith(b"spam\t")


def test_standard_input_rejects_line_over_limit(working_directory):
    result = run_script(working_directory, "--classify", "-", input=b"a" * 1_000_001)
    assert result.returncode == 1
    assert b"1,000,000 characters" in result.stderr


def test_standard_input_accepts_line_at_limit(working_directory):
    result = run_script(working_directory, "--classify", "-", input=b"a" * 1_000_000 + b"\r\n")
    assert (result.returncode, result.stdout.count(b"\n")) == (0, 1)


def test_standard_input_treats_undecodable_bytes_as_punctuation(working_directory):
    result = run_script(working_directory, "--classify", "-", input=b"win\xa3cash\nwin cash\n")
    legacy, clean = result.stdout.splitlines()
    assert legacy == clean


@posix_only
def test_one_end_of_file_ends_empty_terminal_input(working_directory):
    controller, terminal = os.openpty()
    os.write(controller, b"\x04")  # Ctrl-D
    result = run_script(working_directory, "--classify", "-", stdin=terminal, timeout=60)
    os.close(controller)
    os.close(terminal)
    assert (result.returncode, result.stdout) == (0, b"")


@pytest.mark.parametrize("start", [b"a\0", b"\0a", b"\xffa", b"\xfe\xfe", b"\0\0"])
def test_standard_input_is_utf8_without_bom(start, working_directory, run_cli):
    result = run_script(
        working_directory, "--classify", "-", input=start + b"\nfree cash\nsee you\n"
    )
    first_text = "a" if b"a" in start else ""
    assert result.stdout.decode() == run_cli("--classify", first_text, "free cash", "see you")
