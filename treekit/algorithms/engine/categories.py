"""Put each node's categories in an order, so that a subset split becomes an ordinary cut.

In regression and with two classes, sorting the categories by their mean target is exact: the best
of all subsets is one of the cuts in that order (unless ``min_samples_leaf`` rules that one out).
With more classes no order is exact. There each class gets a position on a line, chosen so that the
categories' means lie as far apart as possible: the first principal component of their class shares.
A missing value counts as one more category.
"""

import numpy as np

from treekit.algorithms.chance import FEW_CATEGORIES, MARGIN, NODE_MARGIN, real_share
from treekit.algorithms.engine.batch import Batch
from treekit.algorithms.engine.block import Block
from treekit.algorithms.engine.scores import Candidates
from treekit.tree.slices import ranges

POWER_ITERATIONS = 10


def read_candidates(block: Block, features: np.ndarray, correct: bool) -> Candidates:
    """Look up the ranks in these features (slots, nodes). A category's rank is its place.

    With ``correct``, also find how much of each gain is more than chance.
    """
    ranks = block.ranks(features)
    if not block.table.has_categories:
        return Candidates(features, ranks)
    is_category = block.table.columns.is_category[features]
    if not is_category.any():
        return Candidates(features, ranks)
    groups = Groups(block, is_category, ranks)
    ranks.put(groups.cells, groups.places()[groups.group])

    has_many = block.table.n_categories[features] > FEW_CATEGORIES
    if not (correct and has_many.any()):
        return Candidates(features, ranks)
    share = np.ones(features.shape)
    share[has_many] = groups.real_share(NODE_MARGIN)[has_many[is_category]]
    least = block.batch.least_share[features, block.nodes["tree"]]
    return Candidates(features, ranks, np.maximum(share, least))


def least_shares(batch: Batch) -> np.ndarray:
    """The share of its gain that each feature keeps in any node of a tree. Shape (features, trees).

    A small node has too few rows to show that a column is real, but the root may have shown it.
    The cube root of the root's share was found by trial, with benchmarks/scores.py. The share
    itself loses part of a real effect, and a higher root lets a weak column overfit one tree.
    """
    least = np.zeros((len(batch.table.columns), len(batch.roots)))
    impure = batch.roots[batch.nodes["impurity"][batch.roots] > 0]
    for feature in np.flatnonzero(batch.table.n_categories > FEW_CATEGORIES):
        for is_uneven in (False, True):
            roots = impure[batch.nodes["is_uneven"][impure] == is_uneven]
            if len(roots):
                block, features = Block(batch, roots), np.full((1, len(roots)), feature)
                groups = Groups(block, np.ones(features.shape, dtype=bool), block.ranks(features))
                least[feature, roots] = np.cbrt(groups.real_share(MARGIN))
    return least


class Groups:
    """The rows of each category, wherever is_category (slots, nodes) is true.

    A *pair* is one such slot and node, and a *group* is the rows of a pair with one category.
    ``rows``, ``cells``, ``pair``, ``group`` and ``weight`` have an entry per row of each pair.
    """

    def __init__(self, block: Block, is_category: np.ndarray, ranks: np.ndarray) -> None:
        self.block, n_ranks = block, block.table.n_ranks
        slot, self.node = np.nonzero(is_category)
        size = block.size[self.node]
        self.rows, self.pair = (
            ranges(block.start[self.node], size),
            np.arange(len(size)).repeat(size),
        )
        self.cells = self.rows + (slot * block.n_rows).repeat(size)
        keys = self.pair.astype(np.int64) * n_ranks + ranks.take(self.cells)
        keys, self.group, self.group_size = np.unique(keys, return_inverse=True, return_counts=True)
        self.pair_of_group = (keys // n_ranks).astype(np.intp)
        self.weight = block.weight[self.rows].astype(float, copy=False)
        self.group_weight = np.bincount(self.group, self.weight)
        self.pair_weight = block.total[self.node]

    def places(self) -> np.ndarray:
        """Each group's place among those of its pair, in order of their means. Shape (groups,)."""
        if self.block.is_regression:
            mean = np.bincount(self.group, self.block.residual[self.rows]) / self.group_weight
        else:
            mean = self._mean(self._class_positions())
        order = np.lexsort((mean.round(10), self.pair_of_group))  # rounding breaks no tie
        place = np.empty_like(order)
        place[order] = np.arange(len(order)) - self.pair_of_group.searchsorted(self.pair_of_group)
        return place

    def real_share(self, margin: float) -> np.ndarray:
        """How much of each pair's gain is more than chance, shape (pairs,)."""
        known = self.pair_of_group, self.group_size, self.group_weight
        if self.block.is_regression:
            pull = self.block.residual[self.rows]
            mean = np.bincount(self.pair, pull) / self.pair_weight
            pull -= self.weight * mean[self.pair]
            total, squares = np.bincount(self.group, pull), np.bincount(self.group, pull**2)
            return real_share(*known, total**2, squares, margin=margin)

        # A row's target is 1 for its class and 0 for each other. The means are the class shares.
        cell, width = self._class_cells(), self.block.width
        shares = np.bincount(cell, self.weight, len(self.node) * width).reshape(-1, width)
        shares = shares / self.pair_weight[:, None]
        p, p2, p3 = shares.take(cell), (shares**2).sum(axis=1), (shares**3).sum(axis=1)
        squares = np.bincount(self.group, self.weight**2 * (1 - 2 * p + p2[self.pair]))
        # |counts - weight * shares|**2, multiplied out so that no array is (groups, classes).
        same = np.unique(self.group.astype(np.int64) * width + cell % width, return_inverse=True)[1]
        count = np.bincount(same, self.weight)[same]
        total = np.bincount(
            self.group, self.weight * (count - 2 * p * self.group_weight[self.group])
        )
        total += self.group_weight**2 * p2[self.pair_of_group]
        # The squared trace of the targets' covariance, over the trace of its square.
        dimensions = (1 - p2) ** 2 / np.maximum(p2 - 2 * p3 + p2**2, 1e-12)
        return real_share(*known, total, squares, np.maximum(dimensions, 1), margin)

    def _mean(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.group, self.weight * values) / self.group_weight

    def _class_cells(self) -> np.ndarray:
        """Each row's cell in a table of shape (pairs, classes)."""
        return self.pair * self.block.width + self.block.label[self.rows]

    def _class_positions(self) -> np.ndarray:
        """The position of each row's class on the line, found by power iteration."""
        pair, weight, width = self.pair, self.weight, self.block.width
        start = np.sqrt(self.block.label[self.rows])  # any will do that no symmetry cancels
        if width <= 2:
            return start
        cell, position = self._class_cells(), start
        for _ in range(POWER_ITERATIONS):
            position = position - (np.bincount(pair, weight * position) / self.pair_weight)[pair]
            mean = self._mean(position)
            by_class = np.bincount(cell, weight * mean[self.group], len(self.node) * width)
            largest = np.abs(by_class).reshape(-1, width).max(axis=1)
            position = by_class[cell] / np.maximum(largest, 1e-9 * self.pair_weight)[pair]
        return np.where(self.block.nodes["width"][self.node][pair] > 2, position, start)
