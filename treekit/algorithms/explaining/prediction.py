"""One prediction, explained: a tree's path, or each feature's contribution in an ensemble."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from treekit.algorithms.explaining.shapley import class_position, shap_values
from treekit.algorithms.explaining.tree_sum import as_tree_sum
from treekit.algorithms.unwrap import tree_of, unwrap
from treekit.columns.parameters import check_integer
from treekit.columns.schema import one_row
from treekit.tree.explain import Explanation, explain_path, facts_about
from treekit.tree.table import Tree


class Breakdown(NamedTuple):
    """One prediction as a baseline and steps, the largest first. Each step is named by its fact."""

    baseline: float
    steps: pd.Series
    quantity: str
    verdict: str
    decimals: int

    def show(self, number: float, sign: str = "") -> str:
        """Write a number to the precision of the steps."""
        return f"{number:{sign}z.{self.decimals}f}"


def explain(model: Any, row: Any, *, positive: Any = None, top: int = 10) -> str:
    """Say why a model predicts what it does for one row.

    For one tree, this is the row's path. It says where a missing value or a new category followed
    the heaviest branch or, in C4.5, was divided among the branches. Counts are of training rows.
    For a forest or boosting, it is each feature's contribution: see ``shap_values``.

    Parameters
    ----------
    model
        A Tree, a list of trees or a fitted estimator. For a Pipeline, the row is described as its
        last step gets it.
    row
        One row of features, such as ``X.iloc[0]`` or a dict.
    positive
        For an ensemble, the class to explain. By default, the predicted one.
    top
        For an ensemble, the most lines of contributions. The smallest share the last line.

    Examples
    --------
    >>> import treekit as tk
    >>> model = tk.TreeClassifier(max_depth=1).fit(*tk.load("kyphosis"))
    >>> explain(model, {"Age": 71, "Number": 3, "Start": 5})
    Start is 5: take the branch <= 8.5.
    Prediction: present (19 rows, 8 wrong).
    >>> X, ages = {"spends": [10, 10, 50, 50], "games": [1, 0, 1, 0]}, [14, 16, 24, 26]
    >>> model = tk.BoostingRegressor(2, learning_rate=1, max_depth=1).fit(X, ages)
    >>> explain(model, {"spends": 50, "games": 1})
    20.00  baseline prediction
    +5.00  spends is 50
    -1.00  games is 1
    24.00  prediction for this row
    """
    inner, row = unwrap(model), one_row(row)
    lines = ["The row is described after the pipeline's earlier steps."] * bool(inner.steps)
    if isinstance(getattr(inner.model, "tree_", inner.model), Tree):
        return Explanation("\n".join([*lines, explain_path(tree_of(model), inner.transform(row))]))

    parts = break_down(model, row, positive, top)
    table = [
        (parts.show(parts.baseline), f"baseline {parts.quantity}"),
        *((parts.show(step, "+"), fact) for fact, step in parts.steps.items()),
        (parts.show(parts.baseline + parts.steps.sum()), f"{parts.quantity} for this row"),
    ]
    width = max(len(number) for number, _ in table)
    lines += [f"{number:>{width}}  {words}" for number, words in table]
    return Explanation("\n".join([*lines, parts.verdict]).rstrip())


def break_down(model: Any, row: Any, positive: Any, top: int) -> Breakdown:
    """The SHAP values of a table of one row, ready to print or draw."""
    check_integer("top", top, 1)
    inner, result = unwrap(model), shap_values(model, row)
    row = inner.transform(row)
    values, baseline, quantity, verdict = result.values[0], result.baseline, result.quantity, ""
    if result.classes is not None:
        label, verdict = predicted_class(inner.model, row, result)
        positive = label if positive is None else positive
    if positive is not None:
        output = class_position(result.classes, positive)
        values, baseline = values[:, output], float(baseline[output])
        quantity = f"{quantity} of {positive}"

    columns = inner.named(as_tree_sum(inner.model).trees[0].columns)
    steps = pd.Series(values, facts_about(columns, row))
    size = steps.abs().max() or abs(baseline) or 1.0
    steps = steps.iloc[np.argsort(-np.abs(values / size).round(9), kind="stable")]
    if len(steps) > top:
        rest = steps.iloc[top - 1 :]
        others = pd.Series({f"{len(rest)} other features": rest.sum()})
        steps = pd.concat([steps.iloc[: top - 1], others])
    three_digits = max(0, 2 - int(np.floor(np.log10(size) + 1e-9)))
    decimals = three_digits if result.classes is None else 3
    return Breakdown(baseline, steps, quantity, verdict, decimals)


def predicted_class(model: Any, row: Any, result: Any) -> tuple[Any, str]:
    """The model's class for the row, and a sentence that says so."""
    if not hasattr(model, "predict_proba"):  # a list of trees
        label = result.classes[result.prediction[0].round(9).argmax()]
        return label, f"Prediction: {label}."
    label = model.predict(row)[0]
    probability = model.predict_proba(row)[0, class_position(result.classes, label)]
    return label, f"Prediction: {label}, with probability {probability:.3f}."
