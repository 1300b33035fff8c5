from collections import Counter

import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import fails


def by_pairs(labels):
    return sum(a != b for a in labels for b in labels) / len(labels) ** 2


def two_classes(labels):
    p = np.mean(labels == labels[0])
    return 2 * p * (1 - p)


def test_right_answers_written_another_way():
    tk.check("basket_gini", 31 / 50)
    tk.check("gini", by_pairs)
    tk.check(
        "split_impurity", lambda a, b: np.mean([by_pairs(a)] * len(a) + [by_pairs(b)] * len(b))
    )
    tk.check("blind_spot", np.array([(5, 5), (0, 14)]))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("basket_gini", 0.38),
        ("basket_gini", 0.689),
        ("gini", lambda y: 0.48),
        ("gini", lambda y: sum((n / len(y)) ** 2 for n in Counter(y).values())),
        ("gini", lambda y: 1 - sum(n**2 for n in Counter(y).values())),
        ("gini", two_classes),
        ("gini", lambda y: 1 - np.mean(y == "default") ** 2 - np.mean(y == "repay") ** 2),
        ("split_impurity", lambda a, b: 0.25),
        ("split_impurity", lambda a, b: (by_pairs(a) + by_pairs(b)) / 2),
        ("split_impurity", lambda a, b: len(a) * by_pairs(a) + len(b) * by_pairs(b)),
        ("blind_spot", [[2, 0], [4, 4]]),
        ("blind_spot", [[4, 0], [0, 4]]),
        ("blind_spot", [[0, 0], [4, 4]]),
        ("blind_spot", [4, 0, 2, 2]),
    ],
)
def test_wrong_answers_fail(name, answer):
    assert fails(name, answer)
