import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

import treekit as tk


@pytest.mark.parametrize("rate", [1, 0.3])
@pytest.mark.parametrize(("n_classes", "depth"), [(2, 1), (2, 2), (3, 1), (4, 2)])
def test_says_and_predictions_equal_scikit_learns(n_classes, depth, rate):
    X, y = make_classification(
        600, 6, n_informative=4, n_classes=n_classes, flip_y=0.1, random_state=n_classes
    )
    X = X.astype(np.float32)  # as scikit-learn's trees do
    weight = np.random.default_rng(0).uniform(0.5, 2, len(y))  # so that no two splits tie
    ours = tk.AdaBoostClassifier(30, learning_rate=rate, max_depth=depth, min_samples_leaf=10)
    tree = DecisionTreeClassifier(max_depth=depth, min_samples_leaf=10)
    theirs = AdaBoostClassifier(tree, n_estimators=30, learning_rate=rate, random_state=0)
    ours.fit(X, y, weight), theirs.fit(X, y, weight)
    assert ours.estimator_weights_ == pytest.approx(theirs.estimator_weights_)
    assert ours.estimator_errors_ == pytest.approx(theirs.estimator_errors_)
    assert np.array_equal(list(ours.staged_predict(X)), list(theirs.staged_predict(X)))
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)


def test_one_stump_gives_its_accuracy_as_the_probability():
    X, y = tk.load("kyphosis")
    model = tk.AdaBoostClassifier(1).fit(X, y)
    assert model.predict_proba(X).max(axis=1) == pytest.approx(model.score(X, y))


def test_each_staged_method_ends_with_the_models_answer():
    X, y = tk.load("penguins")
    model = tk.AdaBoostClassifier(8).fit(X, y)
    for name in "predict", "predict_proba", "decision_function":
        stages = list(getattr(model, f"staged_{name}")(X))
        assert len(stages) == 8 and not np.array_equal(stages[0], stages[-1])
        assert np.array_equal(stages[-1], getattr(model, name)(X))


def test_a_perfect_tree_ends_the_rounds():
    model = tk.AdaBoostClassifier().fit([[1], [2]], ["a", "b"])
    assert len(model.trees_) == 1 and model.predict([[1], [2]]).tolist() == ["a", "b"]
    assert model.predict_proba([[1], [2]]) == pytest.approx(np.eye(2))


def test_a_perfect_tree_outvotes_all_the_earlier_ones():
    X, y = np.column_stack([np.arange(40) % 39, np.arange(40)]), np.arange(40) >= 20
    lengths = []
    for seed in range(8):  # the first feature gets one row wrong, and the second none
        model = tk.AdaBoostClassifier(max_features=1, random_state=seed).fit(X, y)
        assert model.predict_proba(X)[:, 1] == pytest.approx(y.astype(float))
        lengths.append(len(model.trees_))
    assert max(lengths) > 1


def test_trees_that_only_guess_give_even_chances():
    X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    model = tk.AdaBoostClassifier().fit(X, [0, 1, 1, 0])
    assert len(model.trees_) == 1 and (model.predict_proba(X) == 0.5).all()


@pytest.mark.parametrize("scale", [1e-200, 1e100])
def test_the_scale_of_the_weights_does_not_matter(scale):
    X, y = tk.load("kyphosis")
    plain = tk.AdaBoostClassifier(10).fit(X, y)
    scaled = tk.AdaBoostClassifier(10).fit(X, y, np.full(len(y), scale))
    assert scaled.estimator_weights_ == pytest.approx(plain.estimator_weights_)


@pytest.mark.parametrize("rate", [1, 1.5])
def test_many_rounds_stay_finite(rate):
    X, y = tk.load("iris")
    model = tk.AdaBoostClassifier(300, learning_rate=rate, max_depth=2).fit(X, y)
    assert np.isfinite(model.predict_proba(X)).all() and model.score(X, y) > 0.9


@pytest.mark.parametrize("n_values", [30, 300, 10**6])
def test_a_noise_text_column_costs_little(n_values):
    X, y = make_classification(2400, 8, n_informative=4, random_state=0)
    X = pd.DataFrame(X).add_prefix("x")
    noisy = X.assign(
        noise=[f"v{i}" for i in np.random.default_rng(0).integers(n_values, size=2400)]
    )
    clean, with_noise = (
        tk.AdaBoostClassifier().fit(table[:400], y[:400]).score(table[400:], y[400:])
        for table in (X, noisy)
    )
    assert with_noise > clean - 0.03


def test_its_trees_print_and_explain():
    X, y = tk.load("kyphosis")
    first, second = tk.AdaBoostClassifier(2).fit(X, y).trees_
    assert str(first) == str(tk.TreeClassifier(max_depth=1).fit(X, y).tree_)
    assert "weight" in tk.explain(second, X.iloc[0])
