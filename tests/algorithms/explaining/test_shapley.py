from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import treekit as tk
from treekit.algorithms.explaining import treeshap


def mixed_table(rng, n):
    X = pd.DataFrame(
        {
            "size": rng.normal(size=n).round(1),
            "colour": rng.choice(["red", "green", "blue", "grey"], n),
            "count": rng.integers(4, size=n),
            "flag": rng.random(n) < 0.5,
        }
    )
    y = X["size"] * X["count"] + 2 * (X["colour"] == "red") * X["flag"] + rng.normal(size=n)
    X.loc[rng.random(n) < 0.2, "size"] = np.nan
    X.loc[rng.random(n) < 0.2, "colour"] = None
    return X, y


def expected(tree, node, path, known, row):
    """The tree's prediction from some features. ``path`` asks the tree itself for a branch."""
    if tree.left[node] < 0:
        return tree.value[node] if tree.classes is None else tree.shares[node]
    if tree.feature[node] in known:
        return expected(tree, path(node, row), path, known, row)
    children = tree.children(node)
    parts = [tree.weight[child] * expected(tree, child, path, known, row) for child in children]
    return sum(parts) / tree.weight[node]


def child_by_table(tree):
    def child(node, row):
        x, branch = row[tree.feature[node]], -1
        if np.isnan(x):
            branch = -1 if tree.gap_branch is None else tree.gap_branch[node]
        elif tree.columns.is_category[tree.feature[node]]:
            branch = {(n, code): b for n, code, b in tree.routes.tolist()}.get((node, x), -1)
        else:
            branch = int(x > tree.threshold[node])
        heaviest = max(tree.children(node), key=lambda c: tree.weight[c])
        return heaviest if branch < 0 else tree.left[node] + branch

    return child


def brute_force(tree, X):
    result, path = [], child_by_table(tree)
    for row in tree.columns.encode(X):
        orders, worth = list(permutations(range(len(row)))), {}
        credit = [0] * len(row)
        for order in orders:
            for size in range(len(row) + 1):
                known = frozenset(order[:size])
                if known not in worth:
                    worth[known] = expected(tree, 0, path, known, row)
                if size:
                    credit[order[size - 1]] += worth[known] - worth[frozenset(order[: size - 1])]
        result.append(np.array(credit) / len(orders))
    return np.array(result)


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from(["numbers", "classes", "multiway"]))
def test_one_tree_equals_brute_force_with_categories_and_missing_values(seed, kind):
    rng = np.random.default_rng(seed)
    (X, y), new = mixed_table(rng, 40), mixed_table(rng, 4)[0]
    new.loc[0, "colour"], new["count"] = "never seen", [np.nan, 0, 1, 3]
    labels, weight = np.digitize(y, [-1, 1]), np.exp(3 * rng.normal(size=40))
    if kind == "multiway":
        model = tk.ID3Classifier().fit(X, labels)
    elif kind == "classes":
        model = tk.TreeClassifier(min_samples_leaf=2).fit(X, labels, weight)
    else:
        model = tk.TreeRegressor().fit(X, y, weight)
    assert np.allclose(tk.shap_values(model, new), brute_force(model.tree_, new), atol=1e-10)


MODELS = [
    ("ForestRegressor", 0, "predict"),
    ("BoostingRegressor", 0, "predict"),
    ("ForestClassifier", 2, "predict_proba"),
    ("ForestClassifier", 3, "predict_proba"),
    ("BoostingClassifier", 2, "decision_function"),
    ("BoostingClassifier", 3, "decision_function"),
    ("HistBoostingRegressor", 0, "predict"),
    ("HistBoostingClassifier", 2, "decision_function"),
    ("HistBoostingClassifier", 3, "decision_function"),
    ("AdaBoostClassifier", 2, "decision_function"),
    ("AdaBoostClassifier", 3, "decision_function"),
]


@pytest.mark.parametrize(("name", "n_classes", "method"), MODELS)
def test_values_add_up_to_the_prediction(name, n_classes, method):
    X, y = mixed_table(np.random.default_rng(0), 200)
    y = np.digitize(y, [0, 1][: n_classes - 1]) if n_classes else y
    model = getattr(tk, name)(6, random_state=0).fit(X[:150], y[:150])
    wanted = getattr(model, method)(X[150:])
    result = tk.shap_values(model, X[150:], positive=1 if n_classes and wanted.ndim == 1 else None)
    assert np.allclose(result.prediction, wanted, atol=1e-12)
    assert result.table.index.equals(X.index[150:])


def for_shap(tree, values):
    inner = ~tree.leaf
    missing = tree.heaviest_child if tree.gap_branch is None else tree.left + tree.gap_branch
    return {
        "children_left": tree.left.astype(int),
        "children_right": tree.right.astype(int),
        "children_default": np.where(missing >= tree.left, missing, tree.heaviest_child),
        "features": np.where(inner, tree.feature, -2),
        "thresholds": np.where(inner, tree.threshold, 0),
        "values": values,
        "node_sample_weight": tree.weight,
    }


