"""What every estimator shares: remembering its columns, and predicting from one tree."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted
from tqdm import tqdm

from treekit.algorithms.pruning import prune
from treekit.columns.alignment import check_aligned
from treekit.columns.parameters import check_choice, check_number
from treekit.columns.schema import Columns
from treekit.columns.targets import as_series, check_same_labels, encode_weights
from treekit.tree.importance import impurity_importance
from treekit.tree.impurity import heaviest_class
from treekit.tree.table import Tree
from treekit.tree.walk import leaf_shares

SECONDS_BEFORE_PROGRESS = 3


class TableEstimator(BaseEstimator):
    """An estimator that takes a table with text, dates and missing values.

    An estimator is a dataclass whose fields are its parameters. Their defaults stand on the class,
    so a model that was saved before a parameter existed has it too.

    ``fit`` calls ``Columns.learn`` first and ``_remember`` last, so that a fit that fails or is
    interrupted leaves the estimator as it was.
    """

    def _remember(self, columns: Columns, classes: np.ndarray | None) -> None:
        if classes is not None:
            self.classes_ = classes
        self.columns_ = columns
        self.n_features_in_ = len(columns)
        self.__dict__.pop("feature_names_in_", None)
        if columns.labels and all(isinstance(label, str) for label in columns.labels):
            self.feature_names_in_ = np.array(columns.labels, dtype=object)

    def _encode(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self.columns_.encode(X, type(self).__name__)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class Classifier(ClassifierMixin):
    """A score for every kind of label that ``fit`` takes."""

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy: the share of the rows, or of their weight, that is predicted rightly."""
        predicted = self.predict(X)
        check_aligned(X, y)
        check_aligned(X, sample_weight, ("X", "sample_weight"))
        labels = as_series(y, len(predicted))
        check_same_labels(self.classes_.tolist(), labels.unique().tolist(), "classes_")
        right = labels.to_numpy(dtype=object) == pd.Series(predicted).to_numpy(dtype=object)
        return float(np.average(right, weights=encode_weights(sample_weight, len(right))))


class Regressor(RegressorMixin):
    """scikit-learn's score, once the rows are known to be paired rightly."""

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R squared: the share of the variance of y that the predictions account for."""
        check_aligned(X, y)
        check_aligned(X, sample_weight, ("X", "sample_weight"))
        return float(super().score(X, y, sample_weight))


class SingleTree(TableEstimator):
    """An estimator whose model is ``tree_``."""

    tree_: Tree
    ccp_alpha: float = 0.0  # these two also serve an estimator that does not take them
    ccp_cost: str = "impurity"

    def predict(self, X: Any) -> np.ndarray:
        """Predict each row of X."""
        values = self._encode(X)
        return self.tree_.labels(self.tree_.predict_encoded(values))

    def apply(self, X: Any) -> np.ndarray:
        """The leaf that each row of X ends in, as a row of ``tree_.table``."""
        return self._fitted_tree().apply(X)

    def get_depth(self) -> int:
        """The number of splits on the longest path."""
        return int(self._fitted_tree().depth[-1])

    def get_n_leaves(self) -> int:
        """The number of leaves."""
        return self._fitted_tree().n_leaves

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each feature's share of the impurity that the tree removed."""
        return impurity_importance(self._fitted_tree())

    def _fitted_tree(self) -> Tree:
        check_is_fitted(self)
        return self.tree_

    def _keep(self, tree: Tree) -> None:
        """End a fit with this tree, pruned."""
        check_number("ccp_alpha", self.ccp_alpha, 0)
        check_choice("ccp_cost", self.ccp_cost, ("impurity", "misclassification"))
        self.tree_ = prune(tree, self.ccp_alpha, self.ccp_cost)
        self._remember(tree.columns, tree.classes)


class SingleTreeClassifier(Classifier, SingleTree):
    """A classifier whose model is ``tree_``."""

    def predict_proba(self, X: Any) -> np.ndarray:
        """The class shares in each row's leaf, with one column per entry of ``classes_``."""
        values = self._encode(X)
        return leaf_shares(self.tree_, values)


class Staged(TableEstimator):
    """A model whose ``_add_stages`` yields the scores (rows, outputs) after each stage."""

    def _staged_scores(self, X: Any) -> Iterator[np.ndarray]:
        """Not a generator, so X is checked at once."""
        return self._add_stages(self._encode(X))

    def _scores(self, X: Any) -> np.ndarray:
        return deque(self._staged_scores(X), maxlen=1)[0]


class StagedClassifier(Classifier, Staged):
    """A boosted classifier, whose ``_probabilities`` turns scores into probabilities."""

    def predict(self, X: Any) -> np.ndarray:
        """The most probable class. A tie goes to the first in ``classes_``."""
        return self._most_probable(self._scores(X))

    def predict_proba(self, X: Any) -> np.ndarray:
        """Each class's probability, shape (rows, classes)."""
        return self._probabilities(self._scores(X))

    def staged_predict(self, X: Any) -> Iterator[np.ndarray]:
        """The predicted classes after one stage, after two, and so on."""
        return map(self._most_probable, self._staged_scores(X))

    def staged_predict_proba(self, X: Any) -> Iterator[np.ndarray]:
        """The probabilities after one stage, after two, and so on."""
        return map(self._probabilities, self._staged_scores(X))

    def _most_probable(self, scores: np.ndarray) -> np.ndarray:
        return self.classes_[heaviest_class(self._probabilities(scores))]


def progress_bar(n_steps: int, enabled: bool, steps: Iterable = (), trees_each: int = 1) -> tqdm:
    """A bar that appears only if the fit turns out to be long, and is erased at the end.

    Loop over it to take the first ``n_steps`` of ``steps``, or else call its ``update``.
    """
    check_choice("progress", enabled, (True, False))
    # A notebook shows stderr on red, and the red would stay behind.
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return tqdm(
        islice(steps, n_steps),
        total=n_steps,
        unit="tree",
        unit_scale=trees_each > 1 and trees_each,
        delay=SECONDS_BEFORE_PROGRESS,
        leave=False,
        disable=not enabled,
        file=sys.stdout if in_notebook else sys.stderr,
    )
