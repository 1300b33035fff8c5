"""One exam question, and its kind: a function that takes a ``Random`` and draws the numbers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Any

Table = dict[str, Sequence[Any]]


@dataclass
class Question:
    """``tables`` hold the given numbers, a line per key. ``parts`` maps each task to its answer.

    An answer is a number, a list of numbers, or one of the ``letters``. Those stand for the
    ``choices``, if there are any.
    """

    text: str
    tables: list[Table]
    parts: dict[str, Any]
    working: list[str]
    letters: str = "AB"
    choices: Sequence[str] = ()


@dataclass(frozen=True)
class Kind:
    name: str
    lesson: int
    draw: Callable[[Random], Question]
    has_numbers: bool = True


def kind(lesson: int) -> Callable[[Callable[[Random], Question]], Kind]:
    return lambda draw: Kind(draw.__name__, lesson, draw)


class Redraw(Exception):
    """The numbers give a tie, awkward arithmetic, or a shortcut that other papers lack."""


def redraw_if(unfit: object) -> None:
    if unfit:
        raise Redraw


def deal(rng: Random, total: int, n: int) -> list[int]:
    """n counts, each at least 1, that add up to the total."""
    cuts = [0, *sorted(rng.sample(range(1, total), n - 1)), total]
    return [high - low for low, high in pairwise(cuts)]


def shuffled(rng: Random, items: Iterable[Any]) -> list[Any]:
    listed = list(items)
    rng.shuffle(listed)
    return listed


def only_best(scores: dict[Any, Any], best: Callable = min) -> Any:
    """The key with the best score. A tie is drawn again."""
    winners = [key for key, score in scores.items() if score == best(scores.values())]
    redraw_if(len(winners) > 1)
    return winners[0]
