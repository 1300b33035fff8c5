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
RESIDUALS, CURVATURES = LEAF_Y - LEAF_P, LEAF_P * (1 - LEAF_P)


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
    yield np.array([[1], [2]]), np.array([2, 6]), np.array([[0], [3], [1]]), 2, 0.5
    for n_stages, rate in (3, 1.0), (4, 0.1), (6, 0.3):
        X, X_new = rng.integers(100, size=(2, 20, 2))
        yield X, rng.normal(X.sum(axis=1)).round(2), X_new[:3], n_stages, rate


def switch_errors(rate: float = 0.5, power: int = 2) -> dict[int, float]:
    """The training error on a lamp that needs all three of its switches, by depth."""
    X = np.array(list(product([0, 1], repeat=3)))
    y = X.prod(axis=1)
    models = {depth: BoostingRegressor(50, learning_rate=rate, max_depth=depth) for depth in (1, 3)}
    return {depth: np.mean(abs(m.fit(X, y).predict(X) - y) ** power) for depth, m in models.items()}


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
            "That is one whole first correction. Each stage adds half of a stump, and the second "
            "stump is fitted to what is left after the first half.": [15, 15, 25, 25],
            "Those are the residuals that are left. Give the predictions.": (
                lambda: AGES - ages_after(2, 0.5)
            ),
            "Those are the corrections. Add them to the mean age.": (
                lambda: ages_after(2, 0.5) - AGES.mean()
            ),
            "That is the prediction after three stages.": lambda: ages_after(3, 0.5),
            "That is the mean and the second correction. The first one counts too.": (
                [18.75, 18.75, 21.25, 21.25]
            ),
            "Those move away from the ages. A residual is the truth minus the prediction.": (
                lambda: ages_after(2, -0.5)
            ),
            "That is the result if you correct each person by their own residual. "
            "A stump gives the mean of a leaf.": [15.5, 17, 23, 24.5],
        },
    ),
    "newton_step": Value(
        lambda: RESIDUALS.sum() / CURVATURES.sum(),
        tolerance=0.002,
        mistakes={
            "That is the mean residual, a change in probability. The step is a change in "
            "log-odds.": RESIDUALS.mean(),
            "Check the sign: a residual is the truth minus the prediction.": (
                -RESIDUALS.sum() / CURVATURES.sum()
            ),
            "Add up over the leaf's rows first, and divide once.": (
                (RESIDUALS / CURVATURES).mean()
            ),
            "That is the result if you add up a step for each row. "
            "Add up above and below the line, and divide once.": (RESIDUALS / CURVATURES).sum(),
            "That is the sum of the residuals. It has still to be divided.": RESIDUALS.sum(),
            "That is the result if the division is upside down.": CURVATURES.sum()
            / RESIDUALS.sum(),
            "That is the result if the residuals have lost their signs. "
            "A row of class 0 pulls the other way.": abs(RESIDUALS).sum() / CURVATURES.sum(),
            "That is the result if you divide by the sum of p. "
            "Each row adds p(1 - p) below the line.": RESIDUALS.sum() / LEAF_P.sum(),
            "That is the result if you divide by the sum of 1 - p. "
            "Each row adds p(1 - p) below the line.": RESIDUALS.sum() / (1 - LEAF_P).sum(),
            "That is the result if you divide a sum by a mean. "
            "Add up both above and below the line.": RESIDUALS.sum() / CURVATURES.mean(),
            "That is the result if you divide a mean by a sum. "
            "Add up both above and below the line.": RESIDUALS.mean() / CURVATURES.sum(),
            "That is the result with an extra 1 below the line. "
            "The plain Newton step has no penalty.": RESIDUALS.sum() / (CURVATURES.sum() + 1),
            "That is the log-odds of the leaf's classes. "
            "A step starts from the probabilities so far.": np.log(2),
        },
    ),
    "boost_new_rows": Function(
        boost_stumps,
        boosting_cases,
        mistakes={
            "That is the result when every stump is fitted to the same residuals "
            "as the first.": partial(boost_stumps, training_rate=0),
            "That is the result when the training rows' update has no learning rate.": (
                partial(boost_stumps, training_rate=1)
            ),
            "That is the result for a learning rate of 1.": (
                lambda X, y, X_new, n, rate: boost_stumps(X, y, X_new, n, 1)
            ),
            "That is the result if the predictions start from 0. "
            "What is the best guess before any tree?": partial(boost_stumps, from_mean=False),
            "That is the result if the new rows get the corrections, but not the value that "
            "they correct.": lambda X, y, *rest: boost_stumps(X, y, *rest) - y.mean(),
            "That is the result if the new rows get each whole correction, with no learning "
            "rate.": (
                lambda X, y, X_new, n, rate: (
                    y.mean() + (boost_stumps(X, y, X_new, n, rate) - y.mean()) / rate
                )
            ),
            "That is the result if the corrections have the wrong sign. "
            "A residual is the truth minus the prediction.": (
                lambda X, y, *rest: 2 * y.mean() - boost_stumps(X, y, *rest)
            ),
            "That is the result if the residuals have the wrong sign. "
            "A residual is the truth minus the prediction.": (
                lambda X, y, X_new, n, rate: boost_stumps(X, y, X_new, n, -rate)
            ),
            "That is the result when every stump is fitted to y itself, and not to residuals.": (
                lambda X, y, *rest: (
                    y.mean() + boost_stumps(X, y, *rest, from_mean=False, training_rate=0)
                )
            ),
            "That is the result if the residuals allow for the latest stump only, and not for "
            "the earlier ones.": partial(boost_stumps, forgets=True),
            "That is the result if the new rows get only the last stump's correction.": (
                lambda X, y, X_new, n, rate: (
                    y.mean()
                    + boost_stumps(X, y, X_new, n, rate)
                    - boost_stumps(X, y, X_new, n - 1, rate)
                )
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
            "That is the result for full trees. A stump has max_depth=1.": (
                partial(boost_stumps, depth=None)
            ),
        },
        tolerance=1e-6,
        hint="On this input, print the residuals and both sets of predictions after each stage.",
    ),
    "three_switches": Value(
        switch_errors,
        tolerance=0.001,
        mistakes={
            "That is the sum of the squared errors, not their mean.": (
                lambda: {depth: 8 * error for depth, error in switch_errors().items()}
            ),
            "That is the root of the mean squared error.": (
                lambda: {depth: error**0.5 for depth, error in switch_errors().items()}
            ),
            "Those are the errors for a learning rate of 0.1.": partial(switch_errors, rate=0.1),
            "Those are the R² that `score` gives, not mean squared errors.": (
                lambda: {depth: 1 - error / (7 / 64) for depth, error in switch_errors().items()}
            ),
            "That is the mean size of the errors. Square each one first.": (
                partial(switch_errors, power=1)
            ),
        },
        relations={
            "The two errors are the same, and they should differ. "
            "Print each model's eight squared errors, and then their mean.": (
                lambda got, wanted: got[1] == got[3]
            ),
        },
        hint="Print each model's settings, and its eight predictions beside `lamp`.",
    ),
}
