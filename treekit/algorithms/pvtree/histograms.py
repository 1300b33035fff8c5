"""The best cut in a histogram of class counts."""

import numpy as np

from treekit.tree.impurity import CRITERIA, TOLERANCE


def cut_scores(histograms: np.ndarray, criterion: str, min_rows: int) -> np.ndarray:
    """The children's weighted impurity for a cut after each bin that has rows.

    It is infinite after an empty bin, or if a child is too small. histograms has shape
    (classes, nodes, features, bins), and the result (nodes, features, bins).
    """
    n_classes, *shape = histograms.shape
    # With many bins and few rows nearly every bin is empty, so only the others are worked on.
    filled = np.flatnonzero(histograms.any(axis=0))
    counts = histograms.reshape(n_classes, -1).take(filled, axis=1)
    starts = np.flatnonzero(np.diff(filled // shape[-1], prepend=-1))  # of each histogram
    lengths = np.diff(starts, append=len(filled))
    running = counts.cumsum(axis=1)
    left = running - (running - counts)[:, starts].repeat(lengths, axis=1)
    right = left[:, starts + lengths - 1].repeat(lengths, axis=1) - left

    n_left, n_right = left.sum(axis=0), right.sum(axis=0)
    total = n_left * CRITERIA[criterion](left.T) + n_right * CRITERIA[criterion](right.T)
    allowed = np.minimum(n_left, n_right) >= min_rows
    scores = np.full(shape, np.inf)
    scores.put(filled[allowed], (total / (n_left + n_right))[allowed])
    return scores


def first_lowest(scores: np.ndarray) -> np.ndarray:
    """The position of the lowest score along the last axis. The first wins a tie."""
    return (scores <= scores.min(axis=-1, keepdims=True) + TOLERANCE).argmax(axis=-1)
