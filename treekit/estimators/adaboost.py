"""AdaBoost, with trees grown by the engine."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from scipy.special import softmax
from sklearn.utils.validation import check_is_fitted

from treekit.algorithms.boosting.adaboost import adaboost
from treekit.algorithms.engine import grow_tree
from treekit.columns.parameters import check_n_estimators, check_number, make_rng
from treekit.estimators.base import StagedClassifier, progress_bar
from treekit.estimators.training import Growing, read_settings, read_training
from treekit.tree.importance import as_shares, impurity_importance


@dataclass(eq=False, repr=False, kw_only=True)
class AdaBoostClassifier(Growing, StagedClassifier):
    """A weighted vote of small trees, each grown with more weight on the last one's mistakes.

    This is SAMME, which is Freund and Schapire's AdaBoost for two classes. With K classes, a tree
    whose weighted error is e gets a say of log((1 - e) / e) + log(K - 1). X may hold numbers, text,
    booleans, dates and missing values.

    Parameters
    ----------
    n_estimators : int
        The most rounds. They end early at a tree that is perfect or no better than guessing.
    learning_rate : float
        Multiplies each tree's say: above 0, and at most 2.
    criterion, max_depth, min_samples_leaf, max_features, max_leaf_nodes, chance_correction
        As in ``TreeClassifier``, but ``max_depth`` is 1 by default. Many classes need deeper trees.
    random_state : int or numpy.random.Generator, optional
        Matters only with ``max_features``.
    progress : bool
        Show a progress bar if the fit lasts more than three seconds.

    Attributes
    ----------
    trees_ : list of Tree
    estimator_weights_, estimator_errors_ : ndarray
        Each tree's say, and its weighted error.
    classes_, feature_importances_ : ndarray

    Examples
    --------
    >>> X, y = [[1], [2], [3], [4], [5]], ["a", "a", "b", "b", "a"]
    >>> model = AdaBoostClassifier(3).fit(X, y)
    >>> model.estimator_errors_.round(2).tolist()
    [0.2, 0.25, 0.17]
    >>> ["".join(labels) for labels in model.staged_predict(X)]
    ['aabbb', 'aabbb', 'aabba']
    """

    n_estimators: int = field(default=50, kw_only=False)
    learning_rate: float = 1.0
    criterion: str = "gini"
    max_depth: int | None = 1
    progress: bool = True

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Play the rounds. ``sample_weight`` gives the rows' weights in the first one."""
        check_n_estimators(self.n_estimators)
        check_number("learning_rate", self.learning_rate, 0, 2, above=True)
        training = read_training(self, X, y, sample_weight)
        table, labels, classes = training.table, training.target, training.classes
        settings, rng = read_settings(self, len(table.columns)), make_rng(self.random_state)
        run = adaboost(
            lambda weight: grow_tree(table, labels, classes, weight, settings, rng),
            table.values,
            labels,
            training.weight,
            len(np.unique(labels[training.weight > 0])),
            self.learning_rate,
        )
        rounds = list(progress_bar(self.n_estimators, self.progress, run))
        self.trees_ = [played.tree for played in rounds]
        self.estimator_errors_ = np.array([played.error for played in rounds])
        self.estimator_weights_ = np.array([played.say for played in rounds])
        self._remember(table.columns, classes)
        return self

    @property
    def feature_importances_(self) -> np.ndarray:
        """The mean of the trees' importances, weighted by their says."""
        check_is_fitted(self)
        each = np.array([impurity_importance(tree) for tree in self.trees_])
        return as_shares(self.estimator_weights_ @ each)

    def decision_function(self, X: Any) -> np.ndarray:
        """Each class's total say (rows, classes) or, for two, the second's less the first's."""
        return as_decision(self._scores(X))

    def staged_decision_function(self, X: Any) -> Iterator[np.ndarray]:
        """``decision_function`` after one round, after two, and so on."""
        return map(as_decision, self._staged_scores(X))

    def _add_stages(self, values: np.ndarray) -> Iterator[np.ndarray]:
        """Each class's total say (rows, classes) after each round."""
        totals, rows = np.zeros((len(values), len(self.classes_))), np.arange(len(values))
        for tree, say in zip(self.trees_, self.estimator_weights_, strict=True):
            totals[rows, tree.predict_encoded(values)] += say
            yield totals.copy()

    def _probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Those that the exponential loss implies."""
        return np.asarray(softmax(scores, axis=1))


def as_decision(totals: np.ndarray) -> np.ndarray:
    return totals[:, 1] - totals[:, 0] if totals.shape[1] == 2 else totals
