"""What lesson 11 says about its results."""

import numpy as np
import pytest

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("11_c45")


def assert_same_leaves(n, tree, rows, model):
    """The same labels and weights, apart from treekit's empty branches."""
    ours = sorted((n.majority(leaf), round(n.total(leaf), 6)) for leaf in n.leaves(tree, rows))
    fitted = model.tree_
    used = fitted.leaf & (fitted.weight > 0)
    theirs = zip(fitted.table["prediction"][used], fitted.weight[used].round(6), strict=True)
    assert ours == sorted(theirs)


@pytest.mark.parametrize(
    "name", ["weather", "weather_numeric", "labor", "housevotes84", "iris", "penguins", "kyphosis"]
)
def test_our_c45_grows_treekits_tree(n, name):
    X, y = tk.load(name)
    rows = n.as_rows(X, y)
    tree = n.prune_and_raise(n.grow(rows, X.columns), rows)
    assert_same_leaves(n, tree, rows, tk.C45Classifier().fit(X, y))


def test_the_votes_need_no_raising(n):
    assert_same_leaves(n, n.prune(n.grown, n.members), n.members, n.model)
    assert n.model.get_n_leaves() == 6 and np.mean(n.leaf_weights < 5) > 0.5


def test_the_gain_ratio_needs_its_two_rules(n):
    assert tk.gain_table(n.with_names, n.play)["gain ratio"].idxmax() == "day"
    assert n.choose(n.as_rows(n.with_names, n.play), n.with_names.columns) == ("outlook", None)


def test_the_working_by_hand(n):
    branches = n.divide(n.days, "outlook")
    assert n.total(branches["rainy"]) == pytest.approx(5 + 2 * 5 / 12)
    assert sum(map(n.total, branches.values())) == pytest.approx(14)
    assert n.offer(n.sunny, "humidity") == pytest.approx((0.971 - 0.2, 70), abs=1e-3)
    assert n.by_hand == pytest.approx(n.judge.predict_proba(n.contract)[0, 1], abs=1e-3)
    assert tk.pessimistic_errors(16, 1) < sum(n.three_leaves)
    assert len(n.leaves(n.grow(n.lamps, ["a", "b"]), n.lamps)) == 1


def test_the_raised_branch_is_charged_least(n):
    assert min(n.choices, key=lambda k: n.charge(n.choices[k], n.high_wage)) == "Raise the branch"
    assert n.heaviest[0][0] == "statutory-holidays"


def test_c45_is_smallest_and_not_shown_to_be_more_accurate(n):
    assert set(n.means["leaves"].unstack().idxmin(axis=1)) == {"C4.5"}
    assert np.ptp(n.means.loc["labor", "test error"]) < 1 / 15
    difference, usual, corrected = n.intervals.to_numpy().T
    assert (difference > 0).all() and (difference > usual).tolist() == [True, True, False]
    assert (difference < corrected).all()
