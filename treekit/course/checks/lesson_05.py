"""Checks for lesson 05: overfitting and pruning."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np

from treekit.algorithms.plain.growth import build_tree
from treekit.course.checks.kinds import Example, Function, Value
from treekit.course.datasets import load

# For each node of the exercise's tree: rows wrong as a leaf, rows wrong with its branch, leaves.
BRANCHES = {"B": (5, 2, 2), "C": (10, 5, 3), "E": (9, 4, 2)}
LEAF_SIZES = (1, 5, 20, 80)
MOST_ROWS = 40


def prices(formula: Callable[[int, int], float]) -> dict[str, float]:
    """A formula of the rows saved and the leaves, for each branch."""
    return {name: formula(leaf - kept, leaves) for name, (leaf, kept, leaves) in BRANCHES.items()}


def best_score(
    left: np.ndarray, right: np.ndarray, cost: np.ndarray, alpha: float, choose: Callable = min
) -> float:
    """The lowest cost + alpha * leaves of any pruning. ``choose`` picks leaf or branch."""
    score = cost + alpha
    for node in np.flatnonzero(left >= 0)[::-1]:
        score[node] = choose(score[node], score[left[node]] + score[right[node]])
    return float(score[0])


def score_from_the_top(
    left: np.ndarray, right: np.ndarray, cost: np.ndarray, alpha: float
) -> float:
    """The mistake of keeping a split only if it pays for itself at once."""
    score = cost + alpha
    for node in np.flatnonzero(left >= 0)[::-1]:
        if cost[node] - cost[left[node]] - cost[right[node]] > alpha:
            score[node] = score[left[node]] + score[right[node]]
    return float(score[0])


def root_or_children(left: np.ndarray, right: np.ndarray, cost: np.ndarray, alpha: float) -> float:
    """The mistake of settling a node while its children still count as leaves."""
    split = cost[left[0]] + cost[right[0]] + 2 * alpha if left[0] >= 0 else np.inf
    return min(cost[0] + alpha, split)


def trees_with_prices(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    # The prices are no multiples of 1/32, so no branch just breaks even.
    yield np.array([-1]), np.array([-1]), np.array([0.25]), 0.1
    for alpha in 0.1, 0.3:
        yield np.array([1, -1, -1]), np.array([2, -1, -1]), np.array([0.5, 0.25, 0]), alpha
    xor = np.array([1, 3, 5, -1, -1, -1, -1]), np.array([2, 4, 6, -1, -1, -1, -1])
    yield *xor, np.array([0.5, 0.25, 0.25, 0, 0, 0, 0]), 0.1
    five = np.array([1, 3, -1, -1, -1]), np.array([2, 4, -1, -1, -1])
    for costs in [0.5, 0.25, 0, 0, 0], [0.5, 0.125, 0, 0.0625, 0], [0.5, 0.375, 0.125, 0, 0]:
        yield *five, np.array(costs), 0.1
    yield *five, np.array([0.25, 0.25, 0, 0.125, 0.0625]), 0.1
    for n in (4, 4, 8, 8, 8, 8, 16, 16, 16, 32, 32, 32, 32):
        tree = build_tree(rng.random((n, 2)), rng.integers(2, size=n))
        cost = (tree.weight - tree.value.max(axis=1)) / n
        yield tree.left, tree.right, cost, rng.choice([0.011, 0.023, 0.047, 0.11])


@cache
def leaf_size_errors(
    held_out: bool = True, swapped: bool = False, used: Iterable[int] = range(5)
) -> dict[int, float]:
    """The mean error over five folds of the first 300 breast cancer rows, for each leaf size."""
    X, y = (part.to_numpy()[:300] for part in load("breast_cancer"))
    folds = [(np.arange(300) % 5 == fold) != swapped for fold in used]

    def error(size: int, fold: np.ndarray) -> float:
        tree = build_tree(X[~fold], y[~fold], min_samples_leaf=size)
        rows = fold if held_out else ~fold
        return float(np.mean(tree.predict(X[rows]) != y[rows]))

    return {size: float(np.mean([error(size, fold) for fold in folds])) for size in LEAF_SIZES}


def judge_greedy_trap(answer: Any) -> str | None:
    rows = np.array(answer, dtype=float)
    if rows.ndim != 2 or rows.shape[1] != 4 or len(rows) > MOST_ROWS:
        return f"Give a list of at most {MOST_ROWS} rows, each of the form [a, b, c, label]."
    if not np.isin(rows, [0, 1]).all():
        return "Every entry must be 0 or 1."
    X, y = rows[:, :3], rows[:, 3]
    if len(np.unique(X, axis=0)) < len(np.unique(rows, axis=0)):
        return "Two rows have the same features and different labels, so no tree can be perfect."
    if is_learnt(X, y, depth=2):
        return (
            "The greedy tree gets all your rows right. What would tempt it into a bad first split?"
        )
    sides = [(X[:, j] == 0, X[:, j] == 1) for j in range(3)]
    if not any(all(is_learnt(X[side], y[side], depth=1) for side in both) for both in sides):
        return "No tree of depth 2 gets all your rows right, so greed is not to blame."
    return None


def is_learnt(X: np.ndarray, y: np.ndarray, depth: int) -> bool:
    """Whether the greedy tree of this depth gets every row right."""
    return len(y) == 0 or bool((build_tree(X, y, max_depth=depth).predict(X) == y).all())


def errors_times(factor: int) -> dict[int, float]:
    return {size: factor * error for size, error in leaf_size_errors().items()}


def errors_on_all_rows() -> dict[int, float]:
    X, y = (part.to_numpy()[:300] for part in load("breast_cancer"))
    trees = {size: build_tree(X, y, min_samples_leaf=size) for size in LEAF_SIZES}
    return {size: float(np.mean(tree.predict(X) != y)) for size, tree in trees.items()}


CHECKS = {
    "break_even_prices": Value(
        lambda: prices(lambda saved, leaves: saved / 100 / (leaves - 1)),
        tolerance=0.0005,
        mistakes={
            "A pruned node is still one leaf. How many leaves does its branch add?": (
                prices(lambda saved, leaves: saved / 100 / leaves)
            ),
            "Those are counts of rows. An error is a share of all the training rows.": (
                prices(lambda saved, leaves: saved / (leaves - 1))
            ),
            "That is what each branch saves in all. The price is for one leaf.": (
                prices(lambda saved, leaves: saved / 100)
            ),
            "That is the result if you multiply by the leaves that a branch adds. "
            "Divide by them.": prices(lambda saved, leaves: saved / 100 * (leaves - 1)),
            "Those are rows for each leaf. "
            "Use shares of all 100 rows, and the leaves that are added.": (
                prices(lambda saved, leaves: saved / leaves)
            ),
            "Those are the rows that each branch saves. "
            "A price is a share of all rows, for one leaf.": prices(lambda saved, leaves: saved),
            "Those are shares of each node's own rows. An error is a share of all 100.": (
                {"B": 3 / 55, "C": 5 / 45 / 2, "E": 5 / 21}
            ),
            "Those are savings as shares of each node's own rows. "
            "Use all 100, and count the leaves.": {"B": 3 / 55, "C": 5 / 45, "E": 5 / 21},
            "Those are the nodes' errors as leaves. A price comes from what the branch saves.": (
                {"B": 0.05, "C": 0.1, "E": 0.09}
            ),
            "That is the result if you do not take away the errors that each branch still makes.": (
                {"B": 0.05, "C": 0.05, "E": 0.09}
            ),
            "That is the result if you take E to be a leaf. "
            "C's branch goes all the way down, to three leaves.": {"B": 0.03, "C": 0, "E": 0.05},
        },
        hint="List each node's wrong rows as a leaf, its wrong rows with its branch, "
        "and its leaves.",
    ),
    "best_pruning_score": Function(
        best_score,
        trees_with_prices,
        mistakes={
            "That is the score of the full tree, with nothing pruned.": (
                partial(best_score, choose=lambda leaf, branch: branch)
            ),
            "That is the score of the root alone, with no branch kept.": (
                partial(best_score, choose=lambda leaf, branch: leaf)
            ),
            "That is the result if a split is judged by its two children alone, as a stopping "
            "rule does. "
            "A split that gains nothing may lead to splits that gain a lot.": score_from_the_top,
            "That is the result if the root's children count as leaves. "
            "A node needs its children's best scores before it can have its own.": root_or_children,
            "That is the full tree's cost, with nothing added for its leaves.": (
                lambda left, right, cost, alpha: best_score(left, right, cost, 0)
            ),
            "That is the result if alpha is added once in all. It should be paid for each leaf.": (
                lambda left, right, cost, alpha: best_score(left, right, cost, 0) + alpha
            ),
            "That is the result if alpha is paid for the splits too. Only leaves pay it.": (
                lambda left, right, cost, alpha: best_score(left, right, cost, 2 * alpha) - alpha
            ),
            "That is the result if alpha is paid for each split. "
            "A tree has one more leaf than it has splits.": (
                lambda left, right, cost, alpha: best_score(left, right, cost, alpha) - alpha
            ),
            "That is the result if a pruned node pays no alpha. "
            "It is a leaf, and every leaf pays it.": (
                lambda left, right, cost, alpha: best_score(
                    left, right, cost - alpha * (left >= 0), alpha
                )
            ),
            "That is the result if only the full tree and the root alone are compared. "
            "Any branch can be pruned.": (
                lambda left, right, cost, alpha: min(
                    cost[0] + alpha, (cost + alpha)[left < 0].sum()
                )
            ),
            "That is the lowest score of any one node. The whole tree's score is the root's.": (
                lambda left, right, cost, alpha: cost.min() + alpha
            ),
            "That is the result if each node takes the worse of its two options.": partial(
                best_score, choose=max
            ),
        },
        fails_only_when={
            "In these tests it fails only when the root is a leaf.": (
                lambda left, *rest: len(left) == 1
            )
        },
        hint="Print each node's best score on this input, and compare them with yours on paper.",
    ),
    "leaf_size_by_cross_validation": Value(
        leaf_size_errors,
        tolerance=0.001,
        mistakes={
            "Those are training errors. Test each tree on the fold that it did not see.": (
                partial(leaf_size_errors, held_out=False)
            ),
            "Those are the errors of trees grown on all 300 rows, which have seen the rows that "
            "test them.": errors_on_all_rows,
            "Those are the errors of trees grown on one fold and tested on four. "
            "Swap the two parts.": partial(leaf_size_errors, swapped=True),
            "Those are the errors on the first fold alone.": partial(leaf_size_errors, used=(0,)),
            "Those are the errors on the last fold alone.": partial(leaf_size_errors, used=(4,)),
            "That is the result if you leave out fold 0. The folds are numbered from 0 to 4.": (
                partial(leaf_size_errors, used=range(1, 5))
            ),
            "That is the result if you leave out fold 4. The folds are numbered from 0 to 4.": (
                partial(leaf_size_errors, used=range(4))
            ),
            "Those are the sums of the five errors, not their means.": partial(errors_times, 5),
            "Those are wrong rows per fold. An error is a share.": partial(errors_times, 60),
            "Those are numbers of wrong rows. An error is a share.": partial(errors_times, 300),
        },
        relations={
            "All four errors are the same, and they should not be. "
            "Print each tree's number of leaves, and its five errors.": (
                lambda got, wanted: len(set(got.values())) == 1
            ),
        },
        hint="Print each fold's error, with the numbers of rows that were grown on and tested.",
    ),
    "greedy_trap": Example(judge_greedy_trap),
}
