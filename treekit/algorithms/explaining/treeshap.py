"""The exact Shapley values of one tree, without listing the subsets of its features.

The game is that of Lundberg and others (2020). At a split on a known feature a row takes its own
branch. At a split on an unknown one it takes every branch, in proportion to the training weight.

Each leaf is a small game of its own, among the features on its path. For one of them, let z be the
part of a row that gets past its splits when it is unknown, and o the part when it is known, which
is 0 or 1. The part that arrives is a product of one such factor for each feature.

To take the features in a random order, give each a random time from 0 to 1. When feature i comes
at time t, each other feature is already known with chance t, so i's Shapley value is

    leaf's value * (o_i - z_i) * integral over t of the product over j != i of (t o_j + (1 - t) z_j)

With d features that is a polynomial of degree d - 1, which Gauss-Legendre quadrature integrates
exactly from d / 2 points, rounded up.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from treekit.tree.table import Tree
from treekit.tree.walk import branch_taken

CELLS_AT_ONCE = 2**18
# An empty branch takes this share, so that it has a logarithm.
SMALLEST_SHARE = 1e-200


class Paths(NamedTuple):
    """The way to each leaf, with a slot for each different feature on it.

    ``feature`` and ``z`` have shape (leaves, slots). A spare slot has z = 1 and no steps, so it
    changes nothing. ``steps`` (leaves * slots, nodes) marks the nodes that a slot's splits lead to.
    """

    feature: np.ndarray
    z: np.ndarray
    steps: csr_array


def tree_shap(tree: Tree, leaf_values: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Shapley values (rows, features, outputs) for encoded rows (rows, features).

    ``leaf_values`` has shape (leaves, outputs).
    """
    (n_rows, n_features), n_outputs = values.shape, leaf_values.shape[1]
    result = np.zeros((n_rows, n_features * n_outputs))
    if tree.n_nodes > 1 and leaf_values.any():
        paths = paths_to_leaves(tree)
        payout = payouts(paths, leaf_values, n_features)
        step = max(8, CELLS_AT_ONCE // paths.z.size)
        for first in range(0, n_rows, step):
            rows = slice(first, first + step)
            o = paths.steps @ turned_away(tree, values[rows]) == 0
            credit = slot_credits(paths.z, o.reshape(*paths.z.shape, -1))
            result[rows] = (payout @ credit.reshape(o.shape)).T
    return result.reshape(n_rows, n_features, n_outputs)


def paths_to_leaves(tree: Tree) -> Paths:
    """Climb from every leaf to the root, and group the steps by their feature."""
    node = np.flatnonzero(tree.leaf)
    leaf, climbed = np.arange(len(node)), []
    while len(node):
        climbed.append((leaf, node))
        node = tree.parent[node]
        leaf, node = leaf[node > 0], node[node > 0]
    leaf, node = np.concatenate(climbed, axis=1)
    parent, n_features = tree.parent[node], len(tree.columns)

    pairs, pair = np.unique(leaf * np.int64(n_features) + tree.feature[parent], return_inverse=True)
    owner, feature = np.divmod(pairs, n_features)
    slot = np.arange(len(pairs)) - owner.searchsorted(owner)
    shape = tree.n_leaves, slot.max() + 1
    place = owner * shape[1] + slot
    features, z = np.zeros(shape, dtype=np.intp), np.ones(shape)
    features.flat[place] = feature
    np.multiply.at(z.reshape(-1), place[pair], tree.weight[node] / tree.weight[parent])
    marks = np.ones(len(node), dtype=np.float32)
    steps = csr_array((marks, (place[pair], node)), shape=(z.size, tree.n_nodes))
    return Paths(features, z.clip(min=SMALLEST_SHARE), steps)


def turned_away(tree: Tree, values: np.ndarray) -> np.ndarray:
    """1 where a row, if it stood at a node's parent, would go elsewhere. Shape (nodes, rows)."""
    inner = np.flatnonzero(~tree.leaf)
    node = inner.repeat(len(values))
    branch = branch_taken(tree, node, values.T[tree.feature[inner]].ravel())
    child = np.where(branch < 0, tree.heaviest_child[node], tree.left[node] + branch)
    away = np.ones((tree.n_nodes, len(values)), dtype=np.float32)
    away[child.reshape(len(inner), -1), np.arange(len(values))] = 0
    return away


def slot_credits(z: np.ndarray, o: np.ndarray) -> np.ndarray:
    """Shapley values in each leaf's game, if its value is 1. Like o, (leaves, slots, rows)."""
    t, width = quadrature((z.shape[1] + 1) // 2)
    if_off = z[:, :, None] * (1 - t)  # a slot's factor at each t, (leaves, slots, points)
    if_on = if_off + t
    # As logarithms, the product over the slots is one matrix product: (leaves, points, rows).
    product = np.log(if_on / if_off).transpose(0, 2, 1) @ o.astype(float)
    product += np.log(if_off).sum(axis=1)[:, :, None]
    np.exp(product, out=product)
    # Divide each slot's own factor out again, and multiply by o - z. Where o is 0, z cancels.
    gained = (width * (1 - z[:, :, None]) / if_on) @ product
    lost = (-width / (1 - t)) @ product
    return np.where(o, gained, lost[:, None])


def payouts(paths: Paths, leaf_values: np.ndarray, n_features: int) -> csr_array:
    """What a slot's credit is worth to its feature, shape (features * outputs, leaves * slots)."""
    (n_leaves, n_slots), n_outputs = paths.z.shape, leaf_values.shape[1]
    leaf, output = leaf_values.nonzero()
    to = paths.feature[leaf] * n_outputs + output[:, None]
    slots = leaf[:, None] * n_slots + np.arange(n_slots)
    return csr_array(
        (leaf_values[leaf, output].repeat(n_slots), (to.ravel(), slots.ravel())),
        shape=(n_features * n_outputs, n_leaves * n_slots),
    )


@cache
def quadrature(n_points: int) -> tuple[np.ndarray, np.ndarray]:
    """Gauss-Legendre points and their weights, for an integral from 0 to 1."""
    points, weights = np.polynomial.legendre.leggauss(n_points)
    return (points + 1) / 2, weights / 2
