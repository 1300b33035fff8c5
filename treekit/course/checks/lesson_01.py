"""Checks for lesson 01: gini, and the score of a split."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from treekit.algorithms.plain.core import gini, split_impurity
from treekit.course.checks.kinds import Example, Function, Value
from treekit.tree.impurity import (
    entropy,
    entropy_from_counts,
    gini_from_counts,
    misclassification_from_counts,
)

BASKET = np.array([5, 3, 2])
MATCH = "That is the chance that two draws match. Did you forget the '1 -'?"
TWO_CLASSES = "Did you assume two classes? There may be one, or many."
NOT_WEIGHTED = "The children are not weighted by size: a big child should count for more."
NOT_SHARES = "The weights should be shares of the rows, which add up to 1."
ENTROPY = "That is entropy, not gini."
MISCLASSIFICATION = "That is the misclassification rate, not gini."


def counts_of(labels: np.ndarray) -> np.ndarray:
    return np.unique(labels, return_counts=True)[1]


def label_arrays(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    for text in ("ab", "aa", "aab", "abc", "aabc"):
        yield (np.array(list(text)),)
    yield (np.array(["default"] * 6 + ["repay"] * 4),)
    for n in range(5, 30):
        classes = [list("ab"), list("abcde"), [0, 1], [-1, 3, 7]][n % 4]
        yield (rng.choice(np.array(classes), n),)


def children(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for left, right in [("a", "b"), ("a", "ab"), ("ab", "b"), ("ab", "ab"), ("abc", "a")]:
        yield np.array(list(left)), np.array(list(right))
    for n in range(3, 25):
        classes = list("abcd")[: 2 + n % 3]
        yield rng.choice(classes, n), rng.choice(classes, rng.integers(2, 12))


def judge_blind_spot(answer: Any) -> str | None:
    counts = np.array(answer)
    if counts.shape != (2, 2) or (counts % 1 != 0).any() or (counts < 0).any():
        return "Give two whole numbers of at least 0 for each child, as in [[2, 0], [4, 4]]."
    sizes = counts.sum(axis=1)
    if not sizes.all():
        return "Each child needs at least one row."
    by_gini, by_error = (
        impurity(counts.sum(axis=0)) - sizes @ impurity(counts) / sizes.sum()
        for impurity in (gini_from_counts, misclassification_from_counts)
    )
    if by_error > 1e-9:
        return (
            f"This split lowers the error by {by_error:.3g}, because its children predict "
            "different classes. Find one that leaves the error as it was."
        )
    if by_gini < 0.12 - 1e-9:
        return (
            f"The error does not move, as wanted, but the gain in gini is only {abs(by_gini):.4f}. "
            "Make the children less alike, then try other sizes."
        )
    return None


CHECKS = {
    "basket_gini": Value(
        lambda: gini_from_counts(BASKET),
        tolerance=0.001,
        mistakes={
            MATCH: lambda: 1 - gini_from_counts(BASKET),
            MISCLASSIFICATION: lambda: misclassification_from_counts(BASKET),
            ENTROPY: lambda: entropy_from_counts(BASKET),
            "Put the first fruit back before you draw the second.": lambda: (
                gini_from_counts(BASKET) * BASKET.sum() / (BASKET.sum() - 1)
            ),
        },
        hint="Start from each fruit's share of the basket.",
    ),
    "gini": Function(
        gini,
        label_arrays,
        mistakes={
            MATCH: lambda y: 1 - gini(y),
            "Square the shares, not the counts.": lambda y: 1 - (counts_of(y) ** 2).sum(),
            "The shares add up to 1, so this is always 0. Is a square missing?": lambda y: 0,
            ENTROPY: entropy,
            MISCLASSIFICATION: lambda y: misclassification_from_counts(counts_of(y)),
        },
        fails_only_when={
            TWO_CLASSES: lambda y: len(set(y)) != 2,
            "It works only for some names of classes. Find the classes in the labels.": lambda y: (
                set(y) != {"default", "repay"}
            ),
        },
    ),
    "split_impurity": Function(
        split_impurity,
        children,
        mistakes={
            NOT_WEIGHTED: lambda a, b: (gini(a) + gini(b)) / 2,
            f"You added the two ginis. {NOT_WEIGHTED}": lambda a, b: gini(a) + gini(b),
            NOT_SHARES: lambda a, b: len(a) * gini(a) + len(b) * gini(b),
            "Each child has the other's weight.": lambda a, b: (
                (len(b) * gini(a) + len(a) * gini(b)) / (len(a) + len(b))
            ),
            "That is the parent's gini. Score each child on its own.": lambda a, b: gini(
                np.append(a, b)
            ),
            "That is the gain. Return the children's impurity.": lambda a, b: (
                gini(np.append(a, b)) - split_impurity(a, b)
            ),
        },
        fails_only_when={TWO_CLASSES: lambda a, b: max(len(set(a)), len(set(b))) > 2},
        hint="Work this input out by hand, and compare each child's size and gini with yours.",
    ),
    "blind_spot": Example(judge_blind_spot),
}
