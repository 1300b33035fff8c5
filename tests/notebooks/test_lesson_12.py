"""What lesson 12 says about its results."""

import numpy as np
import pytest
from scipy import stats
from sklearn.tree import DecisionTreeRegressor

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("12_regression_trees")


def fall(errors):
    """The mean fall in error from bagging, and the half-width of its 95% interval."""
    falls = -np.diff(errors).ravel()
    return falls.mean(), stats.ttest_1samp(falls, 0).confidence_interval().high - falls.mean()


def test_the_best_cut_is_not_at_the_biggest_jump(n):
    assert n.best_cut(n.rooms, n.rent) == 3.5


@pytest.mark.parametrize("Tree", [tk.TreeRegressor, DecisionTreeRegressor])
@pytest.mark.parametrize("depth", [1, 4])
def test_our_tree_is_the_libraries(n, Tree, depth):
    ours = [n.tree_prediction(n.ms, n.g, point, depth) for point in n.ms[::4]]
    theirs = Tree(max_depth=depth).fit(n.crash, n.accel).predict(n.crash[::4])
    np.testing.assert_allclose(ours, theirs)


def test_the_forest_halves_the_error(n):
    assert 0.4 < n.rmse(n.g, n.forest.oob_prediction_) / n.g.std() < 0.6


def test_the_tree_goes_flat_and_the_line_is_too_low(n):
    assert np.ptp(n.from_mild["tree"][n.fine >= 85]) == 0
    assert np.mean(n.line(n.x[n.mild], n.y[n.mild], n.x[~n.mild]) < n.y[~n.mild]) > 0.8


def test_our_loess_and_bagging_are_treekits(n):
    np.testing.assert_allclose(n.our_curve, tk.loess(n.x, n.y, n.grid, span=0.5))
    theirs = tk.bag_smoother(tk.loess, n.x, n.y, n.grid, n_curves=100, random_state=0)
    np.testing.assert_allclose(n.bagged, theirs)


def test_the_ozone_cannot_tell_whether_bagging_helps(n):
    assert all(abs(mean) < half for mean, half in map(fall, n.on_ozone.values()))
    assert np.round(fall(n.on_ozone["tree"]), 1).tolist() == [1.2, 1.7]
    assert np.mean(n.on_ozone["line"], axis=0)[0] <= np.mean(n.on_ozone["tree"], axis=0)[1]


def test_on_simulated_days_only_the_tree_gains(n):
    mean, half = fall(n.simulated["tree"])
    assert mean > 3 * half
    assert all(fall(n.simulated[name])[0] < 0.1 for name in ("line", "LOESS"))
    assert np.mean(n.simulated["LOESS"], axis=0)[0] < np.mean(n.simulated["tree"], axis=0)[1]
