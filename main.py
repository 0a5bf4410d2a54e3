"""SMS spam detection with multinomial Naive Bayes. It needs Python 3.15. To set up and run:

    python3.15 -m venv .venv && . .venv/bin/activate && pip install -r requirements.txt
    python main.py

The derivations and the proofs of Q4 are in the report: report.docx, made from docs/answers.md.

Part 1 defines all that is graded, in the assignment's symbols. It defines Q3 through `score`.
Part 2 returns the same values as `score` without retraining, and has sparse storage and exact ties.
Part 3 completes the default run: it reads the two files, writes the outputs, and ends in `main`.
The extensions follow. Other parts use them only through the names listed here.
Part 4 computes the statistics and tables of --analysis: `run_analysis`, `ANALYSIS_FILES`.
Part 5 reads and classifies raw text: `read_messages_file`, `TableOptions`, `run_classifier`; and
    for Part 6, `tokenize`, `is_sentence`, `WORD`, `COMMON_COLUMN_NAME`, `PANDAS_UNNAMED`, `Row`,
    `normalize_name`.
Part 6 detects a malformed corpus: `find_corpus_problems`, `resembles_messages_file`.
"""

import argparse
import atexit
import codecs
import csv
import errno
import filecmp
import gc
import io
import logging
import math
import os
import random
import re
import signal
import string
import sys
import textwrap
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import filterfalse, groupby, islice, pairwise, takewhile
from numbers import Integral, Real
from pathlib import Path
from typing import Any, NamedTuple

# A lazy import runs at the first use of its name, so each job loads only the libraries it needs.
lazy import matplotlib  # A SyntaxError here means that Python is older than 3.15.
lazy import matplotlib.style
lazy import numpy as np
lazy import pandas as pd
lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure
lazy from matplotlib.font_manager import FontProperties, findfont, get_font
lazy from numpy.typing import NDArray

__version__ = "4.0.0"
__all__ = [
    "SpamFilter",
    "label_value",
    "metrics_table",
    "prediction_table",
    "read_inputs",
    "read_messages",
    "solve",
    "tokenize",
    "vocabulary_table",
]

# ==== Part 1. The assignment ======================================================================

# ---- Q1: probability -----------------------------------------------------------------------------

type FloatArray = NDArray[np.float64]


def one_turnover_probability(n: int = 8, p: Fraction = Fraction("0.6")) -> Fraction:
    """Q1.1: return P(k wins and then n - k losses, or the reverse), summed over 0 < k < n."""
    return Fraction(sum(2 * p**k * (1 - p) ** (n - k) for k in range(1, n)))


def deuce_probability(p: FloatArray) -> FloatArray:
    """Q1.2: return the solution W of W = p² + 2p(1 - p) W: two points for A, or deuce again."""
    return p**2 / (p**2 + (1 - p) ** 2)


def draw_deuce(figure: Figure) -> None:
    """Q1.2: plot the probability of winning from deuce against that of winning a point."""
    p = np.linspace(0, 1, 201)
    axes = figure.subplots()
    axes.plot(p, deuce_probability(p), label="From deuce: p² / (p² + (1 - p)²)")
    axes.plot(p, p, "k:", label="If one point decided: p")
    axes.set(title="Q1.2: the probability of winning a game from deuce", xlim=(0, 1), ylim=(0, 1))
    axes.set(xlabel="p, the probability that A wins a point", ylabel="P(A wins the game)")
    axes.legend(loc="upper left")


# ---- Q2.1: the vocabulary and the count matrix ---------------------------------------------------


def build_vocabulary(messages: list[list[str]]) -> dict[str, int]:
    """Map each word of messages to its feature index j, in order of first appearance."""
    words = dict.fromkeys([*message for message in messages])
    return {word: j for j, word in enumerate(words)}


def count_words(messages: list[list[str]], vocabulary: dict[str, int]) -> SparseCounts:
    """Return the sparse matrix M, where M[i, j] is the count of word j in message i."""
    lengths = [len(message) for message in messages]
    i = np.repeat(np.arange(len(messages)), lengths)
    j = np.array([vocabulary[word] for message in messages for word in message])
    return SparseCounts.from_coordinates(i, j, shape=(len(messages), len(vocabulary)))


# ---- Q2.2, Q2.3: Naive Bayes ---------------------------------------------------------------------

type IntArray = NDArray[np.int64]
type BoolArray = NDArray[np.bool_]
HAM, SPAM = 0, 1
CLASS_NAMES = "ham", "spam"


def train(M: SparseCounts, y: IntArray, alpha: float) -> NaiveBayes:
    """Count the N[y] messages of each class y, and the T[y, j] occurrences of word j in them."""
    N = np.array([np.sum(y == label) for label in (HAM, SPAM)])
    T = np.array([M.compute_column_sums(y == label) for label in (HAM, SPAM)])
    return NaiveBayes(N, T, alpha)


@dataclass
class NaiveBayes:
    """Multinomial Naive Bayes. MLE (Q2.2) is α = 0, and Laplace smoothing (Q2.3) is α = 1."""

    N: IntArray
    T: IntArray
    alpha: float

    def log_theta(self) -> FloatArray:
        """Return log θ, of shape (2, V), where θ = (T + α) / (Σ T + α V)."""
        token_totals = self.T.sum(axis=1, keepdims=True)
        V = self.T.shape[1]
        return log(self.T + self.alpha) - log(token_totals + self.alpha * V)

    def log_joint(self, M: SparseCounts) -> list[FloatArray]:
        """Equation 2.6: return log P(y) + Σ t log θ for each class y and each row t of M."""
        log_prior = log(self.N / self.N.sum())
        log_theta = self.log_theta()
        # The sparse product skips the zeros of M, so 0 log 0 = 0. A dense one would give NaN.
        return [log_prior[y] + M @ log_theta[y] for y in (HAM, SPAM)]

    def predict(self, M: SparseCounts) -> BoolArray:
        """Return True for each row of M that is spam. A tie is spam, -inf against -inf included."""
        ham, spam = self.log_joint(M)
        y_pred = spam >= ham  # Provisional: rounding error can reverse a near tie.
        return resolve_near_ties(self, M, y_pred, ham, spam)


def log(x: NDArray[Any]) -> FloatArray:
    """Return the natural logarithm of x, with log 0 = -inf and no warning."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(x))


# ---- Q3: feature selection -----------------------------------------------------------------------
#
# `score` is the definition. `score_candidates` and `score_prefixes`, in Part 2, are incremental
# implementations that return its value for each candidate feature and for each k.

type Indices = list[int] | IntArray


def restrict_model(model: NaiveBayes, feature_indices: Indices) -> NaiveBayes:
    """Return the model trained on feature_indices alone: the same T, but a smaller Σ T and V."""
    return NaiveBayes(model.N, model.T[:, feature_indices], model.alpha)


def predict_with_features(model: NaiveBayes, M: SparseCounts, indices: Indices) -> BoolArray:
    """Return the predictions for the rows of M using only the features at indices."""
    return restrict_model(model, indices).predict(M.take_columns(indices))


def score(model: NaiveBayes, M: SparseCounts, y: IntArray, feature_indices: Indices) -> int:
    """Return the number of rows of M classified correctly using only feature_indices."""
    return int(np.sum(predict_with_features(model, M, feature_indices) == y))


class Selection(NamedTuple):
    """Feature indices in the order of selection, and the test accuracy after each."""

    feature_indices: IntArray
    accuracy: FloatArray

    def get_best_features(self) -> IntArray:
        """Return the shortest prefix of feature_indices that reaches the maximum accuracy."""
        return self.feature_indices[: self.accuracy.argmax() + 1]


def forward_selection(model: NaiveBayes, M: SparseCounts, y: IntArray) -> Selection:
    """Q3.1: add the feature with the highest score, the first on a tie, until there is no gain."""
    candidates = list(range(M.shape[1]))
    selected: list[int] = []
    best_scores: list[int] = []
    while candidates:
        scores = score_candidates(model, M, y, selected, candidates)
        # The first feature needs no gain: alone, its θ is 1, and the prior decides.
        if selected and scores.max() <= best_scores[-1]:
            break
        selected.append(candidates.pop(scores.argmax()))
        best_scores.append(int(scores.max()))
    return Selection(np.array(selected, int), np.array(best_scores) / len(y))


def frequency_selection(model: NaiveBayes, M: SparseCounts, y: IntArray) -> Selection:
    """Q3.2: score the k most frequent features, for every k."""
    ranked_features = rank_features_by_frequency(model)
    scores = score_prefixes(model, M, y, ranked_features)
    return Selection(ranked_features, scores / len(y))


def rank_features_by_frequency(model: NaiveBayes) -> IntArray:
    """Return the feature indices by descending training count, with ties in index order."""
    return np.argsort(model.T.sum(axis=0), stable=True, descending=True)


# ---- Q2 and Q3, from the messages to the accuracies ----------------------------------------------


class Answers(NamedTuple):
    """The inputs and results of `solve`. The first train_size messages are the training set."""

    messages: list[list[str]]
    y: IntArray
    train_size: int
    vocabulary: dict[str, int]
    M: SparseCounts
    model: NaiveBayes
    Vr: IntArray
    forward: Selection
    frequency: Selection
    predictions: dict[str, BoolArray]
    accuracy: dict[str, float]

    def __repr__(self) -> str:
        return f"Answers(accuracy={self.accuracy})"


def solve(
    messages: Iterable[list[str]],
    labels: Iterable[int],
    train_size: int | None = None,
    alpha: float = 1,
    min_count: int = 10,
) -> Answers:
    """Answer Q2 and Q3.

    Args:
        messages: A list of tokens for each message.
        labels: 0 (ham) or 1 (spam) for each message.
        train_size: The number of leading messages to train on; by default 4,460 in every 5,572.
        alpha: The smoothing parameter α of Q2.3 and Q3.
        min_count: The minimum word count for the reduced vocabulary Vr.

    Returns:
        The Answers, whose `accuracy` maps each model's name to its test accuracy.
    """
    messages, y = validate_dataset(messages, labels)
    if train_size is None:
        train_size = round(len(messages) * 4460 / 5572)
    validate_parameters(messages, y, train_size, alpha, min_count)

    # Q2.1
    vocabulary = build_vocabulary(messages)
    M = count_words(messages, vocabulary)
    M_train, M_test = M[:train_size], M[train_size:]
    y_train, y_test = y[:train_size], y[train_size:]

    # Q2.2 and Q2.3
    mle = train(M_train, y_train, alpha=0)
    model = NaiveBayes(mle.N, mle.T, float(alpha))  # The same counts, smoothed.
    predictions = {"mle": mle.predict(M_test), "laplace": model.predict(M_test)}

    # Q3.1 and Q3.2
    Vr = np.flatnonzero(M.compute_column_sums() >= min_count)
    model_r = restrict_model(model, Vr)
    M_r = M_test.take_columns(Vr)
    forward = forward_selection(model_r, M_r, y_test)
    frequency = frequency_selection(model_r, M_r, y_test)
    if len(Vr):
        for name, selection in ("forward", forward), ("frequency", frequency):
            predictions[name] = predict_with_features(model_r, M_r, selection.get_best_features())

    accuracy = {name: float(np.mean(y_pred == y_test)) for name, y_pred in predictions.items()}
    return Answers(
        messages, y, train_size, vocabulary, M, model, Vr, forward, frequency, predictions, accuracy
    )


# ---- The graded files ----------------------------------------------------------------------------

type OutputFiles = dict[str, Iterable[bytes | bytearray]]
FEATURE_SET_FILE = "feature_set.csv"


def build_graded_files(answers: Answers) -> OutputFiles:
    """Map the name of each graded file to its content, which `write_outputs` writes."""
    return {
        FEATURE_SET_FILE: encode_dense_csv(answers.M),  # Q2.1
        "test_accuracy.csv": encode_lines([answers.accuracy["mle"]]),  # Q2.2
        "test_accuracy_laplace.csv": encode_lines([answers.accuracy["laplace"]]),  # Q2.3
        "forward_selection.csv": encode_lines(answers.forward.feature_indices),  # Q3.1
        "frequency_selection.csv": encode_lines(answers.frequency.accuracy),  # Q3.2
        "deuce_probability.png": render_png(draw_deuce, (6, 4.8)),  # Q1.2
    }


# ==== Part 2. Sparse storage, exact ties and incremental scoring ==================================

# ---- The sparse count matrix ---------------------------------------------------------------------


@dataclass
class SparseCounts:
    """A matrix in coordinate format, sorted by row: M[row[e], col[e]] = data[e] for entry e."""

    row: IntArray
    col: IntArray
    data: IntArray
    shape: tuple[int, int]

    @staticmethod
    def from_coordinates(row: IntArray, col: IntArray, shape: tuple[int, int]) -> SparseCounts:
        """Return the matrix that counts the occurrences of each pair (row[e], col[e])."""
        flat_indices = np.ravel_multi_index((row, col), shape)
        flat_indices, data = np.unique(flat_indices, return_counts=True)
        row, col = np.divmod(flat_indices, shape[1])
        return SparseCounts(row, col, data, shape)

    def __matmul__(self, vector: FloatArray) -> FloatArray:
        """Return M @ vector."""
        products = self.data * vector[self.col]
        return np.bincount(self.row, products, self.shape[0]).astype(float)

    def __getitem__(self, rows: slice) -> SparseCounts:
        """Return M[start:stop]."""
        if not isinstance(rows, slice) or rows.step not in (None, 1):
            raise ValueError(f"rows must be a slice with step 1; got {rows!r}. Use .toarray()")
        row_range = range(self.shape[0])[rows]
        first_entry, last_entry = np.searchsorted(self.row, [row_range.start, row_range.stop])
        entries = slice(first_entry, last_entry)
        row = self.row[entries] - row_range.start
        shape = len(row_range), self.shape[1]
        return SparseCounts(row, self.col[entries], self.data[entries], shape)

    def take_columns(self, indices: Indices) -> SparseCounts:
        """Return M[:, indices]."""
        new_indices = np.full(self.shape[1], -1)
        new_indices[indices] = np.arange(len(indices))
        is_kept = new_indices >= 0
        entries = np.flatnonzero(is_kept[self.col])
        col = new_indices[self.col[entries]]
        shape = self.shape[0], len(indices)
        return SparseCounts(self.row[entries], col, self.data[entries], shape)

    def compute_column_sums(self, row_mask: BoolArray | None = None) -> IntArray:
        """Return M[row_mask].sum(axis=0): each word's count in those rows, or in all rows."""
        data = self.data if row_mask is None else self.data * row_mask[self.row]
        return np.bincount(self.col, data, self.shape[1]).astype(np.int64)

    def compute_row_sums(self) -> FloatArray:
        """Return M.sum(axis=1): each message's length in tokens."""
        return np.bincount(self.row, self.data, self.shape[0]).astype(float)

    def toarray(self) -> IntArray:
        """Return M as a dense array."""
        array = np.zeros(self.shape, np.int64)
        array[self.row, self.col] = self.data
        return array


