"""Bagging and random forests, grown by the engine."""

import warnings
from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.metrics import r2_score
from sklearn.utils.validation import check_is_fitted

from treekit.algorithms.ensemble import count_votes, vote_matrix
from treekit.algorithms.forest import Samples, grow_forest
from treekit.columns.parameters import (
    check_choice,
    check_number,
    count_features,
    make_rng,
)
from treekit.estimators.base import Classifier, Regressor, TableEstimator, progress_bar
from treekit.estimators.training import Training, check_n_estimators, read_settings, read_training
from treekit.tree.importance import mean_importance

VOTES_AT_ONCE = 2**22


class Forest(TableEstimator):
    """What the two forest estimators share."""

    n_estimators: int
    max_features: str | float | None
    ccp_alpha: float
    bootstrap: bool
    oob_score: bool
    n_jobs: int | None
    random_state: Any
    progress: bool

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the trees. A row's weight in a tree is ``sample_weight`` times its draws."""
        self._check_parameters()
        training = table, target, classes, weight, _ = read_training(self, X, y, sample_weight)
        n_features = len(table.columns)
        settings = read_settings(
            self, n_features, max_features=count_features(self.max_features, n_features)
        )
        seeds = make_rng(self.random_state).integers(2**63, size=self.n_estimators)
        samples = Samples(weight, seeds, self.bootstrap)
        trees = []
        with progress_bar(self.n_estimators, self.progress) as bar:
            for batch in grow_forest(
                table, target, classes, samples, settings, self.ccp_alpha, self.n_jobs
            ):
                trees += batch
                bar.update(len(batch))

        for name in [name for name in vars(self) if name.startswith("oob_") and name[-1] == "_"]:
            delattr(self, name)
        self.trees_, self._samples = trees, samples
        self._remember(table.columns, classes)
        if self.oob_score:
            self._score_out_of_bag(training)
        return self

    def votes(self, X: Any) -> np.ndarray:
        """The vote matrix: each tree's prediction for each row of X, shape (trees, rows)."""
        values = self._encode(X)
        return self.trees_[0].labels(vote_matrix(self.trees_, values))

    def out_of_bag(self) -> np.ndarray:
        """Whether each tree left out each training row, shape (trees, training rows).

        Every tree leaves out a row whose weight is 0.
        """
        check_is_fitted(self)
        return np.array([self._samples.weights(tree) == 0 for tree in range(len(self.trees_))])

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each feature's share of the impurity removed, averaged over the trees."""
        check_is_fitted(self)
        return mean_importance(self.trees_)

    def _check_parameters(self) -> None:
        check_n_estimators(self.n_estimators)
        check_number("ccp_alpha", self.ccp_alpha, 0)
        for name in ("bootstrap", "oob_score", "progress"):
            check_choice(name, getattr(self, name), (True, False))
        if self.n_jobs is not None and (not isinstance(self.n_jobs, Integral) or self.n_jobs == 0):
            raise ValueError(f"n_jobs must be a count, -1 for all or None, not {self.n_jobs!r}.")
        if self.oob_score and not self.bootstrap:
            raise ValueError("oob_score needs bootstrap=True: without it no row is left out.")

    def _total_votes(self, values: np.ndarray) -> np.ndarray:
        """Add up all trees' votes on encoded rows, a chunk of rows at a time."""
        step = max(1, VOTES_AT_ONCE // len(self.trees_))
        chunks = (values[first : first + step] for first in range(0, len(values), step))
        return np.concatenate([self._tally(vote_matrix(self.trees_, chunk)) for chunk in chunks])

    def _tally(self, votes: np.ndarray) -> np.ndarray:
        """Votes (trees, rows) as class counts (rows, classes), or in regression a sum (rows, 1)."""
        classes = self.trees_[0].classes
        return votes.sum(axis=0)[:, None] if classes is None else count_votes(votes, len(classes))

    def _score_out_of_bag(self, training: Training) -> None:
        """Judge each row by the trees that left it out. A row that none left out is not judged."""
        table, target, classes, _, sample_weight = training
        total = np.zeros((len(target), 1 if classes is None else len(classes)))
        n_votes = np.zeros(len(target))
        for number, tree in enumerate(self.trees_):
            rows = np.flatnonzero(self._samples.weights(number) == 0)
            total[rows] += self._tally(tree.predict_encoded(table.values[rows])[None])
            n_votes[rows] += 1
        mean = total / np.where(n_votes > 0, n_votes, np.nan)[:, None]
        weight = sample_weight * (n_votes > 0)
        judged = weight > 0
        self.oob_score_ = self.oob_error_ = np.nan
        if classes is None:
            self.oob_prediction_ = mean[:, 0]
        else:
            self.oob_decision_function_ = mean
        if not judged.any():
            warnings.warn("No tree left a row out, so the out-of-bag error is NaN.", stacklevel=3)
            return
        mean, target, weight = mean[judged], target[judged], weight[judged]
        if classes is None:
            self.oob_error_ = float(np.average((mean[:, 0] - target) ** 2, weights=weight))
            self.oob_score_ = float(r2_score(target, mean[:, 0], sample_weight=weight))
        else:
            self.oob_error_ = float(np.average(mean.argmax(axis=1) != target, weights=weight))
            self.oob_score_ = 1 - self.oob_error_


class ForestClassifier(Classifier, Forest):
    """A random forest in which each tree casts one vote. ``max_features=None`` is bagging.

    Parameters
    ----------
    n_estimators : int
        The number of trees.
    max_features : "sqrt", "log2", int, float or None
        How many features each node draws. If none of them can split it, it draws more.
    bootstrap : bool
        Train each tree on rows drawn with replacement. The size limits count distinct rows.
    oob_score : bool
        Judge each training row by the trees that left it out.
    n_jobs : int, optional
        How many batches of trees grow at once. The forest is the same for any number.
    random_state : int or numpy.random.Generator, optional
    progress : bool
        Show a progress bar if the fit lasts more than three seconds.

    The other parameters are those of ``TreeClassifier``.

    Attributes
    ----------
    trees_ : list of Tree
    classes_, feature_importances_ : ndarray
    oob_error_, oob_score_ : float
        The out-of-bag error and accuracy, weighted by ``sample_weight``.
    oob_decision_function_ : ndarray
        Out-of-bag vote shares, NaN for a row that no tree left out.

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("penguins")
    >>> forest = tk.ForestClassifier(oob_score=True, random_state=0).fit(X, y)
    >>> forest.oob_error_ < 0.05, forest.votes(X).shape
    (True, (150, 344))
    """

    def __init__(
        self,
        n_estimators: int = 150,
        *,
        criterion: str = "gini",
        splitter: str = "best",
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        max_features: str | float | None = "sqrt",
        max_leaf_nodes: int | None = None,
        min_impurity: float = 0.0,
        min_gain: float = 0.0,
        ccp_alpha: float = 0.0,
        class_weight: dict[Any, float] | str | None = None,
        bootstrap: bool = True,
        oob_score: bool = False,
        n_jobs: int | None = None,
        random_state: Any = None,
        progress: bool = True,
    ) -> None:
        self._store(locals())

    def predict(self, X: Any) -> np.ndarray:
        """The class with the most votes. A tie goes to the first in ``classes_``."""
        winners = self._total_votes(self._encode(X)).argmax(axis=1)
        return self.classes_[winners]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Each class's share of the votes, shape (rows, classes)."""
        return self._total_votes(self._encode(X)) / len(self.trees_)


class ForestRegressor(Regressor, Forest):
    """A random forest that predicts the mean of its regression trees.

    The parameters are those of ``ForestClassifier``, without ``class_weight``. As in scikit-learn,
    every feature is a candidate by default. ``max_features=1/3`` is the other usual choice.

    Attributes
    ----------
    trees_ : list of Tree
    feature_importances_ : ndarray
    oob_error_, oob_score_ : float
        The out-of-bag mean squared error and R squared.
    oob_prediction_ : ndarray
        Out-of-bag predictions, NaN for a row that no tree left out.

    Examples
    --------
    >>> import treekit as tk
    >>> forest = tk.ForestRegressor(oob_score=True, random_state=0).fit(*tk.load("environmental"))
    >>> forest.oob_score_ > 0.6
    True
    """

    def __init__(
        self,
        n_estimators: int = 150,
        *,
        criterion: str = "squared_error",
        splitter: str = "best",
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        max_features: str | float | None = None,
        max_leaf_nodes: int | None = None,
        min_impurity: float = 0.0,
        min_gain: float = 0.0,
        ccp_alpha: float = 0.0,
        bootstrap: bool = True,
        oob_score: bool = False,
        n_jobs: int | None = None,
        random_state: Any = None,
        progress: bool = True,
    ) -> None:
        self._store(locals())

    def predict(self, X: Any) -> np.ndarray:
        """The mean of the trees' predictions."""
        return self._total_votes(self._encode(X))[:, 0] / len(self.trees_)
