"""Every tree model, written in one way: a start, plus a number from one leaf of each tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from treekit.tree.table import Tree


@dataclass(frozen=True)
class TreeSum:
    """``start`` plus, for each tree, what its leaf ``holds`` times the tree's matrix in ``scales``.

    There is one output for each class, or a single one in regression. ``start`` has shape
    (outputs,), and ``scales`` (trees, numbers in a leaf, outputs). ``quantity`` names the sum.
    """

    trees: list[Tree]
    holds: Literal["value", "shares", "vote"]
    scales: np.ndarray
    start: np.ndarray
    classes: np.ndarray | None
    quantity: str

    def terms(self) -> Iterator[tuple[Tree, np.ndarray]]:
        """Each tree, and what each of its leaves adds, shape (leaves, outputs)."""
        for tree, scale in zip(self.trees, self.scales, strict=True):
            if self.holds == "vote":
                yield tree, scale[tree.prediction[tree.leaf]]
            else:
                held = tree.shares if self.holds == "shares" else tree.value[:, None]
                yield tree, held[tree.leaf] @ scale


def as_tree_sum(model: Any) -> TreeSum:
    """Describe a Tree, a list of trees or a fitted estimator that is not wrapped."""
    if hasattr(model, "stages_"):
        return boosted(model)
    is_list = isinstance(model, list | tuple)
    trees = list(model if is_list else getattr(model, "trees_", [getattr(model, "tree_", model)]))
    if not trees or not all(isinstance(tree, Tree) for tree in trees):
        raise TypeError(
            f"This needs a treekit tree, forest or boosting model, not a {type(model).__name__}."
        )
    if hasattr(model, "estimator_weights_"):
        return weighted_vote(model)
    classes = trees[0].classes
    n_outputs = 1 if classes is None else len(classes)
    start = np.zeros(n_outputs)
    mean = np.broadcast_to(np.eye(n_outputs) / len(trees), (len(trees), n_outputs, n_outputs))
    if classes is None:
        return TreeSum(trees, "value", mean, start, None, "prediction")
    if is_list:  # as ``predict_ensemble`` counts them
        return TreeSum(trees, "vote", mean, start, classes, "vote share")
    return TreeSum(trees, "shares", mean, start, classes, "probability")


def boosted(model: Any) -> TreeSum:
    """Gradient boosting adds up before the sigmoid or the softmax, so that is where it is a sum."""
    classes = getattr(model, "classes_", None)
    spread, quantity = np.eye(len(model.start_)), "prediction" if classes is None else "raw score"
    if classes is not None and len(classes) == 2:
        spread, quantity = np.array([[-1.0, 1.0]]), "log-odds"
    scales = np.tile(model.learning_rate_ * spread, (len(model.stages_), 1))[:, None]
    return TreeSum(model.trees_, "value", scales, model.start_ @ spread, classes, quantity)


def weighted_vote(model: Any) -> TreeSum:
    """AdaBoost: a vote adds the tree's say to a class. Of two classes, it takes from the other."""
    classes, says = model.classes_, model.estimator_weights_[:, None, None]
    spread, quantity = np.eye(len(classes)), "total say"
    if len(classes) == 2:
        spread, quantity = 2 * spread - 1, "log-odds"
    return TreeSum(model.trees_, "vote", says * spread, np.zeros(len(classes)), classes, quantity)
