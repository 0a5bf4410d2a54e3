"""The README's command that converts the report. `.ci/check-readme` runs it after the setup."""

import os
import re
import shutil
import subprocess
import sysconfig
import zipfile
from pathlib import Path

import pytest

from helpers.datasets import (
    PROJECT_DIRECTORY,
    for_each_dataset,
    get_input_paths,
    needs_bundled_dataset,
)
from helpers.markdown import find_code_blocks, parse_tables

pytestmark = pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")

[COMMAND] = [block.strip() for block in find_code_blocks("README.md", "sh") if "pandoc" in block]


@pytest.fixture
def project_copy(working_directory):
    shutil.copytree(PROJECT_DIRECTORY / "docs", working_directory / "docs")
    shutil.copy(PROJECT_DIRECTORY / "main.py", working_directory)
    return working_directory


def run_in_shell(command):
    """Run command in a shell that has the current virtual environment on PATH."""
    environment = {**os.environ}
    environment["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return subprocess.run(command, shell=True, env=environment, capture_output=True, text=True)


def copy_dataset(dataset):
    for path in get_input_paths(dataset):
        shutil.copyfile(path, path.name)


@for_each_dataset
def test_conversion_has_only_results_and_figures_of_run(dataset, project_copy):
    copy_dataset(dataset)
    result = run_in_shell(COMMAND)
    assert (result.returncode, result.stderr) == (0, "")
    with zipfile.ZipFile("report.docx") as report:
        figures = {report.read(name) for name in report.namelist() if name.endswith(".png")}
        tables = re.findall("<w:tbl>.*?</w:tbl>", report.read("word/document.xml").decode(), re.S)
    assert len(figures) == 3
    assert figures == {path.read_bytes() for path in project_copy.glob("*.png")}
    assert [table.count("<w:gridCol") for table in tables] == [2, 2, 2, 7, 4, 2, 2, 2]
    text = " ".join(run_in_shell("pandoc report.docx -t plain --columns=200").stdout.split())
    assert re.findall("(?i)dataset|bundled|course|tokenizations", text) == []
    assert f"MLE test accuracy {Path('test_accuracy.csv').read_text().strip()} " in text
    for rows in parse_tables("docs/answers.md").values():
        for name, cells in rows.items():
            assert len(cells) != 2 or f"{name} {cells[dataset == PROJECT_DIRECTORY]} " in text


@needs_bundled_dataset
@pytest.mark.parametrize("change", ["one more word", "another alpha", "a small dataset"])
def test_conversion_rejects_other_results(change, project_copy):
    command = COMMAND
    if change != "a small dataset":
        copy_dataset(PROJECT_DIRECTORY)
    if change == "one more word":  # In a test message that MLE already finds impossible.
        corpus = Path("tokenized_corpus.csv")
        corpus.write_text(corpus.read_text().replace(",hannaford,", ",hannaford,zzzzq,"))
    if change == "another alpha":
        command = COMMAND.replace("--analysis", "--analysis --alpha 2")
    result = run_in_shell(command)
    assert result.returncode == 1
    assert re.fullmatch("error: the report would contradict the CSV files: .*\n", result.stderr)
    assert not Path("report.docx").exists()


def test_conversion_keeps_annotations_at_7_points_or_more(project_copy, bundled_run):
    shutil.copytree(bundled_run.output_directory, project_copy, dirs_exist_ok=True)
    assert run_in_shell(COMMAND.split("&&")[1]).returncode == 0
    with zipfile.ZipFile("report.docx") as report:
        widths = re.findall(r'<wp:extent cx="(\d+)"', report.read("word/document.xml").decode())
    figure = bundled_run.figures["selection"]
    scale = int(widths[1]) / 914_400 / figure.get_figwidth()  # 914,400 EMU per inch.
    assert min(text.get_size() for text in figure.axes[0].texts) * scale >= 7


def test_conversion_needs_analysis(project_copy):
    result = run_in_shell(COMMAND.replace(" --analysis", ""))
    assert result.returncode != 0
    assert result.stderr == "error: analysis.csv is missing; run python main.py --analysis\n"


def test_conversion_fails_if_figure_is_missing(project_copy, bundled_run):
    shutil.copytree(bundled_run.output_directory, project_copy, dirs_exist_ok=True)
    Path("pca.png").unlink()
    result = run_in_shell(COMMAND.split("&&")[1])
    assert result.returncode != 0
    assert "pca.png" in result.stderr


def test_conversion_fails_with_run_despite_stale_figures(project_copy):
    for figure in project_copy.glob("docs/*.png"):
        shutil.copy(figure, project_copy)
    (project_copy / "labels.csv").write_text("0\n")
    assert run_in_shell(COMMAND).returncode != 0
    assert not (project_copy / "report.docx").exists()
