"""Share each prediction of a tree model among the features."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from treekit.algorithms.explaining.tree_sum import as_tree_sum
from treekit.algorithms.explaining.treeshap import tree_shap
from treekit.algorithms.unwrap import unwrap


@dataclass(frozen=True, eq=False, repr=False)
class ShapValues:
    """Each feature's contribution to each row's prediction. A notebook shows it as its ``table``.

    Attributes
    ----------
    values : ndarray
        Shape (rows, features), or (rows, features, classes) if it covers every class.
    baseline : float or ndarray
        The prediction when no feature is known: one number, or one for each class.
    quantity : str
        What is shared out, such as "probability of late".
    rows, features, classes
        The names along each axis of ``values``. ``classes`` is None if there are two axes.
    """

    values: np.ndarray
    baseline: Any
    quantity: str
    rows: pd.Index
    features: list[str]
    classes: np.ndarray | None

    @property
    def prediction(self) -> np.ndarray:
        """The baseline plus each row's contributions."""
        return self.baseline + self.values.sum(axis=1)

    @property
    def table(self) -> pd.DataFrame:
        """A column for each feature. With every class, ``table[label]`` is that class's part."""
        if self.classes is None:
            return pd.DataFrame(self.values, self.rows, self.features)
        columns = pd.MultiIndex.from_product([self.classes, self.features])
        by_class = self.values.swapaxes(1, 2).reshape(len(self.rows), -1)
        return pd.DataFrame(by_class, self.rows, columns)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        return repr(self.table)

    def _repr_html_(self) -> str:
        return str(self.table.to_html(max_rows=10, classes="tex2jax_ignore mathjax_ignore"))


def shap_values(model: Any, X: Any, *, positive: Any = None) -> ShapValues:
    """Exact SHAP values: how far each feature moves each row's prediction from the baseline.

    They add up to ``predict`` in regression, to ``predict_proba`` for a tree or a forest, and to
    ``decision_function`` for a boosted classifier. They describe the model, and show no cause.

    Parameters
    ----------
    model
        A fitted tree, forest or boosting model, or a list of trees. For a Pipeline, the features
        are those that its last step gets.
    X
        The rows to explain.
    positive
        The one class to explain. By default, every class.

    Examples
    --------
    >>> import treekit as tk
    >>> X = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]})
    >>> result = shap_values(tk.TreeRegressor().fit(X, [0, 0, 0, 8]), X)
    >>> result.baseline
    2.0
    >>> result.table.round(6)
         a    b
    0 -1.0 -1.0
    1 -3.0  1.0
    2  1.0 -3.0
    3  3.0  3.0
    """
    inner = unwrap(model)
    total = as_tree_sum(inner.model)
    if total.trees[0].divides_rows:
        raise TypeError(
            "C4.5 divides a row with a missing value among its branches, and these SHAP values "
            "need one branch for each row. Use TreeClassifier, or tk.explain for C4.5's path."
        )
    columns, classes, quantity = total.trees[0].columns, total.classes, total.quantity
    outputs = list(range(len(total.start)))
    if positive is not None:
        outputs = [class_position(classes, positive)]
        classes, quantity = None, f"{quantity} of {positive}"

    encoded = columns.encode(inner.transform(X))
    values, baseline = np.zeros((*encoded.shape, len(outputs))), total.start[outputs]
    for tree, leaf_values in total.terms():
        wanted = leaf_values[:, outputs]
        baseline = baseline + np.average(wanted, axis=0, weights=tree.weight[tree.leaf])
        values += tree_shap(tree, wanted, encoded)

    keeps_index = isinstance(X, pd.DataFrame) and len(X) == len(values)
    rows = X.index if keeps_index else pd.RangeIndex(len(values))
    names = inner.named(columns).names
    if classes is None:
        return ShapValues(values[:, :, 0], float(baseline[0]), quantity, rows, names, None)
    return ShapValues(values, baseline, quantity, rows, names, classes)


def class_position(classes: np.ndarray | None, positive: Any) -> int:
    """Where a class stands among a model's classes."""
    if classes is None:
        raise ValueError(f"This model predicts numbers, not classes. Remove positive={positive!r}.")
    labels = classes.tolist()
    if positive not in labels:
        raise ValueError(f"Name one of the model's classes, {labels}, with positive=.")
    return int(labels.index(positive))
