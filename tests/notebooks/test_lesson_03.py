"""What lesson 03 says about its results."""

import numpy as np
import pytest

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("03_splitrule_cumulative")


def test_the_three_tables(n):
    assert n.left[:3].tolist() == [[5, 0], [8, 0], [9, 0]] and len(n.thresholds) == 63
    assert n.right[:3].sum(axis=1).tolist() == [76, 73, 72]
    assert n.right_table.iloc[-1].tolist() == [0, 0]
    assert np.array_equal(n.count_with_a_loop(n.age, n.y), n.per_value)
    assert np.array_equal(n.left_counts(n.age, n.y), n.left_table)


def test_every_score_equals_the_naive_one(n):
    assert n.scores == pytest.approx(n.naive_scores, abs=1e-12) and n.best_age == 39.5


def test_the_stump_is_treekits(n):
    assert (n.patients.columns[n.j], n.t) == (n.best_name, n.split.threshold) == ("Start", 8.5)
    assert [tk.majority_vote(n.groups[side]) for side in ("yes", "no")] == ["present", "absent"]


def test_rounding_breaks_a_tie(n):
    assert 0 < n.before[0] - n.after[0] < 1e-15


def test_the_example_of_a_cut_to_skip_in_the_exercises(n):
    assert set(n.y[n.age <= 2]) == {"absent"} and n.thresholds[0] == 1.5
    assert set(n.y[n.age == 15]) == {"absent", "present"}
