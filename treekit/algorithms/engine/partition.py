"""Make the chosen splits: move each node's rows to its children, and record the rule."""

import numpy as np

from treekit.algorithms.engine.block import Block
from treekit.algorithms.engine.draws import child_keys
from treekit.algorithms.engine.scores import Cuts
from treekit.tree.slices import lengths, ranges
from treekit.tree.table import Stop
from treekit.tree.thresholds import midpoint


def partition(block: Block, feature: np.ndarray, ranks: np.ndarray, cuts: Cuts) -> None:
    """Split the nodes that have a cut, given their feature (nodes,) and its ranks (rows,)."""
    batch, has_cut = block.batch, cuts.score > 0
    split = has_cut.nonzero()[0]
    if len(split) == 0:
        return
    moves = block.spread(has_cut)
    goes_right = ranks > block.spread(cuts.rank.astype(ranks.dtype))
    left, right = (moves & ~goes_right).nonzero()[0], (moves & goes_right).nonzero()[0]
    order = np.concatenate([left, right])  # all the left children, then all the right ones

    parents = block.nodes.take(split)
    n_left = lengths(left.searchsorted(block.start.take(split)), len(left))
    begin = np.concatenate([parents["begin"], parents["begin"] + n_left])
    size = np.concatenate([n_left, parents["size"] - n_left])
    depth = np.concatenate([parents["depth"]] * 2) + 1
    batch.index[ranges(begin, size)] = block.entry.take(order)
    children = batch.add_nodes(
        begin,
        size,
        depth,
        np.tile(parents["tree"], 2),
        child_keys(parents["key"]),
        block.target.take(order),
        block.given_weight.take(order),
    )

    low, high = cuts.low.take(split), cuts.high.take(split)
    parents["left"], parents["right"] = children.reshape(2, -1)
    parents["stop"], parents["feature"] = Stop.NOT_A_LEAF, feature.take(split)
    parents["threshold"], parents["above"] = threshold(block, low, high), high
    batch.nodes.put(block.ids.take(split), parents)
    if block.table.has_gaps or not block.table.columns.all_numbers:
        record_routes(block, feature, moves.nonzero()[0], goes_right)


def threshold(block: Block, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """The midpoint, or the drawn value. It is infinite where one side holds only gaps."""
    between = low if block.settings.splitter == "random" else midpoint(low, high)
    if block.table.has_gaps:
        return np.select([np.isnan(high), np.isnan(low)], [np.inf, -np.inf], between)
    return between


def record_routes(
    block: Block, feature: np.ndarray, moved: np.ndarray, goes_right: np.ndarray
) -> None:
    """Note which way gaps and categories went, for the rows at the positions ``moved``."""
    nodes, node, branch = block.batch.nodes, block.node[moved], goes_right[moved]
    x = block.values(feature[node], moved)
    gap = np.isnan(x)
    nodes["gap_branch"][block.ids[node[gap]]] = branch[gap]
    is_category = block.table.columns.is_category[feature]
    nodes["threshold"][block.ids[is_category]] = np.nan
    seen = is_category[node] & ~gap
    n_codes = max(1, block.table.n_categories.max())
    # Each (node, category, branch) becomes one 64-bit number, which is quicker to sort.
    keys = node[seen].astype(np.int64) * n_codes + x[seen].astype(np.int64)
    keys = np.unique(2 * keys + branch[seen])
    node, category = np.divmod(keys // 2, n_codes)
    block.batch.routes.append(np.column_stack([block.ids[node], category, keys % 2]))