# ---- Exact ties ----------------------------------------------------------------------------------


def resolve_near_ties(
    model: NaiveBayes, M: SparseCounts, y_pred: BoolArray, ham: FloatArray, spam: FloatArray
) -> BoolArray:
    """Return y_pred, recomputed exactly where ham and spam are within rounding error."""
    lengths = M.compute_row_sums()
    margins = compute_rounding_bound(model, lengths) * lengths
    is_near_tie = (ham - margins < spam) & (spam < ham + margins)
    if not is_near_tie.any():
        return y_pred
    is_tie = has_equal_factors(model, M)
    y_pred[is_tie] = True
    for i in np.flatnonzero(is_near_tie & ~is_tie):
        y_pred[i] = predict_exactly(model, M[i : i + 1])
    return y_pred


def has_equal_factors(model: NaiveBayes, M: SparseCounts) -> BoolArray:
    """Return True for each row of M whose prior and whose words' θ are the same in both classes."""
    has_equal_totals = model.N[HAM] == model.N[SPAM] and model.T[HAM].sum() == model.T[SPAM].sum()
    count_differences = abs(model.T[SPAM] - model.T[HAM]).astype(float)
    return np.asarray(has_equal_totals & (M @ count_differences == 0))


def predict_exactly(model: NaiveBayes, message: SparseCounts) -> bool:
    """Return whether message is spam by equation 2.5, P(y) Π θ^t, evaluated in fractions."""
    alpha = Fraction(str(model.alpha))  # 0.1 is 1/10, not the nearest float.
    T = model.T[:, message.col].astype(object)  # Python integers cannot overflow.
    token_totals = model.T.sum(axis=1, keepdims=True).astype(object)
    V = model.T.shape[1]
    theta = (T + alpha) / (token_totals + alpha * V)
    ham, spam = model.N * (theta**message.data).prod(axis=1)
    return bool(spam >= ham)


def compute_rounding_bound(model: NaiveBayes, lengths: FloatArray) -> float:
    """Return an upper bound on the rounding error of spam - ham, per token of a message.

    No finite logarithm here exceeds L in magnitude. In each class, the sum of a message's n terms
    has an error of at most nεL per token, and the logarithms and products add less than 25εL.
    """
    count_bound = model.N.sum() + model.T.sum() + model.T.size
    L = 1 + abs(math.log(model.alpha or 1)) + math.log(count_bound)
    n = float(lengths.max()) + 1  # A candidate feature may add a term.
    return 2 * (n + 25) * sys.float_info.epsilon * L


# ---- Incremental scoring -------------------------------------------------------------------------
#
# Training on a subset of the features changes no T, only Σ T and V. So equation 2.6 for spam, minus
# the same for ham, is evidence - length · shift, where all messages share the shift:
#
#     evidence = log N_spam / N_ham + Σ t weight,  with weight = log (T_spam + α) / (T_ham + α)
#     shift    = log (Σ T_spam + α V) / (Σ T_ham + α V)
#
# A message is therefore spam if its threshold, evidence / length, is at least the shift. Where the
# two differ by less than the rounding bound, `score` is called instead.

logger = logging.getLogger(__name__)
BATCH_ENTRY_COUNT = 30_000  # The arrays of one batch fit in the CPU cache.


def score_candidates(
    model: NaiveBayes, M: SparseCounts, y: IntArray, selected: list[int], candidates: list[int]
) -> IntArray:
    """Return score(model, M, y, [*selected, j]) for each j in candidates, without retraining."""
    logger.info("forward selection, step %d", len(selected) + 1)
    if not selected:  # With one feature, θ = 1 in both classes, so all candidates have one score.
        return np.full(len(candidates), score(model, M, y, candidates[:1]))
    weights = compute_log_ratio(model.T + model.alpha)
    token_totals = model.T[:, selected].sum(axis=1, keepdims=True) + model.T
    V = len(selected) + 1
    shifts = compute_log_ratio(token_totals + model.alpha * V)  # One for each added feature.
    M_selected = M.take_columns(selected)
    evidence = compute_log_ratio(model.N) + M_selected @ weights[selected]
    lengths = M_selected.compute_row_sums()
    thresholds = compute_thresholds(evidence, lengths)
    bound = compute_rounding_bound(model, lengths)

    # First assume that no message contains the added feature, so that only the shift changes.
    correct_ham_counts = count_below(thresholds[y == HAM], shifts)
    correct_spam_counts = np.sum(y == SPAM) - count_below(thresholds[y == SPAM], shifts)
    scores = correct_ham_counts + correct_spam_counts
    lower_counts, upper_counts = count_below(thresholds, np.array([shifts - bound, shifts + bound]))
    has_near_tie = lower_counts < upper_counts

    # Then update each message i that contains feature j, t times: its prediction may flip.
    for start in range(0, len(M.data), BATCH_ENTRY_COUNT):
        batch = slice(start, start + BATCH_ENTRY_COUNT)
        i, j, t = M.row[batch], M.col[batch], M.data[batch]
        new_thresholds = (evidence[i] + t * weights[j]) / (lengths[i] + t)
        entry_shifts = shifts[j]
        y_assumed = thresholds[i] >= entry_shifts
        y_pred = new_thresholds >= entry_shifts
        flipped = np.flatnonzero(y_pred != y_assumed)
        is_correct = y_pred[flipped] == y[i[flipped]]
        np.add.at(scores, j[flipped], np.where(is_correct, 1, -1))
        is_near_tie = abs(new_thresholds - entry_shifts) < bound
        has_near_tie[j[is_near_tie]] = True

    has_near_tie[selected] = False
    for candidate in np.flatnonzero(has_near_tie).tolist():
        scores[candidate] = score(model, M, y, [*selected, candidate])
    return scores[candidates]


def score_prefixes(
    model: NaiveBayes, M: SparseCounts, y: IntArray, ranked_features: IntArray
) -> IntArray:
    """Return score(model, M, y, ranked_features[:k]) for k = 1, 2, ..., without retraining."""
    logger.info("frequency selection")
    weights = compute_log_ratio(model.T + model.alpha)
    prefix_sizes = np.arange(1, len(ranked_features) + 1)
    token_totals = model.T[:, ranked_features].cumsum(axis=1)
    shifts = compute_log_ratio(token_totals + model.alpha * prefix_sizes)
    evidence = np.full(len(y), compute_log_ratio(model.N))
    lengths = np.zeros(len(y))
    thresholds = compute_thresholds(evidence, lengths)
    bound = compute_rounding_bound(model, M.compute_row_sums())
    column_ends = np.bincount(M.col, minlength=M.shape[1]).cumsum()
    entries_by_column = np.split(np.argsort(M.col), column_ends)
    y_true = y == SPAM

    scores = np.zeros(len(ranked_features), np.int64)
    for k, j, shift in zip(prefix_sizes, ranked_features, shifts, strict=True):
        entries = entries_by_column[j]  # Only the messages that contain feature j change.
        i, t = M.row[entries], M.data[entries]
        evidence[i] += t * weights[j]
        lengths[i] += t
        thresholds[i] = evidence[i] / lengths[i]
        is_spam = thresholds >= shift + bound
        is_ham = thresholds < shift - bound
        if (is_spam | is_ham).all():
            scores[k - 1] = np.count_nonzero(is_spam == y_true)
        else:
            scores[k - 1] = score(model, M, y, ranked_features[:k])
    return scores


def compute_log_ratio(counts: NDArray[Any]) -> FloatArray:
    """Return log (counts[SPAM] / counts[HAM])."""
    return log(counts[SPAM]) - log(counts[HAM])


def compute_thresholds(evidence: FloatArray, lengths: FloatArray) -> FloatArray:
    """Return evidence / lengths, or ±inf for length 0, where the prior decides at any shift."""
    empty_thresholds = np.where(evidence >= 0, np.inf, -np.inf)
    return np.divide(evidence, lengths, out=empty_thresholds, where=lengths > 0)


def count_below(values: FloatArray, limits: FloatArray) -> IntArray:
    """Return, for each of limits, the number of values that are less than it."""
    return np.sort(values).searchsorted(limits)


# ---- Argument validation -------------------------------------------------------------------------

MIN_ALPHA = math.ulp(0)  # The smallest positive float.
MAX_ALPHA = 1e300  # A larger α could overflow in α V.
SHUFFLE_ADVICE = "if the rows are sorted by class, shuffle them (--shuffle)"


class UserError(ValueError):
    """An invalid argument or input file, described in one line."""


def validate_dataset(
    messages: Iterable[list[str]], labels: Iterable[int]
) -> tuple[list[list[str]], IntArray]:
    """Return messages as a list and labels as an integer array, or raise UserError."""
    messages = list(messages)
    for index, message in enumerate(messages):
        if not isinstance(message, (list, tuple, np.ndarray)):
            expected = "messages must contain only lists of tokens, as tokenize(text) returns"
            raise UserError(f"{expected}; got {message!r:.40} at index {index}")
        for token in message:
            if not (isinstance(token, str) and token):
                expected = "tokens must be non-empty strings, without padding or counts"
                raise UserError(f"{expected}; got {token!r:.40} in messages[{index}]")
    y = np.fromiter(labels, object)
    if len(messages) != len(y):
        actual = f"{len(messages):,} messages and {len(y):,} labels"
        raise UserError(f"messages and labels must have the same length; got {actual}")
    for index, label in enumerate(y):
        if not (np.isscalar(label) and label in (HAM, SPAM)):
            expected = "labels must contain only 0, 1, False or True"
            raise UserError(f"{expected}; got {label!r:.40} at index {index}")
    return messages, y.astype(int)


def validate_parameters(
    messages: list[list[str]], y: IntArray, train_size: Any, alpha: Any, min_count: Any
) -> None:
    """Raise UserError if train_size, alpha or min_count is invalid for messages and y."""
    # item() converts a numpy scalar to a Python number, which compares without overflow.
    if not (is_number(alpha, Real) and MIN_ALPHA <= np.array(alpha).item() <= MAX_ALPHA):
        expected = "a number above 0 and at most 1e300"
        raise UserError(f"alpha (--alpha) must be {expected}; got {alpha!r}")
    if not (is_number(min_count, Integral) and min_count > 0):
        raise UserError(f"min_count (--min-count) must be a positive integer; got {min_count!r}")
    if not (is_number(train_size, Integral) and 0 < train_size < len(y)):
        expected = f"an integer above 0 and below the message count, {len(y):,}"
        raise UserError(f"train_size (--train-size) must be {expected}; got {train_size!r}")
    validate_classes(messages, y, "dataset")
    validate_classes(messages[:train_size], y[:train_size], "training set", f"; {SHUFFLE_ADVICE}")


def is_number(value: object, number_type: type) -> bool:
    """Return whether value is an instance of number_type other than a bool."""
    return isinstance(value, number_type) and not isinstance(value, bool)


def validate_classes(
    messages: list[list[str]], y: IntArray, subject: str, advice: str = ""
) -> None:
    """Raise UserError unless messages, which subject names, has a non-empty one of each class."""
    for label, name in enumerate(CLASS_NAMES):
        if not any(len(messages[i]) for i in np.flatnonzero(y == label)):
            problem = f"has no non-empty message of class {name!r}"
            raise UserError(f"the {subject} ({len(y):,} rows) {problem}{advice}")


def find_missing_class(y: IntArray) -> str | None:
    """Return the name of a class that y lacks, if there is one."""
    return next((name for label, name in enumerate(CLASS_NAMES) if label not in y), None)


# ==== Part 3. The default run =====================================================================

# ---- Text files and labels -----------------------------------------------------------------------

MAX_FILE_SIZE = 100 * 10**6
DELIMITERS = ",;\t"
ENCODINGS_BY_BOM = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",  # Before UTF-16, whose BOM is a prefix of this one.
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def read_lines(path: Path, encoding: str | None) -> list[str]:
    """Return the lines of path, decoded as its BOM declares, or else by encoding or as UTF-8."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE_SIZE + 1)
    if len(data) > MAX_FILE_SIZE:
        raise UserError(f"{path} exceeds the size limit of {MAX_FILE_SIZE // 10**6} MB")
    encoding = ENCODINGS_BY_BOM.get(find_bom(data), "utf-8" if encoding is None else encoding)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = data.decode("latin-1")  # One character for each byte, to locate the error.
        if "\0" not in text:
            location = f"{path}, line {len(split_lines(text[: error.start + 1]))}"
            raise UserError(f"{location}: {describe_invalid_byte(error, encoding)}") from None
    except LookupError, UnicodeError:
        expected = "the name of a text encoding, such as cp1252"
        raise UserError(f"encoding (--encoding) must be {expected}; got {encoding!r}") from None
    if "\0" in text:
        location = f"{path}, line {len(split_lines(text[: text.index('\0') + 1]))}"
        causes = "the file is binary or corrupt, or needs --encoding, as for utf-16-le"
        raise UserError(f"{location}: a NUL byte; {causes}")
    # Concatenated files contain a BOM (U+FEFF) at each boundary.
    return split_lines(text.replace("\ufeff", ""))


def find_bom(data: bytes) -> bytes:
    """Return the BOM at the start of data, or b'' if there is none."""
    return next(filter(data.startswith, ENCODINGS_BY_BOM), b"")


def describe_invalid_byte(error: UnicodeDecodeError, encoding: str) -> str:
    """Return the byte at which decoding by encoding raised error, and the remedy."""
    problem = f"byte {error.object[error.start]:#x} is not valid {encoding}"
    if find_bom(error.object):
        return f"{problem}, which the file's BOM declares; save the file in one encoding"
    examples = " or ".join(sorted({"cp1252", "gb18030", "utf-8"} - {codecs.lookup(encoding).name}))
    return f"{problem}; set encoding (--encoding) to the file's own, such as {examples}"


def split_lines(text: str) -> list[str]:
    """Split text at LF, CRLF and CR, and end each line in LF."""
    # On Windows, csv.writer ends every line in CRCRLF unless the file has newline="".
    if text.count("\r") == 2 * text.count("\n") == 2 * text.count("\r\r\n"):
        text = text.replace("\r\r\n", "\n")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return [f"{line}\n" for line in text.removesuffix("\n").split("\n")]


def parse_csv(lines: list[str], delimiter: str, **dialect: Any) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's first line number and its fields, or raise csv.Error(line_number)."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, **dialect)
    line_number = 1
    try:
        for fields in reader:
            yield line_number, fields
            line_number = reader.line_num + 1
    except csv.Error:
        raise csv.Error(line_number) from None


LABEL_VALUES = {"ham": 0, "spam": 1, "false": 0, "true": 1, "0": 0, "1": 1, "0.0": 0, "1.0": 1}
EXPECTED_LABEL = "expected a label (0, 1, ham, spam, False or True)"


def label_value(token: str) -> float | str:
    """Convert a label to its number.

    Args:
        token: A lowercase field, such as "spam", "false" or "1.0".

    Returns:
        0 for ham, 1 for spam, the value of any other number, and otherwise token itself.
    """
    if "_" in token:  # float reads 0_1 as 1.
        return token
    with suppress(ValueError):
        return float(LABEL_VALUES.get(token, token))
    return token


def is_label(token: str) -> bool:
    """Return whether token is a spelling of ham or spam."""
    return label_value(token) in (HAM, SPAM)


def parse_labels(tokens: Iterable[str]) -> dict[str, int]:
    """Map each of tokens that is a spelling of ham or spam to its class."""
    return {token: int(label_value(token)) for token in filter(is_label, set(tokens))}


MISSING_VALUES = "", "na", "n/a", "nan", "null", "none"


def is_missing(token: str) -> bool:
    """Return whether token is empty, or a spelling of a missing value."""
    return token.removeprefix("#") in MISSING_VALUES  # A spreadsheet writes #N/A.


def is_number_or_missing(token: str) -> bool:
    """Return whether token is a number or a missing value. ham and spam are neither."""
    is_numeric = not isinstance(label_value(token), str)
    return is_missing(token) or (is_numeric and token not in CLASS_NAMES)


def normalize_text(text: str) -> str:
    """Return text in lowercase and in Unicode normal form NFC."""
    return unicodedata.normalize("NFC", text.lower())


class Memo(dict[Any, Any]):
    """A memoized function f, called as f[x], which is faster than functools.cache's f(x)."""

    def __init__(self, function: Callable[[Any], Any], max_size: int = 2**16) -> None:
        self.function = function
        self.max_size = max_size

    def __missing__(self, key: Any) -> Any:
        if len(self) > self.max_size:
            self.clear()
        return self.setdefault(key, self.function(key))


