"""Entropy and gain from tables of class counts."""

import numpy as np

from treekit.tree.impurity import TOLERANCE, class_shares, entropy_from_counts


def count_branches(
    x: np.ndarray, labels: np.ndarray, n_classes: int, weights: np.ndarray | None = None
) -> np.ndarray:
    """Class counts for each distinct value of x, shape (values, classes). Sorted, NaN last."""
    found, branch = np.unique(x, return_inverse=True)
    cells = np.bincount(branch * n_classes + labels, weights, minlength=len(found) * n_classes)
    return cells.reshape(len(found), n_classes)


def entropy_after(counts: np.ndarray) -> np.ndarray:
    """The branches' size-weighted entropy, from counts of shape (..., branches, classes)."""
    return (class_shares(counts.sum(axis=-1)) * entropy_from_counts(counts)).sum(axis=-1)


def gain_from_counts(counts: np.ndarray) -> np.ndarray:
    """Information gain, from counts of shape (..., branches, classes)."""
    gain = entropy_from_counts(counts.sum(axis=-2)) - entropy_after(counts)
    return np.where(gain > TOLERANCE, gain, 0.0)  # rounding must not leave a gain of -1e-16


def both_sides(counts: np.ndarray) -> np.ndarray:
    """From counts per sorted value (values, classes), those of each cut (cuts, 2, classes)."""
    left = counts.cumsum(axis=0)[:-1]
    right = counts[::-1].cumsum(axis=0)[::-1][1:]
    return np.stack([left, right], axis=1)


def first_best(scores: np.ndarray | list[float], tolerance: float) -> int:
    """The position of the first score that ties with the highest."""
    return int(np.argmax(np.asarray(scores) >= np.max(scores) - tolerance))
