"""What a worker does with its own rows. Only counts and votes ever leave it."""

from dataclasses import dataclass

import numpy as np

from treekit.algorithms.pvtree.histograms import cut_scores, first_lowest


@dataclass(frozen=True)
class Worker:
    """One shard: each row's bins, shape (rows, features), and its class, shape (rows,).

    A worker keeps nothing between calls, since joblib may run each in another process. It finds
    its rows' nodes from ``splits``, which holds (feature, last bin on the left, left child) for
    each node so far, with -1 for a node that is not split.
    """

    bins: np.ndarray
    labels: np.ndarray
    n_bins: int
    n_classes: int

    def class_counts(self) -> np.ndarray:
        return np.bincount(self.labels, minlength=self.n_classes)

    def histograms(self, splits: np.ndarray, nodes: np.ndarray, features: np.ndarray) -> np.ndarray:
        """Count rows by (class, node, feature, bin). ``features`` has one row for each node."""
        place = np.full(len(splits), -1)
        place[nodes] = np.arange(len(nodes))
        place = place[self._find_nodes(splits)]
        rows = np.flatnonzero(place >= 0)
        width = features.shape[1]
        block = (self.labels[rows] * len(nodes) + place[rows]) * width
        cells = (block[:, None] + np.arange(width)) * self.n_bins
        cells += self.bins[rows[:, None], features[place[rows]]]
        shape = (self.n_classes, len(nodes), width, self.n_bins)
        return np.bincount(cells.ravel(), minlength=int(np.prod(shape))).reshape(shape)

    def vote(
        self, splits: np.ndarray, nodes: np.ndarray, top_k: int, criterion: str, min_rows: int
    ) -> np.ndarray:
        """This shard's best features at each node, shape (nodes, top_k), with -1 for no vote.

        A feature that cannot cut the shard's rows gets no vote, and nor does any where those rows
        are pure: all would tie, and the first columns would win for no reason.
        """
        everything = np.tile(np.arange(self.bins.shape[1]), (len(nodes), 1))
        histograms = self.histograms(splits, nodes, everything)
        mixed = histograms[:, :, 0].any(axis=-1).sum(axis=0) > 1
        scores = cut_scores(histograms, criterion, min_rows).min(axis=-1)
        scores[~mixed] = np.inf
        votes = np.full((len(nodes), top_k), -1)
        each = np.arange(len(nodes))
        for rank in range(top_k):
            best = first_lowest(scores)
            votes[:, rank] = np.where(np.isfinite(scores[each, best]), best, -1)
            scores[each, best] = np.inf
        return votes

    def _find_nodes(self, splits: np.ndarray) -> np.ndarray:
        feature, last_left, left = splits.T
        node = np.zeros(len(self.labels), dtype=np.intp)
        rows = np.arange(len(node))
        while len(rows := rows[left[node[rows]] >= 0]):
            at = node[rows]
            node[rows] = left[at] + (self.bins[rows, feature[at]] > last_left[at])
        return node
