"""The core's tree as a public function: check the options, grow, and return a ``Tree``."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from treekit.algorithms.plain import core
from treekit.algorithms.plain.inputs import (
    make_chooser,
    make_criterion,
    make_rule,
    name_of,
)
from treekit.algorithms.plain.splits import by_name
from treekit.algorithms.plain.training import Training
from treekit.columns.parameters import check_integer, check_number, make_rng
from treekit.tree.impurity import TOLERANCE
from treekit.tree.table import Stop, Tree


def build_tree(
    X: Any,
    y: ArrayLike,
    *,
    criterion: str | Callable = "gini",
    min_impurity: float = 0.0,
    min_gain: float = 0.0,
    max_depth: int | None = None,
    min_samples_leaf: int = 1,
    max_features: int | float | str | None = None,
    splitrule: Any = "cumulative",
    random_state: Any = None,
) -> Tree:
    """Grow a classification tree, one node at a time.

    Parameters
    ----------
    X, y
        A table of numbers with no missing values, and one label per row.
    criterion
        "gini", "entropy" or your own function ``criterion(labels)``, which returns a number.
    min_impurity
        A node whose impurity is at most this is a leaf.
    min_gain
        A node is a leaf unless its split lowers its impurity by at least this.
    max_depth
        A node this far from the root is a leaf. None sets no limit.
    min_samples_leaf
        The fewest rows that a cut may leave on either side.
    max_features
        How many features to draw at each node: a number, a fraction, "sqrt" or "log2". If none of
        them has a cut, all are tried. None takes them all, in column order.
    splitrule
        "naive", "cumulative" or "random", or the ``splitrule_`` function of that name. Or your own
        function ``splitrule(x, y)`` of two arrays, which returns ``(threshold, impurity)`` or None.
        The feature with the lowest impurity wins. A cut of yours that leaves fewer than
        ``min_samples_leaf`` rows on a side is not used.
    random_state
        A seed or a NumPy Generator, for drawing features and random cuts.

    Returns
    -------
    Tree

    Examples
    --------
    >>> import treekit as tk
    >>> print(build_tree(*tk.load("kyphosis"), max_depth=1))
    Start <= 8.5: present (19 rows, 8 wrong)
    Start > 8.5: absent (62 rows, 6 wrong)
    """
    data, rng = Training.encode(X, y, "build_tree"), make_rng(random_state)
    rule = make_rule(by_name(splitrule), criterion, min_samples_leaf, data.classes, rng)
    choose = make_chooser(rule, max_features, len(data.columns), rng)
    limits = min_impurity, min_gain, max_depth, min_samples_leaf
    return grow(data, np.arange(len(data.y)), choose, criterion, *limits)


def grow(
    data: Training,
    sample: np.ndarray,
    choose: Callable,
    criterion: Any,
    min_impurity: float,
    min_gain: float,
    max_depth: int | None,
    min_samples_leaf: int,
) -> Tree:
    """Grow the core's table on the rows in ``sample``, and note why each leaf was not split."""
    check_number("min_impurity", min_impurity, 0)
    check_number("min_gain", min_gain, 0)
    check_integer("max_depth", max_depth, 0, optional=True)
    impurity = make_criterion(criterion, data.classes)
    floors: dict[str, Any] = {"min_impurity": min_impurity, "min_gain": min_gain}
    limited = partial(core.choose_or_stop, choose=choose, criterion=impurity, **floors)
    table = core.build_tree(data.X[sample], data.y[sample], limited, max_depth)

    def why_a_leaf(node: dict, rows: np.ndarray) -> Stop:
        if np.count_nonzero(node["counts"]) == 1:
            return Stop.PURE
        if node["impurity"] <= min_impurity + TOLERANCE:
            return Stop.MIN_IMPURITY
        if node["depth"] == max_depth:
            return Stop.MAX_DEPTH
        if len(rows) < 2 * min_samples_leaf:
            return Stop.TOO_FEW_ROWS
        return Stop.NO_SPLIT if choose(data.X[rows], data.y[rows]) is None else Stop.MIN_GAIN

    index = sample.copy()
    for node in table:  # repeat the partitions, to find each node's rows
        rows = index[node["begin"] : node["end"]]
        node["counts"] = np.bincount(data.y[rows], minlength=len(data.classes))
        node["impurity"] = impurity(data.y[rows])
        if node["left"] == -1:
            node.update(feature=-1, threshold=np.nan, above=np.nan, stop=why_a_leaf(node, rows))
        else:
            x = data.X[rows, node["feature"]]
            node.update(above=x[x > node["threshold"]].min(), stop=Stop.NOT_A_LEAF)
            core.partition(index, node["begin"], node["end"], x <= node["threshold"])
    return as_tree(table, index, data, name_of(criterion))


def as_tree(table: core.Table, index: np.ndarray, data: Training, criterion: str) -> Tree:
    """Turn the list of nodes into one array per column."""
    column: dict[str, Any] = {name: np.array([node[name] for node in table]) for name in table[0]}
    del column["depth"], column["prediction"]  # a Tree works these out
    size = column["end"] - column["begin"]
    return Tree(
        columns=data.columns,
        classes=data.classes,
        criterion=criterion,
        size=size,
        weight=size.astype(float),
        value=column.pop("counts").astype(float),
        index=index,
        **column,
    )
