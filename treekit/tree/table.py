"""The tree table: one row per node, shared by every kind of tree."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from treekit.tree import rules, walk
from treekit.tree.impurity import heaviest_class
from treekit.tree.nodes import Nodes, Stop
from treekit.tree.slices import ranges, sort_within

__all__ = ("Stop", "Tree")


@dataclass(eq=False, repr=False, kw_only=True)
class Tree(Nodes):
    """A fitted tree, as arrays with one entry per node in breadth-first order.

    ``tree.table`` shows the arrays as a DataFrame, and ``print(tree)`` as rules.

    Attributes
    ----------
    columns, classes, criterion
        What the tree was fitted on. ``classes`` is None in a regression tree.
    left, right
        A node's children are the nodes ``left`` to ``right``. Both are -1 at a leaf.
    feature, threshold
        The column's position (-1 at a leaf) and the cut (NaN at a leaf or a split on categories).
        ``x <= threshold`` goes left.
    size, weight, impurity
        The number of training rows, their total weight and their impurity.
    value
        Class weights, shape (nodes, classes), or in regression the mean, shape (nodes,).
    prediction
        The predicted class's position in ``classes``, or in regression the mean.
    stop
        Why each leaf was not split.
    gap_branch
        The branch that missing values took in training, counted from 0, or -1 if there were none.
    routes
        Sorted rows of (node, category code, branch), for the splits on categories.
    above
        The node's next training value above the threshold. It lets a figure shorten the threshold.
    begin, end, index
        The node's training rows are ``index[begin:end]``. None where rows are not kept.
    divides_rows
        Whether a row that no branch claims goes down all of them, as in C4.5.
        Otherwise it takes the branch with the most training weight.

    Examples
    --------
    >>> import treekit as tk
    >>> tree = tk.TreeClassifier(max_depth=1).fit(*tk.load("kyphosis")).tree_
    >>> print(tree)
    Start <= 8.5: present (19 rows, 8 wrong)
    Start > 8.5: absent (62 rows, 6 wrong)
    """

    @property
    def table(self) -> pd.DataFrame:
        """The tree as a DataFrame with one row per node."""
        names = np.array([*self.columns.names, None], dtype=object)
        table = {
            "left": self.left.astype(np.int64),
            "right": self.right.astype(np.int64),
            "feature": names[self.feature],
            "threshold": rules.threshold_column(self),
            **rules.routing_columns(self),
            "size": self.size.astype(np.result_type(self.size, np.int64)),
            **({} if np.array_equal(self.size, self.weight) else {"weight": self.weight}),
            "impurity": self.impurity,
            "prediction": self.labels(self.prediction),
            "leaf": self.leaf,
        }
        if self.begin is not None and self.end is not None:
            table |= {"begin": self.begin.astype(np.int64), "end": self.end.astype(np.int64)}
        table["stop"] = np.array(["", *(reason.name.lower() for reason in Stop if reason)])[
            self.stop
        ]
        return pd.DataFrame(table).rename_axis("node")

    def labels(self, predictions: np.ndarray) -> np.ndarray:
        """Turn encoded predictions into the user's labels."""
        return predictions if self.classes is None else self.classes[predictions]

    def predict(self, X: Any) -> np.ndarray:
        """Predict each row of a table."""
        return self.labels(self.predict_encoded(self.columns.encode(X)))

    def predict_proba(self, X: Any) -> np.ndarray:
        """The class shares in each row's leaf, shape (rows, classes)."""
        return walk.leaf_shares(self, self.columns.encode(X))

    def predict_encoded(self, values: np.ndarray) -> np.ndarray:
        """Predict class positions, or numbers, for rows that ``columns`` has already encoded."""
        if self.divides_rows:
            return heaviest_class(walk.leaf_shares(self, values))
        return self.prediction[walk.find_leaves(self, values)]

    def apply(self, X: Any) -> np.ndarray:
        """Each row's leaf. A row that C4.5 divides is followed down the heaviest branch."""
        return walk.find_leaves(self, self.columns.encode(X))

    def collapse(self, nodes: Any, reason: Stop = Stop.PRUNED) -> "Tree":
        """A copy in which these nodes (positions or a mask) are leaves, numbered afresh."""
        splits = ~self.leaf
        splits[nodes] = False
        levels = [np.array([0])]
        while len(inner := levels[-1][splits[levels[-1]]]):
            levels.append(ranges(self.left[inner], self.right[inner] - self.left[inner] + 1))
        kept = np.concatenate(levels)
        number = np.full(self.n_nodes, -1)
        number[kept] = np.arange(len(kept))

        at_leaf = {"feature": -1, "threshold": np.nan, "gap_branch": -1, "above": np.nan}
        arrays = {
            name: getattr(self, name)[kept]
            for name in ("size", "weight", "impurity", "value", "stop", "begin", "end", *at_leaf)
            if getattr(self, name) is not None
        }
        leaf = ~splits[kept]
        for name in at_leaf.keys() & arrays.keys():
            arrays[name][leaf] = at_leaf[name]
        arrays["stop"][leaf & ~self.leaf[kept]] = reason
        arrays["left"] = np.where(leaf, -1, number[self.left[kept]])
        arrays["right"] = np.where(leaf, -1, number[self.right[kept]])
        routes = self.routes[(splits & (number >= 0))[self.routes[:, 0]]]
        arrays["routes"] = np.column_stack([number[routes[:, 0]], routes[:, 1:]])
        if self.index is not None:
            arrays["index"] = sort_within(self.index, arrays["begin"][leaf])
        return replace(self, **arrays)

    def rules(self) -> str:
        """The whole tree in words, one line per branch. ``print(tree)`` folds a huge tree."""
        return rules.as_rules(self)

    def __str__(self) -> str:
        return rules.as_rules(self, fold=True)

    def __repr__(self) -> str:
        return repr(self.table)

    def _repr_html_(self) -> str:
        # The classes keep Jupyter from reading a name such as $a_$ as mathematics.
        html = self.table.to_html(
            na_rep="",
            max_rows=60,
            classes="tex2jax_ignore mathjax_ignore",
            show_dimensions="truncate",
        )
        return str(html)
