"""What lesson 01 says about its results."""

import pytest

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("01_gini")


def test_the_game_is_won_a_little_under_half_the_time(n):
    assert (n.first != n.second).mean() == pytest.approx(0.48, abs=0.005)
    assert n.gini(n.y) == pytest.approx(0.48) and n.wrong.mean() == 0.4
    assert n.majority_vote(n.y) == tk.majority_vote(n.y)


def test_the_plain_mean_prefers_paid_late_and_the_weighted_mean_a_job(n):
    assert min(n.questions, key=lambda q: sum(map(n.gini, n.children(q)))) == "paid_late"
    for criterion in "gini", "entropy":
        order = sorted(n.questions, key=lambda q: tk.split_impurity(*n.children(q), criterion))
        assert order == ["has_job", "paid_late", "owns_car"]
    assert n.split_impurity(*n.children("owns_car")) == pytest.approx(n.gini(n.y))


def test_only_the_job_lowers_the_error(n):
    wrong = [sum((c != n.majority_vote(c)).sum() for c in n.children(q)) for q in n.questions]
    assert wrong == [2, 4, 4]
