"""The models that each release saved, their tables, and what is compared after loading them.

To save the models of a release, run this file with that release of treekit on the path:
``python tests/saved_models/cases.py tests/saved_models/VERSION.pickle.gz``.
"""

import gzip
import pickle
import sys

import numpy as np
import pandas as pd

import treekit as tk

N = 90
ROW = np.arange(N)  # arithmetic in place of random numbers, which may differ between versions
SIZE = ROW * 37 % 101 / 10
NUMBER = SIZE + ROW * 7 % 13 + 4 * (ROW % 3) + ROW / 15
LABEL = np.array(["low", "middle", "high"])[np.digitize(NUMBER, [14, 21])]
WEIGHT = ROW * 5 % 7 / 2  # some are 0
NUMBERS = pd.DataFrame({"size": SIZE, "count": ROW * 7 % 13})
WORDS = pd.DataFrame(
    {
        "colour": np.array(["red", "green", "blé"])[ROW % 3],
        "shop": [f"shop {chr(97 + i * 7 % 13)}" for i in ROW],
        "open": ROW % 4 == 0,
    }
)
MIXED = WORDS.assign(
    size=np.where(ROW % 8 == 0, np.nan, SIZE),
    colour=WORDS["colour"].mask(ROW % 11 == 0),
    grade=pd.Categorical.from_codes(ROW * 11 % 5 % 3, ["small", "medium", "large"], ordered=True),
    band=pd.cut(SIZE, [-1, 3, 6, 11]),
    day=pd.date_range("2024-01-01", periods=N).where(ROW % 10 != 3),
    moment=pd.to_datetime(ROW * 17 % 90, unit="h", utc=True),
    wait=pd.to_timedelta(ROW * 13 % 29, unit="min"),
    # Text that a later release may read in another way: dates, spaces and a combining accent.
    since=pd.Categorical([f"2023-0{1 + i * 4 // N}-15" for i in ROW]),
    spelling=pd.Categorical(np.array(["cafe\u0301", " tea", "tea", "milk "])[ROW * 7 % 13 // 4]),
    blank=np.nan,
)
SEEDED = {"random_state": 0}
FOREST = {"n_estimators": 12, "max_features": 2, "max_depth": 4, **SEEDED}

# Each model's class, its parameters, and the arguments of fit.
CASES = {
    "tree": ("TreeClassifier", {"criterion": "entropy"}, (MIXED, LABEL, WEIGHT)),
    "regression tree": ("TreeRegressor", {"ccp_alpha": 0.05}, (MIXED, NUMBER)),
    "tree on an array": ("TreeClassifier", {}, (NUMBERS.to_numpy(), NUMBER > 17)),
    "forest": ("ForestClassifier", FOREST | {"oob_score": True}, (MIXED, LABEL)),
    "balanced forest": ("ForestClassifier", FOREST | {"class_weight": "balanced"}, (MIXED, LABEL)),
    "weighted forest": ("ForestRegressor", FOREST, (MIXED, NUMBER, WEIGHT)),
    "class and row weights": (
        "ForestClassifier",
        FOREST | {"class_weight": {"high": 9}},
        (MIXED, LABEL, np.where(ROW == 1, 500, WEIGHT)),
    ),
    "no bootstrap": ("ForestRegressor", FOREST | {"bootstrap": False}, (MIXED, NUMBER, WEIGHT)),
    "boosting": ("BoostingClassifier", {"n_estimators": 3}, (MIXED, LABEL, WEIGHT)),
    "regression boosting": ("BoostingRegressor", {"n_estimators": 3}, (MIXED, NUMBER)),
    "histogram": ("HistBoostingClassifier", {"n_estimators": 3}, (MIXED, LABEL, WEIGHT)),
    "quantile": (
        "HistBoostingRegressor",
        {"n_estimators": 9, "loss": "absolute_error"},
        (MIXED, NUMBER),
    ),
    "AdaBoost": ("AdaBoostClassifier", {"n_estimators": 4}, (MIXED, LABEL, WEIGHT)),
    "perfect AdaBoost": ("AdaBoostClassifier", {}, (NUMBERS, SIZE > 5)),
    "ID3": ("ID3Classifier", {}, (WORDS, LABEL)),
    "C4.5": ("C45Classifier", {}, (MIXED, LABEL)),
    "PV-Tree": ("PVTreeClassifier", {"max_depth": 3, **SEEDED}, (NUMBERS, LABEL)),
    "perceptron": ("Perceptron", SEEDED, (NUMBERS, NUMBER > 17)),
    "voted perceptron": ("VotedPerceptron", SEEDED, (NUMBERS, NUMBER > 17)),
}
ARRAYS = ("left", "right", "feature", "threshold", "size", "weight", "value", "routes")


def behaviour(model, X):
    """What must stay the same, as named arrays."""
    trees = [model.tree_] if hasattr(model, "tree_") else getattr(model, "trees_", [])
    found = {}
    for number, tree in enumerate(trees):
        found |= {f"{name} {number}": np.array(getattr(tree, name)) for name in ARRAYS}
        found[f"leaves {number}"] = tree.apply(X)
    if hasattr(model, "out_of_bag"):
        found |= {"out of bag": model.out_of_bag(), "votes": model.votes(X)}
    if hasattr(model, "predict_proba"):
        found["probabilities"] = model.predict_proba(X)
    return found | {"predictions": model.predict(X)}


if __name__ == "__main__":
    saved = {}
    for case, (kind, parameters, data) in CASES.items():
        model = getattr(tk, kind)(**parameters).fit(*data)
        if hasattr(model, "traffic_"):  # pandas 2 cannot load the text index of pandas 3
            model.traffic_.index = model.traffic_.index.astype(object)
        saved[case] = pickle.dumps(model, protocol=4), behaviour(model, data[0])
    with gzip.GzipFile(sys.argv[1], "wb", mtime=0) as file:
        pickle.dump(saved, file, protocol=4)
