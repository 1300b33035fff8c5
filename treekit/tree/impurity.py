"""How mixed a node is, and which class it predicts."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

# Scores that differ by no more than this differ only by rounding, and count as a tie.
TOLERANCE = 1e-12


def gini(y: ArrayLike) -> float:
    """The chance that two rows drawn with replacement have different labels.

    Examples
    --------
    >>> round(gini(["default"] * 6 + ["repay"] * 4), 2)
    0.48
    """
    return gini_from_counts(np.bincount(classes_and_codes(y)[1]))


def entropy(y: ArrayLike) -> float:
    """The entropy of the labels, in bits.

    Examples
    --------
    >>> entropy(["heads", "tails"])
    1.0
    """
    return entropy_from_counts(np.bincount(classes_and_codes(y)[1]))


def majority_vote(y: ArrayLike) -> Any:
    """The most common label. A tie goes to the first in sorted order.

    Examples
    --------
    >>> majority_vote(["b", "c", "c", "b", "a"])
    'b'
    """
    classes, codes = classes_and_codes(y)
    return classes.tolist()[np.bincount(codes).argmax()]


def gini_from_counts(counts: ArrayLike) -> Any:
    """Gini from class counts, or one gini per row of a table of counts. No rows score 0.

    Examples
    --------
    >>> gini_from_counts([[2, 2], [4, 0]])
    array([0.5, 0. ])
    """
    p = class_shares(counts)
    return _total(p * (1 - p))


def entropy_from_counts(counts: ArrayLike) -> Any:
    """Entropy in bits from class counts, or one per row of a table of counts.

    Examples
    --------
    >>> entropy_from_counts([1, 1, 2, 0])
    1.5
    """
    return _total(-x_log_x(class_shares(counts)))


def misclassification_from_counts(counts: ArrayLike) -> Any:
    """The share of rows outside the largest class, or one per row of a table of counts.

    Examples
    --------
    >>> misclassification_from_counts([6, 2])
    0.25
    """
    return _total(np.sort(class_shares(counts))[..., :-1])


def classes_and_codes(y: Any) -> tuple[np.ndarray, np.ndarray]:
    """``encode_labels``. Plain text and whole numbers need no checking, and so no pandas."""
    is_plain = type(y) is list and all(isinstance(label, str | int | np.integer) for label in y)
    if type(y) is np.ndarray or (is_plain and len({isinstance(label, str) for label in y}) == 1):
        labels = np.asarray(y)
        if labels.ndim == 1 and len(labels) and labels.dtype.kind in "biuU":
            return np.unique(labels, return_inverse=True)
    from treekit.columns.targets import encode_labels

    return encode_labels(y)


def class_shares(counts: ArrayLike) -> np.ndarray:
    """Divide counts (..., classes) by their total."""
    table = np.asarray(counts)
    if table.ndim == 0 or table.dtype.kind not in "iuf" or not (table >= 0).all():
        raise ValueError("counts must hold one number of at least 0 for each class.")
    total = table.sum(axis=-1, keepdims=True, dtype=float)
    return table / np.where(total > 0, total, 1)


def x_log_x(x: np.ndarray) -> np.ndarray:
    """x log2 x, with 0 log 0 = 0."""
    return x * np.log2(np.maximum(x, np.finfo(float).tiny))


def heaviest_class(counts: np.ndarray) -> np.ndarray:
    """The largest class in each row of counts (rows, classes). The first wins a tie."""
    handicap = 1 - TOLERANCE * np.arange(counts.shape[-1])  # outweighs rounding and nothing else
    return (counts * handicap).argmax(axis=-1)


def _total(terms: np.ndarray) -> Any:
    total = terms.sum(axis=-1) + 0.0  # adding 0.0 turns -0.0 into 0.0
    return total if total.ndim else float(total)


CRITERIA = {"gini": gini_from_counts, "entropy": entropy_from_counts}
