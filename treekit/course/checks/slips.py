"""Ways in which a wrong result can be related to the right one, whatever the exercise."""

from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from treekit.course.checks.compare import form, leaves, plain, same
from treekit.course.checks.edits import CUT_LABELS
from treekit.course.language import _

PERCENT = "That looks like a percentage. Give a share between 0 and 1."
OPPOSITE = "That is the opposite share: 1 minus the right one. For example, accuracy is 1 - error."
SIGN = "The sign is the wrong way round."
SQUARE = "That is the square of the result."
ROOT = "That is the square root of the result."
INVERSE = "That is 1 divided by the result."
REVERSED = "The right values are there, in reverse order."


def _numbers(value: Any) -> np.ndarray:
    return np.array(value, dtype=float)


def _is_cut(got: Any, wanted: Any) -> bool:
    pairs = zip(leaves(got), leaves(wanted), strict=True)
    return np.shape(got) == np.shape(wanted) and all(
        a == b or (a != "" and str(b).startswith(a)) for a, b in pairs
    )


def _is_rounded(got: Any, wanted: Any) -> bool:
    return any(same(got, _numbers(wanted).round(digits)) for digits in range(9))


# Each takes what a function gave and what was wanted, as lists and Python's numbers.
RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "The results are right, but turned into text.": lambda got, wanted: (
        got == np.array(wanted).astype(str).tolist()
    ),
    CUT_LABELS: _is_cut,
    "The results have lost their fractions. `int`, `//` and arrays of whole numbers can do that.": (
        lambda got, wanted: same(got, np.trunc(_numbers(wanted) + 1e-12))
    ),
    "The results are the right ones, rounded. Give them in full.": _is_rounded,
    "The results are very close, but not exact. Is a small number added to avoid a 0?": (
        lambda got, wanted: same(got, wanted, 1e-4)
    ),
    OPPOSITE: lambda got, wanted: same(got, 1 - _numbers(wanted)),
    SIGN: lambda got, wanted: same(got, -_numbers(wanted)),
    PERCENT: lambda got, wanted: same(got, 100 * _numbers(wanted)),
    "Every result is 1 too high.": lambda got, wanted: same(got, _numbers(wanted) + 1),
    "Every result is 1 too low.": lambda got, wanted: same(got, _numbers(wanted) - 1),
    REVERSED: lambda got, wanted: same(got, wanted[::-1]),
    "Rows and columns are swapped.": lambda got, wanted: same(got, np.transpose(wanted)),
    "The right values are there, but in another shape.": lambda got, wanted: same(
        leaves(got), leaves(wanted)
    ),
    "The right values are there, but in another order.": lambda got, wanted: same(
        sorted(got), sorted(wanted)
    ),
    "The last entry is missing.": lambda got, wanted: same(got, wanted[:-1]),
    "The first entry is missing.": lambda got, wanted: same(got, wanted[1:]),
    "There is one entry too many, at the end.": lambda got, wanted: same(got[:-1], wanted),
    "There is one entry too many, at the start.": lambda got, wanted: same(got[1:], wanted),
    "The result is there, but other things are returned with it.": lambda got, wanted: (
        len(got) in (2, 3) and form(got[0]) == form(wanted) and any(same(g, wanted) for g in got)
    ),
    "In every result the first of the two values is right. The fault is in the second.": (
        lambda got, wanted: len(got) == len(wanted) == 2 and same(got[0], wanted[0])
    ),
    "In every result the second of the two values is right. The fault is in the first.": (
        lambda got, wanted: len(got) == len(wanted) == 2 and same(got[1], wanted[1])
    ),
}


def relation(
    got: Sequence[Any], wanted: Sequence[Any], particular: Mapping[str, Callable[[Any, Any], bool]]
) -> str:
    """How a function's results are related to the right ones, if that holds on every input."""
    both = zip(got, wanted, strict=True)
    pairs = [(plain(a), plain(b)) for a, b in both if a is not None or b is not None]
    if all(same(*pair) for pair in pairs):
        return ""
    # The general relations would read a dict as its keys.
    general = {} if any(isinstance(right, Mapping) for right in wanted) else RELATIONS
    for advice, holds in [*particular.items(), *general.items()]:
        if all(is_true(holds, *pair) for pair in pairs):
            return advice
    return ""


def is_true(holds: Callable[[Any, Any], bool], got: Any, wanted: Any) -> bool:
    """Whether a relation holds. It does not if the values have a form that it cannot test."""
    try:
        return holds(got, wanted)
    except Exception:
        return False


def wrong_form(got: Any, wanted: Any) -> str:
    """What is wrong with the kind or size of one result."""
    got, wanted = plain(got), plain(wanted)
    if form(got) != form(wanted) and not isinstance(wanted, set):
        return _(
            "Here the result should be {wanted}, and yours is {got}.",
            wanted=form(wanted),
            got=form(got),
        )
    if isinstance(wanted, list) and len(got) != len(wanted):
        return _(
            "Here the result should have length {wanted}, and yours has {got}.",
            wanted=len(wanted),
            got=len(got),
        )
    if _has_nan(got) and not _has_nan(wanted):
        return "nan can come from 0 / 0, 0 * log(0), or the mean of no values."
    return ""


def _has_nan(value: Any) -> bool:
    return any(isinstance(leaf, Real) and leaf != leaf for leaf in leaves(value))


def is_rounding_of(got: Any, value: Any) -> bool:
    """Whether typed numbers are these, rounded. One significant digit would fit too many values."""
    if isinstance(value, Mapping):
        got, value = [got[key] for key in value], list(value.values())
    exact = _numbers(value)
    return any(
        same(got, exact.round(digits)) and abs(exact).max() * 10**digits >= 10
        for digits in range(9)
    )


def typed_slip(got: Any, wanted: Any, tolerance: float) -> str:
    """Advice for one typed value that may be right but for the way it is written."""
    if form(got) != form(wanted) and not isinstance(wanted, set):
        return _("It should be {wanted}, and yours is {got}.", wanted=form(wanted), got=form(got))
    if isinstance(wanted, float):
        if abs(wanted) < 1 < abs(got) <= 100 and same(got / 100, wanted, tolerance):
            return PERCENT
        if got != 0 and any(got == round(wanted, digits) for digits in range(1, 9)):
            return "If you rounded, give more decimal places."
        if same(-got, wanted, tolerance):
            return SIGN
        if 0 <= wanted <= 1 and same(1 - got, wanted, min(tolerance, abs(wanted - 0.5))):
            return OPPOSITE
        if abs(wanted) > 10 * tolerance:
            scaled = {SQUARE: wanted**2, ROOT: abs(wanted) ** 0.5, INVERSE: 1 / wanted}
            return next((a for a, value in scaled.items() if same(got, value, tolerance)), "")
    return ""
