"""What lesson 15 says about its results."""

import numpy as np
import pytest

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("15_voting")


def test_our_four_rules_are_treekits(n):
    theirs = [
        tk.majority_rule(n.small),
        tk.weighted_rule(n.small, n.trust),
        tk.unanimous_rule(n.small),
        tk.threshold_rule(n.small, 0.8),
    ]
    ours = n.ours.fillna("-").T.to_numpy().tolist()
    assert ours == [list(rule.to_numpy(object, na_value="-")) for rule in theirs]
    assert ours[1] == ["cat", "dog", "fox", "cat"] and ours[3] == ["cat", "dog", "-", "-"]


def test_the_wrong_answers_go_first(n):
    half = n.thresholds.searchsorted(0.5)
    assert n.kept["wrong answers"][half] < 0.3 < 0.7 < n.kept["right answers"][half]


def test_the_record_helps_only_shallow_trees(n):
    assert np.ptp(n.deep.mean()) < 0.015
    shallow = n.shallow.mean()
    gain = shallow["majority"] - shallow
    assert gain["Bayesian"] > 0.2 and gain["soft voting"] > gain["Bayesian"] / 2
    assert np.array_equal(n.by_us, tk.bayesian_rule(n.votes, n.past_votes, n.y_train, n.left_out))


def test_log_odds_follow_the_expert_and_accuracy_the_majority(n):
    assert np.array_equal(tk.weighted_rule(n.opinions, n.log_odds), n.opinions[0])
    assert np.array_equal(tk.weighted_rule(n.opinions, n.skill), tk.majority_rule(n.opinions))


def test_three_films_can_win(n):
    assert pytest.approx(7) == n.C and n.WR.idxmax() == "Film D"
    assert set(n.paths.idxmax(axis=1)) == {"Film A", "Film B", "Film D"}


def test_our_perceptron_is_treekits_and_its_vote_is_steadier(n):
    np.testing.assert_allclose(n.weights, n.voted.weights_)
    assert np.array_equal(n.survival, n.voted.survival_)
    plain, voted = n.orders["plain"], n.orders["voted"]
    assert np.mean(voted) < np.mean(plain) and np.ptp(voted) < np.ptp(plain) / 4
    assert min(plain) == pytest.approx(min(voted), abs=0.01)


def test_narrower_strips_cost_more_mistakes_inside_the_bound(n):
    gammas = np.array([0.4, 0.2, 0.1, 0.05])
    most = np.array([max(n.count_mistakes(g, seed) for seed in range(5)) for g in gammas])
    assert (np.diff(most) > 0).all() and (most < 1 / gammas**2).all()
