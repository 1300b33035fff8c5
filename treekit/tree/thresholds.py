"""Where a cut falls between two neighbouring values."""

import numpy as np
from numpy.typing import ArrayLike

POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # all exact in float64


def midpoint(low: ArrayLike, high: ArrayLike) -> np.ndarray:
    """Halfway between ``low`` and ``high``, or ``low`` where rounding leaves nothing between.

    Floats put the middle of 0.1 and 0.2 at 0.15000000000000002. A midpoint that is a short decimal
    but for such rounding becomes that decimal, so the rule that is printed is the rule in use.

    Examples
    --------
    >>> midpoint([0.1, 1.0000000000000002], [0.2, 1.0000000000000004]).tolist()
    [0.15, 1.0000000000000002]
    """
    low, high = np.asarray(low, dtype=float), np.asarray(high, dtype=float)
    middle = low / 2 + high / 2  # low + high could overflow
    size: np.ndarray = np.maximum(np.abs(low), np.abs(high))
    # One step a line, because mypy takes minutes to check NumPy calls that are nested deeply.
    moderate: np.ndarray = np.fmin(size, 1e12).clip(min=1e-300)
    decimals: np.ndarray = 12 - np.log10(moderate)
    scale: np.ndarray = POWERS_OF_TEN.take(decimals.astype(int), mode="clip")
    short = np.rint(middle * scale) / scale
    is_rounding: np.ndarray = np.abs(short - middle) <= 3e-16 * size
    middle = np.where(is_rounding & (low < short), short, middle)
    return np.where((low <= middle) & (middle < high), middle + 0.0, low)
