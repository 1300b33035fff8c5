"""Is each row an example to learn from?"""

from collections.abc import Hashable, Iterator

import numpy as np
import pandas as pd

from treekit.columns.footers import FOOTER
from treekit.columns.refusal import FEW, Refusal

FOOTER_ROWS = 3


def stray_rows(df: pd.DataFrame, target: Hashable) -> Iterator[tuple[np.ndarray, Refusal]]:
    """Each kind of row that is not an example: a mask of shape (rows,), and what to say."""
    name, position = df.columns[0], np.arange(len(df))
    is_header = np.logical_and.reduce([df[label].isin([label]) for label in df])
    if is_header.any() and len(str(name)) > 1:
        fault = "The header comes again among the rows. That happens when files are joined."
        yield is_header, Refusal(fault, {"To fix it": "df = df[df.ne(df.columns).any(axis=1)]"})
    if len(df) <= FEW:
        return
    for row in position[-FOOTER_ROWS:]:
        if sign := footer_sign(df.iloc[: row + 1], target):
            label = df.index[row : row + 1].tolist()
            fix = f"df.drop(index={label})" if df.index.is_unique else f"df.iloc[:{row}]"
            fault = f"Row {label[0]!r} looks like a row of totals or a footnote: {sign[1]}."
            fixes = {
                "To drop it": f"df = {fix}",
                "If it is an example": f"df = df.astype({{{sign[0]!r}: 'category'}})",
            }
            yield (
                position == row,
                Refusal(fault, fixes if sign[0] else {"To drop it": f"df = {fix}"}),
            )


def footer_sign(df: pd.DataFrame, target: Hashable) -> tuple[Hashable, str] | None:
    """Why the last row is a footer, after the column that holds the word, if a word shows it."""
    for name in (df.columns[0], target):
        cells, last = df[name], df[name].iloc[-1]
        if (
            isinstance(last, str)
            and FOOTER.fullmatch(last)
            and cells.dtype != "category"
            and cells.isin([last]).sum() == 1
        ):
            return name, f"no row above it holds {last!r}"
    numbers = df.select_dtypes(["integer", "floating"], exclude="timedelta")
    values = numbers.to_numpy(dtype=float, na_value=np.nan)
    values = np.where(np.isfinite(values), values, 0)
    above, last = values[:-1], values[-1]
    is_sum = np.isclose(above.sum(axis=0), last, rtol=1e-6, atol=0)
    is_sum &= np.count_nonzero(above, axis=0) >= FEW
    is_sum &= np.abs(last) > 2 * np.abs(above).max(axis=0)
    if is_sum.sum() >= max(1, np.count_nonzero(last) / 2):
        return None, f"in column {numbers.columns[is_sum.argmax()]!r} it is the sum of the others"
    return None
