"""Checks for the exercises of lesson 06: bagging."""

import itertools
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

from treekit.algorithms.plain import core
from treekit.course.checks.kinds import Function, Property, Value, blame, ignores_rng
from treekit.course.checks.student import StudentFunction
from treekit.course.datasets import load
from treekit.estimators.forest import ForestClassifier

VOTER_ERRORS = np.array([0.1, 0.4, 0.4])
NO_REPEATS = "No row ever comes up twice. Did you sample without replacement?"


def chance_of_wrong_votes(*counts: int) -> float:
    """The chance that the number of wrong voters is one of these."""
    cases = [case for case in itertools.product([0, 1], repeat=3) if sum(case) in counts]
    return float(np.where(cases, VOTER_ERRORS, 1 - VOTER_ERRORS).prod(axis=1).sum())


def fault_in_samples(samples: np.ndarray) -> str | None:
    """What keeps row positions (100 or more samples, n of 10 or more) from being bootstraps."""
    n = samples.shape[1]
    seen = np.mean([len(set(sample)) for sample in samples]) / n
    if seen == 1:
        return NO_REPEATS
    if (samples == samples[0]).all():
        return "Every sample is the same. Draw each one afresh, from the rng that you are given."
    if len(set(samples[-1])) == 1 and set(samples[-1]) < set(samples[0]):
        return "Each sample is drawn from the one before. Draw every one from the whole table."
    draws = np.bincount(samples.ravel(), minlength=n) / len(samples)
    if draws.min() == 0:
        return f"Row {draws.argmin()} of {n} is never drawn. Check both ends of your range."
    if abs(draws - 1).max() > 0.6 or abs(seen - (1 - (1 - 1 / n) ** n)) > 0.05:
        return "Each draw should give every row the same chance, whatever was drawn before."
    return None


def judge_bootstrap(bootstrap: StudentFunction, rng: np.random.Generator) -> str | None:
    samples = []
    for n in [3, 1, 2, *[10] * 200]:
        sample = np.asarray(bootstrap(n, rng))
        if sample.shape != (n,):
            return blame(bootstrap, "A bootstrap sample has as many rows as the table.")
        if sample.dtype.kind not in "iu" or not np.isin(sample, range(n)).all():
            return blame(bootstrap, "Row positions are whole numbers from 0 to n - 1.")
        samples.append(sample)
    return fault_in_samples(np.array(samples[3:])) or ignores_rng(bootstrap, 10)


