"""Checks for lesson 06: bagging."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

from treekit.algorithms.plain import core
from treekit.course.checks.compare import same
from treekit.course.checks.kinds import OTHER_SOURCE, Function, Property, Value, blame, ignores_rng
from treekit.course.checks.lesson_01 import ANIMALS, TIES, animals, counts_of
from treekit.course.checks.student import StudentFunction
from treekit.course.datasets import load
from treekit.estimators.forest import ForestClassifier

VOTER_ERRORS = np.array([0.1, 0.4, 0.4])
NO_REPEATS = "No row came up twice in any sample, as in a draw without replacement."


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
        return "Every sample is the same. Each one needs new random numbers."
    if len(set(samples[-1])) == 1 and set(samples[-1]) < set(samples[0]):
        return (
            "The samples lose more and more rows, as if each were drawn from the one before. "
            "Draw every one from the whole table."
        )
    draws = np.bincount(samples.ravel(), minlength=n) / len(samples)
    if draws.min() == 0:
        return f"Row {draws.argmin()} of {n} was never drawn. Check both ends of your range."
    if abs(draws - 1).max() > 0.6 or abs(seen - (1 - (1 - 1 / n) ** n)) > 0.05:
        return "The draws do not give every row the same chance, whatever was drawn before."
    return None


def judge_bootstrap(bootstrap: StudentFunction, rng: np.random.Generator) -> str | None:
    samples = []
    for n in [3, 1, 2, *[10] * 200]:
        sample = np.asarray(bootstrap(n, rng))
        if sample.ndim == 0:
            return blame(bootstrap, "That is a single draw. A sample has n of them.")
        if sample.ndim != 1:
            return blame(bootstrap, "Return one flat array, with as many rows as the table.")
        if len(sample) != n:
            return blame(
                bootstrap, "A bootstrap sample has as many rows as the table, repeats too."
            )
        if sample.dtype.kind not in "iu":
            return blame(bootstrap, f"Row positions are integers, and these are {sample.dtype}.")
        if not np.isin(sample, range(n)).all():
            return blame(bootstrap, "Row positions run from 0 to n - 1.")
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
        if not np.iterable(trees) or not same(
            list(trees), [f"tree {b + 1}" for b in range(n_trees)]
        ):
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
    given.clear()
    for _ in range(2):
        bagging(X, y, 1, build, np.random.default_rng(0))
    return fault_in_samples(samples) or (None if same(given[0], given[1]) else OTHER_SOURCE)


def vote_matrices(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    for trees in ["ba"], ["ad"], ["b", "a"], ["a", "b", "b"], ["b", "b", "a"], ["ab", "ac", "bc"]:
        yield (np.array([animals(tree) for tree in trees]),)
    yield (np.array([[7], [2], [7]]),)
    for n_trees, n_rows in itertools.product([2, 3, 4, 7], [1, 2, 5]):
        yield (rng.choice(ANIMALS[: 2 + n_trees % 3], (n_trees, n_rows)),)
        yield (rng.choice([-1, 2, 10], (n_trees, n_rows)),)


def each_column(winner: Callable[[np.ndarray], Any]) -> Callable[[np.ndarray], list[Any]]:
    return lambda votes: [winner(column) for column in votes.T]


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
    yield np.array([animals("aa")]), animals("ab"), np.array([[0, 0]])
    yield np.array([animals("bbc")]), animals("bcc"), np.array([[0, 0, 0]])
    yield np.array([animals("ab"), animals("aa")]), animals("aa"), np.array([[0, 0], [0, 0]])
    yield np.array([animals(t) for t in ("ac", "ab", "ab")]), animals("ab"), np.zeros((3, 2), int)
    yield np.array([animals(t) for t in ("aa", "aa", "ab")]), animals("ab"), np.zeros((3, 2), int)
    yield np.array([animals(t) for t in ("aa", "ab", "ac")]), animals("aa"), np.zeros((3, 2), int)
    for n_trees, n in itertools.product([1, 2, 3, 6, 9, 12], [3, 4, 6, 9]):
        y, samples = rng.choice(ANIMALS[:3], n), rng.integers(n - 1, size=(n_trees, n))
        guesses = rng.choice(ANIMALS[:3], (n_trees, n))
        yield np.where(unseen(samples), guesses, y), y, samples
    tied = np.transpose(TIES)
    yield tied, tied[1], np.zeros(tied.shape, int)


def ballots(votes: np.ndarray, y: np.ndarray, samples: np.ndarray) -> list[tuple[np.ndarray, str]]:
    """The out-of-bag votes and the label of each row that has any."""
    rows = zip(votes.T, unseen(samples).T, y, strict=True)
    return [(column[voters], label) for column, voters, label in rows if voters.any()]


def judged_by(is_wrong: Callable[[np.ndarray, str], Any]) -> Callable[..., float]:
    return lambda *case: share([is_wrong(*ballot) for ballot in ballots(*case)])


@cache
def errors_with_copies(copies: int = 4) -> dict[str, float]:
    """Bagging's errors on Letter when each of 300 training rows is entered four times."""
    X, y = (part.to_numpy() for part in load("letter"))
    rows = np.arange(300).repeat(copies)
    model = ForestClassifier(50, max_features=None, oob_score=True, random_state=0, progress=False)
    model.fit(X[rows], y[rows])
    return {"out of bag": model.oob_error_, "test": 1 - model.score(X[-2000:], y[-2000:])}


