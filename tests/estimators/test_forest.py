import joblib
import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.metrics import roc_auc_score

import treekit as tk
from tests.algorithms.engine.tables import assert_same_tree
from treekit.algorithms import forest as growing
from treekit.estimators import base


@pytest.mark.parametrize("max_depth", [2, None])
def test_probabilities_are_the_mean_of_the_leaves_shares(max_depth):
    X, y = tk.load("penguins")
    forest = tk.ForestClassifier(20, max_depth=max_depth, oob_score=True, random_state=0).fit(X, y)
    np.testing.assert_array_equal(forest.votes(X), [tree.predict(X) for tree in forest.trees_])
    shares = np.array([tree.predict_proba(X) for tree in forest.trees_])
    np.testing.assert_allclose(forest.predict_proba(X), shares.mean(axis=0))
    assert (forest.predict(X) == forest.classes_[shares.mean(axis=0).argmax(axis=1)]).all()
    out = forest.out_of_bag()[:, :, None]
    np.testing.assert_allclose(forest.oob_decision_function_, (shares * out).sum(0) / out.sum(0))


def test_with_pure_leaves_the_forest_takes_the_majority_vote():
    X, y = tk.load("letter")
    forest = tk.ForestClassifier(8, random_state=0).fit(X[:300], y[:300])
    majority = [tk.majority_vote(column) for column in forest.votes(X[300:500]).T]
    assert forest.predict(X[300:500]).tolist() == majority


def rare_class():
    X, y = make_classification(6000, 8, weights=[0.94], class_sep=0.7, random_state=0)
    return X[:2000], y[:2000], X[2000:], y[2000:]


def test_large_leaves_rank_a_rare_class_as_scikit_learns_do():
    X, y, X_test, y_test = rare_class()
    ours, theirs = (
        kind(40, min_samples_leaf=100, random_state=0).fit(X, y).predict_proba(X_test)[:, 1]
        for kind in (tk.ForestClassifier, RandomForestClassifier)
    )
    assert ours.mean() == pytest.approx(y.mean(), abs=0.01)
    assert roc_auc_score(y_test, ours) == pytest.approx(roc_auc_score(y_test, theirs), abs=0.02)


def test_balanced_class_weights_raise_the_rare_classs_recall():
    X, y, X_test, y_test = rare_class()
    plain, balanced = (
        tk.ForestClassifier(40, class_weight=c, random_state=0)
        .fit(X, y)
        .predict(X_test[y_test == 1])
        for c in (None, "balanced")
    )
    assert balanced.mean() > plain.mean() + 0.05


@pytest.mark.parametrize("scale", [1, 1e-200, 1000])
def test_weights_act_as_repeated_rows(scale):
    y, weight = np.array([10, 0, 0, 0]), np.array([97, 1, 1, 1])
    forest = tk.ForestRegressor(300, random_state=0)
    assert forest.fit([[0]] * 4, y, weight * scale).predict([[0]]) == pytest.approx(9.7, abs=0.05)
    X = np.arange(4)[:, None]
    weighted = forest.fit(X, y, weight * scale).predict(X)
    repeated = forest.fit(X.repeat(weight, axis=0), y.repeat(weight)).predict(X)
    np.testing.assert_allclose(weighted, repeated, atol=1)


@pytest.mark.parametrize("heavy", [1e4, 1e14, 1e250])
def test_one_heavy_row_does_not_crowd_out_the_others(heavy):
    X, y = np.arange(100)[:, None], np.arange(100) >= 50
    forest = tk.ForestClassifier(30, random_state=0).fit(X, y, [heavy] + [1] * 99)
    assert forest.score(X, y) >= 0.99
    assert forest.out_of_bag()[:, 1:].mean() == pytest.approx(np.exp(-1), abs=0.03)
    assert np.mean([tree.weight[0] for tree in forest.trees_]) == pytest.approx(heavy, rel=0.1)


@pytest.mark.parametrize("class_weight", ["balanced", {1: 9}, {1: 1e6}, {0: 5}])
def test_class_weights_leave_the_out_of_bag_error_honest(class_weight):
    X, y, X_test, y_test = rare_class()
    forest = tk.ForestClassifier(40, class_weight=class_weight, oob_score=True, random_state=0)
    out = forest.fit(X[:1000], y[:1000]).out_of_bag()
    assert out.any(axis=0).all() and min(out[:, y[:1000] == c].mean() for c in (0, 1)) > 0.33
    assert forest.oob_error_ == pytest.approx(1 - forest.score(X_test, y_test), abs=0.025)


