"""The engine's unit of work: split each of these nodes, or say why it is a leaf."""

import numpy as np

from treekit.algorithms.engine.batch import Batch
from treekit.algorithms.engine.block import Block
from treekit.algorithms.engine.draws import draw_features
from treekit.algorithms.engine.search import CELLS_AT_ONCE, search
from treekit.tree.impurity import TOLERANCE
from treekit.tree.nodes import Stop
from treekit.tree.slices import ranges

# NumPy takes several times as long over an enum as over a plain integer.
NOT_A_LEAF, NO_SPLIT = int(Stop.NOT_A_LEAF), int(Stop.NO_SPLIT)
# A node that has failed looks through this many features for one that varies, if its rows are few.
LOOK_AHEAD = 64


def split_nodes(batch: Batch, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Search each node's next features. Return two masks: the nodes that split, and those to retry.

    A node that none of its features could split may have others left. It is retried along with the
    next level, which costs far less than a search of its own. Any other node is a leaf.
    """
    nodes = batch.nodes.take(ids)
    batch.nodes["stop"][ids] = stop = reasons_to_stop(batch, nodes)
    # Nodes of like width and size share a block, so that little of its arrays is padding.
    likeness = nodes["width"].astype(np.int64) << 32 | nodes["size"]  # by width, and then by size
    for kind in (False, True) if batch.may_be_uneven else (False,):
        chosen = ((stop == NO_SPLIT) & (nodes["is_uneven"] == kind)).nonzero()[0]
        if len(chosen):
            waiting = ids.take(chosen.take(likeness.take(chosen).argsort()))
            search(batch, waiting, next_features(batch, waiting))

    stop = batch.nodes["stop"][ids]
    is_split, retry = stop == NOT_A_LEAF, stop == NO_SPLIT
    if retry.any():
        retry[retry] = has_more_to_try(batch, ids.compress(retry))
    if batch.settings.min_gain > 0:
        split = ids.compress(is_split)
        gain = batch.gain(split) + rounding(batch, batch.nodes["impurity"][split])
        batch.nodes["stop"][split[gain < batch.settings.min_gain]] = Stop.MIN_GAIN
        is_split[is_split] = gain >= batch.settings.min_gain
    return is_split, retry


def rounding(batch: Batch, impurity: np.ndarray) -> np.ndarray | float:
    """How far rounding may have moved an impurity. A variance has units, so it is relative."""
    return TOLERANCE * impurity if batch.classes is None else TOLERANCE


def reasons_to_stop(batch: Batch, nodes: np.ndarray) -> np.ndarray:
    """Why each node is a leaf so far: NO_SPLIT, unless a rule forbids even looking for one."""
    settings, impurity = batch.settings, nodes["impurity"]
    stop = np.full(len(nodes), NO_SPLIT, dtype=np.int8)
    fewest_rows = max(settings.min_samples_split, 2 * settings.min_samples_leaf)
    stop[nodes["size"] < fewest_rows] = Stop.TOO_FEW_ROWS
    if settings.max_depth is not None:
        stop[nodes["depth"] >= settings.max_depth] = Stop.MAX_DEPTH
    if settings.min_impurity > 0:
        stop[impurity <= settings.min_impurity + rounding(batch, impurity)] = Stop.MIN_IMPURITY
    stop[impurity <= 0] = Stop.PURE
    return stop


def next_features(batch: Batch, ids: np.ndarray) -> np.ndarray:
    """The features to try at each node, shape (slots, nodes)."""
    n_features, n_slots = len(batch.table.columns), batch.settings.max_features
    if n_slots is None:
        in_order = np.arange(n_features, dtype=np.min_scalar_type(n_features))
        return in_order[:, None].repeat(len(ids), axis=1)
    features = draw_features(batch.nodes["key"][ids], n_features, n_slots)
    if len(again := batch.nodes["tried"][ids].nonzero()[0]):
        features[:, again] = further_features(batch, ids.take(again), n_slots)
    return features


def further_features(batch: Batch, ids: np.ndarray, n_slots: int) -> np.ndarray:
    """The next features of nodes that have failed before, passing over some sure to fail too."""
    block, n_features = Block(batch, ids), len(batch.table.columns)
    n_tries = max(1, min(LOOK_AHEAD, n_features, CELLS_AT_ONCE // block.n_rows) // n_slots)
    # If too few features are left, the last one fills the spare slots.
    slots = np.minimum(block.nodes["tried"] + np.arange(n_tries * n_slots)[:, None], n_features - 1)
    ahead = draw_features(block.nodes["key"], n_features, slots.max() + 1)[slots, block.each_node]
    ranks = block.ranks(ahead)
    varies = np.maximum.reduceat(ranks, block.start, 1) > np.minimum.reduceat(ranks, block.start, 1)
    varies[-1] = True  # the last try is made whatever it holds
    passed = varies.argmax(axis=0) // n_slots * n_slots
    batch.nodes["tried"][ids] += passed
    return ahead[passed + np.arange(n_slots)[:, None], block.each_node]


def has_more_to_try(batch: Batch, ids: np.ndarray) -> np.ndarray:
    """Count a failed search of these nodes, and say whether another could succeed. (nodes,)"""
    n_features = len(batch.table.columns)
    batch.nodes["tried"][ids] += batch.settings.max_features or n_features
    has_features = batch.nodes["tried"][ids] < n_features
    if not has_features.any():
        return has_features
    size = batch.nodes["size"][ids]
    rows = batch.row.take(batch.index.take(ranges(batch.nodes["begin"][ids], size)))
    kind, start = batch.table.row_kind.take(rows), size.cumsum() - size
    return has_features & (np.minimum.reduceat(kind, start) < np.maximum.reduceat(kind, start))
