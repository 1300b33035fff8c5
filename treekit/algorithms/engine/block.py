"""The rows of some nodes, gathered end to end and made ready to be summed."""

from functools import cached_property

import numpy as np

from treekit.algorithms.engine.batch import Batch
from treekit.algorithms.engine.criteria import TINY
from treekit.tree.impurity import TOLERANCE
from treekit.tree.slices import lengths, ranges, runs


class Block:
    """The nodes with these ids, and their rows. Either all of the nodes are uneven, or none is.

    Attributes
    ----------
    size, start, total, tolerance : (nodes,)
        Each node's row count, first position, total ``weight``, and the margin of a tied score.
    each_node : (nodes,)
        0, 1, 2... So ``scores[slot, each_node]`` picks each node's score in its own slot.
    width : int
        The most classes that any one of the nodes holds. It is 1 in regression.
    heaviest : float
        The largest ``total``.
    entry, row, target, weight : (rows,)
        Each row's entry in the batch, its row in the table, its target and its rescaled weight.
    residual : (rows,)
        In regression, the weight times the target's rescaled distance from the node's centre.
    run_start, run_size : (runs,), first_run : (nodes,)
        Each node's run of each class, and the node's first run. In regression a node is one run.
    count : (rows,), optional
        How many rows each row stands for, if that is not 1.
    """

    count: np.ndarray | None = None

    def __init__(self, batch: Batch, ids: np.ndarray) -> None:
        self.batch, self.table, self.settings = batch, batch.table, batch.settings
        self.ids, self.nodes, self.criterion = ids, batch.nodes.take(ids), batch.criterion
        self.is_regression, self.is_uneven = batch.classes is None, self.nodes["is_uneven"][0]

        self.size = self.nodes["size"].astype(np.intp)
        self.start = self.size.cumsum() - self.size
        self.each_node = np.arange(len(ids))
        self.entry = batch.index.take(ranges(self.nodes["begin"], self.size))
        self.n_nodes, self.n_rows = len(ids), len(self.entry)
        self.width = int(self.nodes["width"].max())

        self.row = batch.row.take(self.entry).astype(np.intp)
        self.target = batch.target.take(self.entry)
        self.given_weight = self.weight = batch.weight.take(self.entry)
        self.total = self.nodes["weight"].copy()
        if self.is_uneven:
            self._use_shares()
        else:
            self._use_whole_numbers()
        self.heaviest = float(self.total.max())
        if self.is_regression:
            self.run_start, self.first_run = self.start, self.each_node
        else:
            self.run_start, self.first_run = runs(self.target, self.start)
        self.run_size = lengths(self.run_start, self.n_rows)

    def spread(self, per_node: np.ndarray) -> np.ndarray:
        """Give each row its node's value: (..., nodes) to (..., rows)."""
        return per_node.repeat(self.size, axis=-1)

    def sums(self, per_row: np.ndarray) -> np.ndarray:
        """Add up each node's rows: (..., rows) to (..., nodes)."""
        return np.add.reduceat(per_row, self.start, axis=-1)

    def ranks(self, features: np.ndarray) -> np.ndarray:
        """Look up each row's rank (slots, rows) in its node's features (slots, nodes)."""
        if self.settings.max_features is None and len(features) > 1:  # a stretch of the columns
            return self.table.ranks[features[0, 0] : int(features[-1, 0]) + 1].take(
                self.row, axis=1
            )
        cell = self.spread(np.multiply(features, self.table.ranks.shape[1], dtype=np.intp))
        cell += self.row
        return self.table.ranks.take(cell)

    def values(self, feature: np.ndarray, position: np.ndarray) -> np.ndarray:
        """The table's values of one feature and one row for each node, all (nodes,)."""
        return self.table.values[self.row.take(position), feature]

    @cached_property
    def node(self) -> np.ndarray:
        """Each row's node in this block, shape (rows,)."""
        return self.spread(self.each_node)

    @cached_property
    def run_label(self) -> np.ndarray:
        """Each run's class among those that its node holds, below ``width``. Shape (runs,).

        Deep nodes hold few classes, so this keeps their class counts small.
        """
        return np.arange(len(self.run_start)) - self.first_run.repeat(self.nodes["width"])

    @cached_property
    def label(self) -> np.ndarray:
        """Each row's ``run_label``, shape (rows,)."""
        return self.run_label.repeat(self.run_size)

    @cached_property
    def whole_weight(self) -> np.ndarray:
        """``weight`` as integers that are wide enough for a node's total, shape (rows,)."""
        return self.weight.astype(np.int32 if self.heaviest < 2**31 else np.int64)

    @property
    def exact_float(self) -> type:
        """The narrowest float in which the criterion's sums lose nothing. Narrow is quick."""
        return np.float32 if self.criterion.squares and self.heaviest < 2**12 else np.float64

    @cached_property
    def offset(self) -> np.ndarray:
        """What to add to the purities of a cut's two sides to get its score, shape (nodes,)."""
        return self.total * (1 - self.criterion.purity_of_node(self.nodes["impurity"]))

    def _use_whole_numbers(self) -> None:
        """Make ``weight`` and ``residual`` whole numbers whose total in a node is below 2**53.

        Floats and integers both add such numbers exactly. So a sum is the same in any order, and
        one running sum can pass through all the nodes without losing a digit.
        """
        if self.is_regression or self.weight.dtype == float:
            # frexp gives the total's power of 2, and ldexp multiplies by a power of 2, which
            # changes no digit. Each total ends up between 2**50 and 2**51.
            power = self.spread(51 - np.frexp(self.total)[1])
            self.weight = np.ceil(np.ldexp(self.weight, power, dtype=float))
            self.total = self.sums(self.weight)
        self.tolerance = TOLERANCE * self.total
        if self.is_regression:
            mean, deviation = self.nodes["mean"], np.sqrt(self.nodes["impurity"])
            z = self.target - self.spread(mean)
            z *= self.spread(1 / deviation)
            z *= self.weight
            self.residual = np.rint(z, out=z)
            # A y far from 0 was rounded before it reached us, and that must not break a tie either.
            rounding = 4 * np.spacing(np.abs(mean)) / (deviation * np.sqrt(self.size))
            self.tolerance += np.minimum(rounding, 1e-5) * self.total

    def _use_shares(self) -> None:
        """Make each node's weights add up to 1, and measure y from its heaviest row."""
        self.weight = np.maximum(self.weight / self.spread(self.total), TINY)
        self.total, self.tolerance = np.ones(self.n_nodes), np.full(self.n_nodes, TOLERANCE)
        if self.is_regression:
            heaviest = np.lexsort((-self.weight, self.node)).take(self.start)
            z = self.target - self.spread(self.target.take(heaviest))
            z /= self.spread(np.maximum.reduceat(np.abs(z), self.start))
            self.residual = z * self.weight
