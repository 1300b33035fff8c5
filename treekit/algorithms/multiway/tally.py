"""Count a node's classes for many features at once, so that one NumPy call serves them all."""

from collections.abc import Iterator

import numpy as np

from treekit.algorithms.engine.sorting import sort_within
from treekit.algorithms.multiway.nodes import Node, Training
from treekit.tree.impurity import x_log_x
from treekit.tree.slices import lengths, runs

CELLS_AT_ONCE = 2**20


class Tally:
    """The class weights for each value that some features have in a node.

    The values of all the features lie end to end, sorted, with each one's NaN last. ``start`` and
    ``size`` (features,) say where. ``counts`` (classes, values) has only the classes that the node
    holds. The weights of the NaNs are taken out of it, and kept in ``missing`` (classes, features).
    """

    def __init__(self, data: Training, node: Node, features: np.ndarray) -> None:
        ranks = data.ranked.ranks.take(features[:, None] * len(data.labels) + node.rows)
        order, ranks = sort_within(np.array([len(node.rows)]), ranks, data.ranked.n_ranks)
        first, self.start = runs(ranks.ravel(), np.arange(0, ranks.size, len(node.rows)))
        self.size, self.weight = lengths(self.start, len(first)), node.weight
        self.features, self.is_category = features, data.columns.is_category[features]
        self.values = data.ranked.value_of_rank[self.spread(features), ranks.take(first)]

        labels = data.labels[node.rows]
        number = (np.bincount(labels) > 0).cumsum()  # 1, 2, 3... for the classes that are here
        cells = np.arange(len(first)).repeat(lengths(first, ranks.size))
        cells += ((number[labels] - 1) * len(first)).take(order.ravel())
        counts = np.bincount(cells, node.weights.take(order.ravel()), number[-1] * len(first))
        self.counts, last = counts.reshape(-1, len(first)), self.start + self.size - 1
        self.missing = self.counts.take(last, axis=1) * np.isnan(self.values[last])
        self.counts[:, last] -= self.missing

    def sums(self, per_value: np.ndarray) -> np.ndarray:
        """Add up each feature's values: (..., values) to (..., features)."""
        return np.add.reduceat(per_value, self.start, axis=-1)

    def spread(self, per_feature: np.ndarray) -> np.ndarray:
        """Give each value its feature's number: (..., features) to (..., values)."""
        return per_feature.repeat(self.size, axis=-1)

    def both_sides(self) -> tuple[np.ndarray, np.ndarray]:
        """The known class weights left and right of a cut after each value (classes, values)."""
        running = self.counts.cumsum(axis=1)
        right = self.spread(running[:, self.start + self.size - 1]) - running
        return self.spread(self.sums(self.counts)) - right, right


def bits(counts: np.ndarray) -> np.ndarray:
    """Weight times entropy, from class weights (classes, ...). Unlike entropy, it adds up."""
    return x_log_x(counts.sum(axis=0)) - x_log_x(counts).sum(axis=0)


def tallies(data: Training, node: Node) -> Iterator[Tally]:
    """Count all the features, a few at a time if the node is so large that memory matters."""
    step = max(1, CELLS_AT_ONCE // (len(node.rows) * int(np.count_nonzero(node.counts))))
    for first in range(0, len(data.columns), step):
        yield Tally(data, node, np.arange(first, min(first + step, len(data.columns))))


def first_best(scores: np.ndarray | list[float], tolerance: float) -> int:
    """The position of the first score that ties with the highest."""
    return int((np.asarray(scores) >= np.max(scores) - tolerance).argmax())
