"""The linked nodes that ID3 and C4.5 work on, and the loop that grows them."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from treekit.algorithms.multiway.information import count_branches
from treekit.columns.refusal import FEW
from treekit.columns.schema import Columns, as_frame
from treekit.columns.targets import encode_classes
from treekit.tree.table import Stop

MOST_CATEGORIES = 1_000


@dataclass(frozen=True)
class Training:
    """The encoded training table: values (rows, features) and labels (rows,)."""

    columns: Columns
    values: np.ndarray
    classes: np.ndarray
    labels: np.ndarray
    like_ids: frozenset[int]  # text columns in which most rows have a value of their own

    @classmethod
    def learn(cls, X: Any, y: Any, *, keep_order: bool = True) -> "Training":
        """Check and encode a table and its labels. An ordered category may lose its order."""
        columns, values = Columns.learn(X)
        if not keep_order:
            items = (replace(c, kind="category") if c.kind == "ordinal" else c for c in columns)
            columns = Columns(tuple(items), columns.labels)
        for column in columns:
            if column.kind == "category" and len(column.categories) > MOST_CATEGORIES:
                raise ValueError(
                    f"Column {column.name!r} has {len(column.categories):,} categories. ID3 and "
                    f"C4.5 give each a branch, and take at most {MOST_CATEGORIES:,}. Drop the "
                    "column, merge its rare categories, or use TreeClassifier."
                )
        like_ids = frozenset(
            j
            for j, (column, dtype) in enumerate(zip(columns, as_frame(X).dtypes, strict=True))
            if len(column.categories) > FEW and column.unique_share > 0.5 and dtype != "category"
        )
        return cls(columns, values, *encode_classes(X, y, len(values)), like_ids)

    def node(self, rows: np.ndarray, weights: np.ndarray) -> "Node":
        """A leaf that holds these rows."""
        return Node(rows, weights, np.bincount(self.labels[rows], weights, len(self.classes)))

    def count(self, node: "Node", x: np.ndarray) -> np.ndarray:
        """The node's class weights for each distinct x, shape (values, classes), NaN last."""
        return count_branches(x, self.labels[node.rows], len(self.classes), node.weights)


@dataclass(frozen=True)
class Question:
    """What a node asks. With no threshold, a category's code is the number of its branch.

    A missing value takes ``gap_branch``. Where that is -1, the row is divided among the branches.
    """

    feature: int
    threshold: float = np.nan
    gap_branch: int = -1


@dataclass(eq=False, repr=False)
class Node:
    """Some training rows, how much of each is here, and the total of that for each class.

    ``children`` maps branch numbers to nodes, in order. An empty branch is left out.
    """

    rows: np.ndarray
    weights: np.ndarray
    counts: np.ndarray
    question: Question | None = None
    children: dict[int, "Node"] = field(default_factory=dict)
    stop: Stop = Stop.NOT_A_LEAF

    @property
    def weight(self) -> float:
        return float(self.counts.sum())

    @property
    def errors(self) -> float:
        """The weight that the node would get wrong as a leaf."""
        return float(self.counts.sum() - self.counts.max())

    def split(self, data: Training, question: Question) -> None:
        """Ask the question of every row here, and give each answer a child."""
        x = data.values[self.rows, question.feature]
        answer = x if np.isnan(question.threshold) else x > question.threshold
        branch = np.where(np.isnan(x), question.gap_branch, answer).astype(np.intp)
        unknown = branch < 0
        known_weights = np.bincount(branch[~unknown], self.weights[~unknown])
        shares = known_weights / known_weights.sum()
        self.question, self.children = question, {}
        for number in np.flatnonzero(shares).tolist():
            here = np.flatnonzero((branch == number) | unknown)
            weights = self.weights[here] * np.where(unknown[here], shares[number], 1)
            self.children[number] = data.node(self.rows[here], weights)

    def make_leaf(self, reason: Stop) -> None:
        self.question, self.children, self.stop = None, {}, reason

    def subtree(self) -> list["Node"]:
        """This node and all below it, breadth first."""
        nodes = [self]
        for node in nodes:  # the list grows as the loop runs
            nodes.extend(node.children.values())
        return nodes


def grow(data: Training, choose: Callable[[Training, Node], Question | Stop]) -> Node:
    """Grow a tree. For each node, ``choose`` gives the question to ask or a reason to stop."""
    n = len(data.labels)
    nodes = [data.node(np.arange(n), np.ones(n))]
    for node in nodes:
        choice = Stop.PURE if np.count_nonzero(node.counts) == 1 else choose(data, node)
        if isinstance(choice, Stop):
            node.make_leaf(choice)
        else:
            node.split(data, choice)
            nodes.extend(node.children.values())
    for j in sorted(data.like_ids & {node.question.feature for node in nodes if node.question}):
        warnings.warn(
            f"Column {data.columns[j].name!r} is like an ID: most rows have a value of their own. "
            "A branch for each value memorises the rows and predicts new ones badly. Drop the "
            "column, or use TreeClassifier. If it is meant, give it the category dtype.",
            stacklevel=4,
        )
    return nodes[0]


def both_sides(counts: np.ndarray) -> np.ndarray:
    """From counts per sorted value (values, classes), those of each cut (cuts, 2, classes)."""
    left = counts.cumsum(axis=0)[:-1]
    right = counts[::-1].cumsum(axis=0)[::-1][1:]
    return np.stack([left, right], axis=1)


def first_best(scores: np.ndarray | list[float], tolerance: float) -> int:
    """The position of the first score that ties with the highest."""
    return int(np.argmax(np.asarray(scores) >= np.max(scores) - tolerance))
