"""Decide which nodes to split next: all of them (level-wise) or the best one (leaf-wise)."""

import heapq
from collections.abc import Sequence

import numpy as np

from treekit.algorithms.engine.assemble import assemble
from treekit.algorithms.engine.batch import Batch, Settings
from treekit.algorithms.engine.categories import least_shares
from treekit.algorithms.engine.ranks import RankedTable
from treekit.algorithms.engine.split import split_nodes
from treekit.tree.table import Stop, Tree


def grow_tree(
    table: RankedTable,
    target: np.ndarray,
    classes: np.ndarray | None,
    weight: np.ndarray,
    settings: Settings,
    rng: np.random.Generator,
) -> Tree:
    """Grow one tree, with its index.

    ``target`` (rows,) holds positions in ``classes``, or numbers if ``classes`` is None.
    A row whose ``weight`` is 0 is left out.
    """
    seeds = draw_seeds(rng, 1)
    return grow_trees(table, target, classes, [weight], settings, seeds, keep_index=True)[0]


def draw_seeds(rng: np.random.Generator, n_trees: int) -> np.ndarray:
    """One seed for each tree. Asking for more trees does not change the first seeds."""
    return rng.integers(2**63, size=n_trees)


def grow_trees(
    table: RankedTable,
    target: np.ndarray,
    classes: np.ndarray | None,
    weights: Sequence[np.ndarray],
    settings: Settings,
    seeds: np.ndarray,
    keep_index: bool = False,
) -> list[Tree]:
    """Grow one tree for each array of row weights and its seed, all in one batch.

    In regression each tree may have its own ``target``, in an array of shape (trees, rows).
    """
    batch = Batch(table, target, classes, weights, settings, seeds)
    if settings.chance_correction:
        batch.least_share = least_shares(batch)
    if settings.max_leaf_nodes is None:
        kept = grow_level_wise(batch)
    else:
        kept = [grow_leaf_wise(batch, root, settings.max_leaf_nodes) for root in batch.roots]
    return assemble(batch, kept, keep_index)


def grow_level_wise(batch: Batch) -> list[np.ndarray]:
    """Split every node of the newest level, in every tree, until none can be split."""
    levels = [batch.roots]
    while len(split := split_nodes(batch, levels[-1])):
        levels.append(batch.children(split).ravel())
    return levels


def grow_leaf_wise(batch: Batch, root: int, max_leaf_nodes: int) -> np.ndarray:
    """Split the leaf that removes the most impurity, until the tree has enough leaves."""
    kept, newest = [root], np.array([root])
    waiting: list[tuple[float, int, int]] = []
    while True:
        # Each new leaf is split on trial. Its children join the tree only if its turn comes.
        split = split_nodes(batch, newest)
        batch.nodes["stop"][split] = Stop.MAX_LEAF_NODES
        removed = batch.gain(split) * batch.nodes["weight"][split]
        for node, amount in zip(split.tolist(), removed, strict=True):
            rounded = float(f"{amount:.10e}")  # rounding breaks no tie: the oldest leaf wins
            heapq.heappush(waiting, (-rounded, kept.index(node, -2), node))
        if not waiting or len(kept) == 2 * max_leaf_nodes - 1:
            return np.array(kept)
        node = heapq.heappop(waiting)[-1]
        batch.nodes["stop"][node] = Stop.NOT_A_LEAF
        newest = batch.children(node)
        kept += newest.tolist()
