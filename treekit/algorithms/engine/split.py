"""The engine's unit of work: find and make the best split of each of these slices."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from treekit.algorithms.engine.batch import Batch
from treekit.algorithms.engine.block import Block
from treekit.algorithms.engine.categories import read_candidates
from treekit.algorithms.engine.draws import draw_features
from treekit.algorithms.engine.histogram import scan_histograms
from treekit.algorithms.engine.partition import partition
from treekit.algorithms.engine.random_cuts import draw_rows, scan_drawn
from treekit.algorithms.engine.scores import Candidates, Cuts, first_best
from treekit.algorithms.engine.sorting import scan_sorted
from treekit.algorithms.engine.uneven import scan_uneven
from treekit.tree.impurity import TOLERANCE
from treekit.tree.table import Stop

# Large enough that a NumPy call's overhead is small, small enough to stay in the cache.
BLOCK_ROWS = 2**16
CELLS_AT_ONCE = 2**18
MOST_BINS = 256


def split_nodes(batch: Batch, ids: np.ndarray) -> np.ndarray:
    """Give each node a split or a reason to stop. Return the ids of those that were split."""
    nodes = batch.nodes.take(ids)
    batch.nodes["stop"][ids] = stop = reasons_to_stop(batch, nodes)
    is_open = stop == Stop.NO_SPLIT
    for kind in (False, True):
        search(batch, ids.compress(is_open & (nodes["is_uneven"] == kind)))

    split = ids.compress(batch.nodes["stop"][ids] == Stop.NOT_A_LEAF)
    if batch.settings.min_gain > 0:
        gain = batch.gain(split) + rounding(batch, batch.nodes["impurity"][split])
        batch.nodes["stop"][split[gain < batch.settings.min_gain]] = Stop.MIN_GAIN
        split = split[gain >= batch.settings.min_gain]
    return split


def rounding(batch: Batch, impurity: np.ndarray) -> np.ndarray | float:
    """How far rounding may have moved an impurity. A variance has units, so it is relative."""
    return TOLERANCE * impurity if batch.classes is None else TOLERANCE


def reasons_to_stop(batch: Batch, nodes: np.ndarray) -> np.ndarray:
    """Why each node is a leaf so far: NO_SPLIT, unless a rule forbids even looking for one."""
    settings, impurity = batch.settings, nodes["impurity"]
    stop = np.full(len(nodes), Stop.NO_SPLIT, dtype=np.int8)
    fewest_rows = max(settings.min_samples_split, 2 * settings.min_samples_leaf)
    stop[nodes["size"] < fewest_rows] = Stop.TOO_FEW_ROWS
    if settings.max_depth is not None:
        stop[nodes["depth"] >= settings.max_depth] = Stop.MAX_DEPTH
    if settings.min_impurity > 0:
        stop[impurity <= settings.min_impurity + rounding(batch, impurity)] = Stop.MIN_IMPURITY
    stop[impurity <= 0] = Stop.PURE
    return stop


def search(batch: Batch, ids: np.ndarray) -> None:
    """Split each node on the best of its first features or, if none can split it, of the next."""
    if len(ids) == 0:
        return
    # Nodes of like width and size share a block, so that little of its arrays is padding.
    likeness = batch.nodes["width"][ids].astype(np.int64) << 32 | batch.nodes["size"][ids]
    waiting = ids.take(likeness.argsort(kind="stable"))
    n_features = len(batch.table.columns)
    n_slots = batch.settings.max_features or n_features
    features = np.arange(n_features, dtype=np.min_scalar_type(n_features))
    features = features[:, None].repeat(len(waiting), axis=1)

    for first in range(0, n_features, n_slots):
        slots = range(first, min(first + n_slots, n_features))
        if batch.settings.max_features:
            draw_features(features, batch.nodes["key"][waiting], slots)
        for part in blocks(batch, waiting):
            split_block(Block(batch, waiting[part]), features[first : slots.stop, part])
        unsplit = batch.nodes["stop"][waiting] == Stop.NO_SPLIT
        if not unsplit.any():
            return
        waiting, features = waiting.compress(unsplit), features.compress(unsplit, axis=1)


def blocks(batch: Batch, waiting: np.ndarray) -> Iterator[slice]:
    """Cut the waiting nodes into stretches of about equal work."""
    work = batch.nodes["size"][waiting]
    if batch.table.n_ranks <= MOST_BINS and batch.settings.splitter == "best":
        work = 2 * work + batch.nodes["width"][waiting] * (batch.table.n_ranks // 2)  # histograms
    work = work.cumsum()
    first = 0
    while first < len(waiting):
        done = work[first - 1] if first else 0
        last = max(first + 1, int(work.searchsorted(done + BLOCK_ROWS)))
        yield slice(first, last)
        first = last


def split_block(block: Block, features: np.ndarray) -> None:
    """Split each node on the best of its features (slots, nodes)."""
    found, gaps_left = [], []
    step = max(1, CELLS_AT_ONCE // block.n_rows)
    for first in range(0, len(features), step):
        for side, cuts in enumerate(scan(block, features[first : first + step])):
            found.append(cuts._replace(slot=cuts.slot + first))
            gaps_left.append(side == 1)
    best, source = first_best(found, block.tolerance)
    feature = features[best.slot, block.each_node]
    ranks = read_candidates(block, feature[None]).ranks[0]
    if any(gaps_left):
        ranks[(ranks == block.table.gap_rank) & block.spread(np.take(gaps_left, source))] = 0
    partition(block, feature, ranks, best)


def scan(block: Block, features: np.ndarray) -> Iterator[Cuts]:
    """Each node's best cut among features (slots, nodes): with gaps on the right, then the left."""
    candidates = read_candidates(block, features)
    method: Callable[[Block, Candidates], Cuts]
    if block.settings.splitter == "random":
        scan_cut = scan_uneven if block.is_uneven else scan_drawn
        method = partial(scan_cut, drawn=draw_rows(block, candidates))
    elif block.is_uneven:
        method = scan_uneven
    else:
        method = scan_histograms if counting_is_cheaper(block) else scan_sorted
    yield method(block, candidates)
    if block.table.has_gaps and not (known := candidates.ranks != block.table.gap_rank).all():
        yield method(block, candidates._replace(ranks=candidates.ranks * known))


def counting_is_cheaper(block: Block) -> bool:
    """A histogram pays for its empty cells, and a sort for each class. Both find the same cut."""
    counting = 3 * block.table.n_ranks * block.n_nodes * (block.width + 3)  # roughly nanoseconds
    sorting = block.n_rows * (15 if block.width <= 2 else 10 + 7 * block.width)
    return block.table.n_ranks <= MOST_BINS and counting < sorting