def test_the_roots_shares_are_the_weighted_ones_however_the_rows_are_drawn():
    y, weight = np.arange(400) < 20, np.arange(400) % 3 + 1
    for heavy in (0.01, 3, 1000):
        forest = tk.ForestClassifier(200, class_weight={True: heavy}, random_state=0)
        no, yes = sum(tree.value[0] for tree in forest.fit(np.zeros((400, 1)), y, weight).trees_)
        assert yes / no == pytest.approx(heavy * weight[y].sum() / weight[~y].sum(), rel=0.15)


def test_balancing_a_class_of_one_row_does_not_starve_the_others():
    X, y = tk.load("iris")
    forest = tk.ForestClassifier(20, class_weight="balanced", random_state=0)
    assert np.mean([tree.size[0] for tree in forest.fit(X, ["odd", *y[1:]]).trees_]) > 35


def test_weights_that_no_tree_leaves_out_get_no_out_of_bag_figure():
    X, y = tk.load("mcycle")
    forest, heavy = tk.ForestRegressor(20, random_state=0), [50] + [1] * 132
    with pytest.raises(ValueError, match="would ignore 27% of the weight"):
        tk.oob_importance(forest.fit(X, y, heavy), X, y, sample_weight=heavy)
    with pytest.raises(ValueError, match="would ignore 27% of the weight"):
        forest.set_params(oob_score=True).fit(X, y, heavy)
    assert forest.fit(X, y, np.arange(133) % 3 + 1).oob_score_ > 0.5


def test_a_score_refuses_weights_in_another_order():
    X, y = tk.load("kyphosis")
    weight = X["Age"].sort_values()
    for model, target in [(tk.ForestClassifier(2), y), (tk.ForestRegressor(2), X["Start"])]:
        with pytest.raises(ValueError, match="different orders"):
            model.fit(X, target).score(X, target, weight)


def test_too_many_trees_are_refused():
    for kind in (tk.ForestRegressor, tk.BoostingRegressor):
        with pytest.raises(ValueError, match="n_estimators must be at most"):
            kind(10**9).fit([[1], [2]], [1, 2])


def test_a_tree_of_the_forest_is_the_tree_of_its_bootstrap():
    X, y = tk.load("mcycle")
    forest = tk.ForestRegressor(5, random_state=0).fit(X, y)
    for number, tree in enumerate(forest.trees_):
        weight = forest._samples.weights(number)
        assert weight.sum() == len(y)
        assert_same_tree(tree, tk.TreeRegressor().fit(X, y, weight).tree_, ignore=["begin", "end"])
    np.testing.assert_allclose(forest.predict(X), forest.votes(X).mean(axis=0))


@pytest.mark.parametrize("splitter", ["best", "random"])
def test_the_forest_is_the_same_for_any_n_jobs(monkeypatch, splitter):
    monkeypatch.setattr(growing, "BATCH_ROWS", 1000)
    X, y = tk.load("penguins")
    one, two, other = (
        tk.ForestClassifier(7, splitter=splitter, n_jobs=n_jobs, random_state=seed).fit(X, y)
        for n_jobs, seed in [(1, 3), (2, 3), (1, 4)]
    )
    for pair in zip(one.trees_, two.trees_, strict=True):
        assert_same_tree(*pair)
    assert (one.votes(X) != other.votes(X)).any()


@pytest.mark.filterwarnings("ignore:This process.*is multi-threaded")
@pytest.mark.parametrize("backend", ["multiprocessing", "threading", "sequential"])
def test_joblibs_other_backends(monkeypatch, backend):
    monkeypatch.setattr(growing, "BATCH_ROWS", 400)
    X, y = tk.load("iris")
    expected = tk.ForestClassifier(5, random_state=0).fit(X, y).votes(X)
    with joblib.parallel_config(backend=backend):
        forest = tk.ForestClassifier(5, n_jobs=2, random_state=0).fit(X, y)
    np.testing.assert_array_equal(forest.votes(X), expected)


