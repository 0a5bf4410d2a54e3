"""Transformations of messages into other valid corpora and into tables."""

from collections import Counter


def prepend_column(values, rows):
    return [[str(value), *row] for value, row in zip(values, rows, strict=True)]


def append_column(values, rows):
    return [[*row, str(value)] for value, row in zip(values, rows, strict=True)]


def to_word_ids(rows, start):
    """Replace each word by its frequency rank, counted from start."""
    words = Counter(word for row in rows for word in row).most_common()
    numbers = {word: str(number) for number, (word, _) in enumerate(words, start)}
    return [[numbers[word] for word in row] for row in rows]


def pad_rows(rows, padding_value, width):
    return [(row + [padding_value] * width)[:width] for row in rows]


def pad_batches(rows, padding_value, size):
    batches = [rows[start : start + size] for start in range(0, len(rows), size)]
    return [
        row for batch in batches for row in pad_rows(batch, padding_value, max(map(len, batch)))
    ]


def reverse_rows(rows):
    return [row[::-1] for row in rows]


def strip_leading_zeros(rows):
    return [[str(int(word)) if word.isdecimal() else word for word in row] for row in rows]
