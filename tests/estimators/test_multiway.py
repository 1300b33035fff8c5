import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import treekit as tk


@pytest.fixture(params=[tk.ID3Classifier, tk.C45Classifier])
def model(request):
    return request.param()


@parametrize_with_checks([tk.ID3Classifier(), tk.C45Classifier()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_pipeline_grid_search_and_pickle(model):
    X, y = tk.load("labor")
    grid = {"c45classifier__prune": [True, False]} if "prune" in model.get_params() else {}
    search = GridSearchCV(make_pipeline(model), grid, cv=3, error_score="raise").fit(X, y)
    copy = pickle.loads(pickle.dumps(search))
    assert search.score(X, y) > 0.85
    np.testing.assert_array_equal(copy.predict_proba(X), search.predict_proba(X))


@pytest.mark.parametrize(("name", "target"), [("penguins", "species"), ("housevotes84", "Class")])
def test_nullable_dtypes_give_the_same_tree(model, name, target):
    X = pd.read_csv(tk.dataset_path(name), dtype_backend="numpy_nullable")
    y = X.pop(target)
    assert str(model.fit(X, y).tree_) == str(clone(model).fit(*tk.load(name)).tree_)
    assert model.score(X, y) > 0.95


@pytest.mark.parametrize("labels", [[False, True], [3, 7], ["$a_$", "<b>"]])
def test_labels_keep_their_type_and_plot(model, labels):
    X, y = {"colour": ["blue", "red"] * 3}, labels * 3
    predicted = model.fit(X, y).predict(X).tolist()
    assert predicted == y and type(predicted[0]) is type(y[0])
    assert any(str(labels[1]) in text.get_text() for text in tk.plot_tree(model).texts)


@pytest.mark.parametrize(
    ("low", "high"),
    [(1.0000000000000002, 1.0000000000000004), (1760000001, 1760000002), (1e-9, 2e-9)],
)
def test_close_values_are_split_by_the_printed_rule(model, low, high):
    X, y = {"x": [low, high] * 3}, [0, 1] * 3
    assert model.fit(X, y).predict(X).tolist() == y
    assert low <= float(str(model.tree_).split()[2].rstrip(":")) < high


def test_dates_print_as_dates(model):
    X = {"day": pd.date_range("2024-03-01", periods=8)}
    assert str(model.fit(X, [0] * 4 + [1] * 4).tree_).startswith("day <= 2024-03-04")


def test_unseen_values_get_a_real_class(model):
    model.fit({"colour": ["red", "red", "blue"], "x": [1, 1, 2]}, ["warm", "warm", "cold"])
    assert model.predict({"colour": ["green", None], "x": [None, None]}).tolist() == ["warm"] * 2


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1], ["a"]),
        ([1, 2, 3, 4], list("aaaa")),
        ([1] * 4, list("baab")),
        ([None] * 4, list("abab")),
    ],
    ids=["one row", "one class", "identical rows", "only missing"],
)
def test_tables_with_nothing_to_split(model, x, y):
    assert model.fit({"x": x}, y).predict({"x": [7]}).tolist() == ["a"]


def test_a_thousand_categories_fit_and_more_are_refused(model):
    code = np.arange(10_000)
    X, y = pd.DataFrame({"shop": pd.Categorical(code % 1000)}), code % 2
    assert model.fit(X, y).score(X, y) == 1
    with pytest.raises(ValueError, match="'shop' has 10,000 categories"):
        model.fit({"shop": pd.Categorical(code)}, y)


@pytest.mark.parametrize(
    "parameter", [{"prune": "no"}, {"confidence": 0}, {"confidence": 0.95}, {"min_branch_size": 0}]
)
def test_bad_parameters(parameter):
    with pytest.raises(ValueError, match=f"{next(iter(parameter))} must be"):
        tk.C45Classifier(**parameter).fit(*tk.load("weather"))
