"""Checks for lesson 02: scoring a cut, and trying them all."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from treekit.algorithms.plain.core import cut_score, gini, split_impurity, splitrule
from treekit.course.checks.kinds import Function, Value
from treekit.course.checks.lesson_01 import NOT_SHARES, NOT_WEIGHTED, SPLIT_MISTAKES
from treekit.course.datasets import load

STRICT = "A row that equals the threshold should go left."
NO_GAIN = "That is the result if a cut that gains nothing is left out. It is still a cut."
WEIGHTS, LABELS = np.array([9, 2, 6, 12, 2, 4]), np.array(list("aabbab"))


def on_a_cut(score: Callable) -> Callable[[np.ndarray, np.ndarray, float], float]:
    """Turn a function of two children into one of a feature, its labels and a threshold."""
    return lambda x, y, t: score(y[x <= t], y[x > t])


unweighted = on_a_cut(SPLIT_MISTAKES[NOT_WEIGHTED])


def scored_cuts(
    x: np.ndarray, y: np.ndarray, score: Callable = cut_score
) -> list[tuple[float, float]]:
    values = np.unique(x)
    return [(t, round(score(x, y, t), 12)) for t in (values[:-1] + values[1:]) / 2]


def lowest(cuts: list[tuple[float, float]]) -> tuple[float, float] | None:
    return min(cuts, key=lambda cut: cut[1], default=None)


def features(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Features with labels. The one tie is a mirror image, so rounding cannot decide any case."""
    fixed: list[tuple[list[float], str]] = [
        ([1, 2], "ab"),
        ([4, 4], "ab"),
        ([5, 1, 2], "baa"),
        ([1, 2, 2], "aab"),
    ]
    fixed += [([1, 2, 3, 4], "abba"), ([0, 0, 1, 1], "abba"), ([7, 7, 7], "aba"), ([3, 1], "aa")]
    fixed += [([1, 4, 9], "abb"), ([6, 1, 2, 9], "baab"), ([3, 3, 8, 1], "abca")]
    fixed += [([1, 2, 3, 4, 5], "aabab"), ([1, 2, 2, 2, 3, 3], "aabbbb"), ([1 / 64, 1 / 32], "ab")]
    for values, text in fixed:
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


def picking(
    pick: Callable[[list[tuple[float, float]]], Any], score: Callable = cut_score
) -> Callable:
    """A split rule that returns what ``pick`` makes of the list of (threshold, score)."""
    return lambda x, y: pick(scored_cuts(x, y, score)) if len(set(x)) > 1 else None


def after_best(change: Callable[..., Any]) -> Callable:
    """A split rule that finds the best cut, and returns ``change(x, y, threshold, score)``."""
    return lambda x, y: (split := splitrule(x, y)) and change(x, y, *split)


def position(x: np.ndarray, t: float) -> int:
    return int(np.sum(np.unique(x) <= t)) - 1


SPLITRULE = Function(
    splitrule,
    features,
    mistakes={
        "The two are swapped: the threshold comes first.": after_best(lambda x, y, t, s: (s, t)),
        "Return the impurity as well as the threshold.": after_best(lambda x, y, t, s: t),
        "Return the threshold as well as the impurity.": after_best(lambda x, y, t, s: s),
        "That is the cut's position in the list. Return its threshold.": (
            after_best(lambda x, y, t, s: (position(x, t), s))
        ),
        "The second number is the gain. Return the children's weighted gini.": (
            after_best(lambda x, y, t, s: (t, gini(y) - s))
        ),
        "The threshold is on a value. Put it halfway between two values.": at_lower_value,
        "The threshold is on the value above the cut. Put it halfway between two values.": (
            after_best(lambda x, y, t, s: (x[x > t].min(), s))
        ),
        "The threshold is half the distance between two values, not the point halfway between.": (
            after_best(lambda x, y, t, s: (t - x[x <= t].max(), s))
        ),
        "The score is right. "
        "You get that threshold if you read it from x, "
        "not from its sorted distinct values.": after_best(
            lambda x, y, t, s: (x[position(x, t) :][:2].mean(), s)
        ),
        "The score is right. "
        "You get that threshold if you read it from values that still have repeats.": (
            after_best(lambda x, y, t, s: (np.sort(x)[position(x, t) :][:2].mean(), s))
        ),
        "That is the worst cut. Lower impurity is better.": (
            picking(lambda cuts: max(cuts, key=lambda cut: cut[1]))
        ),
        "That is the first cut in every test, whatever the later ones score.": picking(
            lambda c: c[0]
        ),
        "That is the last cut in every test, whatever the earlier ones score.": picking(
            lambda c: c[-1]
        ),
        "The score is the best one, but the threshold is the last one. "
        "Keep the two together.": picking(
            lambda cuts: (cuts[-1][0], min(score for _, score in cuts))
        ),
        "The threshold is the best one, but the score is the last one. Keep the two together.": (
            picking(lambda cuts: (min(cuts, key=lambda cut: cut[1])[0], cuts[-1][1]))
        ),
        "On a tie, keep the lowest threshold.": picking(lambda cuts: lowest(cuts[::-1])),
        "That is the result if the thresholds lie between neighbouring rows, not neighbouring "
        "values in sorted order.": best_before_sorting,
        "That is the result if only one cut is tried, at the mean. Try every midpoint.": (
            after_best(lambda x, y, t, s: (x.mean(), cut_score(x, y, x.mean())))
        ),
        NOT_WEIGHTED: picking(lowest, unweighted),
        "That is the sum of the two ginis. Weight each by its child's share of the rows.": (
            picking(lowest, lambda x, y, t: 2 * unweighted(x, y, t))
        ),
        "That is the result if the scores are not divided by the number of rows.": (
            after_best(lambda x, y, t, s: (t, s * len(y)))
        ),
        "That is the result if each child has the other's weight.": (
            picking(
                lowest,
                on_a_cut(
                    SPLIT_MISTAKES[("That is the result if each child has the other's weight.")]
                ),
            )
        ),
        "That is the result if the children are weighted by their numbers of distinct values, "
        "not of rows.": picking(
            lowest,
            lambda x, y, t: np.average(
                [gini(y[x <= t]), gini(y[x > t])], weights=[len(set(x[x <= t])), len(set(x[x > t]))]
            ),
        ),
        "That is the result if the right child's counts are the totals, with the left child's "
        "rows still in them.": picking(lowest, lambda x, y, t: split_impurity(y[x <= t], y)),
        NO_GAIN: lambda x, y: lowest([cut for cut in scored_cuts(x, y) if cut[1] < gini(y) - 1e-9]),
        "That is the result if the last midpoint is never tried.": picking(
            lambda cuts: lowest(cuts[:-1])
        ),
        "That is the result if the first midpoint is never tried.": picking(
            lambda cuts: lowest(cuts[1:])
        ),
    },
    fails_only_when={
        "In these tests it fails only on a constant feature, which has no cut: the result is "
        "then None.": lambda x, y: len(set(x)) == 1,
        "In these tests it fails only when x has repeats. No cut can separate two equal values.": (
            lambda x, y: len(set(x)) < len(x)
        ),
        "In these tests it fails only when x is not already sorted.": (
            lambda x, y: (np.diff(x) < 0).any()
        ),
        "In these tests it fails only when there are more than two classes.": (
            lambda x, y: len(set(y)) > 2
        ),
        "In these tests it fails only when the best score is 0.5 or more. "
        "A gini can be nearly 1.": (
            lambda x, y: bool((split := splitrule(x, y)) and split[1] > 0.5 - 1e-9)
        ),
    },
    hint="Print each threshold that you try on this input, with its score.",
)

