"""A tree depends on its own seed, and not on how the work is shared out."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chisquare

import treekit as tk
from tests.algorithms.engine.tables import assert_same_tree
from treekit.algorithms import forest
from treekit.algorithms.engine import draws, split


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
    monkeypatch.setattr(forest, "BATCH_ROWS", 300)
    monkeypatch.setattr(split, "BLOCK_ROWS", 60)
    monkeypatch.setattr(split, "CELLS_AT_ONCE", 100)
    for counts in (False, True):
        monkeypatch.setattr(split, "counting_is_cheaper", lambda block, counts=counts: counts)
        for pair in zip(model.set_params(n_estimators=3).fit(X, y).trees_, expected, strict=False):
            assert_same_tree(*pair)


def test_every_order_of_the_features_is_as_likely_in_a_node_and_its_child():
    parents = np.arange(72_000, dtype=np.uint64)
    orders = []
    for key in (parents, draws.child_keys(parents)[: len(parents)]):
        features = np.arange(3)[:, None].repeat(len(key), axis=1)
        draws.draw_features(features, key, range(1))
        draws.draw_features(features, key, range(1, 3))
        orders.append(features)
    counts = np.unique(np.vstack(orders), axis=1, return_counts=True)[1]
    assert len(counts) == 36 and chisquare(counts).pvalue > 0.001
