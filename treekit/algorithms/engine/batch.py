"""The trees that grow together: their rows, and one table for all their nodes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from treekit.algorithms.engine.criteria import CRITERIA, ClassCriterion
from treekit.algorithms.engine.ranks import RankedTable
from treekit.tree.slices import lengths, runs

# Most fields become the Tree's arrays of the same name. The others are:
NODE = np.dtype(
    [(name, "f8") for name in ("weight", "impurity", "mean")]
    + [("below", "f8"), ("above", "f8")]  # its nearest values on the two sides of its cut
    + [("key", "u8")]  # the source of its random numbers
    + [("tree", "i4")]  # its tree's number in the batch
    + [(name, "i4") for name in ("begin", "size", "depth", "left", "right", "feature")]
    + [("tried", "i4")]  # how many features have failed to split it
    + [("width", "i4")]  # how many classes it holds
    + [("gap_branch", "i2"), ("stop", "i2")]
    + [("is_uneven", "?")],  # whether a row has less than UNEVEN of its weight
    align=True,
)
UNEVEN = 1e-9


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How to grow a tree. The estimators document and check these values.

    ``max_features`` is a count, and each node then draws that many in a random order.
    None takes every feature in column order.
    """

    criterion: str = "gini"
    splitter: str = "best"
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    max_features: int | None = None
    max_leaf_nodes: int | None = None
    min_impurity: float = 0.0
    min_gain: float = 0.0
    chance_correction: bool = True

    @property
    def is_random(self) -> bool:
        return self.max_features is not None or self.splitter == "random"


class Batch:
    """Several trees' training rows, end to end, and the nodes made so far.

    An *entry* is one row in one tree, with its weight there: a row that a bootstrap draws three
    times is one entry of weight 3. ``index`` lists the entries, and a node owns a slice of it.
    Entries start in order of class and splits are stable, so in every slice a class is one *run*.

    A node is known by its position in ``nodes``. The first nodes are the roots.
    """

    def __init__(
        self,
        table: RankedTable,
        target: np.ndarray,
        classes: np.ndarray | None,
        weights: Sequence[np.ndarray],
        settings: Settings,
        seeds: np.ndarray,
    ) -> None:
        self.table, self.classes, self.settings = table, classes, settings
        self.criterion = CRITERIA[settings.criterion]
        if classes is None:
            rows = [np.flatnonzero(weight > 0) for weight in weights]
        else:
            target = target.astype(np.min_scalar_type(len(classes)))
            by_class = target.argsort(kind="stable")
            rows = [by_class.compress(weight.take(by_class) > 0) for weight in weights]
        self.row = np.concatenate(rows, dtype=np.int32)
        targets = np.broadcast_to(target, (len(rows), target.shape[-1]))
        self.target = np.concatenate(list(map(np.take, targets, rows)))
        self.weight = np.concatenate(list(map(np.take, weights, rows)), dtype=float)
        if self.weight.max() < 256 and (np.rint(self.weight) == self.weight).all():
            self.weight = self.weight.astype(np.uint8)  # narrow arrays stay in the cache
        self.may_be_uneven = self.weight.min() < UNEVEN * self.weight.sum(dtype=float)
        self.index = np.arange(len(self.row))

        # n entries make fewer than 2n nodes, and memory that is never written costs nothing.
        self.nodes, self.n_nodes = np.empty(2 * len(self.row), dtype=NODE), 0
        self.class_weights: list[tuple[np.ndarray, ...]] = []  # (node, class, weight)
        self.routes = [np.empty((0, 3), dtype=np.intp)]  # rows of (node, category code, branch)
        self.least_share = np.empty((0, 0))  # (features, trees): see categories.least_shares
        size = np.array([len(tree_rows) for tree_rows in rows])
        roots = self.new_nodes(len(size))
        roots["tree"], roots["depth"], roots["key"] = np.arange(len(size)), 0, seeds
        roots["begin"], roots["size"] = size.cumsum() - size, size
        self.roots = self.describe_newest(size, self.target, self.weight)

    def new_nodes(self, count: int) -> np.ndarray:
        """Add nodes. The caller fills in where they are, and then calls ``describe_newest``."""
        self.n_nodes += count
        nodes = self.nodes[self.n_nodes - count : self.n_nodes]
        nodes.view(np.uint8)[:] = 0
        nodes["gap_branch"] = -1
        return nodes

    def describe_newest(
        self, size: np.ndarray, target: np.ndarray, weight: np.ndarray
    ) -> np.ndarray:
        """Describe the newest nodes from their targets and weights (rows,). Return their ids."""
        first = self.n_nodes - len(size)
        ids, nodes = np.arange(first, self.n_nodes), self.nodes[first : self.n_nodes]
        if self.classes is None:
            self._describe_numbers(nodes, size, target, weight.astype(float, copy=False))
        else:
            self._describe_classes(nodes, ids, size, target, weight)
        if self.may_be_uneven:
            lightest = np.minimum.reduceat(weight, size.cumsum() - size)
            nodes["is_uneven"] = lightest / nodes["weight"] < UNEVEN
        return ids

    def children(self, ids: np.ndarray | int) -> np.ndarray:
        """The left and right children of nodes that have been split, shape (2, nodes)."""
        return np.array([self.nodes["left"][ids], self.nodes["right"][ids]], dtype=np.intp)

    def gain(self, ids: np.ndarray) -> np.ndarray:
        """Each split node's impurity, less its children's weighted impurity. Shape (nodes,)."""
        parents, children = self.nodes.take(ids), self.nodes.take(self.children(ids))
        after = (children["weight"] / parents["weight"] * children["impurity"]).sum(axis=0)
        return parents["impurity"] - after

    def _describe_classes(
        self,
        nodes: np.ndarray,
        ids: np.ndarray,
        size: np.ndarray,
        label: np.ndarray,
        weight: np.ndarray,
    ) -> None:
        run_start, first_run = runs(label, size.cumsum() - size)
        width = lengths(first_run, len(run_start))
        node = np.arange(len(ids)).repeat(width)
        class_weight = np.add.reduceat(weight, run_start, dtype=float)
        self.class_weights.append((ids.take(node), label.take(run_start), class_weight))
        total = np.bincount(node, class_weight)
        assert isinstance(self.criterion, ClassCriterion)
        terms = self.criterion.impurity_term(class_weight / total.take(node))
        nodes["weight"], nodes["width"], nodes["impurity"] = total, width, np.bincount(node, terms)

    def _describe_numbers(
        self, nodes: np.ndarray, size: np.ndarray, y: np.ndarray, weight: np.ndarray
    ) -> None:
        start = size.cumsum() - size
        total = np.add.reduceat(weight, start)
        # Weights such as 1e-300 would vanish in a product. Shifting by a power of 2 is exact.
        scaled_total, power = np.frexp(total)
        weight = np.ldexp(weight, -power.repeat(size))
        first = y.take(start)
        offset = y - first.repeat(size)  # keeps the digits of a large y, and is 0 in a pure node
        mean = np.add.reduceat(weight * offset, start) / scaled_total
        offset -= mean.repeat(size)
        nodes["mean"], nodes["weight"], nodes["width"] = first + mean, total, 1
        nodes["impurity"] = np.add.reduceat(weight * offset * offset, start) / scaled_total
