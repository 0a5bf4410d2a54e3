"""The README's command that converts the report. `.ci/check-readme` runs it after the setup."""

import os
import re
import shutil
import subprocess
import sysconfig
import zipfile

import pytest

from helpers.datasets import PROJECT_DIRECTORY, for_each_dataset, get_input_paths
from helpers.markdown import find_code_blocks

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


@for_each_dataset
def test_conversion_embeds_generated_figures_and_column_widths(dataset, project_copy):
    for path in get_input_paths(dataset):
        shutil.copyfile(path, project_copy / path.name)
    result = run_in_shell(COMMAND)
    assert (result.returncode, result.stderr) == (0, "")
    with zipfile.ZipFile("report.docx") as report:
        figures = {report.read(name) for name in report.namelist() if name.endswith(".png")}
        tables = re.findall("<w:tbl>.*?</w:tbl>", report.read("word/document.xml").decode(), re.S)
    assert len(figures) == 3
    assert figures == {path.read_bytes() for path in project_copy.glob("*.png")}
    assert [table.count("<w:gridCol") for table in tables] == [3, 7, 4, 3]


def test_conversion_keeps_annotations_at_7_points_or_more(project_copy, bundled_run):
    for figure in bundled_run.output_directory.glob("*.png"):
        shutil.copy(figure, project_copy)
    assert run_in_shell(COMMAND.split("&&")[1]).returncode == 0
    with zipfile.ZipFile("report.docx") as report:
        widths = re.findall(r'<wp:extent cx="(\d+)"', report.read("word/document.xml").decode())
    figure = bundled_run.figures["selection"]
    scale = int(widths[1]) / 914_400 / figure.get_figwidth()  # 914,400 EMU per inch.
    assert min(text.get_size() for text in figure.axes[0].texts) * scale >= 7


def test_conversion_fails_if_figure_is_missing(project_copy):
    result = run_in_shell(COMMAND.replace(" --analysis", ""))
    assert result.returncode != 0
    assert "pca.png" in result.stderr


def test_conversion_fails_with_run_despite_stale_figures(project_copy):
    for figure in project_copy.glob("docs/*.png"):
        shutil.copy(figure, project_copy)
    (project_copy / "labels.csv").write_text("0\n")
    assert run_in_shell(COMMAND).returncode != 0
    assert not (project_copy / "report.docx").exists()
