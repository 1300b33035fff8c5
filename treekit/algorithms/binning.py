"""Group a column's values into bins. PV-Tree and histogram boosting cut only between bins."""

from dataclasses import dataclass

import numpy as np

from treekit.tree.thresholds import midpoint


@dataclass(frozen=True)
class Bins:
    """One feature's cuts between bins, and the least training value above each cut."""

    cuts: np.ndarray
    above: np.ndarray

    @classmethod
    def learn(cls, x: np.ndarray, max_bins: int) -> "Bins":
        """A bin for each value if there are few, or else bins with about equal numbers of rows."""
        values, counts = np.unique(x, return_counts=True)
        last = np.arange(len(values) - 1)  # the last value of each bin but the top one
        if len(values) > max_bins:
            # A value with more rows than a bin's share would otherwise use up several bins.
            running = np.minimum(counts, fair_share(counts, max_bins)).cumsum()
            quantiles = running[-1] * np.arange(1, max_bins) / max_bins
            last = np.unique(np.searchsorted(running, quantiles - 1e-6).clip(max=last[-1]))
        return cls(midpoint(values[last], values[last + 1]), values[last + 1])

    def assign(self, x: np.ndarray) -> np.ndarray:
        """Each value's bin. ``x <= cuts[b]`` exactly when its bin is at most b."""
        return np.searchsorted(self.cuts, x)


def fair_share(counts: np.ndarray, max_bins: int) -> float:
    """The rows in each bin, once every value that is more common than that has a bin to itself."""
    commonest = np.sort(counts)[::-1][:max_bins]
    rest = counts.sum() - (commonest.cumsum() - commonest)
    return float((rest / (max_bins - np.arange(max_bins))).min())