@pytest.mark.parametrize("max_features", [1, 2, None])
def test_every_copy_of_a_feature_is_as_likely_to_win(max_features):
    X = np.arange(20)[:, None].repeat(4, axis=1)
    forest = tk.ForestClassifier(2000, max_features=max_features, random_state=0)
    roots = [tree.feature[0] for tree in forest.fit(X, X[:, 0] > 9).trees_]
    np.testing.assert_allclose(np.bincount(roots) / 2000, 0.25, atol=0.04)


def test_features_are_drawn_without_replacement():
    X = np.random.default_rng(0).random((40, 4))
    forest = tk.ForestClassifier(2000, max_features=3, max_depth=1, random_state=0)
    roots = np.array([tree.feature[0] for tree in forest.fit(X, X[:, 2] > 0.5).trees_])
    assert (roots == 2).mean() == pytest.approx(3 / 4, abs=0.04)  # with replacement: 0.58


def test_out_of_bag_error_of_one_tree_counts_only_the_rows_left_out():
    X, y = tk.load("kyphosis")
    forest = tk.ForestClassifier(1, oob_score=True, random_state=0).fit(X, y)
    out = forest.out_of_bag()[0]
    assert out.sum() == len(y) - forest.trees_[0].size[0]
    assert forest.oob_error_ == pytest.approx((forest.predict(X) != y)[out].mean())
    assert np.isnan(forest.oob_decision_function_[~out]).all()


def test_out_of_bag_regression():
    X, y = tk.load("environmental")
    forest = tk.ForestRegressor(40, oob_score=True, random_state=0).fit(X, y)
    expected = np.average(forest.votes(X), weights=forest.out_of_bag(), axis=0)
    np.testing.assert_allclose(forest.oob_prediction_, expected)
    assert forest.oob_error_ == pytest.approx(((expected - y) ** 2).mean())
    assert forest.oob_score_ == pytest.approx(1 - forest.oob_error_ / y.var(ddof=0))
    assert not hasattr(forest.set_params(oob_score=False).fit(X, y), "oob_error_")


def test_no_row_out_of_bag():
    with pytest.raises(ValueError, match="No tree left a row out"):
        tk.ForestClassifier(3, oob_score=True).fit([[1]], ["a"])
    with pytest.raises(ValueError, match="bootstrap=True"):
        tk.ForestClassifier(oob_score=True, bootstrap=False).fit([[1]], ["a"])


def test_test_error_is_scikit_learns():
    X, y = tk.load("diabetes")
    options = {"n_estimators": 150, "max_features": 3, "random_state": 0}
    ours, theirs = (
        kind(**options).fit(X[:300], y[:300]).score(X[300:], y[300:])
        for kind in (tk.ForestRegressor, RandomForestRegressor)
    )
    assert ours == pytest.approx(theirs, abs=0.03)


def test_trees_that_miss_a_class_share_the_class_list():
    forest = tk.ForestClassifier(30, random_state=0).fit([[0], [1], [2]], ["a", "b", "c"])
    assert any(tree.value[0, 0] == 0 for tree in forest.trees_)
    assert forest.predict([[0], [1], [2]]).tolist() == ["a", "b", "c"]


def test_pruning_and_leaf_limits_reach_every_tree():
    X, y = tk.load("penguins")
    assert {t.n_leaves for t in tk.ForestClassifier(5, ccp_alpha=1).fit(X, y).trees_} == {1}
    assert {t.n_leaves for t in tk.ForestClassifier(5, max_leaf_nodes=3).fit(X, y).trees_} == {3}


@pytest.mark.parametrize(
    ("delay", "progress", "shown"), [(0, True, True), (0, False, False), (1e9, True, False)]
)
def test_progress_shows_only_on_long_fits(monkeypatch, capsys, delay, progress, shown):
    monkeypatch.setattr(base, "SECONDS_BEFORE_PROGRESS", delay)
    tk.ForestClassifier(4, progress=progress).fit([[0], [1]], [0, 1])
    assert ("/4" in capsys.readouterr().err) == shown


@pytest.mark.slow
def test_in_a_notebook_the_bar_avoids_the_red_stream():
    code = (
        "import treekit as tk; from treekit.estimators import base\n"
        "base.SECONDS_BEFORE_PROGRESS = 0\n"
        "_ = tk.ForestClassifier(4).fit([[0], [1]], [0, 1])"
    )
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    outputs = NotebookClient(notebook).execute().cells[0].outputs
    assert {output.name for output in outputs} == {"stdout"} and "/4" in outputs[0].text
