"""Whether two things that are paired by position list their rows in the same order."""

from typing import Any

import numpy as np
import pandas as pd


def check_aligned(X: Any, y: Any, names: tuple[str, str] = ("X", "y")) -> None:
    """Refuse a y whose index lists X's rows in another order. Rows are paired by position."""
    if not all(isinstance(table, pd.DataFrame | pd.Series) for table in (X, y)):
        return
    rows, labelled = X.index, y.index
    if len(rows) != len(labelled) or rows.nlevels != labelled.nlevels or rows.equals(labelled):
        return
    if np.array_equal(*np.sort(rows.append(labelled).factorize()[0].reshape(2, -1))):
        first, second = names
        raise ValueError(
            f"{first} and {second} have the same index in different orders, so one of them was "
            "sorted or shuffled alone. Each row would be paired with another row's value. "
            + f"To fix it, pass {second}.loc[{first}.index]. " * rows.is_unique
            + f"If the order is meant, pass {second}.to_numpy()."
        )
