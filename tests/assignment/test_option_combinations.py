"""With random values of all options, `main` matches the exact reference's CSVs and summary."""

import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import main
from helpers.datasets import format_lines, format_rows
from helpers.exact_outputs import INDETERMINATE, ReferenceRun
from helpers.processes import ANALYSIS_FILES, OUTPUT_FILES

WORDS = ["win", "cash", "free", "see", "you", "café", "nan"]


def generate_corpus(rng):
    """Return rows and labels that start with a ham and a spam, so any split trains on both."""
    y = [0, 1, *rng.choices([0, 1], [2, 1], k=rng.choice([3, 10, 15, 30, 50]))]
    weights = [[rng.random() ** 2 for _ in WORDS] for _ in range(2)]
    lengths = [1, 2, *rng.choices(range(7), k=len(y) - 2)]
    return [rng.choices(WORDS, weights[label], k=k) for label, k in zip(y, lengths, strict=True)], y


def generate_options(rng, rows):
    options = {
        "corpus": "my corpus.txt",
        "labels": "classes.csv",
        "out": "a/b",
        "train_size": rng.randrange(2, rows),
        "alpha": rng.choice([0.01, 0.1, 0.25, 2, 7.5, 1e3]),
        "min_count": rng.choice([1, 2, 3, 5, 20]),
        "no_feature_set": None,
        "analysis": None,
        "as_is": None,
        "encoding": "cp1252",
        "shuffle": None,
    }
    return {name: value for name, value in options.items() if rng.random() < 0.7}


STATISTIC_DESCRIPTIONS = {
    "spam_ham_cosine": "similarity of the classes' word counts",
    "length_spam_pearson": "positive if spam is longer",
    "length_spam_spearman": "the same correlation, of ranks",
    "pc1_variance": "variance along the first component",
    "pc2_variance": "variance along the second component",
    "quadrant_purity": "fraction in a quadrant's majority class",
    "repeated_test_messages": "test messages also in the training set",
    "forward_holdout_accuracy": "features selected without the test set",
    "frequency_holdout_accuracy": "k selected without the test set",
}


def format_final_lines(options, out):
    """Yield the lines after the metrics. The statistics come from analysis.csv, checked apart."""
    names = OUTPUT_FILES.copy()
    if "no_feature_set" in options:
        names.remove("feature_set.csv")
    if "analysis" in options:
        names = names + ANALYSIS_FILES
        values = pd.read_csv(out / "analysis.csv", dtype=str).value.fillna("undefined")
        for (name, description), value in zip(STATISTIC_DESCRIPTIONS.items(), values, strict=True):
            yield f"{name} {value} {description}"
    yield f"Wrote {', '.join(names)}" + (f" in {out}" if "out" in options else "")
    if "analysis" not in options:
        yield "More --analysis adds statistics, and tables of the words and the predictions"


@pytest.mark.parametrize("seed", range(150))
def test_csv_files_and_summary_match_exact_reference(seed, tmp_path, run_cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(main, "render_png", lambda *_: [])
    rng = random.Random(seed)
    rows, y = generate_corpus(rng)
    options = generate_options(rng, len(rows))
    order = pd.Series(range(len(y)))
    if "shuffle" in options:
        order = order.sample(frac=1, random_state=0)
    file_rows, file_labels = ([values[i] for i in np.argsort(order)] for values in (rows, y))
    if not file_rows[-1]:
        options["as_is"] = None  # Only then is a trailing blank line a message.
    corpus = Path(options.get("corpus", "tokenized_corpus.csv"))
    labels = Path(options.get("labels", "labels.csv"))
    corpus.write_text(format_rows(file_rows), options.get("encoding"))
    labels.write_text(format_lines(file_labels))
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    summary = run_cli(*(flag.removesuffix("=None") for flag in flags))

    settings = {"train_size", "alpha", "min_count"} & set(options)
    reference = ReferenceRun(rows, y, **{name: options[name] for name in settings})
    expected = reference.build_default_files()
    out = Path(options.get("out", "."))
    written = {path.name: path for path in out.glob("*.csv") if path not in (corpus, labels)}
    if "no_feature_set" in options:
        del expected["feature_set.csv"]
    if "analysis" in options:
        expected["vocabulary.csv"] = reference.build_vocabulary_rows()
        expected["predictions.csv"] = reference.build_prediction_rows(order.to_numpy() + 1)
        for actual, value in zip(
            pd.read_csv(written.pop("analysis.csv")).value,
            reference.compute_statistics(),
            strict=True,
        ):
            assert value is INDETERMINATE or actual == pytest.approx(value, abs=1e-6, nan_ok=True)
    assert {name: path.read_bytes().decode("utf-8-sig") for name, path in written.items()} == {
        name: format_rows(map(str, row) for row in table) for name, table in expected.items()
    }
    lines = [
        f"Read {corpus} and {labels}",
        *reference.format_summary(),
        *format_final_lines(options, out),
    ]
    assert summary.split() == " ".join(lines).split()
