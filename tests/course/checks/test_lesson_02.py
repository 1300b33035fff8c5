import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import fails
from tests.course.checks.test_lesson_01 import by_pairs


def weighted(left, right):
    return (len(left) * by_pairs(left) + len(right) * by_pairs(right)) / (len(left) + len(right))


def midpoints(x):
    values = sorted(set(x))
    return [(a + b) / 2 for a, b in zip(values, values[1:], strict=False)]


def rule(candidates=midpoints, score=weighted, pick=min):
    def my_splitrule(x, y):
        cuts = [[t, round(score(y[x <= t], y[x > t]), 12)] for t in candidates(x)]
        return pick(cuts, key=lambda cut: cut[1]) if cuts else None

    return my_splitrule


def test_right_answers_written_another_way():
    tk.check("parcel_cut", [3.0, 1 / 4])
    tk.check("cut_score", lambda x, y, t: weighted(np.compress(x > t, y), np.compress(x <= t, y)))
    tk.check("splitrule", rule())


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("parcel_cut", (2, 0.25)),
        ("parcel_cut", (3, 0.1875)),
        ("cut_score", lambda x, y, t: 0.3),
        ("cut_score", lambda x, y, t: weighted(y[x < t], y[x >= t])),
        ("cut_score", lambda x, y, t: weighted(y[x < t], y[x > t])),
        ("cut_score", lambda x, y, t: weighted(x[x <= t], x[x > t])),
        ("splitrule", lambda x, y: (1.5, 0.0)),
        ("splitrule", rule(pick=max)),
        ("splitrule", rule(score=lambda a, b: (by_pairs(a) + by_pairs(b)) / 2)),
        ("splitrule", rule(lambda x: sorted(set(x))[:-1])),
        ("splitrule", rule(lambda x: midpoints(x)[::-1])),
        ("splitrule", rule(lambda x: midpoints(x)[:-1])),
        ("splitrule", lambda x, y: rule()(x, y) or (None, np.inf)),
        ("cut_movers", {"Start": 0, "Number": 0}),
        ("cut_movers", {"Start": 0, "Number": 5}),
    ],
)
def test_wrong_answers_fail(name, answer):
    assert fails(name, answer)
