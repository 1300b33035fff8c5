"""Checks for lesson 14, margins."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from treekit.algorithms.voting.margins import margins
from treekit.algorithms.voting.vote_matrix import VoteMatrix
from treekit.course.checks.kinds import Example, Function, Property, Value
from treekit.course.checks.student import StudentFunction

TEN_VOTES = np.array([list("aaaaaaabbc"), list("aaaabbbccc"), list("aabbbbbccc")]).T
TEN_TRUTH, ALL_TEN = np.array(list("aaa")), np.ones((10, 3), dtype=bool)
STRENGTH, CORRELATION = np.array([0.6, 0.5]), np.array([0.3, 0.15])


def against_all_others(votes: np.ndarray, y: np.ndarray, mask: np.ndarray) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        return 2 * ((votes == y) & mask).sum(axis=0) / mask.sum(axis=0) - 1


def winners_lead(votes: np.ndarray, y: np.ndarray, mask: np.ndarray) -> np.ndarray:
    matrix = VoteMatrix.read(votes, mask)
    return margins(votes, matrix.classes[matrix.count().argmax(axis=1)], mask)


def masked_votes(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([["a"], ["b"], ["a"]]), np.array(["a"]), np.array([[True], [False], [True]])
    yield np.array([["a", "b"]]), np.array(["a", "b"]), np.array([[True, False]])
    yield np.array([["b"], ["b"]]), np.array(["c"]), np.array([[True], [True]])
    for n_trees in range(3, 14):
        classes = np.array(list("abcd")) if n_trees % 2 else np.array([3, 5, 8])
        mask = rng.random((n_trees, 3)) < 0.6
        mask[0] = True
        yield rng.choice(classes, mask.shape), rng.choice(classes, 3), mask


def judge_weak_trees(answer: Any) -> str | None:
    votes = np.array(answer)
    if votes.ndim != 2 or votes.dtype.kind not in "UO":
        return 'Give a table of letters with one list per tree, such as [["a", "b"], ["c", "a"]].'
    right = (votes == "a").mean(axis=1)
    if right.max() >= 0.5:
        return (
            f"Tree {right.argmax()} is right on {right.max():.0%} of the rows, which is too good."
        )
    margin = margins(votes, ["a"] * votes.shape[1])
    if margin.min() <= 0:
        return (
            f"Row {margin.argmin()} has a margin of {margin.min():.2f}, and needs one above 0. "
            "Do the wrong votes have to agree with each other?"
        )
    return None


def judge_suspects(find: StudentFunction, rng: np.random.Generator) -> str | None:
    """Three classes far apart, so that any sound method finds the changed labels on any seed."""
    for n in (3, 5):
        y = rng.permutation(150) % 3
        X = rng.normal(size=(150, 4)) + 8 * y[:, None]
        changed = rng.choice(150, n, replace=False)
        y[changed] = (y[changed] + 1) % 3
        answer = find(X, y, n)
        found = np.asarray(list(answer) if isinstance(answer, set) else answer)
        if found.shape != (n,) or found.dtype.kind not in "iu":
            return f"Return the positions of n rows, as whole numbers. Here n was {n}."
        if (hits := len(np.intersect1d(found, changed))) < n - 1:
            return (
                f"{n} of 150 labels were changed, and you found {hits} of them. Does a wrong "
                "label have a high margin or a low one? Which trees can judge it fairly?"
            )
    return None


ALL_OTHERS = "You subtract the votes for all the wrong classes. Only the rival's count."
NO_TRUTH = (
    "That is the winner's lead, which is never negative. A margin starts from the true class."
)

CHECKS = {
    "margins_by_hand": Value(
        lambda: margins(TEN_VOTES, TEN_TRUTH),
        mistakes={
            ALL_OTHERS: lambda: against_all_others(TEN_VOTES, TEN_TRUTH, ALL_TEN),
            NO_TRUTH: lambda: winners_lead(TEN_VOTES, TEN_TRUTH, ALL_TEN),
            "Those are numbers of votes. A margin is a difference of shares.": (
                lambda: 10 * margins(TEN_VOTES, TEN_TRUTH)
            ),
        },
    ),
    "breiman_bounds": Value(
        lambda: CORRELATION * (1 - STRENGTH**2) / STRENGTH**2,
        tolerance=0.005,
        mistakes={
            "The strength is squared, in both places.": CORRELATION * (1 - STRENGTH) / STRENGTH,
            "A factor is missing above the line.": CORRELATION / STRENGTH**2,
        },
    ),
    "out_of_bag_margins": Function(
        margins,
        masked_votes,
        mistakes={
            "The mask is ignored, so trees vote on rows that they trained on.": (
                lambda votes, y, mask: margins(votes, y)
            ),
            "You divide by all the trees. Each row has its own number of votes that count.": (
                lambda votes, y, mask: margins(votes, y, mask) * mask.mean(axis=0)
            ),
            "You divide by all the trees, even for a row on which no vote counts.": (
                lambda votes, y, mask: np.nan_to_num(margins(votes, y, mask)) * mask.mean(axis=0)
            ),
            ALL_OTHERS: against_all_others,
            NO_TRUTH: winners_lead,
        },
        fails_only_when={
            "A row on which no vote counts should get np.nan.": (
                lambda votes, y, mask: not mask.any(axis=0).all()
            ),
            "What if the true class gets no votes, or gets them all?": (
                lambda votes, y, mask: (np.abs(against_all_others(votes, y, mask)) == 1).any()
            ),
        },
    ),
    "weak_trees_right_forest": Example(judge_weak_trees),
    "suspect_labels": Property(judge_suspects),
}
