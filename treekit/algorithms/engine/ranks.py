"""A tree needs only the order of a column's values, so the engine works on small integer ranks."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from treekit.columns.schema import Columns

CELLS_AT_ONCE = 2**16
SAMPLE_ROWS = 200


@dataclass(frozen=True)
class RankedTable:
    """A training table, ranked once for any number of trees.

    ``values`` has shape (rows, features) and ``ranks`` (features, rows). Every rank is below
    ``n_ranks``. A missing value has the highest rank, so that it goes right. In a table that has
    any, rank 0 is left free, so that they can be tried on the left too.
    """

    columns: Columns
    values: np.ndarray
    ranks: np.ndarray
    n_ranks: int
    has_missing: bool

    @classmethod
    def of(cls, columns: Columns, values: np.ndarray) -> "RankedTable":
        """Rank the output of ``Columns.learn``."""
        n_rows, n_features = values.shape
        ranks = np.empty((n_features, n_rows), dtype=np.min_scalar_type(n_rows + 1))
        step = max(1, CELLS_AT_ONCE // n_rows)
        for first in range(0, n_features, step):
            ranks[first : first + step] = dense_ranks(values.T[first : first + step])
        has_missing = bool(np.isnan(values.min()))
        if has_missing:
            ranks += 1
            ranks[np.isnan(values.T)] = ranks.max() + 1
        top = max(int(ranks.max()), 1)
        ranks = ranks.astype(np.min_scalar_type(top), copy=False)
        return cls(columns, values, ranks, top + 1, has_missing)

    @cached_property
    def value_of_rank(self) -> np.ndarray:
        """The value that each rank stands for, NaN if missing. Shape (features, n_ranks)."""
        values = np.full((len(self.ranks), self.n_ranks), np.nan)
        np.put_along_axis(values, self.ranks, self.values.T, axis=1)
        return values

    @cached_property
    def n_categories(self) -> np.ndarray:
        """Each feature's number of categories, 0 if it is cut by a threshold. Shape (features,)."""
        return np.array([len(c.categories) * (c.kind == "category") for c in self.columns.items])

    @cached_property
    def has_common_values(self) -> bool:
        """Whether most cells repeat the one above them, judging by rows from all over the table."""
        sample = self.ranks[:, :: len(self.values) // SAMPLE_ROWS + 1]
        return bool(np.count_nonzero(sample[:, 1:] == sample[:, :-1]) > sample.size / 2)

    @cached_property
    def row_kind(self) -> np.ndarray:
        """A number for each row, which is the same for rows that agree in every column."""
        rows = np.ascontiguousarray(self.ranks.T)
        as_bytes = rows.view(f"V{rows[0].nbytes}")[:, 0]
        return np.unique(as_bytes, return_inverse=True)[1]

    @property
    def missing_rank(self) -> int:
        return self.n_ranks - 1


def dense_ranks(columns: np.ndarray) -> np.ndarray:
    """Number each column's distinct values 0, 1, 2... in order. Both are (features, rows)."""
    columns = np.ascontiguousarray(columns)
    order = columns.argsort(axis=1)
    order += np.arange(0, columns.size, columns.shape[1])[:, None]  # positions in the flat array
    in_order = columns.take(order)
    ranks = np.zeros(columns.size, dtype=np.int32)
    ranks[order[:, 1:]] = (in_order[:, 1:] > in_order[:, :-1]).cumsum(axis=1, dtype=np.int32)
    return ranks.reshape(columns.shape)
