"""Checks for the exercises of lesson 22: probabilities and rare classes."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from treekit.course.checks.kinds import Function, Value

POSITIVES, SIZES = np.array([2, 6, 0, 9, 1]), np.array([10, 10, 5, 20, 4])


def true_shares(rng: np.random.Generator) -> Iterator[tuple[float]]:
    for q in (0.2, 0.5, 0.0, 1.0, *rng.random(10).round(2).tolist()):
        yield (q,)


def forecasts(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, int]]:
    """Only halves and quarters lie on inner edges, so rounding cannot decide a bin."""
    yield np.array([True, False]), np.array([0.2, 0.4]), 1
    yield np.array([True, False, False]), np.array([0.2, 0.4, 0.9]), 2
    yield np.array([False, True, False]), np.array([0.0, 0.6, 1.0]), 2
    yield np.array([False, True]), np.array([0.1, 0.7]), 4
    yield np.array([True, False]), np.array([0.2, 0.5]), 2
    yield np.array([True, False, True]), np.array([0.1, 0.25, 0.75]), 4
    for n in range(4, 28):
        p = rng.choice([0.03, 0.13, 0.27, 0.33, 0.47, 0.57, 0.69, 0.83, 0.97], n)
        if n % 2:
            p[rng.integers(n)] = 1
        yield rng.random(n) < 0.5, p, int(rng.choice([2, 4, 5, 10]))


def calibration_error(
    positive: np.ndarray,
    p: np.ndarray,
    n_bins: int,
    *,
    distance: Callable[[np.ndarray], np.ndarray] = np.abs,
    weighted: bool = True,
    ones: str = "last bin",
    centres: bool = False,
    upper_edge: bool = False,
) -> float:
    bins = np.ceil(p * n_bins - 1).clip(min=0) if upper_edge else np.floor(p * n_bins)
    if ones == "last bin":
        bins = bins.clip(max=n_bins - 1)
    p = (bins + 0.5) / n_bins if centres else p
    groups = [bins == b for b in np.unique(bins) if b < n_bins or ones == "own bin"]
    apart = distance(np.array([p[rows].mean() - positive[rows].mean() for rows in groups]))
    return float(apart @ np.mean(groups, axis=1) if weighted else apart.mean())


def weighted_shares(rng: np.random.Generator) -> Iterator[tuple[float, int]]:
    yield from [(0.5, 9), (0.75, 3), (0.3, 1), (0.0, 4), (1.0, 4)]
    for _ in range(12):
        yield round(float(rng.random()), 2), int(rng.integers(2, 30))


CHECKS = {
    "five_leaf_probability": Value(
        lambda: float(np.mean(POSITIVES / SIZES)),
        tolerance=0.001,
        mistakes={
            "That is the vote share. predict_proba uses what each leaf holds.": 1 / 5,
            "That is the result if you pool the rows of all five leaves. "
            "Each tree counts the same, whatever the size of its leaf.": POSITIVES.sum()
            / SIZES.sum(),
            "That is the sum of the leaf shares, not their mean.": np.sum(POSITIVES / SIZES),
            "That is the probability of the negative class.": 1 - np.mean(POSITIVES / SIZES),
            "That is the result if you leave out the tree whose leaf has no positive rows. "
            "Its 0 counts too.": np.sum(POSITIVES / SIZES) / 4,
            "That is the share of leaves with any positive row. Use each leaf's share of them.": (
                4 / 5
            ),
            "That is the mean number of positive rows. Turn each into a share of its leaf first.": (
                POSITIVES.mean()
            ),
            "That is the median of the leaf shares, not their mean.": np.median(POSITIVES / SIZES),
            "That is the largest leaf share. Every tree counts.": np.max(POSITIVES / SIZES),
        },
    ),
    "lowest_brier": Function(
        lambda q: q * (1 - q),
        true_shares,
        mistakes={
            "That is the best answer p. The exercise asks for its expected loss.": lambda q: q,
            "That is the gini, which counts both classes. The Brier score here counts one.": (
                lambda q: 2 * q * (1 - q)
            ),
            "That is the result if you add the two losses without weighting each by its "
            "probability.": lambda q: (1 - q) ** 2 + q**2,
            "That is the expected loss of answering 0 or 1. Another answer does better.": (
                lambda q: min(q, 1 - q)
            ),
            "That is the result if each loss is weighted by the probability of the other "
            "outcome.": lambda q: q**3 + (1 - q) ** 3,
            "That is the part for a positive row alone.": lambda q: q * (1 - q) ** 2,
            "That is the part for a negative row alone.": lambda q: (1 - q) * q**2,
            "That is the score if the row turns out positive. Weight both outcomes.": (
                lambda q: (1 - q) ** 2
            ),
            "That is the score if the row turns out negative. Weight both outcomes.": (
                lambda q: q**2
            ),
            "The results are 0. Even the best answer has a loss, because the outcome is 0 or 1.": (
                lambda q: 0
            ),
        },
        hint="Calculate the expected loss for q = 0.2 with p = 0.1, 0.2 and 0.3.",
    ),
    "calibration_error": Function(
        calibration_error,
        forecasts,
        mistakes={
            "That is the plain mean over the bins. A bin with more rows should count more.": (
                partial(calibration_error, weighted=False)
            ),
            "That is the result if bins that are too high cancel bins that are too low.": (
                partial(calibration_error, distance=np.positive)
            ),
            "That is the result if bins that are too low cancel bins that are too high.": (
                partial(calibration_error, distance=np.negative)
            ),
            "That is the result if you square each bin's difference. Use its absolute value.": (
                partial(calibration_error, distance=np.square)
            ),
            "That is the result if you leave out the rows with a probability of exactly 1.": (
                partial(calibration_error, ones="dropped")
            ),
            "That is the result if you give a probability of exactly 1 a bin of its own.": (
                partial(calibration_error, ones="own bin")
            ),
            "That is the mean distance of single rows. Take the two means of a bin first.": (
                lambda positive, p, _: np.mean(np.abs(p - positive))
            ),
            "That is the result if you use the middle of each bin. "
            "Use the mean of its probabilities.": partial(calibration_error, centres=True),
            "That is the result if you put a probability on an edge into the bin below it.": (
                partial(calibration_error, upper_edge=True)
            ),
        },
        fails_only_when={
            "In these tests it fails only when a probability is exactly 1, which belongs to the "
            "last bin.": lambda positive, p, n_bins: 1 in p,
            "In these tests it fails only when a probability is on an edge. "
            "It belongs to one bin, the upper.": (
                lambda positive, p, n_bins: (p[p < 1] * n_bins % 1 == 0).any()
            ),
            "In these tests it fails only when a bin has no rows. Such a bin adds nothing.": (
                lambda positive, p, n_bins: not np.histogram(p, n_bins, (0, 1))[0].all()
            ),
        },
        hint="Print each bin's rows, its mean probability and its share of positive rows.",
    ),
    "undo_class_weight": Function(
        lambda s, w: s / (s + w * (1 - s)),
        weighted_shares,
        mistakes={
            "That is the result if you apply the weight a second time. Solve the equation for p.": (
                lambda s, w: w * s / (w * s + 1 - s)
            ),
            "That is the result if you divide the share by the weight. "
            "The weight multiplies the odds, not the share.": lambda s, w: s / w,
            "That is the result if you multiply the share by the weight. "
            "The weight multiplies the odds, not the share.": lambda s, w: s * w,
            "That is the odds, p / (1 - p). Turn them into a share.": (
                lambda s, w: s / (w * (1 - s))
            ),
        },
        fails_only_when={
            "In these tests it fails only when s is 0 or 1, where the odds are 0 or infinite.": (
                lambda s, w: s in (0, 1)
            )
        },
        hint="Test your formula on the lesson's leaf: with w = 9, s = 0.5 came from p = 0.1.",
    ),
}
