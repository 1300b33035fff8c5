"""Turn an estimator's parameters and training data into what the engine takes."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import is_classifier

from treekit.algorithms.engine import RankedTable, Settings, criterion_names
from treekit.columns.alignment import check_aligned
from treekit.columns.footers import check_total
from treekit.columns.parameters import check_choice, check_integer, check_number, count_features
from treekit.columns.schema import Columns
from treekit.columns.targets import encode_classes, encode_numbers, encode_weights


@dataclass(eq=False, repr=False, kw_only=True)
class Growing:
    """The parameters of every estimator that grows binary trees. ``TreeClassifier`` gives them."""

    max_depth: int | None = None
    min_samples_leaf: int = 1
    max_features: str | float | None = None
    max_leaf_nodes: int | None = None
    chance_correction: bool = True
    random_state: Any = None


class Training(NamedTuple):
    """Encoded training data. ``weight`` is ``sample_weight`` times the class's weight."""

    table: RankedTable
    target: np.ndarray
    classes: np.ndarray | None
    weight: np.ndarray
    sample_weight: np.ndarray


def read_training(estimator: Any, X: Any, y: Any, sample_weight: Any) -> Training:
    """Check and encode the training data, and fold ``class_weight`` into the row weights."""
    columns, values = Columns.learn(X)
    check_aligned(X, sample_weight, ("X", "sample_weight"))
    weight = sample_weight = encode_weights(sample_weight, len(values))
    if weight.max() > 1e300 / len(weight):
        raise ValueError("sample_weight is too large for float64 to add up. Rescale it.")
    if is_classifier(estimator):
        classes, target = encode_classes(X, y, len(values))
        class_weight = getattr(estimator, "class_weight", None)
        weight = weight * class_weights(class_weight, classes, np.bincount(target, weight))[target]
        if not weight.any():
            raise ValueError("class_weight leaves every row with a weight of zero.")
    else:
        check_aligned(X, y)
        classes, target = None, encode_numbers(y, len(values))
        if np.abs(target).max() > 1e150 or 0 < np.ptp(target) < 1e-130:
            raise ValueError("y is too large or too small for float64 to square. Rescale it.")
        check_total(X, target)
    return Training(RankedTable.of(columns, values), target, classes, weight, sample_weight)


def class_weights(class_weight: Any, classes: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """One weight per class, given the total weight of each class's rows."""
    if isinstance(class_weight, dict):
        labels = classes.tolist()
        unknown = [label for label in class_weight if label not in labels]
        # A fold of a cross-validation may lack a class, so an extra key alone is no mistake.
        if unknown and any(label not in class_weight for label in labels):
            raise ValueError(f"class_weight names {unknown}, but the classes are {labels}.")
        for label, weight in class_weight.items():
            check_number(f"class_weight[{label!r}]", weight, 0)
        return np.array([class_weight.get(label, 1.0) for label in labels], dtype=float)
    check_choice("class_weight, unless it is a dict,", class_weight, (None, "balanced"))
    if class_weight is None:
        return np.ones(len(classes))
    return totals[totals > 0].mean() / np.where(totals > 0, totals, 1)


def read_settings(estimator: Any, n_features: int, **fixed: Any) -> Settings:
    """Check the estimator's parameters that the engine knows. ``fixed`` ones replace them."""
    names = [field.name for field in fields(Settings)]
    given = {name: getattr(estimator, name) for name in names if hasattr(estimator, name)}
    if given.get("max_features") is not None:
        given["max_features"] = count_features(given["max_features"], n_features)
    if "criterion" in given:
        check_choice("criterion", given["criterion"], criterion_names(is_classifier(estimator)))
    settings = Settings(**given | fixed)
    check_choice("splitter", settings.splitter, ("best", "random"))
    check_choice("chance_correction", settings.chance_correction, (True, False))
    check_integer("max_depth", settings.max_depth, 0, optional=True)
    check_integer("min_samples_split", settings.min_samples_split, 2)
    check_integer("min_samples_leaf", settings.min_samples_leaf, 1)
    check_integer("max_leaf_nodes", settings.max_leaf_nodes, 1, optional=True)
    check_number("min_impurity", settings.min_impurity, 0)
    check_number("min_gain", settings.min_gain, 0)
    return settings
