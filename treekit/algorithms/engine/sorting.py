"""Lesson 03's cumulative rule, for every node and candidate feature in one sort."""

import numpy as np

from treekit.algorithms.engine.block import Block
from treekit.algorithms.engine.scores import Candidates, Cuts, best_slot
from treekit.tree.slices import ranges


def scan_sorted(block: Block, candidates: Candidates) -> Cuts:
    """Find each node's best cut among its candidates."""
    order, ranks = sort_within_nodes(block, candidates.ranks)
    offset = block.offset
    if block.is_regression:
        score = score_one_sum(block, block.residual, order)
    elif block.width == 2 and block.criterion.squares:
        # With two classes, gini is twice the variance of a label that is 0 or 1.
        second_class = np.multiply(block.weight, block.label, dtype=float)
        score = score_one_sum(block, second_class, order)
        score *= 2
        offset = block.total - 2 * block.sums(second_class) ** 2 / block.total
    else:
        score = score_classes(block, order)
    score += block.spread(offset)
    score *= allowed_cuts(block, ranks)
    return best_cuts(block, candidates._replace(ranks=ranks), order, score)


def best_cuts(block: Block, in_order: Candidates, order: np.ndarray, score: np.ndarray) -> Cuts:
    """Each node's first best cut, given a score for the cut after each row (slots, rows)."""
    best = np.maximum.reduceat(score, block.start, axis=1)
    slot, best_score = best_slot(block, best, in_order.real_share)
    lowest_tied = best[slot, block.each_node] - block.tolerance
    cell = block.spread(slot * block.n_rows) + np.arange(block.n_rows)  # the winning slots' cuts
    tied = np.flatnonzero(score.take(cell) >= block.spread(lowest_tied))
    first = cell[tied[tied.searchsorted(block.start)]]
    feature = in_order.features[slot, block.each_node]
    low, high = block.values(feature, order.take([first, first + 1]))
    return Cuts(best_score, slot, in_order.ranks.take(first), low, high)


def sort_within_nodes(block: Block, ranks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the rows' positions in order of node and rank, and the ranks in that order.

    Sorting one integer that packs (node, rank, place in the node) is several times faster than
    argsort, and twice as fast again if it fits in 32 bits. All three arrays are (slots, rows).
    """
    place_bits = int(block.size.max() - 1).bit_length()
    rank_bits = (block.table.n_ranks - 1).bit_length()
    dtype = np.uint32 if block.n_nodes << (rank_bits + place_bits) < 2**32 else np.uint64
    keys = np.left_shift(ranks, place_bits, dtype=dtype)
    keys |= ranges(block.each_node.astype(np.int64) << (rank_bits + place_bits), block.size).astype(
        dtype
    )
    keys.sort(axis=1)
    order = (keys & (2**place_bits - 1)).astype(np.intp)
    order += block.spread(block.start)
    keys >>= place_bits
    keys &= 2**rank_bits - 1
    return order, keys


def allowed_cuts(block: Block, ranks: np.ndarray) -> np.ndarray:
    """Whether a cut may follow each sorted row (slots, rows): the rank rises and both sides fit."""
    allowed = np.zeros(ranks.shape, dtype=bool)
    np.not_equal(ranks[:, :-1], ranks[:, 1:], out=allowed[:, :-1])
    allowed[:, block.start[1:] - 1] = False
    if (fewest := block.settings.min_samples_leaf) > 1:
        n_left = np.arange(1, block.n_rows + 1) - block.spread(block.start)
        allowed &= (n_left >= fewest) & (block.spread(block.size) - n_left >= fewest)
    return allowed


def left_sums(block: Block, values: np.ndarray, order: np.ndarray, total: np.ndarray) -> np.ndarray:
    """Running sums (slots, rows) of values (rows,), begun afresh in each node."""
    running = values.take(order)
    running[:, block.start[1:]] -= total[:-1]
    return running.cumsum(axis=1, out=running)


def score_one_sum(block: Block, values: np.ndarray, order: np.ndarray) -> np.ndarray:
    """Score the cut after each sorted row (slots, rows) by the variance of one weighted value."""
    both = np.empty(block.n_rows, dtype=complex)  # one cumsum then carries two sums
    both.real, both.imag = values, block.weight
    total = block.sums(both)
    side = left_sums(block, both, order, total)
    score = np.square(side.real)
    score /= side.imag
    side = np.subtract(block.spread(total), side, out=side)
    score += block.criterion.purity(np.square(side.real), side.imag)
    return score


def score_classes(block: Block, order: np.ndarray) -> np.ndarray:
    """Score the cut after each sorted row (slots, rows), one class at a time."""
    left_terms, right_terms, left_weight = np.zeros((3, *order.shape))
    for label in range(block.width):
        weight = np.multiply(block.weight, block.label == label, dtype=float)
        total = block.sums(weight)
        left = left_sums(block, weight, order, total)
        left_weight += left
        left_terms += block.criterion.term(left)
        right_terms += block.criterion.term(np.subtract(block.spread(total), left, out=left))
    score = block.criterion.purity(left_terms, left_weight)
    score += block.criterion.purity(right_terms, block.spread(block.total) - left_weight)
    return score
