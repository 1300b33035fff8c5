"""Grow a forest on the engine, a batch of trees at a time."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from joblib.parallel import get_active_backend

from treekit.algorithms.engine import RankedTable, Settings, grow_trees
from treekit.algorithms.pruning import prune
from treekit.tree.table import Tree

# A batch has at most this many rows in all its trees, and this many rows times features.
BATCH_ROWS = 2**18
BATCH_CELLS = 2**25
MOST_DRAWS_PER_ROW = 100
# A row that is drawn this often on average is left out by fewer than one tree in twenty.
OFTEN = 3


@dataclass(frozen=True)
class Samples:
    """The rows that each tree trains on, kept as one seed per tree.

    A row's weight in a tree is ``weight`` times the number of times it was drawn. A bootstrap makes
    ``n_draws`` draws in proportion to ``chance``. Without those it draws evenly among the rows
    whose ``weight`` is above 0, once for each of them.
    """

    weight: np.ndarray
    seeds: np.ndarray
    bootstrap: bool
    chance: np.ndarray | None = None
    n_draws: int = 0

    @classmethod
    def by_weight(
        cls, weight: np.ndarray, sample_weight: np.ndarray, seeds: np.ndarray
    ) -> "Samples":
        """Bootstrap samples for a ``weight`` that is ``sample_weight`` times the class's weight.

        ``sample_weight`` acts as repeated rows, so there are enough draws for a row of median
        weight to come up once on average. Class weights only thin out the lighter classes, so that
        every row is left out of some trees. Where a limit changes how often a row is drawn, each
        of its draws counts for more or less, to match.
        """
        used = weight > 0
        if np.ptp(weight[used]) == 0:
            return cls(used.astype(float), seeds, True)
        given = sample_weight * used
        typical = max(np.median(given[used]), 1e-280 * given.max())  # keeps the ratios finite
        per_draw = np.maximum(given / typical / MOST_DRAWS_PER_ROW, 1)
        n_draws = max(int(used.sum()), round((given / per_draw).sum() / typical))
        # One very rare class must not thin out all the others, and no class may vanish.
        of_class = weight / np.where(used, sample_weight, 1)
        of_class /= min(of_class.max(), 2 * weight.sum() / given.sum())
        kept, chance = of_class.clip(0.1, 1), given / per_draw
        n_draws = round(n_draws * np.average(kept, weights=chance))
        chance *= kept
        return cls(per_draw * of_class / kept, seeds, True, chance / chance.sum(), max(n_draws, 1))

    def chance_left_out(self) -> np.ndarray:
        """The chance (rows,) that a tree leaves out each row, or all 1 if the chances are equal.

        Weights that leave over 1% of their total untested by any tree are refused.
        """
        if self.chance is None:
            return np.ones(len(self.weight))
        left_out, weight = (1 - self.chance) ** self.n_draws, self.weight * self.chance
        heavy = self.chance * self.n_draws > OFTEN
        untested = np.average(heavy * (1 - left_out) ** len(self.seeds), weights=weight)
        if untested > 0.01:
            raise ValueError(
                f"An out-of-bag figure would ignore {untested:.0%} of the weight: some rows weigh "
                "so much that every tree draws them. Use a test set or cross-validation. To weight "
                "whole classes, fit with class_weight in place of sample_weight."
            )
        return left_out

    def weights(self, tree: int) -> np.ndarray:
        """Every row's weight in one tree, shape (rows,)."""
        if not self.bootstrap:
            return self.weight
        rows, rng = np.flatnonzero(self.weight > 0), np.random.default_rng(self.seeds[tree])
        if self.chance is None:
            drawn = rng.integers(len(rows), size=len(rows))
        else:
            # Each row owns a stretch of the line from 0 to 1. Sorted points are found faster.
            ends = self.chance.take(rows).cumsum()[:-1]
            drawn = ends.searchsorted(np.sort(rng.random(self.n_draws)), side="right")
        return self.weight * np.bincount(rows.take(drawn), minlength=len(self.weight))

    def left_out(self, tree: int) -> np.ndarray:
        """Whether one tree leaves out each row, shape (rows,)."""
        return self.weights(tree) == 0


def grow_forest(
    table: RankedTable,
    target: np.ndarray,
    classes: np.ndarray | None,
    samples: Samples,
    settings: Settings,
    ccp_alpha: float,
    n_jobs: int | None,
) -> Iterable[list[Tree]]:
    """Yield the forest's trees in order, a batch at a time."""
    n_trees, (n_rows, n_features) = len(samples.seeds), table.values.shape
    per_batch = max(1, min(BATCH_ROWS, BATCH_CELLS // n_features) // n_rows)
    # Processes, because threads would queue for the interpreter between short NumPy calls.
    # They take a second or two to start, which a single batch would never win back.
    n_workers = effective_n_jobs(n_jobs) if n_trees > per_batch else 1
    n_batches = n_workers * math.ceil(n_trees / per_batch / n_workers)
    batches = np.array_split(np.arange(n_trees), min(n_batches, n_trees))
    jobs = (
        delayed(grow_batch)(table, target, classes, samples, numbers, settings, ccp_alpha)
        for numbers in batches
    )
    # A generator lets the progress bar move, but the multiprocessing backend cannot give one.
    return_as = "generator" if get_active_backend()[0].supports_return_generator else "list"
    return Parallel(n_workers, return_as=return_as, max_nbytes=None)(jobs)


def grow_batch(
    table: RankedTable,
    target: np.ndarray,
    classes: np.ndarray | None,
    samples: Samples,
    numbers: np.ndarray,
    settings: Settings,
    ccp_alpha: float,
) -> list[Tree]:
    """Grow the trees with these numbers."""
    weights = [samples.weights(tree) for tree in numbers]
    trees = grow_trees(table, target, classes, weights, settings, samples.seeds[numbers])
    return [prune(tree, ccp_alpha) for tree in trees] if ccp_alpha else trees
