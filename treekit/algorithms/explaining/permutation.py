"""Breiman's importance: shuffle a feature among the rows that a tree left out."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import TargetEncoder

from treekit.algorithms.forest import Samples
from treekit.algorithms.metrics import encode_like
from treekit.algorithms.unwrap import Unwrapped, unwrap
from treekit.columns.alignment import check_aligned
from treekit.columns.parameters import make_rng
from treekit.columns.targets import encode_weights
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
    trees, left_out, samples = inner.model.trees_, inner.model.out_of_bag(), inner.model._samples
    check_aligned(X, y)
    check_aligned(X, sample_weight, ("X", "sample_weight"))
    values, target = training_rows(inner, samples, X, y)
    # A row that fewer trees leave out counts for more in those that do.
    chance = samples.chance_left_out()
    weight = encode_weights(sample_weight, len(values)) / chance.clip(min=1e-12)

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


def training_rows(inner: Unwrapped, samples: Samples, X: Any, y: Any) -> tuple[np.ndarray, ...]:
    """The encoded values and target. Other rows would pass rows that a tree saw as out-of-bag."""
    tree, drawn = inner.model.trees_[0], samples.weights(0)
    values = tree.columns.encode(inner.transform(X))
    target = encode_like(tree.classes, y, len(values), "y")
    parts = [part for step in inner.steps for part in (step, *step.get_params().values())]
    if len(values) == len(drawn):
        if any(isinstance(part, TargetEncoder) for part in parts):
            # Its transform would leak each row's own target. In training it used random folds, so
            # new folds stand in for those, and only y can show that these are the same rows.
            steps = make_pipeline(*map(clone, inner.steps))
            values, is_same = tree.columns.encode(steps.fit_transform(X, y)), True
        else:
            sizes = np.bincount(find_leaves(tree, values[drawn > 0]), minlength=tree.n_nodes)
            is_same = np.array_equal(sizes[tree.leaf], tree.size[tree.leaf])
        some = enumerate(inner.model.trees_[:10])
        if is_same and all(has_root(each, samples.weights(i), target) for i, each in some):
            return values, target
    raise ValueError(
        f"X and y must be the {len(drawn)} rows that the forest was fitted on, in the same order. "
        "For test rows, use scikit-learn's permutation_importance."
    )


def has_root(tree: Tree, weight: np.ndarray, target: np.ndarray) -> bool:
    """Whether the tree's root holds the mean or the class counts of these weighted targets."""
    if tree.classes is None:
        return abs(np.average(target, weights=weight) - tree.value[0]) <= 1e-9 * abs(target).max()
    return np.allclose(np.bincount(target, weight, len(tree.classes)), tree.value[0], atol=0)


def rise_in_error(
    tree: Tree, values: np.ndarray, target: np.ndarray, weight: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """One tree's error on these rows with each feature shuffled, less its error as they are."""

    def errors(tables: np.ndarray) -> np.ndarray:  # (tables, rows, features) to (tables,)
        predicted = tree.predict_encoded(np.concatenate(tables)).reshape(len(tables), -1)
        loss = (predicted - target) ** 2 if tree.classes is None else predicted != target
        return np.average(loss, axis=1, weights=weight)

    share = weight / weight.sum()
    rise, before = np.zeros(values.shape[1]), errors(values[None])
    used, step = np.unique(tree.feature[~tree.leaf]), max(1, CELLS_AT_ONCE // values.size)
    for first in range(0, len(used), step):
        features = used[first : first + step]
        tables = np.repeat(values[None], len(features), axis=0)
        for table, feature in zip(tables, features, strict=True):
            x = table[:, feature]  # with weights, a heavy row lends its value more often
            x[:] = rng.choice(x, len(x), p=share) if np.ptp(share) else rng.permutation(x)
        rise[features] = errors(tables) - before
    return rise
