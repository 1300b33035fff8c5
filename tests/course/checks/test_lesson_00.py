from collections import Counter

import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import diagnosis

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
    ("name", "answer", "advice"),
    [
        ("mask_by_hand", ["Bo", "Ed"], "turns True into False"),
        ("share_above", lambda x, t: 0.5, "same answer"),
        ("share_above", lambda x, t: (x > t).sum(), "a count"),
        ("most_common_label", lambda y: Counter(y).most_common()[0][0], "met first"),
        ("most_common_label", lambda y: max(Counter(y).values()), "how often"),
        ("column_means_of_a_class", lambda X, y, c: np.mean(X[y == c], 1), "for each row"),
        ("column_means_of_a_class", lambda X, y, c: X[y == c].sum(0) / len(y), "all rows"),
        ("make_a_question", lambda t: t > 0, "should be a function"),
        ("make_a_question", lambda t: lambda x: x >= t, "equals t"),
        ("make_a_question", forgets_its_limit, "its own t"),
        ("share_in_a_table", 11 / 81, "all 81"),
    ],
)
def test_wrong_answers_are_diagnosed(name, answer, advice):
    assert advice in diagnosis(name, answer)
