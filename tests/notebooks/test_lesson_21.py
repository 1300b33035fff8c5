import numpy as np
import pytest
from scipy.stats import binom
from sklearn.model_selection import KFold, cross_val_score

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("21_xgboost_and_lightgbm")


def test_the_split_by_hand_is_treekits(n):
    gains = n.cut_gains(n.g, n.h, 1)
    assert gains.argmax() == 4 and gains[4] == pytest.approx(1 + 1.5**2 / 1.75)
    assert n.one_stump.gains_[0][0] == pytest.approx(gains[4])
    assert n.one_stump.trees_[0].value[1:] == pytest.approx([-1.5 / 2.25, 1.5 / 1.75])


def test_gamma_hides_a_good_split_behind_a_poor_one(n):
    gains = n.deep.gains_[0]
    assert gains[gains > 0].round(2).tolist() == [4.8, 0.53, 2.67]
    limited = tk.HistBoostingClassifier(1, min_split_gain=1).fit(n.students, n.passed)
    assert limited.trees_[0].n_leaves == 2


def test_eight_bins_find_most_of_the_gain(n):
    every_cut = n.cut_gains(n.G_fine, n.H_fine, 1)
    assert len(every_cut) == 455 and n.smaller.mean() < 0.5
    assert n.cut_gains(n.G_bins, n.H_bins, 1).max() > 0.8 * every_cut.max()


def test_the_missing_values_go_right(n):
    assert n.left_gain < n.right_gain == pytest.approx(n.with_missing.gains_[0][0])
    assert "hours > 5.5 or missing" in str(n.with_missing.trees_[0])


def test_early_stopping_stops(n):
    assert n.n_tried == n.stopped.n_estimators_ + 30 < 200


def test_the_interval_follows_the_scatter_and_covers_too_few_new_rows(n):
    width, times = n.high - n.low, n.times["times"]
    assert 5 * width[times < 13].mean() < width[times.between(30, 40)].mean()
    for coverage in n.covered.values():
        assert coverage["training rows"] == pytest.approx(0.8, abs=0.06)
        assert coverage["new rows"] < 0.7
    assert binom.interval(0.95, len(times), 0.8) == pytest.approx((0.73 * 133, 0.87 * 133), abs=1)


def test_which_settings_matter(n):
    fewer, fast, small, *others = (n.r2 - n.r2.iloc[0]).to_numpy()[1:]
    assert fewer[0] > 0 > fewer[1] and small[0] > 0 > small[1] and (fast < -0.1).all()
    assert np.abs(others).max() < 0.04


@pytest.mark.parametrize("seed", [1, 2])
def test_fewer_or_smaller_trees_help_diabetes_on_other_folds_too(n, seed):
    folds = KFold(3, shuffle=True, random_state=seed)
    default, fewer, small = (
        cross_val_score(tk.HistBoostingRegressor(**options), n.patients, n.progression, cv=folds)
        for options in ({}, {"n_estimators": 25}, {"max_leaf_nodes": 2})
    )
    assert min(fewer.mean(), small.mean()) > default.mean() + 0.02


@pytest.mark.parametrize("method, leaves", [("hist", 2), ("exact", 4)])
def test_only_xgboosts_exact_method_prunes_afterwards(n, method, leaves):
    peer = pytest.importorskip("xgboost").XGBClassifier(
        n_estimators=1, gamma=1, reg_lambda=0, min_child_weight=0, tree_method=method
    )
    assert peer.fit(n.students, n.passed).get_booster().get_dump()[0].count("leaf") == leaves


def test_max_leaves_gives_our_tree_only_with_both_other_settings():
    xgboost = pytest.importorskip("xgboost")
    rng = np.random.default_rng(0)
    X, y = rng.integers(30, size=(600, 3)), rng.normal(size=600)
    ours = tk.HistBoostingRegressor(1, learning_rate=1, max_leaf_nodes=31, min_samples_leaf=1)
    predicted = ours.fit(X, y).predict(X)

    def agrees(**options):
        peer = xgboost.XGBRegressor(
            n_estimators=1, learning_rate=1, reg_lambda=0, max_leaves=31, **options
        )
        return np.allclose(peer.fit(X, y).predict(X), predicted, atol=0.01)

    assert agrees(grow_policy="lossguide", max_depth=0)
    assert not (agrees() or agrees(grow_policy="lossguide") or agrees(max_depth=0))


def test_sampling_by_gradient_is_right_on_average_and_wins_when_few_rows_are_hard(n):
    plain, by_gradient = n.estimates.values()
    assert 0.5 < np.std(by_gradient) / np.std(plain) < 0.9
    assert np.mean(by_gradient) == pytest.approx(n.late_g.sum(), abs=np.std(by_gradient) / 5)
    assert np.sum(n.large**2) > 0.8 * np.sum(n.late_g**2)
    # A row that is drawn with chance c and counted 1 / c times adds g² (1 / c - 1) to the variance.
    squares = np.sort(n.cell_g**2)
    assert 7 * squares[: len(n.rest)].sum() > (1 / 0.3 - 1) * squares.sum()


def test_ordered_statistics_use_only_earlier_rows_and_leak_nothing(n):
    for row in range(0, 2000, 97):
        earlier = n.toss[:row][n.shop[:row] == n.shop[row]]
        assert n.ordered[row] == pytest.approx((earlier.sum() + 0.5) / (len(earlier) + 1))
    assert n.careless.corr(n.toss) > 0.6 and abs(n.ordered.corr(n.toss)) < 0.05
