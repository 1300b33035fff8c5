"""Checks for lesson 12: regression trees and smoothers."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from treekit.algorithms.smoothing import loess
from treekit.course.checks.kinds import Function, Value
from treekit.course.datasets import load

LEFT, RIGHT = np.array([1, 3]), np.array([6, 8, 13])
PARENT = np.append(LEFT, RIGHT)
VARIANCE, SIDE_VARIANCES = PARENT.var(), (LEFT.var(), RIGHT.var())
SPANS = (0.1, 0.2, 0.4, 0.8)


def target_lists(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    yield (np.array([1.0, 3.0]),)
    yield (np.array([1.0, 3.0, 8.0]),)
    yield (np.array([5, 0, 2, 9]),)
    for n in (4, 5, 8, 20, 60):
        yield (rng.integers(-9, 10, n).astype(float),)
        yield (rng.normal(size=n).round(2),)


def at_each_cut(score: Callable[..., Any]) -> Callable[[np.ndarray], list[float]]:
    """A function that gives ``score(left, right)`` for every cut of the targets."""
    return lambda y: [score(y[:i], y[i:]) for i in range(1, len(y))]


def squares(y: np.ndarray) -> float:
    return len(y) * y.var()


cut_variances = at_each_cut(lambda a, b: (squares(a) + squares(b)) / (len(a) + len(b)))


def scatters(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    """Rows, points and a number of neighbours. No tie decides who is a neighbour."""
    yield np.array([1.0, 1.0, 5.0, 9.0]), np.array([0.0, 10.0, 99.0, 7.0]), np.array([1.0, 8.0]), 2
    yield np.array([0.0, 4.0, 10.0]), np.array([1.0, 3.0, 8.0]), np.array([3.0, 9.0]), 2
    yield np.array([9, 0, 4, 20]), np.array([1, 2, 8, 30]), np.array([3, 18]), 3
    for n, m in ((4, 1), (5, 2), (6, 3), (12, 5), (30, 7)):
        x = rng.choice(100, n, replace=False).astype(float)
        yield x, rng.integers(20, size=n).astype(float), rng.integers(100, size=3) + 0.25, m
        yield rng.normal(size=n).round(4), rng.normal(size=n).round(2), np.array([-0.7, 0.4]), m


def neighbour_mean(
    x: np.ndarray, y: np.ndarray, at: np.ndarray, m: int, distance: Callable[..., Any] = np.abs
) -> np.ndarray:
    return y[np.argsort(distance(x - at[:, None]))[:, :m]].mean(axis=1)


@cache
def span_errors(leave_out: bool, power: int = 2) -> dict[float, float]:
    X, target = load("mcycle")
    x, y = X["times"].to_numpy(), target.to_numpy()
    errors = {}
    for span in SPANS:
        if leave_out:
            others = ~np.eye(len(x), dtype=bool)
            fitted = np.hstack([loess(x[rows], y[rows], x[~rows], span=span) for rows in others])
        else:
            fitted = loess(x, y, span=span)
        errors[span] = float(np.mean(abs(y - fitted) ** power))
    return errors


def span_rmse(leave_out: bool) -> dict[float, float]:
    return {span: error**0.5 for span, error in span_errors(leave_out).items()}


def gain_with(
    parent: float = VARIANCE, sides: Any = SIDE_VARIANCES, weights: Any = (0.4, 0.6)
) -> float:
    """The gain of the cut that is worked by hand, with some of its parts replaced."""
    return float(parent - np.dot(weights, sides))


CHECKS = {
    "variance_gain_by_hand": Value(
        gain_with,
        tolerance=0.006,
        mistakes={
            "That is the children's variance. The gain is how far it lies below the parent's.": (
                lambda: cut_variances(PARENT)[len(LEFT) - 1]
            ),
            "That is the result if the children count equally. "
            "Weight each by its share of the rows.": gain_with(weights=(0.5, 0.5)),
            "That is the result if each variance divides by its rows minus 1. "
            "Here variance is a plain mean.": gain_with(
                PARENT.var(ddof=1), (LEFT.var(ddof=1), RIGHT.var(ddof=1))
            ),
            "That is the fall in the sum of squares. Variance is their mean.": (
                lambda: squares(PARENT) - squares(LEFT) - squares(RIGHT)
            ),
            "That is the node's own variance. Take the children's away from it.": VARIANCE,
            "That is the result if the children's variances have no weights. "
            "Weight each by its share of the rows.": gain_with(weights=(1, 1)),
            "That is the result if each child has the other's weight.": gain_with(
                weights=(0.6, 0.4)
            ),
            "That is the result if the weights are numbers of rows. "
            "They should be shares, which add up to 1.": gain_with(weights=(2, 3)),
            "That is the result if the children's variance is added. It should be taken away.": (
                gain_with(weights=(-0.4, -0.6))
            ),
            "That is the fall in standard deviation. A variance is the square of one.": (
                gain_with(PARENT.std(), (LEFT.std(), RIGHT.std()))
            ),
            "That is the fall in the mean distance from the mean. "
            "A variance squares each distance.": gain_with(3.44, (1, 8 / 3)),
            "That is the result if you measure both children from the node's mean. "
            "Each child has its own mean.": 0,
        },
    ),
    "tree_beyond_the_edge": Value(
        lambda: [3 * np.abs(np.arange(11) - x).argmin() for x in (-5, 4.2, 20)],
        mistakes={
            "That is the line y = 3x. A tree can only give the value of a leaf.": [-15, 12.6, 60],
            "A tree does not join its rows with a line. Which leaf holds 4.2?": [0, 12.6, 30],
            "Those are the x of the leaves' rows. A leaf predicts its y.": [0, 4, 10],
            "4.2 is below the threshold 4.5, so it does not reach the leaf of x = 5.": [0, 15, 30],
            "That follows the line beyond the edges. A tree can only give the value of a leaf.": (
                [-15, 12, 60]
            ),
            "13.5 is the mean of two rows. In a full tree, each leaf holds one.": [0, 13.5, 30],
            "15 is the mean of all the rows. A point beyond the edge still lands in one leaf.": (
                [15, 12, 15]
            ),
        },
        relations={
            "Each leaf predicts the y of one training row, and one of these is no row's y.": (
                lambda got, wanted: not set(got) <= set(range(0, 31, 3))
            ),
            "A point beyond the edge lands in the same leaf as the row at that edge.": (
                lambda got, wanted: got[1] == wanted[1]
            ),
        },
        hint="Find the leaf that this x lands in, and the training row that is in it.",
    ),
    "variance_at_every_cut": Function(
        cut_variances,
        target_lists,
        tolerance=1e-7,
        mistakes={
            "That is the result if the two sides count equally. "
            "Weight each by its share of the rows.": (
                at_each_cut(lambda a, b: (a.var() + b.var()) / 2)
            ),
            "That is the result if the two variances are just added. "
            "Weight each by its share of the rows.": at_each_cut(lambda a, b: a.var() + b.var()),
            "These are sums of squares, n times too large.": (
                at_each_cut(lambda a, b: squares(a) + squares(b))
            ),
            "That is the result if each variance divides by its rows minus 1, "
            "as pandas does.": at_each_cut(
                lambda a, b: sum(len(s) * pd.Series(s).var() for s in (a, b)) / (len(a) + len(b))
            ),
            "That is the result after sorting `y`. It is already in the order of the feature.": (
                lambda y: cut_variances(np.sort(y))
            ),
            "These are standard deviations. A variance is the square of one.": (
                at_each_cut(lambda a, b: (len(a) * a.std() + len(b) * b.std()) / (len(a) + len(b)))
            ),
            "That is the result if each side has the other's weight.": (
                at_each_cut(lambda a, b: (len(b) * a.var() + len(a) * b.var()) / (len(a) + len(b)))
            ),
            "That is the result if the right side holds all the rows. "
            "Take the left side's away.": at_each_cut(
                lambda a, b: (squares(a) + len(b) * np.append(a, b).var()) / (len(a) + len(b))
            ),
            "That is the result if the row just after the cut is on neither side.": (
                at_each_cut(lambda a, b: (squares(a) + squares(b[1:])) / (len(a) + len(b)))
            ),
            "That is the result if the cuts are one row early: the first has no rows on its "
            "left.": lambda y: [np.nan, *cut_variances(y)[:-1]],
            "That is the result if the cuts are one row early: entry 0 is the variance with no "
            "cut at all.": lambda y: [y.var(), *cut_variances(y)[:-1]],
            "That is the lowest of the variances. Return them all.": (
                lambda y: min(cut_variances(y))
            ),
            "These are gains. Return the children's variance.": (
                lambda y: y.var() - np.array(cut_variances(y))
            ),
        },
        hint="Calculate the first of the n - 1 cuts by hand. It has one row on its left.",
    ),
    "nearest_neighbour_smoother": Function(
        neighbour_mean,
        scatters,
        mistakes={
            "That is the result if you use the rows with the smallest x. "
            "A distance should never be negative.": (
                lambda x, y, at, m: neighbour_mean(x, y, at, m, np.positive)
            ),
            "Those are the farthest rows. np.argsort puts the smallest first.": (
                lambda x, y, at, m: neighbour_mean(x, y, at, m, lambda d: -np.abs(d))
            ),
            "That is the mean of the neighbours' x. The curve's height comes from y.": (
                lambda x, y, at, m: neighbour_mean(x, x, at, m)
            ),
            "That is the result if the curve is evaluated at the rows. "
            "Give one height for each point of `at`.": (
                lambda x, y, at, m: neighbour_mean(x, y, x, m)
            ),
            "That is the result if only the one nearest row is used.": (
                lambda x, y, at, m: neighbour_mean(x, y, at, 1)
            ),
            "That is the result if one neighbour too many is used.": (
                lambda x, y, at, m: neighbour_mean(x, y, at, m + 1)
            ),
            "That is the sum of the neighbours' y, not their mean.": (
                lambda x, y, at, m: m * neighbour_mean(x, y, at, m)
            ),
            "That is the result if the distances are measured to y. Nearness is along x.": (
                lambda x, y, at, m: neighbour_mean(y, y, at, m)
            ),
            "Those are the first m rows, wherever the point is.": (
                lambda x, y, at, m: [y[:m].mean()] * len(at)
            ),
            "That is the mean distance to the neighbours. The curve's height comes from y.": (
                lambda x, y, at, m: np.sort(abs(x - at[:, None]))[:, :m].mean(axis=1)
            ),
            "Those are the rows within a distance of m. m is a number of rows.": (
                lambda x, y, at, m: [y[abs(x - point) <= m].mean() for point in at]
            ),
            "That is the result if the nearest row is skipped.": (
                lambda x, y, at, m: y[np.argsort(abs(x - at[:, None]))[:, 1 : m + 1]].mean(axis=1)
            ),
            "That is the result if rows at the same distance are mixed up, so one is used twice "
            "or lost.": (
                lambda x, y, at, m: neighbour_mean(x, y[(x[:, None] == x).argmax(axis=1)], at, m)
            ),
        },
    ),
    "span_by_leaving_one_out": Value(
        lambda: span_rmse(leave_out=True),
        tolerance=0.051,
        mistakes={
            "These are training errors. Leave each row out of the fit that predicts it.": (
                lambda: span_rmse(leave_out=False)
            ),
            "These are mean squared errors. Take the root.": lambda: span_errors(True),
            "These are means of each row's own RMSE. Take one root, after the mean.": (
                lambda: span_errors(True, 1)
            ),
        },
        hint="For one span, print the shapes of y and of your left-out predictions, and a "
        "few of each.",
    ),
}
