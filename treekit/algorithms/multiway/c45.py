"""C4.5's choice of question. docs/id3_c45.md lists the rules, which are those of Weka's J48."""

from functools import partial
from typing import NamedTuple

import numpy as np

from treekit.algorithms.multiway.counts import both_sides, first_best, gain_from_counts
from treekit.algorithms.multiway.nodes import Node, Question, Training, grow
from treekit.algorithms.multiway.pessimistic import SMALL, collapse, prune
from treekit.algorithms.multiway.table import as_tree
from treekit.tree.impurity import entropy_from_counts
from treekit.tree.table import Stop, Tree
from treekit.tree.thresholds import midpoint


class Offer(NamedTuple):
    """The best question about one feature. The ``penalty`` is already taken from the ``gain``."""

    question: Question
    gain: float
    split_information: float
    penalty: float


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
    tried = (make_offer(data, node, j, min_branch_size) for j in range(len(data.columns)))
    is_category = data.columns.is_category  # a cut that does not pay its penalty is no offer
    offers = [o for o in tried if o and (o.gain >= SMALL or is_category[o.question.feature])]

    # A feature with very many categories would push the average out of the others' reach.
    many = np.array([len(c.categories) > 0.3 * len(data.labels) - SMALL for c in data.columns])
    many &= is_category
    gains = [offer.gain for offer in offers if many.all() or not many[offer.question.feature]]
    if not gains:
        return Stop.NO_SPLIT
    enough = float(np.mean(gains)) - 0.001
    ratios = [offer.gain / offer.split_information * (offer.gain >= enough) for offer in offers]
    if max(ratios) <= SMALL:
        return Stop.MIN_GAIN
    return at_training_value(data, offers[first_best(ratios, SMALL)].question)


def make_offer(data: Training, node: Node, feature: int, min_branch_size: int) -> Offer | None:
    """Measure one feature on the rows where it is known, or return None if it cannot split them."""
    x = data.values[node.rows, feature]
    found, counts = np.unique(x), data.count(node, x)
    unknown_weight = counts[np.isnan(found)].sum()
    found, counts = found[~np.isnan(found)], counts[~np.isnan(found)]
    known_share = counts.sum() / node.weight

    if data.columns.is_category[feature]:
        if np.sum(counts.sum(axis=1) > min_branch_size - SMALL) < 2:
            return None
        question, penalty = Question(feature), 0.0
    else:
        sides = both_sides(counts)
        smallest_side = max(min_branch_size, min(0.1 * counts.sum() / len(data.classes), 25))
        cuts = np.flatnonzero(sides.sum(axis=2).min(axis=1) > smallest_side - SMALL)
        if len(cuts) == 0:
            return None
        cut = cuts[first_best(known_share * gain_from_counts(sides[cuts]), SMALL)]
        # The best of many cuts looks good by luck, so it pays for the bits that name it.
        penalty = np.log2(len(cuts)) / node.weight
        question, counts = Question(feature, float(midpoint(*found[cut : cut + 2]))), sides[cut]

    gain = float(known_share * gain_from_counts(counts) - penalty)
    branch_weights = np.append(counts.sum(axis=1), unknown_weight)
    return Offer(question, gain, entropy_from_counts(branch_weights), penalty)


def at_training_value(data: Training, question: Question) -> Question:
    """Lower a threshold to the nearest value in the whole training table."""
    if np.isnan(question.threshold):
        return question
    x = data.values[:, question.feature]
    return Question(question.feature, float(x[x <= question.threshold].max()) + 0.0)  # not -0.0
