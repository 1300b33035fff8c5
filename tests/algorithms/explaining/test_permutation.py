import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, TargetEncoder

import treekit as tk


def table(n=400):
    rng = np.random.default_rng(0)
    return pd.DataFrame({"signal": rng.normal(size=n), "noise": rng.normal(size=n), "flat": 1}), rng


def test_regression_matches_the_theory_and_noise_gets_nothing():
    X, rng = table()
    y = 2 * X["signal"] + rng.normal(size=len(X))
    forest = make_pipeline(StandardScaler(), tk.ForestRegressor(30, random_state=0)).fit(X, y)
    rise = tk.oob_importance(forest, X, y)
    assert rise["signal"] == pytest.approx(2 * np.var(2 * X["signal"]), rel=0.15)
    assert abs(rise["noise"]) < 0.2 and rise["flat"] == 0


def test_shuffling_the_only_useful_text_column_leaves_a_coin_toss():
    X, _ = table()
    X["signal"] = np.where(X["signal"] > 0, "up", "down")
    forest = tk.ForestClassifier(30, max_features=None, random_state=0).fit(X, X["signal"])
    assert tk.oob_importance(forest, X, X["signal"]).tolist() == pytest.approx(
        [0.5, 0, 0], abs=0.03
    )


def test_rows_of_no_weight_are_not_judged():
    X, _ = table()
    y, weight = X["signal"] > 0, np.arange(400) < 200
    y[200:] = ~y[200:]
    forest = tk.ForestClassifier(20, max_features=None, random_state=0).fit(X, y, weight)
    assert tk.oob_importance(forest, X, y, sample_weight=weight)["signal"] > 0.4


def test_only_a_bagged_forests_own_rows_will_do():
    X, y = tk.load("kyphosis")
    forest = tk.ForestClassifier(5, random_state=0).fit(X, y)
    for rows in (slice(50), slice(None, None, -1)):
        with pytest.raises(ValueError, match="81 rows.*same order"):
            tk.oob_importance(forest, X[rows], y[rows])
    with pytest.raises(ValueError, match="81 rows.*same order"):
        tk.oob_importance(forest, X, y.to_numpy()[::-1])
    with pytest.raises(ValueError, match="classes are"):
        tk.oob_importance(forest, X, y == "present")
    with pytest.raises(ValueError, match="bootstrap=True"):
        tk.oob_importance(tk.ForestClassifier(2, bootstrap=False).fit(X, y), X, y)
    with pytest.raises(TypeError, match="Only a forest"):
        tk.oob_importance(tk.BoostingClassifier(2).fit(X, y), X, y)


@pytest.mark.parametrize("class_weight", ["balanced", {True: 9}])
def test_class_weights_do_not_hide_the_feature_that_finds_the_rare_class(class_weight):
    X, _ = table()
    y = X["signal"] > 1.5
    forest = tk.ForestClassifier(40, max_features=None, class_weight=class_weight, random_state=0)
    rise = tk.oob_importance(forest.fit(X, y), X, y)
    assert rise.tolist() == pytest.approx([2 * y.mean() * (1 - y.mean()), 0, 0], abs=0.03)


def test_after_a_target_encoder_a_noise_column_gains_nothing_from_its_own_targets():
    X, rng = table()
    X["noise"] = [f"shop {i}" for i in rng.integers(200, size=len(X))]
    y = X["signal"] + rng.normal(size=len(X))
    encode = make_column_transformer((TargetEncoder(), ["noise"]), remainder="passthrough")
    forest = make_pipeline(encode, tk.ForestRegressor(20, random_state=0)).fit(X, y)
    noise, signal, _ = tk.oob_importance(forest, X, y)
    assert abs(noise) < 0.4 and signal > 1.3
    with pytest.raises(ValueError, match="same order"):
        tk.oob_importance(forest, X[::-1], y[::-1])