def is_same_file(first: Path, second: Path) -> bool:
    """Return whether two paths name one file. Some Windows drives give every file inode 0."""
    return first.samefile(second) if first.stat().st_ino else first.resolve() == second.resolve()


# ---- The corpus and labels files -----------------------------------------------------------------


def read_inputs(
    corpus: str | Path, labels: str | Path, as_is: bool = False, encoding: str | None = None
) -> tuple[list[list[str]], IntArray]:
    """Read a tokenized corpus and its labels.

    Args:
        corpus: The path of a file with one message per line and one token per field.
        labels: The path of a file with one label per line.
        as_is: Whether to skip the heuristic checks for malformed files.
        encoding: The encoding of each file that has no BOM; by default UTF-8.

    Returns:
        A list of tokens for each message, and an array of their labels: 0 (ham) or 1 (spam).
    """
    corpus, labels = Path(corpus), Path(labels)
    lines = read_lines(corpus, encoding)
    messages, fields = parse_rows(lines, corpus)
    y = read_labels(labels, encoding, as_is)
    if is_same_file(corpus, labels):
        raise UserError(f"corpus and labels must be different files; got {corpus} for both")
    if not as_is:
        for problem in find_corpus_problems(lines, messages, fields, y):
            raise UserError(f"{corpus} {problem}. If the file is correct, add --as-is")
    return align_rows_with_labels(messages, len(y), corpus, labels), y


def parse_rows(lines: list[str], path: Path) -> tuple[list[list[str]], Collection[str]]:
    """Return the tokens of each line, and the distinct fields before normalization."""
    tokens_by_field = Memo(normalize_field, max_size=sys.maxsize)
    rows = []
    try:
        for _, fields in split_fields(lines):
            tokens = map(tokens_by_field.__getitem__, fields)
            rows.append(list(filter(None, tokens)))
    except csv.Error:
        cause = f"an unclosed quote, or a field over {csv.field_size_limit():,} characters"
        raise UserError(f"{path}, line {len(rows) + 1}: {cause}") from None
    if not any(rows):
        raise UserError(f"{path} is empty")
    return rows, tokens_by_field.keys()