CHECKS = {
    "parcel_cut": Value(
        lambda: splitrule(WEIGHTS, LABELS),
        tolerance=0.001,
        mistakes={
            "A threshold lies halfway between two neighbouring values.": (
                lambda: at_lower_value(WEIGHTS, LABELS)
            ),
            NOT_WEIGHTED: lambda: lowest(scored_cuts(WEIGHTS, LABELS, unweighted)),
            "The threshold is right. That score is the right child's gini, with no weight.": (
                (3, 0.375)
            ),
            "The threshold is right. That score is the left child's gini alone.": (3, 0),
            "The threshold is right. That score is the parent's gini.": (3, 0.5),
            "The threshold is right. Weight each child by its own share of the six rows.": (
                (3, 0.125)
            ),
            f"The threshold is right. {NOT_SHARES}": (3, 1.5),
        },
        relations={
            "That threshold is not halfway between two neighbouring weights, in sorted order.": (
                lambda got, wanted: got[0] not in dict(scored_cuts(WEIGHTS, LABELS))
            ),
            "That is the score of that cut, but another cut has a lower one.": (
                lambda got, wanted: abs(got[1] - cut_score(WEIGHTS, LABELS, got[0])) < 0.005
            ),
            "That score is not the size-weighted gini of that cut's children.": (
                lambda got, wanted: abs(got[1] - cut_score(WEIGHTS, LABELS, got[0])) >= 0.005
            ),
        },
        hint="Write down each midpoint with its two children and their ginis.",
    ),
    "cut_score": Function(
        cut_score,
        cuts,
        mistakes={
            STRICT: lambda x, y, t: split_impurity(y[x < t], y[x >= t]),
            f"That is the result if some rows go to neither side. {STRICT}": (
                lambda x, y, t: split_impurity(y[x < t], y[x > t])
            ),
            "That is the result if a row that equals the threshold goes to both sides.": (
                lambda x, y, t: split_impurity(y[x <= t], y[x >= t])
            ),
            "That is the gini of the feature's values. Use the gini "
            "of the labels.": lambda x, y, t: cut_score(x, x, t),
            **{advice: on_a_cut(wrong) for advice, wrong in SPLIT_MISTAKES.items()},
        },
        fails_only_when={
            "In these tests it fails only when x is not already sorted.": (
                lambda x, y, t: (np.diff(x) < 0).any()
            ),
            "In these tests it fails only when a row equals the threshold.": (
                lambda x, y, t: t in x
            ),
        },
    ),
    "splitrule": SPLITRULE,
    "cut_movers": Value(
        lambda: {feature: count_cut_movers(feature) for feature in ("Start", "Number")},
        mistakes={
            "Those are the times that the threshold stays the same.": (
                lambda: {feature: 81 - count_cut_movers(feature) for feature in ("Start", "Number")}
            ),
            "The score changes every time, but only a change of threshold counts.": (
                {"Start": 81, "Number": 81}
            ),
            "That would mean that no threshold ever changes, and some do. "
            "Print each threshold, and how many rows it comes from.": {"Start": 0, "Number": 0},
            "Those are shares of the 81 times. Give counts.": (
                lambda: {feature: count_cut_movers(feature) / 81 for feature in ("Start", "Number")}
            ),
        },
        hint="Print the 81 thresholds, and the lengths of the x and y that each was found on.",
    ),
}
