"""Histogram boosting against the libraries that it explains."""

import json

import numpy as np
import pytest

import treekit as tk
from benchmarks.scores import against_lightgbm


def splits_and_leaves(dump):
    """XGBoost's tree in breadth-first order, which is the order of the tree table."""
    nodes = [json.loads(dump)]
    for node in nodes:
        nodes += node.get("children", [])
    return nodes


@pytest.mark.parametrize("missing", [0, 0.15])
@pytest.mark.parametrize(("lam", "gamma"), [(0, 0), (1, 0), (1, 3), (20, 0.5), (5, 10)])
@pytest.mark.parametrize("classes", [False, True])
def test_splits_and_leaves_equal_xgboosts(classes, lam, gamma, missing):
    xgboost = pytest.importorskip("xgboost")
    rng = np.random.default_rng(0)
    X = rng.integers(12, size=(3000, 5)).astype(float)
    y = np.sin(X[:, 0]) + X[:, 1] * X[:, 2] / 60 - X[:, 3] / 10 + rng.normal(size=len(X))
    y = y > 0 if classes else y
    X[rng.random(X.shape) < missing] = np.nan
    weight = rng.uniform(0.5, 1.5, len(X))  # so that no two splits tie

    kind = tk.HistBoostingClassifier if classes else tk.HistBoostingRegressor
    ours = kind(8, learning_rate=0.3, max_depth=3, min_samples_leaf=1)
    ours.set_params(l2_regularization=lam, min_split_gain=gamma).fit(X, y, weight)
    options = {
        "objective": "binary:logistic" if classes else "reg:squarederror",
        "base_score": np.average(y, weights=weight),
        **{"eta": 0.3, "max_depth": 3, "lambda": lam, "gamma": gamma},
        **{"min_child_weight": 0.001, "nthread": 1},
    }
    table = xgboost.DMatrix(X, y, weight=weight)
    theirs = xgboost.train(options, table, 8)

    dumps = theirs.get_dump(dump_format="json", with_stats=True)
    their_leaves = theirs.predict(table, pred_leaf=True).T
    for tree, gains, dump, leaves in zip(
        ours.trees_, ours.gains_, dumps, their_leaves, strict=True
    ):
        nodes = splits_and_leaves(dump)
        assert [int(node.get("split", "f-1")[1:]) for node in nodes] == tree.feature.tolist()
        assert [node.get("gain", 0) for node in nodes] == pytest.approx(gains, rel=1e-3)
        # The same rows share a leaf, with the same value. XGBoost writes a threshold otherwise.
        their_values = {node["nodeid"]: node.get("leaf") for node in nodes}
        assert len(set(zip(tree.apply(X), leaves, strict=True))) == tree.n_leaves
        expected = [their_values[leaf] for leaf in leaves]
        assert np.allclose(0.3 * tree.predict(X), expected, rtol=0, atol=1e-5)


@pytest.mark.slow
def test_held_out_scores_are_close_to_lightgbms():
    pytest.importorskip("lightgbm")
    scores = [against_lightgbm(name) for name in ("diabetes", "housevotes84", "penguins")]
    assert np.mean([s["treekit"] - s["LightGBM"] for s in scores]) > -0.01