def split_fields(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Return each line's number and fields, split at the most frequent delimiter in lines."""
    delimiter = max(DELIMITERS, key="".join(lines).count)
    return parse_csv(lines, delimiter)


def normalize_field(field: str) -> str:
    """Return the token in field. Raise csv.Error if an unclosed quote made it span lines."""
    if "\n" in field:
        raise csv.Error("unclosed quote")
    return normalize_text(field.strip())


def read_labels(path: Path, encoding: str | None, as_is: bool) -> IntArray:
    """Return a 0 or 1 for each line of path that is neither blank nor the header."""
    lines = read_lines(path, encoding)
    rows, _ = parse_rows(lines, path)
    first_index = next(index for index, row in enumerate(rows) if row)
    labels_by_token = parse_labels(*row for row in rows)
    labels = []
    for index, row in enumerate(rows):
        problem = None
        if len(row) > 1:
            cause = "is there an index column, or are the two files swapped?"
            problem = f"expected 1 field, got {len(row)}; {cause}"
        elif not row:
            if '"' in lines[index] and not as_is:  # pandas writes a missing value as "".
                problem = "the label is missing; --as-is skips such a line"
        elif row[0] in labels_by_token:
            labels.append(labels_by_token[row[0]])
        elif index != first_index or not is_name(row[0]):
            problem = f"{EXPECTED_LABEL}, got '{row[0]:.40}'"
        if problem:
            raise UserError(f"{path}, line {index + 1}: {problem}")
    return np.array(labels, np.int64)


NAME_START = re.compile(r"[# ]*([a-z_]|[^\0-\x7f])")  # A letter, _ or any non-ASCII character.


def is_name(token: str) -> bool:
    """Return whether token is a name, such as `# label`, and not a number or a missing value."""
    return bool(NAME_START.match(token)) and not is_number_or_missing(token)


def align_rows_with_labels(
    rows: list[list[str]], label_count: int, corpus: Path, labels: Path
) -> list[list[str]]:
    """Return label_count rows. Keep all trailing blank rows or none: a few could hide a gap."""
    blank_count = next(index for index, row in enumerate(reversed(rows)) if row)
    row_count = len(rows) - blank_count
    if label_count in (row_count, len(rows)):
        return rows[:label_count]
    if row_count > label_count:
        causes = "a title, header or extra blank row in the corpus, or a missing label"
    else:
        causes = "a missing row in the corpus, or an extra label, such as the header 0 or spam"
        if blank_count:
            causes += ", or too many trailing blank lines: either all are messages, or none"
    blanks = f" and then {blank_count:,} blank" if blank_count else ""
    counts = f"{corpus} has {row_count:,} rows{blanks} but {labels} has {label_count:,} labels"
    raise UserError(f"{counts}; look for {causes}")


# ---- Metrics. An undefined value is NaN. ---------------------------------------------------------

MODEL_NAMES = "mle", "laplace", "forward", "frequency"
COUNT_METRICS = "tp", "fp", "fn", "tn"
METRIC_NAMES = *COUNT_METRICS, "accuracy", "error_rate", "precision", "recall", "f_measure"


def tabulate_metrics(answers: Answers) -> list[list[str | float]]:
    """Return the rows of metrics.csv, header first. With an empty Vr, the selections' are NaN."""
    y_test = answers.y[answers.train_size :]
    predictions = {"always_ham": np.full(len(y_test), False), **answers.predictions}
    rows: list[list[str | float]] = [["model", *METRIC_NAMES]]
    for name in "always_ham", *MODEL_NAMES:
        if name in predictions:
            rows.append([name, *compute_metrics(predictions[name], y_test)])
        else:
            rows.append([name, *[math.nan] * len(METRIC_NAMES)])
    return rows


def compute_metrics(y_pred: BoolArray, y_true: IntArray) -> list[float]:
    """Return the values of METRIC_NAMES for y_pred, with spam as the positive class."""
    is_spam = y_true == SPAM
    tp = int(np.sum(y_pred & is_spam))
    fp = int(np.sum(y_pred & ~is_spam))
    fn = int(np.sum(~y_pred & is_spam))
    tn = int(np.sum(~y_pred & ~is_spam))
    accuracy = (tp + tn) / len(y_true)
    error_rate = (fp + fn) / len(y_true)
    precision = divide_or_nan(tp, tp + fp)
    recall = divide_or_nan(tp, tp + fn)
    f_measure = divide_or_nan(2 * precision * recall, precision + recall)
    return [tp, fp, fn, tn, accuracy, error_rate, precision, recall, f_measure]


def divide_or_nan(numerator: float, denominator: float) -> float:
    """Return numerator / denominator, or NaN if denominator is 0."""
    return numerator / denominator if denominator else math.nan


# ---- Figures -------------------------------------------------------------------------------------


def draw_selections(answers: Answers, figure: Figure) -> None:
    """Q3: plot the test accuracy by forward step, and by k."""
    if not len(answers.Vr):
        figure.text(0.5, 0.5, "No word occurs often enough to be selected", ha="center")
        return
    margins = {"left": 0.14, "right": 0.97, "top": 0.95, "bottom": 0.07, "hspace": 0.3}
    forward_axes, frequency_axes = figure.subplots(2, sharey=True, gridspec_kw=margins)
    draw_accuracy_curve(forward_axes, "Q3.1: forward selection", answers.forward)
    draw_accuracy_curve(frequency_axes, "Q3.2: frequency selection", answers.frequency)
    annotate_steps(forward_axes, format_forward_words(answers), answers.forward.accuracy)


def draw_accuracy_curve(axes: Axes, title: str, selection: Selection) -> None:
    """Plot the accuracy of selection against the feature count, with a marker at the maximum."""
    best_k = len(selection.get_best_features())
    best_accuracy = selection.accuracy.max()
    axes.plot(range(1, len(selection.accuracy) + 1), selection.accuracy)
    axes.plot(best_k, best_accuracy, "ro")
    axes.set_title(f"{title}, best {best_accuracy:.4f} at k = {best_k:,}")
    axes.set(xlabel="Words, k", ylabel="Test accuracy")
    axes.set_ymargin(0.12)  # Space for the annotations below the curve.
    axes.locator_params("x", integer=True, min_n_ticks=1, nbins=5)
    axes.locator_params("y", nbins=4)


MAX_ANNOTATION_COUNT = 40  # More would overlap.
MAX_ANNOTATION_LENGTH = 12


def annotate_steps(axes: Axes, words: list[str], accuracies: FloatArray) -> None:
    """Write each word below its point, unless there are too many or the font lacks a glyph."""
    limit = MAX_ANNOTATION_LENGTH
    texts = [word if len(word) <= limit else word[: limit - 1] + "…" for word in words]
    font = get_font(findfont(FontProperties()))
    has_glyphs = all(font.get_char_index(ord(character)) for character in "".join(texts))
    if len(texts) > MAX_ANNOTATION_COUNT or not has_glyphs:
        return
    for k, (text, accuracy) in enumerate(zip(texts, accuracies, strict=True), 1):
        axes.text(k, accuracy, f"{text}  ", rotation=90, va="top", size=8, parse_math=False)


FAST_STYLE = {"axes.titley": 1, "text.hinting": "no_hinting"}  # Skips title layout and hinting.


def render_png(draw: Callable[[Figure], None], figsize: tuple[float, float]) -> Iterator[bytes]:
    """Yield the PNG of what draw draws, in the default style and without a display."""
    load_matplotlib()
    buffer = io.BytesIO()
    with matplotlib.style.context(["default", FAST_STYLE]):
        figure = Figure(figsize)
        draw(figure)
        figure.savefig(buffer, format="png", pil_kwargs={"compress_level": 1})
    yield buffer.getvalue()


def load_matplotlib() -> None:
    """Import matplotlib even if MPLBACKEND, which Jupyter exports, names a missing backend."""
    if "matplotlib" in sys.modules or not os.environ.get("MPLBACKEND"):
        return
    backend = os.environ.pop("MPLBACKEND")
    try:
        rc_params = matplotlib.rcParams  # This first use runs the lazy import.
    finally:
        os.environ["MPLBACKEND"] = backend
    with suppress(ValueError):
        rc_params["backend"] = backend


# ---- The contents of the output files, as lazy streams of bytes ----------------------------------


def encode_lines(values: Iterable[object]) -> Iterator[bytes]:
    """Yield each of values as a line that ends in LF on every platform."""
    return (f"{format_value(value)}\n".encode() for value in values)


def format_value(value: object) -> str:
    """Return a float to 6 decimals, '' for NaN, and any other value in full."""
    if not isinstance(value, float):
        return str(value)
    return "" if math.isnan(value) else f"{value:.6f}"


BLOCK_FIELD_COUNT = 2**19  # About 1 MB of text.
MAX_BLOCK_ROW_COUNT = 64  # Each insertion moves the rest of its block.


def encode_dense_csv(M: SparseCounts) -> Iterator[bytearray]:
    """Q2.1: yield M as CSV in blocks of rows, by writing its entries into a template of zeros."""
    row_count, V = M.shape
    block_row_count = min(BLOCK_FIELD_COUNT // V + 1, MAX_BLOCK_ROW_COUNT)
    zero_row = bytearray(b"0," * (V - 1) + b"0\n")
    for start in range(0, row_count, block_row_count):
        block = M[start : start + block_row_count]
        text = zero_row * block.shape[0]
        offsets = 2 * np.ravel_multi_index((block.row, block.col), block.shape)
        tens, units = np.divmod(block.data, 10)
        np.frombuffer(text, np.uint8)[offsets] = ord("0") + units
        for entry in np.flatnonzero(tens)[::-1]:  # In reverse, so the other offsets stay valid.
            offset = offsets[entry]
            text[offset:offset] = b"%d" % tens[entry]
        yield text


# ---- Writing the output files --------------------------------------------------------------------


def write_outputs(files: OutputFiles, output_directory: Path, input_paths: list[Path]) -> None:
    """Write files to temporary paths in output_directory, and rename them after all succeed."""
    prefix = f".sms-spam-bayes-{os.urandom(4).hex()}-"
    temporary_paths = {}
    with translate_write_errors(output_directory), ExitStack() as exit_stack:
        output_directory.mkdir(parents=True, exist_ok=True)
        for name in files:
            validate_output_path(output_directory / name, input_paths)
        for name, content in files.items():
            logger.info("writing %s", name)
            path = output_directory / name
            temporary_path = path.resolve().with_name(prefix + name)
            temporary_paths[path] = temporary_path
            exit_stack.callback(temporary_path.unlink, missing_ok=True)
            with translate_write_errors(path), temporary_path.open("wb") as file:
                with suppress(OSError):  # There is no previous file, or no support for modes.
                    temporary_path.chmod(path.stat().st_mode)
                file.writelines(content)
        rename_files(temporary_paths)


def rename_files(temporary_paths: dict[Path, Path]) -> None:
    """Rename each value to its key, following links. Finish on Ctrl-C, so that runs never mix."""
    try:
        for path, temporary_path in temporary_paths.items():
            with translate_write_errors(path):
                temporary_path.replace(path.resolve())
    except KeyboardInterrupt:
        remaining = {path: source for path, source in temporary_paths.items() if source.exists()}
        rename_files(remaining)
        raise


def validate_output_path(path: Path, input_paths: list[Path]) -> None:
    """Raise UserError if path is an input, a directory, a device, read-only or locked."""
    if not path.exists():
        return
    if any(is_same_file(path, input_path) for input_path in input_paths):
        raise UserError(f"{path} would overwrite an input file; choose another --out")
    if not path.is_file():
        raise UserError(f"cannot write {path}: it is not a regular file")
    with translate_write_errors(path):
        path.open("r+b").close()


@contextmanager
def translate_write_errors(path: Path) -> Iterator[None]:
    """Convert an OSError to a UserError that names path, not its temporary file."""
    try:
        yield
    except OSError as error:
        message = f"cannot write {path}: {error.strerror or error}"
        if error.errno == errno.EACCES:
            message += "; is it read-only, or open in another program?"
        raise UserError(message) from None


# ---- The summary ---------------------------------------------------------------------------------


def summarize_answers(answers: Answers, min_count: int) -> Iterator[str]:
    """Yield the summary's lines for Q1 to Q3."""

    def format_accuracy(model_name: str) -> str:
        accuracy = format_value(answers.accuracy[model_name])
        correct_count = np.sum(answers.predictions[model_name] == y_test)
        return f"accuracy {accuracy} ({correct_count:,} of {len(y_test):,})"

    message_count, V = answers.M.shape
    y_test = answers.y[answers.train_size :]
    split = f"{answers.train_size:,} train, {len(y_test):,} test ({y_test.sum():,} spam)"
    yield f"Q1.1  P(exactly one turnover in 8 matches) = {float(one_turnover_probability())}"
    yield "Q1.2  P(A wins from deuce) = p^2 / (p^2 + (1-p)^2)"
    yield f"Q2.1  {message_count:,} messages x {V:,} words; {split}"
    if missing_class := find_missing_class(y_test):
        yield f"Note  The test set has no {missing_class}, so accuracy misleads; see --shuffle"
    yield f"Q2.2  MLE: {format_accuracy('mle')}"
    yield f"Q2.3  Laplace, alpha = {answers.model.alpha:g}: {format_accuracy('laplace')}"
    if words := format_forward_words(answers):
        best_k = len(answers.frequency.get_best_features())
        yield f"Q3    Vr: the {len(answers.Vr):,} words that occur at least {min_count} times"
        yield f"Q3.1  Forward selection stops at step {len(words):,}: {format_accuracy('forward')}"
        yield format_paragraph("", ", ".join(words), max_lines=4)
        yield f"Q3.2  Frequency selection, best k = {best_k:,}: {format_accuracy('frequency')}"
    else:
        yield f"Q3    Nothing to select: no word occurs {min_count} times (see --min-count)"


def format_forward_words(answers: Answers) -> list[str]:
    """Return the words of Q3.1 in the order of selection, escaped for display."""
    words = list(answers.vocabulary)
    return [escape_nonprintable(words[j]) for j in answers.Vr[answers.forward.feature_indices]]


def align_columns(rows: list[list[str]]) -> Iterator[str]:
    """Yield rows with the first column aligned left, and the others right."""
    name_width, *widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *values in rows:
        yield " ".join([name.ljust(name_width), *map(str.rjust, values, widths, strict=True)])


def summarize_files(file_names: Collection[str], output_directory: Path) -> Iterator[str]:
    """Yield the names of the files written, and of stale output files in output_directory."""
    location = "" if output_directory == Path() else f" in {output_directory}"
    yield format_paragraph("Wrote", ", ".join(file_names) + location)
    skipped_names = [name for name in (FEATURE_SET_FILE, *ANALYSIS_FILES) if name not in file_names]
    stale_names = [name for name in skipped_names if (output_directory / name).exists()]
    if stale_names:
        yield format_paragraph("Note", f"Stale files of a previous run: {', '.join(stale_names)}")
    if set(file_names).isdisjoint(ANALYSIS_FILES):
        yield "More  --analysis adds statistics, and tables of the words and the predictions"


def format_paragraph(heading: str, text: str, max_lines: int | None = None) -> str:
    """Return text wrapped to 80 columns beside heading, without breaking a path or a word."""
    return textwrap.fill(
        escape_nonprintable(text),
        width=80,
        initial_indent=f"{heading:6}",
        subsequent_indent=" " * 6,
        break_long_words=False,
        break_on_hyphens=False,
        max_lines=max_lines,
    )


def escape_nonprintable(text: str) -> str:
    """Return text with an escape sequence for each non-printable character."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


# ---- The run of the assignment -------------------------------------------------------------------

type Options = argparse.Namespace


def run_assignment(options: Options) -> list[str]:
    """Answer every question, write the output files, and return the lines of the summary."""
    messages, y, line_numbers, paths, layout = read_dataset(options)
    if options.shuffle:  # RandomState gives the same order in every numpy release.
        order = np.random.RandomState(0).permutation(len(y))
        messages = [messages[i] for i in order]
        line_numbers = [line_numbers[i] for i in order]
        y = y[order]
    if not options.no_feature_set:
        validate_feature_set_size(messages)
    logger.info("counting and training")
    answers = solve(messages, y, options.train_size, options.alpha, options.min_count)
    missing_class = find_missing_class(y[answers.train_size :])
    if missing_class and options.messages and not options.shuffle:
        raise UserError(f"the test set has no message of class {missing_class!r}; {SHUFFLE_ADVICE}")

    metric_rows = [list(map(format_value, row)) for row in tabulate_metrics(answers)]
    files = build_graded_files(answers)
    files["metrics.csv"] = encode_lines(map(",".join, metric_rows))
    files["feature_selection.png"] = render_png(partial(draw_selections, answers), (6, 7))
    if options.no_feature_set:
        del files[FEATURE_SET_FILE]
    summary = [format_paragraph("Read", " and ".join(map(str, paths)) + layout)]
    summary += [*summarize_answers(answers, options.min_count), ""]
    summary += [*align_columns(metric_rows), ""]
    if options.analysis:
        analysis_files, analysis_summary = run_analysis(answers, line_numbers)
        files |= analysis_files
        summary += [*analysis_summary, ""]
    write_outputs(files, options.out, paths)
    return [*summary, *summarize_files(files, options.out)]


class Dataset(NamedTuple):
    """Messages, their labels and first lines, and the files and columns that they are from."""

    messages: list[list[str]]
    y: IntArray
    line_numbers: Sequence[int]
    paths: list[Path]
    layout: str = ""


def read_dataset(options: Options) -> Dataset:
    """Return the dataset in the messages file, or in the corpus and labels files, of options."""
    if options.messages:
        keys = options.label_column, options.text_column
        table_options = TableOptions(*keys, options.as_is, options.spam_label)
        return read_messages_file(options.messages, options.encoding, table_options)
    try:
        corpus, labels = resolve_input_paths(options.corpus, options.labels)
        messages, y = read_inputs(corpus, labels, options.as_is, options.encoding)
    except (UserError, FileNotFoundError) as error:
        if not resembles_messages_file(options.corpus or Path(DEFAULT_INPUT_NAMES[0])):
            raise
        advice = "for one file of labels and raw text, use --messages"
        raise UserError(f"{describe_error(error)} ({advice})") from None
    return Dataset(messages, y, range(1, len(y) + 1), [corpus, labels])


DEFAULT_INPUT_NAMES = "tokenized_corpus.csv", "labels.csv"


def resolve_input_paths(corpus: Path | None, labels: Path | None) -> list[Path]:
    """Return the paths of the user's two files, or of the bundled two, but never one of each."""
    if corpus and labels:
        return [corpus, labels]
    project_directory = Path(__file__).resolve().parent
    named_path = corpus or labels
    if not named_path and not any(map(os.path.lexists, DEFAULT_INPUT_NAMES)):
        return [project_directory / name for name in DEFAULT_INPUT_NAMES]
    default_corpus, default_labels = map(Path, DEFAULT_INPUT_NAMES)
    replaced_path = default_corpus if corpus else default_labels
    is_replaced = named_path and named_path.resolve() != replaced_path.resolve()
    if is_replaced and has_bundled_files(project_directory):
        advice = "name both --corpus and --labels"
        raise UserError(f"{named_path} would be paired with a bundled file; {advice}")
    return [corpus or default_corpus, labels or default_labels]


def has_bundled_files(project_directory: Path) -> bool:
    """Return whether the working directory is project_directory or has copies of its dataset."""
    copied_names, _, _ = filecmp.cmpfiles(".", project_directory, DEFAULT_INPUT_NAMES)
    return is_same_file(Path(), project_directory) or len(copied_names) == len(DEFAULT_INPUT_NAMES)


MAX_FEATURE_SET_SIZE = 10 * 10**9


def validate_feature_set_size(messages: list[list[str]]) -> None:
    """Raise UserError if feature_set.csv, at two bytes per field, would exceed its size limit."""
    if 2 * len(messages) * sum(map(len, messages)) <= MAX_FEATURE_SET_SIZE:
        return  # V is at most the number of tokens.
    size = 2 * len(messages) * len(build_vocabulary(messages))
    if size > MAX_FEATURE_SET_SIZE:
        limit = f"the limit of {MAX_FEATURE_SET_SIZE // 10**9} GB"
        problem = f"{FEATURE_SET_FILE} would take {size / 1e6:,.0f} MB, more than {limit}"
        raise UserError(f"{problem}; add --no-feature-set to write the other files")


def print_lines(lines: Iterable[str]) -> None:
    """Print and flush each line. Stop without an error if stdout is a closed pipe."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    for line in lines:
        try:
            print(line, flush=True)
        except OSError as error:
            # Redirect stdout to os.devnull, so that the flush at shutdown cannot fail.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows reports EINVAL.
                return
            raise


# ---- The command line ----------------------------------------------------------------------------

ASSIGNMENT_FLAGS = "shuffle", "no_feature_set", "analysis"
ASSIGNMENT_DEFAULTS = {"out": Path(), "train_size": None, "alpha": 1, "min_count": 10}


def parse_options(arguments: Sequence[str] | None) -> Options:
    """Return the options in arguments, or exit with status 2 if they are invalid."""
    parser = build_parser()
    arguments = sys.argv[1:] if arguments is None else arguments
    # As an option of the parser, -h would also match a message such as "-hello there".
    options = parser.parse_args(["--help" if text == "-h" else text for text in arguments])
    defaults = ASSIGNMENT_DEFAULTS | dict.fromkeys(ASSIGNMENT_FLAGS, False)
    if options.classify and (names := [name for name in defaults if name in options]):
        parser.error(f"--{names[0].replace('_', '-')} applies to the assignment, not to --classify")
    if options.classify and "-" in options.classify and len(options.classify) > 1:
        parser.error("--classify takes messages or -, not both")
    if options.messages and (options.corpus or options.labels):
        parser.error("--messages replaces --corpus and --labels; give one or the other")
    if not options.messages and (options.label_column or options.text_column or options.spam_label):
        parser.error("--label-column, --text-column and --spam-label need --messages")
    return argparse.Namespace(**defaults | vars(options))


def build_parser() -> argparse.ArgumentParser:
    """Return the parser of the command line. It omits the assignment's options that are absent."""
    description = "SMS spam detection with multinomial Naive Bayes."
    parser = argparse.ArgumentParser(description=description, add_help=False, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"sms-spam-bayes {__version__}")
    parser.add_argument("--help", action="help", help="show this help and exit (also -h)")

    description = "By default, the two files in the working directory, or else the bundled ones."
    add = parser.add_argument_group("input", description).add_argument
    add("--corpus", metavar="FILE", type=Path, help="tokenized messages (tokenized_corpus.csv)")
    add("--labels", metavar="FILE", type=Path, help="one per line: 0 = ham, 1 = spam (labels.csv)")
    add("--messages", metavar="FILE", type=Path, help="labels and raw text, instead of those two")
    add("--label-column", metavar="COLUMN", help="name or 1-based number of its label column")
    add("--text-column", metavar="COLUMN", help="name or 1-based number of its text column")
    add("--spam-label", metavar="VALUE", help="its label for spam; the one other label is ham")
    add("--encoding", metavar="NAME", help="encoding of files without a BOM (default: UTF-8)")
    add("--as-is", action="store_true", help="skip the heuristic checks for malformed input")

    add = parser.add_argument_group("assignment", argument_default=argparse.SUPPRESS).add_argument
    add("--out", metavar="DIR", type=Path, help="output directory (default: .)")
    add("--shuffle", action="store_true", help="shuffle the rows first, with a fixed seed")
    add("--train-size", metavar="N", type=int, help="rows to train on (default: 4460 in 5572)")
    add("--alpha", metavar="A", type=float, help="smoothing for Q2.3 and Q3 (default: 1)")
    add("--min-count", metavar="N", type=int, help="minimum word count for Vr (default: 10)")
    add("--no-feature-set", action="store_true", help="skip feature_set.csv")
    add("--analysis", action="store_true", help="also write statistics, a PCA plot and two tables")

    add = parser.add_argument_group("classification", "Replaces the assignment.").add_argument
    add("--classify", metavar="TEXT", nargs="+", action="extend", help="messages, or - for stdin")
    return parser


PROGRESS_DELAY_MILLISECONDS = 2000
PROGRESS_PADDING = " " * 20  # Overwrites the end of a longer previous message.


def install_progress_handler(exit_stack: ExitStack) -> None:
    """If stderr is a terminal, show the latest message of logger there during a long run."""
    handler = logging.StreamHandler()
    handler.terminator = PROGRESS_PADDING + "\r"
    handler.addFilter(logging.Filter(logger.name))  # Drops the libraries' messages.
    handler.addFilter(lambda record: record.relativeCreated > PROGRESS_DELAY_MILLISECONDS)
    exit_stack.callback(logging.root.removeHandler, handler)
    logging.root.addHandler(handler)
    exit_stack.callback(logger.setLevel, logger.level)
    logger.setLevel(logging.INFO if os.isatty(2) else logging.WARNING)
    exit_stack.callback(logger.info, PROGRESS_PADDING)  # Clears the line.


def install_signal_handlers(exit_stack: ExitStack) -> None:
    """Raise KeyboardInterrupt on SIGTERM and SIGHUP if their handler is SIG_DFL."""
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            with suppress(ValueError):  # Only the main thread may set a handler.
                signal.signal(number, signal.default_int_handler)
                exit_stack.callback(signal.signal, number, signal.SIG_DFL)


def describe_error(error: Exception) -> str:
    """Return a one-line description of error for the user."""
    match error:
        case OSError():
            return f"{error.filename or 'input or output'}: {error.strerror}"
        case ModuleNotFoundError():
            command = "python -m pip install -r requirements.txt"
            return f"{error.name} is missing; activate .venv, or run: {command}"
        case MemoryError():
            return "out of memory; close other programs, or use fewer messages"
    return str(error)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run with arguments, by default those of sys.argv, and return the exit status."""
    is_script = arguments is None
    try:
        options = parse_options(arguments)
        if is_script:
            atexit.register(gc.freeze)  # Skips the garbage collection at shutdown.
        with ExitStack() as exit_stack:  # Restores the handlers of a calling notebook.
            install_signal_handlers(exit_stack)
            install_progress_handler(exit_stack)
            lines = run_classifier(options) if options.classify else run_assignment(options)
        print_lines(lines)
        return 0
    except KeyboardInterrupt:
        if is_script:  # One line replaces the traceback.
            sys.excepthook = lambda *_: print("error: interrupted", file=sys.stderr)
        raise  # Termination by SIGINT also stops a shell's loop.
    except (UserError, OSError, ModuleNotFoundError, MemoryError) as error:
        print(f"error: {escape_nonprintable(describe_error(error))}", file=sys.stderr)
        return 1


# ==== Part 4. --analysis ==========================================================================

ANALYSIS_FILES = "analysis.csv", "vocabulary.csv", "predictions.csv", "pca.png"


def run_analysis(answers: Answers, line_numbers: Sequence[int]) -> tuple[OutputFiles, list[str]]:
    """Return the files that --analysis adds, and its lines of the summary."""
    logger.info("analysis")
    statistics, z = compute_statistics(answers)
    lines = ["measure,value"]
    summary = []
    for name, value, description in statistics:
        lines.append(f"{name},{format_value(value)}")
        summary.append(f"{name:27}{format_value(value) or 'undefined':>10}  {description}")
    contents = [
        encode_lines(lines),
        encode_spreadsheet_csv(vocabulary_table(answers)),
        encode_spreadsheet_csv(prediction_table(answers, line_numbers)),
        render_png(partial(draw_pca, z, answers.y[: answers.train_size]), (7, 5.5)),
    ]
    return dict(zip(ANALYSIS_FILES, contents, strict=True)), summary


# ---- Statistics and PCA. An undefined value is NaN. ----------------------------------------------


def compute_principal_components(M: SparseCounts) -> tuple[FloatArray, FloatArray]:
    """Q4: return the two largest eigenvalues, and z: the centered rows' projections on each w."""
    eigenvalues, eigenvectors = np.linalg.eigh(compute_covariance(M))  # In ascending order.
    variances = np.full(2, math.nan)
    z = np.zeros((2, M.shape[0]))
    for k in range(min(2, M.shape[1])):
        w = eigenvectors[:, -1 - k]
        sign = np.sign(w[abs(w).argmax()])  # -w is equivalent, so make the largest entry positive.
        variances[k] = max(0, eigenvalues[-1 - k])
        z[k] = M @ (sign * w)
    return variances, z - z.mean(axis=1, keepdims=True)


COVARIANCE_BLOCK_ROW_COUNT = 2000  # Bounds the memory of a dense block.


def compute_covariance(M: SparseCounts) -> FloatArray:
    """Return the sample covariance of the columns of M, (M'M - n mean mean') / (n - 1)."""
    n, V = M.shape
    gram = np.zeros((V, V))
    for start in range(0, n, COVARIANCE_BLOCK_ROW_COUNT):
        block = M[start : start + COVARIANCE_BLOCK_ROW_COUNT].toarray().astype(float)
        gram += block.T @ block
    sums = M.compute_column_sums()
    return (gram - np.outer(sums, sums) / n) / (n - 1)


def estimate_holdout_accuracy(answers: Answers) -> list[float]:
    """Return both selections' test accuracy when the training set's last fifth selects features."""
    M = answers.M.take_columns(answers.Vr)
    y = answers.y
    train_size = answers.train_size
    fit_size = train_size - train_size // 5
    validation = slice(fit_size, train_size)
    test = slice(train_size, None)
    fit_model = train(M[:fit_size], y[:fit_size], answers.model.alpha)
    if not (len(answers.Vr) and len(y[validation]) and fit_model.N.all()):
        return [math.nan, math.nan]
    model = restrict_model(answers.model, answers.Vr)
    accuracies = []
    for select_features in forward_selection, frequency_selection:
        selection = select_features(fit_model, M[validation], y[validation])
        correct_count = score(model, M[test], y[test], selection.get_best_features())
        accuracies.append(correct_count / len(y[test]))
    return accuracies


PCA_FEATURE_COUNT = 1000
PROJECTION_TOLERANCE = 1e-9  # A projection this close to 0 is 0 but for rounding error.
type Statistic = tuple[str, float, str]  # Its name, value and description.


def compute_statistics(answers: Answers) -> tuple[list[Statistic], FloatArray]:
    """Return the statistics of analysis.csv, and the training set's PCA projections z."""
    T = answers.model.T
    train_size = answers.train_size
    cosine = T[HAM] @ T[SPAM] / np.linalg.norm(T, axis=1).prod()

    lengths = pd.DataFrame({"length": answers.M.compute_row_sums(), "spam": answers.y})
    pearson = lengths.corr("pearson")["length"]["spam"]
    spearman = lengths.corr("spearman")["length"]["spam"]

    feature_count = min(PCA_FEATURE_COUNT, np.count_nonzero(T.sum(axis=0)))
    top_features = rank_features_by_frequency(answers.model)[:feature_count]
    variances, z = compute_principal_components(answers.M[:train_size].take_columns(top_features))
    is_right, is_top = z > -PROJECTION_TOLERANCE
    quadrant_counts = pd.crosstab([is_right, is_top], answers.y[:train_size])
    purity = quadrant_counts.max(axis=1).sum() / train_size

    bags_of_words = [tuple(sorted(message)) for message in answers.messages]
    training_bags = set(bags_of_words[:train_size])
    repeat_count = sum(bag in training_bags for bag in bags_of_words[train_size:])

    forward, frequency = estimate_holdout_accuracy(answers)
    statistics = [
        ("spam_ham_cosine", cosine, "similarity of the classes' word counts"),
        ("length_spam_pearson", pearson, "positive if spam is longer"),
        ("length_spam_spearman", spearman, "the same correlation, of ranks"),
        ("pc1_variance", variances[0], "variance along the first component"),
        ("pc2_variance", variances[1], "variance along the second component"),
        ("quadrant_purity", purity, "fraction in a quadrant's majority class"),
        ("repeated_test_messages", repeat_count, "test messages also in the training set"),
        ("forward_holdout_accuracy", forward, "features selected without the test set"),
        ("frequency_holdout_accuracy", frequency, "k selected without the test set"),
    ]
    return statistics, z


def draw_pca(z: FloatArray, y: IntArray, figure: Figure) -> None:
    """Q4: plot the projections z of the training messages, by class."""
    axes = figure.subplots(gridspec_kw={"left": 0.1, "right": 0.85})
    for label, name in enumerate(CLASS_NAMES):
        z1, z2 = z[:, y == label]
        axes.plot(z1, z2, ".", markersize=4, alpha=0.5, label=name)
    axes.axhline(0, color="gray", linewidth=0.5)
    axes.axvline(0, color="gray", linewidth=0.5)
    axes.set(title="Q4: the training messages", xlabel="First component", ylabel="Second component")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), markerscale=3)  # Outside the axes.


