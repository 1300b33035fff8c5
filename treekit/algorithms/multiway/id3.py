"""ID3: ask the question with the highest information gain, until none is left to ask."""

from collections.abc import Iterator

import numpy as np

from treekit.algorithms.multiway.counts import both_sides, first_best, gain_from_counts
from treekit.algorithms.multiway.nodes import Node, Question, Training, grow
from treekit.algorithms.multiway.table import as_tree
from treekit.tree.impurity import TOLERANCE
from treekit.tree.table import Stop, Tree
from treekit.tree.thresholds import midpoint


def build_id3(data: Training) -> Tree:
    """Grow an ID3 tree."""
    return as_tree(data, grow(data, choose_question), divides_rows=False)


def choose_question(data: Training, node: Node) -> Question | Stop:
    """The highest gain wins, even a gain of 0: that is how XOR gets learnt."""
    offers = [
        offer
        for feature, is_category in enumerate(data.columns.is_category)
        for offer in (by_category if is_category else by_threshold)(data, node, feature)
    ]
    if not offers:
        return Stop.NO_SPLIT
    return offers[first_best([gain for gain, _ in offers], TOLERANCE)][1]


def by_category(data: Training, node: Node, feature: int) -> Iterator[tuple[float, Question]]:
    """Offer a branch for each category, and a last one for missing values if there are any."""
    x = data.values[node.rows, feature]
    counts = data.count(node, x)
    if len(counts) > 1:
        gap_branch = len(data.columns[feature].categories) if np.isnan(x).any() else -1
        yield float(gain_from_counts(counts)), Question(feature, gap_branch=gap_branch)


def by_threshold(data: Training, node: Node, feature: int) -> Iterator[tuple[float, Question]]:
    """Offer the best cut. Try any missing values on the right, then on the left."""
    x = data.values[node.rows, feature]
    missing = np.isnan(x)
    stand_ins = {1: np.inf, 0: -np.inf} if missing.any() else {-1: np.nan}
    for gap_branch, stand_in in stand_ins.items():
        filled = np.where(missing, stand_in, x)
        found = np.unique(filled)
        if len(found) > 1:
            gains = gain_from_counts(both_sides(data.count(node, filled)))
            cut = first_best(gains, TOLERANCE)
            low, high = found[cut : cut + 2]
            if np.isinf([low, high]).any():  # missing on one side, every number on the other
                yield gains[cut], Question(feature, np.inf, gap_branch=1)
            else:
                yield gains[cut], Question(feature, float(midpoint(low, high)), gap_branch)
