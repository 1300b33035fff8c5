"""Bagging and random forests, grown by the engine."""

from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from treekit.algorithms.engine import draw_seeds
from treekit.algorithms.ensemble import mean_output, vote_matrix
from treekit.algorithms.forest import Samples, grow_forest
from treekit.algorithms.out_of_bag import out_of_bag_figures
from treekit.columns.parameters import check_choice, check_n_estimators, check_number, make_rng
from treekit.estimators.base import Classifier, Regressor, TableEstimator, progress_bar
from treekit.estimators.training import Growing, read_settings, read_training
from treekit.tree.importance import as_shares, impurity_importance
from treekit.tree.impurity import heaviest_class


@dataclass(eq=False, repr=False, kw_only=True)
class Forest(Growing, TableEstimator):
    """What the two forest estimators share."""

    n_estimators: int = field(default=150, kw_only=False)
    splitter: str = "best"
    min_samples_split: int = 2
    min_impurity: float = 0.0
    min_gain: float = 0.0
    ccp_alpha: float = 0.0
    bootstrap: bool = True
    oob_score: bool = False
    n_jobs: int | None = None
    progress: bool = True

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the trees. The bootstrap draws a row of twice the sample weight twice as often."""
        self._check_parameters()
        table, target, classes, weight, sample_weight = read_training(self, X, y, sample_weight)
        settings = read_settings(self, len(table.columns))
        if settings.max_features is None:  # a forest still draws their order at each node
            settings = replace(settings, max_features=len(table.columns))
        seeds = draw_seeds(make_rng(self.random_state), self.n_estimators)
        if self.bootstrap:
            samples = Samples.by_weight(weight, sample_weight, seeds)
        else:
            samples = Samples(weight, seeds, bootstrap=False)
        if self.oob_score:
            samples.chance_left_out()  # refuse uneven weights before the long part
        trees = []
        with progress_bar(self.n_estimators, self.progress) as bar:
            for batch in grow_forest(
                table, target, classes, samples, settings, self.ccp_alpha, self.n_jobs
            ):
                trees += batch
                bar.update(len(batch))

        out_of_bag = {}
        if self.oob_score:
            out_of_bag = out_of_bag_figures(trees, samples, table.values, target, sample_weight)
        for name in [name for name in vars(self) if name.startswith("oob_") and name[-1] == "_"]:
            delattr(self, name)
        self.__dict__.update(out_of_bag)
        self.trees_, self._samples = trees, samples
        self._remember(table.columns, classes)
        return self

    def votes(self, X: Any) -> np.ndarray:
        """The vote matrix: each tree's prediction for each row of X, shape (trees, rows)."""
        values = self._encode(X)
        votes = self.trees_[0].labels(vote_matrix(self.trees_, values))
        # The voting functions know a regression forest by its floats, so labels are never floats.
        is_float_label = self.trees_[0].classes is not None and votes.dtype.kind == "f"
        return votes.astype(object) if is_float_label else votes

    def out_of_bag(self) -> np.ndarray:
        """Whether each tree left out each training row, shape (trees, training rows).

        Every tree leaves out a row whose weight is 0.
        """
        check_is_fitted(self)
        return np.array([self._samples.left_out(tree) for tree in range(len(self.trees_))])

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each feature's share of the impurity removed, averaged over the trees."""
        check_is_fitted(self)
        return as_shares(np.sum([impurity_importance(tree) for tree in self.trees_], axis=0))

    def _check_parameters(self) -> None:
        check_n_estimators(self.n_estimators)
        check_number("ccp_alpha", self.ccp_alpha, 0)
        for name in ("bootstrap", "oob_score"):
            check_choice(name, getattr(self, name), (True, False))
        if self.n_jobs is not None and (not isinstance(self.n_jobs, Integral) or self.n_jobs == 0):
            raise ValueError(f"n_jobs must be a count, -1 for all or None, not {self.n_jobs!r}.")
        if self.oob_score and not self.bootstrap:
            raise ValueError("oob_score needs bootstrap=True: without it no row is left out.")

    def _mean_output(self, X: Any) -> np.ndarray:
        values = self._encode(X)
        return mean_output(self.trees_, values)


@dataclass(eq=False, repr=False, kw_only=True)
class ForestClassifier(Classifier, Forest):
    """A random forest that averages its trees' class shares. ``max_features=None`` is bagging.

    Parameters
    ----------
    n_estimators : int
        The number of trees.
    max_features : "sqrt", "log2", int, float or None
        How many features each node draws. If none of them can split it, it draws more.
    bootstrap : bool
        Train each tree on rows drawn with replacement. The size limits count distinct rows.
        ``sample_weight`` acts as repeated rows, and ``class_weight`` draws lighter classes less.
    oob_score : bool
        Test each training row on the trees that left it out.
    n_jobs : int, optional
        How many batches of trees grow at once. The forest is the same for any number.
    random_state : int or numpy.random.Generator, optional
        With the same one, a larger forest begins with the trees of a smaller one.
    progress : bool
        Show a progress bar if the fit lasts more than three seconds.

    The other parameters are those of ``TreeClassifier``, without ``ccp_cost``.

    Attributes
    ----------
    trees_ : list of Tree
    classes_, feature_importances_ : ndarray
    oob_error_, oob_score_ : float
        The out-of-bag error and accuracy, weighted by ``sample_weight``.
    oob_decision_function_ : ndarray
        Out-of-bag class shares, NaN for a row that no tree left out.

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("penguins")
    >>> forest = tk.ForestClassifier(oob_score=True, random_state=0).fit(X, y)
    >>> forest.oob_error_ < 0.05, forest.votes(X).shape
    (True, (150, 344))
    """

    criterion: str = "gini"
    max_features: str | float | None = "sqrt"
    class_weight: dict[Any, float] | str | None = None

    def predict(self, X: Any) -> np.ndarray:
        """The most probable class. A tie goes to the first in ``classes_``.

        If every leaf is pure, as in most full trees, this is the majority vote.
        """
        winners = heaviest_class(self._mean_output(X))
        return self.classes_[winners]

    def predict_proba(self, X: Any) -> np.ndarray:
        """The class shares in each row's leaves, averaged over the trees. Shape (rows, classes)."""
        return self._mean_output(X)


@dataclass(eq=False, repr=False, kw_only=True)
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

    criterion: str = "squared_error"

    def predict(self, X: Any) -> np.ndarray:
        """The mean of the trees' predictions."""
        return self._mean_output(X)[:, 0]
