"""Lesson 03's cumulative rule, for every node and candidate feature in one sort."""

import numpy as np

from treekit.algorithms.engine.block import Block
from treekit.algorithms.engine.criteria import TINY
from treekit.algorithms.engine.scores import Candidates, corrected
from treekit.tree.slices import ranges

# With more classes than this, a second sort is quicker than a running sum for each class.
MANY_CLASSES = 4


def scan_sorted(block: Block, candidates: Candidates) -> tuple[np.ndarray, ...]:
    """Find each node's best cut among its candidates."""
    order, ranks = sort_within(block.size, candidates.ranks, block.table.n_ranks)
    offset = block.offset
    if block.is_regression:
        score = purity_of_one_sum(block, block.residual, order)
    elif block.width == 2 and block.criterion.squares:
        # Gini is then half the variance of a label that is -1 or 1.
        sign = (2 * block.run_label - 1).astype(np.int8)
        signed = sign.repeat(block.run_size) * block.whole_weight
        score, offset = purity_of_one_sum(block, signed, order), offset + block.total / 2
        score /= 2
    elif counts_by_runs(block):
        score = purity_of_many_classes(block, candidates.ranks, order)
    else:
        score = purity_of_classes(block, order)
    score += block.spread(offset)
    score *= allowed_cuts(block, ranks, order)
    if candidates.real_share is not None:
        score = corrected(score, block.spread(block.total), block.spread(candidates.real_share))
    return best_cuts(block, candidates.features, ranks, order, score)


def counts_by_runs(block: Block) -> bool:
    """Whether to use ``purity_of_many_classes``, which needs squares that floats hold exactly."""
    return block.width > MANY_CLASSES and block.criterion.squares and block.heaviest < 2**26


def sort_within(size: np.ndarray, ranks: np.ndarray, n_ranks: int) -> tuple[np.ndarray, np.ndarray]:
    """Sort ranks (slots, rows) inside slices of these sizes. Return the positions, and the ranks.

    Each row becomes one integer whose bits hold, from high to low, its slice, its rank and its
    place in the slice. Sorting those is several times faster than argsort, and twice as fast again
    if they fit in 32 bits. Shifts and masks then read the rank and the place back.
    """
    place_bits, rank_bits = int(size.max() - 1).bit_length(), (n_ranks - 1).bit_length()
    dtype = np.uint32 if len(size) << (rank_bits + place_bits) < 2**32 else np.uint64
    slice_bits = np.arange(len(size), dtype=np.int64) << (rank_bits + place_bits)
    keys = np.left_shift(ranks, place_bits, dtype=dtype)
    keys |= ranges(slice_bits, size).astype(dtype)
    keys.sort(axis=1)
    order = (keys & (2**place_bits - 1)).astype(np.intp)
    order += (size.cumsum() - size).repeat(size)
    keys >>= place_bits
    keys &= 2**rank_bits - 1
    return order, keys


def allowed_cuts(block: Block, ranks: np.ndarray, order: np.ndarray) -> np.ndarray:
    """Whether a cut may follow each sorted row (slots, rows): the rank rises and both sides fit."""
    allowed = np.zeros(ranks.shape, dtype=bool)
    np.not_equal(ranks[:, :-1], ranks[:, 1:], out=allowed[:, :-1])
    allowed[:, block.start[1:] - 1] = False
    if (fewest := block.settings.min_samples_leaf) > 1:
        if block.count is None:
            n_left = np.arange(1, block.n_rows + 1) - block.spread(block.start)
        else:
            n_left = running_sums(block.count, order, block.start, block.sums(block.count))
        allowed &= (n_left >= fewest) & (block.spread(block.nodes["size"]) - n_left >= fewest)
    return allowed


def best_cuts(
    block: Block, features: np.ndarray, ranks: np.ndarray, order: np.ndarray, score: np.ndarray
) -> tuple[np.ndarray, ...]:
    """Each node's first best cut, given a score for the cut after each sorted row (slots, rows)."""
    best = np.maximum.reduceat(score.max(axis=0), block.start)
    lowest_tied = np.where(best > 0, best - block.tolerance, np.inf)
    tied = np.flatnonzero(score >= block.spread(lowest_tied))
    first = np.where(best > 0, score.size, block.start)  # any cell will do for a node with no cut
    np.minimum.at(first, block.node.take(tied % block.n_rows), tied)
    slot = first // block.n_rows
    low, high = block.values(
        features[slot, block.each_node], order.take([first, first + 1], mode="clip")
    )
    return best, slot, ranks.take(first), low, high


