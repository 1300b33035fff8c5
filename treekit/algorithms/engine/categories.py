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
from treekit.algorithms.engine.sorting import sort_within
from treekit.tree.slices import lengths, ranges, runs

POWER_ITERATIONS = 10


def read_candidates(block: Block, features: np.ndarray) -> Candidates:
    """Look up the ranks in these features (slots, nodes). A category's rank is its place."""
    ranks = block.ranks(features)
    if not (is_category := block.table.columns.is_category.take(features)).any():
        return Candidates(features, ranks)
    groups = Groups(block, is_category, ranks)
    ranks.put(groups.cells, groups.places().take(groups.group))

    has_many = block.table.n_categories[features] > FEW_CATEGORIES
    if not (block.settings.chance_correction and has_many.any()):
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

    A *pair* is one such slot and node, a *group* is the rows of a pair with one category, and a
    *part* is the rows of a group with one class. ``rows``, ``cells``, ``group`` and ``weight`` have
    an entry per row of each pair, sorted so that every group and every part is one run.
    """

    def __init__(self, block: Block, is_category: np.ndarray, ranks: np.ndarray) -> None:
        slot, node = np.nonzero(is_category)
        size = block.size.take(node)
        first_cell = (slot * block.n_rows).repeat(size)
        rows = ranges(block.start.take(node), size)
        order, codes = sort_within(size, ranks.take(rows + first_cell)[None], block.table.n_ranks)
        self.block, self.node, self.rows = block, node, rows.take(order[0])
        self.cells = self.rows + first_cell
        start, self.first_group = runs(codes[0], size.cumsum() - size)
        self.size = lengths(start, len(rows))
        self.group = np.arange(len(start)).repeat(self.size)
        self.pair = np.arange(len(node)).repeat(lengths(self.first_group, len(start)))  # (groups,)
        self.weight = block.weight.take(self.rows).astype(float, copy=False)
        self.group_weight = np.bincount(self.group, self.weight)
        self.pair_weight = block.total.take(node)
        if not block.is_regression:
            label = block.label.take(self.rows)
            self.part_start = runs(label, start)[0]
            self.part_weight = np.add.reduceat(self.weight, self.part_start)
            self.part_group = self.group.take(self.part_start)
            # Each part's cell in ``shares``, which has shape (classes, pairs).
            self.part_cell = label.take(self.part_start) * len(node)
            self.part_cell += self.pair.take(self.part_group)
            self.shares = self._by_class(self.part_weight) / self.pair_weight

    def places(self) -> np.ndarray:
        """Each group's place among those of its pair, in order of their means. Shape (groups,)."""
        if self.block.is_regression:
            mean = np.bincount(self.group, self.block.residual[self.rows]) / self.group_weight
        else:
            mean = self._mean(self._class_positions())
        order = np.lexsort((mean.round(10), self.pair))  # rounding breaks no tie
        place = np.empty_like(order)
        place[order] = np.arange(len(order)) - self.first_group.take(self.pair)
        return place

    def real_share(self, margin: float) -> np.ndarray:
        """How much of each pair's gain is more than chance, shape (pairs,)."""
        known = self.pair, self.size, self.group_weight
        if self.block.is_regression:
            pull, pair = self.block.residual[self.rows], self.pair.take(self.group)
            pull -= self.weight * (np.bincount(pair, pull) / self.pair_weight)[pair]
            total, squares = np.bincount(self.group, pull), np.bincount(self.group, pull**2)
            return real_share(*known, total**2, squares, margin=margin)

        # A row's target is 1 for its class and 0 for each other. The means are the class shares.
        group, count, p = self.part_group, self.part_weight, self.shares.take(self.part_cell)
        p2, p3 = (self.shares**2).sum(axis=0), (self.shares**3).sum(axis=0)
        squares = np.add.reduceat(self.weight**2, self.part_start)
        squares = np.bincount(group, squares * (1 - 2 * p + p2[self.pair][group]))
        # |counts - weight * shares|**2, multiplied out so that no array is (groups, classes).
        total = np.bincount(group, count * (count - 2 * p * self.group_weight[group]))
        total += self.group_weight**2 * p2[self.pair]
        # The squared trace of the targets' covariance, over the trace of its square.
        dimensions = (1 - p2) ** 2 / np.maximum(p2 - 2 * p3 + p2**2, 1e-12)
        return real_share(*known, total, squares, np.maximum(dimensions, 1), margin)

    def _mean(self, position: np.ndarray) -> np.ndarray:
        """Each group's mean, given the position of each class (classes, pairs)."""
        sums = np.bincount(self.part_group, self.part_weight * position.take(self.part_cell))
        return sums / self.group_weight

    def _by_class(self, per_part: np.ndarray) -> np.ndarray:
        """Add up the parts of each class: (parts,) to (classes, pairs)."""
        sums = np.bincount(self.part_cell, per_part, self.block.width * len(self.node))
        return sums.reshape(self.block.width, -1)

    def _class_positions(self) -> np.ndarray:
        """Each class's position on the line (classes, pairs), found by power iteration."""
        # Any start will do that no symmetry cancels.
        position = start = np.sqrt(np.indices(self.shares.shape)[0])
        for _ in range(POWER_ITERATIONS if self.block.width > 2 else 0):
            mean = self._mean(position - (self.shares * position).sum(axis=0))
            position = self._by_class(self.part_weight * mean.take(self.part_group))
            position /= np.maximum(np.abs(position).max(axis=0), 1e-9 * self.pair_weight)
        return np.where(self.block.nodes["width"].take(self.node) > 2, position, start)