# ---- Tables --------------------------------------------------------------------------------------


def vocabulary_table(answers: Answers) -> pd.DataFrame:
    """Return vocabulary.csv as a data frame.

    Args:
        answers: The result of `solve`.

    Returns:
        A row for each column of M: its word, its training counts T, its index in Vr, and its
        step and rank in the two selections.
    """

    def number_features(feature_indices: IntArray, start: int) -> pd.Series[int]:
        numbers = range(start, start + len(feature_indices))
        return pd.Series(numbers, index=feature_indices, dtype="Int64")

    Vr = answers.Vr
    table = pd.DataFrame({"column": range(len(answers.vocabulary))})
    table["word"] = pd.Series(list(answers.vocabulary), dtype=object)
    table["ham_count"], table["spam_count"] = answers.model.T
    table["reduced_index"] = number_features(Vr, start=0)
    table["forward_step"] = number_features(Vr[answers.forward.feature_indices], start=1)
    table["frequency_rank"] = number_features(Vr[answers.frequency.feature_indices], start=1)
    return table


def prediction_table(answers: Answers, line_numbers: Iterable[int] | None = None) -> pd.DataFrame:
    """Return predictions.csv as a data frame.

    Args:
        answers: The result of `solve`.
        line_numbers: The input file's line number for each message; by default 1, 2, 3, ...

    Returns:
        A row for each test message: its line number, its label, each model's prediction and
        its tokens.
    """
    test = slice(answers.train_size, None)
    message_count = len(answers.y)
    # In a list, since pandas would align a Series by its index and not by position.
    lines = list(range(1, message_count + 1) if line_numbers is None else line_numbers)
    if len(lines) != message_count:
        raise UserError(f"line_numbers must have length {message_count:,}; got {len(lines):,}")
    table = pd.DataFrame({"line": lines[test], "label": answers.y[test]})
    for name in MODEL_NAMES:
        table[name] = pd.Series(answers.predictions.get(name), dtype="Int64")
    table["message"] = pd.Series(map(" ".join, answers.messages[test]), dtype=object)
    return table


def metrics_table(answers: Answers) -> pd.DataFrame:
    """Return metrics.csv as a data frame.

    Args:
        answers: The result of `solve`.

    Returns:
        A row for each model: its name, its confusion matrix and the metrics derived from that.
    """
    header, *rows = tabulate_metrics(answers)
    return pd.DataFrame(rows, columns=header).astype(dict.fromkeys(COUNT_METRICS, "Int64"))


def encode_spreadsheet_csv(table: pd.DataFrame) -> Iterator[bytes]:
    """Yield table as CSV with a BOM for Excel, and with an apostrophe before each formula."""
    field_start = r"(^|[;\t])"  # A spreadsheet may also use these as delimiters.
    formula_start = r'((?:[^\S\t]|")*[-=+@－＝＋＠])'  # After a tab, another field starts.
    table = table.replace(field_start + formula_start, r"\1'\2", regex=True)
    text = table.to_csv(index=False, lineterminator="\n")
    yield text.encode("utf-8-sig", "backslashreplace")


# ==== Part 5. --messages and --classify ===========================================================

# ---- Tokenization and folding --------------------------------------------------------------------


def tokenize(text: str) -> list[str]:
    """Split a message into tokens.

    Args:
        text: The raw text of the message.

    Returns:
        Its lowercase runs of letters, digits and apostrophes, and each wide character or emoji.
    """
    if not isinstance(text, str):
        raise UserError(f"text must be a string, or '' if it is missing; got {text!r:.40}")
    # NFKC would turn ´ into a space and an accent, and ™ and ℠ into letters.
    text = text.replace("´", "'").replace("™", " ").replace("℠", " ")
    text = unicodedata.normalize("NFKC", text)  # Maps full-width, bold and circled letters.
    return normalize_text(text.translate(translate_code_point)).split()


EMOJI = re.compile("[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")


@Memo
def translate_code_point(code_point: int) -> str:
    """Return the replacement for code_point that puts a space at each token boundary."""
    character = chr(code_point)
    category = unicodedata.category(character)
    name = unicodedata.name(character, "")
    if category == "Cf" or name.startswith("VARIATION SELECTOR"):  # Invisible, as a soft hyphen.
        return ""
    if character in "'‘’‛ʼ`":
        return "'"
    if character.isdecimal() or name.startswith("COMBINING"):
        return character
    if is_wide(character) or EMOJI.match(character) or name.startswith(("THAI", "LAO", "KHMER")):
        return " " if category[0] in "PZ" else f" {character} "  # P: punctuation, Z: spaces.
    return character if category[0] in "LMN" else " "  # L: letters, M: marks, N: numbers.


def is_wide(character: str) -> bool:
    """Return whether character is East Asian Wide, as Chinese, Japanese and Korean ones are."""
    return unicodedata.east_asian_width(character) == "W"


@Memo
def fold_token(token: str) -> str:
    """Return token with each character folded: cafe for café, and dont for don't."""
    return "".join(map(fold_character, token))


# Maps Persian kaf and yeh, dotless yeh and teh marbuta to Arabic kaf, yeh, yeh and heh.
ARABIC_EQUIVALENTS = str.maketrans("\u06a9\u06cc\u0649\u0629", "\u0643\u064a\u064a\u0647")


@cache
def fold_character(character: str) -> str:
    """Return a letter without case or accents, a digit in ASCII, and '' for a diacritic."""
    name = unicodedata.name(character, "")
    is_nonspacing = unicodedata.category(character) == "Mn"
    is_vowel_point = is_nonspacing and name.startswith(("ARABIC", "HEBREW"))
    if is_vowel_point or name.startswith(("COMBINING", "APOSTROPHE", "ARABIC TATWEEL")):
        return ""
    if character.isdecimal():
        return str(int(character))
    decomposed = unicodedata.normalize("NFD", character.upper().casefold())
    if decomposed == character or is_wide(character):
        return character.translate(ARABIC_EQUIVALENTS)
    return "".join(map(fold_character, decomposed))


# ---- The spam filter: the same Naive Bayes, on more features -------------------------------------

type Feature = str | tuple[str, str]
FILTER_ALPHA = 0.3
TOP_TOKEN_COUNT = 3


class Classification(NamedTuple):
    """The result of `SpamFilter.classify`."""

    label: str
    log_odds: float
    top_tokens: list[str]


class SpamFilter:
    """A classifier of raw text: the prior log-odds, plus a weight for each known feature."""

    def __init__(self, messages: Iterable[list[str]], labels: Iterable[int]) -> None:
        """Train the filter.

        Args:
            messages: A list of tokens for each message.
            labels: 0 (ham) or 1 (spam) for each message.
        """
        messages, y = validate_dataset(messages, labels)
        validate_classes(messages, y, "training set")
        features, T = count_features(messages, y)
        model = NaiveBayes(np.bincount(y), T, FILTER_ALPHA)
        ham, spam = model.log_theta()
        self.weights = dict[Feature, float](zip(features, (spam - ham).tolist(), strict=True))
        self.prior_log_odds = float(compute_log_ratio(model.N))
        self.word_weights = Memo(self.compute_word_weight)

    def classify(self, text: str) -> Classification:
        """Classify one message.

        Args:
            text: The raw text of the message.

        Returns:
            Its `label`, "ham" or "spam"; the natural `log_odds` of spam; and its `top_tokens`,
            the at most three tokens that most favor that label.
        """
        tokens = tokenize(text)
        words = [fold_token[token] for token in tokens]
        known_weights = filter(None, map(self.weights.get, extract_features(words)))
        log_odds = self.prior_log_odds + math.fsum(known_weights)
        is_spam = log_odds >= 0
        top_words = self.find_top_words(words, is_spam)
        top_tokens = [tokens[words.index(word)] for word in top_words]
        return Classification(CLASS_NAMES[is_spam], log_odds, top_tokens)

    def find_top_words(self, words: list[str], is_spam: bool) -> list[str]:
        """Return the distinct words whose weights most favor the predicted class, in that order."""
        ranked = sorted(dict.fromkeys(words), key=self.word_weights.__getitem__, reverse=is_spam)
        sign = 1 if is_spam else -1
        return [word for word in ranked[:TOP_TOKEN_COUNT] if sign * self.word_weights[word] > 0]

    def compute_word_weight(self, word: str) -> float:
        """Return the weight of word plus the weight of its digit run."""
        return self.weights.get(word, 0) + self.weights.get(encode_digit_run[word], 0)


