"""Q1, against enumeration and a Markov chain."""

import itertools
import math
import re
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest

import main


@pytest.mark.parametrize("matches", [1, 2, 5, 8])
@pytest.mark.parametrize("p", [Fraction(3, 5), Fraction(1, 2), Fraction(1)])
def test_turnover_probability_matches_enumeration(matches, p):
    expected = sum(
        math.prod(p if won else 1 - p for won in season)
        for season in itertools.product((True, False), repeat=matches)
        if sum(a != b for a, b in pairwise(season)) == 1
    )
    assert main.one_turnover_probability(matches, p) == expected


def test_turnover_probability_defaults_to_assignment():
    assert main.one_turnover_probability() == Fraction(24708, 390625)


@pytest.mark.parametrize("p", np.linspace(0, 1, 11))
def test_deuce_probability_matches_markov_chain(p):
    # States: advantage B, deuce, advantage A. Only the last can step to A's win.
    steps = np.array([[0, p, 0], [1 - p, 0, p], [0, 1 - p, 0]])
    wins = np.linalg.solve(np.eye(3) - steps, [0, 0, p])
    assert main.deuce_probability(p) == pytest.approx(wins[1])


def test_summary_formula_matches_deuce_probability(working_directory, run_cli):
    [formula] = re.findall(r"Q1\.2 .* = (.*)", run_cli())
    p = np.linspace(0, 1, 11)
    assert eval(formula.replace("^", "**"), {"p": p}) == pytest.approx(main.deuce_probability(p))
