"""A whole table: checked once, encoded as one float64 array, and remembered by name."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_array

from treekit.columns.column import LARGEST_EXACT_INTEGER, Column
from treekit.columns.refusal import READ_TABLE, examples
from treekit.columns.spelling import fold
from treekit.warning import warn


@dataclass(frozen=True)
class Columns:
    """The columns that a model was fitted on. ``labels`` is None if it was fitted on an array."""

    items: tuple[Column, ...]
    labels: tuple[Hashable, ...] | None = None

    @classmethod
    def learn(cls, X: Any, *, strict: bool = True) -> tuple["Columns", np.ndarray]:
        """Describe a training table and encode it, shape (rows, columns).

        Unless ``strict``, every column is taken as it is, with no doubt about what it means.
        """
        frame = as_frame(X)
        named = has_names(X)
        if strict:
            check_saved_index(frame)
            check_shift(frame)
        labels = tuple(frame.columns.tolist())
        names = [str(label) if named else f"x{label}" for label in labels]
        values, done = encode_plain(frame)
        items = [Column(name) for name in names]
        for j in np.flatnonzero(~done | np.isnan(values[0])):  # it may be all missing
            if not done[j] or np.isnan(values[:, j]).all():
                items[j] = Column.learn(names[j], frame.iloc[:, j], strict=strict)
        columns = cls(tuple(items), labels if named else None)
        columns._encode_rest(frame, values, done)
        return columns, values

    def encode(self, X: Any, model: str = "the tree") -> np.ndarray:
        """Encode new rows like the training rows. Named columns are matched by name."""
        frame = as_frame(X)
        if has_names(X) and self.labels is not None:
            return self._encode(in_order(frame, self.labels))
        if frame.shape[1] != len(self):
            raise ValueError(
                f"X has {frame.shape[1]} features, but {model} is expecting {len(self)} features "
                "as input."
            )
        if (self.labels or tuple(range(len(self)))) != tuple(frame.columns.tolist()):
            warn(
                "Only one of X and the training table has column names, so the columns are read "
                "by position. Pass a DataFrame both times to match them by name."
            )
        return self._encode(frame)

    def _encode(self, frame: pd.DataFrame) -> np.ndarray:
        values, done = encode_plain(frame, self.is_number)
        self._encode_rest(frame, values, done)
        return values

    def _encode_rest(self, frame: pd.DataFrame, values: np.ndarray, done: np.ndarray) -> None:
        for j in np.flatnonzero(~done).tolist():
            values[:, j] = self[j].encode(frame.iloc[:, j])

    def require_numbers(self, values: np.ndarray, model: str) -> None:
        """Refuse categories and missing values for an algorithm that takes neither."""
        for column, has_missing in zip(self, np.isnan(values).any(axis=0), strict=True):
            if column.kind == "category" or has_missing:
                found = "categories" if column.kind == "category" else "missing values (NaN)"
                raise ValueError(
                    f"Column {column.name!r} holds {found}, and {model} takes only complete "
                    "numeric columns. TreeClassifier and ForestClassifier take any table."
                    + " Booleans become numbers with .astype(int)."
                    * (True in column.categories)
                )

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self]

    @cached_property
    def is_category(self) -> np.ndarray:
        return np.array([column.kind == "category" for column in self])

    @cached_property
    def is_number(self) -> np.ndarray:
        return np.array([column.kind == "number" for column in self])

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[Column]:
        return iter(self.items)

    def __getitem__(self, position: int) -> Column:
        return self.items[position]


def encode_plain(frame: pd.DataFrame, wanted: Any = True) -> tuple[np.ndarray, np.ndarray]:
    """Encode the ``wanted`` columns of NumPy's own numbers in one step, which keeps them cheap.

    Returns the values, shape (rows, columns), and which columns are done, shape (columns,).
    """
    plain = [isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in frame.dtypes.tolist()]
    done = np.array(plain) & wanted
    if done.all():
        values = numbers = frame.to_numpy(dtype=np.float64)
    else:
        values = np.zeros(frame.shape)
        values[:, done] = numbers = frame.iloc[:, done].to_numpy(dtype=np.float64)
    low, high = (extreme.reduce(numbers, axis=None, initial=0) for extreme in (np.fmin, np.fmax))
    if max(-low, high) >= LARGEST_EXACT_INTEGER:  # these need a closer look, column by column
        return values.copy(), done & ~(np.abs(values) >= LARGEST_EXACT_INTEGER).any(axis=0)
    return values, done


def has_names(X: Any) -> bool:
    """Whether X names its columns. One of SciPy's sparse matrices is a dict, and does not."""
    if isinstance(X, list | tuple):
        return len(X) > 0 and all(isinstance(row, Mapping) for row in X)
    if isinstance(X, Mapping):
        return not hasattr(X, "shape")
    return isinstance(X, pd.DataFrame) or (hasattr(X, "to_pandas") and hasattr(X, "columns"))