def count_features(messages: list[list[str]], y: IntArray) -> tuple[list[Feature], IntArray]:
    """Return the features of messages, and T: the number of each class's messages with each."""
    ham, spam = class_counts = Counter[Feature](), Counter[Feature]()
    for message, label in zip(messages, y, strict=True):
        tokens = tokenize(" ".join(message))  # The same token boundaries as in classify.
        class_counts[label].update(extract_features([fold_token[token] for token in tokens]))
    features = list({**ham, **spam})
    T = np.array([[counts.get(feature, 0) for feature in features] for counts in class_counts], int)
    return features, T


LENGTH_BIN_WIDTH = 5


def extract_features(words: list[str]) -> set[Feature]:
    """Return the words, their bigrams with start and end markers, digit runs and binned length."""
    words = list(filter(None, words))  # A lone apostrophe folds to ''.
    if not words:
        return set()
    bigrams = pairwise(["^", *words, "$"])
    digit_runs = [encode_digit_run[word] for word in filterfalse(str.isalpha, words)]
    length_bin = f"length={len(words) // LENGTH_BIN_WIDTH}"
    return {*words, *bigrams, *filter(None, digit_runs), length_bin}


@Memo
def encode_digit_run(word: str) -> str:
    """Return one # for each digit in the longest run of digits in word."""
    digit_runs = re.findall(r"\d+", word)
    return "#" * max(map(len, digit_runs), default=0)


# ---- --classify, and standard input --------------------------------------------------------------


def run_classifier(options: Options) -> Iterator[str]:
    """Train the spam filter on all messages, and return a line for each text to classify."""
    messages, y, *_ = read_dataset(options)
    spam_filter = SpamFilter(messages, y)
    texts = read_standard_input() if options.classify == ["-"] else options.classify
    results = map(spam_filter.classify, texts)
    return (f"{label}\t{log_odds:.2f}\t{' '.join(tokens)}" for label, log_odds, tokens in results)


MAX_LINE_LENGTH = 10**6


def read_standard_input() -> Iterator[str]:
    """Yield each line of standard input as it arrives, decoded by its BOM or as UTF-8."""
    with open(0, "rb", closefd=False) as stream:
        if not (start := stream.peek()):  # On a terminal, another read would wait for input again.
            return
        bom = stream.read(len(find_bom(start)))
        text = io.TextIOWrapper(stream, ENCODINGS_BY_BOM.get(bom, "utf-8"), "replace")
        while line := text.readline(MAX_LINE_LENGTH + 1):
            if len(line.removesuffix("\n")) > MAX_LINE_LENGTH:
                limit = f"the limit of {MAX_LINE_LENGTH:,} characters"
                raise UserError(f"a line of standard input exceeds {limit}")
            yield line


# ---- A messages file: one table of labels and raw text -------------------------------------------

type ColumnKey = str | int | None  # A name, a 1-based number, or None to detect the column.


def read_messages(
    path: str | Path,
    label_column: ColumnKey = None,
    text_column: ColumnKey = None,
    encoding: str | None = None,
    as_is: bool = False,
    spam_label: str | int | None = None,
) -> tuple[list[list[str]], IntArray]:
    """Read a table of labels and raw text, and tokenize each text.

    Args:
        path: The path of a file delimited by commas, semicolons or tabs. A header is optional.
        label_column: The name or 1-based number of the labels' column; by default, detected.
        text_column: The same for the text's column.
        encoding: The file's encoding if it has no BOM; by default UTF-8.
        as_is: Whether to accept an ambiguous first row, surplus field or quoted line.
        spam_label: The label of the spam class, such as "yes". The one other label is ham.

    Returns:
        A list of tokens for each message, and an array of their labels: 0 (ham) or 1 (spam).
    """
    options = TableOptions(label_column, text_column, as_is, spam_label)
    dataset = read_messages_file(Path(path), encoding, options)
    return dataset.messages, dataset.y


class TableOptions(NamedTuple):
    """The parameters of `read_messages` that decide how a table is interpreted."""

    label_column: ColumnKey
    text_column: ColumnKey
    as_is: bool
    spam_label: str | int | None


def read_messages_file(path: Path, encoding: str | None, options: TableOptions) -> Dataset:
    """Return the dataset in the table at path."""
    lines = read_lines(path, encoding)
    previous_limit = csv.field_size_limit(MAX_FILE_SIZE)
    try:
        delimiter = detect_delimiter(lines)
        try:
            return extract_dataset(path, parse_table(lines, delimiter), options)
        except csv.Error:
            if delimiter != "\t":
                raise
        # In many tab-delimited files, as in the original collection, quotes are ordinary text.
        return extract_dataset(path, parse_table(lines, delimiter, quotechar=None), options)
    except (UserError, csv.Error) as error:
        problem = describe_undelimited_rows(lines, delimiter) or error
        raise UserError(f"{path}: {problem}") from None
    finally:
        csv.field_size_limit(previous_limit)


def extract_dataset(path: Path, parsed_table: Table, options: TableOptions) -> Dataset:
    """Return the tokens and the label of each record. Surplus fields belong to the text."""
    table = extract_records(parsed_table, options)
    label_index, text_index = find_columns(table, options)
    width = len(table.names)
    trailing_count = width - table.find_text_stop(text_index, label_index, width)
    min_width = text_index + 1 + trailing_count
    # The number of surplus fields varies, so a column after the text is counted from the end.
    label_offset = label_index if label_index < text_index else label_index - width
    for line_number, fields in table.rows.items():
        if len(fields) < min_width:
            raise table.build_error(line_number, f"expected {min_width} fields, got {len(fields)}")
    if not options.as_is:
        validate_quoted_lines(table, label_offset, min_width)
        validate_surplus_fields(table, range(-trailing_count, text_index), label_offset)
    y = parse_label_column(table, label_offset, options.spam_label)
    validate_label_name(table, label_offset, options.spam_label)
    texts = [fields[text_index : len(fields) - trailing_count] for fields in table.rows.values()]
    messages = [tokenize(" ".join(fields)) for fields in texts]
    layout = describe_layout(table, label_index, text_index, max(map(len, texts)))
    return Dataset(messages, y, list(table.rows), [path], f", {layout}")


def describe_layout(table: Table, label_index: int, text_index: int, text_width: int) -> str:
    """Return the summary's description of the header, the label column and the text's columns."""
    header = "a header" if table.header else "no header"
    label, text = (table.describe_columns([index]) for index in (label_index, text_index))
    continuation = f", continued up to field {text_index + text_width}" if text_width > 1 else ""
    return f"with {header}, the label in column {label} and the text in column {text}{continuation}"


def validate_quoted_lines(table: Table, label_offset: int, min_width: int) -> None:
    """Raise csv.Error if half the lines of one record are records too: quotes merged them."""
    labels = {*CLASS_NAMES, *map(normalize_name, set(table.get_column(label_offset)))} - {""}
    for line_number, fields in table.rows.items():
        if "\n" in (text := table.delimiter.join(fields)):
            lines = re.sub(r"\[[^][\n]*\]", "", text).lower().split("\n")  # [0, 1] is one value.
            rows = [line.split(table.delimiter) for line in lines if line.strip()]
            names = [row[label_offset].strip() for row in rows if len(row) >= min_width]
            if sum(name in labels for name in names) >= max(2, len(rows) / 2):
                problem = "a quoted text contains a record; fix an unmatched quote, or add --as-is"
                raise csv.Error(table.build_error(line_number, problem))


def validate_surplus_fields(table: Table, other_offsets: range, label_offset: int) -> None:
    """Raise UserError if a surplus field could be padding, or part of a column at other_offsets."""
    long_rows = {n: fields for n, fields in table.rows.items() if len(fields) > len(table.names)}
    other_columns = (table.get_column(offset) for offset in other_offsets if offset != label_offset)
    has_other_text = long_rows and any(map(has_letters, other_columns))
    for line_number, fields in long_rows.items():
        may_be_padding = -1 in other_offsets and not fields[-1].strip()  # -1 is the last column.
        if has_other_text or may_be_padding:
            problem = f"expected {len(table.names)} fields, got {len(fields)}"
            advice = "fix its delimiters, or add --as-is if the surplus is part of the text"
            raise table.build_error(line_number, f"{problem}; {advice}")


# ---- The labels of a messages file ---------------------------------------------------------------

SPAM_LABEL_ADVICE = "name the spam class with spam_label (--spam-label)"
HAM_WORDS = r"\b(is)?(ham|legit\w*|genuine|normal|safe|valid|benign|real|no[nt]? ?spam)\b"


def parse_label_column(table: Table, offset: int, spam_label: str | int | None) -> IntArray:
    """Return the label of each record at offset, or raise UserError at an invalid one."""
    fields = table.get_column(offset)
    names = {field: normalize_name(field) for field, _ in Counter(fields).most_common()}
    labels = map_labels(list(names.values()), spam_label)
    values = set(names.values())
    for row_index, (line_number, field) in enumerate(zip(table.rows, fields, strict=True)):
        if names[field] not in labels:
            problem = f"{EXPECTED_LABEL}, got {field!r:.40}"
            if spam_label is not None:
                problem = f"expected {spam_label!r} (--spam-label) or one other, got {field!r:.40}"
            elif len(values) == 2 and not any(map(is_missing_label, values)):
                problem += f"; for other labels, {SPAM_LABEL_ADVICE}"
            if row_index == 0 and not table.header and sum(map(bool, table.rows[line_number])) > 1:
                problem += "; if this line is the header, add --as-is or --label-column NAME"
            raise table.build_error(line_number, problem)
    y = np.array([labels[names[field]] for field in fields], np.int64)
    if missing_class := find_missing_class(y):
        raise UserError(f"expected labels of both classes, got no {missing_class}")
    return y


def map_labels(names: list[str], spam_label: str | int | None) -> dict[str, int]:
    """Map each valid label among names, which are in descending frequency, to its class."""
    if spam_label is not None:
        return map_two_labels(names, normalize_name(spam_label))
    labels = parse_labels(names)
    if list(labels) == ["spam"]:
        return map_two_labels(names, "spam")
    if len(labels) > 2 and "ham" not in labels:
        labels.pop("spam", None)  # Among 0 and 1, it is a repeated header.
    return labels


def map_two_labels(names: list[str], spam_name: str) -> dict[str, int]:
    """Map the names that equal spam_name to spam, and those that equal the first other to ham."""
    spam = label_value(spam_name)
    values = {name: label_value(name) for name in names if not is_missing_label(name)}
    ham = next((value for value in values.values() if value != spam), None)
    return {name: int(value == spam) for name, value in values.items() if value in (ham, spam)}


def is_missing_label(name: str) -> bool:
    """Return whether name is a missing value other than none, which can name the ham class."""
    return is_missing(name) and name != "none"


def validate_label_name(table: Table, offset: int, spam_label: str | int | None) -> None:
    """Raise UserError if the column at offset has 0 and 1, under a name such as isSafe."""
    name = table.header[offset] if table.header and spam_label is None else ""
    words = " ".join(re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)).lower()
    if re.search(HAM_WORDS, words) and "spam" not in map(normalize_name, table.get_column(offset)):
        raise UserError(f"in the column {name!r:.40}, 1 may mean ham; {SPAM_LABEL_ADVICE}")


# ---- The rows and the width of a messages file ---------------------------------------------------

LEADING_ROW_COUNT = 1000  # So many rows decide the delimiter, the titles and the word counts.
DELIMITER_DECLARATION = re.compile(r'"?sep=([,;\t])\W*', re.IGNORECASE)  # Excel's `sep=;` line.


class Table(NamedTuple):
    """A parsed messages file. An unnamed column's name is ''; with no header, each is None."""

    lines: list[str]
    delimiter: str
    rows: dict[int, list[str]]  # Each row's fields, by the line at which it starts.
    header: Sequence[str] = ()
    names: Sequence[str | None] = ()

    def get_column(self, offset: int) -> list[str]:
        """Return each row's field at offset, which counts from the end if it is negative."""
        return [fields[offset] for fields in self.rows.values()]

    def has_spaces_after_delimiters(self) -> bool:
        """Return whether every line of the rows has a space after a delimiter, as prose does."""
        lines = self.lines[min(self.rows) - 1 :]
        return all(f"{self.delimiter} " in line for line in lines if self.delimiter in line)

    def find_text_stop(self, text_index: int, label_index: int, limit: int) -> int:
        """Return the index after text_index and the unnamed columns that continue it, or limit."""
        indices = range(text_index + 1, limit)
        return next((i for i in indices if self.names[i] != "" or i == label_index), limit)

    def describe_columns(self, indices: Sequence[int], limit: int = 8) -> str:
        """Return the numbers and names of the columns at indices, up to limit of them."""
        texts = [f"{i + 1} ({self.names[i]:.40})" if self.names[i] else f"{i + 1}" for i in indices]
        remainder = f" and {len(texts) - limit:,} more" if texts[limit:] else ""
        return ", ".join(texts[:limit]) + remainder

    def build_error(self, line_number: int, problem: str) -> UserError:
        """Return an error that gives line_number, the start of that line, and problem."""
        line = self.lines[line_number - 1].rstrip("\n")
        return UserError(f"line {line_number}, {line[:60]!r}: {problem}")


def detect_delimiter(lines: list[str]) -> str:
    """Return the declared delimiter, or the one that splits the largest fraction of the rows."""

    def compute_split_fraction(delimiter: str) -> float:
        field_counts = (sum(map(bool, fields)) for _, fields in parse_csv(lines, delimiter))
        counts = list(islice(filter(None, field_counts), LEADING_ROW_COUNT))
        return sum(count > 1 for count in counts) / max(1, len(counts))

    if declaration := DELIMITER_DECLARATION.fullmatch(lines[0]):
        return declaration[1]
    return max("\t;,", key=compute_split_fraction)  # On a tie, the one that is rarest in text.


def describe_undelimited_rows(lines: list[str], delimiter: str) -> str | None:
    """Return the problem with lines if delimiter, the best one, splits at most half of the rows."""
    rows = [fields for _, fields in parse_csv(lines[:LEADING_ROW_COUNT], delimiter) if fields]
    split_count = sum(len(row) > 1 or "\n" in row[0] for row in rows)  # Or an unclosed quote.
    first_line = next(filter(None, map(str.strip, lines)), "")
    problem = f"no comma, semicolon or tab splits the rows; the first is {first_line[:60]!r}"
    return problem if first_line and split_count <= len(rows) / 2 else None


def parse_table(lines: list[str], delimiter: str, **dialect: Any) -> Table:
    """Return the table of the non-empty rows in lines, with its titles and header among them."""
    space_after_quote = re.compile(f'" +(?=[{delimiter}\n])')  # Strict mode would reject it.
    trimmed_lines = [space_after_quote.sub('"', line) if '" ' in line else line for line in lines]
    trimmed_lines[0] = "" if DELIMITER_DECLARATION.fullmatch(lines[0]) else trimmed_lines[0]
    table = Table(lines, delimiter, {})
    try:
        rows = parse_csv(trimmed_lines, delimiter, strict=True, **dialect)
        return table._replace(rows={n: fields for n, fields in rows if "".join(fields).strip()})
    except csv.Error as error:
        rule = "a quote must end its field, or be doubled inside a text, as R's write.csv does"
        raise csv.Error(table.build_error(error.args[0], f"malformed quoting; {rule}")) from None


