from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold, cross_val_predict

import treekit as tk
from treekit.pictures.lessons.credit import plot_flow, subsets_of

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("23_explaining_an_ensemble")


def test_ozone_rises_with_the_heat_and_less_on_calm_days(n):
    assert n.forest.oob_score_ == pytest.approx(2 / 3, abs=0.05)
    cool, mild, hot = tk.partial_dependence(n.forest, n.X, "temperature", values=[60, 75, 88])
    assert abs(mild - cool) < 5 and hot - mild > 40
    calm, other = n.by_wind["calm days"], n.by_wind["other days"]
    assert calm[60] > other[60] + 20 and calm[90] - calm[60] < other[90] - other[60] - 10
    assert n.X["wind"][n.curves[60] > 50].max() < 7


def test_no_calm_day_is_cool(n):
    assert n.X["temperature"][n.calm].min() > 75


def test_the_forest_is_as_good_on_blocks_of_days_as_out_of_bag(n):
    predicted = cross_val_predict(tk.ForestRegressor(**n.settings), n.X, n.y, cv=KFold(5))
    assert r2_score(n.y, predicted) == pytest.approx(2 / 3, abs=0.05)


def test_the_forest_predicts_about_400_grams_more_for_a_male(n):
    mass = tk.partial_dependence(n.scales, n.birds, "sex")
    assert round(mass["male"] - mass["female"], -2) == 400


def test_a_path_is_unfair_and_shapley_values_are_not(n):
    features = ["rain", "rush", "roadworks"]
    assert np.allclose([credit[features] for credit in n.by_path.values()], [[4, 8, 2], [8, 4, 2]])
    assert np.allclose(list(n.by_order.values()), [6, 6, 2])
    assert np.allclose([n.guess_for_bad_day(k) for k in ([], ["rush"], features)], [26, 30, 40])


def test_the_sliders_picture_agrees_with_the_lessons_function(n):
    for known in subsets_of(list(n.trips)):
        title = plot_flow(n.tree, n.bad_day, known).get_title()
        assert title == f"Best guess: {n.guess_for_bad_day(known):.0f} minutes"


def test_one_leafs_part_of_the_credit(n):
    alone = replace(n.tree, value=np.where(n.tree.value > 39, n.tree.value, 0))
    assert round(n.shapley_values(alone, n.bad_day)["rain"], 2) == 11.67


@pytest.mark.parametrize("seed", range(3))
def test_a_copied_column_divides_a_forests_credit_and_gets_none_from_boosting(n, seed):
    once = n.importance(n.forest, n.X)
    forest = tk.ForestRegressor(50, min_samples_leaf=3, random_state=seed).fit(n.X_twice, n.y)
    twice = n.importance(forest, n.X_twice)
    pair = twice[["temperature", "celsius"]]
    assert once.idxmax() == "temperature" and once["temperature"] > 1.5 * once["wind"]
    assert pair.sum() == pytest.approx(once["temperature"], rel=0.1)
    assert pair.max() < 1.3 * twice["wind"]
    assert n.shared["boosting"]["celsius"] == 0
    assert n.twice[90] - n.twice[60] < 0.7 * (n.once[90] - n.once[60])


def test_ice_cream_seems_to_matter(n):
    curve = tk.partial_dependence(n.shop_forest, n.X_shop, "ice_cream")
    assert curve.iloc[-1] > curve.iloc[0] + 30
    importance = tk.oob_importance(n.shop_forest, n.X_shop, n.y)
    assert importance["ice_cream"] > 0.7 * importance.max()


def test_a_new_forest_hardly_needs_ice_cream(n):
    assert 0 < n.r2_with - n.r2_without < 0.1 and n.r2_without > 0.5
    assert n.X["temperature"].corr(n.X["wind"]) < -0.4


def test_boosted_stumps_are_parallel_only_in_log_odds(n):
    assert np.ptp(n.rises["in log-odds"]) < 1e-9 and np.ptp(n.rises["in probability"]) > 0.1
