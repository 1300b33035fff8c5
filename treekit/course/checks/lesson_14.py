"""Checks for lesson 14, margins."""

from collections.abc import Callable, Iterator
from typing import Any
from unittest.mock import patch

import numpy as np

from treekit.algorithms.voting.margins import margins
from treekit.algorithms.voting.vote_matrix import VoteMatrix
from treekit.course.checks.feedback import show
from treekit.course.checks.kinds import Example, Function, Property, Value
from treekit.course.checks.lesson_01 import ANIMALS, animals, counts_of
from treekit.course.checks.student import StudentFunction
from treekit.estimators.forest import ForestClassifier

TEN_VOTES = np.array([list("aaaaaaabbc"), list("aaaabbbccc"), list("aabbbbbccc")]).T
TEN_TRUTH, ALL_TEN = np.array(list("aaa")), np.ones((10, 3), dtype=bool)
STRENGTH, CORRELATION = np.array([0.6, 0.5]), np.array([0.3, 0.15])


def against_all_others(votes: np.ndarray, y: np.ndarray, mask: np.ndarray) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        return 2 * ((votes == y) & mask).sum(axis=0) / mask.sum(axis=0) - 1


def winners_lead(votes: np.ndarray, y: np.ndarray, mask: np.ndarray) -> np.ndarray:
    matrix = VoteMatrix.read(votes, mask)
    return margins(votes, matrix.classes[matrix.count().argmax(axis=1)], mask)


def each_row(margin: Callable[[np.ndarray, Any], float]) -> Callable[..., list[float]]:
    """A function that gives ``margin(the votes that count, the label)`` for each row."""
    return lambda votes, y, mask: [
        margin(column[counted], label) if counted.any() else np.nan
        for column, label, counted in zip(votes.T, y, mask.T, strict=True)
    ]


