"""Test each training row on the trees that left it out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.metrics import r2_score

from treekit.algorithms.ensemble import leaf_outputs, n_outputs
from treekit.algorithms.forest import Samples
from treekit.tree.impurity import heaviest_class
from treekit.tree.table import Tree
from treekit.tree.walk import find_leaves


def out_of_bag_figures(
    trees: Sequence[Tree], samples: Samples, values: np.ndarray, y: np.ndarray, weight: np.ndarray
) -> dict[str, Any]:
    """A forest's ``oob_`` attributes. A row that no tree left out gets NaN, and is not scored."""
    total, n_trees = np.zeros((len(values), n_outputs(trees[0]))), np.zeros(len(values))
    for number, tree in enumerate(trees):
        rows = np.flatnonzero(samples.left_out(number))
        total[rows] += leaf_outputs(tree, find_leaves(tree, values[rows]))
        n_trees[rows] += 1
    outputs = total / np.where(n_trees > 0, n_trees, np.nan)[:, None]
    tested = (weight > 0) & (n_trees > 0)
    if not tested.any():
        raise ValueError("No tree left a row out, so oob_score needs more rows or more trees.")
    y, weight = y[tested], weight[tested]
    if trees[0].classes is None:
        error = float(np.average((outputs[tested, 0] - y) ** 2, weights=weight))
        score = float(r2_score(y, outputs[tested, 0], sample_weight=weight))
        return {"oob_error_": error, "oob_score_": score, "oob_prediction_": outputs[:, 0]}
    error = float(np.average(heaviest_class(outputs[tested]) != y, weights=weight))
    return {"oob_error_": error, "oob_score_": 1 - error, "oob_decision_function_": outputs}
