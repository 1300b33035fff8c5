import numpy as np
import pytest

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("24_flight_delays")


def test_the_first_try_rests_on_the_leak(n):
    assert (round(n.first_auc, 2), n.suspect) == (0.98, "dep_delay") and n.second_auc < 0.85


def test_no_choice_used_a_test_row(n):
    for rows in (n.shuffled_train, n.shuffled_valid, n.train, n.valid, n.past):
        assert n.X["date"][rows].max() < n.X["date"][n.test].min()
    assert round(n.train.sum(), -3) == round(n.shuffled_train.sum(), -3) == 15_000
    assert n.X["date"][n.train].nunique() == 181


def test_a_shuffled_split_flatters_and_the_date_does_not_extrapolate(n):
    shuffled, by_time = n.by_split.values()
    assert shuffled["AUC"] > by_time["AUC"] + 0.05
    assert by_time["mean probability"] > 2 * by_time["share late"]
    curve = tk.partial_dependence(n.third_try, n.some_flights, "date", positive="late")
    assert curve["2013-07-01":].nunique() == 1 and curve.iloc[-1] > 2 * curve[:"2013-06"].median()
    assert n.late[n.X["date"].between("2013-06-24", "2013-06-30")].mean() > 0.2


def test_the_date_helps_only_after_a_shuffle(n):
    without = n.fit(n.shuffled_train, n.no_leak.drop("date"))
    assert (
        n.measure(n.both, n.chance_of_late(without, n.both))["AUC"] < n.by_split["shuffled"]["AUC"]
    )
    by_time = n.measure(n.both, n.chance_of_late(n.candidates["boosting, 11 features"], n.both))
    assert by_time["AUC"] > n.by_split["by time"]["AUC"]


def test_untuned_boosting_is_level_with_the_linear_model(n):
    constant, linear, nine, eleven = n.results.values()
    assert max(linear["log loss"], nine["log loss"]) < constant["log loss"]
    assert 0 < nine["AUC"] - linear["AUC"] < 0.03 and eleven["AUC"] <= nine["AUC"]
    assert abs(nine["mean probability"] - nine["share late"]) < 0.015


def test_small_trees_win_and_large_ones_overfit(n):
    assert n.best_leaves < 31 and np.ptp(n.grid.min().nsmallest(2)) < 0.002
    assert all(n.grid[size].iloc[-1] > n.grid[size].min() + 0.003 for size in (31, 63))


def test_the_formulas_threshold_is_nearly_the_cheapest(n):
    at_t, at_half = (n.cost_per_flight(n.valid, n.p_valid >= t) for t in (n.threshold, 0.5))
    assert at_t < 1.03 * min(n.costs["warn above the threshold"])
    assert at_half > 0.95 * n.costs["never warn"]


def test_the_test_is_harder_and_cannot_separate_the_models(n):
    validation, test, linear, constant = n.report.values()
    assert test["AUC"] < validation["AUC"] - 0.03
    assert linear["AUC"] < n.results["logistic regression"]["AUC"] - 0.02
    assert test["log loss"] < validation["log loss"]
    assert constant["log loss"] < n.results["constant"]["log loss"]
    low, high = n.intervals.to_numpy()
    assert low[0] > 0.6 and (low[1:] < 0).all() and (high[1:] > 0).all()
    counts = tk.confusion_counts(n.late[n.test], n.warn)
    assert (counts.recall, counts.precision) == pytest.approx((0.3, 0.2), abs=0.035)
    saving = n.MISS_COST * n.late_test.mean() - n.cost_per_flight(n.test, n.warn)
    assert 0 < saving == pytest.approx(n.saved.mean())


def test_the_lead_shrinks_from_validation_to_test(n):
    validation, test, linear, _ = (row["AUC"] for row in n.report.values())
    assert 0 < test - linear < validation - n.results["logistic regression"]["AUC"]
    assert n.X["date"][n.valid].nunique() == n.X["date"][n.test].nunique() == 92


def test_all_of_the_saving_comes_from_december(n):
    october, november, december = n.by_month["saving per flight"]
    assert october < -0.02 and november < 0 < december
    assert n.by_month["share late"].idxmax() == 12


def test_bad_days_follow_each_other_but_whole_weeks_give_the_same_conclusions(n, run_of):
    assert n.late[n.past].groupby(n.X["date"]).mean().autocorr() > 0.2
    weeks, _ = run_of("24_flight_delays").changed("intervals =", DAYS_TOGETHER=7)
    low, high = weeks.intervals.to_numpy()
    assert low[0] > 0.6 and (low[1:] < 0).all() and (high[1:] > 0).all()
    assert high[2] - low[2] > 1.1 * np.ptp(n.intervals["saving per flight"])


def test_the_explanation_finds_the_missing_pressure(n):
    assert all(
        words in "".join(tk.explain(n.final, n.flight, positive="late").splitlines()[1:4])
        for words in ("pressure is missing", "visib", "precip")
    )
    known, missing = n.signs[n.past].groupby(n.no_pressure).mean().to_numpy()
    assert (missing > 2 * known).all() and n.reliance.idxmax() == "sched_dep_time"


def test_saving_leaves_no_file_behind(n):
    assert not n.path.parent.exists() and n.loaded["threshold"] == n.threshold


def test_a_miss_cost_of_twenty_saves_by_warning_about_most_flights(run_of):
    dear, _ = run_of("24_flight_delays").changed("intervals =", MISS_COST=20, DAYS_TOGETHER=7)
    assert dear.intervals["saving per flight"].min() > 0.1 and dear.warn.mean() > 0.5
