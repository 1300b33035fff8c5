"""Rank things that have been rated by different numbers of people."""

import math

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treekit.columns.parameters import check_number
from treekit.columns.targets import encode_numbers


def weighted_rating(
    ratings: ArrayLike, n_votes: ArrayLike, min_votes: float, overall_mean: float | None = None
) -> pd.Series:
    """Pull each film's mean rating towards the overall mean: WR = (vR + mC) / (v + m).

    Parameters
    ----------
    ratings
        R, each film's mean rating. It may be missing for a film with no votes.
    n_votes
        v, each film's number of votes.
    min_votes
        m, the votes needed to be listed. Every film starts with m imaginary votes of C.
    overall_mean
        C. By default, the mean of R over the films that have votes.

    Returns
    -------
    pandas.Series
        Every film's weighted rating, with the index of ``ratings``. A film with no votes gets C,
        or NaN if m is 0 too. The list itself is ``result[n_votes >= min_votes]``.

    Examples
    --------
    >>> weighted_rating([10, 8, None], [2, 98, 0], min_votes=2, overall_mean=6).tolist()
    [8.0, 7.96, 6.0]
    """
    check_number("min_votes", min_votes, 0)
    means = pd.Series(ratings, dtype=object)
    if (
        isinstance(ratings, pd.Series)
        and isinstance(n_votes, pd.Series)
        and not ratings.index.equals(n_votes.index)
    ):
        raise ValueError("ratings and n_votes must list the same films in the same order.")
    v = encode_numbers(n_votes, len(means), "n_votes")
    if (v < 0).any():
        raise ValueError(f"n_votes is negative ({v.min()}) at position {v.argmin()}.")
    R = encode_numbers(means.where(v > 0, 0), name="ratings")
    if overall_mean is None:
        if not v.any():
            raise ValueError("No film has a vote, so there is no mean to use. Pass overall_mean.")
        overall_mean = R[v > 0].mean()
    check_number("overall_mean", overall_mean, -math.inf)
    with np.errstate(invalid="ignore"):
        weighted = (v * R + min_votes * overall_mean) / (v + min_votes)
    return pd.Series(weighted, means.index, name="weighted rating")
