"""Checks for lesson 03: running counts, and choosing a feature."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from treekit.algorithms.plain.core import choose_split, gini, left_counts, splitrule
from treekit.course.checks.kinds import Function, Value
from treekit.course.checks.lesson_01 import TWO_CLASSES
from treekit.course.checks.lesson_02 import NO_GAIN, SPLITRULE, STRICT, features
from treekit.course.datasets import load

PER_VALUE = np.array([[3, 0], [1, 2], [2, 1], [0, 4]])  # for the values 1, 2, 4 and 7


def per_value(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.diff(left_counts(x, y), axis=0, prepend=0)


def first_cut(x: np.ndarray, y: np.ndarray) -> tuple[float, float] | None:
    """A made-up split rule. Only an answer that calls the rule it is given can follow it."""
    return (float(x.min()), 1 / len(set(x))) if len(set(x)) > 1 else None


def tables(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, Callable]]:
    fixed = [
        ([[1, 5], [2, 6]], "ab"),
        ([[3, 3], [3, 3]], "ab"),
        ([[7, 1], [7, 2]], "ab"),
        ([[1, 1], [2, 3], [3, 2]], "aba"),
        ([[0, 0], [0, 1], [1, 0], [1, 1]], "abba"),
    ]
    for rows, text in fixed:
        yield np.array(rows, dtype=float), np.array(list(text)), splitrule
    for n in range(6, 30):
        X, y = rng.integers(8, size=(n, 2 + n % 4)) / 2, rng.choice(list("abc"), n)
        scores = [round(split.impurity, 9) for x in X.T if (split := splitrule(x, y))]
        if scores.count(min(scores)) == 1:  # so that rounding cannot decide
            yield X, y, splitrule
        if n % 4 == 2:
            yield X, y, first_cut


def choose_by(key: Callable[[int, Any], Any]) -> Callable:
    """A wrong way to choose: the feature with the lowest ``key(position, split)``."""

    def choose(X: np.ndarray, y: np.ndarray, rule: Callable) -> tuple[int, float] | None:
        found = [(key(j, s), j, s[0]) for j, x in enumerate(X.T) if (s := rule(x, y))]
        return min(found)[1:] if found else None

    return choose


def count_cuts_on_age(worth_scoring: bool = True) -> int:
    X, y = load("kyphosis")
    counts = per_value(X["Age"].to_numpy(), y.to_numpy(dtype=str))
    classes_beside_cut = np.count_nonzero(counts[:-1] + counts[1:], axis=1)
    return int(((classes_beside_cut > 1) == worth_scoring).sum())


CHECKS = {
    "counts_at_cut": Value(
        lambda: [PER_VALUE[:3].sum(axis=0), PER_VALUE[3:].sum(axis=0)],
        mistakes={
            "Those are the counts at two values. The left side holds every value up to the cut.": (
                PER_VALUE[2:]
            ),
            "The left side comes first.": [PER_VALUE[3:].sum(axis=0), PER_VALUE[:3].sum(axis=0)],
            "The rows with x = 4 are below 5.5, so they go left.": [
                PER_VALUE[:2].sum(axis=0),
                PER_VALUE[2:].sum(axis=0),
            ],
        },
        hint="Each inner list is one side, and the two sides together hold all 13 rows.",
    ),
    "left_counts": Function(
        left_counts,
        features,
        mistakes={
            "Those are the counts at each value. Keep a running total.": per_value,
            "The running total goes across the classes. Check the axis.": lambda x, y: per_value(
                x, y
            ).cumsum(axis=1),
            "Keep the last row too: it holds the totals.": lambda x, y: left_counts(x, y)[:-1],
            "Give a row to each value and a column to each class.": lambda x, y: (
                left_counts(x, y).T
            ),
            STRICT: lambda x, y: left_counts(x, y) - per_value(x, y),
            "Rows with the same value and class count only once. With arrays as indices, += adds "
            "once however often a position repeats.": lambda x, y: (per_value(x, y) > 0).cumsum(0),
        },
        fails_only_when={
            TWO_CLASSES: lambda x, y: len(set(y)) != 2,
            "Equal values of x share one row of the table.": lambda x, y: len(set(x)) < len(x),
        },
    ),
    "fast_splitrule": SPLITRULE,
    "choose_split": Function(
        choose_split,
        tables,
        mistakes={
            "That is the worst feature. Lower impurity is better.": choose_by(lambda j, s: -s[1]),
            "You compared the thresholds. Compare the impurities.": choose_by(lambda j, s: s[0]),
            "On a tie, keep the first feature.": choose_by(lambda j, s: (s[1], -j)),
            "You return before every feature has been tried.": choose_by(lambda j, s: j),
            NO_GAIN: lambda X, y, rule: choose_split(
                X, y, lambda x, y: s if (s := rule(x, y)) and s[1] < gini(y) else None
            ),
            "Call the splitrule that is passed in, so that any rule can be used.": (
                lambda X, y, rule: choose_split(X, y, splitrule)
            ),
        },
        fails_only_when={
            "The rule gives None for a constant column. Pass over it, and return None if every "
            "column is constant.": lambda X, y, rule: bool((np.ptp(X, axis=0) == 0).any()),
        },
    ),
    "cuts_worth_scoring": Value(
        count_cuts_on_age,
        mistakes={
            "That many can be skipped. How many are left?": lambda: count_cuts_on_age(False),
        },
        hint="A value that has rows of both classes keeps the cuts on both its sides.",
    ),
}
