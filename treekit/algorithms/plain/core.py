"""Spare parts for the functions that a student builds in Part I, with the same signatures.

They stand in for a skipped step, and are what the checks compare with. All take NumPy arrays.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from treekit.algorithms.plain.splits import Scoring, Split, cumulative, first_lowest
from treekit.tree.impurity import gini_from_counts

Table = list[dict[str, Any]]
GINI = Scoring()


def gini(labels: np.ndarray) -> float:
    """The gini of some labels."""
    return gini_from_counts(np.unique(labels, return_counts=True)[1])


def split_impurity(left: np.ndarray, right: np.ndarray) -> float:
    """The children's gini, each weighted by its share of the rows."""
    return (len(left) * gini(left) + len(right) * gini(right)) / (len(left) + len(right))


def cut_score(x: np.ndarray, y: np.ndarray, t: float) -> float:
    """The score of the cut ``x <= t``."""
    return split_impurity(y[x <= t], y[x > t])


def splitrule(x: np.ndarray, y: np.ndarray) -> Split | None:
    """The best (threshold, impurity), or None."""
    return cumulative(x, np.unique(y, return_inverse=True)[1], GINI)


def left_counts(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The class counts at or below each distinct value, shape (values, classes)."""
    return (x <= np.unique(x)[:, None]).astype(int) @ (y[:, None] == np.unique(y))


def choose_split(X: np.ndarray, y: np.ndarray, splitrule: Callable) -> tuple[int, float] | None:
    """The best (column position, threshold), or None."""
    found = [(j, split) for j, x in enumerate(X.T) if (split := splitrule(x, y)) is not None]
    if not found:
        return None
    feature, (threshold, _) = found[first_lowest(np.array([split[1] for _, split in found]))]
    return feature, threshold


def partition(index: np.ndarray, begin: int, end: int, goes_left: np.ndarray) -> int:
    """Reorder ``index[begin:end]`` in place, and return where the right child begins."""
    rows = index[begin:end]
    index[begin:end] = np.concatenate([rows[goes_left], rows[~goes_left]])
    return begin + int(goes_left.sum())


def build_tree(X: np.ndarray, y: np.ndarray, choose: Callable) -> Table:
    """A table of nodes, split wherever ``choose(X, y)`` gives a (column position, threshold)."""
    index = np.arange(len(y))
    table: Table = [{"begin": 0, "end": len(y)}]
    for node in table:  # a for loop over a list also reaches what is appended on the way
        begin, end = node["begin"], node["end"]
        rows = index[begin:end]
        classes, counts = np.unique(y[rows], return_counts=True)
        node.update(prediction=classes[counts.argmax()], left=-1, right=-1)
        if len(classes) > 1 and (found := choose(X[rows], y[rows])) is not None:
            feature, threshold = found
            middle = partition(index, begin, end, X[rows, feature] <= threshold)
            node.update(feature=feature, threshold=threshold, left=len(table), right=len(table) + 1)
            table += [{"begin": begin, "end": middle}, {"begin": middle, "end": end}]
    return table


def predict(table: Table, X: np.ndarray) -> np.ndarray:
    """The prediction of the leaf that each row reaches."""
    labels = []
    for row in X:
        node = table[0]
        while node["left"] != -1:
            node = table[node["left" if row[node["feature"]] <= node["threshold"] else "right"]]
        labels.append(node["prediction"])
    return np.array(labels)


def bootstrap(n: int, rng: np.random.Generator) -> np.ndarray:
    """The positions of n rows, drawn with replacement."""
    return rng.integers(n, size=n)


def bagging(
    X: np.ndarray, y: np.ndarray, n_trees: int, build: Callable, rng: np.random.Generator
) -> list[Any]:
    """What ``build(X, y)`` gives on each of ``n_trees`` bootstrap samples."""
    samples = (bootstrap(len(y), rng) for _ in range(n_trees))
    return [build(X[rows], y[rows]) for rows in samples]


def vote(votes: np.ndarray) -> np.ndarray:
    """The majority of each column of votes (trees, rows). The first class wins a tie."""
    classes = np.unique(votes)
    return classes[(votes == classes[:, None, None]).sum(axis=1).argmax(axis=0)]


def random_chooser(choose: Callable, m: int, rng: np.random.Generator) -> Callable:
    """A ``choose`` that draws m columns at each call, and tries them all if those have no cut."""

    def choose_at_node(X: np.ndarray, y: np.ndarray) -> tuple[int, float] | None:
        drawn = rng.choice(X.shape[1], m, replace=False)
        found = choose(X[:, drawn], y)
        return choose(X, y) if found is None else (int(drawn[found[0]]), found[1])

    return choose_at_node
