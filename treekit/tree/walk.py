"""Send encoded rows down a tree, all of them one level at a time."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from treekit.tree.nodes import Nodes, route_key
from treekit.tree.slices import ranges

PAIRS_AT_ONCE = 2**15
ROWS_AT_ONCE = 2**13
CELLS_AT_ONCE = 2**21
STEPS_BETWEEN_CHECKS = 4


class Grove:
    """The tables of several trees, end to end, so that their rows can step down together.

    A leaf is its own left child here and no x is above its threshold, so a row that has arrived
    can go on stepping without leaving.
    """

    def __init__(self, trees: Sequence[Nodes]) -> None:
        self.trees, self.columns = trees, trees[0].columns
        n_nodes = np.array([tree.n_nodes for tree in trees])
        self.roots = n_nodes.cumsum() - n_nodes
        self.offset = self.roots.repeat(n_nodes)
        self.feature = np.concatenate([tree.feature for tree in trees], dtype=np.intp)
        self.threshold = np.concatenate([tree.threshold for tree in trees])
        self.left = np.concatenate([tree.left for tree in trees], dtype=np.intp)
        self.inner = self.left >= 0
        self.left += self.offset
        leaves = (~self.inner).nonzero()[0]
        self.left[leaves] = leaves

    def leaves(self, values: np.ndarray) -> np.ndarray:
        """The leaf of each row of values (rows, columns) in each tree, shape (trees, rows)."""
        cells = values.ravel()
        has_missing, has_categories = bool(np.isnan(cells.min())), self.columns.is_category.any()
        node = found = self.roots.repeat(len(values))
        row_start = np.tile(np.arange(0, cells.size, values.shape[1]), len(self.roots))
        pair = np.arange(len(node))
        while len(node):
            for _ in range(STEPS_BETWEEN_CHECKS):
                cell = self.feature.take(node)
                cell += row_start
                x = cells.take(cell)
                child = self.left.take(node)
                child += x > self.threshold.take(node)
                if has_missing:  # x > threshold is false for NaN, so it has not moved yet
                    child += np.isnan(x) * self.missing_step.take(node)
                if has_categories:
                    self._reroute(node, x, child)
                node = child
            found[pair] = node
            walking = self.inner.take(node).nonzero()[0]
            node, row_start, pair = node.take(walking), row_start.take(walking), pair.take(walking)
        return found.reshape(len(self.roots), -1)

    def _reroute(self, node: np.ndarray, x: np.ndarray, child: np.ndarray) -> None:
        """Correct the child of each pair that met a split on categories."""
        odd = (self.splits_categories.take(node) & ~np.isnan(x)).nonzero()[0]
        if len(odd):
            node = node.take(odd)
            branch = branch_taken(self, node, x.take(odd))
            child[odd] = np.where(branch < 0, self.heaviest[node], self.left[node] + branch)

    @cached_property
    def splits_categories(self) -> np.ndarray:
        return self.inner & self.columns.is_category[self.feature]

    @cached_property
    def missing_step(self) -> np.ndarray:
        """How far from the left child a missing value goes at each node. 0 at a leaf."""
        unclaimed = self.heaviest - self.left
        return np.where(self.gap_branch < 0, unclaimed, self.gap_branch) * self.inner

    @cached_property
    def heaviest(self) -> np.ndarray:
        return np.concatenate([tree.heaviest_child for tree in self.trees]) + self.offset

    @cached_property
    def gap_branch(self) -> np.ndarray:
        return np.concatenate(
            [np.full(t.n_nodes, -1) if t.gap_branch is None else t.gap_branch for t in self.trees]
        )

    @cached_property
    def routes(self) -> np.ndarray:
        trees = zip(self.trees, self.roots, strict=True)
        return np.concatenate([tree.routes + [root, 0, 0] for tree, root in trees])

    @cached_property
    def route_keys(self) -> np.ndarray:
        return route_key(self.routes[:, 0], self.routes[:, 1])


def walk_together(
    trees: Sequence[Nodes], values: np.ndarray
) -> Iterator[tuple[slice, slice, np.ndarray]]:
    """Yield (which trees, which rows, the leaves in their Grove) in pieces that fit the cache."""
    n_rows = max(1, min(len(values), CELLS_AT_ONCE // values.shape[1]))
    at_once = min(n_rows, ROWS_AT_ONCE)
    n_trees = PAIRS_AT_ONCE // at_once
    for first_row in range(0, len(values), n_rows):
        rows = slice(first_row, first_row + n_rows)
        chunk = np.ascontiguousarray(values[rows])
        for first_tree in range(0, len(trees), n_trees):
            group = slice(first_tree, first_tree + n_trees)
            grove = Grove(trees[group])
            pieces = [grove.leaves(chunk[i : i + at_once]) for i in range(0, len(chunk), at_once)]
            yield group, rows, np.hstack(pieces)


def find_leaves(tree: Nodes, values: np.ndarray) -> np.ndarray:
    """The leaf of each row of values (rows, columns)."""
    leaves = np.empty(len(values), dtype=np.intp)
    for _, rows, found in walk_together([tree], values):
        leaves[rows] = found[0]
    return leaves


def branch_taken(tree: Nodes | Grove, node: np.ndarray, x: np.ndarray) -> np.ndarray:
    """The branch that each x takes at its inner node, or -1 if none claims it. All (rows,)."""
    branch = (x > tree.threshold[node]).astype(np.intp)
    missing = np.isnan(x)
    by_category = np.flatnonzero(tree.columns.is_category[tree.feature[node]] & ~missing)
    if len(by_category):
        known, wanted = tree.route_keys, route_key(node[by_category], x[by_category])
        nearest = np.searchsorted(known, wanted).clip(max=len(known) - 1)
        branch[by_category] = np.where(known[nearest] == wanted, tree.routes[nearest, 2], -1)
    branch[missing] = -1 if tree.gap_branch is None else tree.gap_branch[node[missing]]
    return branch


def divide_rows(tree: Nodes, values: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Send a row that no branch claims down all of them, in proportion to their weights.

    Returns the row, the leaf and the fraction of the row, for each piece that reaches a leaf.
    """
    rows = np.arange(len(values))
    node, fraction = np.zeros_like(rows), np.ones(len(rows))
    arrived = []
    while len(rows):
        done = tree.left[node] < 0
        arrived.append((rows[done], node[done], fraction[done]))
        rows, node, fraction = rows[~done], node[~done], fraction[~done]
        branch = branch_taken(tree, node, values[rows, tree.feature[node]])
        pieces = np.where(branch < 0, tree.right[node] - tree.left[node] + 1, 1)
        child = ranges(tree.left[node] + branch.clip(min=0), pieces)
        share = tree.weight[child] / tree.weight[node].repeat(pieces)
        fraction = fraction.repeat(pieces) * np.where((branch < 0).repeat(pieces), share, 1)
        rows, node = rows.repeat(pieces), child
    rows, node, fraction = (np.concatenate(parts) for parts in zip(*arrived, strict=True))
    return rows, node, fraction


def leaf_shares(tree: Nodes, values: np.ndarray) -> np.ndarray:
    """The class shares that each row ends with, shape (rows, classes)."""
    shares = tree.shares
    if not tree.divides_rows:
        return shares[find_leaves(tree, values)]
    rows, leaves, fraction = divide_rows(tree, values)
    total = np.zeros((len(values), shares.shape[1]))
    np.add.at(total, rows, fraction[:, None] * shares[leaves])
    return total
