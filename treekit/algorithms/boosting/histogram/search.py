"""The split with the largest second-order gain in a node's histogram."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from treekit.algorithms.boosting.histogram.table import BinnedTable, Histogram, run_up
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
    """``left_hessian`` is the left child's H. A branch is 0, 1, or -1 where no row goes.

    Numbers go left up to ``last_bin``. Categories go by ``branches``, which has one for each bin.
    """

    gain: float
    left_hessian: float
    feature: int
    gap_branch: int
    last_bin: int
    branches: np.ndarray | None


# Bins in a line, and the pairs and the rows that a cut after each of them sends left. (places,)
Line = tuple[np.ndarray, np.ndarray, np.ndarray]


class Search:
    """Tries every cut of every feature at once.

    A feature of numbers is cut with its missing values on the right and, if it has any, again with
    them on the left. A feature of categories is cut after sorting the node's categories by G/H.

    ``min_hessian``, the least H of a child, is set before each tree.
    """

    min_hessian: float

    def __init__(self, table: BinnedTable, settings: Settings, rng: np.random.Generator) -> None:
        self.table, self.settings, self.rng = table, settings, rng
        self.draws_features = settings.max_features < len(table.features)
        self.number_bins = bins = np.arange(table.n_number_bins)
        has_missing = np.array([column.has_missing for column in table.features])
        self.last_known = table.first + [c.n_bins - 1 - c.has_missing for c in table.features]
        feature = table.feature[bins]
        self.gappy_bins = bins[has_missing[feature] & (bins <= self.last_known[feature])]
        self.gappy_ends = self.last_known[feature[self.gappy_bins]]
        n_categories = np.array([len(column.bin_of_category) for column in table.features])
        is_corrected = (n_categories > FEW_CATEGORIES) & settings.chance_correction
        self.corrected = np.flatnonzero(is_corrected).tolist()
        # Each bin's place in ``corrected``, or -1.
        self.candidate = np.where(is_corrected, is_corrected.cumsum() - 1, -1)[table.feature]
        self.is_corrected = self.candidate >= 0

    def best_split(self, histogram: Histogram, rows: np.ndarray, pairs: np.ndarray) -> Split | None:
        """The best split of a node with these rows, or None if none gains."""
        shares = self._believed(histogram, rows, pairs) if self.corrected else None
        bins, left, n_left = self._line_up(histogram, shares)
        total, fewest = histogram.total, self.settings.min_samples_leaf
        allowed = (n_left >= fewest) & (n_left <= len(rows) - fewest)
        allowed[1:] &= n_left[1:] != n_left[:-1]  # an empty bin repeats the cut before it
        if self.draws_features:
            allowed &= self._is_drawn(self.table.feature[bins], allowed)
        H = left.imag.copy()  # arithmetic is faster on a compact array
        allowed &= np.minimum(H, total.imag - H) >= self.min_hessian
        cuts = allowed.nonzero()[0]
        if len(cuts) == 0:
            return None

        G, H = left.real[cuts], H[cuts]
        before = total.real / (total.imag + self.settings.l2_regularization) * total.real
        gains = self._worth(total.real - G, total.imag - H)
        gains += self._worth(G, H)
        gains -= before
        ranked = gains if shares is None else gains * shares[self.table.feature[bins[cuts]]]
        highest = float(ranked[ranked.argmax()])
        if not highest > ROUNDING * before:
            return None
        tied = (ranked >= highest - ROUNDING * (highest + before)).nonzero()[0]
        best = tied[self.table.feature[bins[cuts[tied]]].argmin() if len(tied) > 1 else 0]
        place = int(cuts[best])
        return Split(float(gains[best]), left.item(place).imag, *self._rule(histogram, bins, place))

    def _worth(self, G: np.ndarray, H: np.ndarray) -> np.ndarray:
        """G² / (H + λ) for one side of each cut. It is written over H."""
        if self.settings.l2_regularization:
            H += self.settings.l2_regularization
        return np.multiply(np.divide(G, H, out=H), G, out=H)

    def _rule(
        self, histogram: Histogram, bins: np.ndarray, place: int
    ) -> tuple[int, int, int, np.ndarray | None]:
        """The last four fields of the ``Split`` that cuts the line after this place."""
        last, gap_branch, counts = int(bins[place]), -1, histogram.counts
        feature = int(self.table.feature[last])
        column, first = self.table.features[feature], int(self.table.first[feature])
        if column.edges is None:
            own = (self.table.feature[bins] == feature).nonzero()[0]
            branches = np.full(column.n_bins, -1, dtype=np.int8)
            branches[bins[own] - first] = own > place
            return feature, int(branches[-1]) if column.has_missing else -1, -1, branches
        if column.has_missing and counts[end := int(self.last_known[feature])] < histogram.n_rows:
            gap_branch = int(place < len(self.number_bins))
            last = end if counts[last] == counts[end] else last  # all known values go left
        return feature, gap_branch, last - first, None

    def _line_up(self, histogram: Histogram, shares: np.ndarray | None) -> Line:
        """The cuts of numbers, those again with missing values on the left, and of categories."""
        (sums, counts, total, n_rows), n = histogram, len(self.number_bins)
        parts: list[Line] = [(self.number_bins, sums[:n], counts[:n])]
        if len(bins := self.gappy_bins):
            missing, n_missing = total - sums[self.gappy_ends], n_rows - counts[self.gappy_ends]
            parts.append((bins, sums[bins] + missing, counts[bins] + n_missing))
        if n < len(sums):
            bins = n + (counts[n:] > 0).nonzero()[0]
            # Sorting is slow, so leave out what cannot win, unless it takes part in the draw.
            if shares is not None and not self.draws_features:
                bins = bins[(shares > 0)[self.table.feature[bins]]]
            if len(bins):
                parts.append(self._in_order(histogram, bins))
        if len(parts) == 1:
            return parts[0]
        bins, left, n_left = map(np.concatenate, zip(*parts, strict=True))
        return bins, left, n_left

    def _in_order(self, histogram: Histogram, bins: np.ndarray) -> Line:
        """The cuts of these bins of categories, with each feature's in order of G/H."""
        sums, feature = histogram.sums[bins], self.table.feature[bins]
        ratio = sums.real / np.maximum(sums.imag, ROUNDING * self.min_hessian)
        # Keep 24 binary digits, so that rounding, which differs between processors, breaks no tie.
        digits, power = np.frexp(ratio)
        ratio = np.ldexp(digits.astype(np.float32).astype(float), power)
        bins = bins[np.lexsort((-ratio, feature))]
        left, n_left = histogram.sums[bins], histogram.counts[bins]
        starts = np.concatenate(([True], feature[1:] != feature[:-1])).nonzero()[0]
        run_up(left, starts[1:], np.add.reduceat(left, starts)[:-1])
        run_up(n_left, starts[1:], histogram.n_rows)
        return bins, left, n_left

    def _is_drawn(self, feature: np.ndarray, allowed: np.ndarray) -> np.ndarray:
        """Draw ``max_features`` of the features that have an allowed cut, and mark their cuts."""
        usable = np.bincount(feature[allowed]).nonzero()[0]
        is_drawn = np.zeros(len(self.table.features), dtype=bool)
        is_drawn[self.rng.permutation(usable)[: self.settings.max_features]] = True
        return is_drawn[feature]

    def _believed(self, histogram: Histogram, rows: np.ndarray, pairs: np.ndarray) -> np.ndarray:
        """The share of each feature's gain that is not luck, shape (features,)."""
        shares, own, total = np.ones(len(self.table.features)), pairs.take(rows), histogram.total
        pull = own.real - own.imag * (total.real / total.imag)
        pull /= np.abs(pull).max() or 1  # the scales cancel, and no square can overflow
        own.real, own.imag = pull, pull**2  # so that one call adds up both
        pulls = np.zeros(len(histogram.sums), dtype=complex)
        for j in self.corrected:
            bins = self.table.features[j].bin_of_row.take(rows).astype(np.intp)
            np.add.at(pulls[self.table.first[j] :], bins, own)
        seen = (self.is_corrected & (histogram.counts > 0)).nonzero()[0]
        padding = self.settings.l2_regularization + self.min_hessian
        shares[self.corrected] = real_share(
            self.candidate[seen],
            histogram.counts[seen].astype(float),
            (histogram.sums.imag[seen] + padding) / total.imag,
            pulls.real[seen] ** 2,
            pulls.imag[seen],
        )
        return shares
