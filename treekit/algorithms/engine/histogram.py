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
    cell = np.multiply(candidates.ranks, block.width * n_pairs, dtype=np.intp)
    cell += np.arange(0, n_pairs, block.n_nodes)[:, None]
    shape = (block.table.n_ranks, block.width, *features.shape)
    if block.is_regression:
        cell += block.node
        sums = running_sums(cell, block.residual, shape)
        left_weight = running_sums(cell, block.weight, shape)[:-1, 0]
    else:
        cell += block.label * n_pairs + block.node
        sums = running_sums(cell, block.weight, shape, block.exact_float)
        left_weight = sums[:-1].sum(axis=1).astype(float, copy=False)
    right_weight = block.total - left_weight

    side = sums[:-1]
    score = criterion.purity(criterion.summed_terms(side), left_weight)  # (cuts, slots, nodes)
    side = np.subtract(sums[-1], side, out=side)
    score += criterion.purity(criterion.summed_terms(side), right_weight)
    score += block.offset
    score *= (left_weight > 0) & (right_weight > 0)
    if (fewest := block.settings.min_samples_leaf) > 1:
        n_left = running_sums(cell, 1, shape, block.exact_float)[:-1].sum(axis=1)
        score *= (n_left >= fewest) & (block.size - n_left >= fewest)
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


def running_sums(
    cell: np.ndarray, values: np.ndarray | int, shape: tuple[int, ...], dtype: type = float
) -> np.ndarray:
    """Add values (rows,) into the cells (slots, rows) of a histogram, and accumulate by rank."""
    amounts: np.ndarray = np.empty(cell.shape, dtype)
    amounts[:] = np.asarray(values, dtype)
    running: np.ndarray = np.zeros(math.prod(shape), dtype)
    np.add.at(running, cell.ravel(), amounts.ravel())
    running = running.reshape(shape)
    for before, now in pairwise(running):  # faster than cumsum, which adds one number at a time
        now += before
    return running