OUT_OF_BAG_MISTAKES: dict[str, Callable[[Any, Any, Any], float]] = {
    "That is the training error, for which every tree votes even on the rows that it saw.": (
        lambda votes, y, samples: share(core.vote(votes) != y)
    ),
    "That is the result if only the trees that saw a row vote on it. "
    "Only the trees that did not see it should vote.": (
        lambda votes, y, samples: share(wrong_rows(votes, y, ~unseen(samples)))
    ),
    "A row that every tree saw has no voters. Leave it out of the count of rows too.": (
        lambda votes, y, samples: sum(wrong_rows(votes, y, unseen(samples))) / len(y)
    ),
    "That is the share of wrong votes. Take each row's majority first.": (
        lambda votes, y, samples: share((votes != y)[unseen(samples)])
    ),
    "That is the share of rows that are right.": lambda *case: 1 - out_of_bag_error(*case),
    "That is the number of wrong rows. Divide by the number of judged rows.": (
        lambda votes, y, samples: sum(wrong_rows(votes, y, unseen(samples)))
    ),
    "That is the result if a row that every tree saw is counted as wrong. "
    "It should not be counted at all.": (
        lambda votes, y, samples: 1 - wrong_rows(votes, y, unseen(samples)).count(False) / len(y)
    ),
    "That is the mean of each tree's own error. Take each row's majority first.": (
        lambda votes, y, samples: share(
            [share((v != y)[out]) for v, out in zip(votes, unseen(samples), strict=True)]
        )
    ),
    "That is the mean share of wrong votes in a row. Take each row's majority.": judged_by(
        lambda cast, label: share(cast != label)
    ),
    "That is the result if only one tree judges each row: "
    "the first that did not see it.": judged_by(lambda cast, label: cast[0] != label),
    "That is the result if only one tree judges each row: the last that did not see it.": judged_by(
        lambda cast, label: cast[-1] != label
    ),
    "That is the result if a tied vote goes to the label that is met first. "
    "It should go by sorted order.": judged_by(
        lambda cast, label: Counter(cast).most_common(1)[0][0] != label
    ),
    "That is the result if a row counts as wrong when over half of its votes are. "
    "With three classes, or on a tie, that is not the same as losing the vote.": judged_by(
        lambda c, label: share(c != label) > 0.5
    ),
}

