import numpy as np
import pandas as pd
import pytest

import treekit as tk
from tests.course.checks.helpers import fails


def side(score):
    return np.where(np.asarray(score) > 0, 1, -1)


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("bayesian_by_hand", {"fox": 0.084, "cat": 0.096}, {"cat": 0.12, "fox": 0.42}),
        ("bayesian_by_hand", {"cat": 0.096, "fox": 0.084}, {"cat": 0.533, "fox": 0.467}),
        ("film_overtakes", 48, 47),
    ],
)
def test_values(name, right, wrong):
    tk.check(name, right)
    assert fails(name, wrong)


def with_pandas(enough, abstain=None):
    def rule(votes, lead):
        tallies = [pd.Series(row).value_counts() for row in votes.T]
        return [t.index[0] if enough(t.tolist(), lead) else abstain for t in tallies]

    return rule


@pytest.mark.parametrize("abstain", [None, pd.NA])
def test_lead_rule_written_another_way(abstain):
    tk.check("lead_rule", with_pandas(lambda n, lead: n[0] >= sum(n[1:2]) + lead, abstain))


@pytest.mark.parametrize(
    "wrong",
    [
        lambda votes, lead: [None],
        with_pandas(lambda n, lead: n[0] - sum(n[1:2]) > lead),
        with_pandas(lambda n, lead: n[0] >= lead),
        with_pandas(lambda n, lead: n[0] - sum(n[1:]) >= lead),
        with_pandas(lambda n, lead: n[0] - n[1] >= lead),
        with_pandas(lambda n, lead: True),
    ],
)
def test_lead_rule_mistakes(wrong):
    assert fails("lead_rule", wrong)


def scores(weights, X):
    return X @ weights[:, :-1].T + weights[:, -1]


def test_averaged_perceptron_written_another_way():
    tk.check("averaged_perceptron", lambda w, c, X: side(scores(w, X) @ c))


@pytest.mark.parametrize(
    "wrong",
    [
        lambda w, c, X: [1, 1],
        lambda w, c, X: np.where(scores(w, X).mean(axis=1) > 0, 1, -1),
        lambda w, c, X: side(scores(w, X)[:, -1]),
        lambda w, c, X: np.where(side(scores(w, X)) @ c > 0, 1, -1),
        lambda w, c, X: side(X @ w[:, :-1].T @ c),
        lambda w, c, X: (scores(w, X) @ c > 0).astype(int),
    ],
)
def test_averaged_perceptron_mistakes(wrong):
    assert fails("averaged_perceptron", wrong)
