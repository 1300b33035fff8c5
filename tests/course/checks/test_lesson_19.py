from itertools import permutations

import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import diagnosis


def from_every_pair(votes):
    away = votes - votes.mean(axis=0)
    pairs = permutations(range(votes.shape[1]), 2)
    return np.mean([away[:, i] * away[:, j] for i, j in pairs]) / np.mean(away**2)


def ratio(votes):
    return np.var(votes.mean(axis=1), axis=0, ddof=1).sum() / (
        np.var(votes, axis=0, ddof=1).mean(axis=0).sum()
    )


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("expected_error_by_hand", 12.75),
        ("trees_needed", lambda rho, excess: (1 / rho - 1) / excess),
        ("correlation_of_trees", from_every_pair),
        ("ten_thermometers", {1: 1.25, 10: 1.98}),
    ],
)
def test_right_answers(name, right):
    tk.check(name, right)


@pytest.mark.parametrize(
    ("name", "wrong", "advice"),
    [
        ("expected_error_by_hand", 10.5, "also has noise"),
        ("expected_error_by_hand", 12, "standard deviation"),
        ("expected_error_by_hand", 14.92, "divide by 4"),
        ("trees_needed", lambda rho, excess: 100, "same answer"),
        ("trees_needed", lambda rho, excess: (1 - rho) / excess, "share of the floor"),
        ("trees_needed", lambda rho, excess: (1 - rho) / rho * excess, "brackets"),
        ("correlation_of_trees", lambda votes: 0.1, "same answer"),
        ("correlation_of_trees", ratio, "one more step"),
        ("correlation_of_trees", lambda v: (len(v) * ratio(v) - 1) / (len(v) - 1), "axis 1"),
        ("ten_thermometers", {1: 1.07, 10: 1.8}, "variance alone"),
    ],
)
def test_wrong_answers(name, wrong, advice):
    assert advice in diagnosis(name, wrong)
