"""Check a user's table, and turn it into the arrays of the core."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from treekit.columns.schema import Columns
from treekit.columns.targets import encode_classes


@dataclass
class Training:
    """A checked table: X is float64 (rows, features), and y is each row's place in ``classes``."""

    columns: Columns
    X: np.ndarray
    classes: np.ndarray
    y: np.ndarray

    @classmethod
    def encode(cls, X: Any, y: ArrayLike, caller: str) -> "Training":
        columns, values = Columns.learn(X, strict=False)
        columns.require_numbers(values, caller)
        return cls(columns, values, *encode_classes(X, y, len(values), strict=False))
