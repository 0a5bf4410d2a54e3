"""`read_messages` reads a random well-formed table correctly, or asks for its columns."""

import csv
import random
from pathlib import Path

import pandas as pd
import pytest

from helpers.messages_files import read_records

pytestmark = pytest.mark.usefixtures("working_directory")

WORDS = ["win", "café", "ham", "spam", "1", "0", "true", "nan", "text", "0800", "приз"]
PUNCTUATION = [" ", " ", ", ", ",", "; ", "\t", ' "', '" ', "... ", " - ", " -\n- "]


def generate_table(rng):
    """Return a random data frame, its label and text columns' names, and its records."""
    labels = [0, 1, *rng.choices([0, 1], k=rng.choice([8, 30, 200]))]
    rng.shuffle(labels)
    messages = [["go", *rng.choices(WORDS, k=rng.randrange(6)), "now"] for _ in labels]
    spellings = rng.choice(["ham spam", "0 1", "False True", "0.0 1.0", "Normal Spam"]).split()
    texts = [
        "go " + "".join(word + rng.choice(PUNCTUATION) for word in row[1:]) for row in messages
    ]
    label_name = rng.choice(["label", "v1", "Klasse", "is_spam", "spam"])
    text_name = rng.choice(["text", "v2", "Inhalt", "SMS"])
    columns = [
        (label_name, [spellings[label] for label in labels]),
        (text_name, texts),
        *rng.sample([("id", range(len(texts))), ("size", map(len, texts))], rng.randrange(3)),
    ]
    rng.shuffle(columns)
    frame = pd.DataFrame({name: list(values) for name, values in columns})
    return frame, (label_name, text_name), list(zip(labels, messages, strict=True))


def write_table(rng, frame, writer):
    """Write frame to the file `table`, and return whether it has a header, and an index."""
    delimiter = rng.choice(",;\t")
    has_header = rng.random() < 0.7
    has_index = writer == "pandas" and rng.random() < 0.5
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
    if writer == "pandas":
        frame.to_csv("table", sep=delimiter, header=has_header, index=has_index, quoting=quoting)
    else:
        padding = [""] * (writer == "trailing delimiters")
        rows = [frame.columns] * has_header + [row + padding for row in frame.to_numpy().tolist()]
        with Path("table").open("w", newline="") as file:
            csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
    return has_header, has_index


WRITERS = ["csv", "pandas", "trailing delimiters"]


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("seed", range(100))
def test_unambiguous_table_needs_no_option(seed, writer):
    rng = random.Random(seed)
    frame, _, expected = generate_table(rng)
    write_table(rng, frame.rename(columns={"spam": "target"}), writer)
    assert read_records("table") == expected


MISLEADING_COLUMNS = {
    "has_url": [0, 1],
    "predicted": ["ham", "spam"],
    "mailbox": ["Inbox", "Spam"],
    "read": ["read", "unread"],  # The name is also a value,
    "channel": ["sms", "text"],  # and so is the text's name.
}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("seed", range(100))
def test_table_with_misleading_columns_is_never_misread(seed, writer):
    rng = random.Random(seed)
    frame, names, expected = generate_table(rng)
    for name in rng.sample(list(MISLEADING_COLUMNS), rng.choice([1, 2])):
        values = rng.choices(MISLEADING_COLUMNS[name], k=len(frame))
        frame.insert(rng.randint(0, frame.shape[1]), name, values)
    has_header, has_index = write_table(rng, frame, writer)
    numbers = [frame.columns.get_loc(name) + 1 + has_index for name in names]
    label_column, text_column = names if has_header else numbers
    assert read_records("table", label_column=label_column, text_column=text_column) == expected
    try:
        actual = read_records("table")
    except ValueError as error:
        actual = str(error)
    assert actual == expected or "-column" in actual
