from collections import Counter
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

import treekit as tk
from tests.course.checks.helpers import diagnosis, fails
from tests.course.checks.test_lesson_02 import rule
from treekit.algorithms.plain import core


def one_row_at_a_time(x, y):
    ordered, left, cuts = sorted(zip(x, y, strict=True)), Counter(), []
    right = Counter(y)
    for (value, label), (above, _) in pairwise(ordered):
        left[label] += 1
        right[label] -= 1
        if value < above:
            score = 0
            for side in left, right:
                m, gini = sum(side.values()), 1
                for count in side.values():
                    gini -= (count / m) ** 2
                score += m / len(x) * gini
            cuts.append((round(score, 12), (value + above) / 2))
    return min(cuts)[::-1] if cuts else None


def by_searching_lists(x, y):
    values, classes = sorted(set(x)), sorted(set(y))
    table = [[0] * len(classes) for _ in values]
    for value, label in zip(x, y, strict=True):
        table[values.index(value)][classes.index(label)] += 1
    return np.cumsum(table, axis=0)


def value_by_value(x, y):
    classes = np.unique(y)
    groups = [y[x == value] for value in np.unique(x)]
    return np.cumsum([[np.sum(group == c) for c in classes] for group in groups], axis=0)


def sorting_again_and_again(x, y):
    if len(np.unique(x)) == 1:
        return None
    running, scores = core.left_counts(np.sort(x), y[np.argsort(x)]), []
    for left in running[: len(np.unique(x)) - 1]:
        sides = left, running[-1] - left
        scores.append(round(sum(s.sum() * tk.gini_from_counts(s) for s in sides) / len(y), 12))
    best = np.argmin(scores)
    return (np.unique(x)[best] + np.unique(x)[best + 1]) / 2, scores[best]


def triple_loop(x, y):
    return [
        [sum(1 for i in range(len(x)) if x[i] <= value and y[i] == c) for c in np.unique(y)]
        for value in np.unique(x)
    ]


def recounting_in_numpy(x, y):
    classes, codes = np.unique(y, return_inverse=True)
    return [np.bincount(codes[x <= value], minlength=len(classes)) for value in np.unique(x)]


def slicing_the_sorted_labels(x, y):
    x, y = np.sort(x), y[np.argsort(x)]
    cuts = [
        (round(tk.split_impurity(y[:i], y[i:]), 12), (x[i - 1] + x[i]) / 2)
        for i in range(1, len(x))
        if x[i - 1] < x[i]
    ]
    return min(cuts)[::-1] if cuts else None


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("left_counts", by_searching_lists),
        ("left_counts", value_by_value),
        ("fast_splitrule", sorting_again_and_again),
    ],
)
def test_roundabout_answers_that_count_each_row_once_pass(name, answer):
    tk.check(name, answer)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("left_counts", triple_loop),
        ("left_counts", recounting_in_numpy),
        ("fast_splitrule", rule(score=tk.split_impurity)),
        ("fast_splitrule", slicing_the_sorted_labels),
    ],
)
def test_counting_afresh_at_every_cut_does_not_pass(name, answer):
    assert "slow" in diagnosis(name, answer)


def with_plus_equals(x, y):
    values, line = np.unique(x, return_inverse=True)
    classes, column = np.unique(y, return_inverse=True)
    counts = np.zeros((len(values), len(classes)))
    counts[line, column] += 1
    return counts.cumsum(axis=0)


def chooser(pick=min, part=1, order=1):
    def my_choose_split(X, y, splitrule):
        splits = {j: splitrule(x, y) for j, x in enumerate(X.T) if len(set(x)) > 1}
        j = pick(list(splits)[::order], key=lambda j: splits[j][part], default=None)
        return None if j is None else [j, splits[j][0]]

    return my_choose_split


def forgets_none(X, y, splitrule):
    j = np.argmin([splitrule(x, y)[1] for x in X.T])
    return j, splitrule(X[:, j], y)[0]


def test_right_answers_written_another_way():
    tk.check("counts_at_cut", ((6, 3), (0, 4)))
    tk.check("left_counts", lambda x, y: pd.crosstab(x, y).cumsum())
    tk.check("fast_splitrule", one_row_at_a_time)
    tk.check("choose_split", chooser())
    X, y = tk.load("kyphosis")
    classes = y.groupby(X["Age"]).agg(set).tolist()
    pairs = zip(classes, classes[1:], strict=False)
    tk.check("cuts_worth_scoring", sum(len(a | b) == 2 for a, b in pairs))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("counts_at_cut", [[4, 2], [2, 5]]),
        ("left_counts", lambda x, y: [[1, 0], [1, 1]]),
        ("left_counts", lambda x, y: pd.crosstab(x, y)),
        ("left_counts", lambda x, y: pd.crosstab(x, y).cumsum(axis=1)),
        ("left_counts", with_plus_equals),
        ("fast_splitrule", lambda x, y: (2.5, 0.5)),
        ("fast_splitrule", rule(lambda x: np.unique(x)[:-1])),
        ("choose_split", lambda X, y, splitrule: (0, 1.5)),
        ("choose_split", chooser(pick=max)),
        ("choose_split", chooser(part=0)),
        ("choose_split", chooser(order=-1)),
        ("choose_split", lambda X, y, splitrule: chooser()(X, y, rule())),
        ("choose_split", forgets_none),
        ("cuts_worth_scoring", 35),
    ],
)
def test_wrong_answers_fail(name, answer):
    assert fails(name, answer)
