"""Checks for lesson 04: the index array, growing the table, and walking it."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

from treekit.algorithms.plain import core
from treekit.algorithms.plain.core import Table, partition, predict
from treekit.algorithms.plain.growth import build_tree
from treekit.course.checks.compare import plain, same
from treekit.course.checks.edits import CUT_LABELS
from treekit.course.checks.feedback import report, show
from treekit.course.checks.kinds import Function, Property, Value
from treekit.course.checks.lesson_01 import ANIMALS, TIES, animals
from treekit.course.checks.lesson_02 import STRICT
from treekit.course.checks.student import Crashed, StudentFunction
from treekit.course.datasets import load

INDEX, FEATURE = np.array([1, 4, 0, 2, 3, 5, 6]), np.array([8, 1, 5, 9, 2, 3, 5])
OFF_BY_ONE = "`end` is off by one. A node owns index[begin:end], so end is one past its last row."
RULES = {
    "begin": "A left child should begin where its parent does, a right child where the left ends.",
    "end": "A left child should end where the right begins, a right child where its parent ends.",
    "left": "Children should go at the end of the table, left first. A leaf needs -1 for both.",
    "right": "The right child should come straight after the left. A leaf needs -1 for both.",
    "prediction": "Every node should predict the majority of its own rows.",
    "feature": "A split node should keep the column position that choose gives for its rows.",
    "threshold": "A split node should keep the threshold that choose gives for its rows.",
}


def after(function: Callable, index: np.ndarray, *rest: Any) -> dict[str, Any]:
    """What a partition returns, and what it leaves in the array."""
    return {"returned": function(index, *rest), "index afterwards": index}


def index_by_hand(goes_left: np.ndarray) -> np.ndarray:
    return after(partition, INDEX.copy(), 2, 7, goes_left)["index afterwards"]


def slices(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, int, int, np.ndarray]]:
    yield np.array([0, 1]), 0, 2, np.array([False, True])
    yield np.array([0, 1, 2]), 1, 3, np.array([False, True])
    yield np.array([2, 0, 1]), 0, 2, np.array([False, True])
    yield np.array([3, 0, 2, 1]), 0, 4, np.array([False, True, False, True])
    yield np.array([3, 2, 0, 1]), 0, 4, np.array([False, False, True, True])
    for n in range(5, 35):
        begin, end = int(rng.choice([0, 0, 1, 2])), n - int(rng.integers(2))
        goes_left = rng.permutation(end - begin) < rng.integers(1, end - begin)
        yield rng.permutation(n), begin, end, goes_left


def overwriting(index: np.ndarray, begin: int, end: int, goes_left: np.ndarray) -> int:
    rows, middle = index[begin:end], begin + goes_left.sum()
    index[begin:middle] = rows[goes_left]
    index[middle:end] = rows[~goes_left]
    return middle


def with_positions(index: np.ndarray, begin: int, end: int, goes_left: np.ndarray) -> int:
    index[begin:end] = np.arange(begin, end)
    return partition(index, begin, end, goes_left)


def has_right_sides(got: dict[str, Any], wanted: dict[str, Any]) -> bool:
    middle = wanted["returned"]
    return got["returned"] == middle and all(
        sorted(got["index afterwards"][side]) == sorted(wanted["index afterwards"][side])
        for side in (slice(middle), slice(middle, None))
    )


def best(X: np.ndarray, y: np.ndarray) -> tuple[int, float] | None:
    return core.choose_split(X, y, core.splitrule)


def cut_three_rows_at_2(X: np.ndarray, y: np.ndarray) -> tuple[int, float] | None:
    return (0, 2.0) if len(y) == 3 else None


def growing_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, Callable]]:
    yield np.array([[1.0], [2.0]]), animals("aa"), best
    yield np.array([[1.0], [2.0]]), animals("ad"), best
    yield np.array([[-1.0], [1.0]]), animals("ab"), best  # a threshold of 0
    yield np.ones((4, 1)), animals("cbba"), best
    yield np.array([[1.0], [1.0]]), animals("ba"), best
    yield np.array([[1.0], [2.0], [3.0]]), animals("aab"), cut_three_rows_at_2
    yield np.array([[3.0], [1.0], [2.0]]), animals("cbb"), best
    yield np.array([[5.0, 3.0], [5.0, 1.0], [5.0, 2.0]]), animals("abc"), best
    yield np.array([[2.0], [3.0], [1.0], [4.0]]), np.array([20, 30, 10, 30]), best
    for n in (4, 5, 6, 8, 12, 20, 30):
        yield rng.integers(5, size=(n, 2 + n % 3)) / 2, rng.choice(ANIMALS, n), best


class Recorded:
    """A ``choose`` that keeps the rows of each call, and ends a loop that would never end."""

    def __init__(self, choose: Callable) -> None:
        self.choose, self.__name__ = choose, choose.__name__
        self.calls: list[tuple[np.ndarray, np.ndarray]] = []

    def __call__(self, X: np.ndarray, y: np.ndarray) -> tuple[int, float] | None:
        self.calls.append((np.asarray(X), np.asarray(y)))
        if len(self.calls) > 200:
            raise RuntimeError(
                "too many calls of choose. Does cur move on, and do children shrink?"
            )
        return self.choose(*self.calls[-1])


def judge_tree(grow: StudentFunction, rng: np.random.Generator) -> str | None:
    ties = [(np.ones((2, 1)), tie, best) for tie in TIES]
    for X, y, choose in [*growing_cases(rng), *ties]:
        theirs, ours = Recorded(choose), Recorded(choose)
        wanted = plain(core.build_tree(X, y, ours))
        try:
            got = plain(grow(X, y, theirs))
        except Crashed as crash:
            raise Crashed(
                f"{crash}\n{misuse_of_choose(theirs.calls, len(ours.calls), len(y))}".strip()
            ) from None
        fault = first_difference(got, wanted, y, choose is cut_three_rows_at_2)
        misuse = misuse_of_choose(theirs.calls, len(ours.calls), len(y))
        if not misuse and ignores_index(got, y) and not ignores_index(wanted, y):
            misuse = (
                "Each prediction is that of y[begin:end], as if the rows had never been reordered. "
                "A node's rows are index[begin:end], after my_partition has changed index itself."
            )
        if not fault and len(theirs.calls) != len(ours.calls):
            counts = {"calls wanted": str(len(ours.calls)), "calls made": str(len(theirs.calls))}
            fault = counts, "Call the choose that is passed in, once for each node that is impure."
        if fault:
            return report("wrong on this input.", grow.inputs() | fault[0], f"{fault[1]}\n{misuse}")
    return None


def ignores_index(table: Any, y: np.ndarray) -> bool:
    try:
        slices = [(n["prediction"], y[n["begin"] : n["end"]]) for n in table]
        return len(table) > 1 and all(label == core.majority_vote(rows) for label, rows in slices)
    except (TypeError, LookupError, ValueError):
        return False


def misuse_of_choose(calls: list[Any], calls_wanted: int, n: int) -> str:
    if any(len(set(y)) == 1 for _, y in calls):
        return "choose was called for rows of one class. A node is a leaf if it is pure."
    if min(calls_wanted, len(calls)) > 1 and all(len(X) == n for X, _ in calls):
        return "choose was given the whole table every time, and not the node's rows."
    return ""


def first_difference(
    got: Any, wanted: Table, y: np.ndarray, on_threshold: bool
) -> tuple[dict, str] | None:
    """The first wrong cell of the table, and the advice for it."""
    if not (isinstance(got, list) and got and all(isinstance(node, dict) for node in got)):
        return {"got": show(got)}, "Return the table alone: a list with one dict for each node."
    for number, (mine, node) in enumerate(zip(got, wanted, strict=False)):
        for key in [key for key in RULES if key in node]:
            if key not in mine:
                return {f"table[{number}]": show(mine)}, f"This node has no {key!r}. {RULES[key]}"
            if not same(mine[key], node[key]):
                values = {f"table[{number}]": show(mine), f"wanted {key}": show(node[key])}
                if key == "end" and on_threshold and number == 1 and mine[key] == node[key] - 1:
                    return values, STRICT
                return values, advice_on(key, mine[key], node, y)
    if len(got) != len(wanted):
        sizes = {"nodes wanted": str(len(wanted)), "nodes got": str(len(got))}
        return sizes, "Each split should add exactly two nodes to the table."
    return None


def advice_on(key: str, got: Any, node: dict[str, Any], y: np.ndarray) -> str:
    """Advice on one wrong value of a node."""
    wanted = node[key]
    if key in ("begin", "end") and got in (wanted - 1, wanted + 1):
        return OFF_BY_ONE if key == "end" else f"`begin` is off by one. {RULES[key]}"
    if key == "left" and got == -1:
        return "This node is a leaf, but its rows, index[begin:end], are impure and have a cut."
    if key == "left" and wanted == -1:
        return "This node should be a leaf, with -1 for its children: it is pure, or has no cut."
    if key in ("left", "right") and wanted != -1 and got in (wanted - 1, wanted + 1):
        return (
            f"`{key}` is one too {'high' if got > wanted else 'low'}. {RULES[key]} "
            "A new node's position is len(table) just before it is added."
        )
    if key == "prediction":
        if isinstance(got, str) and str(wanted).startswith(got) and got not in y:
            return f"The label is cut short. {CUT_LABELS}"
        if got not in y.tolist():
            return f"That is not one of the labels. {RULES[key]}"
        if node["end"] - node["begin"] < len(y):
            return f"{RULES[key]} Those are y[index[begin:end]], once index has been reordered."
        if np.sum(y == got) == np.sum(y == wanted):
            return "The classes are tied here, and the first in sorted order should win."
    return RULES[key]


def walks(rng: np.random.Generator) -> Iterator[tuple[Table, np.ndarray]]:
    for X, y, choose in growing_cases(rng):
        keys = ("left", "right", "feature", "threshold", "prediction")
        grown = plain(core.build_tree(X, y, choose))
        table = [{key: node[key] for key in keys if key in node} for node in grown]
        for rows in X, X[::-1] + 0.25, X[:2] + 0.5:  # some of these land on thresholds
            yield table, rows


def edited(table: Table, edit: Callable[[dict], dict]) -> Table:
    return [node | edit(node) if node["left"] != -1 else node for node in table]


@cache
def letter_errors() -> list[float]:
    X, y = load("letter")
    tree = build_tree(X[:800], y[:800])
    return [(tree.predict(X[rows]) != y[rows]).mean() for rows in (slice(800), slice(800, 1800))]


CHECKS = {
    "index_by_hand": Value(
        lambda: index_by_hand(FEATURE[INDEX[2:]] <= 5),
        mistakes={
            STRICT: lambda: index_by_hand(FEATURE[INDEX[2:]] < 5),
            "index holds row numbers. Look up x[row], not x[position].": (
                lambda: index_by_hand(FEATURE[2:] <= 5)
            ),
            "That is the node's slice alone. Give the whole index, with all seven rows.": (
                [2, 5, 6, 0, 3]
            ),
            "The rows above 5 come first there. The left child's rows should come first.": (
                lambda: index_by_hand(FEATURE[INDEX[2:]] > 5)
            ),
            "Those are values of x. The index holds row numbers.": (
                lambda: FEATURE[index_by_hand(FEATURE[INDEX[2:]] <= 5)]
            ),
            "That is the index before this split.": INDEX,
            "Those rows are sorted by x. Each side keeps its rows in the order that they had.": (
                FEATURE.argsort(kind="stable")
            ),
        },
        relations={
            "The index holds each of the row numbers 0 to 6 exactly once.": (
                lambda got, wanted: sorted(got) != sorted(wanted)
            ),
            "Positions 0 and 1 are outside this node's slice, so they do not change.": (
                lambda got, wanted: got[:2] != wanted[:2]
            ),
            "Each row is on the correct side, but a side's rows do not keep their order.": (
                lambda got, wanted: set(got[:5]) == set(wanted[:5])
            ),
            "A row whose x is above 5 stands before one whose x is not.": (
                lambda got, wanted: set(got[:5]) != set(wanted[:5])
            ),
        },
        hint="Write each of the node's rows above its value of x, and mark where it goes.",
    ),
    "partition": Function(
        partition,
        slices,
        observe=after,
        mistakes={
            "The caller's array was not changed. Assign to a "
            "slice of index.": lambda index, *rest: partition(index.copy(), *rest),
            f"The left child's {OFF_BY_ONE}": lambda *case: partition(*case) - 1,
            "The right child's begin is off by one.": lambda *case: partition(*case) + 1,
            "That is the left child's size. Count from begin.": (
                lambda *case: partition(*case) - case[1]
            ),
            "The array is right, but None is returned.": lambda *case: [partition(*case), None][1],
            "That is the result if writing one side overwrites rows that the other needs. "
            "A slice is a view, not a copy.": overwriting,
            "The right rows come first. The left rows should come first.": (
                lambda index, begin, end, left: begin + end - partition(index, begin, end, ~left)
            ),
            "The slice holds positions, and not the row numbers that were there.": with_positions,
        },
        relations={
            "The array is right. The fault is in the position that is returned.": (
                lambda got, wanted: got["index afterwards"] == wanted["index afterwards"]
            ),
            "Each row is on the correct side, but a side's rows do not keep their order.": (
                has_right_sides
            ),
        },
        fails_only_when={
            "In these tests it fails only when begin is not 0. "
            "goes_left[0] belongs to index[begin].": (
                lambda index, begin, end, goes_left: begin > 0
            ),
            "In these tests it fails only when the slice is not the whole array.": (
                lambda index, begin, end, goes_left: end - begin < len(index)
            ),
        },
    ),
    "build_tree": Property(judge_tree),
    "predict": Function(
        predict,
        walks,
        mistakes={
            STRICT: lambda table, X: predict(table, X + 1e-9),
            "That is the result if left and right are swapped.": (
                lambda table, X: predict(
                    edited(table, lambda node: {"left": node["right"], "right": node["left"]}), X
                )
            ),
            "That is the result if the walk stops after one step. Go on until you reach a leaf.": (
                lambda table, X: predict(
                    table[:1] + edited(table[1:], lambda node: {"left": -1}), X
                )
            ),
            "Every row gets the root's prediction.": (
                lambda table, X: [table[0]["prediction"]] * len(X)
            ),
            "Every row gets the first row's leaf. Each row's walk should start at the root.": (
                lambda table, X: predict(table, X[[0] * len(X)])
            ),
            "Those are the leaves' positions in the table. Return their predictions.": (
                lambda table, X: predict([n | {"prediction": i} for i, n in enumerate(table)], X)
            ),
            "That is the result if every node asks about column 0, and not about its own "
            "feature.": lambda table, X: predict(edited(table, lambda node: {"feature": 0}), X),
        },
        fails_only_when={
            "In these tests it fails only when the root is a leaf.": (
                lambda table, X: len(table) == 1
            )
        },
        hint="Print each node that a row visits on its way down.",
    ),
    "first_letter_tree": Value(
        letter_errors,
        tolerance=0.03,  # rounding may settle a tie another way, and so change the tree a little
        mistakes={
            "Those are counts of rows. Give shares.": (
                lambda: np.multiply(letter_errors(), [800, 1000])
            ),
            "An error of 0 is too good for rows that the tree has not seen. "
            "Print the rows that it is grown and tested on.": [0, 0],
            "Those are the shares that are right. Error is the share that is wrong.": (
                lambda: [1 - error for error in letter_errors()]
            ),
        },
        relations={
            "The two errors are the same, and they should differ. "
            "Print the rows that each is measured on.": lambda got, wanted: got[0] == got[1],
        },
        hint="Print the shapes of the rows that the tree is grown on, and of those it predicts.",
    ),
}
