"""From gini to a random forest, as lessons 01-07 build it.

``X`` is a NumPy array of numbers with shape (rows, features), ``x`` is one of its columns and ``y``
is an array of labels. Nothing here checks its input: ``tk.build_tree`` and the others do that, and
then call these functions. The exercises are checked against them too.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy import ndarray
from numpy.random import Generator

from treekit.tree.impurity import TOLERANCE, gini_from_counts
from treekit.tree.thresholds import midpoint

Choice = tuple[int, float]  # column position, threshold
Table = list[dict]  # one dict for each node


# Lesson 01: impurity


def majority_vote(labels: ndarray) -> object:
    """The most common label. A tie goes to the first in sorted order."""
    classes, counts = np.unique(labels, return_counts=True)
    return classes[counts.argmax()]


def gini(labels: ndarray) -> float:
    """The chance that two labels, drawn with replacement, differ."""
    classes, counts = np.unique(labels, return_counts=True)
    return gini_from_counts(counts)


def split_impurity(left: ndarray, right: ndarray, criterion: Callable = gini) -> float:
    """The children's impurity, each weighted by its share of the rows."""
    n = len(left) + len(right)
    return len(left) / n * criterion(left) + len(right) / n * criterion(right)


# Lesson 02: the naive split rule


class Split(NamedTuple):
    """A cut and its score: a pair whose two parts have names. ``x <= threshold`` goes left.

    >>> Split(8.5, 0.25).threshold
    8.5
    """

    threshold: float
    impurity: float


def cut_score(x: ndarray, y: ndarray, t: float, criterion: Callable = gini) -> float:
    """The weighted impurity of the two children that the cut x <= t makes."""
    return split_impurity(y[x <= t], y[x > t], criterion)


def midpoints(x: ndarray) -> ndarray:
    """The thresholds halfway between neighbouring values."""
    values = np.unique(x)
    return midpoint(values[:-1], values[1:])


def splitrule_naive(
    x: ndarray, y: ndarray, criterion: Callable = gini, min_samples_leaf: int = 1
) -> Split | None:
    """Score every midpoint and keep the lowest score. None if x has no cut."""
    best = None
    for t in midpoints(x):
        if min((x <= t).sum(), (x > t).sum()) >= min_samples_leaf:
            score = cut_score(x, y, t, criterion)
            if best is None or score < best[1] - TOLERANCE:  # a smaller difference is only rounding
                best = Split(float(t), float(score))
    return best


# Lesson 03: the cumulative split rule


def left_counts(x: ndarray, y: ndarray) -> ndarray:
    """The class counts at or below each distinct value, shape (values, classes)."""
    values, line = np.unique(x, return_inverse=True)
    classes, column = np.unique(y, return_inverse=True)
    per_value = np.zeros((len(values), len(classes)), dtype=int)
    np.add.at(per_value, (line, column), 1)
    return per_value.cumsum(axis=0)


def splitrule_cumulative(
    x: ndarray, y: ndarray, from_counts: Callable = gini_from_counts, min_samples_leaf: int = 1
) -> Split | None:
    """The naive rule's answer, with every row counted only once."""
    running = left_counts(x, y)
    left = running[:-1]  # the last line holds the totals, and is not a cut
    right = running[-1] - left
    n_left, n_right = left.sum(axis=1), right.sum(axis=1)
    allowed = (n_left >= min_samples_leaf) & (n_right >= min_samples_leaf)
    if not allowed.any():
        return None
    scores = (n_left * from_counts(left) + n_right * from_counts(right)) / len(y)
    tied_for_best = allowed & (scores <= scores[allowed].min() + TOLERANCE)
    best = tied_for_best.argmax()  # the first True
    return Split(float(midpoints(x)[best]), float(scores[best]))


splitrule = splitrule_cumulative  # the rule to use unless there is a reason for another


def choose_split(X: ndarray, y: ndarray, splitrule: Callable) -> Choice | None:
    """Ask the rule about every feature and keep the lowest score. None if no feature has a cut."""
    best, lowest = None, np.inf
    for j in range(X.shape[1]):
        cut = splitrule(X[:, j], y)
        if cut is not None and cut[1] < lowest - TOLERANCE:
            best, lowest = (j, cut[0]), cut[1]
    return best


# Lesson 04: the tree table


