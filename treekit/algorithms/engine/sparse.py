"""Search columns in which most rows share one value: zeros, or missing values.

Such a column peels a few rows off a large node, so the tree is deep and the large node is searched
again and again. No cut can separate the rows with the common value. So they are merged into one row
for each class, and only the few other rows are sorted.
"""

import numpy as np

from treekit.algorithms.engine.block import Block
from treekit.algorithms.engine.scores import Candidates, Cuts, best_of, scan_both_sides
from treekit.algorithms.engine.sorting import scan_sorted
from treekit.tree.slices import lengths, ranges

# Merging pays if it leaves at most this share of the rows: in place of a sort, and of a histogram.
MOST_LEFT = 0.2, 0.02


def scan_sparse(block: Block, candidates: Candidates, can_count: bool) -> Cuts | None:
    """Find each node's best cut among its candidates, or None if merging would not pay."""
    features, ranks = candidates.features, candidates.ranks
    room = MOST_LEFT[can_count] * ranks.size - len(ranks) * len(block.run_start)
    if room < 0:
        return None
    # If two of a node's first, middle and last rows agree, they probably have the common value.
    first, middle, last = block.start, block.start + block.size // 2, block.start + block.size - 1
    common_row = np.where(ranks.take(first, axis=1) == ranks.take(middle, axis=1), first, last)
    first_cell = np.arange(0, ranks.size, block.n_rows)[:, None]
    is_rare = ranks != block.spread(ranks.take(common_row + first_cell))
    if (n_rare := np.count_nonzero(is_rare)) > room:
        return None
    if n_rare == 0:
        return Cuts._make(np.zeros((len(Cuts._fields), block.n_nodes), dtype=np.intp))

    merged = Merged(block, np.flatnonzero(is_rare), common_row)
    share = None if candidates.real_share is None else candidates.real_share.reshape(1, -1)
    pairs = Candidates(features.reshape(1, -1), ranks.take(merged.cell)[None], share)
    cuts = scan_both_sides(scan_sorted, merged, pairs)
    return best_of(cuts._replace(slot=merged.each_node // block.n_nodes), block.tolerance)


class Merged(Block):
    """Another block's rows, with the common ones merged and one "node" for each slot and node.

    ``rare`` lists the cells of (slots, rows) that stay as they are, and ``common_row``
    (slots, nodes) is a row with the common value. Each run of one class becomes its rare rows, and
    then one row for all its others. ``cell`` is where each new row takes its rank from.
    """

    def __init__(self, block: Block, rare: np.ndarray, common_row: np.ndarray) -> None:
        self._copy_nodes(block, common_row.size)
        slot, n_runs = np.arange(len(common_row))[:, None], len(block.run_start)
        first_rare = rare.searchsorted((block.run_start + slot * block.n_rows).ravel())
        n_rare = lengths(first_rare, len(rare))  # (slots * runs,)
        n_common = (block.run_size - n_rare.reshape(-1, n_runs)).ravel()
        run = np.arange(len(n_rare)).repeat(n_rare)  # of each rare cell
        rare_row = rare - run // n_runs * block.n_rows

        self.run_size = size = n_rare + (n_common > 0)
        self.run_start, self.n_rows = size.cumsum() - size, int(size.sum())
        self.first_run = (block.first_run + slot * n_runs).ravel()
        self.start = self.run_start.take(self.first_run)
        self.size = lengths(self.start, self.n_rows)
        has_common = n_common.nonzero()[0]
        rare_at, merged_at = ranges(self.run_start, n_rare), (self.run_start + n_rare)[has_common]

        def join(per_rare_cell: np.ndarray | int, per_run: np.ndarray) -> np.ndarray:
            joined = np.empty(self.n_rows, dtype=per_run.dtype)
            joined[rare_at], joined[merged_at] = per_rare_cell, per_run.take(has_common)
            return joined

        def add_up(values: np.ndarray) -> np.ndarray:
            rare_values = values.take(rare_row)
            rare_sums = np.bincount(run, rare_values, len(n_rare)).reshape(-1, n_runs)
            run_sums = np.add.reduceat(values, block.run_start, dtype=float)
            return join(rare_values, run_sums - rare_sums)

        common_row = common_row.repeat(block.nodes["width"], axis=1)  # for each run
        self.cell = join(rare, common_row + slot * block.n_rows)
        self.row = block.row.take(join(rare_row, common_row))
        self.weight = add_up(block.weight)
        if self.is_regression:
            self.residual = add_up(block.residual)
        if self.settings.min_samples_leaf > 1:
            self.count = join(1, n_common)

    def _copy_nodes(self, block: Block, n_nodes: int) -> None:
        self.table, self.settings, self.criterion = block.table, block.settings, block.criterion
        self.is_regression, self.width = block.is_regression, block.width
        self.n_nodes, self.each_node = n_nodes, np.arange(n_nodes)
        node = self.each_node % block.n_nodes
        self.nodes, self.tolerance = block.nodes.take(node), block.tolerance.take(node)
        self.total, self.heaviest = block.total.take(node), block.heaviest
