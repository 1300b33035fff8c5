"""The split with the largest second-order gain in a node's histogram."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from treekit.algorithms.boosting.histogram.table import BinnedTable, Histogram
from treekit.algorithms.chance import FEW_CATEGORIES, real_share

ROUNDING = 1e-10  # gains that differ by less than this share are tied


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How to grow a tree. The estimators document and check these values."""

    max_leaf_nodes: int | None
    max_depth: int | None
    min_samples_leaf: int
    l2_regularization: float
    min_split_gain: float
    max_features: int
    chance_correction: bool


class Split(NamedTuple):
    """``goes_left``, ``counts`` and ``sums`` have one entry for each bin of the feature."""

    feature: int
    gain: float
    goes_left: np.ndarray
    counts: np.ndarray
    sums: np.ndarray


class Search:
    """Tries every cut of every feature with one running sum.

    The bins are lined up in *passes*, and a cut sends left the bins of its pass up to it. A feature
    of numbers has one pass with its missing values last and, if it has any, another with them
    first. A feature of categories has one pass, which each node sorts by G/H.

    ``min_hessian``, the least H of a child, is set before each tree.
    """

    min_hessian: float

    def __init__(self, table: BinnedTable, settings: Settings, rng: np.random.Generator) -> None:
        self.table, self.settings, self.rng = table, settings, rng
        passes = []
        for j, column in enumerate(table.features):
            bins = np.arange(table.first[j], table.first[j + 1])
            passes.append((j, bins))
            if column.has_missing and column.edges is not None:
                passes.append((j, np.roll(bins, 1)))
        lengths = [len(bins) for _, bins in passes]
        starts = np.cumsum(lengths) - lengths
        # These three have one entry for each place in the line.
        self.line = np.concatenate([bins for _, bins in passes])
        self.feature = np.repeat([j for j, _ in passes], lengths)
        self.pass_start = starts.repeat(lengths)
        self.later_starts = later = starts[1:]
        # A second pass's first cut parts the missing values from the rest, as the first pass did.
        self.repeated_cuts = later[self.feature[later] == self.feature[later - 1]]

        is_category = table.columns.is_category
        self.category_places = np.flatnonzero(is_category[self.feature])
        self.corrected = [
            j
            for j, column in enumerate(table.features)
            if settings.chance_correction and len(column.bin_of_category) > FEW_CATEGORIES
        ]

    def best_split(
        self, histogram: Histogram, rows: np.ndarray, total: complex, pairs: np.ndarray
    ) -> Split | None:
        """The best split of a node whose pairs add up to ``total``, or None if none gains."""
        line = self._line_up(histogram)
        sums, counts = histogram
        if len(line) > len(sums) or len(self.category_places):
            sums, counts = sums.take(line), counts.take(line)

        n_left, fewest = self._left_of_each_cut(counts, len(rows)), self.settings.min_samples_leaf
        allowed = (counts > 0) & (n_left >= fewest) & (n_left <= len(rows) - fewest)
        allowed[self.repeated_cuts] = False
        cuts = allowed.nonzero()[0]
        if self.settings.max_features < len(self.table.features):
            cuts = self._of_drawn_features(cuts)
        if len(cuts) == 0:
            return None
        left = self._left_of_each_cut(sums, total).take(cuts)
        G, H = left.real.copy(), left.imag.copy()  # arithmetic is faster on a compact array

        before = total.real / (total.imag + self.settings.l2_regularization) * total.real
        gains = self._worth(G, H)
        gains += self._worth(total.real - G, total.imag - H)
        gains -= before
        ranked = gains
        if self.corrected:
            ranked = gains * self._believed(histogram, rows, total, pairs)[self.feature[cuts]]
        highest = np.fmax.reduce(ranked)
        if not highest > ROUNDING * before:
            return None
        best = int((ranked >= highest - ROUNDING * (highest + before)).argmax())

        place = cuts[best]
        feature = int(self.feature[place])
        bins = self.table.bins_of(feature)
        goes_left = np.zeros(bins.stop - bins.start, dtype=bool)
        goes_left[line[self.pass_start[place] : place + 1] - bins.start] = True
        own = histogram.counts[bins].copy(), histogram.sums[bins].copy()  # so that it can be freed
        return Split(feature, float(gains[best]), goes_left, *own)

    def _left_of_each_cut(self, amounts: np.ndarray, total: complex) -> np.ndarray:
        """The running sum of amounts (places,) within each pass.

        Each pass adds up to the node's total, so taking that away starts the next one from 0.
        """
        running = amounts.copy()
        running[self.later_starts] -= total
        return np.add.accumulate(running, out=running)

    def _worth(self, G: np.ndarray, H: np.ndarray) -> np.ndarray:
        """G² / (H + λ) for one side of each cut, or NaN where H is too small to divide by."""
        padded = H + self.settings.l2_regularization
        if H.min() < self.min_hessian:
            padded[self.min_hessian > H] = np.nan
        worth = np.divide(G, padded, out=padded)
        worth *= G
        return worth

    def _line_up(self, histogram: Histogram) -> np.ndarray:
        """The bin at each place, with each feature's categories in order of G/H."""
        places = self.category_places
        if len(places) == 0:
            return self.line
        line = self.line.copy()
        bins = line[places]
        sums = histogram.sums[bins]
        ratio = sums.real / np.maximum(sums.imag, ROUNDING * self.min_hessian)
        # Keep 24 binary digits, so that rounding, which differs between processors, breaks no tie.
        digits, power = np.frexp(ratio)
        ratio = np.ldexp(digits.astype(np.float32).astype(float), power)
        line[places] = bins[np.lexsort((-ratio, self.feature[places]))]
        return line

    def _of_drawn_features(self, cuts: np.ndarray) -> np.ndarray:
        """The cuts of ``max_features`` features, drawn from those that have a cut."""
        feature = self.feature[cuts]
        usable = np.bincount(feature, minlength=len(self.table.features)).nonzero()[0]
        is_drawn = np.zeros(len(self.table.features), dtype=bool)
        is_drawn[self.rng.permutation(usable)[: self.settings.max_features]] = True
        return cuts[is_drawn[feature]]

    def _believed(
        self, histogram: Histogram, rows: np.ndarray, total: complex, pairs: np.ndarray
    ) -> np.ndarray:
        """The share of each feature's gain that is not luck, shape (features,)."""
        shares, own = np.ones(len(self.table.features)), pairs.take(rows)
        pull = own.real - own.imag * (total.real / total.imag)
        pull /= np.abs(pull).max() or 1  # the scales cancel, and no square can overflow
        padding = self.settings.l2_regularization + self.min_hessian
        for j in self.corrected:
            place, bins = self.table.bins_of(j), self.table.features[j].bin_of_row.take(rows)
            seen = histogram.counts[place].nonzero()[0]
            shares[j] = real_share(
                np.zeros_like(seen),
                histogram.counts[place][seen],
                (histogram.sums.imag[place][seen] + padding) / total.imag,
                np.bincount(bins, pull)[seen] ** 2,
                np.bincount(bins, pull**2)[seen],
            )[0]
        return shares
