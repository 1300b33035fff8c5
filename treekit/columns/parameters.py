"""Checks of parameters, with messages that name the parameter and what it may be."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np

MOST_TREES = 10**6


def check_integer(name: str, value: Any, low: int, *, optional: bool = False) -> None:
    """Require a whole number of at least ``low``, or None if it is optional."""
    if optional and value is None:
        return
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < low:
        or_none = ", or None" if optional else ""
        raise ValueError(
            f"{name} must be a whole number of at least {low}{or_none}, not {value!r}."
        )


def check_number(
    name: str, value: Any, low: float, high: float = math.inf, *, above: bool = False
) -> None:
    """Require a finite number from ``low`` to ``high``. With ``above``, ``low`` is excluded."""
    is_number = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    if not is_number or not low <= value <= high or (above and value == low):
        lower = f"above {low}" if above else f"of at least {low}"
        upper = f" and at most {high}" if high < math.inf else ""
        raise ValueError(f"{name} must be a number {lower}{upper}, not {value!r}.")


def check_n_estimators(n_estimators: Any, name: str = "n_estimators") -> None:
    """Require a number of trees, or of boosting stages, that a computer can grow and hold."""
    check_integer(name, n_estimators, 1)
    if n_estimators > MOST_TREES:
        raise ValueError(
            f"{name} must be at most {MOST_TREES:,}, not {n_estimators:,}. So many trees "
            "would not fit in memory. A few hundred are usually enough."
        )


def check_choice(name: str, value: Any, choices: Collection[Any]) -> None:
    """Require one of a few values."""
    if not (value is None or np.isscalar(value)) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def count_features(max_features: Any, n_features: int) -> int:
    """How many features ``max_features`` asks for at each node."""
    if max_features is None:
        return n_features
    if isinstance(max_features, str) and max_features in ("sqrt", "log2"):
        return max(1, round((math.sqrt if max_features == "sqrt" else math.log2)(n_features)))
    if isinstance(max_features, Integral):
        if not isinstance(max_features, bool) and 1 <= int(max_features) <= n_features:
            return int(max_features)
    elif isinstance(max_features, Real) and 0 < float(max_features) <= 1:
        return max(1, int(float(max_features) * n_features))
    raise ValueError(
        f"max_features must be 'sqrt', 'log2', None, a whole number from 1 to {n_features} "
        f"or a fraction above 0 and at most 1, not {max_features!r}."
    )


def make_rng(random_state: Any) -> np.random.Generator:
    """A generator from None, a seed, a Generator or a RandomState."""
    if isinstance(random_state, np.random.RandomState):
        random_state = random_state.randint(2**31 - 1)
    if not isinstance(random_state, np.random.Generator):
        check_integer("random_state", random_state, 0, optional=True)
    return np.random.default_rng(random_state)
