"""The paths of the datasets, a small sample dataset, and functions that write and read them."""

import hashlib
from pathlib import Path

import numpy as np
import pytest

import main

PROJECT_DIRECTORY = Path(__file__).resolve().parents[2]
SHARED_DIRECTORY = PROJECT_DIRECTORY.parent / "shared"
COURSE_DIRECTORY = SHARED_DIRECTORY / "course"
RAW_COLLECTION = SHARED_DIRECTORY / "raw" / "SMSSpamCollection"
PUBLIC_DIRECTORY = SHARED_DIRECTORY / "public"


def get_input_paths(directory):
    return directory / "tokenized_corpus.csv", directory / "labels.csv"


BUNDLED_SHA256 = "70e18c5445c43fefe746c3032f6441289e5eef5ab18bf8016fa24bbdb77fab0e"
PROJECT_DATA = b"".join(path.read_bytes() for path in get_input_paths(PROJECT_DIRECTORY))
IS_DATASET_REPLACED = hashlib.sha256(PROJECT_DATA).hexdigest() != BUNDLED_SHA256
REPLACED_REASON = "needs the bundled dataset, which other files have replaced"

needs_bundled_dataset = pytest.mark.skipif(IS_DATASET_REPLACED, reason=REPLACED_REASON)
needs_shared = pytest.mark.skipif(
    not SHARED_DIRECTORY.is_dir(),
    reason=f"needs the course's files and expected/ in {COURSE_DIRECTORY}, and {RAW_COLLECTION}",
)
for_each_dataset = pytest.mark.parametrize(
    "dataset",
    [
        pytest.param(PROJECT_DIRECTORY, marks=needs_bundled_dataset, id="bundled"),
        pytest.param(COURSE_DIRECTORY, marks=needs_shared, id="course"),
    ],
)

ROWS = [
    ["see", "you", "at", "the", "café"],
    ["win", "free", "cash", "free", "000"],
    [],
    ["true", "nan", "null", "you", "don't"],
    ["free", "prize", "win", "über"],
    ["see", "the", "öber", "you"],
    ["cash", "prize", "now"],
    ["at", "the", "café", "now"],
    ["win", "cash"],
    ["see", "you"],
]
LABELS = [0, 1, 0, 0, 1, 0, 1, 0, 1, 0]


def format_rows(rows, delimiter=","):
    return "".join(delimiter.join(row) + "\n" for row in rows)


def format_lines(values):
    return "".join(f"{value}\n" for value in values)


CORPUS_TEXT = format_rows(ROWS)
LABELS_TEXT = format_lines(LABELS)


def write_inputs(directory, corpus=CORPUS_TEXT, labels=LABELS_TEXT):
    for path, content in zip(get_input_paths(directory), (corpus, labels), strict=True):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return get_input_paths(directory)


def load_dataset(directory):
    """Return the messages and labels of two well-formed files, without using main.py."""
    corpus, labels = (path.read_text().splitlines() for path in get_input_paths(directory))
    return [line.split(",") if line else [] for line in corpus], np.array(labels, int)


def load_raw_collection():
    """Return the label and the text of each line of the original collection."""
    return [line.split("\t") for line in RAW_COLLECTION.read_text().rstrip("\n").split("\n")]


def get_input_options(directory):
    corpus, labels = get_input_paths(directory)
    return ["--corpus", str(corpus), "--labels", str(labels)]


def round_trip_corpus(directory, rows, labels=LABELS):
    """Write rows and labels, and return the messages that read_inputs reads by default."""
    return main.read_inputs(*write_inputs(directory, format_rows(rows), format_lines(labels)))[0]
