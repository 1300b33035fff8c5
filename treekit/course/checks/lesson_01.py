"""Checks for lesson 01: gini, and the score of a split."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from string import ascii_lowercase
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
SHARES = BASKET / BASKET.sum()
MATCH = "That is the chance that two draws match. Gini is the chance that they differ."
TWO_CLASSES = (
    "In these tests it fails only when there are not exactly two classes. There may be any number."
)
NOT_WEIGHTED = (
    "That is the result if the children are not weighted by size: a big child should "
    "count for more."
)
NOT_SHARES = "The weights should be shares of the rows, which add up to 1."
ENTROPY = "That is entropy, not gini."
MISCLASSIFICATION = "That is the share of rows outside the largest class, not gini."


# Of different lengths and with a shared beginning, so that a label that is cut short shows.
ANIMALS = np.array(["ant", "bear", "beaver", "caterpillar"])
# A set's order changes from run to run. It takes many different ties to be sure to catch one.
TIES = [np.array([second, first]) for first, second in pairwise(ascii_lowercase)]


def animals(letters: str) -> np.ndarray:
    """Labels from a short spelling, in which a to d stand for the four animals."""
    return np.array([str(ANIMALS["abcd".index(letter)]) for letter in letters])


def shares_of(labels: np.ndarray) -> np.ndarray:
    return counts_of(labels) / len(labels)


def counts_of(labels: np.ndarray) -> np.ndarray:
    return np.unique(labels, return_counts=True)[1]


def label_arrays(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    for text in ("ab", "aa", "aab", "abc", "aabc"):
        yield (np.array(list(text)),)
    yield (animals("bcc"),)
    yield (np.array(["default"] * 6 + ["repay"] * 4),)
    for n in range(5, 30):
        classes = [list("ab"), list("abcde"), [0, 1], [-1, 3, 7]][n % 4]
        yield (rng.choice(np.array(classes), n),)


def children(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for left, right in [
        ("a", "b"),
        ("a", "ab"),
        ("ab", "b"),
        ("ab", "ab"),
        ("abc", "a"),
        ("a", "abb"),
    ]:
        yield np.array(list(left)), np.array(list(right))
    for n in range(3, 25):
        classes = list("abcd")[: 2 + n % 3]
        yield rng.choice(classes, n), rng.choice(classes, rng.integers(2, 12))


def weighted_by(weights: Callable[[int, int], Any]) -> Callable[[np.ndarray, np.ndarray], float]:
    """The children's ginis, added up with the weights that their two sizes give."""
    return lambda a, b: np.dot(weights(len(a), len(b)), [gini(a), gini(b)])


SPLIT_MISTAKES: dict[str, Callable[[np.ndarray, np.ndarray], float]] = {
    NOT_WEIGHTED: weighted_by(lambda m, n: (0.5, 0.5)),
    "That is the sum of the two ginis. Weight each by its child's share of the rows.": weighted_by(
        lambda m, n: (1, 1)
    ),
    NOT_SHARES: weighted_by(lambda m, n: (m, n)),
    "That is the result if each child has the other's weight.": weighted_by(
        lambda m, n: np.divide((n, m), m + n)
    ),
    "That is half the answer. Weights that add up to 1 already make a mean.": (
        weighted_by(lambda m, n: np.divide((m, n), 2 * (m + n)))
    ),
    "That is the sum of the two ginis, divided by the rows. "
    "Weight each by its child's share of the rows.": (
        weighted_by(lambda m, n: np.divide((1, 1), m + n))
    ),
    f"That is the result if the sizes are divided by 2, not by the number of rows. {NOT_SHARES}": (
        weighted_by(lambda m, n: (m / 2, n / 2))
    ),
    "That is the left child's gini alone.": weighted_by(lambda m, n: (1, 0)),
    "That is the right child's gini alone.": weighted_by(lambda m, n: (0, 1)),
    "That is the parent's gini. Each child needs its own.": lambda a, b: gini(np.append(a, b)),
    "That is the gain. The children's weighted gini is needed.": (
        lambda a, b: gini(np.append(a, b)) - split_impurity(a, b)
    ),
}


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
            "The error does not change, which is right. "
            f"But the gain in gini is only {abs(by_gini):.4f}. "
            "Make the children less alike, then try other sizes."
        )
    return None


