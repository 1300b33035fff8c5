import numpy as np
import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("19_why_averaging_works")


def test_the_three_parts_add_up_to_the_measured_error(n):
    for parts in n.report.values():
        assert parts["sum"] == pytest.approx(parts["measured error"], rel=0.03)


def test_the_deep_tree_is_right_on_average_and_bagging_steadies_it(n):
    stump, deep, bagging = n.report.values()
    assert max(deep["bias²"], bagging["bias²"]) < stump["bias²"] / 10
    assert stump["variance"] < 0.7 * deep["variance"]
    assert bagging["variance"] / deep["variance"] == pytest.approx(1 / 2, abs=0.05)


def test_averaging_removes_variance_and_no_bias(n):
    bias, variance = n.errors.loc["bias²"], n.errors.loc["variance"]
    assert variance["forest"] < variance["bagging"] < variance["deep tree"]
    assert variance["bagging"] / variance["deep tree"] == pytest.approx(1 / 5, abs=0.03)
    assert bias.idxmin() == "deep tree" and n.errors["forest"].sum() > n.errors["bagging"].sum()
    assert bias["forest"] > bias["bagging"] > bias["deep tree"] > bias["bagging"] / 1.5


def test_the_variance_of_the_mean_is_the_mean_of_the_table(n):
    variance = n.bagged[:, :8].mean(axis=1).var(axis=0).mean()
    assert n.covariance_table(n.bagged).mean() == pytest.approx(variance)


def test_eight_trees_predict_the_curve_up_to_forty(n):
    assert n.measured == pytest.approx(n.formula, rel=0.1)
    assert 0.5 < n.measured[1] / n.measured[0] < 0.6 and n.measured[-1] / n.measured[-2] > 0.8


def test_fewer_features_trade_correlation_for_bias(n):
    steps = n.trade.diff(axis=1).iloc[:, 1:]
    assert (steps.loc[["σ²", "bias²"]] > 0).all(axis=None)
    assert (steps.loc[["ρ", "floor ρσ²"]] < 0).all(axis=None)
    every, six, three, one = n.trade.loc["bias² + floor + noise"]
    assert np.isclose(every, six, rtol=0.03) and every < three < one


def test_a_tree_with_63_percent_of_the_rows_has_more_bias(n):
    def fewer_rows(seed):
        X, y = n.friedman_set(seed)
        return X[:95], y[:95]

    predictions = n.refit(n.models["deep tree"], fewer_rows, n.X_test)
    assert n.error_parts(predictions, n.truth, 1)["bias²"] > 1.1 * n.errors["deep tree"]["bias²"]


def test_the_bias_rises_without_the_useless_features_too(n):
    every, *_, one = n.trade.loc["bias²"]
    assert 1 < n.useful_bias[1] - n.useful_bias[5] < one - every
