"""The path of one prediction, in words."""

from typing import Any

import numpy as np
import pandas as pd

from treekit.columns.column import Column
from treekit.columns.schema import Columns, as_frame, has_names, in_order
from treekit.tree import rules, walk
from treekit.tree.table import Tree


class Explanation(str):
    """Text that a notebook shows as it would be printed."""

    def __repr__(self) -> str:
        return str(self)


def explain_path(tree: Tree, row: Any) -> str:
    """A line for each step that a table of one row takes, and one for the prediction."""
    values, cells = read_row(tree.columns, row)
    heaviest = tree.heaviest_child

    lines, divided = [], False
    waiting = [(0, 1.0, 0, "")]  # the node, the row's share in it, the indent and a heading
    while waiting:
        node, share, level, heading = waiting.pop()
        indent = "    " * min(level, rules.DEEPEST_INDENT)
        if heading:
            lines.append(indent[2:] + heading)
        if tree.left[node] < 0:
            lines.append(f"{indent}{'Leaf' if divided else 'Prediction'}: {ending(tree, node)}")
            continue
        feature = tree.feature[node]
        branch = walk.branch_taken(tree, np.array([node]), values[[feature]])[0]
        fact = indent + describe(tree, feature, values[feature], cells[feature], branch)
        if branch < 0 and tree.divides_rows:
            lines.append(f"{fact}: divide the row by the branches' weights.")
            waiting.extend(reversed(pieces(tree, node, share, level + 1)))
            divided = True
            continue
        child = heaviest[node] if branch < 0 else tree.left[node] + branch
        which = "the heaviest branch," if branch < 0 else "the branch"
        label = rules.branch_label(tree, child, brief=tree.columns.is_category[feature])
        lines.append(f"{fact}: take {which} {label.removeprefix('is ')}.")
        waiting.append((child, share, level, ""))
    if divided:
        lines.append(verdict(tree, values))
    return "\n".join(lines)


def read_row(columns: Columns, row: Any) -> tuple[np.ndarray, list[Any]]:
    """A table of one row in training order: encoded, and as it was written."""
    values, cells = columns.encode(row)[0], as_frame(row)
    if has_names(row) and columns.labels is not None:
        cells = in_order(cells, columns.labels)
    return values, [cells.iloc[0, j] for j in range(len(columns))]


def facts_about(columns: Columns, row: Any) -> list[str]:
    """What a table of one row holds in each column."""
    return list(map(fact_about, columns, *read_row(columns, row)))


def fact_about(column: Column, value: float, cell: Any) -> str:
    """One cell in words: 'Age is 71'."""
    if pd.isna(value):
        return f"{column.name} is missing"
    if column.kind != "category":
        return f"{column.name} is {column.show(value)}"
    if value == len(column.categories):
        return f"{column.name} is {cell}, a new category"
    return f"{column.name} is {column.categories[int(value)]}"


def describe(tree: Tree, feature: int, value: float, cell: Any, branch: int) -> str:
    """What the row holds, and whether the node has met that before."""
    column = tree.columns[feature]
    goes_without_saying = tree.divides_rows if pd.isna(value) else value == len(column.categories)
    is_news = branch < 0 and not goes_without_saying
    return fact_about(column, value, cell) + ", unlike every training row here" * bool(is_news)


def pieces(tree: Tree, node: int, share: float, level: int) -> list[tuple[int, float, int, str]]:
    """Divide this share of a row among the node's children."""
    shares = {
        child: share * tree.weight[child] / tree.weight[node] for child in tree.children(node)
    }
    return [
        (child, part, level, f"{part:.1%} takes the branch {rules.branch_label(tree, child)}.")
        for child, part in shares.items()
        if part > 0
    ]


def ending(tree: Tree, leaf: int) -> str:
    if tree.weight[leaf] == 0:
        label = rules.prediction_text(tree, leaf)
        return f"{label}, the class of the node above, because no training row came this way."
    return f"{rules.outcome(tree, leaf)}."


def verdict(tree: Tree, values: np.ndarray) -> str:
    """The prediction for a row that was divided among several leaves."""
    shares = walk.leaf_shares(tree, values[None])[0]
    label = tree.labels(tree.predict_encoded(values[None]))[0]
    present = np.flatnonzero(shares)
    parts = map("{} {:.1%}".format, tree.labels(present), shares[present])
    return f"Prediction: {label}, from the leaves together ({', '.join(parts)})."
