from collections import Counter

import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import fails

LAST_LIMIT = []


def forgets_its_limit(t):
    LAST_LIMIT.append(t)
    return lambda x: x > LAST_LIMIT[-1]


def test_right_answers_written_another_way():
    tk.check("mask_by_hand", ("ada", "Cy", "Di"))
    tk.check("share_above", lambda x, t: len([v for v in x if v > t]) / len(x))
    tk.check("most_common_label", lambda y: max(sorted(y), key=Counter(y).get))
    tk.check("column_means_of_a_class", lambda X, y, c: [x[y == c].mean() for x in X.T])
    tk.check("make_a_question", lambda t: lambda x: [v > t for v in x])
    tk.check("share_in_a_table", 11 / 19)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("mask_by_hand", ["Bo", "Ed"]),
        ("share_above", lambda x, t: 0.5),
        ("share_above", lambda x, t: (x > t).sum()),
        ("most_common_label", lambda y: Counter(y).most_common()[0][0]),
        ("most_common_label", lambda y: max(Counter(y).values())),
        ("column_means_of_a_class", lambda X, y, c: np.mean(X[y == c], 1)),
        ("column_means_of_a_class", lambda X, y, c: X[y == c].sum(0) / len(y)),
        ("make_a_question", lambda t: t > 0),
        ("make_a_question", lambda t: lambda x: x >= t),
        ("make_a_question", forgets_its_limit),
        ("share_in_a_table", 11 / 81),
    ],
)
def test_wrong_answers_fail(name, answer):
    assert fails(name, answer)
