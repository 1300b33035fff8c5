"""Deal a batch's finished nodes out to one Tree per tree."""

from itertools import pairwise
from typing import Any

import numpy as np

from treekit.algorithms.engine.batch import Batch
from treekit.tree.nodes import route_key
from treekit.tree.slices import sort_within
from treekit.tree.table import Stop, Tree
from treekit.tree.thresholds import midpoint


def assemble(batch: Batch, levels: list[np.ndarray], keep_index: bool) -> list[Tree]:
    """Build the trees from the ids of the nodes that they keep, in any order."""
    ids = breadth_first(batch, np.concatenate(levels))
    position = np.full(batch.n_nodes, len(ids))  # a node that is not kept goes after the end
    position[ids] = np.arange(len(ids))
    if batch.classes is None:
        value = batch.nodes["mean"][ids]
    else:
        # Class weights are most of a forest's memory, and float32 holds counts below 2**24 exactly.
        counts = batch.weight.dtype == np.uint8 and batch.nodes["weight"][batch.roots].max() < 2**24
        dtype = np.float32 if counts and not keep_index else np.float64
        value = np.zeros((len(ids) + 1, len(batch.classes)), dtype)
        cells = value.ravel()
        for node, label, weight in batch.class_weights:
            cells[position.take(node) * len(batch.classes) + label] = weight
    routes = np.concatenate(batch.routes)
    routes[:, 0] = position[routes[:, 0]]
    routes = routes.take(route_key(routes[:, 0], routes[:, 1]).argsort(), axis=0)

    trees = []
    for first, last in pairwise([*position[batch.roots].tolist(), len(ids)]):
        own_routes = routes[slice(*routes[:, 0].searchsorted([first, last]))] - [first, 0, 0]
        nodes = batch.nodes.take(ids[first:last])
        trees.append(as_tree(batch, nodes, value[first:last], own_routes, keep_index))
    return trees


def breadth_first(batch: Batch, ids: np.ndarray) -> np.ndarray:
    """Sort nodes by tree, then by depth, then from left to right."""
    begin, depth = batch.nodes["begin"][ids], batch.nodes["depth"][ids].astype(np.int64)
    tree = batch.nodes["tree"][ids].astype(np.int64)
    return ids.take(((tree * (depth.max() + 1) + depth) * len(batch.index) + begin).argsort())


def thresholds(batch: Batch, below: np.ndarray, above: np.ndarray) -> np.ndarray:
    """The midpoints, or the drawn values. One is infinite if a side holds only missing values."""
    between = below if batch.settings.splitter == "random" else midpoint(below, above)
    if batch.table.has_missing:
        return np.select([np.isnan(above), np.isnan(below)], [np.inf, -np.inf], between)
    return between


def as_tree(
    batch: Batch, nodes: np.ndarray, value: np.ndarray, routes: np.ndarray, keep_index: bool
) -> Tree:
    """One tree from its nodes in breadth-first order, where every split adds the next two."""
    inner = nodes["stop"] == Stop.NOT_A_LEAF
    leaves = (~inner).nonzero()[0]
    right = 2 * inner.cumsum(dtype=np.int32)
    arrays: dict[str, Any] = {
        name: nodes[name].copy() for name in ("feature", "size", "weight", "impurity", "stop")
    }
    arrays |= {"left": right - 1, "right": right}
    for name in ("left", "right", "feature"):
        arrays[name][leaves] = -1
    arrays["threshold"], arrays["above"] = np.full((2, len(nodes)), np.nan)
    cut = inner.nonzero()[0]
    cut = cut.compress(~batch.table.columns.is_category[arrays["feature"].take(cut)])
    below, above = nodes["below"][cut], nodes["above"][cut]
    arrays["threshold"][cut], arrays["above"][cut] = thresholds(batch, below, above), above
    if batch.table.has_missing:
        arrays["gap_branch"] = np.where(inner, nodes["gap_branch"], -1)
    if keep_index:
        first, size = nodes["begin"][0], nodes["size"][0]
        begin = nodes["begin"] - first
        # A stable partition of 0, 1, 2... leaves each leaf's rows in rising order.
        index = sort_within(batch.row.take(batch.index[first : first + size]), begin[leaves])
        arrays |= {"begin": begin, "end": begin + nodes["size"], "index": index}
    return Tree(
        columns=batch.table.columns,
        classes=batch.classes,
        criterion=batch.settings.criterion,
        value=value,
        routes=routes[inner[routes[:, 0]]],
        **arrays,
    )
