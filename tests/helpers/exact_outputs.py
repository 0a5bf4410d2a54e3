"""The CSV files of docs/reference.md, and the summary, from the exact reference implementation."""

import warnings
from fractions import Fraction

import numpy as np
from scipy import stats
from scipy.spatial import distance

from helpers.exact_reference import make_scorer, predict, select_by_frequency, select_forward

MODEL_NAMES = ["mle", "laplace", "forward", "frequency"]
INDETERMINATE = object()  # A value that depends on rounding error.


def divide_or_none(numerator, denominator):
    return Fraction(numerator) / denominator if denominator else None


def format_fraction(value):
    return "" if value is None else f"{float(value):.6f}"


def format_metrics(y_pred, y_true):
    pairs = list(zip(y_pred, y_true, strict=True))
    tp, fp, fn, tn = map(pairs.count, [(1, 1), (1, 0), (0, 1), (0, 0)])
    P = divide_or_none(tp, tp + fp)
    R = divide_or_none(tp, tp + fn)
    F = None if None in (P, R) else divide_or_none(2 * P * R, P + R)
    fractions = [Fraction(tp + tn, len(pairs)), Fraction(fp + fn, len(pairs)), P, R, F]
    return [tp, fp, fn, tn, *map(format_fraction, fractions)]


