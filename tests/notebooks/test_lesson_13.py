"""What lesson 13 says about its results."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("13_boosting")


def test_two_stumps_give_the_ages(n):
    assert n.second.tree_.table["feature"][0] == "asks"
    assert n.two_stages.tolist() == [[15, 15, 25, 25], [14, 16, 24, 26]]


def test_our_loops_are_treekits_and_scikit_learns(n):
    peer = GradientBoostingRegressor(n_estimators=60, learning_rate=0.3, max_depth=2)
    for model in n.model, peer.fit(n.crash, n.accel):
        np.testing.assert_allclose(n.ours, list(model.staged_predict(n.crash)))
    peer = GradientBoostingClassifier(n_estimators=20, learning_rate=0.1, max_depth=1)
    for model in n.classifier, peer.fit(n.cells, n.benign):
        np.testing.assert_allclose(n.our_p, model.predict_proba(n.cells)[:, 1], atol=1e-8)


def test_training_error_falls_and_test_error_turns_up(n):
    assert all((np.diff(errors) <= 0).all() for errors in n.training.values())
    stage, lowest, last = n.lowest_points(n.test).to_numpy().T
    assert (last > 1.1 * lowest).all() and lowest.argmax() == 0
    assert lowest[1] == pytest.approx(lowest[2], rel=0.03) and 2.5 < stage[2] / stage[1] < 3.5


def test_bagging_helps_stumps_and_boosting_helps_twice_as_much(n):
    one, bagged, boosted = n.by_depth.loc[1]
    assert bagged < 0.9 * one and 1.7 < (one - boosted) / (one - bagged) < 2.4
    assert n.by_depth.loc[6].idxmin() == "bagging"


@pytest.mark.parametrize("y", [0, 1])
@pytest.mark.parametrize("F", [-3, 0, 1.5])
def test_the_slope_is_p_minus_y(n, y, F):
    assert n.slope(y, F) == pytest.approx(n.sigmoid(F) - y, abs=1e-5)


def test_the_log_loss_turns_up_while_the_error_falls(n):
    assert n.losses[-1] > 1.1 * n.losses.min()
    assert n.mistakes[-1] < n.mistakes[n.losses.argmin()]
