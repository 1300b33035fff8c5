"""The rows: is each one an example, and does it have its own label?"""

import re

import numpy as np
import pandas as pd

from treekit.columns.misread.mends import FEW, misread

FOOTER = re.compile(
    r"\s*((grand )?totals?|sum|average|mean|合计|总计|平均值?)[:\s]*|\s*(source|note)s?:.*", re.I
)


def check_footer(cells: pd.Series) -> None:
    """Refuse a last row that alone says 'Total', 'Average' or 'Source: ...' in this column."""
    last = cells.iloc[-1]
    if len(cells) <= FEW or not isinstance(last, str) or cells.dtype == "category":
        return
    if FOOTER.fullmatch(last) and cells.isin([last]).sum() == 1:
        raise misread(
            f"Only the last row holds {last!r} in column {cells.name!r}. It looks like a row of "
            "totals or a footnote, not an example to learn from.",
            {
                "Mend it with": "df = df.iloc[:-1]",
                "If it is an example": f"df = df.astype({{{cells.name!r}: 'category'}})",
            },
        )


def check_total_row(values: np.ndarray, numeric: np.ndarray, names: list[str]) -> None:
    """Refuse a last row that is the sum of the others. ``values`` has shape (rows, columns)."""
    if len(values) <= FEW:
        return
    last = np.where(numeric, values[-1], np.nan)
    # A total dwarfs the rows above it, so an ordinary table is spared the sums.
    large = np.flatnonzero(np.abs(last) > np.nansum(np.abs(values[:4]), axis=0))
    needed = max(1, np.isfinite(last).sum() / 2)
    if len(large) < needed:
        return
    above = np.nan_to_num(values[:-1, large])
    is_sum = np.isclose(above.sum(axis=0), last[large], rtol=1e-6, atol=0)
    is_sum &= np.count_nonzero(above, axis=0) >= FEW
    is_sum &= np.abs(last[large]) > 2 * np.abs(above).max(axis=0)
    if is_sum.sum() >= needed:
        raise misread(
            f"In column {names[large[is_sum.argmax()]]!r} the last row is the sum of the rows "
            "above it. It is a row of totals, not an example to learn from.",
            {"Mend it with": "df = df.iloc[:-1]"},
        )
