"""A failed write prints one line, and leaves the output directory unchanged."""

import errno
import os
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

import main
from helpers.datasets import write_inputs
from helpers.processes import (
    posix_only,
    run_script,
    snapshot_directory,
)


def test_write_outputs_never_replaces_input(working_directory, capture_cli_error):
    shutil.copy("labels.csv", "metrics.csv")
    before = snapshot_directory(working_directory)
    assert "overwrite an input" in capture_cli_error(
        "--labels", str(working_directory / "metrics.csv")
    )
    assert snapshot_directory(working_directory) == before


def test_write_outputs_never_replaces_directory(working_directory, capture_cli_error):
    (working_directory / "metrics.csv").mkdir()
    write_inputs(working_directory / "metrics.csv")
    before = snapshot_directory(working_directory)
    assert "cannot write metrics.csv" in capture_cli_error()
    assert snapshot_directory(working_directory) == before


@pytest.mark.parametrize("name", ["labels.csv", "test_accuracy_laplace.csv"])
def test_locked_file_leaves_outputs_unchanged(
    name, directory_with_outputs, capture_cli_error, monkeypatch
):
    before, real_open = snapshot_directory(directory_with_outputs), Path.open

    def open_locked(path, *arguments, **settings):
        if path == Path(name):
            raise PermissionError(errno.EACCES, "Permission denied", name)
        return real_open(path, *arguments, **settings)

    monkeypatch.setattr(Path, "open", open_locked)
    assert f"{name}: Permission denied" in capture_cli_error()
    assert snapshot_directory(directory_with_outputs) == before


def test_memory_error_leaves_outputs_unchanged(
    directory_with_outputs, capture_cli_error, monkeypatch
):
    before = snapshot_directory(directory_with_outputs)
    monkeypatch.setattr(main, "draw_selections", Mock(side_effect=MemoryError))
    assert capture_cli_error().startswith("error: out of memory")
    assert snapshot_directory(directory_with_outputs) == before


@posix_only
def test_write_outputs_preserves_mode_in_temporary_file(
    directory_with_outputs, run_cli, monkeypatch
):
    def record_modes(*_):
        modes.extend(
            path.stat().st_mode & 0o777 for path in directory_with_outputs.glob(".*feature_set.csv")
        )

    modes = []
    monkeypatch.setattr(main, "draw_selections", record_modes)
    (result := directory_with_outputs / "feature_set.csv").chmod(0o600)
    run_cli()
    assert (modes, result.stat().st_mode & 0o777) == ([0o600], 0o600)
    assert result.read_text().startswith("1,1,1,1,1,0")


@posix_only
@pytest.mark.parametrize("exists", [True, False])
def test_write_outputs_follows_symlink(exists, working_directory, run_cli):
    (target := working_directory / "hand-in" / "accuracy.csv").parent.mkdir()
    if exists:
        target.write_text("previous")
    (link := working_directory / "test_accuracy_laplace.csv").symlink_to("hand-in/accuracy.csv")
    run_cli()
    assert link.is_symlink()
    assert snapshot_directory(target.parent) == {target: b"1.000000\n"}


@posix_only
@pytest.mark.parametrize(
    ("target", "expected_message"), [("labels.csv", "an input"), ("pipe", "regular file")]
)
def test_write_outputs_rejects_symlink_to_input_or_fifo(
    target, expected_message, working_directory, capture_cli_error
):
    os.mkfifo("pipe")
    (working_directory / "metrics.csv").symlink_to(target)
    before = snapshot_directory(working_directory)
    assert expected_message in capture_cli_error()
    assert snapshot_directory(working_directory) == before


def test_failed_rename_leaves_no_temporary_file(
    directory_with_outputs, capture_cli_error, monkeypatch
):
    def raise_permission_error(*_):
        raise PermissionError(errno.EACCES, "Denied")

    before = snapshot_directory(directory_with_outputs)
    monkeypatch.setattr(Path, "replace", raise_permission_error)
    assert "cannot write feature_set.csv: Denied; is it read-only" in capture_cli_error()
    assert snapshot_directory(directory_with_outputs) == before


def test_is_same_file_handles_inode_0(
    directory_with_outputs, run_cli, capture_cli_error, monkeypatch
):
    def stat_without_inode(*arguments, stat=Path.stat, **settings):
        mode, _, *rest = stat(*arguments, **settings)
        return os.stat_result((mode, 0, *rest))

    monkeypatch.setattr(Path, "stat", stat_without_inode)
    monkeypatch.setattr(Path, "samefile", lambda *_: True)
    assert "Wrote" in run_cli()
    shutil.copy("labels.csv", "metrics.csv")
    assert "overwrite an input" in capture_cli_error(
        "--labels", str(directory_with_outputs / "metrics.csv")
    )


@posix_only
def test_file_size_limit_leaves_outputs_unchanged(directory_with_outputs):
    import resource

    before = snapshot_directory(directory_with_outputs)
    result = run_script(
        directory_with_outputs,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert result.returncode == 1
    assert result.stderr == b"error: cannot write deuce_probability.png: File too large\n"
    assert snapshot_directory(directory_with_outputs) == before
