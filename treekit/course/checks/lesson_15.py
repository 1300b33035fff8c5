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
from treekit.course.checks.lesson_01 import ANIMALS, animals, counts_of

PRIOR = pd.Series({"cat": 0.8, "fox": 0.2})
BOTH_SAY_FOX = pd.Series({"cat": 0.3 * 0.4, "fox": 0.6 * 0.7})


def lead_rule(
    votes: np.ndarray, lead: int, measure: Callable[[list[int]], float] = lambda n: n[0] - n[1]
) -> list[Any]:
    """``measure`` turns a row's vote counts, largest first, into the winner's lead."""
    answers = []
    for row in votes.T.tolist():
        ranked = Counter(row).most_common()
        answers.append(ranked[0][0] if measure([n for _, n in ranked] + [0]) >= lead else None)
    return answers


def answering(answer: Callable[[np.ndarray], Any]) -> Callable[..., list[Any]]:
    """A rule that abstains rightly, and otherwise gives ``answer(a row's votes)``."""
    return lambda votes, lead: [
        None if winner is None else answer(cast)
        for cast, winner in zip(votes.T, lead_rule(votes, lead), strict=True)
    ]


def first_two_classes(votes: np.ndarray, lead: int) -> list[Any]:
    counts = [[*counts_of(cast), 0] for cast in votes.T]
    return [min(c) if n[0] - n[1] >= lead else None for c, n in zip(votes.T, counts, strict=True)]


def lead_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([["cat"], ["cat"]]), 2
    yield np.array([["cat"], ["cat"]]), 3
    yield np.array([["cat"], ["dog"]]), 1
    yield np.array([["cat"], ["dog"], ["dog"]]), 1
    yield np.array([animals("ad")]), 1
    yield animals("abbbc")[:, None], 2
    yield animals("aabbc")[:, None], 1
    for n_voters in range(4, 24):
        classes = ANIMALS[:3] if n_voters % 2 else [-1, 0, 4]
        yield rng.choice(classes, (n_voters, 4), p=[0.25, 0.5, 0.25]), 1 + n_voters % 3


def with_none_for_na(rule: Callable[..., Any], *case: Any) -> Any:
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
    yield np.array([[9.0, 0], [-1, 0]]), np.array([1, 3]), np.array([[2.0]])
    yield np.array([[1.0, 0], [-2, 0]]), np.array([3, 1]), np.array([[2.0]])
    yield np.array([[1.0, 3], [1, -5]]), np.array([3, 1]), np.array([[-0.5], [-2]])
    for n_vectors in range(2, 20):
        weights, X = rng.normal(size=(n_vectors, 3)).round(3), rng.normal(size=(6, 2)).round(3)
        yield weights, rng.integers(1, 20, n_vectors), X


