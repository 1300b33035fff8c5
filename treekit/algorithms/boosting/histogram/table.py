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


class Histogram(NamedTuple):
    """The sum of the rows' pairs and the number of rows in each bin of each feature. (bins,)"""

    sums: np.ndarray
    counts: np.ndarray

    def without(self, part: "Histogram") -> "Histogram":
        """The histogram of the other rows: one child's, from its parent's and its sibling's."""
        return Histogram(self.sums - part.sums, self.counts - part.counts)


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
            edges, bin_of_category = (
                None,
                place.clip(max=max(MANY_CATEGORIES, int(np.sum(sizes > 1)))),
            )
            bins, n_bins = bin_of_category[codes], int(bin_of_category.max()) + 1
        else:
            edges, bin_of_category = Bins.learn(known, max_bins), np.empty(0, dtype=np.intp)
            bins, n_bins = edges.assign(known), len(edges.cuts) + 1
        bin_of_row = np.full(len(x), n_bins, dtype=np.min_scalar_type(n_bins))
        bin_of_row[is_known] = bins
        has_missing = len(known) < len(x)
        return cls(bin_of_row, n_bins + has_missing, has_missing, edges, bin_of_category)


class BinnedTable:
    """Every feature's bins, end to end: feature j owns the bins ``first[j]:first[j + 1]``.

    So a feature with two values costs two bins, however many its neighbours have.
    """

    def __init__(self, columns: Columns, values: np.ndarray, max_bins: int) -> None:
        self.columns, self.values = columns, values
        self.features = [
            BinnedColumn.learn(np.ascontiguousarray(x), is_category, max_bins)
            for x, is_category in zip(values.T, columns.is_category, strict=True)
        ]
        self.first = np.cumsum([0, *(feature.n_bins for feature in self.features)])
        self.n_bins = int(self.first[-1])
        self.cells = np.empty(values.shape, dtype=np.min_scalar_type(self.n_bins))
        for j, feature in enumerate(self.features):
            self.cells[:, j] = self.first[j] + feature.bin_of_row

    def bins_of(self, feature: int) -> slice:
        """Where a feature's bins lie in a histogram."""
        return slice(self.first[feature], self.first[feature + 1])

    def histogram(self, rows: np.ndarray, pairs: np.ndarray) -> Histogram:
        """Add up some distinct rows. ``pairs`` has one entry for every row of the table."""
        n_rows, n_features = self.cells.shape
        is_whole = len(rows) == n_rows
        sums = np.zeros(self.n_bins, dtype=complex)
        counts = self._all_counts if is_whole else np.zeros(self.n_bins, dtype=np.int32)
        step = max(1, CELLS_AT_ONCE // n_features)
        for start in range(0, len(rows), step):
            some = rows[start : start + step]
            bins = self.cells.take(some, axis=0).ravel().astype(np.intp)
            np.add.at(sums, bins, pairs.take(some).repeat(n_features))
            if not is_whole:
                np.add.at(counts, bins, np.int32(1))
        return Histogram(sums, counts)

    @cached_property
    def _all_counts(self) -> np.ndarray:
        """The counts at the root, which are the same in every tree that takes all the rows."""
        return np.concatenate(
            [np.bincount(column.bin_of_row, minlength=column.n_bins) for column in self.features],
            dtype=np.int32,
        )
