"""A subprocess's handling of signals, and its progress messages on a pseudo-terminal."""

import contextlib
import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from helpers.datasets import CORPUS_TEXT, PROJECT_DIRECTORY, get_input_paths
from helpers.processes import OUTPUT_FILES, SCRIPT_COMMAND, posix_only, snapshot_directory

pytestmark = posix_only

# Blocks while the temporary files exist, until it receives a line or a signal.
PAUSING_SCRIPT = """
import sys, main
from unittest import mock
mock.patch.object(main, "draw_selections", lambda *_: input("paused\\n")).start()
sys.exit(main.main())
"""


@contextlib.contextmanager
def start_paused_run(working_directory, number, handler):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-c", PAUSING_SCRIPT],
        env={**os.environ, "PYTHONPATH": str(PROJECT_DIRECTORY)},
        preexec_fn=lambda: signal.signal(number, handler),
        **pipes,
    ) as process:
        assert process.stdout.readline() == b"paused\n"
        assert len([*working_directory.glob(".sms-spam-bayes-*")]) == len(OUTPUT_FILES)
        process.send_signal(number)
        yield process


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_signal_keeps_previous_outputs_and_removes_temporary_files(name, working_directory):
    (working_directory / "metrics.csv").write_text("previous")
    before = snapshot_directory(working_directory)
    with start_paused_run(working_directory, getattr(signal, name), signal.SIG_DFL) as process:
        assert process.communicate(b"\n")[1] == b"error: interrupted\n"
    assert process.returncode == -signal.SIGINT  # Only this status stops a shell's loop.
    assert snapshot_directory(working_directory) == before


# Raises a signal before the k-th rename, or after each rename from the k-th on.
INTERRUPTED_RENAME_SCRIPT = """
import os, pathlib, signal, sys, main
from unittest import mock
name, when, k = os.environ["SIGNAL_SCHEDULE"].split()
replace, calls = pathlib.Path.replace, []

def replace_with_signal(source, target):
    calls.append(source)
    if when == "before" and len(calls) == int(k):
        signal.raise_signal(getattr(signal, name))
    replace(source, target)
    if when == "after" and len(calls) >= int(k):
        signal.raise_signal(getattr(signal, name))

signal.signal(signal.SIGINT, signal.default_int_handler)
mock.patch.object(pathlib.Path, "replace", replace_with_signal).start()
mock.patch.object(main, "render_png", return_value=[b"a figure"]).start()
sys.exit(main.main())
"""


@pytest.mark.parametrize("schedule", ["SIGINT after 1", "SIGINT before 3", "SIGTERM after 8"])
def test_write_outputs_completes_renames_after_signal(schedule, working_directory):
    for name in OUTPUT_FILES:
        (working_directory / name).write_text("previous")
    before = snapshot_directory(working_directory)
    environment = {**os.environ, "PYTHONPATH": str(PROJECT_DIRECTORY), "SIGNAL_SCHEDULE": schedule}
    command = [sys.executable, "-c", INTERRUPTED_RENAME_SCRIPT]
    result = subprocess.run(command, env=environment, capture_output=True)
    assert (result.returncode, result.stderr) == (-signal.SIGINT, b"error: interrupted\n")
    assert snapshot_directory(working_directory).keys() == before.keys()
    assert b"previous" not in snapshot_directory(working_directory).values()


def test_ignored_sighup_stays_ignored(working_directory):
    with start_paused_run(working_directory, signal.SIGHUP, signal.SIG_IGN) as process:
        assert b"Wrote" in process.communicate(b"\n")[0]


def run_with_delayed_corpus(working_directory, stderr):
    """Run with the corpus in a FIFO that is written after the two-second progress delay."""
    corpus, _ = get_input_paths(working_directory)
    corpus.unlink()
    os.mkfifo(corpus)
    with subprocess.Popen(
        [*SCRIPT_COMMAND, "--min-count", "1", "--train-size", "5"],
        stdout=subprocess.DEVNULL,
        stderr=stderr,
    ) as process:
        with corpus.open("w") as pipe:
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(2.1)
            pipe.write(CORPUS_TEXT)
        return process.communicate()[1]


def capture_terminal(run):
    """Call run with the descriptor of a pseudo-terminal, and return the text written to it."""
    controller, terminal = os.openpty()
    run(terminal)
    os.write(terminal, b"end")
    printed = b""
    while not printed.endswith(b"end"):
        printed += os.read(controller, 4096)
    os.close(controller)
    os.close(terminal)
    return printed.decode().removesuffix("end")


# Stops the clock at a given number of seconds after the start.
STOPPED_CLOCK_SCRIPT = """
import logging, sys, time
now = time.time_ns() + int(float(sys.argv.pop()) * 1e9)
time.time_ns = lambda: now
import main
sys.exit(main.main())
"""


@pytest.mark.parametrize(("seconds", "is_shown"), [("1.5", False), ("2.1", True)])
def test_progress_starts_after_two_seconds(seconds, is_shown, working_directory):
    command = [sys.executable, "-c", STOPPED_CLOCK_SCRIPT, seconds]
    environment = {**os.environ, "PYTHONPATH": str(PROJECT_DIRECTORY)}
    printed = capture_terminal(
        lambda terminal: subprocess.run(command, env=environment, stderr=terminal, check=True)
    )
    assert bool(printed) == is_shown


def test_progress_appears_on_terminal_and_is_cleared(working_directory):
    printed = capture_terminal(partial(run_with_delayed_corpus, working_directory))
    *stages, blank, _ = printed.split("\r")
    expected = {"forward selection, step 2", "frequency selection", "writing metrics.csv"}
    assert expected <= {stage.strip() for stage in stages}
    assert blank.isspace()
    assert len(blank) >= max(len(stage.rstrip()) for stage in stages)


def test_progress_is_silent_in_pipe(working_directory):
    assert run_with_delayed_corpus(working_directory, subprocess.PIPE) == b""
