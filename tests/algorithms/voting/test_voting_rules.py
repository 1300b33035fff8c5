import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.naive_bayes import CategoricalNB

import treekit as tk
from tests.algorithms.voting.vote_cases import most_common, vote_cases


def plain(answers):
    return [None if answer is pd.NA else answer for answer in answers.tolist()]


@given(vote_cases(), st.sampled_from([0, 0.5, 0.6, 0.75, 1]))
def test_rules_equal_a_count_row_by_row(case, threshold):
    votes, _, mask = case
    rows = [column[counted].tolist() for column, counted in zip(votes.T, mask.T, strict=True)]
    assert plain(tk.majority_rule(votes, mask)) == [most_common(r) if r else None for r in rows]
    assert plain(tk.unanimous_rule(votes, mask)) == [
        r[0] if len(set(r)) == 1 else None for r in rows
    ]
    assert plain(tk.threshold_rule(votes, threshold, mask)) == [
        most_common(r) if r and r.count(most_common(r)) / len(r) >= threshold else None
        for r in rows
    ]


@given(vote_cases(), st.sampled_from([1, 0.1, 1e-30]))
def test_weights_equal_repeated_voters_at_any_scale(case, scale):
    votes, _, mask = case
    weights = np.arange(len(votes))[::-1] % 3 + (np.arange(len(votes)) == len(votes) - 1)
    repeated = tk.majority_rule(votes.repeat(weights, axis=0), mask.repeat(weights, axis=0))
    assert plain(tk.weighted_rule(votes, weights * scale, mask)) == plain(repeated)


@pytest.mark.parametrize("n_trees", [2, 9])
def test_majority_equals_the_forests_prediction_ties_included(n_trees):
    X, y = tk.load("letter")
    forest = tk.ForestClassifier(n_trees, random_state=0).fit(X[:300], y[:300])
    votes = forest.votes(X[300:600])
    assert (tk.margins(votes, y[300:600]) == 0).any()
    assert plain(tk.majority_rule(votes)) == forest.predict(X[300:600]).tolist()


@pytest.mark.parametrize(
    "labels", [(-1, 0), (False, True), ("", "abstain"), ("<NA>", "nan"), (2**62, 2**62 + 1)]
)
def test_an_abstention_is_no_label_and_labels_keep_their_type(labels):
    a, b = labels
    answers = tk.unanimous_rule([[a, b, a], [a, b, b]])
    assert answers.isna().tolist() == [False, False, True]
    assert [(type(x), x) for x in answers.tolist()[:2]] == [(type(a), a), (type(b), b)]


@pytest.mark.parametrize("smoothing", [1, 0.1])
def test_bayesian_rule_equals_naive_bayes_on_the_votes(smoothing):
    rng = np.random.default_rng(0)
    y = rng.choice(3, 400, p=[0.6, 0.3, 0.1])
    votes = np.where(rng.random((5, 400)) < rng.random((5, 1)), y, rng.integers(3, size=(5, 400)))
    votes[0] = (y + 1 + (rng.random(400) < 0.3)) % 3
    bayes = CategoricalNB(alpha=smoothing, min_categories=3).fit(votes[:, :60].T, y[:60])
    answers = tk.bayesian_rule(votes[:, 60:], votes[:, :60], y[:60], smoothing=smoothing)
    assert plain(answers) == bayes.predict(votes[:, 60:].T).tolist()


def test_bayesian_rule_reads_only_the_votes_that_count():
    past, truth = [list("ababab" + "ba")], list("ababab" + "ab")
    unseen = np.array([[False] * 6 + [True] * 2])
    assert plain(tk.bayesian_rule([["a"]], past, truth)) == ["a"]
    assert plain(tk.bayesian_rule([["a"]], past, truth, unseen)) == ["b"]
    answers = tk.bayesian_rule([["b", "b"]], past, truth, mask=[[True, False]])
    assert plain(answers) == ["b", None]


def test_bayesian_rule_does_not_underflow():
    assert plain(tk.bayesian_rule([["b"]] * 2500, [["a", "b"]] * 2500, ["a", "b"])) == ["b"]


VOTES = [["a", "b"], ["b", "b"]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tk.weighted_rule(VOTES, [1, -1]), "voter 1 has -1"),
        (lambda: tk.weighted_rule(VOTES, [0, 0]), "not all 0"),
        (lambda: tk.weighted_rule(VOTES, [1, np.inf]), "infinity"),
        (lambda: tk.weighted_rule(VOTES, [1, 1, 1]), "3 values for 2 voters"),
        (lambda: tk.threshold_rule(VOTES, 80), "threshold must be"),
        (lambda: tk.bayesian_rule(VOTES, VOTES, ["a", "b"], smoothing=0), "smoothing must be"),
        (lambda: tk.bayesian_rule(VOTES, VOTES[:1], ["a", "b"]), "same voters"),
        (lambda: tk.bayesian_rule([["a"], ["c"]], VOTES, ["a", "b"]), "holds 'c'"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_bayesian_rule_needs_no_table_of_every_pair_of_classes():
    labels = np.arange(3000)
    tracemalloc.start()
    answers = tk.bayesian_rule([labels[:10]], [labels], labels)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert list(answers) == list(range(10)) and peak < 3000**2
