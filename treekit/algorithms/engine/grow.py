"""Decide which nodes to split next: all of them (level-wise) or the best one (leaf-wise)."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import chain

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
        kept = grow_leaf_wise(batch, settings.max_leaf_nodes - 1)
    return assemble(batch, kept, keep_index)


def grow_level_wise(batch: Batch) -> list[np.ndarray]:
    """Split every node of the newest level, in every tree, until none can be split."""
    kept, waiting = [batch.roots], batch.roots
    while len(waiting):
        is_split, retry = split_nodes(batch, waiting)
        kept.append(batch.children(waiting.compress(is_split)).ravel())
        waiting = np.concatenate([kept[-1], waiting.compress(retry)])
    return kept


def grow_leaf_wise(batch: Batch, n_splits: int) -> list[np.ndarray]:
    """In each tree, split the leaf that removes the most impurity, ``n_splits`` times.

    One node at a time would be slow. So whole levels are split on trial, and the turns are played
    out afterwards. A split's *priority* is the least that it or any split above it removes. If
    ``n_splits`` others in its tree have a higher one, its turn never comes and the trial ends.
    """
    waiting, limit = batch.roots, np.full(len(batch.roots), np.inf)  # each one's parent's priority
    hopeful, priority = np.empty(0, dtype=np.intp), np.empty(0)
    while len(waiting):
        is_split, retry = split_nodes(batch, waiting)
        split, n_old = waiting.compress(is_split), len(hopeful)
        batch.nodes["stop"][split] = Stop.MAX_LEAF_NODES
        hopeful = np.append(hopeful, split)
        priority = np.append(priority, np.minimum(removed(batch, split), limit.compress(is_split)))
        stays = among_highest(priority, batch.nodes["tree"][hopeful], n_splits)
        children = batch.children(split.compress(stays[n_old:]))
        waiting = np.append(children, waiting.compress(retry))
        limit = np.append(
            np.tile(priority[n_old:].compress(stays[n_old:]), 2), limit.compress(retry)
        )
        hopeful, priority = hopeful.compress(stays), priority.compress(stays)

    columns = removed(batch, hopeful), *batch.children(hopeful)
    rows = zip(*(column.tolist() for column in columns), strict=True)
    trials = dict(zip(hopeful.tolist(), rows, strict=True))
    turns = (take_turns(root, trials, n_splits) for root in batch.roots.tolist())
    made = np.fromiter(chain.from_iterable(turns), dtype=np.intp)
    batch.nodes["stop"][made] = Stop.NOT_A_LEAF
    return [batch.roots, batch.children(made).ravel()]


def removed(batch: Batch, ids: np.ndarray) -> np.ndarray:
    """How much impurity these splits remove, to ten digits so that rounding breaks no tie."""
    digits, power = np.frexp(batch.gain(ids) * batch.nodes["weight"][ids])
    return np.ldexp(digits.round(10), power)


def among_highest(values: np.ndarray, group: np.ndarray, count: int) -> np.ndarray:
    """Whether fewer than ``count`` values of its group are higher than each value."""
    size = np.bincount(group)
    if count == 0 or size.max(initial=0) <= count:
        return np.full(len(values), count > 0)
    in_order = values.take(np.lexsort((values, group)))
    lowest = in_order.take(size.cumsum() - np.minimum(size, count), mode="clip")
    return values >= lowest.take(group)


def take_turns(
    root: int, trials: dict[int, tuple[float, int, int]], n_splits: int
) -> Iterator[int]:
    """Yield the nodes to split, given each trial's amount removed and children. Best leaf first."""
    waiting: list[tuple[float, int, int]] = []
    newest = [root]
    for turn in range(n_splits):
        for node in newest:
            if node in trials:  # in a tie the oldest leaf wins, and a left child has the lower id
                heapq.heappush(waiting, (-trials[node][0], turn, node))
        if not waiting:
            return
        node = heapq.heappop(waiting)[-1]
        yield node
        newest = list(trials[node][1:])
