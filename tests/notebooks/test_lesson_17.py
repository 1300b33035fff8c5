"""What lesson 17 says about its results."""

import numpy as np
import pytest

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("17_parallel_voting")


def test_merged_histograms_find_the_cut_that_all_the_rows_do(n):
    merged = n.merge(n.shards, "y.bar")
    assert np.array_equal(merged, n.histogram(range(3000), "y.bar"))
    from_rows = tk.splitrule_cumulative(n.X_train["y.bar"], n.y_train)
    assert n.lowest_gini(merged) == pytest.approx(from_rows.impurity)


def test_the_vote_elects_the_best_feature_and_no_noise(n):
    assert not any("noise" in feature for ballot in n.ballots for feature in ballot)
    assert len({tuple(ballot) for ballot in n.ballots}) > 1
    assert n.winner == n.ranking(n.shards, n.X_train.columns)[0] == "x2ybr"
    assert n.voting.tree_.table["feature"][0] == "x2ybr"


def test_voting_sends_less_whatever_the_width(n):
    assert 10 * n.voting.traffic_.sum() < n.merging.traffic_.sum()
    assert set(n.traffic["vote, k = 2"]) == {8 * 4 * 16 * 5}
    assert n.traffic["merge everything"][-1] == 64_000
    assert n.by_k["numbers sent"].is_monotonic_increasing
    assert np.ptp(n.by_k["test error"]) < 0.01 and len(n.y_test) == 878


def test_small_or_sorted_shards_vote_badly(n):
    crowd = n.by_crowd.set_index("workers").drop(columns="k")
    assert (crowd.loc[100] > crowd.loc[8] + 0.02).all()
    assert n.error_when_sorted(2, shuffle=False) > 3 * n.error_when_sorted(2, shuffle=True)
    assert n.error_when_sorted(None, shuffle=False) == np.mean(
        n.merging.predict(n.X_test) != n.y_test
    )


def test_leaf_wise_growth_helps_with_or_without_a_vote(n):
    assert (n.pairings.loc["leaf-wise"] < n.pairings.loc["level-wise"] - 0.03).all()
