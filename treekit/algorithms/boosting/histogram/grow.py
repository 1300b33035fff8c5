"""Grow one tree from the rows' gradients and hessians, best split first."""

import heapq
from dataclasses import dataclass
from typing import Any

import numpy as np

from treekit.algorithms.boosting.histogram.search import Search, Split
from treekit.algorithms.boosting.histogram.table import BinnedTable, Histogram
from treekit.tree.table import Stop


@dataclass(slots=True)
class Node:
    """``hessian`` is the node's H. Only a leaf keeps its ``rows``."""

    rows: np.ndarray
    hessian: float
    depth: int
    stop: Stop = Stop.MAX_LEAF_NODES  # what is left if the node never gets its turn
    split: Split | None = None
    children: tuple["Node", ...] = ()


def grow(search: Search, rows: np.ndarray, pairs: np.ndarray) -> list[Node]:
    """Grow a tree on these rows, and return its nodes in breadth-first order."""
    table, settings = search.table, search.settings
    waiting: list[tuple[float, int, Node, Split, Histogram]] = []
    root = Node(rows, pairs.imag[rows].sum(), depth=0)
    newest = [(root, table.histogram(rows, pairs))] if may_split(root, search) else []
    n_leaves, n_searched = 1, 0
    while True:
        for node, histogram in newest:
            split = search.best_split(histogram, node.rows, pairs)
            n_searched += 1  # of two gains that are equal but for rounding, the older goes first
            if split is None:
                node.stop = Stop.NO_SPLIT
            elif split.gain < settings.min_split_gain:
                node.stop = Stop.MIN_GAIN
            else:
                # With no limit the order is free, and deepest first keeps few histograms waiting.
                urgency = float(f"{split.gain:.7e}") if settings.max_leaf_nodes else node.depth
                heapq.heappush(waiting, (-urgency, n_searched, node, split, histogram))
        if not waiting or n_leaves == settings.max_leaf_nodes:
            return breadth_first(root)

        _, _, node, split, histogram = heapq.heappop(waiting)
        divide(node, split, table)
        n_leaves += 1
        wanted = [child for child in node.children if may_split(child, search)]
        newest = []
        if wanted and n_leaves != settings.max_leaf_nodes:
            # Add up only the smaller child's rows. The larger child's histogram is what remains.
            left, right = node.children
            smaller = left if len(left.rows) <= len(right.rows) else right
            part = table.histogram(smaller.rows, pairs)
            newest = [(c, part if c is smaller else histogram.remove(part)) for c in wanted]


def may_split(node: Node, search: Search) -> bool:
    """Whether the node is worth a search. If it is not, note why."""
    settings = search.settings
    if node.depth == settings.max_depth:
        node.stop = Stop.MAX_DEPTH
    elif len(node.rows) < 2 * settings.min_samples_leaf:
        node.stop = Stop.TOO_FEW_ROWS
    elif node.hessian < 2 * search.min_hessian:
        node.stop = Stop.NO_SPLIT
    else:
        return True
    return False


def divide(node: Node, split: Split, table: BinnedTable) -> None:
    """Hand the node's rows to two new children."""
    column = table.features[split.feature]
    bins = column.bin_of_row.take(node.rows)
    left = bins <= split.last_bin if split.branches is None else split.branches.take(bins) == 0
    if split.gap_branch == 0:
        left |= bins == column.n_bins - 1
    node.children = (
        Node(node.rows.compress(left), split.left_hessian, node.depth + 1),
        Node(node.rows.compress(~left), node.hessian - split.left_hessian, node.depth + 1),
    )
    node.split, node.stop, node.rows = split, Stop.NOT_A_LEAF, np.empty(0, dtype=np.intp)


def breadth_first(root: Node) -> list[Node]:
    nodes = [root]
    for node in nodes:  # the list grows as the loop walks down it
        nodes += node.children
    return nodes


def split_arrays(nodes: list[Node], table: BinnedTable) -> dict[str, Any]:
    """The arrays of a Tree that say how its nodes are split, with bins turned back into values."""
    inner = np.array([node.split is not None for node in nodes])
    right = np.where(inner, 2 * inner.cumsum(), -1)
    feature, gap_branch = np.full((2, len(nodes)), -1)
    threshold, above = np.full((2, len(nodes)), np.nan)
    routes = [np.empty((0, 3), dtype=np.intp)]
    for i, node in enumerate(nodes):
        if (split := node.split) is None:
            continue
        feature[i], gap_branch[i] = split.feature, split.gap_branch
        column = table.features[split.feature]
        if split.branches is not None:
            branch = split.branches[column.bin_of_category]
            codes = (branch >= 0).nonzero()[0]
            routes.append(np.column_stack([np.full(len(codes), i), codes, branch[codes]]))
        elif (edges := column.edges) and split.last_bin < len(edges.cuts):
            threshold[i], above[i] = edges.cuts[split.last_bin], edges.above[split.last_bin]
        else:  # only the missing values go right
            threshold[i] = above[i] = np.inf
    return {
        "left": np.where(inner, right - 1, -1),
        "right": right,
        "feature": feature,
        "threshold": threshold,
        "above": above,
        "gap_branch": gap_branch if (gap_branch >= 0).any() else None,
        "routes": np.concatenate(routes),
        "stop": np.array([node.stop for node in nodes], dtype=np.int16),
    }
