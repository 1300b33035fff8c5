"""Find the model inside a Pipeline or a search, and the tree inside a model."""

from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple

import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from treekit.columns.schema import Columns
from treekit.tree.table import Tree


class Unwrapped(NamedTuple):
    """The model that makes the predictions, and the steps that prepare the rows for it."""

    model: Any
    steps: tuple[Any, ...]

    def transform(self, X: Any) -> Any:
        """The rows of X as the model gets them. Named columns may come in any order."""
        names = getattr(self.steps[0], "feature_names_in_", None) if self.steps else None
        if names is not None and isinstance(X, pd.DataFrame) and set(X.columns) == set(names):
            X = X[names]
        try:
            return reduce(lambda rows, step: step.transform(rows), self.steps, X)
        except (TypeError, ValueError):
            # In one row, a missing word looks like a missing number, which an encoder refuses.
            floats = X.select_dtypes(float) if isinstance(X, pd.DataFrame) else pd.DataFrame()
            if not (empty := floats.columns[floats.isna().all()]).size:
                raise
        return self.transform(X.astype(dict.fromkeys(empty, object)))

    def named(self, columns: Columns) -> Columns:
        """The model's columns. If the steps hand it a bare array, they may know the names."""
        can_name = all(hasattr(step, "get_feature_names_out") for step in self.steps)
        if columns.labels is not None or not self.steps or not can_name:
            return columns
        names = None
        for step in self.steps:
            names = step.get_feature_names_out(names)
        assert names is not None
        items = (replace(item, name=str(name)) for item, name in zip(columns, names, strict=True))
        return replace(columns, items=tuple(items))


def unwrap(model: Any) -> Unwrapped:
    """Open a fitted Pipeline, GridSearchCV or FrozenEstimator, however they are nested."""
    if isinstance(model, BaseEstimator):
        check_is_fitted(model)
    if isinstance(model, FrozenEstimator):
        return unwrap(model.estimator)
    if hasattr(model, "best_estimator_"):
        return unwrap(model.best_estimator_)
    if isinstance(model, Pipeline):
        inner = unwrap(model[-1])
        steps = [step for _, step in model.steps[:-1] if step not in (None, "passthrough")]
        return Unwrapped(inner.model, (*steps, *inner.steps))
    return Unwrapped(model, ())


def tree_of(model: Any) -> Tree:
    """The Tree itself, or the one inside a fitted model. Send it ``unwrap(model).transform(X)``."""
    inner = unwrap(model)
    tree = getattr(inner.model, "tree_", inner.model)
    if not isinstance(tree, Tree):
        raise TypeError(
            f"This needs one treekit tree, not a {type(inner.model).__name__}."
            + " Pass one of its trees, such as model.trees_[0]." * hasattr(inner.model, "trees_")
        )
    columns = inner.named(tree.columns)
    return tree if columns is tree.columns else replace(tree, columns=columns)


def classes_of(model: Any) -> Any:
    """A fitted model's or a Tree's classes, or None if it predicts numbers."""
    inner = unwrap(model).model
    return inner.classes if isinstance(inner, Tree) else getattr(inner, "classes_", None)
