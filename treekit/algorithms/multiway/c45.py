"""C4.5's choice of question. docs/id3_c45.md lists the rules, which are those of Weka's J48."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from treekit.algorithms.multiway.nodes import Node, Question, Training, grow
from treekit.algorithms.multiway.pessimistic import SMALL, collapse, prune
from treekit.algorithms.multiway.table import as_tree
from treekit.algorithms.multiway.tally import Tally, bits, first_best, tallies
from treekit.tree.impurity import TOLERANCE, x_log_x
from treekit.tree.table import Stop, Tree
from treekit.tree.thresholds import midpoint


class Offer(NamedTuple):
    """The best split on one feature. The ``penalty`` is already taken from the ``gain``."""

    feature: int
    gain: float
    split_information: float
    penalty: float
    neighbours: list[float]  # the values on the two sides of a cut


def build_c45(data: Training, min_branch_size: int, confidence: float | None) -> Tree:
    """Grow a C4.5 tree, and prune it unless ``confidence`` is None."""
    root = grow(data, partial(choose_question, min_branch_size=min_branch_size))
    collapse(root)
    if confidence is not None:
        prune(data, root, confidence)
    return as_tree(data, root, divides_rows=True)


def choose_question(data: Training, node: Node, min_branch_size: int) -> Question | Stop:
    """The highest gain ratio wins, among the offers with at least average gain."""
    if node.weight < 2 * min_branch_size - SMALL:
        return Stop.TOO_FEW_ROWS
    is_category = data.columns.is_category  # a cut that does not pay its penalty is no offer
    tried = (o for tally in tallies(data, node) for o in make_offers(data, tally, min_branch_size))
    offers = [offer for offer in tried if offer.gain >= SMALL or is_category[offer.feature]]

    # A feature with very many categories would push the average out of the others' reach.
    many = data.ranked.n_categories > 0.3 * len(data.labels) - SMALL
    counted = (~many | many.all()).tolist()
    gains = [offer.gain for offer in offers if counted[offer.feature]]
    if not gains:
        return Stop.NO_SPLIT
    enough = sum(gains) / len(gains) - 0.001
    ratios = [offer.gain / offer.split_information * (offer.gain >= enough) for offer in offers]
    if max(ratios) <= SMALL:
        return Stop.MIN_GAIN
    return as_question(data, offers[first_best(ratios, SMALL)])


def make_offers(data: Training, tally: Tally, min_branch_size: int) -> Iterator[Offer]:
    """Measure each feature that can split the node, on the rows where it is known."""
    left, right = tally.both_sides()
    n_left, n_right = left.sum(axis=0), right.sum(axis=0)
    smallest_side = np.minimum(0.1 * (n_left + n_right) / len(data.classes), 25)
    allowed = np.minimum(n_left, n_right) > np.maximum(smallest_side, min_branch_size) - SMALL
    after = np.where(allowed, bits(left) + bits(right), np.inf)
    lowest = np.minimum.reduceat(after, tally.start)
    tied = (after <= tally.spread(lowest + SMALL * tally.weight)).nonzero()[0]
    cut = tied[tied.searchsorted(tally.start)]  # each feature's first best
    after, terms = after[cut], x_log_x(n_left[cut]) + x_log_x(n_right[cut])
    n_splits = tally.sums(allowed)
    if (is_category := tally.is_category).any():  # a branch for each value, if two are large enough
        weights = tally.counts.sum(axis=0)
        after[is_category] = tally.sums(bits(tally.counts))[is_category]
        terms[is_category] = tally.sums(x_log_x(weights))[is_category]
        n_splits[is_category] = tally.sums(weights > min_branch_size - SMALL)[is_category] >= 2

    # The best of many cuts looks good by luck, so it pays for the bits that name it.
    penalty = np.log2(np.maximum(n_splits, 1)) / tally.weight
    gain = (bits(tally.sums(tally.counts)) - after) / tally.weight
    gain = np.where(gain > TOLERANCE, gain, 0.0) - penalty
    terms += x_log_x(tally.missing.sum(axis=0))  # the unknown rows count as one more branch
    split_information = np.log2(tally.weight) - terms / tally.weight
    neighbours = tally.values.take(cut[:, None] + np.arange(2), mode="clip")
    fields = tally.features, gain, split_information, penalty, neighbours
    return map(Offer, *(field[n_splits > 0].tolist() for field in fields))


def as_question(data: Training, offer: Offer) -> Question:
    """A threshold is the cut's midpoint, lowered to the nearest value in the whole table."""
    if data.columns.is_category[offer.feature]:
        return Question(offer.feature)
    x = data.ranked.value_of_rank[offer.feature]
    return Question(offer.feature, float(x[x <= midpoint(*offer.neighbours)][-1]) + 0.0)  # not -0.0