def running_sums(
    values: np.ndarray, order: np.ndarray, start: np.ndarray, total: np.ndarray
) -> np.ndarray:
    """Running sums (slots, rows) of integers (rows,), begun afresh in each slice with this total.

    NumPy runs through integers ten times as fast as through floats.
    """
    running = values.take(order)
    running[:, start[1:]] -= total[:-1]
    return running.cumsum(axis=1, out=running)


def left_and_right(
    block: Block, values: np.ndarray, order: np.ndarray, dtype: type = float
) -> tuple[np.ndarray, np.ndarray]:
    """The sums of integers (rows,) on each side of the cut after each sorted row (slots, rows)."""
    total = np.add.reduceat(values, block.start, dtype=values.dtype)
    left: np.ndarray = running_sums(values, order, block.start, total).astype(dtype)
    return left, block.spread(total.astype(dtype)) - left


def purity_of_one_sum(block: Block, values: np.ndarray, order: np.ndarray) -> np.ndarray:
    """Both sides' purity (slots, rows), by the variance of one weighted value (rows,)."""
    left, right = left_and_right(block, values.astype(block.whole_weight.dtype, copy=False), order)
    left_weight, right_weight = left_and_right(block, block.whole_weight, order)
    right_weight[:, block.start + block.size - 1] = TINY  # nothing is right of a node's last row
    left *= left
    left /= left_weight
    right *= right
    right /= right_weight
    left += right
    return left


def purity_of_classes(block: Block, order: np.ndarray) -> np.ndarray:
    """Both sides' purity (slots, rows), with a running sum for each class."""
    criterion = block.criterion
    sums: np.ndarray = np.zeros((3, *order.shape), block.exact_float)
    left_terms, right_terms, left_weight = sums
    for label in range(block.width):
        own = block.whole_weight * (block.run_label == label).repeat(block.run_size)
        left, right = left_and_right(block, own, order, block.exact_float)
        left_weight += left
        left_terms += criterion.term(left)
        right_terms += criterion.term(right)
    score = criterion.purity(left_terms, left_weight)
    score += criterion.purity(right_terms, block.spread(block.total) - left_weight)
    return score


def purity_of_many_classes(block: Block, ranks: np.ndarray, order: np.ndarray) -> np.ndarray:
    """Both sides' gini purity (slots, rows), in a time that does not grow with the classes.

    A row of weight w that takes its class's weight on the left up to c adds w(2c - w) to the sum of
    squares there. Sorting within each run of one class gives c. With the class totals t, the right
    side has sum((t - c)**2) = sum(t**2) - 2 sum(tc) + sum(c**2).
    """
    dtype = np.int32 if block.heaviest < 2**14 else np.int64  # wide enough for the squares
    weight, run_size = block.weight.astype(dtype), block.run_size
    run_total = np.add.reduceat(weight, block.run_start, dtype=dtype)
    in_runs = sort_within(run_size, ranks, block.table.n_ranks)[0]
    added, w = running_sums(weight, in_runs, block.run_start, run_total), weight.take(in_runs)
    added += added
    added -= w
    added *= w
    first_cell = np.arange(0, ranks.size, block.n_rows)[:, None]
    in_runs += first_cell
    added_by_row = np.empty(ranks.size, dtype)
    added_by_row[in_runs] = added

    squares = np.add.reduceat(run_total * run_total, block.first_run, dtype=dtype)
    left = running_sums(added_by_row, order + first_cell, block.start, squares)
    right = running_sums(
        weight * (-2 * run_total).repeat(run_size), order, block.start, -2 * squares
    )
    right += left
    right += block.spread(squares)
    left_weight, right_weight = left_and_right(block, block.whole_weight, order)
    score = block.criterion.purity(left, left_weight)
    score += block.criterion.purity(right, right_weight)
    return score
