"""Correct a split on categories for chance.

Sorting many categories by their mean target and cutting once gains a lot even if the column is
noise: with a category for each row it separates two classes perfectly. So the gain of such a split
is multiplied by the share of the differences between the categories that chance does not explain.

Give each row a *pull*: its weight times its distance from the node's mean. The categories differ
by the sum of (total pull)**2 / (total weight). Multiplied out, that square has a term for each row
with itself, which is there whatever the column holds, and a term for each pair of rows in one
category. Only the pairs are evidence. For noise they add up to about 0, and an ID column has none.
"""

import numpy as np

# A column with at most this many categories has too few ways to be lucky, and is not corrected.
FEW_CATEGORIES = 10
# How many standard deviations of the pairs' sum are put down to luck. A mistake at the root, or in
# boosting's many tries, costs more than one in a single node.
MARGIN, NODE_MARGIN = 2.0, 1.0


def real_share(
    candidate: np.ndarray,
    size: np.ndarray,
    weight: np.ndarray,
    squared_total: np.ndarray,
    total_of_squares: np.ndarray,
    dimensions: np.ndarray | float = 1.0,
    margin: float = MARGIN,
) -> np.ndarray:
    """The share of each candidate split's gain to believe, from 0 to 1. Shape (candidates,).

    A candidate is one column in one node. With a share of 0 it must not split the node.

    Parameters
    ----------
    candidate, size, weight : (categories,)
        For each category that has rows: its candidate's number, its rows and their total weight.
    squared_total, total_of_squares : (categories,)
        The square of the sum of its rows' pulls, and the sum of their squares. In second-order
        boosting the weight is the hessian h, and the pull is g - h * G / H, with the node's sums.
    dimensions : (candidates,)
        In how many independent directions a row can pull: 1 for a number or two classes.

    Examples
    --------
    Two categories of 50 rows that pull opposite ways, and then an ID column of two rows:

    >>> size = np.array([50, 50, 1, 1])
    >>> real_share(np.array([0, 0, 1, 1]), size, size, size**2, size).round(2)
    array([0.94, 0.  ])
    """
    alone = total_of_squares / weight
    difference = np.bincount(candidate, squared_total / weight)
    pairs = difference - np.bincount(candidate, alone)
    # Shuffling the column would give every category the node's typical rows. With its own rows
    # instead, a category far from the mean would raise the bar that it has to clear.
    typical = np.bincount(candidate, alone * size) / np.bincount(candidate, size)
    variance = 2 * typical**2 * np.bincount(candidate, 1 - 1 / size) / dimensions
    real = pairs - margin * np.sqrt(variance)
    is_real = real > 1e-9 * difference  # anything less is rounding
    return np.divide(real, difference, out=np.zeros(len(real)), where=is_real)
