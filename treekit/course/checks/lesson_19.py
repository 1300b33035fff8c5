"""Checks for lesson 19, why averaging works."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from treekit.course.checks.kinds import Function, Value
from treekit.estimators.forest import ForestRegressor

PREDICTIONS, TRUTH, NOISE = np.array([3, 5, 6, 10]), 8, 1.5
BIAS, VARIANCE = PREDICTIONS.mean() - TRUTH, PREDICTIONS.var()


def share_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield from ((0.2, 0.5), (0.5, 0.1), (0.1, 0.25), (0.05, 0.1), (0.8, 0.01))


def variance_ratio(votes: np.ndarray) -> float:
    """The variance of the trees' mean over that of one tree. votes is (sets, trees, rows)."""
    return float(votes.mean(axis=1).var(axis=0).mean() / votes.var(axis=0).mean())


def correlation_of_trees(votes: np.ndarray, n_trees: int | None = None) -> float:
    n_trees = n_trees or votes.shape[1]
    return (n_trees * variance_ratio(votes) - 1) / (n_trees - 1)


def vote_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield (np.array([[[0], [1]], [[4], [3]], [[2], [5]]]),)
    yield (np.array([[[0, 7], [1, 9], [0, 8]], [[4, 6], [3, 5], [6, 9]]]),)
    for sets, trees, rows in (5, 3, 2), (4, 6, 3), (8, 5, 4), (20, 10, 3):
        shared = rng.normal(size=(sets, 1, rows)) + 5 * np.arange(rows)
        yield ((shared + rng.normal(size=(sets, trees, rows))).round(1),)


def thermometers(seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Ten readings of one temperature, a noisy target, and the truth."""
    rng = np.random.default_rng(seed)
    X = rng.normal(20, 5, size=(100, 1)) + rng.normal(0, 2, size=(100, 10))
    truth = X.mean(axis=1)
    return X, truth + rng.normal(0, 3, size=100), truth


@cache
def thermometer_parts(max_features: int) -> tuple[float, float]:
    """The bias² and the variance of a forest."""
    X_test, _, truth = thermometers(100)
    forests = (
        ForestRegressor(25, max_features=max_features, random_state=seed).fit(
            *thermometers(seed)[:2]
        )
        for seed in range(20)
    )
    predictions = np.array([forest.predict(X_test) for forest in forests])
    return np.mean((predictions.mean(axis=0) - truth) ** 2), predictions.var(axis=0).mean()


CHECKS = {
    "expected_error_by_hand": Value(
        lambda: BIAS**2 + VARIANCE + NOISE**2,
        tolerance=0.01,
        mistakes={
            "That is bias² + variance. A new row also has noise.": BIAS**2 + VARIANCE,
            "That is the total with the noise's standard deviation in it. "
            "The formula needs its square.": BIAS**2 + VARIANCE + NOISE,
            "That is the total with the bias in it. The formula needs its square.": (
                BIAS + VARIANCE + NOISE**2
            ),
            "That is the total with the size of the bias in it. The formula needs its square.": (
                abs(BIAS) + VARIANCE + NOISE**2
            ),
            "That is the total if the variance is divided by 3. "
            "Here it is a plain mean, so divide by 4.": (
                BIAS**2 + PREDICTIONS.var(ddof=1) + NOISE**2
            ),
            "That is the result if you count the bias² twice. "
            "Measure the variance from the predictions' own mean.": (
                2 * BIAS**2 + VARIANCE + NOISE**2
            ),
            "That is the total without the variance.": BIAS**2 + NOISE**2,
            "That is the total without the bias².": VARIANCE + NOISE**2,
            "That is the variance alone. Add the bias² and the noise.": VARIANCE,
            "That is the bias² alone. Add the variance and the noise.": BIAS**2,
            "That is the total with the sum of the squared distances in it. "
            "The variance is their mean.": BIAS**2 + 4 * VARIANCE + NOISE**2,
            "That is the total with the predictions' standard deviation in it. "
            "The variance is its square.": BIAS**2 + VARIANCE**0.5 + NOISE**2,
            "That is the total with the variance squared in it. A variance is a square already.": (
                BIAS**2 + VARIANCE**2 + NOISE**2
            ),
            "That is the total with the bias and the noise in it. Both have to be squared.": (
                abs(BIAS) + VARIANCE + NOISE
            ),
        },
        hint="Write down the mean prediction first, and then each of the three parts.",
    ),
    "trees_needed": Function(
        lambda rho, excess: (1 - rho) / (rho * excess),
        share_cases,
        mistakes={
            "That is the result if you make the part above the floor a share of σ². "
            "It should be a share of the floor, ρσ².": lambda rho, excess: (1 - rho) / excess,
            "That is the result if you take the part above the floor to be σ² / B. "
            "It is (1 - ρ)σ² / B.": lambda rho, excess: 1 / (rho * excess),
            "That is 1 / B.": lambda rho, excess: rho * excess / (1 - rho),
            "That is the result if you multiply by excess. "
            "Check the brackets: a smaller excess needs more trees.": (
                lambda rho, excess: (1 - rho) / rho * excess
            ),
            "That is the result if you make the second term 1 + excess times the floor. "
            "The floor itself is the 1.": lambda rho, excess: (1 - rho) / (rho * (1 + excess)),
            "That is the result if you make the second term equal to the floor, whatever excess "
            "is.": lambda rho, excess: (1 - rho) / rho,
            "That is the result if ρ and 1 - ρ have changed places. The floor is ρσ².": (
                lambda rho, excess: rho / ((1 - rho) * excess)
            ),
        },
        hint="Put your B back into the formula, with σ² = 1, and compare the two terms.",
    ),
    "correlation_of_trees": Function(
        correlation_of_trees,
        vote_cases,
        mistakes={
            "That is the variance of the mean divided by σ². It equals ρ + (1 - ρ) / B, so there "
            "is one more step.": variance_ratio,
            "That is the result if you take B to be the number of training sets. "
            "The trees are on axis 1.": lambda votes: correlation_of_trees(votes, len(votes)),
            "That is (1 - 1 / B) times ρ. The second term of the formula has ρ in it too.": (
                lambda votes: variance_ratio(votes) - 1 / votes.shape[1]
            ),
        },
        tolerance=1e-6,
        hint="Print each array's shape. Both variances are taken over the training sets, axis 0.",
    ),
    "ten_thermometers": Value(
        lambda: {k: sum(thermometer_parts(k)) for k in (1, 10)},
        tolerance=0.05,
        mistakes={
            "That is the variance alone.": lambda: {k: thermometer_parts(k)[1] for k in (1, 10)},
            "That is the bias² alone.": lambda: {k: thermometer_parts(k)[0] for k in (1, 10)},
        },
        relations={
            "The two are the same, and they should differ. "
            "Print each forest's settings, and a few of its predictions.": (
                lambda got, wanted: got[1] == got[10]
            ),
            "Both are too high by about 9, the variance of the targets' noise. "
            "Compare with `truth`.": (
                lambda got, wanted: all(7 < got[k] - wanted[k] < 11 for k in wanted)
            ),
        },
        hint="Check the settings against the task, and compare with `truth`, not with `y`.",
    ),
}
