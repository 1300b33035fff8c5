"""One column: its kind, and how its cells become float64."""

from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Any, Literal

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from treekit.columns.categories import (
    MISSING,
    NEW,
    check_text,
    count_categories,
    find_codes,
    is_declared,
)
from treekit.columns.dates import iso_dates, some_time_zones
from treekit.columns.refusal import READ_TABLE, examples
from treekit.columns.spelling import tidy
from treekit.warning import warn

Kind = Literal["number", "category", "ordinal", "date", "duration"]

# What pandas finds in a column, and what a tree makes of it.
KINDS: dict[str, Kind] = {
    **dict.fromkeys(["integer", "floating", "mixed-integer-float", "decimal", "empty"], "number"),
    **dict.fromkeys(["string", "boolean", "categorical", "interval"], "category"),
    **dict.fromkeys(["datetime64", "datetime", "date", "period"], "date"),
    **dict.fromkeys(["timedelta64", "timedelta", "time"], "duration"),
}
LARGEST_EXACT_INTEGER = 2.0**53
DAY = 86_400e6  # microseconds


@dataclass(frozen=True)
class Column:
    """What a fitted model remembers about one column.

    Numbers stay as they are, and dates and durations become microseconds. A category becomes its
    position in ``categories``, and a new one becomes ``len(categories)``. An ordered category, or
    ordinal, becomes its position too, and is then cut like a number. A missing value is NaN.
    """

    name: str
    kind: Kind = "number"
    categories: tuple[Any, ...] = ()
    timezone: tzinfo | None = None
    empty: bool = False  # in training. It is never split on, so it may hold anything later.
    whole_days: bool = False  # no training date had a time, so later dates count by their day
    # The share of the rows whose category occurs once. It estimates the chance that the next
    # row's category is new (Good and Turing), which is 1 for an ID.
    unique_share: float = field(default=0.0, compare=False)

    @classmethod
    def learn(cls, name: str, cells: pd.Series, *, strict: bool = True) -> "Column":
        """Describe a training column. Unless ``strict``, no text is doubted."""
        if is_blank(cells):
            return cls(name, empty=True)
        if is_declared(cells) and cells.cat.ordered:
            return cls(name, "ordinal", tuple(cells.cat.categories.tolist()))
        cells = with_iso_dates(cells)
        kind = kind_of(name, cells)
        if kind == "date":
            dates = as_dates(cells).dropna()
            whole_days = dates.dt.tz is None and dates.equals(dates.dt.normalize())
            return cls(name, kind, timezone=dates.dt.tz, whole_days=whole_days)
        if kind != "category":
            return cls(name, kind)
        if strict and is_text(cells):
            check_text(cells)
        counts = count_categories(cells)
        unique_share = list(counts.values()).count(1) / counts.total()
        return cls(name, kind, tuple(counts), unique_share=unique_share)

    def encode(self, cells: pd.Series) -> np.ndarray:
        """Turn the cells into float64, shape (rows,)."""
        if self.kind in ("category", "ordinal"):
            return self._codes(cells)
        if self.empty or is_blank(cells):
            return np.full(len(cells), np.nan)
        if self.kind == "date":
            cells = with_iso_dates(cells)
        if kind_of(self.name, cells) != self.kind:
            raise ValueError(
                f"Column {self.name!r} held {self.kind} values in training, but now holds "
                f"{cells.dropna().tolist()[0]!r} ({cells.dtype}). Read both tables in the same "
                "way, as tk.read_table does."
            )
        if self.kind == "number":
            values = cells.to_numpy(dtype=np.float64, na_value=np.nan)
        else:
            values = self._microseconds(cells)
        check_exact(self.name, cells, values)
        return np.floor(values / DAY) * DAY if self.whole_days else values

    def decode(self, values: np.ndarray) -> Any:
        """The cells that are nearest to these encoded values, none of which may be NaN."""
        if self.kind == "number":
            return values
        if self.kind in ("category", "ordinal"):
            codes = np.rint(values).astype(int).clip(0, len(self.categories) - 1)
            return pd.Categorical.from_codes(codes, list(self.categories), self.kind == "ordinal")
        if self.kind == "duration":
            return values.astype("timedelta64[us]")
        ticks = np.rint(values / DAY) * DAY if self.whole_days else values
        dates = pd.DatetimeIndex(ticks.astype("datetime64[us]"))
        return dates.tz_localize("UTC").tz_convert(self.timezone)

    def show(self, value: float) -> str:
        """Write an encoded value or threshold as a user would, so that ``<=`` stays exact."""
        if self.kind == "number":
            return repr(float(value)).removesuffix(".0")
        ticks = int(np.floor(value))
        if self.kind in ("category", "ordinal"):
            return str(self.categories[min(max(ticks, 0), len(self.categories) - 1)])
        if self.kind == "duration":
            return str(pd.Timedelta(np.timedelta64(ticks, "us")))
        moment = pd.Timestamp(np.datetime64(ticks, "us"))
        if self.timezone is not None:
            return str(moment.tz_localize("UTC").tz_convert(self.timezone))
        return str(moment.normalize() if self.whole_days else moment).removesuffix(" 00:00:00")

    def _codes(self, cells: pd.Series) -> np.ndarray:
        codes = find_codes(cells, self.categories)
        is_new = codes == NEW
        if n_new := int(is_new.sum()):
            new = examples(cells[is_new].drop_duplicates().tolist())
            fault = (
                f"Column {self.name!r} holds {new}, but in training it held "
                f"{examples(list(self.categories))}."
            )
            if self.kind == "ordinal":
                raise ValueError(
                    f"{fault} A new value has no place in that order. Correct it, or give both "
                    "tables the same ordered categories."
                )
            # One new value is ordinary, and so are many in a column of names.
            if n_new > 1 and codes.max() < 0 and self.unique_share**n_new < 0.001:
                warn(
                    f"{fault} Every value is new, so the model cannot use this column. Is it "
                    "written as it was in training?"
                )
        return np.select([is_new, codes == MISSING], [len(self.categories), np.nan], codes)

    def _microseconds(self, cells: pd.Series) -> np.ndarray:
        if self.kind == "duration":
            if infer_dtype(cells.dropna()) == "time":  # a time of day is the time since midnight
                cells = cells.map(str, na_action="ignore")
            ticks = pd.to_timedelta(cells).to_numpy(dtype="timedelta64[us]")
        else:
            dates = as_dates(cells)
            if (dates.dt.tz is None) != (self.timezone is None):
                raise ValueError(
                    f"Column {self.name!r} has a time zone in only one of the training table and "
                    "this one. Give both the same with .dt.tz_localize()."
                )
            ticks = dates.to_numpy(dtype="datetime64[us]")
        return np.where(np.isnat(ticks), np.nan, ticks.astype(np.int64))


