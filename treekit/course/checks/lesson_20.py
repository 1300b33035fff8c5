"""Checks for lesson 20, AdaBoost."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from treekit.course.checks.kinds import Function, Value
from treekit.course.datasets import load
from treekit.estimators.adaboost import AdaBoostClassifier

WEIGHTS = np.array([0.1, 0.1, 0.2, 0.2, 0.4])
WRONG = np.array([True, False, True, False, False])


def shares(weights: np.ndarray) -> np.ndarray:
    return weights / weights.sum()


def samme_round(
    weights: np.ndarray,
    wrong: np.ndarray,
    n_classes: int,
    *,
    counts_rows: bool = False,
    normalises: bool = True,
    raises_wrong: bool = True,
    extra_in_weights: bool = True,
) -> tuple[float, np.ndarray]:
    """A tree's say and the next weights. The keyword arguments switch on the usual mistakes."""
    error = wrong.mean() if counts_rows else weights[wrong].sum()
    odds = (1 - error) / error
    factor = odds * (n_classes - 1 if extra_in_weights else 1)
    raised = np.where(wrong == raises_wrong, weights * factor, weights)
    return np.log(odds * (n_classes - 1)), shares(raised) if normalises else raised


def round_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([0.25, 0.75]), np.array([True, False]), 2
    yield np.array([0.5, 0.25, 0.25]), np.array([False, False, True]), 3
    yield np.array([0.6, 0.4]), np.array([True, False]), 4  # mostly wrong, yet better than a guess
    yield np.array([0.6, 0.4]), np.array([True, False]), 2
    for n_rows in range(4, 10):
        for n_classes in 2, 3, 5:
            wrong = rng.permutation(n_rows) < n_rows // 3
            yield shares(rng.uniform(2, 3, n_rows)), wrong, n_classes


def error_cases(rng: np.random.Generator) -> Iterator[tuple]:
    return ((error,) for error in (0.2, 0.1, 0.3, 0.45, 0.5, 0.01))


def changed_rows() -> np.ndarray:
    return np.random.default_rng(0).permutation(569)[:5]


@cache
def tumour_weights() -> np.ndarray:
    """The rows' weights after each round, shape (rounds, rows), where five labels are changed."""
    X, benign = load("breast_cancer")
    y = np.where(benign == 1, 1, -1)
    y[changed_rows()] *= -1
    stages = AdaBoostClassifier(50).fit(X, y).staged_decision_function(X)
    return np.array([shares(np.exp(-y * F / 2)) for F in stages])


def heaviest(weights: np.ndarray) -> set[int]:
    return set(weights.argsort()[-5:].tolist())


def wrong_rows_times(factor: float) -> np.ndarray:
    return shares(np.where(WRONG, factor, 1) * WEIGHTS)


CHECKS = {
    "next_weights_by_hand": Value(
        lambda: samme_round(WEIGHTS, WRONG, 2)[1],
        tolerance=0.002,
        mistakes={
            "These do not add up to 1. Divide by their sum.": (
                lambda: samme_round(WEIGHTS, WRONG, 2, normalises=False)[1]
            ),
            "That is the result if you use an error of 2 rows in 5. "
            "The weighted error adds up those rows' weights.": (
                lambda: samme_round(WEIGHTS, WRONG, 2, counts_rows=True)[1]
            ),
            "In these weights the right rows have grown. The wrong rows should grow.": (
                lambda: samme_round(WEIGHTS, WRONG, 2, raises_wrong=False)[1]
            ),
            "That is the result if the wrong rows are multiplied by the say. "
            "The factor is exp(say).": wrong_rows_times(np.log(7 / 3)),
            "That is the result if the wrong rows are multiplied by exp(say / 2). "
            "The factor is exp(say).": wrong_rows_times(np.sqrt(7 / 3)),
            "That is the result if the wrong rows are doubled. "
            "The factor is (1 - e) / e.": wrong_rows_times(2),
            "That is the result if the wrong rows are multiplied by 1 / e. "
            "The factor is (1 - e) / e.": wrong_rows_times(1 / 0.3),
            "That is the result if the wrong rows gain exp(say) twice, or if the right rows "
            "also shrink by it.": wrong_rows_times((7 / 3) ** 2),
            "Those are the weights before this round.": WEIGHTS,
        },
        relations={
            "Weights add up to 1, and these do not.": lambda got, wanted: abs(sum(got) - 1) > 0.02,
            "The two wrong rows must end with half of the total, and here they do not.": (
                lambda got, wanted: abs(WRONG @ got - 0.5) > 0.02
            ),
            "All the wrong rows get one factor and all the right rows another, "
            "and here they do not.": (
                lambda got, wanted: np.abs(np.subtract(got, wanted)).max() > 0.02
            ),
        },
        hint="A test for your answer: the two wrong rows must end with half of the total.",
    ),
    "loss_factor": Function(
        lambda e: 2 * np.sqrt(e * (1 - e)),
        error_cases,
        mistakes={
            "That is one of the two terms. They are equal, and the factor is their sum.": (
                lambda e: np.sqrt(e * (1 - e))
            ),
            "That is the square of the factor.": lambda e: 4 * e * (1 - e),
            "That is the sum of two terms e(1 - e). Each term is the square root of that.": (
                lambda e: 2 * e * (1 - e)
            ),
        },
        hint="Try e = 0.5. A tree that only guesses must leave the loss as it is.",
    ),
    "samme_round": Function(
        samme_round,
        round_cases,
        mistakes={
            "That is the result for two classes, whatever n_classes is.": (
                lambda weights, wrong, n_classes: samme_round(weights, wrong, 2)
            ),
            "The say is right, but the weights are those for two classes. The wrong rows are "
            "multiplied by exp(say).": partial(samme_round, extra_in_weights=False),
            "The weights do not add up to 1.": partial(samme_round, normalises=False),
            "That is the result if the error is the share of the rows that are wrong. "
            "It should be their weight.": partial(samme_round, counts_rows=True),
            "The right rows have grown. The wrong rows should grow.": (
                partial(samme_round, raises_wrong=False)
            ),
            "The two results are in the other order. Return the say first.": (
                lambda *case: samme_round(*case)[::-1]
            ),
        },
        hint="Print the error, the say and the weights for this input, and work them out by hand.",
    ),
    "heaviest_tumours": Value(
        lambda: heaviest(tumour_weights().mean(axis=0)),
        mistakes={
            "Those are the heaviest rows after the last round. Take the mean over all 50.": (
                lambda: heaviest(tumour_weights()[-1])
            ),
            "Those are the five lightest rows. `np.argsort` puts the smallest first.": (
                lambda: heaviest(-tumour_weights().mean(axis=0))
            ),
            "Those are the rows that were changed. Give the five that AdaBoost makes heaviest.": (
                lambda: set(changed_rows().tolist())
            ),
        },
        relations={
            "Those are not positions, which are whole numbers.": (
                lambda got, wanted: any(row % 1 for row in got)
            ),
        },
        hint="Print the sum of each round's weights, which must be 1, before you take their mean.",
    ),
}
