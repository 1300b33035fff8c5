import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.exceptions import NotFittedError
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import treekit as tk
from treekit.algorithms.engine import draw_seeds
from treekit.estimators import base, boosting

BOTH = [tk.BoostingRegressor, tk.BoostingClassifier]
OPTIONS = [
    {},
    {"learning_rate": 0.5, "max_depth": 1},
    {"min_samples_leaf": 12, "min_samples_split": 40, "max_depth": 5},
    {"max_leaf_nodes": 5, "max_depth": None},
]


def noisy_table(n=200, seed=0):
    """Values that float32 holds exactly, as scikit-learn's trees round to it."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 4)).astype(np.float32).astype(float)
    return X, X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(size=n) / 2, rng.uniform(0.2, 3, n)


def test_the_ages_are_15_and_25_after_one_tree_and_exact_after_two():
    people = pd.DataFrame({"spends": [10, 10, 50, 50], "asks": [True, False, True, False]})
    model = tk.BoostingRegressor(2, learning_rate=1, max_depth=1).fit(people, [14, 16, 24, 26])
    first, second = model.staged_predict(people)
    assert (first.tolist(), second.tolist()) == ([15, 15, 25, 25], [14, 16, 24, 26])
    assert model.trees_[1].predict(people).tolist() == [-1, 1, -1, 1]


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize("weighted", [False, True])
def test_regression_gives_sklearns_training_predictions_at_every_stage(options, weighted):
    X, y, weight = noisy_table()
    weight = weight if weighted else None
    ours = tk.BoostingRegressor(20, **options).fit(X, y, weight)
    theirs = GradientBoostingRegressor(n_estimators=20, random_state=0, **options).fit(X, y, weight)
    np.testing.assert_allclose([*ours.staged_predict(X)], [*theirs.staged_predict(X)], atol=1e-10)


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize("edges", [[0.5], [-1, 0, 1.5]])
def test_classification_gives_sklearns_training_predictions_at_every_stage(options, edges):
    X, y, weight = noisy_table()  # uneven weights keep different splits from tying
    y = np.digitize(y, edges)
    ours = tk.BoostingClassifier(10, **options).fit(X, y, weight)
    theirs = GradientBoostingClassifier(n_estimators=10, random_state=0, **options)
    theirs.fit(X, y, weight)
    np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-9)
    np.testing.assert_allclose([*ours.staged_predict_proba(X)], [*theirs.staged_predict_proba(X)])
    np.testing.assert_array_equal([*ours.staged_predict(X)], [*theirs.staged_predict(X)])


def test_the_defaults_are_sklearns():
    X, y = tk.load("diabetes")
    ours = tk.BoostingRegressor().fit(X[:300], y[:300])
    theirs = GradientBoostingRegressor(random_state=0).fit(X[:300], y[:300])
    np.testing.assert_allclose(ours.predict(X[:300]), theirs.predict(X[:300]))
    assert ours.score(X[300:], y[300:]) == pytest.approx(theirs.score(X[300:], y[300:]), abs=0.03)


def test_importances_are_sklearns():
    X, y, _ = noisy_table()
    ours = tk.BoostingRegressor(20, min_samples_leaf=15).fit(X, y)
    theirs = GradientBoostingRegressor(n_estimators=20, min_samples_leaf=15, random_state=0)
    np.testing.assert_allclose(ours.feature_importances_, theirs.fit(X, y).feature_importances_)


@pytest.mark.parametrize("name", ["diabetes", "mcycle"])
def test_adding_1e9_to_y_changes_no_split(name):
    X, y = tk.load(name)
    near, far = (tk.BoostingRegressor(40).fit(X, y + shift) for shift in (0, 1e9))
    assert splits(near) == splits(far)
    np.testing.assert_allclose(far.predict(X) - 1e9, near.predict(X), atol=1e-6)


def splits(model):
    return [(t.feature.tolist(), t.threshold[~t.leaf].tolist()) for t in model.trees_]


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.sampled_from(BOTH))
def test_whole_weights_equal_repeated_rows(seed, Model):
    rng = np.random.default_rng(seed)
    X, y, weight = rng.integers(5, size=(20, 2)), np.arange(20) % 3, rng.integers(4, size=20)
    weight[:3] += 1
    weighted = Model(4).fit(X, y, weight)
    repeated = Model(4).fit(X.repeat(weight, axis=0), y.repeat(weight))
    assert splits(weighted) == splits(repeated)
    np.testing.assert_allclose(weighted.predict(X), repeated.predict(X))


@pytest.mark.parametrize("subsample", [1, 0.5])
def test_text_gaps_and_dates_train_as_they_predict(subsample):
    X, _ = tk.load("penguins")
    X["day"] = pd.date_range("2020-01-01", periods=len(X))
    y = X.pop("body_mass_g").fillna(4000).to_numpy()
    model = tk.BoostingRegressor(8, learning_rate=0.5, random_state=0, subsample=subsample)
    model.fit(X, y)
    stream = np.random.default_rng(0)
    for before, tree in zip([y.mean(), *model.staged_predict(X)], model.trees_, strict=False):
        rows = stream.permutation(len(y))[: int(subsample * len(y))]
        draw_seeds(stream, 1)
        leaf_means = pd.Series(y - before)[rows].groupby(tree.apply(X)[rows]).mean()
        np.testing.assert_allclose(tree.value[leaf_means.index], leaf_means, atol=1e-8)


@pytest.mark.parametrize(("learning_rate", "n_stages"), [(0.5, 30), (2, 12)])
def test_a_high_learning_rate_does_not_diverge(learning_rate, n_stages):
    X, y = (part[:1000] for part in tk.load("letter"))
    model = tk.BoostingClassifier(n_stages, learning_rate=learning_rate, progress=False).fit(X, y)
    losses = [log_loss(y, p) for p in model.staged_predict_proba(X)]
    assert (np.diff(losses) <= 1e-9).all() and model.score(X, y) > 0.95


def test_a_seed_fixes_the_draws():
    X, y, _ = noisy_table()
    models = [
        tk.BoostingRegressor(3, subsample=0.5, max_features=2, random_state=seed).fit(X, y)
        for seed in (0, 0, 1)
    ]
    assert splits(models[0]) == splits(models[1]) != splits(models[2])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("X", "y", "weight", "expected"),
    [
        ([[1]], ["a"], None, ["a"]),
        ([[1], [2]], [True, True], None, [True, True]),
        ([[1], [1]], ["b", "a"], None, ["a", "a"]),
        ([[1], [2]], [3, 7], None, [3, 7]),
        ([[1], [2]], [3, 7], [0, 1], [7, 7]),
        ([[1], [2], [3]], [3, 5, 7], [1, 1, 0], [3, 5, 5]),
    ],
)
def test_degenerate_tables_stay_finite_long_after_they_are_learnt(X, y, weight, expected):
    model = tk.BoostingClassifier(60, learning_rate=1).fit(X, y, weight)
    assert [(type(p), p) for p in model.predict(X).tolist()] == [(type(e), e) for e in expected]
    np.testing.assert_allclose(model.predict_proba(X).sum(axis=1), 1)


def test_scores_are_the_same_when_stages_are_predicted_in_batches(monkeypatch):
    X, y = tk.load("iris")
    model = tk.BoostingClassifier(5).fit(X, y)
    at_once = model.decision_function(X)
    monkeypatch.setattr(boosting, "STEPS_AT_ONCE", 2 * at_once.size)
    np.testing.assert_array_equal(model.decision_function(X), at_once)


def test_changing_the_learning_rate_after_fitting_changes_no_prediction():
    X, y, _ = noisy_table()
    model = tk.BoostingRegressor(3).fit(X, y)
    np.testing.assert_array_equal(model.predict(X), model.set_params(learning_rate=1).predict(X))


@pytest.mark.parametrize("progress", [True, False])
def test_a_long_fit_shows_progress(progress, monkeypatch, capsys):
    monkeypatch.setattr(base, "SECONDS_BEFORE_PROGRESS", 0)
    tk.BoostingClassifier(2, progress=progress).fit(*tk.load("iris"))
    assert ("0/6" in capsys.readouterr().err) == progress


@pytest.mark.parametrize(
    "options",
    [{"n_estimators": 0}, {"learning_rate": 0}, {"learning_rate": 10}, {"subsample": 1.5}]
    + [{"max_depth": -1}, {"max_features": 5}, {"random_state": "x"}],
)
def test_a_bad_parameter_is_named(options):
    with pytest.raises(ValueError, match=f"{[*options][0]} must be"):
        tk.BoostingRegressor(**options).fit([[1], [2]], [1, 2])


@pytest.mark.parametrize("Model", BOTH)
def test_negative_weights_and_an_unfitted_model_are_refused(Model):
    with pytest.raises(ValueError, match="sample_weight is negative"):
        Model().fit([[1], [2]], [1, 2], [1, -1])
    with pytest.raises(NotFittedError):
        Model().staged_predict([[1]])


@pytest.mark.parametrize("Model", BOTH)
def test_sklearns_checks(Model):
    results = check_estimator(Model(4, learning_rate=0.5), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


def test_grid_search_in_a_pipeline_and_pickle():
    X, y = tk.load("penguins")
    grid = {"boostingclassifier__max_depth": [0, 2]}
    search = GridSearchCV(make_pipeline(tk.BoostingClassifier(5)), grid, cv=2).fit(X, y)
    assert search.best_params_ == {"boostingclassifier__max_depth": 2}
    assert pickle.loads(pickle.dumps(search)).score(X, y) > 0.9
