"""How the prediction changes when one feature is set to each of its values in turn."""

from typing import Any

import numpy as np
import pandas as pd

from treekit.algorithms.explaining.shapley import class_position
from treekit.algorithms.unwrap import classes_of
from treekit.columns.parameters import check_integer
from treekit.columns.schema import Columns, as_frame, has_names


def ice_curves(
    model: Any, X: Any, feature: Any, *, positive: Any = None, values: Any = 20
) -> pd.DataFrame:
    """Each row's prediction, with one feature set to each value and the others left as they are.

    ICE stands for individual conditional expectation.

    Parameters
    ----------
    model
        Any fitted model. A Pipeline gets the changed rows, so ``feature`` is a column of X.
    X
        The rows. The time grows with their number, and a sample of a few hundred is often enough.
    feature
        A column's name, or its position if X has no names.
    positive
        For a classifier, the class whose probability is followed.
    values
        A list of values to try, or how many to take from the column. Numbers and dates are taken
        at even steps through the sorted rows, and categories are the most common ones. If the
        column has missing values, "missing" is tried last.

    Returns
    -------
    DataFrame
        A row for each row of X, and a column for each value.

    Examples
    --------
    >>> import treekit as tk
    >>> X = pd.DataFrame({"size": [1, 2, 1, 2], "colour": ["red", "red", "blue", None]})
    >>> ice_curves(tk.TreeRegressor().fit(X, [10, 30, 10, 20]), X[:2], "size")
    size     1     2
    0     10.0  30.0
    1     10.0  30.0
    """
    classes, table = classes_of(model), as_frame(X)
    if not hasattr(model, "predict"):
        raise TypeError(f"This needs a model with a predict method, not a {type(model).__name__}.")
    if feature not in table.columns.tolist():
        raise ValueError(f"feature must be one of {table.columns.tolist()}, not {feature!r}.")
    if positive is None and classes is not None and classes.tolist() == [0, 1]:
        positive = 1
    output = None if classes is None and positive is None else class_position(classes, positive)

    grid = grid_of(table[feature], values)
    curves, changed = [], table.copy()
    for i in range(len(grid)):
        changed[feature] = grid.array.take(np.full(len(table), i))  # in the column's own type
        rows = changed if has_names(X) else changed.to_numpy()
        curves.append(
            model.predict(rows) if output is None else model.predict_proba(rows)[:, output]
        )
    return pd.DataFrame(np.column_stack(curves), table.index, pd.Index(grid, name=feature))


def partial_dependence(
    model: Any, X: Any, feature: Any, *, positive: Any = None, values: Any = 20
) -> pd.Series:
    """The mean prediction for X with one feature set to each value: the mean of ``ice_curves``.

    Examples
    --------
    >>> import treekit as tk
    >>> X = pd.DataFrame({"colour": ["red", "red", "blue", None]})
    >>> curve = partial_dependence(tk.TreeRegressor().fit(X, [1, 3, 5, 9]), X, "colour")
    >>> curve.tolist(), curve.index[:2].tolist()
    ([5.0, 2.0, 9.0], ['blue', 'red'])
    """
    return ice_curves(model, X, feature, positive=positive, values=values).mean()


def grid_of(cells: pd.Series, values: Any) -> pd.Series:
    """The values to try. Those taken from the column are real cells, so a count stays whole."""
    if np.ndim(values) == 1 and len(values):
        given = pd.Series(list(values))
        if isinstance(cells.dtype, pd.CategoricalDtype) and given.dropna().isin(cells).all():
            return given.astype(cells.dtype)
        return given
    check_integer("values, unless it is a list,", values, 2)
    columns, encoded = Columns.learn(cells.to_frame(), strict=False)
    missing = np.isnan(encoded[:, 0])
    codes, first, counts = np.unique(encoded[~missing, 0], return_index=True, return_counts=True)
    if columns.is_category[0] or len(codes) <= values:
        chosen = np.sort(np.argsort(-counts, kind="stable")[:values])
    else:
        chosen = at_even_steps(counts, values)
    rows = np.append(np.flatnonzero(~missing)[first[chosen]], np.flatnonzero(missing)[:1])
    return cells.take(rows)


def at_even_steps(counts: np.ndarray, n: int) -> np.ndarray:
    """Up to n of the distinct values with these counts, from the least to the greatest.

    No value counts for more than one step. Otherwise a column that is nearly always 0, such as
    rainfall, would spend every step on 0.
    """
    step = counts.sum() / n
    while (shorter := counts.clip(max=step).sum() / n) < 0.99 * step:
        step = shorter
    reached = counts.clip(max=step).cumsum()
    return np.unique(reached.searchsorted(np.linspace(reached[0], reached[-1], n)))