class ReferenceRun:
    def __init__(self, rows, y, train_size=None, alpha=1, min_count=10):
        self.rows = rows
        self.y = y
        self.alpha = alpha
        self.min_count = min_count
        self.train_size = train_size or round(Fraction(4460 * len(rows), 5572))
        self.words = list(dict.fromkeys(word for row in rows for word in row))
        self.counts = [[row.count(word) for word in self.words] for row in rows]
        self.train_counts, self.test_counts = (
            self.counts[: self.train_size],
            self.counts[self.train_size :],
        )
        self.y_train, self.y_test = y[: self.train_size], y[self.train_size :]
        self.T = [
            np.compress(np.equal(self.y_train, k), self.train_counts, 0).sum(0) for k in (0, 1)
        ]
        self.Vr = [j for j, count in enumerate(np.sum(self.counts, axis=0)) if count >= min_count]
        self.forward, self.ranking, self.prefix_scores = self.select(self.train_size, len(y))
        all_features = range(len(self.words))
        self.predictions = {
            "mle": self.predict(all_features, 0),
            "laplace": self.predict(all_features, alpha),
            **self.predict_with_selections(self.forward, self.ranking, self.prefix_scores),
        }

    def predict(self, feature_indices, alpha):
        return predict(self.train_counts, self.y_train, self.test_counts, feature_indices, alpha)

    def select(self, fit_size, stop):
        """Run both selections, training on rows [0, fit_size) and scoring on [fit_size, stop)."""
        counts = [[row[j] for j in self.Vr] for row in self.counts]
        fit, validation = slice(fit_size), slice(fit_size, stop)
        score = make_scorer(
            counts[fit], self.y[fit], counts[validation], self.y[validation], self.alpha
        )
        forward, _ = select_forward(score, len(self.Vr))
        return forward, *select_by_frequency(score, counts[fit])

    def predict_with_selections(self, forward, ranking, prefix_scores):
        if not self.Vr:
            return {}
        best_k = prefix_scores.index(max(prefix_scores)) + 1
        return {
            name: self.predict([self.Vr[j] for j in selected], self.alpha)
            for name, selected in [("forward", forward), ("frequency", ranking[:best_k])]
        }

    def count_correct(self, y_pred):
        return sum(np.equal(y_pred, self.y_test))

    def format_accuracy(self, correct_count):
        return format_fraction(correct_count / len(self.y_test))

    def build_default_files(self):
        predictions = {"always_ham": [0] * len(self.y_test), **dict.fromkeys(MODEL_NAMES)}
        metrics = [["model,tp,fp,fn,tn,accuracy,error_rate,precision,recall,f_measure"]]
        for name, y_pred in (predictions | self.predictions).items():
            metrics.append([name, *(format_metrics(y_pred, self.y_test) if y_pred else [""] * 9)])
        mle, laplace = (self.count_correct(self.predictions[name]) for name in MODEL_NAMES[:2])
        return {
            "feature_set.csv": self.counts,
            "test_accuracy.csv": [[self.format_accuracy(mle)]],
            "test_accuracy_laplace.csv": [[self.format_accuracy(laplace)]],
            "forward_selection.csv": [[j] for j in self.forward],
            "frequency_selection.csv": [[self.format_accuracy(n)] for n in self.prefix_scores],
            "metrics.csv": metrics,
        }

    def format_summary(self):
        """Yield the summary's lines from Q1.1 to the metrics, with any spacing."""
        test_size = len(self.y_test)
        shape = f"{len(self.y)} messages x {len(self.words)} words"

        def describe(name):
            count = self.count_correct(self.predictions[name])
            return f"accuracy {self.format_accuracy(count)} ({count} of {test_size})"

        yield "Q1.1 P(exactly one turnover in 8 matches) = 0.06325248"
        yield "Q1.2 P(A wins from deuce) = p^2 / (p^2 + (1-p)^2)"
        yield f"Q2.1 {shape}; {self.train_size} train, {test_size} test ({sum(self.y_test)} spam)"
        for label, name in enumerate(["ham", "spam"]):
            if label not in self.y_test:
                yield f"Note The test set has no {name}, so accuracy misleads; see --shuffle"
        yield f"Q2.2 MLE: {describe('mle')}"
        yield f"Q2.3 Laplace, alpha = {self.alpha:g}: {describe('laplace')}"
        if self.Vr:
            k = self.prefix_scores.index(max(self.prefix_scores)) + 1
            yield f"Q3 Vr: the {len(self.Vr)} words that occur at least {self.min_count} times"
            yield f"Q3.1 Forward selection stops at step {len(self.forward)}: {describe('forward')}"
            yield ", ".join(self.words[self.Vr[j]] for j in self.forward)
            yield f"Q3.2 Frequency selection, best k = {k}: {describe('frequency')}"
        else:
            yield f"Q3 Nothing to select: no word occurs {self.min_count} times (see --min-count)"
        for row in self.build_default_files()["metrics.csv"]:
            yield " ".join(map(str, row)).replace(",", " ")

    def build_vocabulary_rows(self):
        numberings = [
            {self.Vr[j]: number for number, j in enumerate(indices, start)}
            for indices, start in [(range(len(self.Vr)), 0), (self.forward, 1), (self.ranking, 1)]
        ]
        yield ["column,word,ham_count,spam_count,reduced_index,forward_step,frequency_rank"]
        for j, word in enumerate(self.words):
            numbers = [numbering.get(j, "") for numbering in numberings]
            yield [j, word, self.T[0][j], self.T[1][j], *numbers]

    def build_prediction_rows(self, line_numbers):
        yield ["line,label,mle,laplace,forward,frequency,message"]
        for test_index, i in enumerate(range(self.train_size, len(self.y))):
            predictions = [
                int(self.predictions[name][test_index]) if name in self.predictions else ""
                for name in MODEL_NAMES
            ]
            yield [line_numbers[i], self.y[i], *predictions, " ".join(self.rows[i])]

    def compute_pca_statistics(self):
        counts = np.array(self.train_counts)
        counts = counts[:, counts.any(axis=0)]
        centered = counts - counts.mean(axis=0)
        _, singular_values, components = np.linalg.svd(centered)
        variances = np.append(singular_values**2 / (self.train_size - 1), [0, 0])[:3]
        if counts.shape[1] == 1:
            return variances[0], np.nan, INDETERMINATE
        gaps = [*-np.diff(variances), *(np.diff(np.sort(abs(w)))[-1] for w in components[:2])]
        z = [centered @ w * np.sign(w[abs(w).argmax()]) for w in components[:2]]
        points = list(zip(z[0].round(9) >= 0, z[1].round(9) >= 0, self.y_train, strict=True))
        quadrants = {point[:2] for point in points}
        majority_count = sum(max(points.count((*q, label)) for label in (0, 1)) for q in quadrants)
        purity = majority_count / self.train_size
        return *variances[:2], purity if min(gaps) > 1e-6 else INDETERMINATE

    def compute_holdout_accuracies(self):
        fit_size = self.train_size - self.train_size // 5
        if not (self.Vr and fit_size < self.train_size and set(self.y[:fit_size]) == {0, 1}):
            return [np.nan, np.nan]
        predictions = self.predict_with_selections(*self.select(fit_size, self.train_size))
        return [self.count_correct(y_pred) / len(self.y_test) for y_pred in predictions.values()]

    def compute_statistics(self):
        lengths = [len(row) for row in self.rows]
        with warnings.catch_warnings(action="ignore"):  # Constant lengths warn, and give NaN.
            correlations = stats.pearsonr(lengths, self.y)[0], stats.spearmanr(lengths, self.y)[0]
        return [
            1 - distance.cosine(*self.T),
            *correlations,
            *self.compute_pca_statistics(),
            sum(row in self.train_counts for row in self.test_counts),
            *self.compute_holdout_accuracies(),
        ]
