"""Checks for lesson 04: the index array, growing the table, and walking it."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from treekit.algorithms.plain import core
from treekit.algorithms.plain.core import Table, partition, predict
from treekit.algorithms.plain.growth import build_tree
from treekit.course.checks.compare import plain, same
from treekit.course.checks.feedback import report, show
from treekit.course.checks.kinds import Function, Property, Value
from treekit.course.checks.lesson_02 import STRICT
from treekit.course.checks.student import StudentFunction
from treekit.course.datasets import load

INDEX, FEATURE = np.array([1, 4, 0, 2, 3, 5, 6]), np.array([8, 1, 5, 9, 2, 3, 5])
OFF_BY_ONE = "`end` is off by one. A node owns index[begin:end], so end is one past its last row."
ADVICE = {
    "begin": "A left child begins where its parent does, and a right child where the left ends.",
    "end": "A left child ends where its sibling begins, and a right child where their parent ends.",
    "left": "Append the children to the end of the table, left first. A leaf has -1 for both.",
    "right": "The right child comes straight after the left. A leaf has -1 for both.",
    "prediction": "Every node predicts the majority of its own rows, the first in sorted order on "
    "a tie. Does index hold the right rows?",
    "feature": "Give choose this node's rows of X and y, and store what it returns.",
    "threshold": "Give choose this node's rows of X and y, and store what it returns.",
}


def after(function: Callable, index: np.ndarray, *rest: Any) -> dict[str, Any]:
    """What a partition returns, and what it leaves in the array."""
    return {"returned": function(index, *rest), "index afterwards": index}


def index_by_hand(goes_left: np.ndarray) -> np.ndarray:
    return after(partition, INDEX.copy(), 2, 7, goes_left)["index afterwards"]


def slices(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, int, int, np.ndarray]]:
    yield np.array([0, 1]), 0, 2, np.array([False, True])
    yield np.array([0, 1, 2]), 1, 3, np.array([False, True])
    for n in range(5, 60, 3):
        begin, end = int(rng.integers(3)), n - int(rng.integers(2))
        goes_left = rng.permutation(end - begin) < rng.integers(1, end - begin)
        yield rng.permutation(n), begin, end, goes_left


def overwriting(index: np.ndarray, begin: int, end: int, goes_left: np.ndarray) -> int:
    rows, middle = index[begin:end], begin + goes_left.sum()
    index[begin:middle] = rows[goes_left]
    index[middle:end] = rows[~goes_left]
    return middle


def best(X: np.ndarray, y: np.ndarray) -> tuple[int, float] | None:
    return core.choose_split(X, y, core.splitrule)


def cut_three_rows_at_2(X: np.ndarray, y: np.ndarray) -> tuple[int, float] | None:
    return (0, 2.0) if len(y) == 3 else None


def growing_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, Callable]]:
    yield np.array([[1.0], [2.0]]), np.array(["a", "a"]), best
    yield np.array([[1.0], [2.0]]), np.array(["a", "b"]), best
    yield np.array([[1.0], [1.0]]), np.array(["b", "a"]), best
    yield np.array([[1.0], [2.0], [3.0]]), np.array(["a", "a", "b"]), cut_three_rows_at_2
    yield np.array([[3.0], [1.0], [2.0]]), np.array(["b", "a", "a"]), best
    for n in (4, 5, 6, 8, 12, 20, 30):
        yield rng.integers(5, size=(n, 2 + n % 3)) / 2, rng.choice(list("abc"), n), best


class Counted:
    """A ``choose`` that counts its calls, and ends a loop that would never end."""

    def __init__(self, choose: Callable) -> None:
        self.choose, self.calls, self.__name__ = choose, 0, choose.__name__

    def __call__(self, X: np.ndarray, y: np.ndarray) -> tuple[int, float] | None:
        self.calls += 1
        if self.calls > 200:
            raise RuntimeError("the loop does not end. Does cur move on, and do children shrink?")
        return self.choose(np.asarray(X), np.asarray(y))


def judge_tree(grow: StudentFunction, rng: np.random.Generator) -> str | None:
    for X, y, choose in growing_cases(rng):
        theirs, ours = Counted(choose), Counted(choose)
        got, wanted = grow(X, y, theirs), core.build_tree(X, y, ours)
        fault = first_difference(plain(got), plain(wanted), choose is cut_three_rows_at_2)
        if not fault and theirs.calls != ours.calls:
            counts = {"calls wanted": str(ours.calls), "calls made": str(theirs.calls)}
            fault = counts, "Call the choose that is passed in, once for each node that is impure."
        if fault:
            return report("wrong on this input.", grow.inputs() | fault[0], fault[1])
    return None


def first_difference(got: Any, wanted: Table, on_threshold: bool) -> tuple[dict, str] | None:
    """The first wrong cell of the table, and the advice for it."""
    if not (isinstance(got, list) and got and all(isinstance(node, dict) for node in got)):
        return {"got": show(got)}, "Return the table: a list with one dict for each node."
    for number, (mine, node) in enumerate(zip(got, wanted, strict=False)):
        for key in [key for key in ADVICE if key in node]:
            if key not in mine:
                return {f"table[{number}]": show(mine)}, f"This node has no {key!r}."
            if same(mine[key], node[key]):
                continue
            advice = ADVICE[key]
            if key in ("begin", "end") and mine[key] in (node[key] - 1, node[key] + 1):
                advice = OFF_BY_ONE if key == "end" else f"`begin` is off by one. {advice}"
                advice = STRICT if on_threshold else advice
            elif key == "left" and -1 in (mine[key], node[key]):
                advice = (
                    "A node is a leaf if it is pure or choose gives None, and only then. "
                    "Its rows are index[begin:end]."
                )
            values = {f"table[{number}]": show(mine), f"wanted {key}": show(node[key])}
            return values, advice
    if len(got) != len(wanted):
        sizes = {"nodes wanted": str(len(wanted)), "nodes got": str(len(got))}
        return sizes, "Each split adds exactly two nodes to the table."
    return None


def walks(rng: np.random.Generator) -> Iterator[tuple[Table, np.ndarray]]:
    for X, y, choose in growing_cases(rng):
        table = plain(core.build_tree(X, y, choose))
        for node in table:
            del node["begin"], node["end"]
        yield table, X
        yield table, X[::-1] + 0.25  # some of these land on thresholds


def edited(table: Table, edit: Callable[[dict], dict]) -> Table:
    return [node | edit(node) if node["left"] != -1 else node for node in table]


def letter_errors() -> list[float]:
    X, y = load("letter")
    tree = build_tree(X[:800], y[:800])
    return [(tree.predict(X[rows]) != y[rows]).mean() for rows in (slice(800), slice(800, 1800))]


CHECKS = {
    "index_by_hand": Value(
        lambda: index_by_hand(FEATURE[INDEX[2:]] <= 5),
        mistakes={
            STRICT: lambda: index_by_hand(FEATURE[INDEX[2:]] < 5),
            "index holds row numbers. Look up x[row], not x[position].": lambda: index_by_hand(
                FEATURE[2:] <= 5
            ),
        },
        hint="Only positions 2 to 6 may change, and each side keeps its order.",
    ),
    "partition": Function(
        partition,
        slices,
        observe=after,
        mistakes={
            "The array was not changed. Assign to a slice of index.": lambda index, *rest: (
                partition(index.copy(), *rest)
            ),
            f"The left child's {OFF_BY_ONE}": lambda *case: partition(*case) - 1,
            "The right child's begin is off by one.": lambda *case: partition(*case) + 1,
            "That is the left child's size. Count from begin.": lambda *case: (
                partition(*case) - case[1]
            ),
            "Is a `return` missing?": lambda *case: [partition(*case), None][1],
            "A slice is a view: writing one side overwrote rows that the other needed.": (
                overwriting
            ),
        },
        hint="Each side keeps its order, and nothing outside index[begin:end] moves.",
    ),
    "build_tree": Property(judge_tree),
    "predict": Function(
        predict,
        walks,
        mistakes={
            STRICT: lambda table, X: predict(table, X + 1e-9),
            "Left and right are swapped.": lambda table, X: predict(
                edited(table, lambda node: {"left": node["right"], "right": node["left"]}), X
            ),
            "The walk stops after one step. Go on until you reach a leaf.": lambda table, X: (
                predict(table[:1] + edited(table[1:], lambda node: {"left": -1}), X)
            ),
        },
        hint="Start again from the root for each row.",
    ),
    "first_letter_tree": Value(
        letter_errors,
        tolerance=0.03,  # rounding may settle a tie another way, and so change the tree a little
        mistakes={
            "Those are the shares that are right. Error is the share that is wrong.": lambda: [
                1 - error for error in letter_errors()
            ],
        },
        hint="Grow one tree, on the first 800 rows only, and use it for both.",
    ),
}
