from itertools import permutations

import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import fails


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
    ("name", "wrong"),
    [
        ("expected_error_by_hand", 10.5),
        ("expected_error_by_hand", 12),
        ("expected_error_by_hand", 14.92),
        ("trees_needed", lambda rho, excess: 100),
        ("trees_needed", lambda rho, excess: (1 - rho) / excess),
        ("trees_needed", lambda rho, excess: (1 - rho) / rho * excess),
        ("correlation_of_trees", lambda votes: 0.1),
        ("correlation_of_trees", ratio),
        ("correlation_of_trees", lambda v: (len(v) * ratio(v) - 1) / (len(v) - 1)),
        ("ten_thermometers", {1: 1.07, 10: 1.8}),
    ],
)
def test_wrong_answers(name, wrong):
    assert fails(name, wrong)
