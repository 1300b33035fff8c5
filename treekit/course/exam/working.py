"""Exact arithmetic, and how it is written on a paper and in its key."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from treekit.course import language


def _(text: str, /, **values: Any) -> str:
    """The text in the spoken language, with its numbers written as on the paper."""
    return language._(text, **{name: show(value) for name, value in values.items()})


def step(label: str, calculation: str, value: Any) -> str:
    """One line of working."""
    return _("{label}: {sum} = {value}.", label=label, sum=calculation, value=value)


def mean(values: Sequence[int | Fraction]) -> Fraction:
    return Fraction(sum(values), len(values))


def tenths(values: Iterable[int]) -> list[Fraction]:
    return [Fraction(value, 10) for value in values]


def show(value: Any) -> str:
    """A number as a short decimal where that is exact and a fraction where not, or a list."""
    if isinstance(value, list):
        return ", ".join(map(show, value))
    if not isinstance(value, int | Fraction):
        return str(value)
    exact = f"{float(value):.10g}" if (value * 10_000).denominator == 1 else str(value)
    return exact.replace("-", "−")


def term(value: int | Fraction) -> str:
    """A number that can stand inside a longer calculation."""
    return f"({show(value)})" if value < 0 or "/" in show(value) else show(value)


def added(values: Iterable[int | Fraction]) -> str:
    return " + ".join(map(term, values))


def squares(values: Iterable[int | Fraction]) -> str:
    return " + ".join(f"{term(value)}²" for value in values)


def dot(a: Iterable[int | Fraction], b: Iterable[int | Fraction]) -> str:
    return " + ".join(f"{term(x)} × {term(y)}" for x, y in zip(a, b, strict=True))
