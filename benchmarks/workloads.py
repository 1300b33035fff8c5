"""The tables that the benchmark fits, and each library's model for them."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np
import pandas as pd
from sklearn import ensemble, tree
from sklearn.datasets import make_classification, make_friedman1

import treekit as tk
from treekit.columns.parameters import count_features

# Each workload's training and test rows.
ROWS = {
    "letter-800": (800, 200),
    "letter-16000": (16_000, 4_000),
    "digits": (1_400, 397),
    "diabetes": (350, 92),
    "flights": (24_000, 6_000),
    "continuous": (20_000, 5_000),
    "regression": (20_000, 5_000),
    "large": (100_000, 20_000),
    "wide": (500, 500),
    "one-hot": (1_000, 1_000),
    "one-hot-300-classes": (1_000, 1_000),
    "text-5-classes": (5_000, 1_000),
    "mostly-missing": (10_000, 2_500),
    "1000-classes": (5_000, 1_000),
}


def load(workload: str, n_train: int | None = None) -> tuple[Any, ...]:
    """X_train, y_train, X_test, y_test, the same for every library."""
    n_train = n_train or ROWS[workload][0]
    n = n_train + ROWS[workload][1]
    X, y = make_table(workload, n)
    return X[:n_train], y[:n_train], X[n_train:n], y[n_train:n]


def make_table(workload: str, n: int) -> tuple[Any, np.ndarray]:
    """A table and its target, which is whole numbers for classes and floats for regression."""
    rng, made = np.random.default_rng(0), {"n_informative": 10, "random_state": 0}
    match workload:
        case "continuous" | "large":
            return make_classification(n, 28 if workload == "large" else 20, **made)
        case "wide":
            return make_classification(n, 2_000, n_redundant=40, **made)
        case "regression":
            return make_friedman1(n, 20, noise=1, random_state=0)
        case "one-hot":
            codes = rng.integers(300, size=n)
            signal = rng.normal(size=300)[codes] + rng.normal(size=n)
            return np.eye(300)[codes], (signal > 0).astype(int)
        case "one-hot-300-classes":
            codes = rng.integers(300, size=n)
            return np.eye(300)[codes], codes
        case "text-5-classes":
            codes = rng.integers(30, size=(n, 10))
            effects = rng.normal(size=(10, 30, 5))[np.arange(10), codes]
            return pd.DataFrame(codes).astype("category"), effects[:, :3].sum(axis=1).argmax(axis=1)
        case "mostly-missing":
            X = rng.normal(size=(n, 10))
            signal = X[:, 0] + X[:, 1] + rng.normal(size=n)
            return np.where(rng.random(X.shape) < 0.95, np.nan, X), (signal > 0).astype(int)
        case "1000-classes":
            y = rng.integers(1000, size=n)
            return rng.normal(size=(1000, 10))[y] + 0.3 * rng.normal(size=(n, 10)), y
    table, labels = tk.load(workload.split("-")[0])
    y = labels.to_numpy(float) if workload == "diabetes" else pd.factorize(labels, sort=True)[0]
    if workload != "flights":
        return table.to_numpy(dtype=float), y
    text = dict.fromkeys(["carrier", "tailnum", "origin", "dest"], "category")
    shuffled = rng.permutation(len(y))
    return table.astype(text).assign(date=table["date"].dt.dayofyear).iloc[shuffled], y[shuffled]


def models(model: str, X: Any, y: np.ndarray, seed: int = 0, **extra: Any) -> dict[str, Any]:
    """treekit's model with its defaults and ``extra``, and then its peers, set to do the same."""
    task = "Regressor" if y.dtype == float else "Classifier"
    ours = getattr(tk, model + task)(**extra)
    if model in ("ID3", "C45"):
        return {"treekit": ours, "treekit's tree": tk.TreeClassifier(random_state=seed)}
    options = {"random_state": seed, **extra}
    if model == "Tree":
        theirs = getattr(tree, f"DecisionTree{task}")(**options)
        return {"treekit": ours.set_params(**options), "scikit-learn": theirs}
    found = {"treekit": ours.set_params(progress=False, **options)}
    if model == "HistBoosting":
        return found | histogram_peers(task, X, options)
    name = "GradientBoosting" if model == "Boosting" else model
    options["n_estimators"] = ours.n_estimators
    if model == "Forest":
        name = "ExtraTrees" if options.pop("splitter", None) == "random" else "RandomForest"
        options |= {"bootstrap": True, "n_jobs": ours.n_jobs or 1}
        options["max_features"] = count_features(ours.max_features, X.shape[1])
    return found | {"scikit-learn": getattr(ensemble, name + task)(**options)}


def with_onedal(found: dict[str, Any]) -> dict[str, Any]:
    """Add oneDAL's copy of scikit-learn's forest, if it is installed."""
    if not find_spec("sklearnex"):
        return found
    kind = getattr(import_module("sklearnex.ensemble"), type(found["scikit-learn"]).__name__)
    return found | {"oneDAL": kind(**found["scikit-learn"].get_params())}


def histogram_peers(task: str, X: Any, options: dict[str, Any]) -> dict[str, Any]:
    """100 stages of trees with up to 31 leaves, in each library that is installed."""
    found, quantile = {}, options.get("quantile")
    shared = {"n_estimators": 100, "learning_rate": 0.1, "n_jobs": 1}
    if find_spec("lightgbm"):
        loss = {"objective": "quantile", "alpha": quantile} if quantile else {}
        kind = getattr(import_module("lightgbm"), f"LGBM{task}")
        found["LightGBM"] = kind(verbose=-1, **shared, **loss)
    if find_spec("xgboost"):
        loss = {"objective": "reg:quantileerror", "quantile_alpha": quantile} if quantile else {}
        shared |= {"grow_policy": "lossguide", "max_leaves": 31, "max_depth": 0}
        kind = getattr(import_module("xgboost"), f"XGB{task}")
        found["XGBoost"] = kind(enable_categorical=True, **shared, **loss)
    if isinstance(X, np.ndarray):  # it refuses a column of over 255 categories
        kind = getattr(ensemble, f"HistGradientBoosting{task}")
        found["scikit-learn"] = kind(early_stopping=False, **options)
    return found
