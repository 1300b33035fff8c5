"""Search the nodes in which some rows weigh less than a billionth of the total.

The other searches get a right side by subtracting the left from the total, and call two cuts tied
if they differ by a tiny part of that total. Beside a very heavy row, both steps lose the light
rows. This slower search only ever adds, and compares the impurity that cuts leave by its ratio.
"""

from itertools import pairwise

import numpy as np

from treekit.algorithms.engine.block import Block
from treekit.algorithms.engine.criteria import ClassCriterion
from treekit.algorithms.engine.scores import Candidates
from treekit.algorithms.engine.sorting import allowed_cuts, best_cuts, sort_within

SMALLEST_FLOAT = 5e-324
ABOVE_ANY_LOGARITHM = 100.0


def scan_uneven(block: Block, candidates: Candidates) -> tuple[np.ndarray, ...]:
    """Find each node's best cut, or its best among those that were drawn."""
    order, ranks = sort_within(block.size, candidates.ranks, block.table.n_ranks)
    mirror = block.spread(2 * block.start + block.size - 1) - np.arange(block.n_rows)
    left = running_impurity(block, order)
    right = running_impurity(block, order[:, mirror])[:, mirror]
    after = left + np.roll(right, -1, axis=1)  # a node's last row has no cut, so any value will do

    allowed = allowed_cuts(block, ranks, order)
    if (drawn := candidates.drawn) is not None:
        allowed &= ranks == block.spread(np.take_along_axis(candidates.ranks, drawn, 1))
    if candidates.real_share is not None:
        real = block.spread(candidates.real_share)
        after = real * after + (1 - real) * block.spread(right[:, block.start])
        allowed &= real > 0
    # A difference between logarithms is a ratio.
    score = ABOVE_ANY_LOGARITHM - np.log(np.maximum(after, SMALLEST_FLOAT))
    best, slot, rank, low, high = best_cuts(
        block, candidates.features, ranks, order, score * allowed
    )
    return best, slot, rank, low, high if drawn is None else low


def running_impurity(block: Block, order: np.ndarray) -> np.ndarray:
    """The weight times the impurity of each node's rows up to each one, in order (slots, rows)."""
    weight, criterion = block.weight.take(order), block.criterion
    if isinstance(criterion, ClassCriterion):
        label = block.label.take(order)
        mixed = so_far = np.zeros(order.shape)
        for number in range(block.width):
            new = running(block, weight * (label == number))
            mixed, so_far = criterion.with_class(mixed, so_far, new), so_far + new
        return mixed

    # Welford's update: what each row adds, from its distance to the mean of the rows before it.
    y = block.residual.take(order) / weight
    total = running(block, weight)
    mean_before = np.roll(running(block, weight * y) / total, 1, axis=1)
    total_before = np.roll(total, 1, axis=1)
    total_before[:, block.start] = 0
    return running(block, (y - mean_before) ** 2 * (weight * (total_before / total)))


def running(block: Block, values: np.ndarray) -> np.ndarray:
    """Turn values (slots, rows) into running sums, a node at a time so that none swamps another."""
    sums = np.empty_like(values)
    for begin, end in pairwise([*block.start.tolist(), block.n_rows]):
        values[:, begin:end].cumsum(axis=1, out=sums[:, begin:end])
    return sums
