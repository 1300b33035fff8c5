"""Checks for lesson 16: whole levels at once, and leaf-wise growth."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from treekit.course.checks.kinds import Function, Value
from treekit.course.datasets import load
from treekit.estimators.tree import TreeClassifier

# Each leaf's rows, its gini, and its children's weighted gini after its best split.
LEAVES = {
    "A": (10, 0.50, 0.10),
    "B": (60, 0.30, 0.20),
    "C": (150, 0.40, 0.38),
    "D": (30, 0.60, 0.45),
}
NOISE = 0.3
FALL = "What counts is the fall in gini, times the leaf's rows."


def split_order(by_rows: bool = True, by_gain: bool = True) -> list[str]:
    def worth(name: str) -> float:
        rows, before, after = LEAVES[name]
        return (rows if by_rows else 1) * (before - after if by_gain else before)

    return sorted(LEAVES, key=worth, reverse=True)


def levels(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield np.array([1, 2]), np.array([0, 1])
    yield np.array([1, 2, 3]), np.array([0, 0, 1])
    yield np.array([1, 2, 3]), np.array([0, 1, 2])
    yield np.array([1, 2, 3, 4]), np.array([0, 0, 1, 1])
    for n_nodes in range(1, 12):
        node = np.arange(n_nodes).repeat(rng.integers(1, 5, n_nodes))
        yield rng.integers(0, 5, len(node)), node


def running_counts(counts: np.ndarray, node: np.ndarray) -> np.ndarray:
    return np.concatenate([counts[node == i].cumsum() for i in np.unique(node)])


def less_first_total(counts: np.ndarray, node: np.ndarray) -> np.ndarray:
    return counts.cumsum() - counts.cumsum()[node.searchsorted(node)]


def less_previous_node(counts: np.ndarray, node: np.ndarray) -> np.ndarray:
    return counts.cumsum() - np.append(0, np.bincount(node, counts))[node]


def scored_levels(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield np.array([0.3, 0.4, 0.1]), np.array([0, 1, 1])
    yield np.array([0.2, 0.2]), np.array([0, 0])
    yield np.array([0.1, 0.5, 0.1]), np.array([0, 1, 1])
    yield np.array([0.1, 0.5, 0.3]), np.array([0, 1, 1])
    yield np.array([7.5, 2.5]), np.array([0, 0])
    for counts, node in levels(rng):
        yield counts / 10, node


def lowest(score: np.ndarray, node: np.ndarray) -> np.ndarray:
    return np.array([np.where(node == i, score, np.inf).argmin() for i in np.unique(node)])


def last_lowest(score: np.ndarray, node: np.ndarray) -> np.ndarray:
    return len(node) - 1 - lowest(score[::-1], node[::-1])


@cache
def leaf_wise_lead() -> np.ndarray:
    """Level-wise minus leaf-wise error, on the training rows and on the test rows."""
    X, y = (part.to_numpy() for part in load("breast_cancer"))
    leads = []
    for seed in range(10):
        rng = np.random.default_rng(seed)
        train, test = np.split(rng.permutation(len(y)), [400])
        noisy = y[train] ^ (rng.random(400) < NOISE)
        level = TreeClassifier(max_depth=5).fit(X[train], noisy)
        leaf = TreeClassifier(max_leaf_nodes=level.get_n_leaves()).fit(X[train], noisy)
        parts = (X[train], noisy), (X[test], y[test])
        leads.append([leaf.score(*rows) - level.score(*rows) for rows in parts])
    return np.mean(leads, axis=0)


CHECKS = {
    "leaf_wise_order": Value(
        split_order,
        mistakes={
            "That is the order of the gains alone. Is each leaf equally large?": (
                lambda: split_order(by_rows=False)
            ),
            "That is the order of the leaves' ginis alone.": ["D", "A", "C", "B"],
            "That is the order of the leaves' size or impurity, not of what their splits remove.": (
                lambda: split_order(by_gain=False)
            ),
            f"That is the order of the children's ginis, or of the table. {FALL}": list("ABCD"),
            f"That puts the highest children's gini first. {FALL}": list("DCBA"),
            f"That is the order of rows times gini. {FALL}": list("CDBA"),
            f"That is the order of rows times the children's gini. {FALL}": list("ABDC"),
            f"That puts the purest leaf first. {FALL}": list("BCAD"),
        },
    ),
    "level_running_counts": Function(
        running_counts,
        levels,
        mistakes={
            "That is the result if the sum runs on from one node into the next.": (
                lambda counts, node: counts.cumsum()
            ),
            "That is the result if each node's first count is lost. "
            "Take away only what came before.": less_first_total,
            "That is the result if only the previous node's total is taken away. "
            "The sum holds all earlier nodes.": less_previous_node,
            "That is one total for each node. Each position needs its running sum.": (
                lambda counts, node: np.bincount(node, counts)
            ),
            "Each position has its node's total, and not the sum so far.": (
                lambda counts, node: np.bincount(node, counts)[node]
            ),
            "Each sum stops just before its position. The position's own count belongs in it.": (
                lambda counts, node: running_counts(counts, node) - counts
            ),
            "That is the result if the node's own total is taken away too. "
            "Take away only the earlier nodes'.": (
                lambda counts, node: counts.cumsum() - np.bincount(node, counts).cumsum()[node]
            ),
            "That is the result if the node's own total is taken away. "
            "Take away those of the earlier nodes.": (
                lambda counts, node: counts.cumsum() - np.bincount(node, counts)[node]
            ),
            "Those are the counts as they came, with nothing added up.": (
                lambda counts, node: counts
            ),
            "After node 0, each node's first count is lost.": (
                lambda counts, node: less_first_total(counts, node) + counts[0] * (node == 0)
            ),
            "That is the result if the sum starts again at every position after node 0, and not "
            "only at a node's first.": (
                lambda counts, node: np.where(node == 0, counts.cumsum(), counts)
            ),
        },
    ),
    "level_lowest_scores": Function(
        lowest,
        scored_levels,
        mistakes={
            "Those are the scores. Return their positions.": lambda s, node: s[lowest(s, node)],
            "Those positions count from the start of each node, not of the whole array.": (
                lambda s, node: lowest(s, node) - node.searchsorted(np.unique(node))
            ),
            "A tie goes to the last position, and it should go to the first.": last_lowest,
            "Those are the highest scores.": lambda s, node: lowest(-s, node),
            "That is the lowest score of the whole level. Each node needs its own.": (
                lambda s, node: s.argmin()
            ),
            "That is the result if each node's lowest score is looked up in the whole array, "
            "and found in another node.": (
                lambda s, node: (s == s[lowest(s, node), None]).argmax(axis=1)
            ),
            "Those are the lowest scores so far, earlier nodes included. Start again "
            "in each node.": lambda s, node: [s[node <= i].argmin() for i in np.unique(node)],
            "Every position that ties for a node's lowest score is returned. Take the first.": (
                lambda s, node: np.flatnonzero(s == s[lowest(s, node)][node])
            ),
            "Those are the positions at which the nodes start, whatever the scores.": (
                lambda s, node: lowest(0 * s, node)
            ),
        },
    ),
    "leaf_wise_lead_on_noise": Value(
        leaf_wise_lead,
        tolerance=0.002,
        mistakes={
            "The signs are the other way round.": lambda: -leaf_wise_lead(),
            "Those leads are about 0. Possible causes include labels with no noise, and a "
            "leaf-wise tree with the same depth limit as the other.": [0, 0],
            "The training lead comes first.": lambda: leaf_wise_lead()[::-1],
        },
        hint="For each of the ten seeds, print both trees' leaves and their four errors.",
    ),
}