def masked_votes(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([["a"], ["b"], ["a"]]), np.array(["a"]), np.array([[True], [False], [True]])
    yield np.array([["a", "b"]]), np.array(["a", "b"]), np.array([[True, False]])
    yield np.array([["b"], ["b"]]), np.array(["c"]), np.array([[True], [True]])
    yield animals("bbcd")[:, None], animals("b"), np.ones((4, 1), dtype=bool)
    yield animals("cbb")[:, None], animals("c"), np.ones((3, 1), dtype=bool)
    for n_trees in range(3, 24):
        classes = ANIMALS if n_trees % 2 else np.array([3, 5, 8])
        mask = rng.random((n_trees, 3)) < 0.6
        mask[0] = True
        mask[:, 1] &= n_trees % 5 > 0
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
    """Compare with the out-of-bag margins of the student's own forest, whatever its seed.

    The two classes overlap, so that other ways of ranking the rows give other rows.
    """
    for n in (20, 35):
        y = rng.permutation(100) % 2
        X = rng.normal(size=(100, 3)) + y[:, None]
        fit = ForestClassifier.fit
        with patch.object(ForestClassifier, "fit", autospec=True, side_effect=fit) as watched:
            answer = find(X, y, n)
        found = np.asarray(list(answer) if isinstance(answer, set) else answer)
        if found.ndim != 1 or found.dtype.kind not in "iu":
            return f"Return row positions, as whole numbers. Your function gave {show(answer)}."
        forests = [call.args[0] for call in watched.call_args_list]
        if [(len(f.out_of_bag()) >= 100, f.out_of_bag().shape[1]) for f in forests] != [
            (True, 100)
        ]:
            return "Fit one tk.ForestClassifier of 100 trees, on all the rows of X and y."
        if len(set(found)) != n:
            return f"With n = {n}, you returned {len(set(found))} different positions."
        if fault := fault_in_suspects(found, forests[0].votes(X), y, forests[0].out_of_bag()):
            return fault
    return None


def fault_in_suspects(
    found: np.ndarray, votes: np.ndarray, y: np.ndarray, unseen: np.ndarray
) -> str:
    def are_lowest(values: np.ndarray) -> bool:
        is_found = np.isin(range(len(y)), found)
        return (
            is_found.sum() == len(found)
            and values[is_found].max() <= values[~is_found].min() + 1e-9
        )

    fair = margins(votes, y, unseen)
    if are_lowest(fair):
        return ""
    known = {
        "Those rows have the highest margins. Does a wrong label have a high margin "
        "or a low one?": -fair,
        "Those rows have the lowest margins among all the trees. The trees that trained on a "
        "row have learnt its label, right or wrong. Ask only the others.": margins(votes, y),
        "Those rows have margins nearest 0: the trees disagree about them. For a wrong label they "
        "agree, on another class.": abs(fair),
        "Those are the highest margins among all the trees. Does a wrong label have a high margin "
        "or a low one, and which trees can judge it fairly?": -margins(votes, y),
    }
    advice = (advice for advice, values in known.items() if are_lowest(values))
    return next(advice, "Those are not the rows with the lowest out-of-bag margins in your forest.")


ALL_OTHERS = (
    "That is the result if the votes for all the wrong classes are subtracted. "
    "Subtract only the rival's votes."
)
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
            "Those are the true class's shares. The rival's share has still to be subtracted.": (
                [0.7, 0.4, 0.2]
            ),
            "A margin is negative when a wrong class wins. It keeps its sign.": [0.5, 0.1, 0.3],
            "A margin does not stop at 0. It is negative when a wrong class wins.": [0.5, 0.1, 0],
            "That is the result if you subtract the runner-up in row 2. "
            "The rival is the wrong class with the most votes.": [0.5, 0.1, -0.1],
            "That is the result if you subtract the weakest wrong class. "
            "The rival is the one with the most votes.": [0.6, 0.1, -0.1],
            "That is the result if you subtract the mean of the wrong classes. "
            "Only the rival's share counts.": [0.55, 0.1, -0.2],
        },
        relations={
            "A margin is a difference of shares, so it lies between -1 and 1.": (
                lambda got, wanted: np.abs(got).max() > 1
            ),
        },
    ),
    "breiman_bounds": Value(
        lambda: CORRELATION * (1 - STRENGTH**2) / STRENGTH**2,
        tolerance=0.005,
        mistakes={
            "The strength is squared, in both places.": CORRELATION * (1 - STRENGTH) / STRENGTH,
            "That is the result if a factor is missing above the line.": CORRELATION / STRENGTH**2,
            "That is the result if the division by the squared strength is missing.": CORRELATION
            * (1 - STRENGTH**2),
            "Only the strength is squared, not 1 minus the strength.": (
                CORRELATION * (1 - STRENGTH) ** 2 / STRENGTH**2
            ),
            "That is the result if the strength is not squared above the line.": (
                CORRELATION * (1 - STRENGTH) / STRENGTH**2
            ),
            "That is the result if the strength is not squared below the line.": (
                CORRELATION * (1 - STRENGTH**2) / STRENGTH
            ),
            "That is the result if the factor for the correlation is missing.": (1 - STRENGTH**2)
            / STRENGTH**2,
            "That is the result if the correlation is squared. Only the strength should be.": (
                CORRELATION**2 * (1 - STRENGTH**2) / STRENGTH**2
            ),
            "That is the result if strength and correlation have changed places.": (
                STRENGTH * (1 - CORRELATION**2) / CORRELATION**2
            ),
            "That is the result if the fraction is upside down. "
            "The squared strength goes below the line.": (
                CORRELATION * STRENGTH**2 / (1 - STRENGTH**2)
            ),
            "That is ρ - 1, which you get if the brackets around 1 - s² are missing.": CORRELATION
            - 1,
        },
    ),
    "out_of_bag_margins": Function(
        margins,
        masked_votes,
        mistakes={
            "That is the result if the mask is ignored, so that trees vote on rows that they "
            "trained on.": lambda votes, y, mask: margins(votes, y),
            "That is the result if you divide by all the trees. "
            "Each row has its own number of votes that count.": (
                lambda votes, y, mask: margins(votes, y, mask) * mask.mean(axis=0)
            ),
            "That is the result if you divide by all the trees, even for a row on which no vote "
            "counts.": (
                lambda votes, y, mask: np.nan_to_num(margins(votes, y, mask)) * mask.mean(axis=0)
            ),
            ALL_OTHERS: against_all_others,
            NO_TRUTH: winners_lead,
            "Those are numbers of votes. A margin is a difference of shares.": (
                lambda votes, y, mask: margins(votes, y, mask) * mask.sum(axis=0)
            ),
            "That is the result if the mask is the wrong way round. "
            "The votes where it is True should count.": (
                lambda votes, y, mask: margins(votes, y, ~mask)
            ),
            "That is the true class's share. The rival's share has still to "
            "be subtracted.": each_row(lambda cast, label: np.mean(cast == label)),
            "That is the result if the rival is the largest of all the classes. "
            "It should be a wrong class.": each_row(
                lambda cast, label: np.mean(cast == label) - counts_of(cast).max() / len(cast)
            ),
            "That is the result if the rival is the runner-up, even when the winner is a wrong "
            "class.": each_row(
                lambda cast, label: (
                    np.mean(cast == label) - sorted([0, *counts_of(cast)])[-2] / len(cast)
                )
            ),
        },
        fails_only_when={
            "In these tests it fails only when there is a row on which no vote counts. "
            "That row gets np.nan.": lambda votes, y, mask: not mask.any(axis=0).all(),
            "In these tests it fails only when the true class of a row gets no votes, or gets "
            "them all.": (
                lambda votes, y, mask: (np.abs(against_all_others(votes, y, mask)) == 1).any()
            ),
        },
    ),
    "weak_trees_right_forest": Example(judge_weak_trees),
    "suspect_labels": Property(judge_suspects),
}
