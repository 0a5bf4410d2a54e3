"""The same jobs on scikit-learn, as a reference for the tests and a baseline for the benchmark.

python sklearn_baseline.py assignment CORPUS LABELS    writes the five CSVs and the two figures
python sklearn_baseline.py classify CORPUS LABELS      classifies each line of standard input
python sklearn_baseline.py messages FILE TEXT N        trains on 1- to N-grams, and classifies TEXT
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
lazy import pandas as pd
lazy from matplotlib.figure import Figure
lazy from sklearn.feature_selection import SequentialFeatureSelector


def build_count_matrix(rows):
    vocabulary = list(dict.fromkeys(word for row in rows for word in row))
    return CountVectorizer(analyzer=list, vocabulary=vocabulary).transform(rows)


def predict(counts, y, train_size, alpha):
    model = MultinomialNB(alpha=alpha).fit(counts[:train_size], y[:train_size])
    with np.errstate(invalid="ignore"):
        ham, spam = model.predict_joint_log_proba(counts[train_size:]).T
    return spam >= ham


def compute_accuracy(counts, y, train_size, alpha=1.0):
    return np.mean(predict(counts, y, train_size, alpha) == y[train_size:])


def select_forward(counts, y, train_size):
    """Return the selected features in index order: the selector loses the order of selection."""
    split = [(np.arange(train_size), np.arange(train_size, len(y)))]
    selector = SequentialFeatureSelector(MultinomialNB(), tol=1e-9, cv=split)
    return selector.fit(counts, y).get_support(indices=True)


def select_by_frequency(counts, y, train_size):
    order = np.argsort(-counts[:train_size].sum(axis=0), kind="stable")
    return order, [
        compute_accuracy(counts[:, order[:k]], y, train_size) for k in range(1, len(order) + 1)
    ]


def read_inputs(corpus, labels):
    return Path(corpus).read_text().splitlines(), np.loadtxt(labels, int)


def run_assignment(corpus, labels):
    lines, y = read_inputs(corpus, labels)
    counts = build_count_matrix([line.split(",") if line else [] for line in lines])
    train_size = round(len(y) * 4460 / 5572)
    np.savetxt("feature_set.csv", counts.toarray(), "%d", ",")
    np.savetxt("test_accuracy.csv", [compute_accuracy(counts, y, train_size, 0)], "%.6f")
    np.savetxt("test_accuracy_laplace.csv", [compute_accuracy(counts, y, train_size)], "%.6f")
    reduced = counts[:, np.flatnonzero(counts.sum(axis=0) >= 10)].toarray()
    np.savetxt("forward_selection.csv", select_forward(reduced, y, train_size), "%d")
    _, accuracies = select_by_frequency(reduced, y, train_size)
    np.savetxt("frequency_selection.csv", accuracies, "%.6f")
    p = np.linspace(0, 1, 201)
    curves = {
        "deuce_probability.png": p**2 / (p**2 + (1 - p) ** 2),
        "feature_selection.png": accuracies,
    }
    for name, curve in curves.items():
        figure = Figure()
        figure.add_subplot().plot(curve)
        figure.savefig(name)


def classify_standard_input(corpus, labels):
    lines, y = read_inputs(corpus, labels)
    vectorizer = CountVectorizer(ngram_range=(1, 2))
    model = MultinomialNB().fit(vectorizer.fit_transform(lines), y)
    y_pred = model.predict(vectorizer.transform(sys.stdin))
    print("\n".join("spam" if spam else "ham" for spam in y_pred.tolist()))


def classify_with_messages_file(path, text, max_ngram_length):
    frame = pd.read_csv(path, keep_default_na=False)
    vectorizer = CountVectorizer(ngram_range=(1, int(max_ngram_length)))
    model = MultinomialNB().fit(vectorizer.fit_transform(frame.text), frame.label)
    print(*model.predict(vectorizer.transform([text])))


if __name__ == "__main__":
    jobs = {
        "assignment": run_assignment,
        "classify": classify_standard_input,
        "messages": classify_with_messages_file,
    }
    jobs[sys.argv[1]](*sys.argv[2:])
