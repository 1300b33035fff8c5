"""Gradient-boosted trees, grown by the engine."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from treekit.algorithms.boosting.friedman import boost
from treekit.algorithms.boosting.losses import LogLoss, SquaredError
from treekit.algorithms.ensemble import vote_matrix
from treekit.columns.parameters import check_n_estimators, check_number, make_rng
from treekit.estimators.base import Regressor, Staged, StagedClassifier, progress_bar
from treekit.estimators.training import Growing, read_settings, read_training
from treekit.tree.importance import as_shares, impurity_removed
from treekit.tree.table import Tree

STEPS_AT_ONCE = 2**20


@dataclass(eq=False, repr=False, kw_only=True)
class Boosting(Growing, Staged):
    """What the two boosting estimators share."""

    n_estimators: int = field(default=100, kw_only=False)
    learning_rate: float = 0.1
    subsample: float = 1.0
    max_depth: int | None = 3
    min_samples_split: int = 2
    progress: bool = True

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Add the stages one by one. A row of weight 2 counts as two rows."""
        self._check_stages()
        table, y, classes, weight, _ = read_training(self, X, y, sample_weight)
        settings = read_settings(self, len(table.columns), criterion="squared_error")
        loss: SquaredError | LogLoss
        if classes is None:
            # Measured from one of its own values, y + 1e9 gives the same residuals as y.
            loss, origin = SquaredError(), y[weight.argmax()]
            target = (y - origin)[:, None]
        else:
            loss, origin = LogLoss(len(classes)), 0.0
            target = loss.target(y)
        rng = make_rng(self.random_state)
        run = boost(table, target, weight, loss, settings, self.learning_rate, self.subsample, rng)
        self.stages_ = list(progress_bar(self.n_estimators, self.progress, run, target.shape[1]))
        self.learning_rate_ = self.learning_rate
        self.start_ = origin + loss.start(target, weight)
        self._remember(table.columns, classes)
        return self

    @property
    def trees_(self) -> list[Tree]:
        """Every tree, stage by stage."""
        check_is_fitted(self)
        return [tree for stage in self.stages_ for tree in stage]

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each feature's share of the residuals' variance that all the trees removed."""
        return as_shares(np.sum([impurity_removed(tree) for tree in self.trees_], axis=0))

    def _check_stages(self) -> None:
        check_n_estimators(self.n_estimators)
        # Above 2, every stage overshoots by more than it corrects, and the scores overflow.
        check_number("learning_rate", self.learning_rate, 0, 2, above=True)
        check_number("subsample", self.subsample, 0, 1, above=True)

    def _add_stages(self, values: np.ndarray) -> Iterator[np.ndarray]:
        total = np.zeros((len(values), len(self.start_)))
        trees, n_outputs = self.trees_, len(self.start_)
        step = n_outputs * max(1, STEPS_AT_ONCE // total.size)
        for first in range(0, len(trees), step):
            steps = vote_matrix(trees[first : first + step], values)
            for stage in steps.reshape(-1, n_outputs, len(values)):
                total += stage.T
                yield self.start_ + self.learning_rate_ * total


class BoostingRegressor(Regressor, Boosting):
    """Start from the mean, and add small trees that are each fitted to the residuals so far.

    X may hold numbers, text, booleans, dates and missing values. The loss is squared error.

    Parameters
    ----------
    n_estimators : int
        The number of stages. Too many overfit, so choose it with ``staged_predict``.
    learning_rate : float
        The share of each tree's prediction that is added: above 0, and at most 2.
    subsample : float
        The share of the rows that each stage draws, without replacement.
    max_depth, min_samples_split, min_samples_leaf, max_features, max_leaf_nodes, chance_correction
        As in ``TreeRegressor``, but ``max_depth`` is 3 by default.
    random_state : int or numpy.random.Generator, optional
        Matters only with ``subsample`` or ``max_features``.
    progress : bool
        Show a progress bar if the fit lasts more than three seconds.

    Attributes
    ----------
    start_ : ndarray
        The prediction before the first stage, shape (1,).
    trees_ : list of Tree
        One per stage. Their predictions are not yet multiplied by the learning rate.
    feature_importances_ : ndarray

    Examples
    --------
    >>> X, ages = [[10, 1], [10, 0], [50, 1], [50, 0]], [14, 16, 24, 26]
    >>> model = BoostingRegressor(2, learning_rate=1, max_depth=1).fit(X, ages)
    >>> [stage.tolist() for stage in model.staged_predict(X)]
    [[15.0, 15.0, 25.0, 25.0], [14.0, 16.0, 24.0, 26.0]]
    """

    def predict(self, X: Any) -> np.ndarray:
        """The start, plus the learning rate times the sum of the trees' predictions."""
        return self._scores(X)[:, 0]

    def staged_predict(self, X: Any) -> Iterator[np.ndarray]:
        """The predictions after one stage, after two, and so on."""
        return (scores[:, 0] for scores in self._staged_scores(X))


class BoostingClassifier(StagedClassifier, Boosting):
    """Boosting with log loss: the trees add up to scores, and the scores give probabilities.

    Each tree is fitted to the residuals y - p, and each leaf then takes one Newton step. Two
    classes need one tree per stage, for the log-odds of the second. More need one per class.
    The parameters are those of ``BoostingRegressor``.

    Training predictions equal scikit-learn's unless two different splits tie. Then the first
    feature wins here, and a random one there.

    Attributes
    ----------
    start_ : ndarray
        The scores before the first stage.
    stages_ : list of list of Tree
        Each stage's trees. A node's prediction is its step, before the learning rate.
    classes_, feature_importances_ : ndarray

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("penguins")
    >>> model = BoostingClassifier(20).fit(X[::3], y[::3])
    >>> model.score(X[1::3], y[1::3]) > 0.9
    True
    """

    def decision_function(self, X: Any) -> np.ndarray:
        """The second class's log-odds (rows,), or with more classes the scores (rows, classes)."""
        scores = self._scores(X)
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def _probabilities(self, scores: np.ndarray) -> np.ndarray:
        return LogLoss(len(self.classes_)).probabilities(scores)
