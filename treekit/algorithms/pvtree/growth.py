"""Deal the rows to workers, and grow a tree from the server's splits."""

from dataclasses import dataclass

import numpy as np

from treekit.algorithms.binning import Bins
from treekit.algorithms.pvtree.histograms import first_lowest
from treekit.algorithms.pvtree.server import Server
from treekit.algorithms.pvtree.worker import Worker
from treekit.columns.schema import Columns
from treekit.tree.impurity import CRITERIA
from treekit.tree.table import Stop, Tree


@dataclass
class Node:
    counts: np.ndarray
    depth: int
    stop: Stop = Stop.MAX_LEAF_NODES  # what is left if the node never gets its turn
    split: tuple[int, int, int] = (-1, -1, -1)  # feature, last bin on the left, left child


def make_workers(
    values: np.ndarray, labels: np.ndarray, bins: list[Bins], shards: list[np.ndarray]
) -> list[Worker]:
    """Give each worker the rows of one shard, with each value replaced by its bin."""
    n_bins = max(len(feature.cuts) for feature in bins) + 1
    binned = np.empty(values.shape, dtype=np.min_scalar_type(n_bins - 1))
    for j, feature in enumerate(bins):
        binned[:, j] = feature.assign(values[:, j])
    return [Worker(binned[rows], labels[rows], n_bins, int(labels.max()) + 1) for rows in shards]


def grow(server: Server, max_depth: int | None, max_leaf_nodes: int | None) -> list[Node]:
    """Grow level-wise or, with ``max_leaf_nodes``, best split first. Children are neighbours."""
    nodes = [Node(server.class_counts(), depth=0)]
    newest, ready = [0], []
    while newest:
        wanted = [i for i in newest if may_split(nodes[i], max_depth, server.min_samples_leaf)]
        if (len(nodes) + 1) // 2 == max_leaf_nodes:
            break
        splits = np.array([node.split for node in nodes])
        for i, cut in zip(wanted, server.search(splits, wanted), strict=True):
            if cut is None:
                nodes[i].stop = Stop.NO_SPLIT
                continue
            gain = CRITERIA[server.criterion](nodes[i].counts) - cut.impurity
            ready.append((nodes[i], cut, gain * nodes[i].counts.sum() / nodes[0].counts.sum()))

        if max_leaf_nodes and ready:  # the oldest of those that save the most
            taken = [ready.pop(first_lowest(-np.array([saving for *_, saving in ready])))]
        else:
            taken, ready = ready, []
        newest = []
        for node, cut, _ in taken:
            node.split, node.stop = (cut.feature, cut.last_left, len(nodes)), Stop.NOT_A_LEAF
            server.broadcast("instructions", 3)  # the node, its feature and its cut
            for counts in (cut.left_counts, node.counts - cut.left_counts):
                newest.append(len(nodes))
                nodes.append(Node(counts, node.depth + 1))
    return nodes


def may_split(node: Node, max_depth: int | None, min_samples_leaf: int) -> bool:
    """Whether the node is worth a search. If it is not, note why."""
    if np.count_nonzero(node.counts) == 1:
        node.stop = Stop.PURE
    elif node.depth == max_depth:
        node.stop = Stop.MAX_DEPTH
    elif node.counts.sum() < 2 * min_samples_leaf:
        node.stop = Stop.TOO_FEW_ROWS
    else:
        return True
    return False


def as_tree(
    nodes: list[Node], bins: list[Bins], columns: Columns, classes: np.ndarray, criterion: str
) -> Tree:
    """Number the nodes breadth-first and fill the table. It has no index: rows stay in shards."""
    order = [nodes[0]]
    left, feature = np.full((2, len(nodes)), -1)
    threshold, above = np.full((2, len(nodes)), np.nan)
    for i, node in enumerate(order):  # the list grows as the loop walks down it
        j, last_left, child = node.split
        if child >= 0:
            left[i], feature[i] = len(order), j
            threshold[i], above[i] = bins[j].cuts[last_left], bins[j].above[last_left]
            order += nodes[child : child + 2]
    counts = np.array([node.counts for node in order])
    return Tree(
        columns=columns,
        classes=classes,
        criterion=criterion,
        left=left,
        right=np.where(left < 0, -1, left + 1),
        feature=feature,
        threshold=threshold,
        above=above,
        size=counts.sum(axis=1),
        weight=counts.sum(axis=1).astype(float),
        impurity=CRITERIA[criterion](counts),
        value=counts.astype(float),
        stop=np.array([node.stop for node in order]),
    )
