"""The tables that the benchmark fits, and each library's model for them."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np
from sklearn import ensemble, tree
from sklearn.datasets import make_classification, make_friedman1

import treekit as tk

# Each workload's training and test rows.
ROWS = {
    "letter-800": (800, 200),
    "letter-16000": (16_000, 4_000),
    "digits": (1_400, 397),
    "continuous": (20_000, 5_000),
    "five-classes": (20_000, 5_000),
    "regression": (10_000, 2_500),
    "wide": (500, 500),
    "one-hot": (3_000, 1_000),
    "mostly-missing": (10_000, 2_500),
    "1000-classes": (5_000, 1_000),
    "large": (100_000, 20_000),
}
ORDINARY = tuple(ROWS)[:7]
N_TREES = {"forest": 100, "random-cuts": 50, "bagging": 10, "tree": 1, "boosting": 26}


def load(workload: str, n_train: int | None = None) -> tuple[np.ndarray, ...]:
    """X_train, y_train, X_test, y_test, as the same arrays for every library."""
    n_train = n_train or ROWS[workload][0]
    n = n_train + ROWS[workload][1]
    X, y = make_table(workload, n)
    return X[:n_train], y[:n_train], X[n_train:n], y[n_train:n]


def make_table(workload: str, n: int) -> tuple[np.ndarray, np.ndarray]:
    rng, made = np.random.default_rng(0), {"n_informative": 10, "random_state": 0}
    match workload:
        case "continuous":
            return make_classification(n, 20, **made)
        case "five-classes":
            return make_classification(n, 20, n_classes=5, **made)
        case "large":
            return make_classification(n, 28, **made)
        case "wide":
            return make_classification(n, 2_000, n_redundant=40, **made)
        case "regression":
            return make_friedman1(n, 10, noise=1, random_state=0)
        case "one-hot":
            codes = rng.integers(300, size=n)
            signal = rng.normal(size=300)[codes] + rng.normal(size=n)
            return np.eye(300)[codes], (signal > 0).astype(int)
        case "mostly-missing":
            X = rng.normal(size=(n, 10))
            signal = X[:, 0] + X[:, 1] + rng.normal(size=n)
            return np.where(rng.random(X.shape) < 0.95, np.nan, X), (signal > 0).astype(int)
        case "1000-classes":
            y = rng.integers(1000, size=n)
            return rng.normal(size=(1000, 10))[y] + 0.3 * rng.normal(size=(n, 10)), y
    table, labels = tk.load(workload.split("-")[0])
    return table.to_numpy(dtype=float), np.unique(labels, return_inverse=True)[1]


def models(
    model: str,
    X: np.ndarray,
    y: np.ndarray,
    seed: int = 0,
    only_scikit_learn: bool = False,
    **extra: Any,
) -> dict[str, Any]:
    """Each library's version of a model, with equal settings. treekit's comes first."""
    task = "Regressor" if y.dtype == float else "Classifier"
    options: dict[str, Any] = {"random_state": seed}
    if model == "hist-boosting":
        return histogram_boosting(task, seed)
    if model == "tree":
        ours, theirs = getattr(tk, f"Tree{task}"), getattr(tree, f"DecisionTree{task}")
        return {"treekit": ours(**options | extra), "scikit-learn": theirs(**options | extra)}
    if model == "boosting":
        trees_per_stage = y.max() + 1 if task == "Classifier" and y.max() > 1 else 1
        options["n_estimators"] = -(-N_TREES[model] // int(trees_per_stage))
        ours, theirs = getattr(tk, f"Boosting{task}"), getattr(ensemble, f"GradientBoosting{task}")
        return {"treekit": ours(progress=False, **options), "scikit-learn": theirs(**options)}

    options["n_estimators"] = N_TREES[model]
    options["max_features"] = None if model == "bagging" else round(X.shape[1] ** 0.5)
    options |= {"bootstrap": True, "n_jobs": 1, **extra}
    splitter, name = (
        ("random", "ExtraTrees") if model == "random-cuts" else ("best", "RandomForest")
    )
    found = {
        "treekit": getattr(tk, f"Forest{task}")(splitter=splitter, progress=False, **options),
        "scikit-learn": getattr(ensemble, name + task)(**options),
    }
    if model == "forest" and not only_scikit_learn and find_spec("sklearnex"):
        found["oneDAL"] = getattr(import_module("sklearnex.ensemble"), name + task)(**options)
    return found


def histogram_boosting(task: str, seed: int) -> dict[str, Any]:
    """100 trees of depth 6, with no limit on their leaves, in each library that is installed."""
    shared = {"max_depth": 6, "learning_rate": 0.1, "random_state": seed}
    unlimited = {"max_leaf_nodes": None, "early_stopping": False, **shared}
    found = {"treekit": getattr(tk, f"HistBoosting{task}")(100, progress=False, **unlimited)}
    shared |= {"n_estimators": 100, "n_jobs": 1}
    if find_spec("lightgbm"):
        kind = getattr(import_module("lightgbm"), f"LGBM{task}")
        found["LightGBM"] = kind(num_leaves=64, verbose=-1, **shared)
    if find_spec("xgboost"):
        found["XGBoost"] = getattr(import_module("xgboost"), f"XGB{task}")(**shared)
    found["scikit-learn"] = getattr(ensemble, f"HistGradientBoosting{task}")(**unlimited)
    return found
