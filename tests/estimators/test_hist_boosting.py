from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import make_friedman1
from sklearn.metrics import log_loss, mean_pinball_loss, mean_squared_error

import treekit as tk

Regressor, Classifier = tk.HistBoostingRegressor, tk.HistBoostingClassifier


def messy_table(seed, n=120):
    """Numbers, text and booleans, with missing values that are related to the target."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "x": rng.normal(size=n),
            "few": rng.integers(3, size=n).astype(float),
            "kind": rng.choice(list("abcde"), n),
            "flag": rng.random(n) < 0.5,
            "empty": np.nan,
        }
    )
    y = X["x"] + X["few"] * X["flag"] + X["kind"].isin(["b", "d"]) + rng.normal(size=n)
    for name in "x", "few", "kind":
        lost = rng.random(n) < rng.choice([0, 0.3])
        X[name], y = X[name].mask(lost), y + lost * rng.normal(0, 2)
    return X, y.to_numpy(), rng.uniform(0.5, 2, n)


@settings(max_examples=25)
@given(st.integers(0, 10_000), st.sampled_from([2, 5, 12]))
def test_with_a_bin_for_each_value_it_is_friedmans_boosting(seed, n_leaves):
    X, y, weight = messy_table(seed)
    shared = {"learning_rate": 0.5, "max_depth": 4, "max_leaf_nodes": n_leaves}
    ours = Regressor(3, min_samples_leaf=1, **shared).fit(X, y, weight)
    exact = tk.BoostingRegressor(3, **shared).fit(X, y, weight)
    assert ours.predict(X) == pytest.approx(exact.predict(X))
    assert ours.feature_importances_[-1] == 0


@settings(max_examples=25)
@given(st.integers(0, 10_000), st.sampled_from([2, 7, 255]))
def test_each_node_describes_the_rows_that_reach_it(seed, max_bins):
    X, y, weight = messy_table(seed)
    model = Regressor(2, max_bins=max_bins, l2_regularization=3).fit(X, y, weight)
    residual = y - next(model.staged_predict(X))
    tree = model.trees_[1]
    paths = [tree.path_to(leaf) for leaf in tree.apply(X)]
    for node in range(tree.n_nodes):
        rows = np.array([node in path for path in paths])
        r, w = residual[rows], weight[rows]
        assert tree.size[node] == rows.sum() >= 10 and tree.weight[node] == pytest.approx(w.sum())
        assert tree.value[node] == pytest.approx(r @ w / (w.sum() + 3))
        assert tree.impurity[node] == pytest.approx(np.cov(r, aweights=w, bias=True))


def test_its_trees_print_plot_and_explain():
    X = pd.DataFrame({"size": [1, 2, 3, np.nan] * 2, "colour": ["red"] * 4 + ["blue"] * 4})
    model = Regressor(1).fit(X, [0, 0, 0, 8, 20, 20, 20, 20])
    tree = model.trees_[0]
    assert set(str(tree).splitlines()) == {
        "colour = blue: 9 (4 rows)",
        "colour = red",
        "|   size is not missing: -11 (3 rows)",
        "|   size is missing: -3 (1 row)",
    }
    assert "-3 (1 row)" in tk.explain(tree, X.iloc[3])
    assert any("colour" in text.get_text() for text in tk.plot_tree(tree).texts)
    assert set(tree.table["stop"]) == {"", "no_split", "too_few_rows"}


@pytest.mark.parametrize("lost", [slice(0, 10), slice(90, 100)])
def test_missing_values_take_the_side_that_they_resemble(lost):
    x = np.arange(100.0)
    y = x >= 50
    x[lost] = np.nan
    assert Classifier(1, learning_rate=1, max_depth=1).fit(x[:, None], y).score(x[:, None], y) == 1


def friedman_with_text(n_values, effect, classes):
    X, y = make_friedman1(2400, noise=1, random_state=0)
    rng = np.random.default_rng(0)
    codes = rng.integers(n_values, size=len(y))
    shift = effect * rng.normal(size=n_values)[codes]
    y = y + shift
    X = pd.DataFrame(X).add_prefix("x")
    return X, [f"v{code}" for code in codes], shift, (y > np.median(y) if classes else y)


def held_out_score(kind, X, y, **options):
    return kind(40, learning_rate=0.2, **options).fit(X[:400], y[:400]).score(X[400:], y[400:])


@pytest.mark.parametrize("kind", [Regressor, Classifier])
@pytest.mark.parametrize("n_values", [10, 40, 300, 10**6])
def test_a_noise_text_column_costs_little(kind, n_values):
    X, text, _, y = friedman_with_text(n_values, 0, kind is Classifier)
    assert held_out_score(kind, X.assign(text=text), y) > held_out_score(kind, X, y) - 0.03


def test_without_the_correction_it_costs_much():
    X, text, _, y = friedman_with_text(300, 0, False)
    assert held_out_score(Regressor, X.assign(text=text), y, chance_correction=False) < 0.5


@pytest.mark.parametrize("kind", [Regressor, Classifier])
def test_a_text_column_that_matters_keeps_its_gain(kind):
    X, text, _, y = friedman_with_text(60, 4, kind is Classifier)
    without, corrected = held_out_score(kind, X, y), held_out_score(kind, X.assign(text=text), y)
    uncorrected = held_out_score(kind, X.assign(text=text), y, chance_correction=False)
    assert corrected - without > 0.9 * (uncorrected - without) > 0.05


def test_the_rarest_of_very_many_categories_share_a_bin():
    X = pd.DataFrame({"name": ["common"] * 500 + [f"rare {i}" for i in range(3000)]})
    y = (X["name"] == "common") * 1.0
    assert Regressor(1, learning_rate=1).fit(X, y).predict(X) == pytest.approx(y)


@pytest.mark.parametrize("quantile", [0.1, 0.5, 0.9])
def test_a_quantile_is_above_that_share_of_new_rows(quantile):
    rng = np.random.default_rng(0)
    X = rng.random((8000, 1))
    y = 5 * X[:, 0] + X[:, 0] * rng.exponential(size=8000)
    model = Regressor(60, loss="quantile", quantile=quantile, max_depth=3, learning_rate=0.2)
    below = y[3000:] < model.fit(X[:3000], y[:3000]).predict(X[3000:])
    for half in X[3000:, 0] < 0.5, X[3000:, 0] >= 0.5:
        assert below[half].mean() == pytest.approx(quantile, abs=0.04)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 4)), min_size=1, max_size=8))
def test_absolute_error_starts_from_the_weighted_median(rows):
    y, weight = np.array(rows).T
    model = Regressor(1, loss="absolute_error").fit(np.zeros((len(y), 1)), y, weight)
    assert model.predict([[0]]) == pytest.approx(np.median(y.repeat(weight)))


def test_absolute_error_learns_a_target_that_is_mostly_its_median():
    x = np.arange(200)[:, None]
    y = np.where(x[:, 0] < 150, 0, 10)
    assert Regressor(loss="absolute_error").fit(x, y).predict(x) == pytest.approx(y, abs=0.01)


def test_large_steps_do_not_diverge_with_many_classes():
    X, y = tk.load("letter")
    model = Classifier(12, learning_rate=1, max_leaf_nodes=8).fit(X[:600], y[:600])
    assert model.score(X[:600], y[:600]) > 0.97


@pytest.mark.parametrize(
    ("model", "data", "measure"),
    [
        (Regressor(), "diabetes", mean_squared_error),
        (
            Regressor(loss="quantile", quantile=0.8),
            "diabetes",
            lambda y, predicted: mean_pinball_loss(y, predicted, alpha=0.8),
        ),
        (Classifier(), "breast_cancer", log_loss),
        (Classifier(), "iris", log_loss),
    ],
)
def test_early_stopping_keeps_the_stages_up_to_the_lowest_loss(model, data, measure):
    X, y = tk.load(data)
    model.set_params(early_stopping=True, n_iter_no_change=4, learning_rate=0.3)
    model.fit(X[::2], y[::2], X_val=X[1::2], y_val=y[1::2])
    losses = model.validation_loss_
    assert model.n_estimators_ == len(model.stages_) == losses.argmin() + 1 == len(losses) - 4
    predicted = getattr(model, "predict_proba", model.predict)(X[1::2])
    assert losses.min() == pytest.approx(measure(y[1::2], predicted))


def test_early_stopping_holds_out_the_same_share_of_each_class():
    X, y = np.arange(200)[:, None], np.arange(200) < 20
    model = Classifier(early_stopping=True, validation_fraction=0.25, random_state=0).fit(X, y)
    assert model.trees_[0].size[0] == 150 and model.start_ == pytest.approx(np.log(1 / 9))


def test_rows_and_features_are_drawn_by_the_seed():
    X, y = tk.load("diabetes")
    one, same, other = (
        Regressor(30, subsample=0.5, max_features=1, max_depth=2, random_state=seed).fit(X, y)
        for seed in (0, 0, 1)
    )
    assert {tree.size[0] for tree in one.trees_} == {len(y) // 2}
    assert len({tree.feature[0] for tree in one.trees_}) >= 6 and one.score(X, y) > 0.4
    assert np.array_equal(one.predict(X), same.predict(X))
    assert not np.array_equal(one.predict(X), other.predict(X))


@pytest.mark.parametrize(
    ("scale", "shift", "weight"), [(1e-100, 0, 1), (1e100, 0, 1), (1, 1e9, 1), (1, 0, 1e-200)]
)
def test_the_units_of_y_and_of_the_weights_do_not_matter(scale, shift, weight):
    X, y = tk.load("diabetes")
    scaled = Regressor(5).fit(X, y * scale + shift, np.full(len(y), weight))
    assert (scaled.predict(X) - shift) / scale == pytest.approx(Regressor(5).fit(X, y).predict(X))


@pytest.mark.parametrize("weight", [np.r_[1e14, np.ones(99)], np.exp(-0.1 * np.arange(100))])
def test_uneven_weights_find_the_cut(weight):
    x = np.arange(100)[:, None]
    assert Regressor(1, max_depth=1).fit(x, x[:, 0] >= 50, weight).trees_[0].threshold[0] == 49.5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"loss": "huber"}, "loss must be one of"),
        ({"loss": "quantile"}, "quantile must be a number"),
        ({"loss": "quantile", "quantile": 1}, "below 1"),
        ({"quantile": 0.9}, "only with loss='quantile'"),
        ({"max_bins": 1}, "max_bins must be"),
        ({"l2_regularization": -1}, "l2_regularization must be"),
        ({"min_split_gain": -1}, "min_split_gain must be"),
        ({"early_stopping": "auto"}, "early_stopping must be"),
        ({"early_stopping": True}, "none to validate on"),
        ({"early_stopping": True, "validation_fraction": 1}, "none to train on"),
    ],
)
def test_a_bad_parameter_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        Regressor(**options).fit([[1], [2], [3]], [1, 2, 3])


@pytest.mark.parametrize(
    ("stops", "given", "message"),
    [
        (False, {"X_val": [[1]], "y_val": ["a"]}, "set early_stopping=True"),
        (True, {"X_val": [[1]]}, "both X_val and y_val"),
        (True, {"X_val": [[1]], "y_val": ["c"]}, r"y_val holds \['c'\]"),
        (True, {"X_val": [[1]], "y_val": ["a", "b"]}, "Unequal lengths"),
    ],
)
def test_bad_validation_rows_are_named(stops, given, message):
    with pytest.raises(ValueError, match=message):
        Classifier(early_stopping=stops).fit([[1], [2]], ["a", "b"], **given)


def test_a_leaf_of_rows_that_the_model_is_sure_of_needs_more_of_them():
    X, y = tk.load("breast_cancer")
    model = Classifier(20).fit(X, y)
    p = list(model.staged_predict_proba(X))[-2][:, 1]
    h, leaves = p * (1 - p), model.trees_[-1].apply(X)
    assert pd.Series(h).groupby(leaves).sum().min() >= 19 * h.mean()


def test_rounding_does_not_build_up_in_a_deep_tree_on_many_features():
    rng = np.random.default_rng(0)
    X, y, weight = rng.normal(size=(250, 200)), rng.normal(size=250), rng.uniform(0.5, 2, 250)
    model = Regressor(1, learning_rate=1, max_leaf_nodes=None, min_samples_leaf=1).fit(X, y, weight)
    assert model.trees_[0].depth.max() > 12 and model.predict(X) == pytest.approx(y, abs=1e-9)


def test_thousands_of_categories_each_keep_their_own_effect():
    rng = np.random.default_rng(0)
    code = rng.integers(3000, size=24_000)
    X, y = pd.DataFrame({"shop": pd.Categorical(code)}), rng.normal(size=3000)[code]
    model = Regressor(5, learning_rate=0.7).fit(X[:20_000], y[:20_000])
    assert model.score(X[20_000:], y[20_000:]) > 0.95


@pytest.mark.parametrize("names", [["text", "number"], ["number", "text"]])
def test_of_two_columns_that_part_the_rows_alike_the_first_is_used(names):
    is_high = np.arange(100) % 3 == 0
    X = pd.DataFrame({"text": np.where(is_high, "a", "b"), "number": is_high * 1.5})
    y = is_high + np.random.default_rng(0).normal(0, 0.1, 100)
    assert [tree.feature[0] for tree in Regressor(5).fit(X[names], y).trees_] == [0] * 5


@settings(max_examples=15)
@given(st.integers(0, 10_000))
def test_each_gain_is_the_best_that_any_cut_of_the_nodes_rows_has(seed):
    X, y, weight = messy_table(seed)
    model = Regressor(1, min_samples_leaf=1, max_leaf_nodes=6).fit(X, y, weight)
    tree, pull = model.trees_[0], weight * (y - model.start_)
    paths = [tree.path_to(leaf) for leaf in tree.apply(X)]
    kinds = X["kind"].fillna("f")
    cuts = [X["flag"], *(kinds.isin(some) for n in (1, 2, 3) for some in combinations("abcdef", n))]
    for x in X["x"].to_numpy(), X["few"].to_numpy():
        cuts += [*(x <= x[:, None]), *~(x > x[:, None])]  # missing values go right, and then left
    cuts = np.array(cuts)

    def worth(masks):
        return (masks @ pull) ** 2 / np.maximum(masks @ weight, 1e-9)

    for node in np.flatnonzero(~tree.leaf):
        rows = np.array([node in path for path in paths])
        best = (worth(cuts & rows) + worth(~cuts & rows)).max() - worth(rows)
        assert model.gains_[0][node] == pytest.approx(best)
