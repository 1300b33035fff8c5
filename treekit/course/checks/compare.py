"""Compare answers by what they hold, whatever container they come in."""

import dataclasses
import math
import reprlib
import sys
from collections.abc import KeysView, Mapping, Sequence, Set, ValuesView
from numbers import Real
from typing import Any

import numpy as np

from treekit.course.language import _


def is_pandas(value: Any, kind: str) -> bool:
    """Whether a value is a 'Series', an 'Index' or a 'DataFrame', without importing pandas."""
    return isinstance(value, getattr(sys.modules.get("pandas"), kind, ()))


@reprlib.recursive_repr()  # a list that holds itself has '...' in that place
def plain(value: Any) -> Any:
    """Turn arrays, Series, tuples and dataclasses into lists, and NumPy scalars into Python's."""
    if is_pandas(value, "DataFrame"):
        value = value.to_numpy()
    if hasattr(value, "tolist") and not isinstance(value, type):
        value = value.tolist()
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    if isinstance(value, Mapping):
        return {plain(k) if np.isscalar(k) else k: plain(v) for k, v in value.items()}
    if isinstance(value, Sequence | KeysView | ValuesView) and not isinstance(value, str):
        return [plain(item) for item in value]
    return value


def same(got: Any, wanted: Any, tolerance: float = 1e-9) -> bool:
    """Whether two answers agree. If ``wanted`` is a set, order does not matter.

    Examples
    --------
    >>> same(np.array([0.1 + 0.2, 1]), (0.3, 1)), same([0.3], 0.3)
    (True, False)
    """
    if isinstance(wanted, Mapping):
        got = dict(got) if is_pandas(got, "Series") else got
        return (
            isinstance(got, Mapping)
            and set(got) == set(wanted)
            and all(same(got[key], wanted[key], tolerance) for key in wanted)
        )
    if isinstance(wanted, Set):
        got = plain(list(got) if isinstance(got, Set) else got)
        return (
            isinstance(got, list)
            and len(got) == len(wanted)
            and all(any(same(item, member, tolerance) for item in got) for member in wanted)
        )
    if isinstance(wanted, list | tuple):
        # Open one level only, so that a Series or a set further in is still known for what it is.
        got = got if isinstance(got, list | tuple) else plain(got)
        return (
            isinstance(got, list | tuple)
            and len(got) == len(wanted)
            and all(same(a, b, tolerance) for a, b in zip(got, wanted, strict=True))
        )
    got, wanted = plain(got), plain(wanted)
    if isinstance(wanted, list):
        return same(got, wanted, tolerance)
    if isinstance(got, Real) and isinstance(wanted, Real):
        both_nan = got != got and wanted != wanted
        # The extra 1e-12 lets 0.38 pass for 0.375 at a tolerance of 0.005.
        return both_nan or math.isclose(got, wanted, rel_tol=1e-12, abs_tol=tolerance + 1e-12)
    return (got == wanted) is True


def leaves(value: Any) -> list[Any]:
    """Every single value inside a nest of containers."""
    value = plain(value)
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [leaf for item in items for leaf in leaves(item)]
    return [value]


def form(value: Any) -> str:
    """Say what kind of thing a value is, without saying what it holds."""
    value = plain(value)
    if isinstance(value, bool):
        return _("True or False")
    if isinstance(value, Real):
        return _("a number")
    if isinstance(value, str):
        return _("text in quotes")
    if isinstance(value, list):
        return _("a list, tuple or array")
    if callable(value):
        return _("a function")
    return "None" if value is None else _("a {type}", type=type(value).__name__)
