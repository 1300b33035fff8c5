"""Near misses that any check should name for what they are."""

import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import answer_to, diagnosis
from treekit.algorithms.plain import core


def only_with_a_gain(x, y):
    split = tk.splitrule_naive(x, y)
    return split if split and split.impurity < tk.gini(y) - 1e-9 else None


@pytest.mark.parametrize(
    ("name", "answer", "advice"),
    [
        ("gini", lambda y: round(tk.gini(y), 3), "right ones, rounded"),
        ("splitrule", only_with_a_gain, "gains nothing"),
        ("bootstrap", lambda n, rng: np.random.default_rng().integers(n, size=n), "same seed"),
        ("screening_precision", 0.95, "healthy people with no alarm"),
        ("screening_precision", 0.949, "accuracy"),
        ("three_switches", {1: 0.06, 3: 0}, "more decimal places"),
        ("three_switches", {"stump": 0.06}, "keys should be 1, 3"),
        ("leaf_wise_lead_on_noise", [3.6, -4.1], "percentage"),
        ("id3_predict", lambda t, row, default: t if isinstance(t, str) else None, "yours is None"),
    ],
)
def test_the_slip_is_named(name, answer, advice):
    assert advice in diagnosis(name, answer)


def cut_unless_the_ends_agree(x, y, rng):
    t = rng.uniform(x.min(), x.max())
    return None if x[0] == x[-1] else (t, core.cut_score(x, y, t))


def tree_without_cuts_at_0(X, y, choose):
    return core.build_tree(X, y, lambda *rows: (cut := choose(*rows)) and (cut if cut[1] else None))


def any_full_vote_wins(votes, lead):
    answers = answer_to("lead_rule")(votes, lead)
    return [cast[0] if len(set(cast)) == 1 else a for cast, a in zip(votes.T, answers, strict=True)]


def neighbours_of_whole_points(x, y, at, m):
    return answer_to("nearest_neighbour_smoother")(x, y, at.astype(int), m)


def say_without_its_sign(*case):
    say, weights = answer_to("samme_round")(*case)
    return abs(say), weights


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("share_above", lambda x, t: np.mean(x >= t + 1)),
        ("share_above", lambda x, t: np.mean(abs(x) > t)),
        ("make_a_question", lambda t: lambda x: x > int(t)),
        ("most_common_label", lambda labels: core.majority_vote(labels).lower()),
        ("build_tree", tree_without_cuts_at_0),
        ("extra_trees_cut", cut_unless_the_ends_agree),
        ("nearest_neighbour_smoother", neighbours_of_whole_points),
        ("lead_rule", any_full_vote_wins),
        (
            "shuffled_column_importance",
            lambda *case: abs(answer_to("shuffled_column_importance")(*case)),
        ),
        ("samme_round", say_without_its_sign),
        ("trees_needed", lambda rho, excess: np.ceil(round((1 - rho) / rho / excess, 9))),
    ],
)
def test_an_answer_that_suits_only_ordinary_inputs_is_wrong(name, answer):
    assert "wrong on" in diagnosis(name, answer)


def test_right_numbers_inside_arrays():
    answer = {span: np.array([e]) for span, e in answer_to("span_by_leaving_one_out").items()}
    assert "should be a number" in diagnosis("span_by_leaving_one_out", answer)


def test_sampling_from_the_last_sample():
    def bagging(X, y, n_trees, build, rng):
        trees = []
        for _ in range(n_trees):
            rows = core.bootstrap(len(y), rng)
            X, y = X[rows], y[rows]
            trees.append(build(X, y))
        return trees

    assert "from the one before" in diagnosis("bagging", bagging)


def test_a_blank_left_from_the_hint_is_named():
    assert "blank from the hint" in diagnosis("gini", lambda labels: 1 - ____)  # noqa: F821