CHECKS = {
    "unequal_voters": Value(
        lambda: chance_of_wrong_votes(2, 3),
        tolerance=0.0005,
        mistakes={
            "The majority is also wrong when all three are.": lambda: chance_of_wrong_votes(2),
            "Two wrong voters are enough.": lambda: chance_of_wrong_votes(3),
            "That is the chance that the majority is right.": lambda: chance_of_wrong_votes(0, 1),
            "That is the result if all three being wrong is counted once for each pair. "
            "Count it once in all.": (
                lambda: chance_of_wrong_votes(2) + 3 * chance_of_wrong_votes(3)
            ),
            "That is the chance that at least one is wrong.": (
                lambda: chance_of_wrong_votes(1, 2, 3)
            ),
            "The expert can be wrong with either amateur, so that case counts twice.": 0.184,
            "That is the average voter's error, not the majority's.": VOTER_ERRORS.mean,
            "That is the chance that both amateurs are wrong. Any two voters make a majority.": (
                0.16
            ),
            "That is the result if you count only the cases in which the expert is wrong. "
            "The amateurs can outvote them.": 0.064,
            "That is the case in which only the two amateurs are wrong. "
            "There are three more cases.": 0.144,
            "That is the result if each pair leaves out the third voter, so that all three "
            "being wrong is counted four times.": 0.256,
            "That is the expert's own error, not the majority's.": 0.1,
            "That is the sum of the three errors, or the chance that the expert is right. "
            "Within one case, multiply the voters' chances.": 0.9,
            "That is for three voters who are each wrong 40% of the time. One is an expert.": 0.352,
            "That is for three voters who each have the mean error, 30%. Use each one's own.": (
                0.216
            ),
            "That is the chance that exactly one is wrong.": lambda: chance_of_wrong_votes(1),
        },
        hint="List the ways in which at least two can be wrong, and add their chances.",
    ),
    "bootstrap": Property(judge_bootstrap),
    "bagging": Property(judge_bagging),
    "ensemble_vote": Function(
        core.vote,
        vote_matrices,
        mistakes={
            "That is one answer per tree. Each column of `votes` holds the votes for one row.": (
                lambda votes: core.vote(votes.T)
            ),
            "Those are the first tree's votes alone.": lambda votes: votes[0],
            "That is one winner for the whole matrix. Each row needs its own.": core.majority_vote,
            "Those are the winners' positions among the labels. Return the labels.": (
                each_column(lambda cast: counts_of(cast).argmax())
            ),
            "Those are the winners' positions among all the classes. Return the labels.": (
                lambda votes: np.unique(votes).searchsorted(core.vote(votes))
            ),
            "Those are the winners' numbers of votes. Return their labels.": (
                each_column(lambda cast: counts_of(cast).max())
            ),
            "That is the result if a position among the distinct labels is used as a position "
            "among the votes.": each_column(lambda cast: cast[counts_of(cast).argmax()]),
            "That is the last label in sorted order, however few votes it has.": each_column(max),
            "That is the first label in sorted order, however few votes it has.": each_column(min),
            "That is the label with the fewest votes.": (
                each_column(lambda cast: np.unique(cast)[counts_of(cast).argmin()])
            ),
        },
        fails_only_when={
            "In these tests it fails only on a tied vote, which the first label in sorted order "
            "wins.": has_tie,
            "In these tests it fails only when the labels are text.": (
                lambda votes: votes.dtype.kind == "U"
            ),
            "In these tests it fails only when the labels are numbers.": (
                lambda votes: votes.dtype.kind != "U"
            ),
        },
    ),
    "out_of_bag_error": Function(
        out_of_bag_error,
        bagged_votes,
        mistakes=OUT_OF_BAG_MISTAKES,
        fails_only_when={
            "In these tests it fails only when there is a row that every tree saw, which is not "
            "judged.": lambda votes, y, samples: not unseen(samples).any(axis=0).all(),
            "In these tests it fails only on a tied vote, which the first label in sorted order "
            "wins.": lambda *case: any(has_tie(cast[:, None]) for cast, _ in ballots(*case)),
        },
    ),
    "out_of_bag_with_copies": Value(
        errors_with_copies,
        tolerance=0.05,
        mistakes={
            "Those are the errors for a table with no copies in it.": lambda: errors_with_copies(1)
        },
        relations={
            "That test error is near 0, as the error on the training rows is.": (
                lambda got, wanted: got["test"] < 0.05
            ),
        },
        hint="Print the model's settings, and the shapes of the rows that it is fitted "
        "and tested on.",
    ),
}
