"""A tree's arrays and its shape. ``walk`` and ``rules`` build on this, and ``table`` on them."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np

from treekit.columns.schema import Columns
from treekit.tree.impurity import class_shares, heaviest_class


class Stop(IntEnum):
    """Why a node is a leaf. The table shows the name in lower case."""

    NOT_A_LEAF = 0
    PURE = 1
    MIN_IMPURITY = 2
    MAX_DEPTH = 3
    TOO_FEW_ROWS = 4
    NO_SPLIT = 5
    MIN_GAIN = 6
    MAX_LEAF_NODES = 7
    PRUNED = 8
    EMPTY = 9


@dataclass(eq=False, repr=False, kw_only=True)
class Nodes:
    """One entry per node, in breadth-first order. ``Tree`` describes each array."""

    columns: Columns
    classes: np.ndarray | None
    criterion: str
    left: np.ndarray
    right: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    size: np.ndarray
    weight: np.ndarray
    impurity: np.ndarray
    value: np.ndarray
    stop: np.ndarray
    gap_branch: np.ndarray | None = None
    routes: np.ndarray = field(default_factory=lambda: np.empty((0, 3), dtype=np.intp))
    above: np.ndarray | None = None
    begin: np.ndarray | None = None
    end: np.ndarray | None = None
    index: np.ndarray | None = None
    divides_rows: bool = False
    prediction: np.ndarray = field(init=False)

    def __post_init__(self) -> None:
        if self.classes is None:
            self.prediction = self.value
        else:
            winners = heaviest_class(self._class_weights())
            self.prediction = winners.astype(np.min_scalar_type(-len(self.classes)))

    @property
    def n_nodes(self) -> int:
        return len(self.left)

    @property
    def leaf(self) -> np.ndarray:
        """Whether each node is a leaf."""
        return self.left < 0

    @property
    def n_leaves(self) -> int:
        return int(self.leaf.sum())

    @cached_property
    def parent(self) -> np.ndarray:
        """Each node's parent, -1 for the root."""
        inner = np.flatnonzero(~self.leaf)
        return np.append(-1, inner.repeat((self.right - self.left + 1)[inner]))

    @cached_property
    def heaviest_child(self) -> np.ndarray:
        """Each node's child with the most training weight, the first in a tie. -1 at a leaf."""
        children = np.lexsort((-self.weight, self.parent))  # siblings stay together
        return np.where(self.leaf, -1, children[self.left])

    @cached_property
    def depth(self) -> np.ndarray:
        """Each node's distance from the root."""
        depth = np.zeros(self.n_nodes, dtype=np.intp)
        first, last = 0, 0
        while (deepest := self.right[first : last + 1].max()) >= 0:
            depth[last + 1 : deepest + 1] = depth[last] + 1
            first, last = last + 1, deepest
        return depth

    @property
    def route_keys(self) -> np.ndarray:
        """The ``route_key`` of each row of ``routes``. They are in rising order."""
        return route_key(self.routes[:, 0], self.routes[:, 1])

    @property
    def shares(self) -> np.ndarray:
        """Each node's class shares, shape (nodes, classes)."""
        if self.classes is None:
            raise ValueError("A regression tree has no class shares. Use predict.")
        return class_shares(self._class_weights())

    def children(self, node: int) -> range:
        """The node's children, none at a leaf."""
        return range(self.left[node], self.right[node] + 1) if self.left[node] >= 0 else range(0)

    def path_to(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        path = [int(node)]
        while path[-1] > 0:
            path.append(int(self.parent[path[-1]]))
        return path[::-1]

    def _class_weights(self) -> np.ndarray:
        """``value``, with an empty branch standing in for its parent."""
        if self.weight.all():
            return self.value
        return np.where(self.weight[:, None] > 0, self.value, self.value[self.parent])


def route_key(node: np.ndarray, code: np.ndarray) -> np.ndarray:
    """Pack nodes and category codes into the high and low halves of one number, to search by."""
    return node.astype(np.int64) << 32 | code.astype(np.int64)
