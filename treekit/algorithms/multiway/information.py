"""What one feature tells us about the label, in bits.

Every distinct value of the feature is a branch, exactly as it is written, and "missing" counts as
one more value. To measure a cut on a number, pass the comparison: ``information_gain(x <= 75, y)``.
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treekit.columns.alignment import check_aligned
from treekit.columns.schema import as_frame, has_names
from treekit.columns.targets import encode_labels
from treekit.tree.impurity import TOLERANCE, class_shares, entropy_from_counts


def joint_entropy(x: ArrayLike, y: ArrayLike) -> float:
    """H(x, y): the entropy of the pairs (value, label), in bits.

    Examples
    --------
    >>> joint_entropy(["a", "a", "b", "b"], ["no", "yes", "no", "yes"])
    2.0
    """
    return entropy_from_counts(_cross_table(x, y).to_numpy().ravel())


def conditional_entropy(y: ArrayLike, *, given: ArrayLike) -> float:
    """H(y | x): the entropy left in the label once the feature ``given`` is known.

    Examples
    --------
    >>> conditional_entropy(["no", "no", "no", "yes"], given=["a", "a", "b", "b"])
    0.5
    """
    return float(entropy_after(_cross_table(given, y).to_numpy()))


def information_gain(x: ArrayLike, y: ArrayLike) -> float:
    """H(y) - H(y | x): the entropy removed by giving each value of x a branch.

    "Missing" is one more value. To measure a cut on a number, pass the comparison ``x <= t``.

    Examples
    --------
    >>> information_gain(["a", "a", "b", "b"], ["no", "no", "yes", "yes"])
    1.0
    """
    return float(gain_from_counts(_cross_table(x, y).to_numpy()))


def split_information(x: ArrayLike) -> float:
    """H(x): the entropy of the branch sizes. It grows with the number of branches.

    Examples
    --------
    >>> split_information(["a", "a", "b", "c"])
    1.5
    """
    return entropy_from_counts(np.unique(_encode_feature(x)[1], return_counts=True)[1])


def gain_ratio(x: ArrayLike, y: ArrayLike) -> float:
    """Information gain divided by split information. It is 0 for a constant feature.

    Examples
    --------
    >>> gain_ratio(["a", "b", "c", "d"], ["no", "no", "yes", "yes"])
    0.5
    """
    return _measures(_cross_table(x, y).to_numpy())["gain ratio"]


def branch_table(x: ArrayLike, y: ArrayLike) -> pd.DataFrame:
    """The working for one feature, with a row for each of its values.

    The columns are the class counts, then the branch's share of the rows, its entropy, and their
    product. The products add up to the conditional entropy.

    Examples
    --------
    >>> x, y = ["a", "a", "b", "b"], ["no", "no", "no", "yes"]
    >>> branch_table(x, y)  # doctest: +NORMALIZE_WHITESPACE
       no  yes  share  entropy  share * entropy
    x
    a   2    0    0.5      0.0              0.0
    b   1    1    0.5      1.0              0.5
    """
    counts = _cross_table(x, y)
    share, entropy = class_shares(counts.sum(axis=1)), entropy_from_counts(counts)
    working = {"share": share, "entropy": entropy, "share * entropy": share * entropy}
    return pd.concat([counts, pd.DataFrame(working, index=counts.index)], axis=1)


def gain_table(X: Any, y: ArrayLike) -> pd.DataFrame:
    """The working for a whole table, with a row for each feature.

    The columns are the number of branches, entropy, conditional entropy, gain, split information
    and gain ratio. Every distinct value is a branch, even of a number, and so is "missing".

    Examples
    --------
    >>> import treekit as tk
    >>> gain_table(*tk.load("weather")).loc["outlook"].round(4)
    branches               3.0000
    entropy                0.9403
    conditional entropy    0.6935
    gain                   0.2467
    split information      1.5774
    gain ratio             0.1564
    Name: outlook, dtype: float64
    """
    check_aligned(X, y)
    frame = as_frame(X)
    classes, labels = encode_labels(y, len(frame))
    rows = [_measures(count_branches(_branches(x), labels, len(classes))) for _, x in frame.items()]
    names = [str(name) if has_names(X) else f"x{name}" for name in frame]
    return pd.DataFrame(rows, index=pd.Index(names, name="feature"))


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


def _measures(counts: np.ndarray) -> dict[str, float]:
    gain, split = float(gain_from_counts(counts)), entropy_from_counts(counts.sum(axis=1))
    return {
        "branches": len(counts),
        "entropy": entropy_from_counts(counts.sum(axis=0)),
        "conditional entropy": float(entropy_after(counts)),
        "gain": gain,
        "split information": split,
        "gain ratio": gain / split if split else 0.0,
    }


def _encode_feature(x: Any) -> tuple[pd.Series, np.ndarray]:
    """One feature's cells, and the branch of each."""
    if np.ndim(x) != 1:
        raise ValueError("x must be one feature, such as X['name']. For a table, use gain_table.")
    cells = pd.Series(x)
    cells = cells.rename("x" if cells.name is None else cells.name)
    if cells.empty:
        raise ValueError("x is empty: it has 0 rows, and at least 1 is required.")
    return cells, _branches(cells)


def _branches(cells: pd.Series) -> np.ndarray:
    """Number the distinct values in sorted order, with the missing ones last."""
    codes, found = pd.factorize(cells, sort=True)
    return np.where(codes < 0, len(found), codes)


def _cross_table(x: ArrayLike, y: ArrayLike) -> pd.DataFrame:
    """Class counts, with a row for each value of x and a column for each class."""
    check_aligned(x, y, ("x", "y"))
    cells, values = _encode_feature(x)
    classes, labels = encode_labels(y, len(values))
    examples = cells.iloc[np.unique(values, return_index=True)[1]]
    counts = count_branches(values, labels, len(classes))
    return pd.DataFrame(counts, index=pd.Index(examples), columns=classes)
