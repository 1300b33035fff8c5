"""What a vote matrix says about a forest, as defined in Breiman's "Random Forests" (2001)."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treekit.algorithms.voting.vote_matrix import VoteMatrix
from treekit.tree.impurity import TOLERANCE


class ForestSummary(NamedTuple):
    """A forest's strength, its trees' correlation, and the bound that they put on its error."""

    strength: float
    correlation: float
    bound: float


def margins(votes: ArrayLike, y: ArrayLike, mask: ArrayLike | None = None) -> np.ndarray:
    """Each row's margin: the true class's vote share less that of the best other class.

    Parameters
    ----------
    votes
        Labels of shape (trees, rows), such as ``forest.votes(X)``.
    y
        The rows' true labels.
    mask
        True for the votes that count. On the training rows, pass ``forest.out_of_bag()``.

    Returns
    -------
    numpy.ndarray
        One number from -1 to 1 per row, or NaN where no vote counts. The forest is right above 0
        and wrong below 0. At 0 the vote is tied, and the first class in sorted order wins.

    Examples
    --------
    >>> margins([["a", "b"], ["a", "b"], ["a", "c"], ["b", "a"]], ["a", "a"]).tolist()
    [0.5, -0.25]
    """
    matrix, truth = VoteMatrix.read(votes, mask).with_truth(y)
    return counted_mean(raw_margins(matrix, truth), matrix.mask, axis=0)


def error_by_trees(votes: ArrayLike, y: ArrayLike, mask: ArrayLike | None = None) -> pd.Series:
    """The error of the majority vote of the first tree, the first two trees, and so on.

    Parameters
    ----------
    votes, y, mask
        As in `margins`. A row is left out until one of its votes counts.

    Returns
    -------
    pandas.Series
        The share of rows that are wrong, indexed by the number of trees from 1.

    Examples
    --------
    >>> error_by_trees([["b", "a"], ["a", "b"], ["a", "b"]], ["a", "b"]).to_dict()
    {1: 1.0, 2: 0.5, 3: 0.0}
    """
    matrix, truth = VoteMatrix.read(votes, mask).with_truth(y)
    rows = np.arange(len(truth))
    counts = np.zeros((len(truth), len(matrix.classes)), dtype=np.intp)
    wrong = np.empty_like(matrix.mask)
    for tree, (codes, counted) in enumerate(zip(matrix.codes, matrix.mask, strict=True)):
        counts[rows, codes] += counted
        wrong[tree] = counts.argmax(axis=1) != truth
    errors = counted_mean(wrong, np.logical_or.accumulate(matrix.mask), axis=1)
    return pd.Series(errors, pd.RangeIndex(1, len(errors) + 1, name="trees"), name="error")


def strength_and_correlation(
    votes: ArrayLike, y: ArrayLike, mask: ArrayLike | None = None
) -> ForestSummary:
    """A forest's strength and correlation, and Breiman's bound on its error.

    A tree's raw margin on a row is 1 if it votes for the true class, -1 if it votes for the
    forest's best other class (the first in sorted order, if they tie) and 0 otherwise.

    Parameters
    ----------
    votes, y, mask
        As in `margins`. Rows and trees with no vote that counts are left out.

    Returns
    -------
    strength : float
        The mean margin, s.
    correlation : float
        The mean correlation between two trees' raw margins, each pair weighted by the product of
        their standard deviations. It equals the variance of the margins over the square of the
        trees' mean standard deviation, and is NaN if no tree's raw margin varies.
    bound : float
        ``correlation * (1 - s**2) / s**2``. It is infinite unless s is above 0.

    Notes
    -----
    A tree is also paired with itself, so a small forest overstates the correlation of an endless
    one. Out of bag each margin rests on about a third of the trees, so use a hundred or more.

    Examples
    --------
    >>> summary = strength_and_correlation([list("aaab"), list("aaba")], list("aaaa"))
    >>> [round(number, 3) for number in summary]
    [0.5, 0.333, 1.0]
    """
    matrix, truth = VoteMatrix.read(votes, mask).with_truth(y)
    raw = raw_margins(matrix, truth)
    margin = counted_mean(raw, matrix.mask, axis=0)
    strength, variance = float(np.nanmean(margin)), float(np.nanvar(margin))
    mean, mean_square = (counted_mean(power, matrix.mask, axis=1) for power in (raw, raw**2))
    deviation = float(np.nanmean(np.sqrt(mean_square - mean**2)))
    correlation = variance / deviation**2 if deviation > 0 else math.nan
    if strength <= 0:
        return ForestSummary(strength, correlation, math.inf)
    # Equal and positive margins leave no row wrong, even where the correlation is undefined.
    bound = correlation * (1 - strength**2) / strength**2 if variance > TOLERANCE else 0.0
    return ForestSummary(strength, correlation, bound)


def raw_margins(matrix: VoteMatrix, truth: np.ndarray) -> np.ndarray:
    """1 for a true vote, -1 for one for the best other class, else 0. Shape (trees, rows)."""
    counts = matrix.count()
    counts[np.arange(len(truth)), truth] = -1
    rival = counts.argmax(axis=1)
    return np.where(matrix.codes == truth, np.int8(1), -(matrix.codes == rival).astype(np.int8))


def counted_mean(values: np.ndarray, mask: np.ndarray, axis: int) -> np.ndarray:
    """The mean of the values that count, or NaN where none does."""
    with np.errstate(invalid="ignore"):
        return (values * mask).sum(axis=axis) / mask.sum(axis=axis)
