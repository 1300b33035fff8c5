"""One binary tree (CART), grown by the engine."""

from dataclasses import dataclass
from typing import Any, Self

from sklearn.base import clone
from sklearn.utils import Bunch

from treekit.algorithms.engine import grow_tree
from treekit.algorithms.pruning import pruning_path
from treekit.columns.parameters import make_rng
from treekit.estimators.base import Regressor, SingleTree, SingleTreeClassifier
from treekit.estimators.training import Growing, read_settings, read_training


@dataclass(eq=False, repr=False, kw_only=True)
class EngineTree(Growing, SingleTree):
    """What the two tree estimators share."""

    splitter: str = "best"
    min_samples_split: int = 2
    min_impurity: float = 0.0
    min_gain: float = 0.0
    ccp_alpha: float = 0.0

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the tree. A row of weight 2 counts as two rows, and one of weight 0 is left out."""
        table, target, classes, weight, _ = read_training(self, X, y, sample_weight)
        settings = read_settings(self, len(table.columns))
        self._keep(grow_tree(table, target, classes, weight, settings, make_rng(self.random_state)))
        return self

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> Bunch:
        """The ``ccp_alphas`` at which the tree shrinks, and its leaves' total ``impurities``."""
        full = clone(self).set_params(ccp_alpha=0).fit(X, y, sample_weight).tree_
        path = pruning_path(full, self.ccp_cost)
        return Bunch(ccp_alphas=path["alpha"].to_numpy(), impurities=path["cost"].to_numpy())


@dataclass(eq=False, repr=False, kw_only=True)
class TreeClassifier(SingleTreeClassifier, EngineTree):
    """A binary classification tree. X may hold numbers, text, dates and missing values.

    Parameters
    ----------
    criterion : "gini" or "entropy"
    splitter : "best" or "random"
        Try every cut of each candidate feature, or one cut at the value of a random row.
    max_depth : int, optional
        The most splits on any path.
    min_samples_split, min_samples_leaf : int
        The fewest rows in a node that is split, and in each child. Both count rows, not weight.
    max_features : "sqrt", "log2", int or float, optional
        How many features each node draws. By default it takes all of them in column order.
    max_leaf_nodes : int, optional
        Grow leaf-wise, best split first, up to this many leaves.
    min_impurity : float
        A node with at most this impurity is a leaf.
    min_gain : float
        A split must lower its node's impurity by at least this much.
    ccp_alpha : float
    ccp_cost : "impurity" or "misclassification"
        Cost-complexity pruning: one more leaf must remove ``ccp_alpha`` of this cost to be kept.
    chance_correction : bool
        A column with more than 10 categories gains a lot by luck alone. By default only the part of
        its gain that is more than chance counts, and with no such part it cannot split the node.
        False compares the plain gains, and then an ID column wins.
    class_weight : dict or "balanced", optional
        Multiplies each row's weight. "balanced" gives every class the same total.
    random_state : int or numpy.random.Generator, optional
        Matters only with ``max_features`` or random cuts.

    Attributes
    ----------
    tree_ : Tree
    classes_ : ndarray
    feature_importances_ : ndarray

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("penguins")
    >>> model = tk.TreeClassifier(max_leaf_nodes=3).fit(X, y)
    >>> model.predict(X.iloc[[0, 200]]).tolist()
    ['Adelie', 'Gentoo']
    """

    criterion: str = "gini"
    ccp_cost: str = "impurity"
    class_weight: dict[Any, float] | str | None = None


@dataclass(eq=False, repr=False, kw_only=True)
class TreeRegressor(Regressor, EngineTree):
    """A binary regression tree. A node's impurity is its variance, and a leaf predicts its mean.

    The parameters and attributes are those of ``TreeClassifier``, without the classes and
    ``ccp_cost``.

    Examples
    --------
    >>> import treekit as tk
    >>> model = tk.TreeRegressor(max_depth=1).fit([[1], [2], [3], [4]], [14, 16, 24, 26])
    >>> print(model.tree_)
    x0 <= 2.5: 15 (2 rows)
    x0 > 2.5: 25 (2 rows)
    """

    criterion: str = "squared_error"
