"""Rows of totals and footnotes: at the end of a whole table, or anywhere among training rows."""

import re
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from treekit.columns.refusal import FEW
from treekit.columns.schema import as_frame
from treekit.warning import warn

FOOTER = re.compile(
    r"\s*((grand )?totals?|sum|average|mean|合计|总计|平均值?)[:\s]*|\s*(source|note)s?:.*", re.I
)
GRADES = ("average", "mean", "sum")  # may be categories, so only a long table's last row counts
FOOTER_ROWS = 5  # how far from the end to look


def last_footer(table: pd.DataFrame, *names: Hashable) -> tuple[int, str] | None:
    """The position of the first footer among the last rows, and what shows it.

    A word counts in the first column and in those named. Numbers count if they are exact sums.
    """
    for row in range(max(2, len(table) - FOOTER_ROWS), len(table)):
        word = lone_word(table[[table.columns[0], *names]], row)
        if word and (word.lower() not in GRADES or FEW <= row == len(table) - 1):
            return row, f"it alone says {word!r}"
        if table.shape[1] > 2 and table.iloc[row:, 1:].isin([""]).all(axis=None):
            rest = table.iloc[:row, 1:].isin([""]).all(axis="columns")
            return None if rest.any() else (row, "it has only one cell")
        values = table.iloc[: row + 1].select_dtypes(["integer", "floating"], exclude="timedelta")
        sums = [name for name, cells in values.items() if is_total(cells, row, most=1.001)]
        if len(sums) >= max(1, values.iloc[row].fillna(0).ne(0).sum() / 2):
            return row, f"in column {sums[0]!r} it is the sum of the rows above"
    return None


def lone_word(table: pd.DataFrame, row: int) -> str | None:
    """A word such as 'Total' that only this row has. A declared category does not count."""
    for _, cells in table.items():
        word = cells.iloc[row]
        is_footer = isinstance(word, str) and FOOTER.fullmatch(word) and cells.dtype != "category"
        if is_footer and cells.isin([word]).sum() == 1:
            return str(word)
    return None


def is_total(cells: Any, row: int, most: float = np.inf) -> bool:
    """Whether this row dwarfs each of the others, and is from 1 to ``most`` times their sum."""
    values = np.nan_to_num(pd.Series(cells).to_numpy(float, na_value=np.nan), posinf=0, neginf=0)
    size, others = abs(values[row]), np.delete(values, row)
    if np.count_nonzero(others) < FEW or size < FEW / 4 * np.abs(others).max():
        return False
    total = abs(others.sum())
    return bool(size / most <= total <= size / 0.999)  # it may have been rounded


def check_total(X: Any, target: np.ndarray) -> None:
    """Doubt a target as large as all the rest together. That one row can ruin a regressor."""
    row = int(np.abs(target).argmax())
    if is_total(np.abs(target), row):
        sign = f"y holds {target[row]:,.10g} at position {row}, as much as all its other values."
        doubt(X, row, sign, "predict np.log1p(y)", sure=is_total(target, row, most=1.001))


def check_footer(X: Any, classes: np.ndarray, codes: np.ndarray) -> None:
    """Doubt a class such as 'Total' that only one row has."""
    for code in np.flatnonzero(np.bincount(codes) == 1) if len(codes) > FEW else ():
        if FOOTER.fullmatch(classes[code]):
            row = int(np.argmax(codes == code))
            sign = f"Only the row at position {row} has the label {str(classes[code])!r}."
            doubt(X, row, sign, "use y.astype('category')", sure=False)


def doubt(X: Any, row: int, sign: str, way_out: str, *, sure: bool) -> None:
    """Refuse a row if its features also show a footer. One sign alone may be a real example."""
    table = pd.DataFrame() if X is None else as_frame(X)
    totals = [is_total(cells, row) for _, cells in table.select_dtypes("number").items()]
    empty = table.shape[1] > 1 and table.iloc[row].isna().all()
    if sure or empty or lone_word(table, row) or sum(totals) >= max(1, len(totals) / 2):
        raise ValueError(
            f"{sign} It looks like a row of totals or a footnote. Drop it, as tk.read_table does. "
            f"If it is a real example, {way_out}."
        )
    warn(f"{sign} Is it a row of totals or a footnote? If so, drop it.")
