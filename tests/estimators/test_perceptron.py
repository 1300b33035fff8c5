import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import linear_model
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import treekit as tk
from treekit.algorithms.voting import perceptron


def overlapping(seed, n=60):
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 2
    return rng.normal(size=(n, 3)) + y[:, None], y


def test_a_run_worked_by_hand():
    model = tk.VotedPerceptron(2, shuffle=False).fit([[2], [-1], [0]], ["yes", "no", "no"])
    assert model.weights_.tolist() == [[0, 0], [2, 1], [2, 0], [2, -1]]
    assert model.survival_.tolist() == [0, 2, 3, 1]
    assert model.decision_function([[-1], [0], [0.25], [1]]) == pytest.approx(
        [-1, -1 / 3, 2 / 3, 1]
    )


@given(st.integers(0, 10**6), st.integers(1, 4))
def test_the_plain_perceptron_equals_sklearns(seed, passes):
    X, y = overlapping(seed)
    ours = tk.Perceptron(passes, shuffle=False).fit(X, y)
    theirs = linear_model.Perceptron(max_iter=passes, shuffle=False, tol=None).fit(X, y)
    np.testing.assert_allclose(ours.weights_[-1], [*theirs.coef_[0], *theirs.intercept_])
    np.testing.assert_array_equal(ours.predict(X), theirs.predict(X))


def test_the_vote_equals_asking_the_vector_in_force_after_every_row(monkeypatch):
    monkeypatch.setattr(perceptron, "SCORES_AT_ONCE", 200)
    X, y = overlapping(0)
    votes = [
        tk.Perceptron(1, shuffle=False).fit(X[:n], y[:n]).decision_function(X) > 0
        for n in range(1, len(X) + 1)
    ]
    model = tk.VotedPerceptron(1, shuffle=False).fit(X, y)
    np.testing.assert_allclose(model.decision_function(X), 2 * np.mean(votes, axis=0) - 1)


@given(st.integers(0, 10**6), st.integers(1, 4))
def test_mistakes_stay_within_the_margin_bound_on_separable_data(seed, n_features):
    rng = np.random.default_rng(seed)
    rows = np.column_stack([rng.uniform(-1, 1, (40, n_features)), np.ones(40)])
    direction = rng.normal(size=n_features + 1)
    direction[-1] = 0.1 * direction[0]
    distance = rows @ direction / np.linalg.norm(direction)
    rows, distance = rows[abs(distance) > 0.2], distance[abs(distance) > 0.2]
    bound = (np.linalg.norm(rows, axis=1).max() / abs(distance).min()) ** 2
    model = tk.Perceptron(int(bound) + 1, random_state=seed).fit(rows[:, :-1], distance > 0)
    assert 0 < model.n_mistakes_ <= bound
    assert model.score(rows[:, :-1], distance > 0) == 1
    assert model.survival_.sum() == model.max_iter * len(rows)


def test_one_class_is_always_predicted():
    model = tk.VotedPerceptron().fit([[1], [2]], ["a", "a"])
    assert model.predict([[-9], [9]]).tolist() == ["a", "a"]


@pytest.mark.parametrize(
    ("options", "column", "y", "message"),
    [
        ({}, [1, 2, 3], [0, 1, 2], "y has 3 classes"),
        ({}, [1, None, 3], [0, 1, 1], "'x' holds missing values"),
        ({}, ["a", "b", "a"], [0, 1, 1], "'x' holds categories"),
        ({}, pd.date_range("2020", periods=3), [0, 1, 1], "'x' holds dates"),
        ({"max_iter": 0}, [1, 2, 3], [0, 1, 1], "max_iter must be"),
    ],
)
def test_bad_input_is_named(options, column, y, message):
    with pytest.raises(ValueError, match=message):
        tk.VotedPerceptron(**options).fit(pd.DataFrame({"x": column}), y)


@pytest.mark.parametrize("Model", [tk.Perceptron, tk.VotedPerceptron])
def test_sklearns_checks(Model):
    results = check_estimator(Model(), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


def test_three_classes_by_one_against_the_rest_in_a_grid_search():
    X, y = tk.load("iris")
    model = make_pipeline(StandardScaler(), OneVsRestClassifier(tk.VotedPerceptron()))
    grid = {"onevsrestclassifier__estimator__max_iter": [1, 10]}
    search = GridSearchCV(model, grid, cv=2).fit(X, y)
    assert pickle.loads(pickle.dumps(search)).score(X, y) > 0.85
