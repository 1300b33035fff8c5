"""Share the search for splits out into pieces, and give each piece to the quickest scan.

Every scan finds the same cuts, so nothing here changes a tree.
"""

from collections.abc import Callable, Iterator

import numpy as np

from treekit.algorithms.engine.batch import Batch
from treekit.algorithms.engine.block import Block
from treekit.algorithms.engine.categories import read_candidates
from treekit.algorithms.engine.histogram import scan_histograms
from treekit.algorithms.engine.partition import partition
from treekit.algorithms.engine.random_cuts import draw_rows, scan_drawn
from treekit.algorithms.engine.scores import Cuts, Scan, best_of, scan_both_sides
from treekit.algorithms.engine.sorting import MANY_CLASSES, counts_by_runs, scan_sorted
from treekit.algorithms.engine.sparse import scan_sparse
from treekit.algorithms.engine.uneven import scan_uneven
from treekit.tree.slices import ranges

# Large enough that a NumPy call's overhead is small, small enough to stay in the cache.
BLOCK_ROWS = 2**16
CELLS_AT_ONCE = 2**18
SPARSE_CELLS_AT_ONCE = 2**20
MOST_BINS = 256


def search(batch: Batch, ids: np.ndarray, features: np.ndarray) -> None:
    """Split each node on the best of its features (slots, nodes), if any of them has a cut."""
    for part in blocks(batch, ids):
        block = Block(batch, ids[part])
        best, ranks = best_cuts(block, features[:, part])
        if best.score.any():
            ranks = ranks.take(ranges(best.slot * block.n_rows + block.start, block.size))
            partition(block, features[:, part][best.slot, block.each_node], ranks, best)


def blocks(batch: Batch, ids: np.ndarray) -> Iterator[slice]:
    """Cut the nodes into stretches of about equal work."""
    work = batch.nodes["size"][ids]
    if 2 < batch.table.n_ranks <= MOST_BINS and batch.settings.splitter == "best":
        work = 2 * work + batch.nodes["width"][ids] * (batch.table.n_ranks // 2)  # histograms
    work = work.cumsum()
    first = 0
    while first < len(ids):
        done = work[first - 1] if first else 0
        last = max(first + 1, int(work.searchsorted(done + BLOCK_ROWS)))
        yield slice(first, last)
        first = last


def best_cuts(block: Block, features: np.ndarray) -> tuple[Cuts, np.ndarray]:
    """Each node's best cut among its features (slots, nodes), and the ranks (slots, rows)."""
    ranks = np.empty((len(features), block.n_rows), block.table.ranks.dtype)
    scan, is_random = quickest_scan(block), block.settings.splitter == "random"
    may_be_sparse = block.table.has_common_values and not (is_random or block.is_uneven)

    def read_and_scan(slots: slice) -> Cuts:
        candidates = read_candidates(block, features[slots])
        ranks[slots] = candidates.ranks
        if is_random:
            candidates = candidates._replace(drawn=draw_rows(block, candidates))
        if may_be_sparse and (cuts := scan_sparse(block, candidates, scan is scan_histograms)):
            return cuts
        return in_parts(
            lambda part: scan_both_sides(scan, block, candidates.select(part)),
            block,
            len(candidates.features),
            CELLS_AT_ONCE,
        )

    n_cells = SPARSE_CELLS_AT_ONCE if may_be_sparse else CELLS_AT_ONCE
    return in_parts(read_and_scan, block, len(features), n_cells), ranks


def in_parts(scan: Callable[[slice], Cuts], block: Block, n_slots: int, n_cells: int) -> Cuts:
    """Scan a few slots at a time, about ``n_cells`` ranks in all, and keep each node's best cut."""
    step = max(1, n_cells // block.n_rows)
    if step >= n_slots:
        return scan(slice(None))
    found = []
    for first in range(0, n_slots, step):
        cuts = scan(slice(first, first + step))
        found.append(cuts._replace(slot=cuts.slot + first))
    return best_of(Cuts._make(map(np.concatenate, zip(*found, strict=True))), block.tolerance)


def quickest_scan(block: Block) -> Scan:
    if block.is_uneven:
        return scan_uneven
    if block.settings.splitter == "random":
        return scan_drawn
    return scan_histograms if counting_is_cheaper(block) else scan_sorted


def counting_is_cheaper(block: Block) -> bool:
    """A histogram pays for its empty cells, and a sort for each class."""
    per_cell = 0.7 if block.exact_float is np.float32 else 1.4  # all in nanoseconds, roughly
    counting = block.table.n_ranks * block.n_nodes * (per_cell * block.width + 5)
    passes = 1 if block.width <= 2 else MANY_CLASSES if counts_by_runs(block) else block.width
    return block.table.n_ranks <= MOST_BINS and counting < block.n_rows * (6 + 2 * passes)
