"""A tree in words."""

from decimal import ROUND_CEILING, Context, Decimal
from typing import Any

import numpy as np

from treekit.tree.nodes import Nodes

DEEPEST_INDENT = 24
CATEGORIES_IN_BRIEF = 3
# A printed tree is folded if it has more lines than this, or a split with more categories.
MOST_LINES, MOST_CATEGORIES = 500, 100
FOLDED_LINES = 70


def as_rules(tree: Nodes, fold: bool = False) -> str:
    """One line per branch, indented by depth. ``fold`` shortens a text that nobody could read."""
    if tree.n_nodes == 1:
        return f"always {outcome(tree, 0)}"
    n_shown = nodes_to_print(tree) if fold else tree.n_nodes
    n_categories = np.bincount(tree.routes[:, 0], minlength=tree.n_nodes)
    is_brief = fold & (n_categories[:n_shown] > MOST_CATEGORIES)
    lines = []
    waiting = [child for child in reversed(tree.children(0)) if child < n_shown]
    while waiting:
        node = waiting.pop()
        depth = tree.depth[node] - 1
        line = "|   " * min(depth, DEEPEST_INDENT)
        if depth > DEEPEST_INDENT:
            line += f"[depth {depth}] "
        line += condition(tree, node, is_brief[tree.parent[node]])
        if tree.left[node] < 0:
            line += f": {outcome(tree, node)}"
        elif tree.left[node] >= n_shown:
            line += f": ... ({size_text(tree, node)})"
        else:
            waiting.extend(reversed(tree.children(node)))
        lines.append(line)
    if n_shown < tree.n_nodes or is_brief.any():
        lines.append(
            f"This is a short form of the tree, with {n_shown - 1:,} of its {tree.n_nodes - 1:,} "
            "branches. To see it all: print(tree.rules())"
        )
    return "\n".join(lines)


def nodes_to_print(tree: Nodes) -> int:
    """How many nodes to print, from the root down: whole levels, unless the first is too long."""
    if tree.n_nodes - 1 <= MOST_LINES:
        return tree.n_nodes
    too_deep = tree.depth[FOLDED_LINES + 1]
    return int(tree.depth.searchsorted(too_deep)) if too_deep > 1 else FOLDED_LINES + 1


def condition(tree: Nodes, node: int, brief: bool = False) -> str:
    """What a row must satisfy to step from the node's parent to the node: 'Age <= 11.5'."""
    name = tree.columns[tree.feature[tree.parent[node]]].name
    return f"{name} {branch_label(tree, node, brief)}"


def branch_label(tree: Nodes, node: int, brief: bool = False) -> str:
    """The condition without the column's name: '<= 11.5', '= sunny', 'in {a, b} or missing'.

    It is exact unless it is ``brief``, which shortens long thresholds and lists for a figure.
    """
    parent = tree.parent[node]
    branch = node - tree.left[parent]
    takes_missing = tree.gap_branch is not None and tree.gap_branch[parent] == branch
    if tree.columns[tree.feature[parent]].kind == "category":
        names = [str(category) for category in categories_of(tree, parent, branch)]
        if not names:
            return "is missing"
        if brief and len(names) > CATEGORIES_IN_BRIEF + 1:
            names[CATEGORIES_IN_BRIEF:] = [f"{len(names) - CATEGORIES_IN_BRIEF} more"]
        label = f"= {names[0]}" if len(names) == 1 else f"in {{{', '.join(names)}}}"
    elif np.isinf(tree.threshold[parent]):
        return "is missing" if takes_missing else "is not missing"
    else:
        label = f"{'>' if branch else '<='} {threshold_text(tree, parent, brief)}"
    return f"{label} or missing" if takes_missing else label


def categories_of(tree: Nodes, node: int, branch: int) -> list[Any]:
    """The categories that took this branch in training."""
    first, last = np.searchsorted(tree.routes[:, 0], [node, node + 1])
    _, codes, branches = tree.routes[first:last].T
    categories = tree.columns[tree.feature[node]].categories
    return [categories[code] for code in codes[branches == branch]]


def threshold_text(tree: Nodes, node: int, brief: bool = False) -> str:
    """The exact threshold or, in brief, a shorter one that splits the node's rows the same way."""
    column, threshold = tree.columns[tree.feature[node]], float(tree.threshold[node])
    exact = column.show(threshold)
    if brief and len(exact) > 8 and column.kind == "number" and tree.above is not None:
        for digits in range(4, 17):
            short = float(Context(digits, ROUND_CEILING).plus(Decimal(exact)))
            if short < tree.above[node]:
                return column.show(short)
    return exact


def outcome(tree: Nodes, node: int) -> str:
    """What a node predicts, and on what evidence: 'absent (62 rows, 6 wrong)'."""
    evidence = ", ".join(filter(None, [size_text(tree, node), wrong_text(tree, node)]))
    return f"{prediction_text(tree, node)} ({evidence})"


def size_text(tree: Nodes, node: int) -> str:
    """How much a node holds: '62 rows', or 'weight 15.27' where that is not its row count."""
    weight = tree.weight[node]
    if weight == tree.size[node]:
        return f"{amount(weight)} row{'' if weight == 1 else 's'}"
    return f"weight {amount(weight)}"


def wrong_text(tree: Nodes, node: int) -> str:
    """How much of that is outside its class: '6 wrong', or '' if none is or in regression."""
    if tree.classes is None:
        return ""
    weight = tree.weight[node]
    wrong = weight - tree.value[node, tree.prediction[node]]
    return f"{amount(wrong)} wrong" if wrong > 1e-9 * weight else ""


def prediction_text(tree: Nodes, node: int) -> str:
    """The node's class, or its mean with four digits of the target's spread."""
    if tree.classes is not None:
        return str(tree.classes[tree.prediction[node]])
    mean, spread = float(tree.prediction[node]), np.sqrt(tree.impurity[0])
    if spread == 0:
        return f"{mean:.15g}"
    return f"{round(mean, max(0, 3 - int(np.floor(np.log10(spread))))) + 0.0:.15g}"


def amount(weight: float) -> str:
    """A weight to two decimals, or to two digits if it is smaller than that."""
    return f"{weight:.2g}" if weight < 0.01 else f"{weight:.2f}".rstrip("0").rstrip(".")


def threshold_column(tree: Nodes) -> np.ndarray:
    """The table's thresholds: numbers, with dates, durations and levels written out."""
    in_words = np.array([column.kind != "number" for column in tree.columns])
    nodes = np.flatnonzero(in_words[tree.feature] & np.isfinite(tree.threshold))
    thresholds = tree.threshold.astype(object if len(nodes) else float)
    for node in nodes.tolist():
        thresholds[node] = threshold_text(tree, node)
    return thresholds


def routing_columns(tree: Nodes) -> dict[str, list[str]]:
    """The table's extra columns for a tree that splits on categories or met missing values."""
    columns = {}
    if len(tree.routes):
        columns["categories"] = [""] * tree.n_nodes
        for node in np.unique(tree.routes[:, 0]):
            branches = (categories_of(tree, node, b) for b in range(len(tree.children(node))))
            columns["categories"][node] = " | ".join(", ".join(map(str, b)) for b in branches)
    if tree.gap_branch is not None and (tree.gap_branch >= 0).any():
        sides = zip(tree.left, tree.gap_branch, strict=True)
        columns["missing_to"] = [
            str(left + branch) if branch >= 0 else "" for left, branch in sides
        ]
    return columns
