from operator import le, lt

import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import fails


def by_sorting(index, begin, end, goes_left):
    index[begin:end] = index[begin:end][np.argsort(~goes_left, kind="stable")]
    return end - (~goes_left).sum()


def grower(compare=le, end_shift=0, left_shift=0, skip_pure=True):
    """A tree grown from a queue of row lists, with no index array."""

    def my_build_tree(X, y, choose):
        table, queue = [], [(0, np.arange(len(y)))]
        for begin, rows in queue:
            is_left = len(table) % 2
            end = begin + len(rows) + end_shift + left_shift * is_left
            node = {"begin": begin, "end": end, "left": -1, "right": -1, "feature": None}
            table.append(node | {"prediction": tk.majority_vote(y[rows])})
            if (len(set(y[rows])) > 1 or not skip_pure) and (found := choose(X[rows], y[rows])):
                mask = compare(X[rows, found[0]], found[1])
                table[-1] |= {"feature": found[0], "threshold": found[1]}
                table[-1] |= {"left": len(queue), "right": len(queue) + 1}
                queue += [(begin, rows[mask]), (begin + mask.sum(), rows[~mask])]
        return table

    return my_build_tree


def never_moves_on(X, y, choose):
    while True:
        choose(X, y)


def walker(compare=le, sides=("right", "left")):
    def leaf_of(table, row, at=0):
        node = table[at]
        if node["left"] < 0:
            return node["prediction"]
        side = sides[bool(compare(row[node["feature"]], node["threshold"]))]
        return leaf_of(table, row, node[side])

    return lambda table, X: [leaf_of(table, row) for row in X]


def test_right_answers_written_another_way():
    tk.check("index_by_hand", np.array([1, 4, 2, 5, 6, 0, 3]))
    tk.check("partition", by_sorting)
    tk.check("build_tree", grower())
    tk.check("predict", walker())


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("index_by_hand", [1, 4, 5, 0, 2, 3, 6]),
        ("partition", lambda index, begin, end, goes_left: 1),
        ("partition", lambda *case: by_sorting(*case) - 1),
        ("partition", lambda index, *rest: by_sorting(index.copy(), *rest)),
        ("partition", lambda *case: by_sorting(*case) - case[1]),
        ("build_tree", lambda X, y, choose: 0),
        ("build_tree", lambda X, y, choose: [{"begin": 0, "end": 2}]),
        ("build_tree", lambda *case: (grower()(*case), [])),
        ("build_tree", grower(end_shift=-1)),
        ("build_tree", grower(left_shift=-1)),
        ("build_tree", grower(compare=lt)),
        ("build_tree", grower(skip_pure=False)),
        ("build_tree", never_moves_on),
        ("predict", lambda table, X: ["a", "a"]),
        ("predict", walker(compare=lt)),
        ("predict", walker(sides=("left", "right"))),
        ("first_letter_tree", (1, 0.63)),
    ],
)
def test_wrong_answers_fail(name, answer):
    assert fails(name, answer)
