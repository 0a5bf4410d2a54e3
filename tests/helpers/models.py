"""Constructors of main.py's matrices and models from dense test data."""

import numpy as np

import main


def to_sparse(matrix):
    matrix = np.array(matrix)
    row, col = np.nonzero(matrix)
    return main.SparseCounts(row, col, matrix[row, col], matrix.shape)


def train_on_dense(matrix, labels, alpha=1):
    return main.train(to_sparse(matrix), np.array(labels), alpha)


def get_selection_inputs(answers):
    """Return the arguments of Q3: the model and the test rows over Vr, and the test labels."""
    test = slice(answers.train_size, None)
    return {
        "model": main.restrict_model(answers.model, answers.Vr),
        "M": answers.M[test].take_columns(answers.Vr),
        "y": answers.y[test],
    }
