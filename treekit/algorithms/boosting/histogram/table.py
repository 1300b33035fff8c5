"""A table whose values are replaced by bin numbers, and the histograms of its rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from treekit.algorithms.binning import Bins
from treekit.columns.schema import Columns

CELLS_AT_ONCE = 2**15  # few enough to stay in the processor's cache
# Beyond this many categories, those of one row share a bin, so that IDs do not slow every node.
MANY_CATEGORIES = 1024
ONE = np.int32(1)  # add.at is slow unless the types are the same


class Histogram(NamedTuple):
    """The sum of a node's pairs and the number of its rows, for each bin of each feature. (bins,)

    In a feature of numbers these are running sums: what a cut after that bin sends left.
    """

    sums: np.ndarray
    counts: np.ndarray
    total: complex
    n_rows: int

    def remove(self, part: "Histogram") -> "Histogram":
        """One child's histogram, written over its parent's by taking away the other child's."""
        sums = np.subtract(self.sums, part.sums, out=self.sums)
        counts = np.subtract(self.counts, part.counts, out=self.counts)
        return Histogram(sums, counts, self.total - part.total, self.n_rows - part.n_rows)


@dataclass(frozen=True)
class BinnedColumn:
    """One feature. If it has missing values, they have the last bin to themselves.

    A feature of numbers has ``edges``. One of categories has ``bin_of_category``.
    """

    bin_of_row: np.ndarray
    n_bins: int
    has_missing: bool
    edges: Bins | None
    bin_of_category: np.ndarray

    @classmethod
    def learn(cls, x: np.ndarray, is_category: bool, max_bins: int) -> "BinnedColumn":
        """Bin one encoded column, shape (rows,)."""
        is_known = ~np.isnan(x)
        known = x[is_known]
        if is_category:
            codes = known.astype(np.intp)
            sizes = np.bincount(codes, minlength=1)
            place = np.argsort(-sizes, kind="stable").argsort()
            shared_bin = max(MANY_CATEGORIES, int(np.sum(sizes > 1)))
            edges, bin_of_category = None, place.clip(max=shared_bin)
            bins, n_bins = bin_of_category[codes], int(bin_of_category.max()) + 1
        else:
            edges, bin_of_category = Bins.learn(known, max_bins), np.empty(0, dtype=np.intp)
            bins, n_bins = edges.assign(known), len(edges.cuts) + 1
        bin_of_row = np.full(len(x), n_bins, dtype=np.min_scalar_type(n_bins))
        bin_of_row[is_known] = bins
        has_missing = len(known) < len(x)
        return cls(bin_of_row, n_bins + has_missing, has_missing, edges, bin_of_category)


class BinnedTable:
    """Every feature's bins, end to end. So a feature with two values costs only two bins.

    The features of numbers come first, and have ``n_number_bins`` in all. Feature j's bins begin at
    ``first[j]``, and ``feature`` (bins,) says whose each bin is.
    """

    def __init__(self, columns: Columns, values: np.ndarray, max_bins: int) -> None:
        self.columns, self.values = columns, values
        self.features = [
            BinnedColumn.learn(np.ascontiguousarray(x), is_category, max_bins)
            for x, is_category in zip(values.T, columns.is_category, strict=True)
        ]
        order = columns.is_category.argsort(kind="stable")
        sizes = np.array([self.features[j].n_bins for j in order])
        self.feature, self.first = order.repeat(sizes), (sizes.cumsum() - sizes)[order.argsort()]
        self.n_number_bins = np.count_nonzero(~columns.is_category[self.feature])
        self._restarts = self.first[~columns.is_category][1:]
        self.cells = np.empty(values.shape, dtype=np.min_scalar_type(len(self.feature)))
        for j, feature in enumerate(self.features):
            self.cells[:, j] = self.first[j] + feature.bin_of_row

    def histogram(self, rows: np.ndarray, pairs: np.ndarray) -> Histogram:
        """Add up some distinct rows. ``pairs`` has one entry for every row of the table."""
        n_rows, n_features = self.cells.shape
        is_whole, own = len(rows) == n_rows, pairs.take(rows)
        sums = np.zeros(len(self.feature), dtype=complex)
        counts = self._all_counts.copy() if is_whole else np.zeros(len(sums), dtype=np.int32)
        step = max(1, CELLS_AT_ONCE // n_features)
        for start in range(0, len(rows), step):
            bins = self.cells.take(rows[start : start + step], axis=0).ravel().astype(np.intp)
            np.add.at(sums, bins, own[start : start + step].repeat(n_features))
            if not is_whole:
                np.add.at(counts, bins, ONE)
        total = complex(np.add.reduce(own))
        run_up(sums[: self.n_number_bins], self._restarts, total)
        run_up(counts[: self.n_number_bins], self._restarts, len(rows))
        return Histogram(sums, counts, total, len(rows))

    @cached_property
    def _all_counts(self) -> np.ndarray:
        """The rows in each bin, which every tree that takes all the rows needs at its root."""
        counts = np.zeros(len(self.feature), dtype=np.int32)
        np.add.at(counts, self.cells.ravel(), ONE)
        return counts


def run_up(amounts: np.ndarray, restarts: np.ndarray, totals: np.ndarray | complex) -> None:
    """Turn amounts into running sums that restart from 0, given the total before each restart."""
    amounts[restarts] -= totals
    np.add.accumulate(amounts, out=amounts)
