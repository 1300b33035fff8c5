"""Checks for lesson 13, boosting."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from treekit.course.checks.kinds import Function, Value
from treekit.estimators.boosting import BoostingRegressor
from treekit.estimators.tree import TreeRegressor

PEOPLE, AGES = np.array([[20, 1], [30, 0], [80, 1], [90, 0]]), np.array([14, 16, 24, 26])
LEAF_Y, LEAF_P = np.array([1, 1, 0]), np.array([0.8, 0.5, 0.5])


def boost_stumps(
    X: np.ndarray,
    y: np.ndarray,
    X_new: np.ndarray,
    n_stages: int,
    rate: float,
    *,
    from_mean: bool = True,
    training_rate: float | None = None,
    depth: int | None = 1,
    forgets: bool = False,
) -> np.ndarray:
    """Boosted stumps. The keyword arguments switch on the usual mistakes."""
    start = y.mean() if from_mean else 0.0
    residual, prediction = y - start, np.full(len(X_new), start)
    for _ in range(n_stages):
        stump = TreeRegressor(max_depth=depth).fit(X, residual)
        residual = y - start if forgets else residual
        residual = residual - (rate if training_rate is None else training_rate) * stump.predict(X)
        prediction += rate * stump.predict(X_new)
    return prediction


def boosting_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[1], [2]]), np.array([2, 6]), np.array([[0]]), 1, 0.5
    yield np.array([[1], [2]]), np.array([2, 5]), np.array([[0], [3]]), 1, 1.0
    yield np.array([[1], [2], [3]]), np.array([0, 3, 12]), np.array([[0], [4]]), 2, 0.5
    yield np.array([[1], [2], [3]]), np.array([1, 8, 4]), np.array([[1], [3]]), 3, 0.5
    for n_stages, rate in (3, 1.0), (4, 0.1), (6, 0.3):
        X, X_new = rng.integers(100, size=(2, 20, 2))
        yield X, rng.normal(X.sum(axis=1)).round(2), X_new[:3], n_stages, rate


def switch_errors() -> dict[int, float]:
    """The training error on a lamp that needs all three of its switches, by depth."""
    X = np.array(list(product([0, 1], repeat=3)))
    y = X.prod(axis=1)
    models = {depth: BoostingRegressor(50, learning_rate=0.5, max_depth=depth) for depth in (1, 3)}
    return {depth: np.mean((m.fit(X, y).predict(X) - y) ** 2) for depth, m in models.items()}


ages_after = partial(boost_stumps, PEOPLE, AGES, PEOPLE)

CHECKS = {
    "ages_at_half_rate": Value(
        lambda: ages_after(2, 0.5),
        tolerance=0.01,
        mistakes={
            "Does the second stump really use `asks`? Write down the new residuals, and score "
            "both features on them.": [17, 18, 22, 23],
            "That is a learning rate of 1.": AGES,
            "That is the prediction after one stage.": lambda: ages_after(1, 0.5),
            "Start from the mean, not from 0.": lambda: ages_after(2, 0.5, from_mean=False),
        },
    ),
    "newton_step": Value(
        lambda: (LEAF_Y - LEAF_P).sum() / (LEAF_P * (1 - LEAF_P)).sum(),
        tolerance=0.002,
        mistakes={
            "That is the mean residual, a change in probability. The step is a change in "
            "log-odds.": (LEAF_Y - LEAF_P).mean(),
            "Check the sign: a residual is the truth minus the prediction.": (
                (LEAF_P - LEAF_Y).sum() / (LEAF_P * (1 - LEAF_P)).sum()
            ),
            "Add up over the leaf's rows first, and divide once.": (
                ((LEAF_Y - LEAF_P) / (LEAF_P * (1 - LEAF_P))).mean()
            ),
        },
    ),
    "boost_new_rows": Function(
        boost_stumps,
        boosting_cases,
        mistakes={
            "That is the result when every stump is fitted to the same residuals "
            "as the first.": partial(boost_stumps, training_rate=0),
            "That is the result when the training rows' update has no learning rate.": partial(
                boost_stumps, training_rate=1
            ),
            "That is the result for a learning rate of 1.": (
                lambda X, y, X_new, n, rate: boost_stumps(X, y, X_new, n, 1)
            ),
            "These predictions start from 0. What is the best guess before any tree?": partial(
                boost_stumps, from_mean=False
            ),
            "The new rows get the corrections, but not the value that they correct.": (
                lambda X, y, *rest: boost_stumps(X, y, *rest) - y.mean()
            ),
            "The new rows get each whole correction, with no learning rate.": (
                lambda X, y, X_new, n, rate: (
                    y.mean() + (boost_stumps(X, y, X_new, n, rate) - y.mean()) / rate
                )
            ),
            "The corrections have the wrong sign. A residual is the truth minus the prediction.": (
                lambda X, y, *rest: 2 * y.mean() - boost_stumps(X, y, *rest)
            ),
            "The residuals have the wrong sign. A residual is the truth minus the prediction.": (
                lambda X, y, X_new, n, rate: boost_stumps(X, y, X_new, n, -rate)
            ),
            "That is the result when every stump is fitted to y itself, and not to residuals.": (
                lambda X, y, *rest: (
                    y.mean() + boost_stumps(X, y, *rest, from_mean=False, training_rate=0)
                )
            ),
            "The residuals allow for the latest stump only, and not for the earlier ones.": partial(
                boost_stumps, forgets=True
            ),
            "The new rows get only the last stump's correction.": lambda X, y, X_new, n, rate: (
                y.mean()
                + boost_stumps(X, y, X_new, n, rate)
                - boost_stumps(X, y, X_new, n - 1, rate)
            ),
            "That is the result after one stage.": (
                lambda X, y, X_new, n, rate: boost_stumps(X, y, X_new, 1, rate)
            ),
            "That is one stage too few.": (
                lambda X, y, X_new, n, rate: boost_stumps(X, y, X_new, n - 1, rate)
            ),
            "Those are the predictions for the training rows, not for X_new.": (
                lambda X, y, X_new, *rest: boost_stumps(X, y, X, *rest)
            ),
            "That is the result for full trees. A stump has max_depth=1.": partial(
                boost_stumps, depth=None
            ),
        },
        tolerance=1e-6,
        hint="On this input, print the residuals and both sets of predictions after each stage.",
    ),
    "three_switches": Value(
        switch_errors,
        tolerance=0.001,
        mistakes={
            "That is the sum of the squared errors, not their mean.": lambda: {
                depth: 8 * error for depth, error in switch_errors().items()
            },
            "That is the root of the mean squared error.": lambda: {
                depth: error**0.5 for depth, error in switch_errors().items()
            },
        },
        hint="Print each model's settings, and its eight predictions beside `lamp`.",
    ),
}