def as_frame(X: Any) -> pd.DataFrame:
    """Make a DataFrame of anything that is a non-empty table."""
    if has_names(X) and not isinstance(X, pd.DataFrame):
        if isinstance(X, Mapping):
            is_one_row = all(map(pd.api.types.is_scalar, X.values()))
            X = pd.DataFrame([dict(X)] if is_one_row else dict(X))
        else:  # a list of dicts, or a table from Polars or Arrow
            X = pd.DataFrame(list(X)) if isinstance(X, list | tuple) else X.to_pandas()
    if isinstance(X, list | tuple):
        if len({np.size(row) for row in X}) > 1:
            raise ValueError("The rows of X have unequal lengths. Write None where one is missing.")
        X = np.array(X, dtype=object)  # or numbers beside text would become text
    if getattr(X, "shape", ())[:1] == (0,):
        raise ValueError("X is empty: it has 0 rows, and at least 1 is required.")
    if isinstance(X, pd.Series):
        raise ValueError(
            "X is a Series, and a table is needed. Reshape your data with double brackets: "
            "X[['name']] for one column, X.iloc[[0]] for one row."
        )
    if not isinstance(X, pd.DataFrame):
        return pd.DataFrame(check_array(X, dtype=None, ensure_all_finite=False), copy=False)
    if X.shape[1] == 0:
        raise ValueError("X is empty: it has 0 columns, and at least 1 is required.")
    if X.columns.has_duplicates:
        twice = X.columns[X.columns.duplicated()].tolist()[0]
        raise ValueError(f"X has more than one column named {twice!r}. Rename or drop one.")
    return X


def one_row(row: Any) -> Any:
    """Make a table of one row, given as a Series, a dict, a list or such a table."""
    if isinstance(row, pd.Series | Mapping):
        row = pd.DataFrame([dict(row)])
    elif has_names(row):
        row = as_frame(row)
    elif np.ndim(row) == 1:
        row = [list(row)]
    if np.ndim(row) != 2 or len(row) != 1:
        raise ValueError("row must hold the values of exactly one row, such as X.iloc[0].")
    return row


def in_order(frame: pd.DataFrame, labels: tuple[Hashable, ...]) -> pd.DataFrame:
    """Put the frame's columns in training order."""
    if tuple(frame.columns.tolist()) == labels:
        return frame
    known = set(labels)
    missing = [label for label in labels if label not in frame.columns]
    new = [label for label in frame.columns if label not in known]
    if not missing and not new:
        return frame.take(frame.columns.get_indexer(list(labels)), axis="columns")
    faults = [f"lacks {missing}"] * bool(missing) + [f"also has {new}"] * bool(new)
    usual = {fold(str(label)): label for label in missing}
    meant = {label: usual[key] for label in new if (key := fold(str(label))) in usual}
    fix = f"rename(columns={meant})" if meant else f"drop(columns={new})"
    raise ValueError(
        f"X must have the training table's columns, but it {' and '.join(faults)}. "
        + (f"To fix it, use .{fix}." if meant or not missing else "Read both files in one way.")
    )


def check_saved_index(frame: pd.DataFrame) -> None:
    """Refuse the row numbers that ``to_csv`` and R's ``write.csv`` add to a file."""
    label = "Unnamed: 0"
    is_there = frame.columns.nlevels == 1 and label in frame.columns
    if is_there and frame[label].notna().any() and frame[label].dtype != "category":
        raise ValueError(
            f"Column {label!r} has no name in the file, so it is probably a saved row index. "
            f"A tree would learn from the order of the rows. {READ_TABLE} Or drop the column, or "
            "rename it if it is a feature."
        )


def check_shift(frame: pd.DataFrame) -> None:
    """Refuse rows with one more cell than the header, whose first cells became the index."""
    index, last = frame.index, frame.columns[-1]
    if index.dtype.kind not in "Of" or index.nlevels > 1 or index.name is not None:
        return
    like_data = index.dtype.kind == "f" or index.has_duplicates
    if not like_data or frame[last].notna().any() or str(last).startswith("Unnamed: "):
        return
    raise ValueError(
        f"Column {last!r} is empty and the index holds {examples(index[:4].tolist())}. The rows "
        "seem to end with a separator that the header lacks, which has moved every value one "
        f"column to the left. {READ_TABLE} If the table is right, use .reset_index(drop=True)."
    )
