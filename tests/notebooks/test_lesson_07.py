"""What lesson 07 says about its results."""

import numpy as np
import pytest

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("07_random_forest")


def test_the_strong_feature_opens_all_bagged_trees_and_a_quarter_of_a_forests(n):
    assert (n.roots == 0).mean() > 0.95 and n.position != n.drawn[n.position]
    for roots in [t[0]["feature"] for t in n.our_forest], [t.feature[0] for t in n.forest.trees_]:
        assert np.mean(np.array(roots) == 0) == pytest.approx(0.25, abs=0.1)


@pytest.mark.parametrize("seed", range(1, 4))
def test_a_forest_has_worse_trees_less_alike_and_a_better_vote_on_other_samples_too(n, seed):
    def figures(m):
        model = tk.ForestClassifier(50, max_features=m, random_state=seed)
        return n.describe(model.fit(*n.patients(200, seed)).votes(n.X_test), n.y_test)

    bagging, ours, treekits = n.results.values()
    assert ours == pytest.approx(treekits, abs=0.015)
    for forest, bagged in (ours, bagging), (figures(4), figures(None)):
        assert [np.sign(forest[name] - bagged[name]) for name in forest] == [1, -1, -1]


def test_the_vote_is_best_in_between(n):
    assert n.by_m["error of one tree"].is_monotonic_decreasing
    assert n.by_m["correlation"].is_monotonic_increasing
    vote = n.by_m["error of the vote"]
    assert vote.idxmax() == 64 and vote.idxmin() in (4, 8, 16) and np.ptp(vote.loc[2:16]) < 0.01


def test_only_a_forest_finds_xor_behind_the_meter(n):
    bagged = tk.ForestClassifier(100, max_features=3, max_depth=2, random_state=0)
    assert (bagged.fit(n.room, n.lit).votes(n.room) != n.lit).any(axis=1).all()
    assert 5 < (n.errors == 0).sum() < 50


def test_random_cuts_give_larger_worse_trees_that_are_less_alike(n):
    bagging, forest = (
        n.cuts[f"{name}, random cut"] - n.cuts[f"{name}, best cut"]
        for name in ("bagging", "forest")
    )
    for change in bagging, forest:
        assert change["leaves"] > 0 and change["error of one tree"] > 0 > change["correlation"]
    assert abs(bagging["error of the vote"]) < 0.01 and forest["error of the vote"] > 0
