import re

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.tree import DecisionTreeClassifier

import treekit as tk

COLOURS = pd.DataFrame({"colour": ["red", "red", "blue"]}), ["a", "a", "b"]


def test_the_steps_are_scikit_learns():
    X, y = tk.load("kyphosis")
    model = tk.TreeClassifier(max_depth=2).fit(X, y)
    other = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, y)
    for i, path in enumerate(other.decision_path(X).toarray()):
        row, wanted = X.iloc[i], []
        for node in np.flatnonzero(path)[:-1]:
            name, cut = X.columns[other.tree_.feature[node]], other.tree_.threshold[node]
            side = "<=" if row[name] <= cut else ">"
            wanted.append(f"{name} is {row[name]}: take the branch {side} {cut:g}.")
        assert tk.explain(model, row).splitlines()[:-1] == wanted


@pytest.mark.parametrize("kind", ["TreeClassifier", "ID3Classifier", "C45Classifier"])
def test_the_last_line_is_the_prediction(kind):
    X, y = tk.load("labor")
    model = getattr(tk, kind)().fit(X[:40], y[:40])
    for i, label in enumerate(model.predict(X[40:]), start=40):
        assert tk.explain(model, X.iloc[i]).splitlines()[-1].startswith(f"Prediction: {label}")


def test_a_new_category_follows_the_heaviest_branch():
    text = tk.explain(tk.TreeClassifier().fit(*COLOURS), {"colour": "green"})
    assert repr(text) == (
        "colour is green, a new category: take the heaviest branch, = red.\nPrediction: a (2 rows)."
    )


def test_a_missing_value_follows_those_in_training_if_there_were_any():
    y = ["a", "a", "a", "b", "b"]
    with_missing = tk.TreeClassifier().fit({"x": [1, 2, 3, 9, None]}, y)
    assert "x is missing: take the branch > 6 or missing." in tk.explain(with_missing, {"x": None})
    without = tk.TreeClassifier().fit({"x": [1, 2, 3, 9, 10]}, y)
    assert "heaviest branch, <= 6." in tk.explain(without, {"x": None})


def test_c45_divides_the_row():
    X, y = tk.load("weather")
    row = {"windy": True, "humidity": "high", "temperature": "mild", "outlook": None}
    text = tk.explain(tk.C45Classifier().fit(X, y), row)
    assert "outlook is missing: divide the row" in text
    assert sorted(re.findall(r"([\d.]+)% takes", text)) == ["28.6", "35.7", "35.7"]  # of 14 rows
    assert text.endswith("Prediction: no, from the leaves together (no 71.4%, yes 28.6%).")


def test_an_empty_branch_says_so():
    X = pd.DataFrame({"a": list("ppppqqqq"), "b": list("uuuvuvww")})
    model = tk.ID3Classifier().fit(X, [1, 1, 1, 0, 0, 0, 0, 0]).tree_
    empty = int(np.flatnonzero(model.weight == 0)[0])
    row = {"a": "p", "b": "w"}
    assert model.apply(pd.DataFrame([row])) == [empty]
    assert "no training row came this way" in tk.explain(model, row)


def test_dates_in_a_regression_tree():
    X = pd.DataFrame({"day": pd.to_datetime(["2024-01-01", "2024-01-03"])})
    text = tk.explain(tk.TreeRegressor().fit(X, [1.5, 7]), X.iloc[0])
    assert text == "day is 2024-01-01: take the branch <= 2024-01-02.\nPrediction: 1.5 (1 row)."


def test_every_form_of_row_and_a_tree_of_one_leaf():
    X, y = tk.load("penguins")
    model = tk.TreeClassifier().fit(X, y)
    assert len({tk.explain(model, row) for row in (X.iloc[3], X.iloc[[3]], dict(X.iloc[3]))}) == 1
    assert tk.explain(tk.TreeClassifier().fit([[1]], ["a"]), [5]) == "Prediction: a (1 row)."


def test_what_cannot_be_explained():
    with pytest.raises(NotFittedError):
        tk.explain(tk.TreeClassifier(), [1])
    with pytest.raises(TypeError, match="not a DecisionTreeClassifier"):
        tk.explain(DecisionTreeClassifier().fit([[1]], ["a"]), [1])
    with pytest.raises(ValueError, match="exactly one row"):
        tk.explain(tk.TreeClassifier().fit(*COLOURS), COLOURS[0])