def extract_records(table: Table, options: TableOptions) -> Table:
    """Return the records of table, with its header and a name for each column."""
    header_line = find_header(table, options)
    records = table._replace(rows={n: row for n, row in table.rows.items() if n > header_line})
    if not records.rows:
        raise UserError("expected labeled messages, got no records")
    header_row = table.rows.get(header_line, [])
    header = align_header(header_row, records) if header_row else []
    width = len(header) or count_columns(records, options)
    if width != len(header_row):  # Otherwise a trailing empty field is the last column's value.
        for fields in records.rows.values():
            del fields[max(width, measure_width(fields)) :]
    return records._replace(header=header, names=normalize_header(header) or [None] * width)


def align_header(header: list[str], records: Table) -> list[str]:
    """Return header with one field for each column, after removing trailing delimiters."""
    rows = records.rows.values()
    while all(len(fields) > len(header) and not fields[-1].strip() for fields in rows):
        for fields in rows:
            fields.pop()
    if has_row_names(records, len(header)):
        return ["", *header]
    if all(measure_width(fields) == len(header) for fields in rows):
        return header  # An unnamed last column that every record fills is not padding.
    return header[: measure_width(normalize_header(header))]


def measure_width(fields: list[str]) -> int:
    """Return the number of fields without the trailing blank ones."""
    width = len(fields)
    while width and not fields[width - 1].strip():
        width -= 1
    return width


def has_row_names(records: Table, header_width: int) -> bool:
    """Return whether each record starts with a row name that the header omits, as R writes it."""
    if any(len(fields) != header_width + 1 for fields in records.rows.values()):
        return False
    row_names = set(records.get_column(0))
    is_quoted = records.lines[min(records.rows) - 1].startswith('"')
    is_numbered = all(map(str.isdigit, row_names)) and not records.has_spaces_after_delimiters()
    return (is_quoted or is_numbered) and len(row_names) == len(records.rows)


WIDTH_QUANTILE = 0.1  # Most records may have surplus fields, but few lack a field.


def count_columns(records: Table, options: TableOptions) -> int:
    """Return the number of columns without a header. Fields beyond them continue the text."""
    rows = records.rows.values()
    widths = sorted(map(measure_width, rows))
    count = max(2, widths[int(WIDTH_QUANTILE * len(widths))])
    is_rectangular = len(set(map(len, rows))) == 1
    if widths[-1] <= count or not is_rectangular or is_split_text(records, count):
        return count
    text_parts = records.get_column(count - 1), [*fields[count:] for fields in rows]
    if options.text_column is not None or not all(map(has_letters, text_parts)):
        return widths[-1]
    if options.as_is:
        return count
    problem = f"the text could be in any of the columns {count}, {count + 1}"
    raise UserError(f"{problem}; set text_column (--text-column), or add --as-is to join them")


def is_split_text(records: Table, index: int) -> bool:
    """Return whether most fields at index start with a space, as a text does after a comma."""
    # csv.reader has removed the spaces that are not quoted, so the lines are searched too.
    fields = [(row[index], records.lines[n - 1]) for n, row in records.rows.items() if row[index]]
    count = sum(field[0] == " " or f"{records.delimiter} {field}" in line for field, line in fields)
    return count > len(fields) / 2 and not records.has_spaces_after_delimiters()


# ---- The header of a messages file ---------------------------------------------------------------

type Samples = defaultdict[int, set[str]]  # Some values of the column at each offset.
COMMON_COLUMN_NAME = re.compile(
    r"(\w{1,30}_)?"  # cleaned_text
    r"(text|token|word|message|msg|sms|content|body|corpus|document|sentence|label|v[12])s?"
    r"(_\w{1,30})?"  # sms_id
)
TEXT_NAMES = "text", "message", "body", "content"
PANDAS_UNNAMED = re.compile(r"unnamed: \d+")
SINGLE_WORD = re.compile(r"\S{1,20}")  # A longer one is a text in a script without spaces.
MAX_VALUE_COUNT = 20  # So many distinct values show what a column contains.


def find_header(table: Table, options: TableOptions) -> int:
    """Return the line number of the header, or 0. Rows of one field above it are titles."""
    leading_rows = islice(table.rows.items(), LEADING_ROW_COUNT)
    line_numbers = [n for n, fields in leading_rows if sum(map(bool, fields)) > 1]
    if not line_numbers:
        return 0
    other_rows = [fields for n, fields in table.rows.items() if n != line_numbers[0]]
    samples = sample_columns(other_rows[:LEADING_ROW_COUNT])
    constants = {*values for values in samples.values() if len(values) == 1}
    if constants.intersection(normalize_header(table.rows[line_numbers[0]])):
        samples = sample_columns(other_rows)  # In a sorted file, the second label comes later.
    for line_number in line_numbers:  # Unlabeled rows above a row of known names are titles too.
        row = LeadingRow(table.rows[line_number], samples, options)
        has_common_names = row.common_names and not row.labels
        has_known_names = has_common_names or row.is_named_by_option() or row.is_spam_and_text()
        if has_known_names or row.labels:
            break
    candidate = line_number if has_known_names else line_numbers[0]
    return candidate if is_header(table, candidate, samples, options) else 0


def sample_columns(rows: list[list[str]]) -> Samples:
    """Map each offset, from the start and from the end of rows, to some of the values at it."""
    samples = defaultdict[int, set[str]](set)
    for width, group in groupby(sorted(rows, key=len), len):
        for index, column in enumerate(zip(*group, strict=True)):
            values = {*map(normalize_name, islice(dict.fromkeys(column), MAX_VALUE_COUNT))} - {""}
            samples[index] |= values
            samples[index - width] |= values
    return samples


def is_header(table: Table, line_number: int, samples: Samples, options: TableOptions) -> bool:
    """Return whether the row at line_number is the header, by the cases of docs/messages.md."""
    row = LeadingRow(table.rows[line_number], samples, options)
    if row.is_named_by_option() or row.has_only_numbers() or row.is_spam_and_text():
        return True
    if row.fits_both_readings():
        if (row.keys & row.fields) - row.column_numbers:  # A number as a name: --label-column 0.
            return True
        if options.as_is:
            return False
        option = "--text-column" if "1" in row.labels else "--label-column"  # 1 numbers a column.
        problem = f"add {option} NAME if this line is the header, or --as-is if it is a record"
        raise table.build_error(line_number, problem)
    if row.labels:
        return False
    return row.has_column_name() or options.as_is or not row.has_value()


class LeadingRow:
    """A row that may be a title, the header or the first record, and the tests that decide."""

    def __init__(self, fields: list[str], samples: Samples, options: TableOptions) -> None:
        names = normalize_header(fields)
        self.fields = set(names) - {""}
        self.common_names = set(filter(COMMON_COLUMN_NAME.fullmatch, names))
        self.keys = {normalize_name(options.label_column), normalize_name(options.text_column)}
        self.column_numbers = {str(index + 1) for index in range(len(fields))}
        self.spam = normalize_name(options.spam_label) or "spam"
        # Other rows may be longer, so each field is paired with a column from either end.
        self.columns = [(names[i], samples[i]) for i in range(-len(names), len(names)) if names[i]]
        self.labels = {field for field, values in self.columns if self.is_own_label(field, values)}

    def is_own_label(self, field: str, values: set[str]) -> bool:
        """Return whether field is a label of the column that has values in the other rows."""
        if is_label(field) and (labels := parse_labels(values)):  # Above 0 and 1, spam is a name.
            return any((label in CLASS_NAMES) == (field in CLASS_NAMES) for label in labels)
        spam = label_value(self.spam)
        pair = values | {field}  # Beside spam, the one other value is ham.
        has_spam = len(pair) == 2 and spam in map(label_value, pair)
        return has_spam and (field in values or label_value(field) == spam)

    def is_named_by_option(self) -> bool:
        """Return whether label_column or text_column is a field of the row, and not a number."""
        return any(map(is_name, self.keys & self.fields))

    def has_only_numbers(self) -> bool:
        """Return whether the row is numbers that are not a record, such as 1,0 but not 0,645."""
        is_range = self.fields <= {"0", *self.column_numbers}
        return all(map(str.isdigit, self.fields)) and (is_range or not self.labels)

    def is_spam_and_text(self) -> bool:
        """Return whether the row is single words that name both columns, as spam,text does."""
        has_names = self.labels == {self.spam} and not self.fields.isdisjoint(TEXT_NAMES)
        return has_names and is_name(self.spam) and all(map(SINGLE_WORD.fullmatch, self.fields))

    def fits_both_readings(self) -> bool:
        """Return whether the row could be a record, although its fields could be names."""
        if not self.labels:  # Above spam alone, any word could be the label of the only ham.
            is_above_spam = any(values == {self.spam} for _, values in self.columns)
            return is_above_spam and not (self.has_column_name() or self.has_value())
        has_names = self.has_column_name() or self.has_word_above_texts()
        return has_names and self.labels <= {"spam", "0", "1", self.spam}

    def has_column_name(self) -> bool:
        """Return whether a field is a common name, in a column without such values as sms."""
        columns = (values for field, values in self.columns if field in self.common_names)
        return not all(any(map(COMMON_COLUMN_NAME.fullmatch, values)) for values in columns)

    def has_word_above_texts(self) -> bool:
        """Return whether the column with the most words has a single word here, but not below."""
        columns = [(field, values) for field, values in self.columns if field not in self.labels]
        field, texts = max(columns, key=lambda pair: " ".join(pair[1]).count(" "), default=("", ()))
        return bool(SINGLE_WORD.fullmatch(field)) and not all(map(SINGLE_WORD.fullmatch, texts))

    def has_value(self) -> bool:
        """Return whether a field is a number, NA or a sentence, as only a record's should be."""
        return any(is_number_or_missing(field) or is_sentence(field) for field in self.fields)


MIN_SENTENCE_WORD_COUNT = 5  # A shorter phrase can be a token, such as a name or an n-gram.
WORD = re.compile(r"[^\W\d_]\S*")  # From a letter to the next space.


def is_sentence(field: str) -> bool:
    """Return whether field has too many words to be a token or a name."""
    return len(WORD.findall(field)) >= MIN_SENTENCE_WORD_COUNT


def normalize_header(fields: list[str]) -> list[str]:
    """Return fields as column names, with '' for an unnamed column."""
    return ["" if PANDAS_UNNAMED.fullmatch(name) else name for name in map(normalize_name, fields)]


def normalize_name(value: str | int | None) -> str:
    """Return a field or an option in lowercase and without quotes or spaces, and '' for None."""
    return "" if value is None else normalize_text(str(value).strip().strip('"').strip())


# ---- The label and text columns of a messages file -----------------------------------------------

type Row = tuple[str, ...]
LABEL_NAMES = "class", "category", "target", "spam", "is_spam"
MAX_WORD_COUNT_RATIO = 2  # A column with fewer words is a status or a subject, whatever its name.
LETTER_OR_EMOJI = re.compile(rf"[^\W\d_]|{EMOJI.pattern}")


def find_columns(table: Table, options: TableOptions) -> tuple[int, int]:
    """Return the indices of the label column and the text column."""
    width = len(table.names)
    aligned_rows = [row for row in table.rows.values() if len(row) == width]
    # If every record has surplus fields, drop those before its last field.
    rows = aligned_rows or [row[: width - 1] + row[-1:] for row in table.rows.values()]
    columns = list(zip(*rows, strict=False))
    letter_indices = [i for i, column in enumerate(columns) if has_letters(column)]
    if options.text_column is None:
        text_indices = narrow_text_candidates(table, columns, letter_indices)
    else:
        text_indices = [select_column(table, "text", options.text_column, [])]
    label_candidates = find_label_candidates(table, columns, text_indices)
    label_index = select_column(table, "label", options.label_column, label_candidates)
    indices = [i for i in letter_indices if i != label_index]
    joined = {j for i, j in pairwise(indices) if table.find_text_stop(i, label_index, j + 1) > j}
    start_indices = [i for i in indices if i not in joined]  # The others continue a previous one.
    text_candidates = narrow_text_candidates(table, columns, start_indices)
    text_index = select_column(table, "text", options.text_column, text_candidates)
    if text_index == label_index:
        raise UserError(f"the label and text columns must differ; got {text_index + 1} for both")
    return label_index, text_index


def select_column(table: Table, role: str, key: ColumnKey, candidates: list[int]) -> int:
    """Return the only column whose number or name is key or, without key, the only candidate."""
    parameter = f"{role}_column (--{role}-column)"
    indices = candidates
    if key is not None:
        numbered = [i for i in range(len(table.names)) if str(key).strip() == str(i + 1)]
        named = [i for i, name in enumerate(table.names) if name == normalize_name(key)]
        indices = numbered or named
    if len(indices) == 1:
        return indices[0]
    columns = table.describe_columns(indices or range(len(table.names)))
    if indices:
        raise UserError(f"the {role} could be in any of the columns {columns}; set {parameter}")
    if key is not None:
        raise UserError(f"{parameter} must be one of {columns}; got {key!r}")
    problem = f"found no {role} column between commas, semicolons or tabs"
    raise UserError(f"{problem}; set {parameter}, or read a tokenized corpus with --corpus")


def find_label_candidates(table: Table, columns: list[Row], text_indices: list[int]) -> list[int]:
    """Return the columns with a label's name, or else with labels, or else with few values."""
    for names in ["label"], LABEL_NAMES:
        if named_indices := [i for i, name in enumerate(table.names) if name in names]:
            return named_indices
    nonempty = [i for i, column in enumerate(columns) if table.names[i] or any(column)]
    indices = [i for i in nonempty if [i] != text_indices]
    categories = {i: find_categories(columns[i], len(table.rows)) for i in indices}
    if class_indices := {i for i in indices if categories[i].intersection(CLASS_NAMES)}:
        binary_indices = {i for i in indices if {HAM, SPAM} <= {*map(label_value, categories[i])}}
        return sorted(class_indices | binary_indices)
    return [i for i in indices if categories[i]] or (indices if len(text_indices) == 1 else [])


def find_categories(column: Row, row_count: int) -> set[str]:
    """Return the values of column if they are few and repeated or mostly labels, but not counts."""
    counts = Counter(column)
    names = {field: normalize_name(field) for field, _ in counts.most_common(MAX_VALUE_COUNT)}
    values = {label_value(name) for name in names.values() if not is_missing(name)}
    is_distinct = len(set(names.values())) == row_count
    has_range = len(values) > 2 and (is_distinct or len(values - {HAM, SPAM}) > 1)
    is_count = has_range and all(map(is_number_or_missing, names.values()))
    has_few_values = len(counts) <= MAX_VALUE_COUNT and not is_distinct
    has_labels = sum(counts[field] for field in names if is_label(names[field])) >= len(column) / 2
    return set(names.values()) if (has_few_values or has_labels) and not is_count else set()


