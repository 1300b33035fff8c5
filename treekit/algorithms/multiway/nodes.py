"""The linked nodes that ID3 and C4.5 work on, and the loop that grows them."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from treekit.algorithms.engine import RankedTable
from treekit.columns.refusal import FEW
from treekit.columns.schema import Columns, as_frame
from treekit.columns.targets import encode_classes
from treekit.tree.table import Stop
from treekit.warning import warn

MOST_CATEGORIES = 1_000


@dataclass(frozen=True)
class Training:
    """The encoded training table: values (rows, features) and labels (rows,)."""

    columns: Columns
    values: np.ndarray
    classes: np.ndarray
    labels: np.ndarray

    @classmethod
    def learn(cls, X: Any, y: Any, *, keep_order: bool = True) -> "Training":
        """Check and encode a table and its labels. An ordered category may lose its order."""
        columns, values = Columns.learn(X)
        if not keep_order:
            items = (replace(c, kind="category") if c.kind == "ordinal" else c for c in columns)
            columns = Columns(tuple(items), columns.labels)
        for column, x, dtype in zip(columns, values.T, as_frame(X).dtypes, strict=True):
            if column.kind == "category" and len(column.categories) > MOST_CATEGORIES:
                raise ValueError(
                    f"Column {column.name!r} has {len(column.categories):,} categories. ID3 and "
                    f"C4.5 give each a branch, and take at most {MOST_CATEGORIES:,}. Drop the "
                    "column, merge its rare categories, or use TreeClassifier."
                )
            if len(column.categories) > FEW and column.unique_share > 0.5 and dtype != "category":
                warn(
                    f"Column {column.name!r} is left out, because it is like an ID: most rows have "
                    "a value of their own, and a branch for each would only memorise them. To use "
                    "it anyway, give it the category dtype."
                )
                x[:] = 0  # a constant is never asked about
        return cls(columns, values, *encode_classes(X, y, len(values)))

    def root(self) -> "Node":
        """A leaf that holds every row."""
        return self.node(np.arange(len(self.labels)), np.ones(len(self.labels)))

    def node(self, rows: np.ndarray, weights: np.ndarray) -> "Node":
        """A leaf that holds these rows."""
        counts = np.bincount(self.labels[rows], weights, len(self.classes))
        totals = counts.tolist()
        return Node(rows, weights, counts, sum(totals), sum(totals) - max(totals))

    @cached_property
    def ranked(self) -> RankedTable:
        return RankedTable.of(self.columns, self.values)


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

    ``errors`` is the part of its ``weight`` that the node would get wrong as a leaf.
    ``children`` maps branch numbers to nodes, in order. An empty branch is left out.
    """

    rows: np.ndarray
    weights: np.ndarray
    counts: np.ndarray
    weight: float
    errors: float
    question: Question | None = None
    children: dict[int, "Node"] = field(default_factory=dict)
    stop: Stop = Stop.NOT_A_LEAF

    def split(self, data: Training, question: Question) -> None:
        """Ask the question of every row here, and give each answer a child."""
        x = data.values[:, question.feature][self.rows]
        answer = x if math.isnan(question.threshold) else x > question.threshold
        branch = np.where(np.isnan(x), question.gap_branch, answer).astype(np.intp)
        totals = np.bincount(branch + 1, self.weights)  # the unknown rows, and then each branch
        self.question, self.children = question, {}
        for number in totals[1:].nonzero()[0].tolist():
            here, weights = branch == number, self.weights
            if totals[0]:
                weights = np.where(here, weights, weights * (totals[1 + number] / totals[1:].sum()))
                here |= branch < 0
            self.children[number] = data.node(self.rows[here], weights[here])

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
    nodes = [data.root()]
    for node in nodes:
        choice = Stop.PURE if np.count_nonzero(node.counts) == 1 else choose(data, node)
        if isinstance(choice, Stop):
            node.make_leaf(choice)
        else:
            node.split(data, choice)
            nodes.extend(node.children.values())
    return nodes[0]