def kind_of(name: str, cells: pd.Series) -> Kind:
    """Decide what a column holds."""
    found = infer_dtype(cells.dropna() if cells.dtype == object else cells)
    if found in KINDS:
        return KINDS[found]
    if found == "complex":
        raise ValueError(f"Complex data not supported: column {name!r} holds complex numbers.")
    types = sorted({type(cell).__name__ for cell in cells.dropna()})
    fault = f"Column {name!r} holds values of type {' and '.join(types)}."
    if "str" not in types:
        raise TypeError(
            f"{fault} Every cell of the argument must be a string, a number or a date, with one "
            "kind in each column."
        )
    texts = [cell for cell in cells.unique() if isinstance(cell, str)]
    raise ValueError(
        f"{fault} Its text includes {examples(texts)}. {READ_TABLE} If they are all categories, "
        "say so with .astype('string').astype('category')."
    )


def is_text(cells: pd.Series) -> bool:
    return infer_dtype(cells.dropna() if cells.dtype == object else cells) == "string"


def is_blank(cells: pd.Series) -> bool:
    """Whether every cell is missing or holds only spaces."""
    filled = cells.dropna()
    return all(
        isinstance(cell, str) and not tidy(cell) for part in (filled[:1], filled) for cell in part
    )


def with_iso_dates(cells: pd.Series) -> pd.Series:
    """The cells, as dates if they are all ISO 8601 text."""
    dates = iso_dates(cells) if is_text(cells) else None
    return cells if dates is None else dates


def as_dates(cells: pd.Series) -> pd.Series:
    """Give periods and Python dates pandas' datetime dtype."""
    if isinstance(cells.dtype, pd.PeriodDtype):
        return cells.dt.to_timestamp()
    zones = (
        {getattr(cell, "tzinfo", None) for cell in cells.dropna()} if cells.dtype == object else ()
    )
    if len(zones) > 1 and None in zones:
        raise some_time_zones(cells)
    return pd.to_datetime(cells, utc=len(zones) > 1)


def check_exact(name: str, cells: pd.Series, values: np.ndarray) -> None:
    """Refuse infinities, and distinct cells that float64 has made equal."""
    if np.isinf(values).any():
        raise ValueError(
            f"Column {name!r} holds infinity, first at position {np.isinf(values).argmax()}. "
            "Correct it. In a feature, .replace([np.inf, -np.inf], np.nan) makes it missing."
        )
    may_merge = cells.dtype.kind not in "iu" or np.nanmax(np.abs(values)) >= LARGEST_EXACT_INTEGER
    if cells.dtype.kind != "f" and may_merge and cells.nunique() > pd.Series(values).nunique():
        raise ValueError(
            f"Column {name!r} has distinct values that are too close for float64 to tell apart. "
            "Subtract its minimum first, or round dates to microseconds with .dt.round('us')."
        )
