"""Test each training row on the trees that left it out."""

from collections.abc import Sequence

import numpy as np
from sklearn.metrics import r2_score

from treekit.algorithms.ensemble import leaf_outputs, n_outputs
from treekit.algorithms.forest import Samples
from treekit.tree.impurity import heaviest_class
from treekit.tree.table import Tree
from treekit.tree.walk import find_leaves


def out_of_bag_outputs(trees: Sequence[Tree], samples: Samples, values: np.ndarray) -> np.ndarray:
    """Each training row's mean class shares, or mean prediction, over the trees that left it out.

    The shape is (rows, outputs), with NaN for a row that no tree left out.
    """
    total, n_trees = np.zeros((len(values), n_outputs(trees[0]))), np.zeros(len(values))
    for number, tree in enumerate(trees):
        rows = np.flatnonzero(samples.left_out(number))
        total[rows] += leaf_outputs(tree, find_leaves(tree, values[rows]))
        n_trees[rows] += 1
    return total / np.where(n_trees > 0, n_trees, np.nan)[:, None]


def error_and_score(
    outputs: np.ndarray, target: np.ndarray, weight: np.ndarray, is_regression: bool
) -> tuple[float, float]:
    """The error rate and accuracy, or the mean squared error and R squared, where not NaN."""
    tested = (weight > 0) & ~np.isnan(outputs[:, 0])
    if not tested.any():
        raise ValueError("No tree left a row out, so oob_score needs more rows or more trees.")
    outputs, target, weight = outputs[tested], target[tested], weight[tested]
    if is_regression:
        error = float(np.average((outputs[:, 0] - target) ** 2, weights=weight))
        return error, float(r2_score(target, outputs[:, 0], sample_weight=weight))
    error = float(np.average(heaviest_class(outputs) != target, weights=weight))
    return error, 1 - error
