"""Larger corpora for the benchmark, whose vocabulary grows with the number of messages."""

import csv
from collections import Counter

import numpy as np

from helpers.datasets import (
    PROJECT_DIRECTORY,
    format_lines,
    format_rows,
    load_dataset,
    write_inputs,
)


def generate_messages(directory, scale, seed=0):
    """Write `scale` times as many messages as the bundled corpus has, and return the word count.

    Each takes its label and length from a real message, and draws its words from all the tokens
    of that class. A word seen fewer than 10 times gets a Zipf-distributed variant number, so new
    words keep appearing. Test messages are not copies, so forward selection takes many steps.
    """
    rng = np.random.default_rng(seed)
    rows, labels = load_dataset(PROJECT_DIRECTORY)
    word_counts = Counter(word for row in rows for word in row)
    pools = [[word for i in np.flatnonzero(labels == y) for word in rows[i]] for y in (0, 1)]

    def generate_message(pool, length):
        words = [pool[i] for i in rng.integers(len(pool), size=length)]
        variants = zip(words, rng.zipf(1.8, length), strict=True)
        return [
            word if n == 1 or word_counts[word] >= 10 else f"{word}_{n}" for word, n in variants
        ]

    source_indices = rng.integers(len(rows), size=scale * len(rows))
    messages = [generate_message(pools[labels[i]], len(rows[i])) for i in source_indices]
    directory.mkdir()
    write_inputs(directory, format_rows(messages), format_lines(labels[source_indices]))
    return len({word for row in messages for word in row})


def generate_documents(directory, count, seed=0):
    """Write documents of 41 to 400 Zipf-distributed tokens.

    A fifth are spam, and one in twenty of a spam's tokens is the next word by rank.
    """
    rng = np.random.default_rng(seed)
    labels = (rng.random(count) < 0.2).astype(int)

    def generate_document(label):
        length = rng.integers(41, 401)
        ranks = rng.zipf(1.2, length) % 200_000 + label * (rng.random(length) < 0.05)
        return [f"w{rank}" for rank in ranks.tolist()]

    directory.mkdir()
    write_inputs(directory, format_rows(map(generate_document, labels)), format_lines(labels))


def format_text(tokens):
    """Return tokens as a sentence, with a comma after the third word."""
    clauses = filter(None, [" ".join(tokens[:3]), " ".join(tokens[3:])])
    return ", ".join(clauses).replace("_", "v").capitalize() + "."


def write_messages_file(path, dataset):
    """Write the corpus and labels in the directory dataset as one CSV file of labels and text."""
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["label", "text"])
        for row, label in zip(*load_dataset(dataset), strict=True):
            writer.writerow([("ham", "spam")[label], format_text(row)])


def generate_identical_classes(directory, dataset):
    """Write each of the first 2,785 messages of dataset twice, once with each label."""
    rows = [row for row in load_dataset(dataset)[0][:2785] for _ in range(2)]
    directory.mkdir()
    write_inputs(directory, format_rows(rows), "0\n1\n" * 2785)
