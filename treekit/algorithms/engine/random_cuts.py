"""The random rule: score one cut per node and feature, at the value of a random row."""

import numpy as np

from treekit.algorithms.engine import draws
from treekit.algorithms.engine.block import Block
from treekit.algorithms.engine.scores import Candidates, corrected, first_best
from treekit.algorithms.engine.sorting import sort_within
from treekit.tree.slices import lengths, ranges


def draw_rows(block: Block, candidates: Candidates) -> np.ndarray:
    """For each slot and node, the position of a random row whose rank is below the maximum.

    With ``min_samples_leaf``, the row's value must also leave enough rows on both sides. Every such
    row is equally likely, whatever its weight. Where there is none, any row is returned and its
    cut will not be allowed. Returns shape (slots, nodes).
    """
    features, ranks, key = candidates.features, candidates.ranks, block.nodes["key"]
    first_cell = np.arange(0, ranks.size, block.n_rows)[:, None]
    start = block.start + first_cell
    if (fewest := block.settings.min_samples_leaf) == 1:
        top = np.maximum.reduceat(ranks.ravel(), start.ravel())
    else:
        in_order = sort_within(block.size, ranks, block.table.n_ranks)[1]
        top = in_order.take(start + block.size - fewest)
        too_low = ranks < block.spread(in_order.take(start + fewest - 1))
        ranks, top = np.where(too_low, block.spread(top), ranks), top.ravel()  # as bad as too high
    drawn = (start + draws.below(block.size, key, draws.FIRST_CUTS, features)).ravel()

    # Most draws are below the maximum already. Only the others need a list of the rows that are.
    again = (ranks.take(drawn) >= top).nonzero()[0]
    if len(again):
        node = again % block.n_nodes
        start, size = start.take(again), block.size.take(node)
        cells = ranges(start, size)
        below = cells.compress(ranks.take(cells) < top.take(again).repeat(size))
        first = below.searchsorted(start)
        count = lengths(first, len(below))
        pick = first + draws.below(count, key[node], draws.SECOND_CUTS, features.take(again))
        drawn[again.compress(count)] = below.take(pick.compress(count))
    return drawn.reshape(-1, block.n_nodes) - first_cell


def scan_drawn(block: Block, candidates: Candidates) -> tuple[np.ndarray, ...]:
    """Find each node's best among the cuts that were drawn."""
    (features, ranks, real_share, drawn), criterion = candidates, block.criterion
    assert drawn is not None
    cut = ranks.take(drawn + np.arange(0, ranks.size, block.n_rows)[:, None])
    goes_left = ranks <= block.spread(cut)
    if block.is_regression:
        left = block.sums(goes_left * block.residual)
        left_weight = block.sums(goes_left * block.weight)
        left_terms, right_terms = map(criterion.term, (left, block.sums(block.residual) - left))
    else:
        left = np.add.reduceat(goes_left * block.weight, block.run_start, axis=1, dtype=float)
        right = np.add.reduceat(block.weight, block.run_start, dtype=float) - left
        left_weight, left_terms, right_terms = (
            np.add.reduceat(per_run, block.first_run, axis=1)
            for per_run in (left, criterion.term(left), criterion.term(right))
        )
    score = criterion.purity(left_terms, left_weight)
    score += criterion.purity(right_terms, block.total - left_weight)
    score += block.offset
    score *= left_weight < block.total
    if (fewest := block.settings.min_samples_leaf) > 1:
        n_left = block.sums(goes_left)
        score *= (n_left >= fewest) & (block.size - n_left >= fewest)
    if real_share is not None:
        score = corrected(score, block.total, real_share)

    winner = first_best(score, block.tolerance)
    value = block.values(features.take(winner), drawn.take(winner))
    return score.take(winner), winner // block.n_nodes, cut.take(winner), value, value
