"""Checks for lesson 02: scoring a cut, and trying them all."""

from collections.abc import Callable, Iterator

import numpy as np

from treekit.algorithms.plain.core import cut_score, gini, split_impurity, splitrule
from treekit.course.checks.kinds import Function, Value
from treekit.course.checks.lesson_01 import NOT_WEIGHTED, TWO_CLASSES
from treekit.course.datasets import load

STRICT = "A row that equals the threshold goes left. Did you write < for <=?"
NO_GAIN = "A cut that gains nothing is still a cut. Do not start from the parent's gini."
WEIGHTS, LABELS = np.array([9, 2, 6, 12, 2, 4]), np.array(list("aabbab"))


def unweighted(x: np.ndarray, y: np.ndarray, t: float) -> float:
    return (gini(y[x <= t]) + gini(y[x > t])) / 2


def scored_cuts(
    x: np.ndarray, y: np.ndarray, score: Callable = cut_score
) -> list[tuple[float, float]]:
    values = np.unique(x)
    return [(t, round(score(x, y, t), 12)) for t in (values[:-1] + values[1:]) / 2]


def lowest(cuts: list[tuple[float, float]]) -> tuple[float, float] | None:
    return min(cuts, key=lambda cut: cut[1], default=None)


def features(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Features with labels. The one tie is a mirror image, so rounding cannot decide any case."""
    fixed = [([1, 2], "ab"), ([4, 4], "ab"), ([5, 1, 2], "baa"), ([1, 2, 2], "aab")]
    for values, text in [*fixed, ([1, 2, 3, 4], "abba"), ([0, 0, 1, 1], "abba")]:
        yield np.array(values, dtype=float), np.array(list(text))
    for n in range(5, 40):
        x = rng.integers(-3, 9, n) / (1 + n % 2)
        classes = [list("ab"), list("abcd"), [2, 5, 9]][n % 3]
        y = rng.choice(np.array(classes), n)
        scores = [score for _, score in scored_cuts(x, y)]
        if scores and scores.count(min(scores)) == 1:
            yield x, y


def cuts(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """Each cut leaves rows on both sides, even for a student who writes < for <=."""
    for x, y in features(rng):
        values = np.unique(x).tolist()
        if len(values) > 1:
            yield x, y, (values[0] + values[1]) / 2
        if len(values) > 2:
            yield x, y, values[len(values) // 2]


def at_lower_value(x: np.ndarray, y: np.ndarray) -> tuple[float, float] | None:
    split = splitrule(x, y)
    return split and (x[x <= split.threshold].max(), split.impurity)


def best_before_sorting(x: np.ndarray, y: np.ndarray) -> tuple[float, float] | None:
    thresholds = (x[:-1] + x[1:]) / 2
    return lowest([(t, round(cut_score(x, y, t), 12)) for t in thresholds if t < x.max()])


def count_cut_movers(feature: str) -> int:
    X, y = load("kyphosis")
    x, labels = X[feature].to_numpy(), y.to_numpy(dtype=str)
    splits = [splitrule(np.delete(x, row), np.delete(labels, row)) for row in range(len(x))]
    whole = splitrule(x, labels)
    return sum(split[0] != whole[0] for split in splits if split and whole)


SPLITRULE = Function(
    splitrule,
    features,
    mistakes={
        "The two are swapped: the threshold comes first.": lambda x, y: (
            (split := splitrule(x, y)) and split[::-1]
        ),
        "Return the impurity as well as the threshold.": lambda x, y: (
            (split := splitrule(x, y)) and split.threshold
        ),
        "That is the worst cut. Lower impurity is better.": lambda x, y: max(
            scored_cuts(x, y), key=lambda cut: cut[1], default=None
        ),
        "On a tie, keep the lowest threshold.": lambda x, y: lowest(scored_cuts(x, y)[::-1]),
        "Put the threshold halfway between two values, not on one.": at_lower_value,
        "Neighbouring rows are not neighbouring values. Sort first.": best_before_sorting,
        NOT_WEIGHTED: lambda x, y: lowest(scored_cuts(x, y, unweighted)),
        NO_GAIN: lambda x, y: lowest([cut for cut in scored_cuts(x, y) if cut[1] < gini(y) - 1e-9]),
        "The last midpoint is never tried.": lambda x, y: lowest(scored_cuts(x, y)[:-1]),
        "The first midpoint is never tried.": lambda x, y: lowest(scored_cuts(x, y)[1:]),
    },
    fails_only_when={
        "A constant feature has no cut. Return None for it.": lambda x, y: len(set(x)) == 1,
        "It fails only when x has repeats. No cut can part two equal values.": lambda x, y: (
            len(set(x)) < len(x) and len(set(y)) == 2
        ),
        TWO_CLASSES: lambda x, y: len(set(y)) > 2,
    },
    hint="Print each threshold that you try on this input, with its score.",
)

CHECKS = {
    "parcel_cut": Value(
        lambda: splitrule(WEIGHTS, LABELS),
        tolerance=0.001,
        mistakes={
            "A threshold lies halfway between two neighbouring values.": lambda: at_lower_value(
                WEIGHTS, LABELS
            ),
            NOT_WEIGHTED: lambda: lowest(scored_cuts(WEIGHTS, LABELS, unweighted)),
        },
        hint="Sort the parcels by weight, then score each midpoint.",
    ),
    "cut_score": Function(
        cut_score,
        cuts,
        mistakes={
            STRICT: lambda x, y, t: split_impurity(y[x < t], y[x >= t]),
            f"Some rows go to neither side. {STRICT}": lambda x, y, t: split_impurity(
                y[x < t], y[x > t]
            ),
            "A row that equals the threshold goes to both sides.": lambda x, y, t: split_impurity(
                y[x <= t], y[x >= t]
            ),
            "You scored the feature's values. It is the labels that are mixed.": lambda x, y, t: (
                cut_score(x, x, t)
            ),
            NOT_WEIGHTED: unweighted,
        },
    ),
    "splitrule": SPLITRULE,
    "cut_movers": Value(
        lambda: {feature: count_cut_movers(feature) for feature in ("Start", "Number")},
        hint="Leave out one row at a time, from both x and y, and compare only the thresholds.",
    ),
}
