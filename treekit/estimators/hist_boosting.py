"""Histogram boosting: the estimators in the style of XGBoost and LightGBM."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from treekit.algorithms.boosting.histogram.quantile import QuantileLoss
from treekit.algorithms.boosting.histogram.search import Search, Settings
from treekit.algorithms.boosting.histogram.stages import Booster, Loss, Stage
from treekit.algorithms.boosting.histogram.table import BinnedTable
from treekit.algorithms.boosting.histogram.validation import Validation, hold_out
from treekit.algorithms.boosting.losses import LogLoss, SquaredError
from treekit.algorithms.metrics import encode_like
from treekit.columns.alignment import check_aligned
from treekit.columns.parameters import check_choice, check_integer, check_number, make_rng
from treekit.estimators.base import progress_bar
from treekit.estimators.boosting import Boosting, BoostingClassifier, BoostingRegressor
from treekit.estimators.training import Training, read_settings, read_training
from treekit.tree.importance import as_shares


@dataclass(eq=False, repr=False, kw_only=True)
class HistBoosting(Boosting):
    """What the two histogram boosting estimators share. They predict as ``Boosting`` does."""

    max_leaf_nodes: int | None = 31
    max_depth: int | None = None
    min_samples_leaf: int | None = None  # type: ignore[assignment]
    min_samples_split: int = field(default=2, init=False)  # not a parameter here
    l2_regularization: float = 0.0
    min_split_gain: float = 0.0
    max_bins: int = 255
    early_stopping: bool = False
    validation_fraction: float = 0.1
    n_iter_no_change: int = 10

    def fit(
        self, X: Any, y: Any, sample_weight: Any = None, *, X_val: Any = None, y_val: Any = None
    ) -> Self:
        """Add the stages one by one. A row of weight 2 counts as two rows in every sum.

        With ``early_stopping=True``, ``X_val`` and ``y_val`` are the rows that decide when to stop.
        Without them, a random ``validation_fraction`` of X is held out for that.
        """
        self._check_parameters(X_val, y_val)
        training = read_training(self, X, y, sample_weight)
        columns, values = training.table.columns, training.table.values
        y, classes, weight = training.target, training.classes, training.weight
        rng = make_rng(self.random_state)
        loss = self._loss(classes)
        # Measured from one of its own values, y + 1e9 gives the same residuals as y.
        origin = y[weight.argmax()] if classes is None else 0.0

        def as_target(y: np.ndarray) -> np.ndarray:
            return loss.target(y) if isinstance(loss, LogLoss) else (y - origin)[:, None]

        rows, validation = np.flatnonzero(weight), None
        if X_val is not None:
            check_aligned(X_val, y_val, ("X_val", "y_val"))
            val_values = columns.encode(X_val)
            val_y = encode_like(classes, y_val, len(val_values), "y_val")
            validation = Validation(val_values, as_target(val_y), class_weight_of(val_y, training))
        elif self.early_stopping:
            groups = np.zeros(len(y)) if classes is None else y
            rows, held = hold_out(rows, groups, self.validation_fraction, rng)
            validation = Validation(values[held], as_target(y[held]), weight[held])
        if len(rows) < len(y):
            values, y, weight = values[rows], y[rows], weight[rows]

        table = BinnedTable(columns, values, self.max_bins)
        search = Search(table, self._settings(*values.shape), rng)
        booster = Booster(search, loss, as_target(y), weight, self.learning_rate, self.subsample)
        stages, losses = self._run(booster, validation)

        self.stages_ = [stage.trees for stage in stages]
        self.gains_ = [gains for stage in stages for gains in stage.gains]
        self.start_, self.learning_rate_ = origin + booster.start, self.learning_rate
        self.n_estimators_, self.validation_loss_ = len(stages), np.array(losses)
        self._remember(columns, classes)
        return self

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each feature's share of the gain of all the splits."""
        check_is_fitted(self)
        feature = np.concatenate([tree.feature for tree in self.trees_])
        gains = np.concatenate(self.gains_)[feature >= 0]
        return as_shares(np.bincount(feature[feature >= 0], gains, self.n_features_in_))

    def _run(
        self, booster: Booster, validation: Validation | None
    ) -> tuple[list[Stage], list[float]]:
        """The stages to keep, and the validation loss after each stage that was tried."""
        stages: list[Stage] = []
        losses: list[float] = []
        bar = progress_bar(self.n_estimators, self.progress, booster.stages(), len(booster.start))
        for stage in bar:
            stages.append(stage)
            if validation is not None:
                losses.append(validation.loss_after(stage, booster))
                if len(losses) - 1 - np.argmin(losses) == self.n_iter_no_change:
                    break
        return (stages[: np.argmin(losses) + 1] if losses else stages), losses

    def _settings(self, n_rows: int, n_features: int) -> Settings:
        leaf = self.min_samples_leaf or min(20, max(1, n_rows // 10 - 2))
        shared = read_settings(self, n_features, criterion="squared_error", min_samples_leaf=leaf)
        return Settings(
            max_leaf_nodes=self.max_leaf_nodes,
            max_depth=self.max_depth,
            min_samples_leaf=leaf,
            l2_regularization=self.l2_regularization,
            min_split_gain=self.min_split_gain,
            max_features=shared.max_features or n_features,
            chance_correction=self.chance_correction,
        )

    def _check_parameters(self, X_val: Any, y_val: Any) -> None:
        self._check_stages()
        check_integer("min_samples_leaf", self.min_samples_leaf, 1, optional=True)
        check_number("l2_regularization", self.l2_regularization, 0)
        check_number("min_split_gain", self.min_split_gain, 0)
        check_integer("max_bins", self.max_bins, 2)
        check_number("validation_fraction", self.validation_fraction, 0, 1, above=True)
        check_integer("n_iter_no_change", self.n_iter_no_change, 1)
        check_choice("early_stopping", self.early_stopping, (True, False))
        if (X_val is None) != (y_val is None):
            raise ValueError("Pass both X_val and y_val, or neither.")
        if X_val is not None and not self.early_stopping:
            raise ValueError("X_val and y_val decide when to stop, so set early_stopping=True.")


def class_weight_of(codes: np.ndarray, training: Training) -> np.ndarray:
    """The factor that ``class_weight`` gave the training rows of each of these classes."""
    if training.classes is None:
        return np.ones(len(codes))
    given = np.bincount(training.target, training.sample_weight)
    return (np.bincount(training.target, training.weight) / np.where(given, given, 1))[codes]


@dataclass(eq=False, repr=False, kw_only=True)
class HistBoostingRegressor(HistBoosting, BoostingRegressor):
    """Boosting as XGBoost and LightGBM do it: binned features and a second-order gain.

    X may hold numbers, text, booleans, dates and missing values. G and H below are the sums of the
    rows' gradients and hessians. A leaf's value is -G / (H + λ).

    Parameters
    ----------
    n_estimators : int
        The number of stages or, with ``early_stopping``, the most.
    loss : "squared_error", "absolute_error" or "quantile"
        These predict the mean, the median or the given ``quantile``.
    quantile : float
        Between 0 and 1. Give it with ``loss="quantile"``.
    learning_rate : float
        The share of each tree's prediction that is added: above 0, and at most 2.
    max_leaf_nodes, max_depth : int or None
        The most leaves in a tree, and the most splits on a path. The best split is made first.
    min_samples_leaf : int, optional
        The fewest rows in a leaf. By default 20, and less for a table of under 220 rows.
    l2_regularization : float
        λ. It pulls a leaf's value toward 0, most of all where H is small.
    min_split_gain : float
        γ. A split is made only if it raises the sum of G² / (H + λ) by at least this much.
    subsample : float
        The share of the rows that each stage draws, without replacement.
    max_features : "sqrt", "log2", int or float, optional
        How many features each node draws. By default it takes all of them.
    max_bins : int
        The most bins for a feature of numbers. Cuts fall only between bins.
    chance_correction : bool
        Discount the gain that a column with more than 10 categories gets by chance.
    early_stopping : bool
        Stop once ``n_iter_no_change`` stages in a row have not improved on the lowest validation
        loss, and keep the stages up to that lowest one.
    validation_fraction : float
        The share of the rows that early stopping holds out, unless ``fit`` is given ``X_val``.
    n_iter_no_change : int
    random_state : int or numpy.random.Generator, optional
        Matters only with ``subsample``, ``max_features`` or ``early_stopping``.
    progress : bool
        Show a progress bar if the fit lasts more than three seconds.

    Attributes
    ----------
    start_ : ndarray
        The prediction before the first stage, shape (1,).
    trees_ : list of Tree
        One per stage. Their predictions are not yet multiplied by the learning rate.
    gains_ : list of ndarray
        For each of ``trees_``, the gain of each node's split, or 0 at a leaf.
    n_estimators_ : int
        The number of stages that were kept.
    validation_loss_ : ndarray
        The validation loss after each stage that was tried. It is empty without early stopping.
    feature_importances_ : ndarray

    Examples
    --------
    >>> X, y = [[1], [2], [3], [4]], [14, 16, 24, 26]
    >>> model = HistBoostingRegressor(1, max_depth=1, l2_regularization=2)
    >>> print(model.fit(X, y).trees_[0])
    x0 <= 2.5: -2.5 (2 rows)
    x0 > 2.5: 2.5 (2 rows)
    """

    loss: str = "squared_error"
    quantile: Any = None

    def _loss(self, classes: np.ndarray | None) -> Loss:
        check_choice("loss", self.loss, ("squared_error", "absolute_error", "quantile"))
        if self.loss == "quantile":
            check_number("quantile", self.quantile, 0, 1, above=True)
            if self.quantile == 1:
                raise ValueError("quantile must be below 1. For a high one, try 0.95.")
            return QuantileLoss(self.quantile)
        if self.quantile is not None:
            raise ValueError(f"quantile={self.quantile!r} has an effect only with loss='quantile'.")
        return SquaredError() if self.loss == "squared_error" else QuantileLoss(0.5)


@dataclass(eq=False, repr=False, kw_only=True)
class HistBoostingClassifier(HistBoosting, BoostingClassifier):
    """Histogram boosting with the log loss.

    Two classes need one tree per stage, for the log-odds of the second. More need one per class.
    The parameters and attributes are those of ``HistBoostingRegressor``, without ``quantile``.
    Here a leaf also needs about as much H as ``min_samples_leaf`` average rows have.

    Parameters
    ----------
    loss : "log_loss"
    class_weight : dict or "balanced", optional
        Multiplies each row's weight. "balanced" gives every class the same total.

    Attributes
    ----------
    start_ : ndarray
        The raw scores before the first stage.
    stages_ : list of list of Tree
        Each stage's trees.
    classes_ : ndarray

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("penguins")
    >>> model = HistBoostingClassifier(20).fit(X[::2], y[::2])
    >>> model.score(X[1::2], y[1::2]) > 0.9
    True
    """

    loss: str = "log_loss"
    class_weight: dict[Any, float] | str | None = None

    def _loss(self, classes: np.ndarray | None) -> Loss:
        assert classes is not None
        check_choice("loss", self.loss, ("log_loss",))
        return LogLoss(len(classes))