CHECKS = {
    "basket_gini": Value(
        lambda: gini_from_counts(BASKET),
        tolerance=0.001,
        mistakes={
            MATCH: lambda: 1 - gini_from_counts(BASKET),
            "That is the share outside the largest class, or the gini of apples against the rest. "
            "Each of the three kinds needs its own squared share.": (
                lambda: misclassification_from_counts(BASKET)
            ),
            ENTROPY: lambda: entropy_from_counts(BASKET),
            "That is the result if the counts are squared instead of the shares.": 1
            - (BASKET**2).sum(),
            "Put the first fruit back before you draw the second.": (
                lambda: gini_from_counts(BASKET) * BASKET.sum() / (BASKET.sum() - 1)
            ),
            "That is what comes out if the shares are added up before any squaring.": 0,
            "That is what comes out if the shares are doubled, and not squared.": -1,
            "That is the gini of three kinds in equal numbers. Use their real shares.": 2 / 3,
            "That is the result if only the apples' squared share is taken away. "
            "Every kind counts.": 1 - SHARES[0] ** 2,
            "That is the result if the plums' squared share is not taken away. "
            "Every kind counts.": 1 - (SHARES[:2] ** 2).sum(),
            "That is the result if the first squared share is taken away, but the other two are "
            "added.": 1 - SHARES[0] ** 2 + (SHARES[1:] ** 2).sum(),
            "That is the result if the squared shares are averaged. Add them up.": 1
            - (SHARES**2).mean(),
            "That is the result if each squared share is taken from its own 1. "
            "Add them up, and subtract once.": (1 - SHARES**2).sum(),
            "That is the result if 1 - share is squared. Square the share itself.": (
                ((1 - SHARES) ** 2).sum()
            ),
            "That is the result if the squared counts are divided by 10. "
            "A squared share has 10² below the line.": 1 - (BASKET * SHARES).sum(),
            "That is the result if the counts are divided by the 3 kinds, and not by the 10 "
            "fruits.": 1 - ((BASKET / 3) ** 2).sum(),
            "That is 1 minus the product of the shares. Square each, and add them up.": (
                1 - SHARES.prod()
            ),
            "That is the result if you count each pair of kinds in one order only. "
            "Either can be drawn first.": (1 - (SHARES**2).sum()) / 2,
        },
        hint="Write down each fruit's share of the basket, and its square.",
    ),
    "gini": Function(
        gini,
        label_arrays,
        mistakes={
            MATCH: lambda y: 1 - gini(y),
            "That is the result if the counts are squared instead of the shares.": (
                lambda y: 1 - (counts_of(y) ** 2).sum()
            ),
            "The results are 0. One way to get that is to add up the shares before any squaring.": (
                lambda y: 0
            ),
            "That is the result if each class is counted once for each of its rows. "
            "Go through the classes, not the rows.": (
                lambda y: 1 - (counts_of(y) * shares_of(y) ** 2).sum()
            ),
            "That is the result if the counts are divided by the number of classes, not the "
            "number of rows.": lambda y: 1 - ((counts_of(y) / len(set(y))) ** 2).sum(),
            "That is the result if the squared counts are divided by n. "
            "A squared share has n² below the line.": (
                lambda y: 1 - (counts_of(y) ** 2).sum() / len(y)
            ),
            "That is the result if each squared share is taken from its own 1. "
            "Add them up, and subtract once.": lambda y: (1 - shares_of(y) ** 2).sum(),
            "That is the result if 1 - share is squared. Square the share itself.": (
                lambda y: ((1 - shares_of(y)) ** 2).sum()
            ),
            "That is the result if the squared shares are averaged. Add them up.": (
                lambda y: 1 - np.mean(shares_of(y) ** 2)
            ),
            "That is the result if only one class is counted: the first.": (
                lambda y: 1 - shares_of(y)[0] ** 2
            ),
            "That is the result if only one class is counted: the last.": (
                lambda y: 1 - shares_of(y)[-1] ** 2
            ),
            "That is for two draws without replacement. The first label is put back.": (
                lambda y: gini(y) * len(y) / (len(y) - 1)
            ),
            ENTROPY: entropy,
            MISCLASSIFICATION: lambda y: misclassification_from_counts(counts_of(y)),
            "That is the result if only the lesson's class names are counted. "
            "Find the classes in the labels.": (
                lambda y: 1 - np.mean(y == "default") ** 2 - np.mean(y == "repay") ** 2
            ),
        },
        fails_only_when={
            TWO_CLASSES: lambda y: len(set(y)) != 2,
            "In these tests it fails only when there are more than two classes.": (
                lambda y: len(set(y)) > 2
            ),
            "In these tests it fails only when the labels are text.": (
                lambda y: y.dtype.kind == "U"
            ),
            "In these tests it fails only when the labels are numbers.": (
                lambda y: y.dtype.kind != "U"
            ),
        },
    ),
    "split_impurity": Function(
        split_impurity,
        children,
        mistakes=SPLIT_MISTAKES,
        fails_only_when={
            "In these tests it fails only when a child has more than two classes.": (
                lambda a, b: max(len(set(a)), len(set(b))) > 2
            ),
            "In these tests it fails only when the two children differ in size.": (
                lambda a, b: len(a) != len(b)
            ),
        },
        hint="Calculate this case by hand, and compare each child's size and gini with yours.",
    ),
    "blind_spot": Example(judge_blind_spot),
}