def narrow_text_candidates(table: Table, columns: list[Row], indices: list[int]) -> list[int]:
    """Return those of indices that have a text's name, or far more words than any such column."""
    named_indices = {i for i in indices if table.names[i] in TEXT_NAMES}
    if len(named_indices) in (0, len(indices)):
        return indices
    word_counts = {i: len(" ".join(columns[i][:LEADING_ROW_COUNT]).split()) for i in indices}
    limit = MAX_WORD_COUNT_RATIO * max(word_counts[i] for i in named_indices)
    return [i for i in indices if i in named_indices or word_counts[i] > limit]


def has_letters(fields: Iterable[str]) -> bool:
    """Return whether any of fields has a letter or an emoji, other than as in 1e-05, NA or ham."""
    names = map(normalize_name, filter(LETTER_OR_EMOJI.search, dict.fromkeys(fields)))
    return not all(is_number_or_missing(name) or is_label(name) for name in names)


# ==== Part 6. Heuristic checks of a corpus ========================================================

MAX_SAMPLE_SIZE = 1000  # Bounds the time of the checks.
MIN_SAMPLE_SIZE = 20  # Fewer distinct messages show patterns by chance.
MIN_MATCH_FRACTION = 0.9  # A pattern holds in spite of a few irregular rows.
QUOTE_AFTER_WHITESPACE = re.compile(r'[^\S ]\s*"')  # csv.reader skips only spaces before a quote.
SPREADSHEET_VALUE = re.compile(
    r"\d([.,]\d+)?E\+[1-9]\d"  # 4.4E+11
    r"|\d\d?(:\d\d){1,2}\s[AP]M"  # 8:00 AM
)


def find_corpus_problems(
    lines: list[str], messages: list[list[str]], fields: Collection[str], y: IntArray
) -> Iterator[str]:
    """Yield a description of each sign that messages were not saved as one token per field."""

    def describe_field(field: str) -> str:
        token = normalize_field(field)
        line_number = next(number for number, row in enumerate(messages, 1) if token in row)
        return f"in line {line_number}: '{field:.40}'"

    indices = draw_sample(range(min(len(messages), len(y))))
    sample = {tuple(messages[i]): y[i] for i in indices if messages[i]}
    punctuated_fields = [field.strip() for field in fields if not field.isalnum()]
    if all(len(field) <= 1 for field in fields) and has_split_words(draw_sample(lines)):
        yield "has one character per field; pass csv.writer a list of tokens per row, not a string"
    for field in filter(QUOTE_AFTER_WHITESPACE.match, fields):
        yield f"has a tab or no-break space before a quote {describe_field(field)}; remove them"
    for field in find_untokenized_fields(messages, punctuated_fields):
        yield f"has untokenized text, a list or a second delimiter {describe_field(field)}"
    for field in filter(SPREADSHEET_VALUE.fullmatch, punctuated_fields):
        yield f"was rewritten by a spreadsheet {describe_field(field)}; use the original file"
    if has_stripped_leading_zeros(fields):
        yield "was rewritten by a spreadsheet, which turns 007 into 7; use the original file"
    if contains_labels(sample):
        yield "has the labels as a column, or joined to a word; remove them"
    for side, column in ("first", 0), ("last", -1):
        rows = [row if side == "first" else row[::-1] for row in sample]
        for value in find_padding_values(rows):
            yield f"is padded or a count matrix, filled with '{value:.40}'; write only the tokens"
        if is_index([row[column] for row in messages if row]):
            yield f"has an index in its {side} column; remove it"
        if description := describe_first_column(rows):
            yield f"has {description} in its {side} column; write only the tokens"
    if has_numbered_header(messages):
        yield f"has a header of numbered names in line 1: '{messages[0][-1]:.40}'; remove them"
    if has_named_header(messages, len(y)):
        advice = "remove it, and any header on the labels, such as 0 or spam"
        yield f"has a column name in line 1: '{messages[0][0]:.40}'; {advice}"
    if len(messages) == len(y) and not messages[-1]:
        yield "ends in a blank line, which may hide a missing row, or the header 0 on the labels"


def resembles_messages_file(path: Path) -> bool:
    """Return whether most lines of path that have several fields have a label or a sentence."""
    try:  # Latin-1 decodes any bytes, and a pipe cannot be read again.
        lines = draw_sample(read_lines(path, "latin-1")) if path.is_file() else []
    except UserError, OSError:
        return False
    rows = [row for line in lines if len(row := re.split(f"[{DELIMITERS}]", line)) > 1]
    matches = [any(is_label(normalize_name(f)) or is_sentence(f) for f in row) for row in rows]
    return sum(matches) > len(rows) / 2


def draw_sample[Item](items: Sequence[Item]) -> list[Item]:
    """Return at most MAX_SAMPLE_SIZE random items, with a fixed seed."""
    return random.Random(0).sample(items, min(len(items), MAX_SAMPLE_SIZE))


MIN_MEAN_WORD_LENGTH = 2  # It is 1 in Chinese or Thai, and if the words are single letters.
MAX_MEAN_WORD_LENGTH = 10  # Longer runs of characters end at punctuation, not at each word.


def has_split_words(lines: list[str]) -> bool:
    """Return whether most lines, with their one-character fields joined, are several words."""
    match_count = 0
    for _, fields in split_fields(lines):
        text = "".join(field or " " for field in fields)  # A space is read as an empty field.
        run_lengths = [len(run) for run in re.findall(f"[^ {DELIMITERS}]+", text)]
        token_lengths = [len(token) for token in tokenize(text)]
        if len(run_lengths) > 1 and token_lengths:
            has_short_runs = np.mean(run_lengths) <= MAX_MEAN_WORD_LENGTH
            has_long_tokens = np.mean(token_lengths) >= MIN_MEAN_WORD_LENGTH
            match_count += bool(has_short_runs and has_long_tokens)
    return match_count > len(lines) / 2


MIN_SINGLE_FIELD_WORD_COUNT = 4  # A field that is a whole row is a sentence with fewer words.
UNSPLIT_TOKENS = re.compile(
    r"[^\W\d][,;|，。]\w"  # win;free
    r"|^[\[({].+,"  # [7,8]
)


def find_untokenized_fields(messages: list[list[str]], fields: Iterable[str]) -> Iterator[str]:
    """Yield the fields that are sentences, and the rows that were not split into tokens."""
    yield from filter(is_sentence, fields)
    single_fields = [row[0] for row in messages if len(row) == 1]
    for field in single_fields:
        if len(WORD.findall(field)) >= MIN_SINGLE_FIELD_WORD_COUNT or UNSPLIT_TOKENS.search(field):
            yield field
    phrases = [field for field in single_fields if " " in field]
    split_row_count = sum(len(row) > 1 for row in messages)
    if len(phrases) > split_row_count:
        yield from phrases


MIN_NUMBER_COUNT = 100  # So many numbers in SMS text include a phone number that starts with 0.


def has_stripped_leading_zeros(fields: Collection[str]) -> bool:
    """Return whether fields has a spreadsheet's empty padding, and many numbers but no 0123."""
    if "" not in fields:
        return False
    numbers = [field for field in fields if field.isdigit() and field != "0"]
    are_word_ids = len(numbers) >= len(fields) / 2
    if are_word_ids or len(numbers) < MIN_NUMBER_COUNT:
        return False
    return not any(number.startswith("0") for number in numbers)


TOKEN_PART = re.compile(
    r"(?:__label__)?"  # fastText's prefix, which is dropped
    r"([01]\.0\b"  # 1.0
    r"|(?<!\S)-1\b"  # -1
    r"|[^\W_]+)"  # any other run of letters and digits
)


def contains_labels(sample: dict[Row, int]) -> bool:
    """Return whether the rows of sample contain their labels, as tokens or as parts of tokens."""
    split_sample = {split_tokens(row): label for row, label in sample.items()}
    split_sample.pop((), None)
    return any(
        has_label_tokens(rows) or is_label_column(rows, 0) or is_label_column(rows, -1)
        for rows in (sample, split_sample)
    )


def split_tokens(row: Row) -> Row:
    """Return row with each token split at its spaces and punctuation."""
    if "".join(row).isalnum():
        return row
    return tuple(TOKEN_PART.findall(" ".join(row)))


MIN_LABEL_TOKEN_FRACTION = 0.75  # Ordinary text also has tokens such as 1 and true.


def has_label_tokens(sample: dict[Row, int]) -> bool:
    """Return whether most rows of each class contain their own label and not the other."""
    matches_by_class: list[list[bool]] = [[], []]
    for row, label in sample.items():
        values = {LABEL_VALUES[token] for token in LABEL_VALUES.keys() & row}
        matches_by_class[label].append(values == {label})
    fractions = [sum(matches) / max(1, len(matches)) for matches in matches_by_class]
    return min(fractions) >= MIN_LABEL_TOKEN_FRACTION


MIN_LABEL_COLUMN_FRACTION = 0.95  # Allows a few mistyped labels.


def is_label_column(sample: dict[Row, int], column: int) -> bool:
    """Return whether column has class names, or two values that predict the labels of sample."""
    values = {row[column] for row in sample}
    if values == set(CLASS_NAMES):
        return True
    if len(sample) < MIN_SAMPLE_SIZE or len(values) < 2:
        return False
    if values == {"true", "false"}:
        return True
    pair_counts = Counter((row[column], label) for row, label in sample.items())
    top_pairs = dict(pair_counts.most_common(2))
    (first_value, first_label), (second_value, second_label) = top_pairs
    is_one_to_one = first_value != second_value and first_label != second_label
    return is_one_to_one and sum(top_pairs.values()) >= MIN_LABEL_COLUMN_FRACTION * len(sample)


COMMON_PADDING_VALUE = re.compile(r"0|0\.0+(e\+00)?|-1|false|n/?a|nan|none|null|\W*pad\W*")
CHANCE_RUN_COUNT = 2  # So many rows start with a repeated word by chance,
CHANCE_RUN_FRACTION = 0.01  # plus this fraction of all rows.
MIN_PADDING_FRACTION = 1 / 3  # No ordinary word is this fraction of the tokens.
MIN_MATRIX_ZERO_FRACTION = 1 / 2  # A count matrix is sparse.


def find_padding_values(rows: list[Row]) -> Iterator[str]:
    """Yield the values that occur in runs at the start of rows, or that fill a count matrix."""
    run_counts = Counter(row[0] for row in rows if row[:1] == row[1:2])
    chance_run_count = CHANCE_RUN_COUNT + CHANCE_RUN_FRACTION * len(rows)
    is_rectangular = len(set(map(len, rows))) == 1
    for value, run_count in run_counts.items():
        is_common = COMMON_PADDING_VALUE.fullmatch(value)
        has_many_runs = len(rows) >= MIN_SAMPLE_SIZE and run_count > chance_run_count
        if not (is_common or has_many_runs):
            continue
        count = sum(row.count(value) for row in rows)
        fraction = count / sum(map(len, rows))
        leading_count = sum(1 for row in rows for _ in takewhile(value.__eq__, row))
        is_leading = leading_count > MIN_MATCH_FRACTION * count
        # In sorted rows an ordinary word is leading too, so padding needs a second sign.
        has_second_sign = is_rectangular or fraction > MIN_PADDING_FRACTION or "pad" in value
        fills_matrix = is_common and is_rectangular and fraction > MIN_MATRIX_ZERO_FRACTION
        if (is_leading and has_second_sign) or fills_matrix:
            yield value


MIN_SEQUENCE_LENGTH = 3  # Two numbers are consecutive by chance.
MAX_DISTINCT_WORD_IDS = 1000  # More rows than this do not all start with different words.


def is_index(values: list[str]) -> bool:
    """Return whether values counts up from 0 or 1, or is very many distinct integers."""
    if values[:1] in (["0"], ["1"]) and is_sequence(values):
        return True
    are_distinct_integers = all(map(str.isdigit, values)) and len(set(values)) == len(values)
    return are_distinct_integers and len(values) > MAX_DISTINCT_WORD_IDS


def is_sequence(values: list[str]) -> bool:
    """Return whether values is at least MIN_SEQUENCE_LENGTH consecutive integers."""
    if len(values) < MIN_SEQUENCE_LENGTH or not re.fullmatch(r"[0-9]{1,9}", values[0]):
        return False
    return all(value == str(number) for number, value in enumerate(values, int(values[0])))


COLUMN_PATTERNS = {
    r"[,;|]\Z": "a second delimiter",
    r"\A[,;|]": "a second delimiter",
    **dict.fromkeys(map(re.escape, "[](){}"), "list brackets"),
    r"\d": "an index, ids or dates",
    r"\D": "ids or dates",
}
PATTERN_SAMPLE_SIZE = 100  # Each pattern is searched in every token of these rows.
MAX_WORD_MATCH_FRACTION = 1 / 3  # A pattern that more tokens match is a property of the words.


def describe_first_column(rows: list[Row]) -> str | None:
    """Describe the pattern that nearly all first tokens match and most other tokens do not."""
    rows = rows[:PATTERN_SAMPLE_SIZE]
    other_tokens = [*row[1:] for row in rows]
    for pattern in map(re.compile, COLUMN_PATTERNS):
        matches = [row[0] for row in rows if pattern.search(row[0])]
        if len(matches) < MIN_MATCH_FRACTION * len(rows):
            continue
        other_matches = list(filter(pattern.search, other_tokens))
        if len(other_matches) < MAX_WORD_MATCH_FRACTION * len(other_tokens):
            # A constant, such as [CLS], is a marker token unless it is a quoted list item.
            is_marker = len(set(matches)) == 1 and not matches[0].endswith(("'", '"'))
            return None if is_marker else COLUMN_PATTERNS[pattern.pattern]
    return None


def has_numbered_header(messages: list[list[str]]) -> bool:
    """Return whether the first row is as wide as any, and is 0,1,2 or ends as in v4,v5,v6."""
    header = messages[0]
    if len(header) < max(map(len, messages)):
        return False
    if PANDAS_UNNAMED.fullmatch(header[-1]):  # read_csv took the first message as the header.
        return True
    prefix = header[-1].rstrip(string.digits)
    last_tokens = [row[-1] for row in messages[1:] if row]
    prefix_count = sum(token.startswith(prefix) for token in last_tokens)
    if prefix_count > len(last_tokens) / 2:  # The words themselves are numbered, as w0, w1, w2.
        return is_index(header)
    numbers = [name.removeprefix(prefix) for name in header[-MIN_SEQUENCE_LENGTH:]]
    return is_sequence(numbers)


def has_named_header(messages: list[list[str]], label_count: int) -> bool:
    """Return whether the first row is one column name, although the row count does not show it."""
    if len(messages[0]) != 1 or any(messages[label_count:]):
        return False
    name = messages[0][0].replace(" ", "_")
    return name == "0" or bool(COMMON_COLUMN_NAME.fullmatch(name))


if __name__ == "__main__":
    sys.exit(main())
