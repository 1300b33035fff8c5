"""The core's bagging and vote as public functions, which check their input."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from treekit.algorithms.plain import core
from treekit.algorithms.plain.growth import grow
from treekit.algorithms.plain.inputs import make_chooser, make_rule
from treekit.algorithms.plain.splits import by_name
from treekit.algorithms.plain.training import Training
from treekit.columns.parameters import check_n_estimators, make_rng
from treekit.tree.table import Tree


def bagging(
    X: Any,
    y: ArrayLike,
    n_trees: int = 150,
    max_features: int | float | str | None = None,
    *,
    criterion: str | Callable = "gini",
    min_impurity: float = 0.0,
    min_gain: float = 0.0,
    max_depth: int | None = None,
    min_samples_leaf: int = 1,
    splitrule: Any = "cumulative",
    random_state: Any = None,
) -> list[Tree]:
    """Grow each of ``n_trees`` trees on n rows drawn with replacement.

    ``max_features="sqrt"`` makes this a random forest. The other parameters are those of
    :func:`build_tree`. Each node draws the order of its features, so that ties do not always go to
    the first column. ``ForestClassifier`` does the same job many times faster.

    Returns
    -------
    list of Tree
        All have the same ``classes``. Each tree's ``index`` is its sample: positions in ``X``,
        with repeats.

    Examples
    --------
    >>> import treekit as tk
    >>> trees = bagging(*tk.load("kyphosis"), n_trees=3, random_state=0)
    >>> [len(tree.index) for tree in trees]
    [81, 81, 81]
    """
    data = Training.encode(X, y, "bagging")
    check_n_estimators(n_trees, "n_trees")
    rng = make_rng(random_state)
    rule = make_rule(by_name(splitrule), criterion, min_samples_leaf, data.classes, rng)
    choose = make_chooser(rule, max_features, len(data.columns), rng, shuffle=True)
    limits = min_impurity, min_gain, max_depth, min_samples_leaf

    def build(rows: np.ndarray, _: np.ndarray) -> Tree:
        return grow(data, np.sort(rows), choose, criterion, *limits)

    # The row numbers stand in for X, so that each tree can keep its sample as its index.
    return core.bagging(np.arange(len(data.y)), data.y, n_trees, build, rng)


def predict_ensemble(trees: Sequence[Tree], X: Any) -> np.ndarray:
    """Give each row the class that most trees vote for. The first in sorted order wins a tie.

    Examples
    --------
    >>> X, y = [[1], [2], [3], [7], [8], [9]], ["low"] * 3 + ["high"] * 3
    >>> predict_ensemble(bagging(X, y, n_trees=25, random_state=0), [[0], [10]]).tolist()
    ['low', 'high']
    """
    is_list = isinstance(trees, Sequence) and len(trees) > 0
    if not is_list or not all(isinstance(t, Tree) and t.classes is not None for t in trees):
        raise ValueError(
            "trees must be a list of at least one classification Tree, such as bagging returns."
        )
    votes = np.array([tree.predict(X) for tree in trees])  # (trees, rows)
    return core.vote(votes).astype(votes.dtype)
