"""ID3: ask the question with the highest information gain, until none is left to ask."""

import numpy as np

from treekit.algorithms.multiway.nodes import Node, Question, Training, grow
from treekit.algorithms.multiway.table import as_tree
from treekit.algorithms.multiway.tally import Tally, bits, first_best, tallies
from treekit.tree.impurity import TOLERANCE
from treekit.tree.table import Stop, Tree
from treekit.tree.thresholds import midpoint


def build_id3(data: Training) -> Tree:
    """Grow an ID3 tree."""
    return as_tree(data, grow(data, choose_question), divides_rows=False)


def choose_question(data: Training, node: Node) -> Question | Stop:
    """The highest gain wins, even a gain of 0: that is how XOR gets learnt."""
    offers = [offer for tally in tallies(data, node) if (offer := best_offer(data, tally))]
    if not offers:
        return Stop.NO_SPLIT
    return offers[first_best([gain for gain, _ in offers], TOLERANCE)][1]


def best_offer(data: Training, tally: Tally) -> tuple[float, Question] | None:
    """The gain of the best question about the tally's features, and that question."""
    gains = all_gains(tally)
    best = first_best(np.maximum.reduceat(gains.max(axis=0), tally.start), TOLERANCE)
    feature, start, size = int(tally.features[best]), tally.start[best], int(tally.size[best])
    if size == 1:
        return None
    way, cut = divmod(first_best(gains[:, start : start + size].ravel(), TOLERANCE), size)
    if tally.is_category[best]:
        threshold, gap_branch = np.nan, len(data.columns[feature].categories)
    else:
        low, high = tally.values[start + cut : start + cut + 2]  # before NaN, all numbers go left
        threshold, gap_branch = np.inf if np.isnan(high) else float(midpoint(low, high)), 1 - way
    question = Question(feature, threshold, gap_branch if tally.missing[:, best].any() else -1)
    return gains[way, start + cut], question


def all_gains(tally: Tally) -> np.ndarray:
    """The gain of a cut after each value (ways, values), with NaN on the right and then the left.

    A category has one gain for all its values: each gets a branch, and so does NaN.
    """
    (left, right), missing = tally.both_sides(), tally.spread(tally.missing)
    ways = [(left, right + missing), (left + missing, right)] if missing.any() else [(left, right)]
    after = np.array([np.where(a.any(0) & b.any(0), bits(a) + bits(b), np.inf) for a, b in ways])
    has_branches = tally.is_category & (tally.size > 1)
    branches = tally.sums(bits(tally.counts)) + bits(tally.missing)
    after = np.where(tally.spread(has_branches), tally.spread(branches), after)
    return (bits(left[:, 0] + right[:, 0] + missing[:, 0]) - after) / tally.weight
