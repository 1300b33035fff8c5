import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import fails

SCATTERED = [list(row) for row in ("aabcd", "daabc", "cdaab", "bcdaa", "abcda")]


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("margins_by_hand", [0.5, 0.1, -0.3], [0.4, -0.2, -0.6]),
        ("margins_by_hand", (0.5, 0.1, -0.3), [0.5, 0.1, 0.2]),
        ("margins_by_hand", np.array([5, 1, -3]) / 10, [5, 1, -3]),
        ("breiman_bounds", [0.53, 0.45], [0.2, 0.15]),
        ("weak_trees_right_forest", SCATTERED, [["a", "b"], ["a", "a"]]),
        ("weak_trees_right_forest", np.array(SCATTERED).T, [list("abb"), list("bab")]),
        ("weak_trees_right_forest", SCATTERED * 2, ["ab", "ba"]),
    ],
)
def test_values(name, right, wrong):
    tk.check(name, right)
    assert fails(name, wrong)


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
    "wrong",
    [
        lambda votes, y, mask: [1.0],
        lambda votes, y, mask: by_lists()(votes, y, mask | True),
        by_lists(rival=sum),
        by_lists(empty=0),
        by_lists(rival=lambda counts: max(counts[1:])),
        by_lists(empty=0, divisor=lambda cast, votes: len(votes)),
        by_lists(divisor=lambda cast, votes: len(votes)),
    ],
)
def test_margin_mistakes(wrong):
    assert fails("out_of_bag_margins", wrong)


def suspects_by(rank, seed=0):
    def suspects(X, y, n):
        forest = tk.ForestClassifier(100, oob_score=True, progress=False, random_state=seed)
        return np.argsort(rank(forest.fit(X, y), X, y), kind="stable")[:n]

    return suspects


def fair(forest, X, y):
    return tk.margins(forest.votes(X), y, forest.out_of_bag())


def test_suspects_found_in_another_way():
    def true_share(forest, X, y):
        assert type(forest).fit is fit  # the check puts nothing in its place
        return forest.oob_decision_function_[range(len(y)), y]

    fit = tk.ForestClassifier.fit
    tk.check("suspect_labels", suspects_by(true_share))


def in_bag(forest, X, y):
    return tk.margins(forest.votes(X), y)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(20))
def test_with_any_seed_out_of_bag_margins_pass_and_those_of_all_votes_fail(seed):
    tk.check("suspect_labels", suspects_by(fair, seed))
    assert fails("suspect_labels", suspects_by(in_bag, seed))


@pytest.mark.parametrize(
    "wrong",
    [
        suspects_by(in_bag),
        suspects_by(lambda *case: -fair(*case)),
        suspects_by(lambda *case: abs(fair(*case))),
        suspects_by(lambda *case: fair(*case) >= 0),
        lambda X, y, n: np.arange(n),
        lambda X, y, n: X[:n, 0],
    ],
)
def test_weaker_ways_to_find_suspects(wrong):
    assert fails("suspect_labels", wrong)
