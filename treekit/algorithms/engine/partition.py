"""Make the chosen splits: move each node's rows to its children, and record the rule."""

import numpy as np

from treekit.algorithms.engine.block import Block
from treekit.algorithms.engine.draws import child_keys
from treekit.algorithms.engine.scores import Cuts
from treekit.tree.nodes import Stop
from treekit.tree.slices import lengths, ranges


def partition(block: Block, feature: np.ndarray, ranks: np.ndarray, cuts: Cuts) -> None:
    """Split the nodes that have a cut, given their feature (nodes,) and its ranks (rows,)."""
    batch, has_cut = block.batch, cuts.score > 0
    split = has_cut.nonzero()[0]
    parents = block.nodes.take(split)
    goes_right = ranks > block.spread(cuts.rank.astype(ranks.dtype))
    if block.table.has_missing:
        is_missing = ranks == block.table.missing_rank
        goes_right &= ~(is_missing & block.spread(cuts.missing_left))
        has_any = np.logical_or.reduceat(is_missing, block.start)
        parents["gap_branch"] = np.where(has_any, ~cuts.missing_left, -1).take(split)
    moves = block.spread(has_cut)
    left, right = (moves & ~goes_right).nonzero()[0], (moves & goes_right).nonzero()[0]
    order = np.concatenate([left, right])  # all the left children, then all the right ones

    n_left = lengths(left.searchsorted(block.start.take(split)), len(left))
    children = batch.new_nodes(2 * len(split))
    sides = children.reshape(2, -1)
    sides["tree"], sides["depth"] = parents["tree"], parents["depth"] + 1
    size = np.concatenate([n_left, parents["size"] - n_left])
    begin = np.concatenate([parents["begin"], parents["begin"] + n_left])
    children["begin"], children["size"] = begin, size
    if block.settings.is_random:
        children["key"] = child_keys(parents["key"])
    batch.index[ranges(begin, size)] = block.entry.take(order)
    ids = batch.describe_newest(size, block.target.take(order), block.given_weight.take(order))

    parents["left"], parents["right"] = ids.reshape(2, -1)
    parents["stop"], parents["feature"] = Stop.NOT_A_LEAF, feature.take(split)
    parents["below"], parents["above"] = cuts.low.take(split), cuts.high.take(split)
    batch.nodes.put(block.ids.take(split), parents)
    if block.table.n_categories[feature].any():
        record_routes(block, feature, has_cut, goes_right)


def record_routes(
    block: Block, feature: np.ndarray, has_cut: np.ndarray, goes_right: np.ndarray
) -> None:
    """Note which way each category went, at the nodes that were split on categories."""
    rows = block.spread(has_cut & block.table.columns.is_category[feature]).nonzero()[0]
    node = block.node.take(rows)
    code = block.values(feature.take(node), rows)
    known = ~np.isnan(code)
    # Among categories a missing value has a place of its own, and not the highest rank.
    block.batch.nodes["gap_branch"][block.ids[node[~known]]] = goes_right[rows[~known]]
    # Each (node, category, branch) becomes one 64-bit number, which is quicker to sort.
    n_codes = block.table.n_categories.max()
    keys = node[known].astype(np.int64) * n_codes + code[known].astype(np.int64)
    keys = np.sort(2 * keys + goes_right[rows[known]])
    keys = keys[np.diff(keys, prepend=-1) > 0]  # several times as fast as np.unique
    node, category = np.divmod(keys // 2, n_codes)
    block.batch.routes.append(np.column_stack([block.ids[node], category, keys % 2]))
