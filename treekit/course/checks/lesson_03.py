"""Checks for lesson 03: running counts, and choosing a feature."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from treekit.algorithms.plain.core import choose_split, gini, left_counts, splitrule
from treekit.course.checks.effort import rereads_rows
from treekit.course.checks.kinds import Function, Value
from treekit.course.checks.lesson_01 import TWO_CLASSES
from treekit.course.checks.lesson_02 import NO_GAIN, SPLITRULE, features, lowest, picking
from treekit.course.datasets import load

PER_VALUE = np.array([[3, 0], [1, 2], [2, 1], [0, 4]])  # for the values 1, 2, 4 and 7


def per_value(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.diff(left_counts(x, y), axis=0, prepend=0)


def features_with_no_gain_too(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """In the added cases, rounding can make the line of totals score lower than the only cut."""
    yield from features(rng)
    for text, copies in ("abb", (1, 4)), ("abc", (3, 5)):
        yield np.repeat([1.0, 2.0], np.multiply(copies, 3)), np.array(list(text * sum(copies)))


def gains_nothing(x: np.ndarray, y: np.ndarray) -> bool:
    return bool((split := splitrule(x, y)) and split[1] > gini(y) - 1e-9)


def score_without_the_largest(x: np.ndarray, y: np.ndarray, t: float) -> float:
    sides = y[x <= t], y[(x > t) & (x < x.max())]
    return sum(len(side) * gini(side) for side in sides if len(side)) / len(y)


def first_cut(x: np.ndarray, y: np.ndarray) -> tuple[float, float] | None:
    """A made-up split rule. Only an answer that calls the rule it is given can follow it."""
    return (float(x.min()), 1 / len(set(x))) if len(set(x)) > 1 else None


def tables(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, Callable]]:
    fixed = [
        ([[1, 5], [2, 6]], "ab"),
        ([[3, 3], [3, 3]], "ab"),
        ([[7, 1], [7, 2]], "ab"),
        ([[1, 7], [2, 7]], "ab"),
        ([[1, 4], [2, 6], [3, 5]], "aba"),
        ([[4, 1], [6, 2], [5, 3]], "aba"),
        ([[7, 1, 4], [7, 2, 6], [7, 3, 5]], "aba"),
        ([[1, 4], [1, 4], [3, 4], [3, 4]], "abcd"),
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


def after_choice(change: Callable[..., Any]) -> Callable:
    """Choose rightly, and then return ``change(every feature's cut, the best one's position)``."""

    def choose(X: np.ndarray, y: np.ndarray, rule: Callable) -> Any:
        found = choose_split(X, y, rule)
        return found and change([rule(x, y) for x in X.T], found[0])

    return choose


def count_cuts_on_age(counted: Callable[[np.ndarray, np.ndarray], Any]) -> int:
    """``counted`` is told which classes the values below and above each cut have."""
    X, y = load("kyphosis")
    has_class = per_value(X["Age"].to_numpy(), y.to_numpy(dtype=str)) > 0
    return int(counted(has_class[:-1], has_class[1:]).sum())


def cuts_worth_scoring() -> int:
    return count_cuts_on_age(lambda below, above: (below | above).all(axis=1))


def class_changes(in_age_order: bool) -> int:
    X, y = load("kyphosis")
    labels = y.to_numpy()[X["Age"].to_numpy().argsort(kind="stable") if in_age_order else ...]
    return int((labels[:-1] != labels[1:]).sum())


CHECKS = {
    "counts_at_cut": Value(
        lambda: [PER_VALUE[:3].sum(axis=0), PER_VALUE[3:].sum(axis=0)],
        mistakes={
            "Those are the counts at two values. The left side holds every value up to the cut.": (
                PER_VALUE[2:]
            ),
            "The left side comes first.": [PER_VALUE[3:].sum(axis=0), PER_VALUE[:3].sum(axis=0)],
            "The rows with x = 4 are below 5.5, so they go left.": (
                [PER_VALUE[:2].sum(axis=0), PER_VALUE[2:].sum(axis=0)]
            ),
            "The second pair counts all the rows. The right side holds only those above the cut.": (
                [PER_VALUE[:3].sum(axis=0), PER_VALUE.sum(axis=0)]
            ),
            "That is the result if each pair is one class. Each should be one side of the cut.": (
                np.transpose([PER_VALUE[:3].sum(axis=0), PER_VALUE[3:].sum(axis=0)])
            ),
            "Class b comes first in those pairs. Class a should come first.": [[3, 6], [4, 0]],
            "The rows with x = 7 are above 5.5, so they go right.": [[6, 7], [0, 0]],
            "Those are the running counts at two values. "
            "The right side is the total minus the left.": [[4, 2], [6, 3]],
        },
        relations={
            "Those do not add up to 13. Each row is on exactly one side.": (
                lambda got, wanted: np.sum(got) != 13
            ),
        },
        hint="Add up your four numbers: the two sides together hold all 13 rows.",
    ),
    "left_counts": Function(
        left_counts,
        features,
        mistakes={
            "Those are the counts at each value. Keep a running total.": per_value,
            "That is the result if the running total goes across the classes. "
            "It should go down the values.": lambda x, y: per_value(x, y).cumsum(axis=1),
            "Keep the last line too: it holds the totals.": lambda x, y: left_counts(x, y)[:-1],
            "Give a line to each value and a column to each class.": (
                lambda x, y: left_counts(x, y).T
            ),
            "Each line counts the rows below its value. The rows at that value count too.": (
                lambda x, y: left_counts(x, y) - per_value(x, y)
            ),
            "Those are the rows above each value, which are the right child's.": (
                lambda x, y: left_counts(x, y)[-1] - left_counts(x, y)
            ),
            "That is the result if the running total runs on from each line into the next, as "
            "one flat list.": lambda x, y: per_value(x, y).cumsum(),
            "That is the result if the running total is taken twice.": (
                lambda x, y: left_counts(x, y).cumsum(axis=0)
            ),
            "Every line holds the totals. Is each line a copy, or are they all the same list?": (
                lambda x, y: left_counts(x, y)[[-1] * len(set(x))]
            ),
            "There is a line for each row. Equal values of x share one line.": (
                lambda x, y: (y[x.argsort(kind="stable"), None] == np.unique(y)).cumsum(axis=0)
            ),
            "The columns are in the order in which the classes are met. Sort the classes.": (
                lambda x, y: left_counts(x, y)[:, np.unique(y, return_index=True)[1].argsort()]
            ),
            "That is the result if rows with the same value and class count only once.": (
                lambda x, y: (per_value(x, y) > 0).cumsum(0)
            ),
        },
        fails_only_when={
            TWO_CLASSES: lambda x, y: len(set(y)) != 2,
            "In these tests it fails only when x has repeats. "
            "Equal values share one line of the table.": lambda x, y: len(set(x)) < len(x),
            "In these tests it fails only when x is not already sorted.": (
                lambda x, y: (np.diff(x) < 0).any()
            ),
        },
        method=rereads_rows,
    ),
    "fast_splitrule": replace(
        SPLITRULE,
        cases=features_with_no_gain_too,
        mistakes={
            **SPLITRULE.mistakes,
            "That is the result if the rows with the largest x are missing from the right "
            "child. The totals are the very last line of the counts.": (
                picking(lowest, score_without_the_largest)
            ),
        },
        fails_only_when={
            **SPLITRULE.fails_only_when,
            "In these tests it fails only when no cut lowers the gini. "
            "The best cut is still wanted then, "
            "and the last line of the counts is not a cut.": gains_nothing,
        },
        method=rereads_rows,
    ),
    "choose_split": Function(
        choose_split,
        tables,
        mistakes={
            "That is the worst feature. Lower impurity is better.": choose_by(lambda j, s: -s[1]),
            "That is the feature with the lowest threshold. Compare the impurities.": (
                choose_by(lambda j, s: s[0])
            ),
            "On a tie, keep the first feature.": choose_by(lambda j, s: (s[1], -j)),
            "That is the first feature that has a cut, whatever the others score.": choose_by(
                lambda j, s: j
            ),
            "That is the last feature that has a cut, whatever the others score.": choose_by(
                lambda j, s: -j
            ),
            "The second value is the impurity. Return the threshold.": (
                after_choice(lambda cuts, j: (j, cuts[j][1]))
            ),
            "The second value is the whole pair. Return only its threshold.": (
                after_choice(lambda cuts, j: (j, cuts[j]))
            ),
            "That is the best feature's cut. Return the feature's position and the threshold.": (
                after_choice(lambda cuts, j: cuts[j])
            ),
            "The feature is right, but the threshold is that of the last feature.": (
                after_choice(lambda cuts, j: (j, [cut for cut in cuts if cut][-1][0]))
            ),
            "That is the result if the position counts only the features that have a cut. "
            "It should count them all.": (
                after_choice(lambda cuts, j: (j - cuts[:j].count(None), cuts[j][0]))
            ),
            "That is the result if one feature with no cut ends the search. "
            "Another may still have one.": (
                lambda X, y, rule: choose_split(X, y, rule) if np.ptp(X, axis=0).all() else None
            ),
            NO_GAIN: lambda X, y, rule: choose_split(
                X, y, lambda x, y: s if (s := rule(x, y)) and s[1] < gini(y) else None
            ),
            "That is the result for the usual rule, and not for the splitrule that is passed in.": (
                lambda X, y, rule: choose_split(X, y, splitrule)
            ),
        },
        fails_only_when={
            "In these tests it fails only when no feature has a cut: the result is then None.": (
                lambda X, y, rule: not np.ptp(X, axis=0).any()
            ),
            "In these tests it fails only when there is a constant column, for which the rule "
            "gives None.": lambda X, y, rule: not np.ptp(X, axis=0).all(),
        },
    ),
    "cuts_worth_scoring": Value(
        cuts_worth_scoring,
        mistakes={
            "That many can be skipped. How many are left?": lambda: 63 - cuts_worth_scoring(),
            "That is all the cuts. Some of them can be skipped.": 63,
            "That is the result if you also skip a cut between two pure values of different "
            "classes.": (
                lambda: count_cuts_on_age(
                    lambda below, above: below.all(axis=1) | above.all(axis=1)
                )
            ),
            "That is how often the class changes from row to row. Rows of one age go together.": (
                lambda: class_changes(in_age_order=True)
            ),
            "That is how often the class changes in the table's order, which is not that of age.": (
                lambda: class_changes(in_age_order=False)
            ),
        },
        hint="Print the class counts at the two values beside each cut, and check a few by eye.",
    ),
}
