"""Five ways to turn a vote matrix into one answer per row, or into an abstention."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.extensions import ExtensionArray

from treekit.algorithms.voting.vote_matrix import VoteMatrix
from treekit.columns.parameters import check_number
from treekit.columns.targets import encode_numbers
from treekit.tree.impurity import TOLERANCE, class_shares, heaviest_class


def majority_rule(votes: ArrayLike, mask: ArrayLike | None = None) -> ExtensionArray:
    """The class with the most votes, as in the forest. A tie goes to the first in sorted order.

    Parameters
    ----------
    votes
        Labels of shape (voters, rows), such as ``forest.votes(X)``.
    mask
        True for the votes that count, such as ``forest.out_of_bag()``. Every rule abstains on a
        row where none does.

    Returns
    -------
    pandas array
        One answer per row, in the labels' own type. An abstention is ``pd.NA``, which is never a
        label, and ``answers.isna()`` finds them.

    Examples
    --------
    >>> list(majority_rule([["a", "b"], ["a", "c"], ["b", "c"]]))
    ['a', 'c']
    """
    return threshold_rule(votes, 0, mask)


def weighted_rule(
    votes: ArrayLike, weights: ArrayLike, mask: ArrayLike | None = None
) -> ExtensionArray:
    """The class whose voters weigh the most.

    Parameters
    ----------
    votes, mask
        As in `majority_rule`, which also describes the answers.
    weights
        One number of at least 0 per voter.

    Examples
    --------
    >>> list(weighted_rule([["a", "b"], ["a", "c"], ["b", "c"]], weights=[1, 1, 3]))
    ['b', 'c']
    """
    matrix = VoteMatrix.read(votes, mask)
    worth = encode_numbers(weights, name="weights")
    if len(worth) != len(matrix.codes):
        raise ValueError(
            f"Unequal lengths: weights has {len(worth)} values for {len(matrix.codes)} voters. "
            "votes must have shape (voters, rows), and each voter needs one weight."
        )
    if (worth < 0).any() or not worth.any():
        raise ValueError(
            f"weights must be 0 or more, and not all 0, but voter {worth.argmin()} has "
            f"{worth.min()}. Give a voter that is worse than guessing a weight of 0."
        )
    totals = matrix.count(worth)
    return answers(matrix.classes, totals, totals.any(axis=1))


def unanimous_rule(votes: ArrayLike, mask: ArrayLike | None = None) -> ExtensionArray:
    """The class that every voter chose. One dissent makes the rule abstain.

    Parameters
    ----------
    votes, mask
        As in `majority_rule`, which also describes the answers.

    Examples
    --------
    >>> list(unanimous_rule([["a", "b"], ["a", "c"], ["a", "c"]]))
    ['a', <NA>]
    """
    return threshold_rule(votes, 1, mask)


def threshold_rule(
    votes: ArrayLike, threshold: float, mask: ArrayLike | None = None
) -> ExtensionArray:
    """The class with the most votes, if its share reaches the threshold. Otherwise abstain.

    Parameters
    ----------
    votes, mask
        As in `majority_rule`, which also describes the answers.
    threshold
        A share from 0, which is the majority rule, to 1, which is the unanimous rule.

    Examples
    --------
    >>> list(threshold_rule([["a", "a"], ["a", "b"], ["a", "c"], ["b", "c"]], 0.75))
    ['a', <NA>]
    """
    check_number("threshold", threshold, 0, 1)
    matrix = VoteMatrix.read(votes, mask)
    counts = matrix.count()
    reached = class_shares(counts).max(axis=1) >= threshold - TOLERANCE
    return answers(matrix.classes, counts, reached & counts.any(axis=1))


def bayesian_rule(
    votes: ArrayLike,
    past_votes: ArrayLike,
    past_y: ArrayLike,
    past_mask: ArrayLike | None = None,
    *,
    smoothing: float = 1.0,
    mask: ArrayLike | None = None,
) -> ExtensionArray:
    """The class with the highest prior times the product of each voter's P(vote | class).

    The product takes the voters to be independent once the class is known.

    Parameters
    ----------
    votes, mask
        As in `majority_rule`, which also describes the answers.
    past_votes, past_y, past_mask
        The record: the same voters' votes on rows that they did not train on, and those rows' true
        labels, whose shares are the prior. For a forest, pass ``forest.votes(X_train)``,
        ``y_train`` and ``forest.out_of_bag()``.
    smoothing
        Added to every count of the record, so that one unheard-of vote cannot rule a class out.

    Examples
    --------
    This voter has always been wrong, so the rule believes the opposite.

    >>> list(bayesian_rule([["a", "b"]], past_votes=[["b", "a"]], past_y=["a", "b"]))
    ['b', 'a']
    """
    check_number("smoothing", smoothing, 0, above=True)
    matrix = VoteMatrix.read(votes, mask)
    past, truth = VoteMatrix.read(past_votes, past_mask).with_truth(past_y)
    if len(past.codes) != len(matrix.codes):
        raise ValueError(
            f"votes has {len(matrix.codes)} voters and past_votes has {len(past.codes)}. "
            "Both must have shape (voters, rows), with the same voters in the same order."
        )
    position = pd.Index(past.classes).get_indexer(matrix.classes)
    if (position < 0).any():
        raise ValueError(
            f"votes holds {matrix.classes[position < 0].tolist()[0]!r}, which is in neither "
            "past_votes nor past_y. The record must cover every class."
        )
    with np.errstate(divide="ignore"):  # a class that was never true has a prior of 0
        prior = np.log(np.bincount(truth, minlength=len(past.classes)) / len(truth))
    # A product of hundreds of probabilities would round to 0, so add their logarithms.
    scores = np.tile(prior, (matrix.codes.shape[1], 1))
    for voter, counted in enumerate(matrix.mask):
        cast, which = np.unique(position[matrix.codes[voter, counted]], return_inverse=True)
        scores[counted] += log_vote_given_class(past, truth, voter, cast, smoothing)[which]
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return answers(past.classes, odds, matrix.mask.any(axis=0))


def log_vote_given_class(
    past: VoteMatrix, truth: np.ndarray, voter: int, cast: np.ndarray, smoothing: float
) -> np.ndarray:
    """One voter's smoothed log P(vote | class), shape (cast, classes).

    It covers only the sorted votes in ``cast``, since all of them would take classes**2 numbers.
    """
    n_classes = len(past.classes)
    votes, truth = past.codes[voter, past.mask[voter]], truth[past.mask[voter]]
    totals = np.bincount(truth, minlength=n_classes) + smoothing * n_classes
    logs = np.tile(np.log(smoothing / totals), (len(cast), 1))
    wanted = np.isin(votes, cast)
    cells = cast.searchsorted(votes[wanted]) * n_classes + truth[wanted]
    seen, counts = np.unique(cells, return_counts=True)
    logs.put(seen, np.log((counts + smoothing) / totals[seen % n_classes]))
    return logs


def answers(classes: np.ndarray, support: np.ndarray, decided: ArrayLike) -> ExtensionArray:
    """The class with the most support (rows, classes) where a row is decided, else ``pd.NA``."""
    return pd.array(classes).take(np.where(decided, heaviest_class(support), -1), allow_fill=True)
