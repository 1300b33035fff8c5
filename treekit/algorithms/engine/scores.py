"""Choose among scored cuts, and break ties.

A cut's *score* is its node's total weight plus its gain: the impurity that it removes, times that
weight. So a cut that gains nothing still has a positive score, and 0 can stand for "not allowed".
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from treekit.algorithms.engine.block import Block


class Candidates(NamedTuple):
    """The features that a block's nodes may split on.

    ``features`` is (slots, nodes), and ``ranks`` (slots, rows) holds each row's rank in them.
    ``real_share`` (slots, nodes) is how much of each one's gain to believe. None means all of it.
    ``drawn`` (slots, nodes) is, with random cuts, the position of the row to cut after.
    """

    features: np.ndarray
    ranks: np.ndarray
    real_share: np.ndarray | None = None
    drawn: np.ndarray | None = None

    def select(self, slots: slice | np.ndarray) -> "Candidates":
        return Candidates._make(None if field is None else field[slots] for field in self)


class Cuts(NamedTuple):
    """One cut per node: ranks up to ``rank`` of the feature in ``slot`` go left. All (nodes,).

    A higher ``score`` is better, and 0 means that the node has no cut. ``low`` and ``high`` are
    the values on either side of the cut.
    """

    score: np.ndarray
    slot: np.ndarray
    rank: np.ndarray
    low: np.ndarray
    high: np.ndarray
    missing_left: np.ndarray


Scan = Callable[[Block, Candidates], tuple[np.ndarray, ...]]  # gives the first five fields of Cuts


def scan_both_sides(scan: Scan, block: Block, candidates: Candidates) -> Cuts:
    """Run a scan that tries missing values on the right of each cut, and then on the left.

    They have the highest rank, so they go right. A slot that holds any is followed by a copy in
    which they have rank 0.
    """
    if not block.table.has_missing:
        return Cuts._make([*scan(block, candidates), np.zeros(block.n_nodes, dtype=bool)])
    known = candidates.ranks != block.table.missing_rank
    original = np.arange(len(known)).repeat(2 - known.all(axis=1))
    is_copy = np.zeros(len(original), dtype=bool)
    is_copy[1:] = original[1:] == original[:-1]
    both = candidates.select(original)
    both.ranks[is_copy] *= known.take(original[is_copy], axis=0)
    score, slot, rank, low, high = scan(block, both)
    return Cuts(score, original.take(slot), rank, low, high, is_copy.take(slot))


def corrected(score: np.ndarray, total: np.ndarray, real_share: np.ndarray) -> np.ndarray:
    """Scores with only the real share of their gain. A cut with none is not allowed."""
    return (score - (1 - real_share) * (score - total)) * ((score > 0) & (real_share > 0))


def first_best(score: np.ndarray, tolerance: np.ndarray) -> np.ndarray:
    """Each node's first score that ties with its highest, as a cell of score (choices, nodes)."""
    n_nodes = len(tolerance)
    choice = (score >= score.max(axis=0) - tolerance).argmax(axis=0)
    return choice * n_nodes + np.arange(n_nodes)


def best_of(cuts: Cuts, tolerance: np.ndarray) -> Cuts:
    """Each node's first best among several cuts, whose fields hold all the nodes over and over."""
    winner = first_best(cuts.score.reshape(-1, len(tolerance)), tolerance)
    return Cuts._make(field.take(winner) for field in cuts)
