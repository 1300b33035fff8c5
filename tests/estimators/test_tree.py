import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.tree import DecisionTreeClassifier

import treekit as tk

CLASSIFIERS = [tk.TreeClassifier, lambda **k: tk.ForestClassifier(9, bootstrap=False, **k)]
classifiers = pytest.mark.parametrize("make", CLASSIFIERS, ids=["tree", "forest"])


@classifiers
@pytest.mark.parametrize(
    ("X", "y", "expected"),
    [
        ([[1, 2]], ["a"], ["a"]),
        ([[1], [2], [3]], ["a", "a", "a"], ["a", "a", "a"]),
        ([[7, 7], [7, 7], [7, 7]], ["b", "a", "b"], ["b", "b", "b"]),
        ([[1], [1], [2]], ["b", "a", "c"], ["a", "a", "c"]),
        ([[np.nan], [np.nan]], [1, 0], [0, 0]),
        ([[1.0000000000000002], [1.0000000000000004]], [0, 1], [0, 1]),
        ([[1760000001], [1760000002]], [0, 1], [0, 1]),
        ([[-1.7e308], [1.6e308], [1.7e308]], [0, 1, 0], [0, 1, 0]),
        ([[0.0], [5e-324]], [0, 1], [0, 1]),
        ([[5, 0, 0], [5, 0, 1], [5, 1, 0], [5, 1, 1]], [0, 1, 1, 0], [0, 1, 1, 0]),
    ],
)
def test_awkward_tables(make, X, y, expected):
    assert make().fit(X, y).predict(X).tolist() == expected


@classifiers
@pytest.mark.parametrize("labels", [[True, False], [10, -3], ["yes", "no"]])
def test_labels_keep_their_type(make, labels):
    predicted = make().fit([[0], [1]], labels).predict([[0], [1]]).tolist()
    assert predicted == labels and type(predicted[0]) is type(labels[0])


@classifiers
@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([], [], "empty"),
        ([[1], [2]], [0], "Unequal lengths"),
        ([[1], [np.inf]], [0, 1], "infinity"),
        ([[1], [2]], ["a", None], "missing"),
        ([[1], [2]], [0.5, 1.7], "continuous"),
    ],
)
def test_bad_data_names_the_cause(make, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        make().fit(X, y)


@classifiers
@pytest.mark.parametrize(
    "option",
    [
        {"criterion": "gain"},
        {"splitter": "worst"},
        {"max_depth": 2.5},
        {"min_samples_leaf": 0},
        {"min_samples_split": 1},
        {"max_features": 3},
        {"max_leaf_nodes": 0},
        {"min_gain": -1},
        {"min_impurity": np.nan},
        {"ccp_alpha": "big"},
        {"class_weight": {"c": 2}},
        {"class_weight": "even"},
        {"random_state": "seed"},
    ],
)
def test_a_bad_parameter_is_named(make, option):
    with pytest.raises(ValueError, match=next(iter(option))):
        make(**option).fit([[1], [2]], ["a", "b"])


@classifiers
def test_predicting_before_fitting(make):
    with pytest.raises(NotFittedError, match="not fitted"):
        make().predict([[1]])


@classifiers
def test_negative_weights(make):
    with pytest.raises(ValueError, match="negative"):
        make().fit([[1], [2]], [0, 1], sample_weight=[1, -1])


@classifiers
def test_columns_are_matched_by_name(make):
    X, y = tk.load("kyphosis")
    assert make().fit(X, y).predict(X.iloc[:, ::-1]).tolist() == y.tolist()


@classifiers
@pytest.mark.parametrize(("weight", "heavier"), [([1, 1, 1], "stop"), ([1, 1, 5], "go")])
def test_the_unseen_follows_the_most_training_weight(make, weight, heavier):
    y = ["stop", "stop", "go"]
    for seen, unseen in [(["red", "red", "blue"], ["green", None]), ([1, 1, 2], [np.nan])]:
        model = make().fit(pd.DataFrame({"x": seen}), y, sample_weight=weight)
        assert set(model.predict(pd.DataFrame({"x": unseen}))) == {heavier}


@classifiers
def test_a_new_category_is_not_a_gap(make):
    model = make().fit(pd.DataFrame({"x": ["red", "red", None]}), ["stop", "stop", "go"])
    assert model.predict(pd.DataFrame({"x": ["green", None]})).tolist() == ["stop", "go"]


def test_a_very_deep_tree():
    X, y = np.arange(1500)[:, None], np.arange(1500) % 2
    model = pickle.loads(pickle.dumps(tk.TreeClassifier().fit(X, y)))
    assert model.get_depth() == 1499 and (model.predict(X) == y).all()
    assert len(model.tree_.rules().splitlines()) == 2998


def test_ten_thousand_categories():
    codes = np.random.default_rng(0).permutation(30_000) % 10_000
    X, y = pd.DataFrame({"shop": pd.Categorical(codes)}), codes % 7 % 3
    model = tk.TreeClassifier().fit(X, y)
    assert model.score(X, y) == 1 and model.get_n_leaves() == 3


@pytest.mark.parametrize("class_weight", [None, "balanced", {"present": 2.5}])
def test_class_weights_and_importance_equal_scikit_learns(class_weight):
    X, y = tk.load("kyphosis")
    options = {"max_depth": 2, "class_weight": class_weight}
    ours = tk.TreeClassifier(**options).fit(X, y)
    theirs = DecisionTreeClassifier(random_state=0, **options).fit(X, y)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X))
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_)


def test_ccp_alpha_equals_scikit_learns():
    X, y = tk.load("breast_cancer")
    theirs = DecisionTreeClassifier(max_depth=2, random_state=0)
    ours = tk.TreeClassifier(max_depth=2)
    path = ours.cost_complexity_pruning_path(X, y)
    expected = theirs.cost_complexity_pruning_path(X, y)
    np.testing.assert_allclose(path.ccp_alphas, expected.ccp_alphas)
    np.testing.assert_allclose(path.impurities, expected.impurities)
    ours, theirs = (m.set_params(ccp_alpha=0.02).fit(X, y) for m in (ours, theirs))
    assert ours.get_n_leaves() == theirs.get_n_leaves() == 3


def test_a_failed_fit_leaves_the_model_as_it_was():
    X, y = tk.load("kyphosis")
    model = tk.TreeClassifier().fit(X, y)
    with pytest.raises(ValueError, match="Unequal"):
        model.fit(X[["Age"]], y[:5])
    assert model.score(X, y) == 1
