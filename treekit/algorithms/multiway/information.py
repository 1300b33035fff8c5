"""What one feature tells us about the label, in bits.

By the formulas, every distinct value of the feature is a branch, exactly as it is written, and
"missing" counts as one more value. ``algorithm`` asks for the split that a tree would make instead.
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treekit.algorithms.multiway.c45 import as_question, make_offers
from treekit.algorithms.multiway.id3 import choose_question
from treekit.algorithms.multiway.nodes import Question, Training
from treekit.algorithms.multiway.tally import Tally
from treekit.columns.alignment import check_aligned
from treekit.columns.parameters import check_choice
from treekit.columns.schema import Columns, as_frame, has_names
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


def information_gain(x: ArrayLike, y: ArrayLike, *, algorithm: str | None = None) -> float:
    """H(y) - H(y | x): the entropy removed by giving each value of x a branch.

    "Missing" is one more value. To measure a cut on a number, pass the comparison ``x <= t``,
    or an ``algorithm`` as in ``gain_table``.

    Examples
    --------
    >>> information_gain(["a", "a", "b", "b"], ["no", "no", "yes", "yes"])
    1.0
    """
    return float(_working(x, y, algorithm)[1]["gain"])


def split_information(x: ArrayLike) -> float:
    """H(x): the entropy of the branch sizes. It grows with the number of branches.

    Examples
    --------
    >>> split_information(["a", "a", "b", "c"])
    1.5
    """
    return entropy_from_counts(np.unique(_encode_feature(x)[1], return_counts=True)[1])


def gain_ratio(x: ArrayLike, y: ArrayLike, *, algorithm: str | None = None) -> float:
    """Information gain divided by split information. It is 0 for a constant feature.

    Examples
    --------
    >>> gain_ratio(["a", "b", "c", "d"], ["no", "no", "yes", "yes"])
    0.5
    """
    return float(_working(x, y, algorithm)[1]["gain ratio"])


def branch_table(x: ArrayLike, y: ArrayLike, *, algorithm: str | None = None) -> pd.DataFrame:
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
    counts = _working(x, y, algorithm)[0]
    share, entropy = class_shares(counts.sum(axis=1)), entropy_from_counts(counts)
    working = {"share": share, "entropy": entropy, "share * entropy": share * entropy}
    return pd.concat([counts, pd.DataFrame(working, index=counts.index)], axis=1)


def gain_table(X: Any, y: ArrayLike, *, algorithm: str | None = "id3") -> pd.DataFrame:
    """The working for a whole table, with a row for each feature.

    The columns are the number of branches, entropy, conditional entropy, gain, split information
    and gain ratio, and a threshold if a feature is cut in two.

    Parameters
    ----------
    algorithm
        "id3": as in ``ID3Classifier``, a number is cut at its best threshold. "c45": as in
        ``C45Classifier``, only the known rows are measured, and the gain is multiplied by their
        share, less a penalty for a cut. None: every distinct value is a branch, even of a number.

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
    rows = [_working(x, y, algorithm)[1] for _, x in frame.items()]
    names = [str(name) if has_names(X) else f"x{name}" for name in frame]
    return pd.DataFrame(rows, index=pd.Index(names, name="feature")).dropna(axis=1, how="all")


def entropy_after(counts: np.ndarray) -> np.ndarray:
    """The branches' size-weighted entropy, from counts of shape (..., branches, classes)."""
    return (class_shares(counts.sum(axis=-1)) * entropy_from_counts(counts)).sum(axis=-1)


def gain_from_counts(counts: np.ndarray) -> np.ndarray:
    """Information gain, from counts of shape (..., branches, classes)."""
    gain = entropy_from_counts(counts.sum(axis=-2)) - entropy_after(counts)
    return np.where(gain > TOLERANCE, gain, 0.0)  # rounding must not leave a gain of -1e-16


def _working(x: Any, y: Any, algorithm: str | None) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The class counts in each branch of one feature's split, and its row of ``gain_table``."""
    check_choice("algorithm", algorithm, ("id3", "c45", None))
    counts, offer, threshold = _cross_table(x, y), None, np.nan
    if algorithm:
        columns, values = Columns.learn(pd.Series(x).to_frame(counts.index.name), strict=False)
        data = Training(columns, values, *encode_labels(y))
    if algorithm == "c45":
        counts = counts[counts.index.notna()]
        offer = next(make_offers(data, Tally(data, data.root(), np.arange(1)), 2), None)
        if offer is None:  # C4.5 has no split for so few rows
            counts = counts.sum().to_frame("all").T
        elif not columns.is_category[0]:
            counts, threshold = _cut(counts, data, as_question(data, offer), at_midpoint=False)
    elif algorithm == "id3" and columns[0].kind not in ("category", "ordinal"):
        question = choose_question(data, data.root())
        if isinstance(question, Question):
            counts, threshold = _cut(counts, data, question, columns[0].kind == "number")

    table = counts.to_numpy()
    row = {"branches": len(table), "threshold": threshold}
    row["entropy"] = entropy_from_counts(table.sum(axis=0))
    row["conditional entropy"] = float(entropy_after(table))
    gain, split = float(gain_from_counts(table)), entropy_from_counts(table.sum(axis=1))
    if offer:
        gain, split = offer.gain, offer.split_information
    if algorithm == "c45":
        row |= {"known share": table.sum() / len(values), "penalty": offer.penalty if offer else 0}
    ratio = gain / split if split else 0.0
    return counts, row | {"gain": gain, "split information": split, "gain ratio": ratio}


def _cut(
    counts: pd.DataFrame, data: Training, question: Question, at_midpoint: bool
) -> tuple[pd.DataFrame, Any]:
    """Merge the counts of the sorted values into two sides. Also give the threshold."""
    found = np.unique(data.values)[: len(counts)]
    is_left = np.where(np.isnan(found), question.gap_branch == 0, found <= question.threshold)
    last = counts.index[found <= question.threshold][-1]
    threshold = float(f"{question.threshold:.15g}") if at_midpoint else last
    sides = {f"<= {threshold}": counts[is_left].sum(), f"> {threshold}": counts[~is_left].sum()}
    return pd.DataFrame(sides).T.rename_axis(counts.index.name), threshold


def _encode_feature(x: Any) -> tuple[pd.Series, np.ndarray]:
    """One feature's cells, and the branch of each: in sorted order, with the missing ones last."""
    if np.ndim(x) != 1:
        raise ValueError("x must be one feature, such as X['name']. For a table, use gain_table.")
    cells = pd.Series(x)
    cells = cells.rename("x" if cells.name is None else cells.name)
    if cells.empty:
        raise ValueError("x is empty: it has 0 rows, and at least 1 is required.")
    codes, found = pd.factorize(cells, sort=True)
    return cells, np.where(codes < 0, len(found), codes)


def _cross_table(x: ArrayLike, y: ArrayLike) -> pd.DataFrame:
    """Class counts, with a row for each value of x and a column for each class."""
    check_aligned(x, y, ("x", "y"))
    cells, values = _encode_feature(x)
    classes, labels = encode_labels(y, len(values))
    examples = cells.iloc[np.unique(values, return_index=True)[1]]
    counts = np.zeros((len(examples), len(classes)), dtype=np.intp)
    np.add.at(counts, (values, labels), 1)
    return pd.DataFrame(counts, index=pd.Index(examples), columns=classes)
