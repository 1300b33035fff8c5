"""Score the cuts of columns with few values by counting, without a sort."""

import math
from itertools import pairwise

import numpy as np

from treekit.algorithms.engine.block import Block
from treekit.algorithms.engine.scores import Candidates, Cuts, best_slot


def scan_histograms(block: Block, candidates: Candidates) -> Cuts:
    """Find each node's best cut among its candidates."""
    (features, ranks, real_share), criterion = candidates, block.criterion
    # A histogram has shape (ranks, classes, slots, nodes), so every step runs along long rows.
    n_ranks, n_pairs = block.table.n_ranks, features.size
    cell = np.multiply(ranks, block.width * n_pairs, dtype=np.intp)
    cell += np.arange(0, n_pairs, block.n_nodes)[:, None]
    shape = (n_ranks, block.width, *features.shape)
    if block.is_regression:
        cell += block.node
        sums = running_sums(cell, block.residual, shape)
        left_weight = running_sums(cell, block.weight, shape)[:-1, 0]
    else:
        cell += block.label * n_pairs + block.node
        sums = running_sums(cell, block.weight, shape)
        left_weight = sums[:-1].sum(axis=1)
    right_weight = block.total - left_weight

    side = sums[:-1]
    score = criterion.purity(criterion.summed_terms(side), left_weight)  # (cuts, slots, nodes)
    side = np.subtract(sums[-1], side, out=side)
    score += criterion.purity(criterion.summed_terms(side), right_weight)
    score += block.offset
    score *= (left_weight > 0) & (right_weight > 0)
    if (fewest := block.settings.min_samples_leaf) > 1:
        n_left = running_sums(cell, np.ones(block.n_rows), shape)[:-1].sum(axis=1)
        score *= (n_left >= fewest) & (block.size - n_left >= fewest)

    best = score.max(axis=0)
    slot, best_score = best_slot(block, best, real_share)
    winner = slot * block.n_nodes + block.each_node
    tied = score.reshape(-1, n_pairs).take(winner, axis=1) >= best.take(winner) - block.tolerance
    rank = tied.argmax(axis=0)
    # The node's next value is the first rank that adds weight to the left side.
    left_weight = left_weight.reshape(-1, n_pairs).take(winner, axis=1)
    next_rank = (left_weight <= left_weight[rank, block.each_node]).sum(axis=0)
    low, high = block.table.value_of_rank[features.take(winner), [rank, next_rank]]
    return Cuts(best_score, slot, rank, low, high)


def running_sums(cell: np.ndarray, values: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Add values (rows,) into the cells (slots, rows) of a histogram, and accumulate by rank."""
    weights = np.empty(cell.shape)
    weights[:] = values
    running = np.bincount(cell.ravel(), weights.ravel(), math.prod(shape)).reshape(shape)
    for before, now in pairwise(running):  # faster than cumsum, which adds one number at a time
        now += before
    return running
