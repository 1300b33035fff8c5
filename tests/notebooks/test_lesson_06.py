"""What lesson 06 says about its results."""

import numpy as np
import pytest
from scipy.stats import binom

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("06_bagging")


def test_the_copying_crowd_turns_back_up_as_the_exact_sum_does(n):
    independent, copying, poor = n.crowds.values()
    sizes = np.array(n.sizes)
    exact = 0.3 * binom.sf(sizes // 2, sizes, 0.65) + 0.7 * binom.sf(sizes // 2, sizes, 0.15)
    assert copying == pytest.approx(exact, abs=0.012) and exact.min() < 0.25 < 0.299 < exact[-1]
    assert independent[-1] < 0.001 and poor[-1] > 0.8


def test_the_vote_beats_every_voter(n):
    assert 2 * n.vote_error < n.tree_errors.min() and n.single_error < n.tree_errors.mean()
    trees = [model.tree_ for model in n.trees]
    assert np.array_equal(n.vote(n.votes), tk.predict_ensemble(trees, n.X_test))


def test_most_of_the_fall_comes_in_twenty_trees(n):
    mean = np.mean(n.five_curves, axis=0)
    assert mean[0] - mean[19] > 0.85 * (mean[0] - mean[-1]) and np.ptp(mean[50:]) < 0.01


def test_the_out_of_bag_error_is_treekits_and_is_near_the_test_error(n, run_of):
    model = n.bagged(100, 0).set_params(oob_score=True).fit(n.X, n.y)
    assert n.out_of_bag_error(n.training_votes, n.unseen, n.y) == pytest.approx(model.oob_error_)
    for training, out_of_bag, test in run_of("06_bagging").numbers("def three_errors"):
        assert training == 0 and out_of_bag == pytest.approx(test, abs=0.02)


def test_bagging_lowers_variance_and_leaves_bias(run_of):
    stump, stumps, full, bagged = run_of("06_bagging").numbers("kinds = {")
    assert stump[0] > full[0] and stump[1] < full[1] and bagged[1] < 0.7 * full[1]
    assert stumps[1] < stump[1]
    assert (stumps[0], bagged[0]) == pytest.approx((stump[0], full[0]), abs=0.01)


@pytest.mark.parametrize("row", [0, 39, 40, 399])
def test_any_training_row_can_be_marked(n, row):
    ax = n.plot_out_of_bag(n.unseen[:12], row)
    low, high = ax.get_xlim()
    assert low < row < high < low + 45
    assert f"Row {row} is out of bag for {n.unseen[:12, row].sum()} of" in ax.get_title()


@pytest.mark.parametrize("row", [-1, 400])
def test_a_row_that_does_not_exist_is_named(n, row):
    with pytest.raises(ValueError, match="from 0 to 399"):
        n.plot_out_of_bag(n.unseen[:12], row)
