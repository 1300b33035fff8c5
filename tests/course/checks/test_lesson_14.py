import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import diagnosis

SCATTERED = [list(row) for row in ("aabcd", "daabc", "cdaab", "bcdaa", "abcda")]


@pytest.mark.parametrize(
    ("name", "right", "wrong", "advice"),
    [
        ("margins_by_hand", [0.5, 0.1, -0.3], [0.4, -0.2, -0.6], "only the rival"),
        ("margins_by_hand", (0.5, 0.1, -0.3), [0.5, 0.1, 0.2], "winner's lead"),
        ("margins_by_hand", np.array([5, 1, -3]) / 10, [5, 1, -3], "shares"),
        ("breiman_bounds", [0.53, 0.45], [0.2, 0.15], "squared"),
        ("weak_trees_right_forest", SCATTERED, [["a", "b"], ["a", "a"]], "too good"),
        ("weak_trees_right_forest", np.array(SCATTERED).T, [list("abb"), list("bab")], "margin of"),
        ("weak_trees_right_forest", SCATTERED * 2, ["ab", "ba"], "table of letters"),
    ],
)
def test_values(name, right, wrong, advice):
    tk.check(name, right)
    assert advice in diagnosis(name, wrong)


def by_lists(rival=max, empty=np.nan, divisor=lambda cast, votes: len(cast)):
    def margins(votes, y, mask):
        result = []
        for column, label, counted in zip(votes.T, y, mask.T, strict=True):
            cast = list(column[counted])
            lead = cast.count(label) - rival([0] + [cast.count(c) for c in set(cast) - {label}])
            result.append(lead / divisor(cast, votes) if cast else empty)
        return result

    return margins


def test_margins_written_another_way():
    tk.check("out_of_bag_margins", by_lists())


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [
        (lambda votes, y, mask: [1.0], "same answer"),
        (lambda votes, y, mask: by_lists()(votes, y, mask | True), "mask is ignored"),
        (by_lists(rival=sum), "only the rival"),
        (by_lists(empty=0), "np.nan"),
        (by_lists(rival=lambda counts: max(counts[1:])), "gets them all"),
        (by_lists(empty=0, divisor=lambda cast, votes: len(votes)), "divide by all"),
        (by_lists(divisor=lambda cast, votes: len(votes)), "divide by all"),
    ],
)
def test_margin_mistakes(wrong, advice):
    assert advice in diagnosis("out_of_bag_margins", wrong)


def suspects_by(rank, n_trees=100):
    def suspects(X, y, n):
        forest = tk.ForestClassifier(n_trees, oob_score=True, progress=False, random_state=n)
        return np.argsort(rank(forest.fit(X, y), X, y), kind="stable")[:n]

    return suspects


def fair(forest, X, y):
    return tk.margins(forest.votes(X), y, forest.out_of_bag())


def test_suspects_found_in_another_way():
    tk.check("suspect_labels", suspects_by(lambda f, X, y: f.oob_decision_function_[range(100), y]))


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [
        (suspects_by(lambda f, X, y: tk.margins(f.votes(X), y)), "trained on a row"),
        (suspects_by(lambda *case: -fair(*case)), "high margin or a low one"),
        (suspects_by(lambda *case: abs(fair(*case))), "nearest 0"),
        (suspects_by(lambda *case: fair(*case) >= 0), "not the rows with the lowest"),
        (suspects_by(fair, n_trees=30), "of 100 trees"),
        (lambda X, y, n: np.arange(n), "Fit one"),
        (lambda X, y, n: X[:n, 0], "whole numbers"),
    ],
)
def test_weaker_ways_to_find_suspects(wrong, advice):
    assert advice in diagnosis("suspect_labels", wrong)
