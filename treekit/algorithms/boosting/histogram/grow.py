"""Grow one tree from the rows' gradients and hessians, best split first."""

import heapq
from dataclasses import dataclass
from typing import Any

import numpy as np

from treekit.algorithms.boosting.histogram.search import Search, Split
from treekit.algorithms.boosting.histogram.table import BinnedColumn, BinnedTable, Histogram
from treekit.tree.table import Stop


@dataclass(slots=True)
class Node:
    """``total`` is the sum of the node's pairs. Only a leaf keeps its ``rows``."""

    rows: np.ndarray
    total: complex
    depth: int
    stop: Stop = Stop.MAX_LEAF_NODES  # what is left if the node never gets its turn
    split: Split | None = None
    children: tuple["Node", ...] = ()


def grow(search: Search, rows: np.ndarray, pairs: np.ndarray) -> list[Node]:
    """Grow a tree on these rows, and return its nodes in breadth-first order."""
    table, settings = search.table, search.settings
    waiting: list[tuple[float, int, Node, Split, Histogram]] = []
    root = Node(rows, pairs.take(rows).sum(), depth=0)
    newest = [(root, table.histogram(rows, pairs))] if may_split(root, search) else []
    n_leaves, n_searched = 1, 0
    while True:
        for node, histogram in newest:
            split = search.best_split(histogram, node.rows, node.total, pairs)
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
        wanted = [may_split(child, search) for child in node.children]
        newest = []
        if any(wanted) and n_leaves != settings.max_leaf_nodes:
            both = zip(node.children, child_histograms(node, histogram, table, pairs), strict=True)
            newest = [child for child, is_wanted in zip(both, wanted, strict=True) if is_wanted]


def may_split(node: Node, search: Search) -> bool:
    """Whether the node is worth a search. If it is not, note why."""
    settings = search.settings
    if node.depth == settings.max_depth:
        node.stop = Stop.MAX_DEPTH
    elif len(node.rows) < 2 * settings.min_samples_leaf:
        node.stop = Stop.TOO_FEW_ROWS
    elif node.total.imag < 2 * search.min_hessian:
        node.stop = Stop.NO_SPLIT
    else:
        return True
    return False


def divide(node: Node, split: Split, table: BinnedTable) -> None:
    """Hand the node's rows to two new children."""
    left = split.goes_left.take(table.features[split.feature].bin_of_row.take(node.rows))
    # The totals are added afresh. The search's running sum multiplies the parent's rounding error
    # by the number of features, and handing that on would multiply it again at every level.
    node.children = (
        Node(node.rows.compress(left), split.sums[split.goes_left].sum(), node.depth + 1),
        Node(node.rows.compress(~left), split.sums[~split.goes_left].sum(), node.depth + 1),
    )
    node.split, node.stop, node.rows = split, Stop.NOT_A_LEAF, np.empty(0, dtype=np.intp)


def child_histograms(
    node: Node, histogram: Histogram, table: BinnedTable, pairs: np.ndarray
) -> tuple[Histogram, Histogram]:
    """Add up only the smaller child's rows. The larger child's histogram is what remains."""
    left, right = (child.rows for child in node.children)
    if len(left) <= len(right):
        smaller = table.histogram(left, pairs)
        return smaller, histogram.without(smaller)
    smaller = table.histogram(right, pairs)
    return histogram.without(smaller), smaller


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
        feature[i], column = split.feature, table.features[split.feature]
        if column.has_missing and split.counts[-1]:
            gap_branch[i] = not split.goes_left[-1]
        if column.edges is None:
            bins = column.bin_of_category
            codes = split.counts[bins].nonzero()[0]
            branch = ~split.goes_left[bins[codes]]
            routes.append(np.column_stack([np.full(len(codes), i), codes, branch]))
        else:
            threshold[i], above[i] = cut_between_bins(split, column)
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


def cut_between_bins(split: Split, column: BinnedColumn) -> tuple[float, float]:
    """The threshold and the next training value. Both are infinite if only missing values part."""
    assert column.edges is not None
    n_known = column.n_bins - column.has_missing
    n_left = np.count_nonzero(split.goes_left[:n_known])
    if column.has_missing and not split.counts[n_left:n_known].any():
        return np.inf, np.inf
    return column.edges.cuts[n_left - 1], column.edges.above[n_left - 1]
