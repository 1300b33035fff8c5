"""The best cut in a histogram of class counts."""

import numpy as np

from treekit.tree.impurity import CRITERIA, TOLERANCE


def cut_scores(histograms: np.ndarray, criterion: str, min_rows: int) -> np.ndarray:
    """The children's weighted impurity for a cut after each bin, or infinity if one is too small.

    histograms has shape (classes, nodes, features, bins), and the result (nodes, features, bins).
    """
    left = histograms.cumsum(axis=-1)
    right = left[..., -1:] - left
    n_left, n_right = left.sum(axis=0), right.sum(axis=0)
    impurity = CRITERIA[criterion]
    total = n_left * impurity(np.moveaxis(left, 0, -1))
    total += n_right * impurity(np.moveaxis(right, 0, -1))
    allowed = np.minimum(n_left, n_right) >= min_rows
    return np.where(allowed, total / np.maximum(n_left + n_right, 1), np.inf)


def first_lowest(scores: np.ndarray) -> np.ndarray:
    """The position of each row's lowest score. The first wins a tie."""
    return (scores <= scores.min(axis=1, keepdims=True) + TOLERANCE).argmax(axis=1)
