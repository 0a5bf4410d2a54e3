"""The bundled dataset, against the original collection and the course's dataset."""

import re

from helpers.datasets import (
    COURSE_DIRECTORY,
    PROJECT_DIRECTORY,
    load_dataset,
    load_raw_collection,
    needs_bundled_dataset,
    needs_shared,
)

pytestmark = needs_bundled_dataset


def test_bundled_dataset_has_documented_size_and_blank_rows():
    rows, labels = load_dataset(PROJECT_DIRECTORY)
    assert len(rows) == len(labels) == 5572
    assert [line for line, row in enumerate(rows, 1) if not row] == [3377, 4825]


@needs_shared
def test_bundled_dataset_equals_tokenized_collection():
    records = load_raw_collection()
    del records[5082:5084]
    [rule] = re.findall("each run of `(.*?)`", (PROJECT_DIRECTORY / "docs" / "data.md").read_text())
    rows, labels = load_dataset(PROJECT_DIRECTORY)
    assert rows == [re.findall(rule, text.lower()) for _, text in records]
    assert labels.tolist() == [label == "spam" for label, _ in records]


@needs_shared
def test_bundled_dataset_aligns_with_course_dataset():
    (bundled_rows, labels), (course_rows, course_labels) = (
        load_dataset(PROJECT_DIRECTORY),
        load_dataset(COURSE_DIRECTORY),
    )
    assert labels.tolist() == course_labels.tolist()
    assert sum(a != b for a, b in zip(bundled_rows, course_rows, strict=True)) == 455


@needs_shared
def test_course_dataset_differs_for_documented_reasons():
    def join_as_course_dataset(row):
        return "".join(word if word == row[-1] else f"{word}," for word in row)

    rows = enumerate(
        zip(load_dataset(PROJECT_DIRECTORY)[0], load_dataset(COURSE_DIRECTORY)[0], strict=True), 1
    )
    differing = {line: (a, ",".join(b)) for line, (a, b) in rows if a != b}
    others = [n for n, (a, b) in differing.items() if join_as_course_dataset(a) != b]
    assert (len(differing) - len(others), len(others)) == (342, 113)
    assert 5082 in others
