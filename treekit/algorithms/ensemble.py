"""Many trees' predictions, and how they are counted."""

from collections.abc import Sequence

import numpy as np

from treekit.tree.table import Tree
from treekit.tree.walk import walk_together


def vote_matrix(trees: Sequence[Tree], values: np.ndarray) -> np.ndarray:
    """Each tree's encoded prediction for each encoded row, shape (trees, rows)."""
    votes = np.empty((len(trees), len(values)), dtype=trees[0].prediction.dtype)
    for group, rows, leaves in walk_together(trees, values):
        votes[group, rows] = np.concatenate([tree.prediction for tree in trees[group]]).take(leaves)
    return votes


def mean_output(trees: Sequence[Tree], values: np.ndarray) -> np.ndarray:
    """The mean over the trees of ``leaf_outputs`` for encoded rows, shape (rows, outputs)."""
    total = np.zeros((len(values), n_outputs(trees[0])))
    for group, rows, leaves in walk_together(trees, values):
        root = 0
        for tree, found in zip(trees[group], leaves, strict=True):
            add_outputs(total[rows], tree, found - root)
            root += tree.n_nodes
    return total / len(trees)


def n_outputs(tree: Tree) -> int:
    """One output for each class, or one in all for a regression tree."""
    return 1 if tree.classes is None else len(tree.classes)


def leaf_outputs(tree: Tree, leaves: np.ndarray) -> np.ndarray:
    """These leaves' class shares, or in regression their means. Shape (leaves, outputs)."""
    if tree.classes is None:
        return tree.value.take(leaves)[:, None]
    if len(leaves) > tree.n_nodes:  # divide whichever is the shorter
        return (tree.value / tree.weight[:, None]).take(leaves, axis=0)
    return tree.value.take(leaves, axis=0) / tree.weight.take(leaves)[:, None]


def add_outputs(total: np.ndarray, tree: Tree, leaves: np.ndarray) -> None:
    """Add ``leaf_outputs`` to total (leaves, outputs)."""
    if total.shape[1] > 2 and not tree.impurity.take(leaves).any():
        # A pure leaf's shares are a single 1, and most leaves of a full tree are pure.
        cell = np.arange(0, total.size, total.shape[1]) + tree.prediction.take(leaves)
        total.reshape(-1)[cell] += 1
    else:
        total += leaf_outputs(tree, leaves)


def count_votes(votes: np.ndarray, n_classes: int, weights: np.ndarray | None = None) -> np.ndarray:
    """Count votes (voters, rows) for class positions, giving shape (rows, classes).

    ``weights`` has one weight per vote, or broadcasts to that.
    """
    n_rows = votes.shape[1]
    cell = votes + np.arange(0, n_rows * n_classes, n_classes)
    flat = None if weights is None else np.broadcast_to(weights, votes.shape).ravel()
    return np.bincount(cell.ravel(), flat, n_rows * n_classes).reshape(n_rows, n_classes)
