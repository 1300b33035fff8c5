"""What a tree diagram says: one card for each node that it shows."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from treekit.columns.schema import one_row
from treekit.tree import rules, walk
from treekit.tree.table import Tree

MOST_BRANCHES = 26


@dataclass
class Card:
    """One node in words. A card of kind "more" stands for the branches that are left out."""

    node: int
    kind: Literal["split", "leaf", "folded", "more"]
    branch: str
    title: str
    amount: str = ""
    note: str = ""
    asked: str = ""  # the feature that the branch is about
    children: list[int] = field(default_factory=list)  # positions in the list of cards


class Journey:
    """Where one row goes: its encoded values, the nodes on its way and the leaves it ends in."""

    def __init__(self, tree: Tree, row: Any) -> None:
        values = tree.columns.encode(one_row(row))
        if tree.divides_rows:
            _, leaves, fractions = walk.divide_rows(tree, values)
            leaves = leaves[fractions > 0]
        else:
            leaves = walk.find_leaves(tree, values)
        self.nodes = {node for leaf in leaves for node in tree.path_to(leaf)}
        self.values, self.leaves = values[0], leaves.tolist()


def make_cards(tree: Tree, opened: np.ndarray, journey: Journey | None) -> list[Card]:
    """The cards in breadth-first order, showing the children of the nodes that are ``opened``."""
    below = count_below(tree)
    way = journey.nodes if journey else set()
    cards = [card_for(tree, 0, opened, below, journey)]
    for card in cards:  # the list grows as the loop walks down it
        if card.kind != "split":
            continue
        children = list(tree.children(card.node))
        wanted = sorted(children, key=lambda child: child not in way)
        shown = children if len(children) <= MOST_BRANCHES else sorted(wanted[: MOST_BRANCHES - 2])
        family = [card_for(tree, child, opened, below, journey) for child in shown]
        if len(shown) < len(children):
            family.append(Card(-1, "more", "…", f"{len(children) - len(shown):,} more branches"))
        for child in family:
            child.asked = card.title
        card.children = list(range(len(cards), len(cards) + len(family)))
        cards.extend(family)
    return cards


def count_below(tree: Tree) -> np.ndarray:
    """How many nodes lie below each node."""
    below, parents = [0] * tree.n_nodes, tree.parent.tolist()
    for node in range(tree.n_nodes - 1, 0, -1):
        below[parents[node]] += below[node] + 1
    return np.array(below)


def card_for(
    tree: Tree, node: int, opened: np.ndarray, below: np.ndarray, journey: Journey | None
) -> Card:
    brief = not (journey and node and is_close_call(tree, tree.parent[node], journey))
    branch = rules.branch_label(tree, node, brief) if node else ""
    if branch.startswith("<="):
        branch = "≤" + branch[2:]
    amount = rules.size_text(tree, node)
    if tree.left[node] < 0:
        note = rules.wrong_text(tree, node)
        return Card(node, "leaf", branch, rules.prediction_text(tree, node), amount, note)
    name = tree.columns[tree.feature[node]].name
    if not opened[node]:
        return Card(node, "folded", branch, name, amount, f"+{below[node]:,} nodes")
    on_way = journey is not None and node in journey.nodes
    note = f"row has {cell_text(tree, node, journey.values)}" if journey and on_way else ""
    return Card(node, "split", branch, name, amount, note)


def is_close_call(tree: Tree, node: int, journey: Journey) -> bool:
    """Whether the row passes so near this node's threshold that a shortened one could mislead."""
    if node not in journey.nodes or tree.above is None:
        return False
    return bool(tree.threshold[node] < journey.values[tree.feature[node]] < tree.above[node])


def cell_text(tree: Tree, node: int, values: np.ndarray) -> str:
    """The row's value in the column that this node asks about."""
    column, value = tree.columns[tree.feature[node]], values[tree.feature[node]]
    if np.isnan(value):
        return "no value"
    if column.kind != "category":
        return column.show(value)
    return str(column.categories[int(value)]) if value < len(column.categories) else "a new value"
