"""Choose among scored cuts, and break ties.

A cut's *score* is its node's total weight plus its gain: the impurity that it removes, times that
weight. So a cut that gains nothing still has a positive score, and 0 can stand for "not allowed".
"""

from typing import NamedTuple

import numpy as np

from treekit.algorithms.engine.block import Block


class Candidates(NamedTuple):
    """The features that a block's nodes may split on.

    ``features`` is (slots, nodes), and ``ranks`` (slots, rows) holds each row's rank in them.
    ``real_share`` (slots, nodes) is how much of each one's gain to believe. None means all of it.
    """

    features: np.ndarray
    ranks: np.ndarray
    real_share: np.ndarray | None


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


def best_slot(
    block: Block, best: np.ndarray, real_share: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """Each node's winning slot and its score, given every slot's best score (slots, nodes).

    The scores are corrected for chance, and then the first that ties with the highest wins.
    """
    if real_share is not None:
        corrected = best - (1 - real_share) * (best - block.total)
        best = corrected * ((best > 0) & (real_share > 0))
    slot = (best >= best.max(axis=0) - block.tolerance).argmax(axis=0)
    return slot, best[slot, block.each_node]


def first_best(found: list[Cuts], tolerance: np.ndarray) -> tuple[Cuts, np.ndarray]:
    """Merge several scans of the same nodes, and say which scan each node's cut comes from.

    The lowest slot wins a tie, and then the earliest scan.
    """
    if len(found) == 1:
        return found[0], np.zeros(len(tolerance), dtype=np.intp)
    cuts = Cuts(*map(np.array, zip(*found, strict=True)))  # each field is (scans, nodes)
    tied = cuts.score >= cuts.score.max(axis=0) - tolerance
    scan = np.where(tied, cuts.slot, np.inf).argmin(axis=0)
    winner = scan * len(scan) + np.arange(len(scan))
    return Cuts(*(field.take(winner) for field in cuts)), scan
