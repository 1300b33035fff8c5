"""However uneven the weights are, each split is the best by exact arithmetic."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import treekit as tk
from tests.algorithms.engine.tables import assert_same_tree, tables
from treekit.algorithms.engine import batch

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
CRITERIA = ["gini", "entropy", "squared_error"]


def model(criterion, **options):
    kind = tk.TreeRegressor if criterion == "squared_error" else tk.TreeClassifier
    return kind(criterion=criterion, **options)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("heavy", [[0], [30], [99], [0, 99]])
@pytest.mark.parametrize("weight", [1e8, 1e14, 1e100, 1e-300])
def test_one_extreme_weight_does_not_move_a_clean_cut(criterion, heavy, weight):
    x, weights = np.arange(100), np.ones(100)
    weights[heavy] = weight
    tree = model(criterion).fit(x[:, None], x >= 50, weights).tree_
    assert tree.threshold[0] == 49.5 and tree.n_leaves == 2


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("weight", [1e-300, 5e-324, 1e290])
def test_equal_weights_of_any_size_change_nothing(criterion, weight):
    X, y = tk.load("kyphosis")
    trees = (model(criterion).fit(X, y == "present", w).tree_ for w in (None, [weight] * len(y)))
    assert_same_tree(*trees, ignore=["weight"])


@pytest.mark.parametrize("splitter", ["best", "random"])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_weights_that_fade_to_nothing(criterion, splitter):
    rng = np.random.default_rng(0)
    X, weight = rng.random((2000, 2)), np.exp(-0.4 * np.arange(2000))
    y = X[:, 0] > 0.5
    fitted = model(criterion, splitter=splitter, random_state=0).fit(X, y, weight)
    np.testing.assert_allclose(fitted.predict(X[:1500]), y[:1500], atol=1e-9)


@pytest.mark.parametrize(
    "kind", [tk.ForestClassifier, tk.ForestRegressor, tk.BoostingClassifier, tk.BoostingRegressor]
)
@pytest.mark.parametrize("weight", [np.full(2000, 1e-300), np.exp(-0.4 * np.arange(2000))])
def test_ensembles_fit_the_heaviest_rows(kind, weight):
    X, y = np.arange(2000)[:, None] % 2, np.arange(2000) % 2
    np.testing.assert_allclose(kind(30).fit(X, y, weight).predict(X[:2]), [0, 1], atol=0.05)


def test_weights_that_cannot_be_added_are_refused():
    with pytest.raises(ValueError, match="too large"):
        tk.TreeClassifier().fit([[0], [1]], [0, 1], [1e308, 1e308])


def exact_impurity(y, weight, left, criterion):
    total = Fraction(0)
    for side in (left, ~left):
        w, values = np.array([*map(Fraction, weight[side])]), y[side].astype(object)
        for v in [values == c for c in set(values)] if criterion == "gini" else [values]:
            total += (w * v * v).sum() - (w * v).sum() ** 2 / w.sum()
    return total


@given(tables(15), st.sampled_from(["gini", "squared_error"]))
def test_the_cut_is_the_best_in_exact_fractions(table, criterion):
    X, y, rng = table
    weight = 10 ** rng.uniform(-40, 40, len(y))
    weight[0] = 1e-60
    tree = model(criterion, max_depth=1).fit(X, y, weight).tree_
    if tree.n_leaves == 2:
        sides = [x <= cut for x in X.T for cut in np.unique(x)[:-1]]
        best = min(exact_impurity(y, weight, left, criterion) for left in sides)
        assert exact_impurity(y, weight, tree.apply(X) == 1, criterion) <= best * (1 + 1e-9)


@given(tables(), st.sampled_from(CRITERIA), st.sampled_from(["best", "random"]))
def test_on_ordinary_weights_the_careful_search_grows_the_same_tree(table, criterion, splitter):
    X, y, rng = table
    X = pd.DataFrame(X).assign(shop=pd.Categorical(y * 3 + rng.integers(6, size=len(y))))
    X, weight = X.mask(rng.random(X.shape) < 0.1), rng.uniform(0.5, 2, len(y))
    estimator = model(criterion, splitter=splitter, random_state=0)
    usual = estimator.fit(X, y, weight).tree_
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batch, "UNEVEN", 2)
        assert_same_tree(estimator.fit(X, y, weight).tree_, usual)
