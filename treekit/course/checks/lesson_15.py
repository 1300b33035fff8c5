"""Checks for lesson 15, voting."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from treekit.algorithms.voting.perceptron import survival_vote
from treekit.algorithms.voting.rating import weighted_rating
from treekit.course.checks.kinds import Function, Value

PRIOR = pd.Series({"cat": 0.8, "fox": 0.2})
BOTH_SAY_FOX = pd.Series({"cat": 0.3 * 0.4, "fox": 0.6 * 0.7})


def lead_rule(
    votes: np.ndarray, lead: int, measure: Callable[[list[int]], int] = lambda n: n[0] - n[1]
) -> list[Any]:
    """``measure`` turns a row's vote counts, largest first, into the winner's lead."""
    answers = []
    for row in votes.T.tolist():
        ranked = Counter(row).most_common()
        answers.append(ranked[0][0] if measure([n for _, n in ranked] + [0]) >= lead else None)
    return answers


def lead_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([["cat"], ["cat"]]), 2
    yield np.array([["cat"], ["dog"]]), 1
    yield np.array([["cat"], ["dog"], ["dog"]]), 1
    for n_voters in range(4, 16):
        classes = ["cat", "dog", "fox"] if n_voters % 2 else [-1, 0, 4]
        yield rng.choice(classes, (n_voters, 4), p=[0.25, 0.5, 0.25]), 1 + n_voters % 3


def with_none_for_gaps(rule: Callable[..., Any], *case: Any) -> Any:
    """Let ``pd.NA`` mean an abstention too, as it does in the lesson."""
    answers = rule(*case)
    return [None if a is pd.NA else a for a in answers] if np.iterable(answers) else answers


def overtaking_m() -> int:
    ratings = (weighted_rating([9.1, 8.6], [150, 9000], m, overall_mean=7) for m in count())
    return next(m for m, (few, many) in enumerate(ratings) if many > few)


def with_ones(X: np.ndarray) -> np.ndarray:
    return np.column_stack([X, np.ones(len(X))])


def averaged(weights: np.ndarray, survival: np.ndarray, X: np.ndarray) -> np.ndarray:
    return np.where(with_ones(X) @ (survival @ weights) > 0, 1, -1)


def perceptron_runs(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[1.0, 0], [-1, 1]]), np.array([3, 1]), np.array([[2.0], [-2]])
    yield np.array([[1.0, -2], [1, -2]]), np.array([1, 1]), np.array([[2.0], [3], [0]])
    for n_vectors in range(2, 14):
        weights, X = rng.normal(size=(n_vectors, 3)).round(3), rng.normal(size=(6, 2)).round(3)
        yield weights, rng.integers(1, 20, n_vectors), X


CHECKS = {
    "bayesian_by_hand": Value(
        lambda: dict(PRIOR * BOTH_SAY_FOX),
        tolerance=0.0006,
        mistakes={
            "The prior is missing.": dict(BOTH_SAY_FOX),
            "Those are scaled to add up to 1. Give the products themselves.": dict(
                PRIOR * BOTH_SAY_FOX / (PRIOR @ BOTH_SAY_FOX)
            ),
        },
        hint="For each class, use the chances of the votes that were cast: both were 'fox'.",
    ),
    "lead_rule": Function(
        lead_rule,
        lead_cases,
        mistakes={
            "A lead of exactly `lead` votes is enough.": lambda v, lead: lead_rule(v, lead + 1),
            "You test the winner's votes, and not its lead over the runner-up.": partial(
                lead_rule, measure=lambda n: n[0]
            ),
            "The lead is over the runner-up alone, not all the other classes together.": partial(
                lead_rule, measure=lambda n: n[0] - sum(n[1:])
            ),
            "Your rule never abstains.": lambda votes, lead: lead_rule(votes, 0),
        },
        fails_only_when={
            "When everyone agrees, the runner-up has 0 votes.": (
                lambda votes, lead: (votes == votes[0]).all(axis=0).any()
            )
        },
        observe=with_none_for_gaps,
        hint="For each column of votes give the winning class, or None (not text) to abstain.",
    ),
    "film_overtakes": Value(
        overtaking_m,
        mistakes={"At that m, Film B is still ahead.": lambda: overtaking_m() - 1},
        hint="Keep C at 7, and find the first whole m at which Film D is ahead.",
    ),
    "averaged_perceptron": Function(
        averaged,
        perceptron_runs,
        mistakes={
            "Every vector counts the same. Weight each by its survival.": (
                lambda weights, survival, X: averaged(weights, np.ones(len(weights)), X)
            ),
            "That is the plain perceptron: only the last vector is used.": (
                lambda weights, survival, X: averaged(weights[-1:], survival[-1:], X)
            ),
            "That is the voted perceptron. Average the vectors first, and take one sign.": (
                lambda weights, survival, X: np.where(
                    survival_vote(with_ones(X), weights, survival) > 0, 1, -1
                )
            ),
            "The last weight, for the feature that is always 1, is not used.": (
                lambda weights, survival, X: np.where(X @ (survival @ weights)[:-1] > 0, 1, -1)
            ),
            "A score of exactly 0 is not above 0.": (
                lambda weights, survival, X: -averaged(-weights, survival, X)
            ),
            "Predict -1 and 1, not 0 and 1.": (
                lambda weights, survival, X: (averaged(weights, survival, X) + 1) // 2
            ),
        },
        hint="Every answer is -1 or 1, and np.sign gives 0 for a score of 0.",
    ),
}
