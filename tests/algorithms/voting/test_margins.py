import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import treekit as tk
from tests.algorithms.voting.vote_cases import most_common, vote_cases

# Row by row the votes are aaaa, bbba, ccab and bbac, so the best other classes are b, a, a and b.
VOTES = [list("abcb"), list("abcb"), list("abaa"), list("aabc")]
TRUTH = list("abca")
RAW = np.array([[1, 1, 1, -1], [1, 1, 1, -1], [1, 1, -1, 1], [1, -1, 0, 0]])


def test_a_case_worked_by_hand():
    assert tk.margins(VOTES, TRUTH).tolist() == [1, 0.5, 0.25, -0.25]
    assert tk.error_by_trees(VOTES, TRUTH).tolist() == [0.25] * 4
    variance = (1 + 1 / 4 + 1 / 16 + 1 / 16) / 4 - (3 / 8) ** 2
    deviation = (3 * math.sqrt(3 / 4) + math.sqrt(1 / 2)) / 4
    correlation = variance / deviation**2
    expected = 3 / 8, correlation, correlation * 55 / 9
    assert tk.strength_and_correlation(VOTES, TRUTH) == pytest.approx(expected)


def test_correlation_is_the_weighted_mean_over_pairs_of_trees():
    weights = np.outer(RAW.std(axis=1), RAW.std(axis=1))
    expected = np.average(np.corrcoef(RAW), weights=weights)
    assert tk.strength_and_correlation(VOTES, TRUTH).correlation == pytest.approx(expected)


def test_an_out_of_bag_case_worked_by_hand():
    mask = np.array([[1, 1, 0, 0], [0, 0, 0, 0], [1, 0, 1, 0], [0, 1, 0, 0]], dtype=bool)
    np.testing.assert_array_equal(tk.margins(VOTES, TRUTH, mask), [1, 0, -1, np.nan])
    # The raw margins that count are (1, 1), none, (1, -1) and (-1), with deviations 0, 1 and 0.
    summary = tk.strength_and_correlation(VOTES, TRUTH, mask)
    assert summary == pytest.approx((0, (2 / 3) / (1 / 3) ** 2, math.inf))


@given(vote_cases())
def test_margins_equal_a_count_row_by_row(case):
    votes, y, mask = case
    for row, margin in enumerate(tk.margins(votes, y, mask)):
        cast = votes[mask[:, row], row].tolist()
        if not cast:
            assert np.isnan(margin)
            continue
        rival = max((cast.count(c) for c in cast if c != y[row]), default=0)
        assert margin == pytest.approx((cast.count(y[row]) - rival) / len(cast))


@given(vote_cases())
def test_errors_equal_a_fresh_vote_for_each_number_of_trees(case):
    votes, y, mask = case
    for b, error in tk.error_by_trees(votes, y, mask).items():
        rows = np.flatnonzero(mask[:b].any(axis=0))
        wrong = [most_common(votes[:b][mask[:b, row], row]) != y[row] for row in rows]
        assert error == pytest.approx(np.mean(wrong) if wrong else np.nan, nan_ok=True)


@given(vote_cases())
def test_the_bound_holds(case):
    votes, y, _ = case
    bound = tk.strength_and_correlation(votes, y).bound
    assert np.mean(tk.margins(votes, y) <= 0) <= bound + 1e-12


def test_copies_of_one_tree_have_correlation_one():
    assert tk.strength_and_correlation(VOTES[:1] * 5, TRUTH).correlation == pytest.approx(1)


def test_perfect_trees_have_no_correlation_and_a_bound_of_zero():
    summary = tk.strength_and_correlation([TRUTH] * 3, TRUTH)
    assert summary == pytest.approx((1, math.nan, 0), nan_ok=True)


def test_errors_end_at_the_forests_own():
    X, y = tk.load("kyphosis")
    forest = tk.ForestClassifier(20, oob_score=True, random_state=0).fit(X, y)
    votes = forest.votes(X)
    assert tk.error_by_trees(votes, y)[20] == pytest.approx(1 - forest.score(X, y))
    assert tk.error_by_trees(votes, y, forest.out_of_bag())[20] == pytest.approx(forest.oob_error_)


@pytest.mark.parametrize("dtype", ["category", "string", object])
def test_labels_may_have_any_dtype_and_index(dtype):
    y = pd.Series(TRUTH, index=[9, 3, 5, 1], dtype=dtype)
    assert tk.margins(pd.DataFrame(VOTES), y).tolist() == [1, 0.5, 0.25, -0.25]


@pytest.mark.parametrize(
    ("votes", "y", "mask", "message"),
    [
        (TRUTH, TRUTH, None, r"shape \(voters, rows\)"),
        ([[]], [], None, "at least one"),
        ([["a", "b"], ["a"]], ["a", "b"], None, r"shape \(voters, rows\)"),
        (VOTES, TRUTH[:3], None, "Unequal lengths"),
        (VOTES, [0, 1, 2, 0], None, "different types"),
        ([["a", 1]], ["a", "a"], None, "different types"),
        ([["a", None]], ["a", "a"], None, "has a missing value"),
        ([[0.5, 1.0]], [0, 1], None, "regression forest"),
        (VOTES, TRUTH, np.ones((4, 3), dtype=bool), "training rows"),
        (VOTES, TRUTH, np.ones((4, 4)), "must be boolean"),
        (VOTES, TRUTH, np.zeros((4, 4), dtype=bool), "no vote counts"),
    ],
)
def test_bad_input_is_named(votes, y, mask, message):
    with pytest.raises(ValueError, match=message):
        tk.margins(votes, y, mask)


def test_a_regression_forest_is_refused_even_where_its_votes_are_whole_numbers():
    X, y = tk.load("diabetes")
    votes = tk.ForestRegressor(3, random_state=0).fit(X, y).votes(X)
    assert (votes % 1 == 0).all()
    with pytest.raises(ValueError, match="regression forest"):
        tk.error_by_trees(votes, y)


def test_a_classifier_may_have_float_labels():
    X, y = tk.load("breast_cancer")
    y = y.astype(float)
    forest = tk.ForestClassifier(3, random_state=0).fit(X[::2], y[::2])
    assert tk.error_by_trees(forest.votes(X), y)[3] == pytest.approx(1 - forest.score(X, y))
