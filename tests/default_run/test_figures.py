"""The content of the figures, which the user's matplotlib settings do not change."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.image import imread

import main
from helpers.datasets import PROJECT_DIRECTORY, load_dataset
from helpers.processes import run_code

FIGURES = ["deuce_probability.png", "feature_selection.png", "pca.png"]

EXPECTED_TEXTS = {
    "deuce": [
        (
            "Q1.2: the probability of winning a game from deuce",
            "p, the probability that A wins a point",
            "P(A wins the game)",
        )
    ],
    "selection": [
        ("Q3.1: forward selection, best 0.9838 at k = 31", "Words, k", "Test accuracy"),
        ("Q3.2: frequency selection, best 0.9865 at k = 707", "Words, k", "Test accuracy"),
    ],
    "pca": [("Q4: the training messages", "First component", "Second component")],
}


@pytest.mark.parametrize("name", EXPECTED_TEXTS)
def test_figures_have_titles_and_axis_labels(name, bundled_run):
    panels = bundled_run.figures[name].axes
    actual = [(axes.get_title(), axes.get_xlabel(), axes.get_ylabel()) for axes in panels]
    assert actual == EXPECTED_TEXTS[name]


@pytest.mark.parametrize("name", EXPECTED_TEXTS)
def test_figure_text_is_not_clipped_or_overlapping(name, bundled_run):
    figure = bundled_run.figures[name]
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [axes.get_tightbbox(renderer) for axes in figure.axes]
    for box in boxes:
        assert figure.bbox.count_contains(box.padded(-1).corners()) == 4
        assert box.count_overlaps(boxes) == 1


def test_deuce_figure_plots_geometric_series(bundled_run):
    [axes] = bundled_run.figures["deuce"].axes
    curve, diagonal = axes.lines
    p, wins = curve.get_data()
    assert (p[0], p[-1]) == (0, 1)
    assert wins == pytest.approx(sum(p**2 * (2 * p * (1 - p)) ** deuces for deuces in range(60)))
    assert diagonal.get_ydata() == pytest.approx(diagonal.get_xdata())
    legend = [text.get_text() for text in axes.get_legend().get_texts()]
    assert legend == [curve.get_label(), diagonal.get_label()]
    assert legend == ["From deuce: p² / (p² + (1 - p)²)", "If one point decided: p"]


@pytest.mark.parametrize("name", ["deuce", "pca"])
def test_legend_is_not_clipped_and_hides_no_point(name, bundled_run):
    figure = bundled_run.figures[name]
    [axes] = figure.axes
    box = axes.get_legend().get_window_extent(FigureCanvasAgg(figure).get_renderer())
    assert figure.bbox.count_contains(box.padded(-1).corners()) == 4
    for line in axes.lines[:2]:
        assert box.count_contains(axes.transData.transform(line.get_xydata())) == 0


@pytest.mark.parametrize(("word", "steps", "named"), [("w", 40, 40), ("w", 41, 0), ("短", 3, 0)])
def test_annotations_need_space_and_glyphs(word, steps, named):
    answers = main.solve([[f"{word}{j}" for j in range(50)]] * 3, [0, 1, 0], min_count=1)
    forward = main.Selection(np.arange(steps), np.linspace(0.5, 1, steps))
    main.draw_selections(answers._replace(forward=forward), figure := Figure())
    assert len(figure.axes[0].texts) == named


def test_forward_curve_annotates_steps(bundled_run):
    axes = bundled_run.figures["selection"].axes[0]
    curve, best = axes.lines
    assert curve.get_xydata()[[0, -1]].tolist() == [[1, 967 / 1112], [31, 1094 / 1112]]
    assert best.get_xydata().tolist() == [[31, 1094 / 1112]]
    assert [text.get_text().strip() for text in axes.texts[:3]] == ["go", "mobile", "claim"]
    assert [[*text.get_position()] for text in axes.texts] == curve.get_xydata().tolist()


def test_frequency_curve_matches_csv(bundled_run):
    axes = bundled_run.figures["selection"].axes[1]
    curve, best = axes.lines
    by_k = np.loadtxt(bundled_run.output_directory / "frequency_selection.csv")
    assert curve.get_xydata() == pytest.approx(np.array([*enumerate(by_k, 1)]), abs=1e-6)
    assert best.get_xydata().tolist() == [[707, 1097 / 1112]]


def test_pca_figure_plots_each_class(bundled_run, sklearn_pca):
    (_, y), (_, z) = load_dataset(PROJECT_DIRECTORY), sklearn_pca
    points = {
        line.get_label(): line.get_xydata() for line in bundled_run.figures["pca"].axes[0].lines
    }
    for label, name in enumerate(["ham", "spam"]):
        assert points[name] == pytest.approx(z[y[:4460] == label], abs=1e-6)


def test_user_settings_change_no_pixel(working_directory):
    code = "import main; main.main(['--analysis', '--min-count', '1', '--out', %r])"
    run_code(working_directory, code % "default")
    settings = "text.usetex: True", "figure.constrained_layout.use: True", "savefig.dpi: 300"
    (working_directory / "matplotlibrc").write_text(
        "\n".join([*settings, "savefig.bbox: tight", "no key: 1"])
    )
    run_code(
        working_directory,
        code % "customized",
        MPLBACKEND="module://matplotlib_inline.backend_inline",
    )
    for name in FIGURES:
        assert np.array_equal(
            imread(working_directory / "customized" / name),
            imread(working_directory / "default" / name),
        )
    assert imread(working_directory / "customized" / FIGURES[0]).shape[:2] == (480, 600)