@pytest.mark.parametrize("kind", ["ForestRegressor", "ForestClassifier"])
def test_a_deep_forest_with_missing_values_equals_the_shap_package(kind):
    shap = pytest.importorskip("shap")
    rng = np.random.default_rng(0)
    X = rng.integers(50, size=(400, 15)).astype(float)
    y = np.digitize(X[:, 0] * X[:, 1] / 50 + rng.normal(size=400) * 10, [5, 20])
    X[rng.random(X.shape) < 0.1] = np.nan
    forest = getattr(tk, kind)(4, random_state=0).fit(X, y)
    held = [t.value[:, None] if t.classes is None else t.shares for t in forest.trees_]
    trees = [for_shap(tree, values / 4) for tree, values in zip(forest.trees_, held, strict=True)]
    theirs = shap.TreeExplainer({"trees": trees}).shap_values(X[:30], check_additivity=False)
    assert np.allclose(tk.shap_values(forest, X[:30]), theirs, atol=1e-10)


def test_boosting_equals_the_shap_package_on_scikit_learns_own_model():
    shap = pytest.importorskip("shap")
    X, y = tk.load("diabetes")
    X = X.rank()
    options = {"n_estimators": 10, "min_samples_leaf": 20}
    explainer = shap.TreeExplainer(GradientBoostingRegressor(**options, random_state=0).fit(X, y))
    ours = tk.shap_values(tk.BoostingRegressor(**options).fit(X, y), X[:50])
    assert np.allclose(ours.values, explainer.shap_values(X[:50]))
    assert np.allclose(ours.baseline, explainer.expected_value)


def test_histogram_boosting_equals_brute_force_with_categories_and_missing_values():
    X, y = mixed_table(np.random.default_rng(1), 200)
    model = tk.HistBoostingRegressor(3, l2_regularization=5).fit(X, y)
    wanted = model.learning_rate * sum(brute_force(tree, X[:12]) for tree in model.trees_)
    assert np.allclose(tk.shap_values(model, X[:12]), wanted, atol=1e-12)


def test_a_path_through_sixty_features_loses_no_accuracy():
    X, y = np.eye(61), 1.5 ** -np.arange(61.0)
    model = tk.TreeRegressor().fit(X, y)
    assert model.get_depth() > 25
    assert np.allclose(tk.shap_values(model, X).prediction, model.predict(X), atol=1e-12)


def test_rows_may_come_in_chunks(monkeypatch):
    X, y = tk.load("penguins")
    model = tk.TreeClassifier().fit(X, y)
    whole = tk.shap_values(model, X)
    monkeypatch.setattr(treeshap, "CELLS_AT_ONCE", 1)
    assert np.allclose(tk.shap_values(model, X), whole)
    one = tk.shap_values(model, X, positive="Gentoo")
    assert np.allclose(one.table, whole.table["Gentoo"]) and one.quantity == "probability of Gentoo"


def test_a_list_of_trees_shares_out_its_votes():
    X, y = tk.load("kyphosis")
    trees = tk.bagging(X, y, n_trees=5, max_depth=2, random_state=0)
    votes = np.mean([tree.predict(X) == "present" for tree in trees], axis=0)
    assert np.allclose(tk.shap_values(trees, X, positive="present").prediction, votes)


def test_a_search_over_a_pipeline_keeps_the_features_names():
    X, y = tk.load("environmental")
    pipeline = make_pipeline(StandardScaler(), tk.TreeRegressor())
    search = GridSearchCV(pipeline, {"treeregressor__max_depth": [2, 3]}, cv=2).fit(X, y)
    result = tk.shap_values(search, X)
    assert result.features == list(X) and np.allclose(result.prediction, search.predict(X))


def test_a_tree_of_one_leaf_credits_nothing():
    result = tk.shap_values(tk.TreeRegressor().fit([[1], [2]], [3, 3]), [[5]])
    assert (result.baseline, result.values.tolist()) == (3, [[0]])


def test_bad_input():
    X, y = tk.load("environmental")
    with pytest.raises(NotFittedError):
        tk.shap_values(tk.ForestRegressor(), X)
    with pytest.raises(TypeError, match="not a LinearRegression"):
        tk.shap_values(LinearRegression().fit(X, y), X)
    with pytest.raises(TypeError, match="not a GradientBoostingRegressor"):
        tk.shap_values(GradientBoostingRegressor(n_estimators=1).fit(X, y), X)
    with pytest.raises(ValueError, match="predicts numbers"):
        tk.shap_values(tk.TreeRegressor().fit(X, y), X, positive="high")
    X, y = tk.load("weather")
    with pytest.raises(ValueError, match=r"\['no', 'yes'\]"):
        tk.shap_values(tk.TreeClassifier().fit(X, y), X, positive="Yes")
    with pytest.raises(TypeError, match="C4.5 divides"):
        tk.shap_values(tk.C45Classifier().fit(X, y), X)
