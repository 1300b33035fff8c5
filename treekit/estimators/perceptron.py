"""The perceptron, and the voted perceptron of Freund and Schapire (1999)."""

from typing import Any, Self

import numpy as np
from sklearn.utils import Tags

from treekit.algorithms.voting.perceptron import survival_vote, train_perceptron
from treekit.columns.parameters import check_choice, check_integer, make_rng
from treekit.columns.schema import Columns
from treekit.columns.targets import encode_classes
from treekit.estimators.base import Classifier, TableEstimator


class Perceptron(Classifier, TableEstimator):
    """A straight boundary between two classes, moved at each mistake. The last one predicts.

    X must hold numbers, none missing. Put them on one scale first, as ``StandardScaler`` does.

    Parameters
    ----------
    max_iter : int
        The number of passes over the training rows. All of them are made.
    shuffle : bool
        Visit the rows in a new random order on each pass.
    random_state : int or numpy.random.Generator, optional

    Attributes
    ----------
    weights_ : ndarray
        Every weight vector in turn, from the zero vector on, shape (mistakes + 1, features + 1).
        The last column is the intercept. A score above 0 means the second class.
    survival_ : ndarray
        For each vector, the row that made it plus the rows that it then got right.
    n_mistakes_ : int
        How many visits found a row on the boundary or on the wrong side of it.
    classes_ : ndarray

    Examples
    --------
    >>> model = Perceptron(2, shuffle=False).fit([[2], [-1], [0]], ["yes", "no", "no"])
    >>> model.weights_[-1].tolist(), model.n_mistakes_
    ([2.0, -1.0], 3)
    """

    def __init__(self, max_iter: int = 10, *, shuffle: bool = True, random_state: Any = 0) -> None:
        self.max_iter, self.shuffle, self.random_state = max_iter, shuffle, random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Pass over the rows, and keep every weight vector on the way."""
        check_integer("max_iter", self.max_iter, 1)
        check_choice("shuffle", self.shuffle, (True, False))
        columns, values = Columns.learn(X)
        rows = self._with_intercept(columns, values)
        classes, codes = encode_classes(X, y, len(rows))
        if len(classes) > 2:
            raise ValueError(
                f"Only binary classification is supported, and y has {len(classes)} classes. "
                "Keep two, or wrap the model in scikit-learn's OneVsRestClassifier."
            )
        order = make_rng(self.random_state).permutation if self.shuffle else np.arange
        passes = (order(len(rows)) for _ in range(self.max_iter))
        self.weights_, self.survival_ = train_perceptron(rows, 2 * codes - 1, passes)
        self.n_mistakes_, self.n_iter_ = len(self.weights_) - 1, self.max_iter
        self._remember(columns, classes)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """The last weight vector's score for each row."""
        return self._rows(X) @ self.weights_[-1]

    def predict(self, X: Any) -> np.ndarray:
        """The second class where ``decision_function`` is above 0, and otherwise the first."""
        above = self.decision_function(X) > 0
        return self.classes_[np.where(above, -1, 0)]  # -1 also serves where there is one class

    def _rows(self, X: Any) -> np.ndarray:
        values = self._encode(X)
        return self._with_intercept(self.columns_, values)

    def _with_intercept(self, columns: Columns, values: np.ndarray) -> np.ndarray:
        columns.require_numbers(values, type(self).__name__)
        for column in columns:
            if column.kind != "number":  # as microseconds it would drown every other column
                raise ValueError(
                    f"Column {column.name!r} holds {column.kind}s, and {type(self).__name__} "
                    "needs numbers. Turn it into numbers, such as a count of days, then scale it."
                )
        return np.column_stack([values, np.ones(len(values))])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.classifier_tags.multi_class = False
        return tags


class VotedPerceptron(Perceptron):
    """A perceptron in which every weight vector votes, weighted by how long it survived.

    It trains exactly as ``Perceptron`` does, and has the same parameters and attributes.

    Examples
    --------
    The last row is a stray. It turns the final vector round, but cannot outvote the one before.

    >>> X, y = [[1], [-1], [2], [-2], [3], [-3], [4]], ["b", "a", "b", "a", "b", "a", "a"]
    >>> model = VotedPerceptron(1, shuffle=False).fit(X, y)
    >>> model.survival_.tolist(), model.predict([[2]]).tolist()
    ([0, 1, 5, 1], ['b'])
    >>> Perceptron(1, shuffle=False).fit(X, y).predict([[2]]).tolist()
    ['a']
    """

    def decision_function(self, X: Any) -> np.ndarray:
        """The second class's share of the weighted vote less the first's, from -1 to 1."""
        return survival_vote(self._rows(X), self.weights_, self.survival_)
