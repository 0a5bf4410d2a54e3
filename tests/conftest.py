import contextlib
import io
from types import SimpleNamespace

import pytest
from matplotlib.figure import Figure

import main
from helpers.datasets import (
    IS_DATASET_REPLACED,
    PROJECT_DIRECTORY,
    REPLACED_REASON,
    get_input_options,
    load_dataset,
    write_inputs,
)
from helpers.pca import fit_pca
from helpers.processes import OUTPUT_FILES


@pytest.fixture
def working_directory(tmp_path, monkeypatch):
    """Change to a temporary directory that contains the sample dataset."""
    monkeypatch.chdir(tmp_path)
    write_inputs(tmp_path)
    return tmp_path


@pytest.fixture
def directory_with_outputs(working_directory):
    """Add some output files of a previous run to working_directory."""
    for name in OUTPUT_FILES[::2]:
        (working_directory / name).write_text(f"previous {name}")
    return working_directory


@pytest.fixture
def run_cli(capsys):
    """Run main, assert status 0 and an empty stderr, and return stdout."""

    def run_cli(*arguments):
        status = main.main(arguments)
        stdout, stderr = capsys.readouterr()
        assert (status, stderr) == (0, "")
        return stdout

    return run_cli


@pytest.fixture
def capture_cli_error(capsys):
    """Run main, assert that it fails with one line on stderr, and return that line."""

    def capture_cli_error(*arguments):
        status = main.main(arguments)
        stdout, stderr = capsys.readouterr()
        assert status != 0
        assert stdout == ""
        assert stderr.startswith("error: ")
        assert stderr.count("\n") == 1
        return stderr

    return capture_cli_error


@pytest.fixture
def capture_heuristic_error(tmp_path):
    """Write a corpus and labels that only a heuristic check rejects, and return its message."""

    def capture_heuristic_error(*contents):
        paths = write_inputs(tmp_path, *contents)
        with pytest.raises(ValueError, match="If the file is correct, add --as-is$") as error:
            main.read_inputs(*paths)
        messages, labels = main.read_inputs(*paths, as_is=True)
        assert len(messages) == len(labels) > 0
        return str(error.value).removeprefix(f"{paths[0]} ")

    return capture_heuristic_error


@pytest.fixture(scope="session")
def bundled_run(tmp_path_factory):
    """Run --analysis on the bundled dataset, and return its directory, summary and figures."""
    if IS_DATASET_REPLACED:
        pytest.skip(REPLACED_REASON)
    output_directory = tmp_path_factory.mktemp("bundled")
    figures = []
    savefig = Figure.savefig

    def record_figure(figure, *arguments, **settings):
        figures.append(figure)
        savefig(figure, *arguments, **settings)

    options = ["--analysis", "--no-feature-set", "--out", str(output_directory)]
    with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(io.StringIO()) as stdout:
        patch.setattr(Figure, "savefig", record_figure)
        assert main.main([*get_input_options(PROJECT_DIRECTORY), *options]) == 0
    return SimpleNamespace(
        output_directory=output_directory,
        summary=stdout.getvalue(),
        figures=dict(zip(["deuce", "selection", "pca"], figures, strict=True)),
    )


@pytest.fixture(scope="session")
def sklearn_pca():
    """Return the two variances and the projections of scikit-learn's PCA of the training set."""
    pca, z = fit_pca(load_dataset(PROJECT_DIRECTORY)[0])
    return pca.explained_variance_, z
