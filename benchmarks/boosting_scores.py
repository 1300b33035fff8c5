"""Held-out scores of histogram boosting and of LightGBM, both with their defaults.

Run it with ``python benchmarks/boosting_scores.py``.
"""

from collections.abc import Iterable
from typing import Any

import pandas as pd
from sklearn.metrics import get_scorer
from sklearn.model_selection import train_test_split

import treekit as tk

# Late flights are rare, so accuracy would say little there.
MEASURES = {
    "breast_cancer": "accuracy",
    "diabetes": "r2",
    "digits": "accuracy",
    "flights": "roc_auc",
    "housevotes84": "accuracy",
    "penguins": "accuracy",
}


def load(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """A table that both libraries take as it is."""
    X, y = tk.load(name)
    if name == "flights":
        X = X.drop(columns="dep_delay").assign(date=pd.to_datetime(X["date"]).dt.day_of_year)
    text = X.columns.difference(X.select_dtypes("number").columns)
    return X.astype(dict.fromkeys(text, "category")), y


def models(measure: str) -> dict[str, Any]:
    import lightgbm

    if measure == "r2":
        ours, theirs = tk.HistBoostingRegressor, lightgbm.LGBMRegressor
    else:
        ours, theirs = tk.HistBoostingClassifier, lightgbm.LGBMClassifier
    return {"treekit": ours(progress=False), "LightGBM": theirs(n_jobs=1, verbose=-1)}


def held_out_scores(tables: Iterable[str], n_splits: int) -> pd.DataFrame:
    """Each library's mean score on each table, over random splits that hold out a third."""
    records = []
    for name in tables:
        X, y = load(name)
        for seed in range(n_splits):
            X_train, X_test, y_train, y_test = train_test_split(
                X, y, test_size=1 / 3, random_state=seed
            )
            for library, model in models(MEASURES[name]).items():
                score = get_scorer(MEASURES[name])(model.fit(X_train, y_train), X_test, y_test)
                records.append({"table": name, "library": library, "score": score})
    return pd.DataFrame(records).pivot_table("score", "table", "library")


if __name__ == "__main__":
    scores = held_out_scores(MEASURES, n_splits=5)
    print(pd.concat([scores, scores.mean().to_frame("mean").T]).round(3))
