"""No entry point pairs rows with labels that belong to other rows."""

import numpy as np
import pandas as pd
import pytest

import treekit as tk

X, y = tk.load("kyphosis")
y = (y == "present").astype(int)
SHUFFLED = y.sample(frac=1, random_state=0)
MODELS = [
    getattr(tk, name)
    for name in tk.__all__
    if name.endswith(("Classifier", "Regressor", "Perceptron"))
]


@pytest.mark.parametrize("Model", MODELS)
def test_fit_and_score(Model):
    with pytest.raises(ValueError, match="different orders"):
        Model().fit(X, SHUFFLED)
    with pytest.raises(ValueError, match="different orders"):
        Model().fit(X, y).score(X, SHUFFLED)


@pytest.mark.parametrize(
    "call",
    [
        lambda: tk.build_tree(X, SHUFFLED),
        lambda: tk.bagging(X, SHUFFLED),
        lambda: tk.choose_split(X, SHUFFLED),
        lambda: tk.splitrule_naive(X["Age"], SHUFFLED),
        lambda: tk.gain_table(X, SHUFFLED),
        lambda: tk.information_gain(X["Number"], SHUFFLED),
        lambda: tk.accuracy(y, SHUFFLED),
        lambda: tk.roc_auc(SHUFFLED, X["Start"]),
        lambda: tk.plot_threshold_scan(X["Age"], SHUFFLED),
        lambda: tk.plot_information_gain(X[["Number"]], SHUFFLED),
        lambda: tk.TreeClassifier().fit(X, y, sample_weight=SHUFFLED + 1),
        lambda: tk.TreeClassifier().fit(pd.concat([X, X]), pd.concat([y, SHUFFLED])),
    ],
)
def test_functions(call):
    with pytest.raises(ValueError, match="different orders"):
        call()


def test_labels_written_in_another_way():
    features, labels = tk.load("kyphosis")
    forest = tk.ForestClassifier(3, random_state=0).fit(features, labels)
    with pytest.raises(ValueError, match="same way"):
        forest.score(features, labels.str.upper())
    with pytest.raises(ValueError, match="same way"):
        tk.margins(forest.votes(features), labels.str.upper())


@pytest.mark.parametrize("labels", [(y + 0.5).astype("category"), pd.cut(X["Age"], 2)])
def test_score_takes_any_labels_that_fit_takes(labels):
    model = tk.TreeClassifier(max_depth=1).fit(X[["Start"]], labels)
    right = [a == b for a, b in zip(model.predict(X[["Start"]]), labels, strict=True)]
    assert model.score(X[["Start"]], labels, X["Age"]) == np.average(right, weights=X["Age"])


def test_whole_prices_are_not_classes():
    prices = X["Age"] * 1000
    with pytest.raises(ValueError, match="continuous.*ForestRegressor"):
        tk.ForestClassifier(2).fit(X, prices)
    assert tk.TreeClassifier().fit(X, prices.astype("category")).score(X, prices) == 1