def judge_bagging(bagging: StudentFunction, rng: np.random.Generator) -> str | None:
    X, y = np.arange(20).reshape(10, 2), np.array(list("abcdefghij"))
    given: list[tuple[np.ndarray, np.ndarray]] = []

    def build(X_sample: np.ndarray, y_sample: np.ndarray) -> str:
        given.append((np.array(X_sample), np.array(y_sample)))
        return f"tree {len(given)}"

    for n_trees in 2, 200:
        given.clear()
        trees = bagging(X, y, n_trees, build, rng)
        if len(given) != n_trees:
            return (
                f"With n_trees={n_trees}, you called build {len(given)} times, not once per tree."
            )
        if trees is None or list(trees) != [f"tree {b + 1}" for b in range(n_trees)]:
            return blame(bagging, "Return a list of what build gave you, in order.")
        for X_sample, y_sample in given:
            if X_sample.shape != X.shape or y_sample.shape != y.shape:
                return (
                    f"X has shape {X.shape}, but build was given shapes {X_sample.shape} and "
                    f"{y_sample.shape}. A bootstrap sample is as large as the table."
                )
            if (y[X_sample[:, 0] // 2] != y_sample).any():
                return "The rows and their labels have come apart. X and y need the same sample."
    samples = np.array([X_sample[:, 0] // 2 for X_sample, _ in given])
    if (samples == np.arange(len(y))).all():
        return "Every tree was given the table as it is. Each needs its own bootstrap sample."
    return fault_in_samples(samples)


def vote_matrices(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    yield (np.array([["b", "a"]]),)
    yield (np.array([["b"], ["a"]]),)
    for n_trees, n_rows in itertools.product([2, 3, 4, 7], [2, 5]):
        yield (rng.choice(["a", "b", "c"], (n_trees, n_rows)),)
        yield (rng.choice([-1, 2, 10], (n_trees, n_rows)),)


def has_tie(votes: np.ndarray) -> bool:
    counts = (votes == np.unique(votes)[:, None, None]).sum(axis=1)
    return bool(((counts == counts.max(axis=0)).sum(axis=0) > 1).any())


def unseen(samples: np.ndarray) -> np.ndarray:
    """Whether each tree's sample lacks each row, shape (trees, rows)."""
    return np.array([~np.isin(range(len(sample)), sample) for sample in samples])


def wrong_rows(votes: np.ndarray, y: np.ndarray, voters: np.ndarray) -> list[bool]:
    """For each row that has voters, whether their majority is wrong."""
    rows = np.flatnonzero(voters.any(axis=0))
    return [core.vote(votes[voters[:, i], i, None])[0] != y[i] for i in rows]


def share(wrong: Any) -> float:
    return float(np.mean(wrong))


def out_of_bag_error(votes: np.ndarray, y: np.ndarray, samples: np.ndarray) -> float:
    return share(wrong_rows(votes, y, unseen(samples)))


def bagged_votes(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([["a", "a"]]), np.array(["a", "b"]), np.array([[0, 0]])
    for n_trees, n in itertools.product([1, 2, 3, 6, 12], [4, 6, 9]):
        y, samples = rng.choice(["a", "b", "c"], n), rng.integers(n - 1, size=(n_trees, n))
        guesses = rng.choice(["a", "b", "c"], (n_trees, n))
        yield np.where(unseen(samples), guesses, y), y, samples


@cache
def errors_with_copies() -> dict[str, float]:
    """Bagging's errors on Letter when each of 300 training rows is entered four times."""
    X, y = (part.to_numpy() for part in load("letter"))
    rows = np.arange(300).repeat(4)
    model = ForestClassifier(50, max_features=None, oob_score=True, random_state=0, progress=False)
    model.fit(X[rows], y[rows])
    return {"out of bag": model.oob_error_, "test": 1 - model.score(X[-2000:], y[-2000:])}


OUT_OF_BAG_MISTAKES: dict[str, Callable[[Any, Any, Any], float]] = {
    "Every tree votes, so trees are scored on in-bag rows: that is the training error.": (
        lambda votes, y, samples: share(core.vote(votes) != y)
    ),
    "Trees are scored on in-bag rows only. It is the others that should vote.": (
        lambda votes, y, samples: share(wrong_rows(votes, y, ~unseen(samples)))
    ),
    "A row that every tree saw has no voters. Leave it out of the count of rows too.": (
        lambda votes, y, samples: sum(wrong_rows(votes, y, unseen(samples))) / len(y)
    ),
    "That is the share of wrong votes. Take each row's majority first.": (
        lambda votes, y, samples: share((votes != y)[unseen(samples)])
    ),
    "That is the share of rows that are right.": lambda *case: 1 - out_of_bag_error(*case),
}

CHECKS = {
    "unequal_voters": Value(
        lambda: chance_of_wrong_votes(2, 3),
        tolerance=0.0005,
        mistakes={
            "The majority is also wrong when all three are.": lambda: chance_of_wrong_votes(2),
            "Two wrong voters are enough.": lambda: chance_of_wrong_votes(3),
            "That is the chance that the majority is right.": lambda: chance_of_wrong_votes(0, 1),
            "That is the average voter's error, not the majority's.": VOTER_ERRORS.mean,
        },
        hint="List the ways in which at least two can be wrong, and add their chances.",
    ),
    "bootstrap": Property(judge_bootstrap),
    "bagging": Property(judge_bagging),
    "ensemble_vote": Function(
        core.vote,
        vote_matrices,
        mistakes={
            "That is one answer per tree. The voters on a row stand in a column of votes.": (
                lambda votes: core.vote(votes.T)
            ),
            "Only the first tree is being heard.": lambda votes: votes[0],
        },
        fails_only_when={"A tied vote goes to the first class in sorted order.": has_tie},
    ),
    "out_of_bag_error": Function(
        out_of_bag_error,
        bagged_votes,
        mistakes=OUT_OF_BAG_MISTAKES,
        fails_only_when={
            "What do you do with a row that every tree saw?": (
                lambda votes, y, samples: not unseen(samples).any(axis=0).all()
            )
        },
    ),
    "out_of_bag_with_copies": Value(
        errors_with_copies,
        tolerance=0.05,
        hint="Fit on the table with the copies in it, and give errors, not shares that are right.",
    ),
}
