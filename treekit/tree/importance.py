"""How much of a tree's impurity each feature removed."""

import numpy as np

from treekit.tree.impurity import TOLERANCE
from treekit.tree.table import Tree


def impurity_removed(tree: Tree) -> np.ndarray:
    """The impurity that each feature's splits removed, per unit of training weight. (features,)"""
    total = tree.weight * tree.impurity
    removed = total - np.bincount(tree.parent[1:], total[1:], tree.n_nodes)
    useful = ~tree.leaf & (removed > TOLERANCE * total)
    return np.bincount(tree.feature[useful], removed[useful], len(tree.columns)) / tree.weight[0]


def impurity_importance(tree: Tree) -> np.ndarray:
    """Each feature's share of the impurity that the tree removed. All 0 if it removed none."""
    return as_shares(impurity_removed(tree))


def as_shares(amounts: np.ndarray) -> np.ndarray:
    return amounts / (amounts.sum() or 1.0)
