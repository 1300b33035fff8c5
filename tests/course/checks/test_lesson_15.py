import numpy as np
import pandas as pd
import pytest

import treekit as tk
from tests.course.checks.helpers import diagnosis


def side(score):
    return np.where(np.asarray(score) > 0, 1, -1)


@pytest.mark.parametrize(
    ("name", "right", "wrong", "advice"),
    [
        ("bayesian_by_hand", {"fox": 0.084, "cat": 0.096}, {"cat": 0.12, "fox": 0.42}, "prior"),
        ("bayesian_by_hand", {"cat": 0.096, "fox": 0.084}, {"cat": 0.533, "fox": 0.467}, "scaled"),
        ("film_overtakes", 48, 47, "still ahead"),
    ],
)
def test_values(name, right, wrong, advice):
    tk.check(name, right)
    assert advice in diagnosis(name, wrong)


def with_pandas(enough, abstain=None):
    def rule(votes, lead):
        tallies = [pd.Series(row).value_counts() for row in votes.T]
        return [t.index[0] if enough(t.tolist(), lead) else abstain for t in tallies]

    return rule


@pytest.mark.parametrize("abstain", [None, pd.NA])
def test_lead_rule_written_another_way(abstain):
    tk.check("lead_rule", with_pandas(lambda n, lead: n[0] >= sum(n[1:2]) + lead, abstain))


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [
        (lambda votes, lead: [None], "same answer"),
        (with_pandas(lambda n, lead: n[0] - sum(n[1:2]) > lead), "exactly"),
        (with_pandas(lambda n, lead: n[0] >= lead), "winner's votes"),
        (with_pandas(lambda n, lead: n[0] - sum(n[1:]) >= lead), "runner-up alone"),
        (with_pandas(lambda n, lead: n[0] - n[1] >= lead), "everyone agrees"),
        (with_pandas(lambda n, lead: True), "have no None"),
    ],
)
def test_lead_rule_mistakes(wrong, advice):
    assert advice in diagnosis("lead_rule", wrong)


def scores(weights, X):
    return X @ weights[:, :-1].T + weights[:, -1]


def test_averaged_perceptron_written_another_way():
    tk.check("averaged_perceptron", lambda w, c, X: side(scores(w, X) @ c))


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [
        (lambda w, c, X: [1, 1], "same answer"),
        (lambda w, c, X: np.where(scores(w, X).mean(axis=1) > 0, 1, -1), "counts the same"),
        (lambda w, c, X: side(scores(w, X)[:, -1]), "plain perceptron"),
        (lambda w, c, X: np.where(side(scores(w, X)) @ c > 0, 1, -1), "voted perceptron"),
        (lambda w, c, X: side(X @ w[:, :-1].T @ c), "always 1"),
        (lambda w, c, X: (scores(w, X) @ c > 0).astype(int), "not 0 and 1"),
    ],
)
def test_averaged_perceptron_mistakes(wrong, advice):
    assert advice in diagnosis("averaged_perceptron", wrong)
