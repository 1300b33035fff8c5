"""Breiman's importance: shuffle a feature among the rows that a tree left out."""

from typing import Any

import numpy as np
import pandas as pd

from treekit.algorithms.unwrap import unwrap
from treekit.columns.alignment import check_aligned
from treekit.columns.parameters import make_rng
from treekit.columns.targets import as_series, encode_numbers, encode_weights
from treekit.tree.table import Tree
from treekit.tree.walk import find_leaves

CELLS_AT_ONCE = 2**21


def oob_importance(
    forest: Any, X: Any, y: Any, *, sample_weight: Any = None, random_state: Any = 0
) -> pd.Series:
    """Out-of-bag permutation importance, which needs no test rows.

    Each tree is tested on the rows that it left out, before and after one feature is shuffled
    among them. The feature's importance is the rise in the tree's error, averaged over the trees.
    The error is the share of wrong predictions, or in regression the mean squared error.

    Parameters
    ----------
    forest
        A fitted forest. For a Pipeline, the features are those that the forest gets.
    X, y, sample_weight
        What it was fitted on, in the same order.
    random_state
        Seeds the shuffles.

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("kyphosis")
    >>> oob_importance(tk.ForestClassifier(random_state=0).fit(X, y), X, y).idxmax()
    'Start'
    """
    inner = unwrap(forest)
    if not hasattr(inner.model, "out_of_bag"):
        raise TypeError(
            f"Only a forest leaves rows out of the bag, and this is a {type(inner.model).__name__}."
            " Use scikit-learn's permutation_importance on test rows."
        )
    trees, left_out = inner.model.trees_, inner.model.out_of_bag()
    values = trees[0].columns.encode(inner.transform(X))
    check_aligned(X, y)
    check_aligned(X, sample_weight, ("X", "sample_weight"))
    check_training_rows(trees[0], values, left_out[0])
    target, weight = (
        read_target(trees[0], y, len(values)),
        encode_weights(sample_weight, len(values)),
    )

    rng = make_rng(random_state)
    rises = [
        rise_in_error(tree, values[rows], target[rows], weight[rows], rng)
        for tree, rows in zip(trees, left_out & (weight > 0), strict=True)
        if rows.any()
    ]
    if not rises:
        raise ValueError("No tree left a row out. Fit the forest with bootstrap=True.")
    names = inner.named(trees[0].columns).names
    return pd.Series(np.mean(rises, axis=0), names, name="rise in out-of-bag error when shuffled")


def check_training_rows(tree: Tree, values: np.ndarray, left_out: np.ndarray) -> None:
    """Other rows, or another order, would pass rows that a tree has seen as out-of-bag."""
    if len(values) == len(left_out):
        sizes = np.bincount(find_leaves(tree, values[~left_out]), minlength=tree.n_nodes)
        if np.array_equal(sizes[tree.leaf], tree.size[tree.leaf]):
            return
    raise ValueError(
        f"X must be the {len(left_out)} rows that the forest was fitted on, in the same order. "
        "For test rows, use scikit-learn's permutation_importance."
    )


def read_target(tree: Tree, y: Any, n_rows: int) -> np.ndarray:
    """y as the tree predicts it: numbers, or positions among its classes."""
    if tree.classes is None:
        return encode_numbers(y, n_rows)
    labels = as_series(y, n_rows)
    positions = pd.Index(tree.classes).get_indexer(labels)
    if positions.min() < 0:
        raise ValueError(
            f"y holds {labels.tolist()[positions.argmin()]!r}, but the forest's classes are "
            f"{tree.classes.tolist()}. Pass the labels that it was fitted on."
        )
    return np.asarray(positions)


def rise_in_error(
    tree: Tree, values: np.ndarray, target: np.ndarray, weight: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """One tree's error on these rows with each feature shuffled, less its error as they are."""

    def errors(tables: np.ndarray) -> np.ndarray:  # (tables, rows, features) to (tables,)
        predicted = tree.predict_encoded(np.concatenate(tables)).reshape(len(tables), -1)
        loss = (predicted - target) ** 2 if tree.classes is None else predicted != target
        return np.average(loss, axis=1, weights=weight)

    rise, before = np.zeros(values.shape[1]), errors(values[None])
    used, step = np.unique(tree.feature[~tree.leaf]), max(1, CELLS_AT_ONCE // values.size)
    for first in range(0, len(used), step):
        features = used[first : first + step]
        tables = np.repeat(values[None], len(features), axis=0)
        for table, feature in zip(tables, features, strict=True):
            table[:, feature] = rng.permutation(table[:, feature])
        rise[features] = errors(tables) - before
    return rise
