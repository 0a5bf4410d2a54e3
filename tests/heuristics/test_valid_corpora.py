"""The heuristic checks accept valid corpora that resemble tables."""

import hashlib
import random
from itertools import pairwise

import pytest

from helpers.corpus_transforms import prepend_column, to_word_ids
from helpers.datasets import (
    LABELS,
    PROJECT_DIRECTORY,
    ROWS,
    load_dataset,
    needs_bundled_dataset,
    round_trip_corpus,
)

BUNDLED_ROWS, BUNDLED_LABELS = load_dataset(PROJECT_DIRECTORY)
SMALL_CORPORA = {
    "none as a word": "none,of,that win,cash,now none,for,me free,prize,now see,you,soon",
    "reviews": " ".join(
        f"{('good', 'bad')[n % 2]},{word}"
        for n, word in enumerate(["movie"] * 6 + ["film", "plot"] * 2)
    ),
    "rows that end alike": "win,money,money see,you,soon send,me,money call,me,now easy,big,money",
    "one token a row": "ok ok win ok hi",
    "a short first row that counts up": "1,2,3 see,you,at,five win",
    "a short first row of numbered names": "v1,v2,v3 see,you,at,five win",
    "words named by first appearance": "w0,w1,w2 w1,w3 w4,w0,w0 w2",
    "half of the lines open with a bracket": "(hi,there ok (so,long bye",
    "two words in all": "a,b b,b,a a,b,b,a b,b,a,b,a",
    "two numbers in all": "0,1 1,1,0,1 1,1,1 0,0,0 1,0",
}
WEATHER = "shh shh ohh rmh rcn rcn ocn smh scn rmn smn omh ohn rmh"
WINDY = [0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1]
PLAY = [0, 0, 1, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1, 0]


@pytest.mark.parametrize("name", SMALL_CORPORA)
def test_heuristics_accept_small_corpora(name, tmp_path):
    rows = [row.split(",") for row in SMALL_CORPORA[name].split()]
    assert round_trip_corpus(tmp_path, rows, [n % 2 for n in range(len(rows))]) == rows


@pytest.mark.parametrize("wind", [("weak", "strong"), ("false", "true")])
def test_heuristics_accept_categorical_features(wind, tmp_path):
    columns = "sunny overcast rain", "hot mild cool", "high normal"
    words = [{word[0]: word for word in column.split()} for column in columns]
    rows = [
        [*map(dict.get, words, day, strict=True), wind[windy]]
        for day, windy in zip(WEATHER.split(), WINDY, strict=False)
    ]
    assert round_trip_corpus(tmp_path, rows, PLAY) == rows


def test_heuristics_accept_class_specific_first_words(tmp_path):
    rows = prepend_column([("hi", "free")[label] for label in LABELS], ROWS)
    assert round_trip_corpus(tmp_path, rows) == rows


WORD_ID_CORPORA = {
    "of one width": [[str(14 + n), "22", str(n * n)] for n in range(10)],
    "and <unk>": [[str(14 + n % 7), "<unk>", "22"][: 2 + n % 2] for n in range(10)],
    "with a letter": [[f"w{n}", f"w{n + 1}", "w3"][: 2 + n % 2] for n in range(10)],
}


@pytest.mark.parametrize("name", WORD_ID_CORPORA)
def test_heuristics_accept_word_ids(name, tmp_path):
    assert round_trip_corpus(tmp_path, WORD_ID_CORPORA[name]) == WORD_ID_CORPORA[name]


def test_heuristics_accept_random_rectangular_corpora(tmp_path):
    rng = random.Random(0)
    for _ in range(300):
        words = rng.sample(["win", "free", "see", "you", "good", "bad", "4u", "true", "ok"], 5)
        width = rng.randint(2, 6)
        rows = [rng.choices(words, k=width) for _ in range(rng.randint(5, 30))]
        assert round_trip_corpus(tmp_path, rows, rng.choices([0, 1], k=len(rows))) == rows


@pytest.mark.parametrize(("words", "widths"), [("aaaaacgt", [12]), ("00000123", range(8, 16))])
def test_heuristics_accept_dominant_word(words, widths, tmp_path):
    rng = random.Random(0)
    rows = [rng.choices(words, k=rng.choice(widths)) for _ in range(50)]
    assert round_trip_corpus(tmp_path, rows, LABELS * 5) == rows


def test_heuristics_accept_two_first_words_with_rare_spam(tmp_path):
    rows = [["win", "cash"], *([("hi", "hey")[n % 2], "x" * n] for n in range(1, 40))]
    assert round_trip_corpus(tmp_path, rows, [1] + [0] * 39) == rows


def map_words(transform):
    return lambda rows: [list(map(transform, row)) for row in rows]


def map_rows(transform):
    return lambda rows: list(map(transform, rows))


VARIANTS = {
    "word ids from 0": lambda rows: to_word_ids(rows, 0),
    "word ids from 1": lambda rows: to_word_ids(rows, 1),
    "sorted word ids": lambda rows: [sorted(row, key=int) for row in to_word_ids(rows, 0)],
    "word ids, cut before <eos>": lambda rows: [[*r, "<eos>"][:35] for r in to_word_ids(rows, 1)],
    "word ids with a letter": lambda rows: map_words("w{}".format)(to_word_ids(rows, 0)),
    "MD5": map_words(lambda word: hashlib.md5(word.encode()).hexdigest()),
    "single characters": map_rows(lambda row: list("".join(row))),
    "sorted words": map_rows(sorted),
    "word pairs": map_rows(lambda row: [" ".join(bigram) for bigram in pairwise(row)]),
    "a marker with a digit": map_rows(lambda row: ["<s1>", *row]),
    "markers, and the last cut off": map_rows(lambda row: ["[cls]", *row, "[sep]"][:35]),
    "a bracket as a token": map_rows(lambda row: ["[", *row, "]"]),
}


@needs_bundled_dataset
@pytest.mark.parametrize("count", [10, 200, 5572])
@pytest.mark.parametrize("name", VARIANTS)
def test_heuristics_accept_other_tokenizations(name, count, tmp_path):
    rows = VARIANTS[name](BUNDLED_ROWS[:count])
    assert round_trip_corpus(tmp_path, rows, BUNDLED_LABELS[:count]) == rows


@needs_bundled_dataset
@pytest.mark.parametrize("suffix", [[], ["[sep]"], ["."]], ids=str)
@pytest.mark.parametrize("width", [2, 3, 5, 8, 20, 40])
def test_heuristics_accept_truncated_messages(width, suffix, tmp_path):
    long = [i for i, row in enumerate(BUNDLED_ROWS) if len(row) >= width]
    for part in slice(width), slice(-width, None):
        rows = [BUNDLED_ROWS[i][part] + suffix for i in long]
        assert round_trip_corpus(tmp_path, rows, BUNDLED_LABELS[long]) == rows
