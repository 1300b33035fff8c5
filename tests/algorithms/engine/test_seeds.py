"""A tree depends on its own seed, and not on how the work is shared out."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chisquare
from sklearn.tree import DecisionTreeRegressor

import treekit as tk
from tests.algorithms.engine.tables import assert_same_tree
from treekit.algorithms import forest as growing
from treekit.algorithms.engine import draws, search, sparse, split


def mixed_table(n_classes):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.integers(0, [2, 5, 40, 3, 6, 25], (150, 6))).add_prefix("x")
    y = X.sum(axis=1) + rng.normal(size=150) * 5
    X = X.mask(rng.random(X.shape) < 0.1).astype({"x4": "category", "x5": "category"})
    return X, pd.qcut(y, n_classes, labels=False) if n_classes else y


@pytest.mark.parametrize("n_classes", [0, 2, 5])
@pytest.mark.parametrize(
    "options", [{}, {"splitter": "random"}, {"max_leaf_nodes": 9}, {"max_features": None}]
)
def test_batches_blocks_scans_and_more_trees_change_no_tree(monkeypatch, n_classes, options):
    X, y = mixed_table(n_classes)
    kind = tk.ForestClassifier if n_classes else tk.ForestRegressor
    model = kind(5, max_features=2, random_state=0).set_params(**options)
    expected = model.fit(X, y).trees_
    monkeypatch.setattr(growing, "BATCH_ROWS", 300)
    monkeypatch.setattr(search, "BLOCK_ROWS", 60)
    monkeypatch.setattr(search, "CELLS_AT_ONCE", 100)
    for counts in (False, True):
        monkeypatch.setattr(search, "counting_is_cheaper", lambda block, counts=counts: counts)
        for pair in zip(model.set_params(n_estimators=3).fit(X, y).trees_, expected, strict=False):
            assert_same_tree(*pair)


@pytest.mark.parametrize("common", [0, np.nan])
@pytest.mark.parametrize("n_classes", [0, 2, 9])
@pytest.mark.parametrize("options", [{}, {"min_samples_leaf": 3, "max_features": 3}])
def test_merging_the_common_value_changes_no_tree(monkeypatch, common, n_classes, options):
    X, y = mixed_table(n_classes)
    rng = np.random.default_rng(1)
    X, weight = X.mask(rng.random(X.shape) < 0.7, common), rng.uniform(1, 2, len(y))
    model = (tk.TreeClassifier if n_classes else tk.TreeRegressor)(random_state=0, **options)
    for sample_weight in (None, weight):
        trees = []
        for most_left in (0, 10):  # never, and always
            monkeypatch.setattr(sparse, "MOST_LEFT", (most_left, most_left))
            trees.append(model.fit(X, y, sample_weight).tree_)
        assert_same_tree(*trees)


def test_a_node_tries_every_feature_before_it_gives_up():
    X, y = np.eye(23), np.arange(23)
    forest = tk.ForestClassifier(5, max_features=4, bootstrap=False, random_state=0).fit(X, y)
    assert (forest.votes(X) == y).all()


@pytest.mark.parametrize("max_features", [1, 3])
def test_passing_over_constant_features_changes_no_tree(monkeypatch, max_features):
    rng = np.random.default_rng(0)
    X, y = np.eye(40)[rng.integers(40, size=120)], rng.integers(3, size=120)
    model = tk.ForestClassifier(3, max_features=max_features, random_state=0)
    forests = []
    for look_ahead in (0, 7, 64):
        monkeypatch.setattr(split, "LOOK_AHEAD", look_ahead)
        forests.append(model.fit(X, y).trees_)
    for one_by_one, some, most in zip(*forests, strict=True):
        assert_same_tree(one_by_one, some)
        assert_same_tree(one_by_one, most)


def test_a_leaf_wise_forest_holds_the_leaf_wise_tree_of_each_bootstrap():
    X, y = tk.load("mcycle")
    forest = tk.ForestRegressor(6, max_leaf_nodes=11, random_state=0).fit(X, y)
    for number, tree in enumerate(forest.trees_):
        theirs = DecisionTreeRegressor(max_leaf_nodes=11).fit(X, y, forest._samples.weights(number))
        drawn = X[~forest.out_of_bag()[number]]
        np.testing.assert_allclose(tree.predict(drawn), theirs.predict(drawn))


def test_every_order_of_the_features_is_as_likely_in_a_node_and_its_child():
    parents = np.arange(72_000, dtype=np.uint64)
    orders = []
    for key in (parents, draws.child_keys(parents)[: len(parents)]):
        orders.append(draws.draw_features(key, 3, 3))
    counts = np.unique(np.vstack(orders), axis=1, return_counts=True)[1]
    assert len(counts) == 36 and chisquare(counts).pvalue > 0.001