def partition(index: ndarray, begin: int, end: int, goes_left: ndarray) -> int:
    """Reorder index[begin:end] in place, and return where the right child begins."""
    rows = index[begin:end]
    index[begin:end] = np.concatenate([rows[goes_left], rows[~goes_left]])
    return begin + int(goes_left.sum())


def new_node(begin: int, end: int, depth: int) -> dict:
    """A line of the table. It is a leaf until it is split."""
    return {"begin": begin, "end": end, "depth": depth, "left": -1, "right": -1}


def build_tree(X: ndarray, y: ndarray, choose: Callable, max_depth: int | None = None) -> Table:
    """Grow a table of nodes, and split each impure one where choose(X, y) says."""
    index = np.arange(len(y))
    table = [new_node(0, len(y), 0)]
    cur = 0
    while cur < len(table):  # each split adds two nodes, and cur chases the end of the table
        node = table[cur]
        begin, end, depth = node["begin"], node["end"], node["depth"]
        rows = index[begin:end]
        node["prediction"] = majority_vote(y[rows])
        found = None
        if gini(y[rows]) > 0 and depth != max_depth:
            found = choose(X[rows], y[rows])
        if found is not None:
            feature, threshold = found
            middle = partition(index, begin, end, X[rows, feature] <= threshold)
            node["feature"], node["threshold"] = feature, threshold
            node["left"], node["right"] = len(table), len(table) + 1
            table.append(new_node(begin, middle, depth + 1))
            table.append(new_node(middle, end, depth + 1))
        cur += 1
    return table


def predict(table: Table, X: ndarray) -> ndarray:
    """Walk each row from the root to a leaf, and take that leaf's prediction."""
    labels = []
    for row in X:
        node = table[0]
        while node["left"] != -1:
            if row[node["feature"]] <= node["threshold"]:
                node = table[node["left"]]
            else:
                node = table[node["right"]]
        labels.append(node["prediction"])
    return np.array(labels)


# Lesson 05: stopping early


def choose_or_stop(
    X: ndarray,
    y: ndarray,
    choose: Callable,
    criterion: Callable = gini,
    min_impurity: float = 0,
    min_gain: float = 0,
) -> Choice | None:
    """What choose says, or None if the node is pure enough or the split gains too little."""
    impurity = criterion(y)
    if impurity <= min_impurity + TOLERANCE:
        return None
    found = choose(X, y)
    if found is None:
        return None
    feature, threshold = found
    gain = impurity - cut_score(X[:, feature], y, threshold, criterion)
    if gain < min_gain - TOLERANCE:
        return None
    return found


# Lesson 06: bagging


def bootstrap(n: int, rng: Generator) -> ndarray:
    """The positions of n rows, drawn with replacement."""
    return rng.integers(n, size=n)


def bagging(X: ndarray, y: ndarray, n_trees: int, build: Callable, rng: Generator) -> list:
    """What build(X, y) gives on each of n_trees bootstrap samples."""
    trees = []
    for _ in range(n_trees):
        rows = bootstrap(len(y), rng)
        trees.append(build(X[rows], y[rows]))
    return trees


def vote(votes: ndarray) -> ndarray:
    """The majority of each column of the vote matrix, which has shape (trees, rows)."""
    return np.array([majority_vote(votes[:, i]) for i in range(votes.shape[1])])


# Lesson 07: the random forest


def random_chooser(choose: Callable, m: int, rng: Generator) -> Callable:
    """A choose that draws m features at each call. If those have no cut, it tries them all."""

    def choose_at_node(X: ndarray, y: ndarray) -> Choice | None:
        drawn = rng.choice(X.shape[1], size=m, replace=False)
        found = choose(X[:, drawn], y)
        if found is None:
            return choose(X, y)
        position, threshold = found
        return int(drawn[position]), threshold

    return choose_at_node


def splitrule_random(
    x: ndarray, y: ndarray, rng: Generator, criterion: Callable = gini, min_samples_leaf: int = 1
) -> Split | None:
    """Cut at the value of a random row, among those that leave enough rows on both sides."""
    if len(x) < 2 * min_samples_leaf:
        return None
    low = np.partition(x, min_samples_leaf - 1)[min_samples_leaf - 1]  # by default the minimum
    high = np.partition(x, -min_samples_leaf)[-min_samples_leaf]  # and the maximum
    candidates = x[(x >= low) & (x < high)]
    if len(candidates) == 0:
        return None
    t = rng.choice(candidates)
    return Split(float(t), float(cut_score(x, y, t, criterion)))