CHECKS = {
    "bayesian_by_hand": Value(
        lambda: dict(PRIOR * BOTH_SAY_FOX),
        tolerance=0.0006,
        mistakes={
            "That is the result if the prior is missing.": dict(BOTH_SAY_FOX),
            "That is the result if the voters' chances are added. They should be multiplied.": {
                "cat": 0.56,
                "fox": 0.26,
            },
            "For a cat too, use the chances of the votes that were cast: both were 'fox'.": (
                {"cat": 0.8 * 0.7 * 0.6, "fox": 0.2 * 0.6 * 0.7}
            ),
            "Those are scaled to add up to 1. Give the products themselves.": (
                dict(PRIOR * BOTH_SAY_FOX / (PRIOR @ BOTH_SAY_FOX))
            ),
            "That is the result if each class has the other's prior.": {
                "cat": 0.2 * 0.12,
                "fox": 0.8 * 0.42,
            },
            "That is the result if you give both classes a prior of 0.5. "
            "Cats are more common.": dict(BOTH_SAY_FOX / 2),
            "That is the result if the prior is used once for each voter. Use it once in all.": (
                dict(PRIOR**2 * BOTH_SAY_FOX)
            ),
            "That is the result if only voter 0 counts.": {"cat": 0.8 * 0.3, "fox": 0.2 * 0.6},
            "That is the result if only voter 1 counts.": {"cat": 0.8 * 0.4, "fox": 0.2 * 0.7},
            "That is the result if the voters' chances are averaged. They should be multiplied.": (
                {"cat": 0.28, "fox": 0.13}
            ),
            "That is the result if the prior and the voters' chances are added. Multiply them.": {
                "cat": 1.5,
                "fox": 1.5,
            },
            "That is the result if you multiply along a line of the table. "
            "Each column holds the chances for one class.": (
                {"cat": 0.8 * 0.3 * 0.6, "fox": 0.2 * 0.4 * 0.7}
            ),
        },
        hint="Write down the three factors of each product.",
    ),
    "lead_rule": Function(
        lead_rule,
        lead_cases,
        mistakes={
            "A lead of exactly `lead` votes is enough.": lambda v, lead: lead_rule(v, lead + 1),
            "That is the result if you test the winner's votes, and not its lead over the "
            "runner-up.": partial(lead_rule, measure=lambda n: n[0]),
            "The lead is over the runner-up alone, not all the other classes together.": (
                partial(lead_rule, measure=lambda n: n[0] - sum(n[1:]))
            ),
            "That is the result if the first two classes in sorted order are compared. "
            "Compare the top two.": first_two_classes,
            "That is the result if a class with every vote wins, even with fewer than `lead` "
            "votes.": partial(lead_rule, measure=lambda n: n[0] - n[1] if n[1] else np.inf),
            "The results have no None, even where the lead is too small.": (
                lambda votes, lead: lead_rule(votes, 0)
            ),
            "That is one answer per voter. Each column of `votes` holds the votes for one row.": (
                lambda votes, lead: lead_rule(votes.T, lead)
            ),
            "That is the result if the lead is over the last class. "
            "It should be over the runner-up.": (
                partial(lead_rule, measure=lambda n: n[0] - (n[-2] if len(n) > 2 else 0))
            ),
            "Two classes with the most votes are a tie, and then the runner-up "
            "has as many.": partial(lead_rule, measure=lambda n: n[0] - sorted(set(n))[-2]),
            "A row with no clear winner is left out. It needs a None in the list.": (
                lambda votes, lead: [a for a in lead_rule(votes, lead) if a is not None]
            ),
            "That is the text 'None'. To abstain, give None itself, in a list.": (
                lambda votes, lead: ["None" if a is None else a for a in lead_rule(votes, lead)]
            ),
            "Those are the winners' positions among the labels. Return the labels.": (
                answering(lambda cast: counts_of(cast).argmax())
            ),
            "Those are the winners' numbers of votes. Return their labels.": (
                answering(lambda cast: counts_of(cast).max())
            ),
            "That is the last label in sorted order, however few votes it has.": answering(max),
            "That is the first label in sorted order, however few votes it has.": answering(min),
        },
        fails_only_when={
            "In these tests it fails only when everyone agrees on a row. "
            "The runner-up then has 0 votes.": (
                lambda votes, lead: (votes == votes[0]).all(axis=0).any()
            )
        },
        observe=with_none_for_na,
        hint="For each column of votes, print the classes, their counts and the lead.",
    ),
    "film_overtakes": Value(
        overtaking_m,
        relations={
            "m has to be a whole number.": lambda got, wanted: got % 1 != 0,
            "At that m, Film B is still ahead.": lambda got, wanted: 0 <= got < wanted,
            "Film D is ahead at that m, but at a smaller one too.": (
                lambda got, wanted: got > wanted
            ),
        },
        hint="Print both weighted ratings at your m, and at the m before it.",
    ),
    "averaged_perceptron": Function(
        averaged,
        perceptron_runs,
        mistakes={
            "That is the result if every vector counts the same. Weight each by its survival.": (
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
            "That is the result if the last weight, for the feature that is always 1, is not "
            "used.": (
                lambda weights, survival, X: np.where(X @ (survival @ weights)[:-1] > 0, 1, -1)
            ),
            "A score of exactly 0 is not above 0.": (
                lambda weights, survival, X: -averaged(-weights, survival, X)
            ),
            "Predict -1 and 1, not 0 and 1.": (
                lambda weights, survival, X: (averaged(weights, survival, X) + 1) // 2
            ),
            "A score of exactly 0 gives 0 here, as np.sign does. It should give -1.": (
                lambda weights, survival, X: np.sign(with_ones(X) @ (survival @ weights))
            ),
            "Those are the scores. Turn each into -1 or 1.": (
                lambda weights, survival, X: with_ones(X) @ (survival @ weights) / survival.sum()
            ),
            "That is the result if the first weight is taken as that of the feature that is "
            "always 1. It is the last.": (
                lambda weights, survival, X: averaged(np.roll(weights, -1, axis=1), survival, X)
            ),
            "That is the result if only the vector that survived longest is used.": (
                lambda weights, survival, X: averaged(weights[[survival.argmax()]], np.ones(1), X)
            ),
        },
        hint="Print the mean vector, and each row's score.",
    ),
}
