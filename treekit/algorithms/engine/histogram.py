"""Score the cuts of columns with few values by counting, without a sort."""

import math
from itertools import pairwise

import numpy as np

from treekit.algorithms.engine.block import Block
from treekit.algorithms.engine.scores import Candidates, corrected, first_best


def scan_histograms(block: Block, candidates: Candidates) -> tuple[np.ndarray, ...]:
    """Find each node's best cut among its candidates."""
    # A histogram has shape (ranks, classes, slots, nodes), so every step runs along long rows.
    features, criterion, n_pairs = candidates.features, block.criterion, candidates.features.size
    shape = (block.table.n_ranks, block.width, *features.shape)
    cell = np.multiply(candidates.ranks, block.width * n_pairs, dtype=np.intp)
    run_cell = block.run_label * n_pairs + block.each_node.repeat(block.nodes["width"])
    cell += run_cell.repeat(block.run_size)
    if block.is_regression:
        sums = running_sums(cell, block.residual, shape)
        left_weight = running_sums(cell, block.weight, shape)[:-1, 0]
    else:
        sums = running_sums(cell, block.weight.astype(block.exact_float), shape)
        left_weight = sums[:-1].sum(axis=1)
    right_weight = block.total.astype(sums.dtype) - left_weight

    side = sums[:-1]
    score = criterion.purity(criterion.summed_terms(side), left_weight)  # (cuts, slots, nodes)
    side = np.subtract(sums[-1], side, out=side)
    score += criterion.purity(criterion.summed_terms(side), right_weight)
    score += block.offset
    score *= (left_weight > 0) & (right_weight > 0)
    if (fewest := block.settings.min_samples_leaf) > 1:
        n_left = running_sums(cell, np.ones(block.n_rows, np.int32), shape)[:-1].sum(1, np.int32)
        score *= (n_left >= fewest) & (n_left <= block.nodes["size"] - fewest)
    if candidates.real_share is not None:
        score = corrected(score, block.total, candidates.real_share)

    best = score.max(axis=0)
    winner = first_best(best, block.tolerance)
    best = best.take(winner)
    tied = score.reshape(-1, n_pairs).take(winner, axis=1) >= best - block.tolerance
    rank = tied.argmax(axis=0)
    # The node's next value is the first rank that adds weight to the left side.
    left_weight = left_weight.reshape(-1, n_pairs).take(winner, axis=1)
    next_rank = (left_weight <= left_weight[rank, block.each_node]).sum(axis=0)
    low, high = block.table.value_of_rank[features.take(winner), [rank, next_rank]]
    return best, winner // block.n_nodes, rank, low, high


def running_sums(cell: np.ndarray, values: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Add values (rows,) into a histogram, and accumulate by rank.

    ``cell`` (slots, rows) is where each would go if its slot were the first.
    """
    running = np.zeros(math.prod(shape), values.dtype)
    for slot, cells in enumerate(cell):
        np.add.at(running[slot * shape[-1] :], cells, values)
    running = running.reshape(shape)
    for before, now in pairwise(running):  # faster than cumsum, which adds one number at a time
        now += before
    return running
