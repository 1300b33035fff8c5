"""Checks for the exercises of lesson 24: the flights project."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from treekit.course.checks.kinds import Example, Function

# Each proposed column: whether it leaks, and a question for a student who has judged it wrongly.
COLUMNS = {
    "weekday": (False, "Is the day of the week in doubt on the morning of the flight?"),
    "air_time": (True, "When is the time in the air known?"),
    "late_yesterday": (False, "By this morning, have yesterday's flights landed?"),
    "late_today": (True, "In the morning, how many of today's flights have landed?"),
    "flights_planned": (False, "When is the timetable published?"),
    "carrier_year": (True, "In March, which of the year's flights can be counted?"),
}


def judge_leaks(answer: Any) -> str | None:
    if isinstance(answer, str):
        return "Give a set of names, in curly brackets, and not one piece of text."
    named = {name.strip().lower() for name in answer}
    if unknown := sorted(named - set(COLUMNS)):
        return f"{unknown[0]!r} is not in the table. Choose from {', '.join(COLUMNS)}."
    for name, (leaks, question) in COLUMNS.items():
        if leaks != (name in named):
            return f"Look again at {name}. {question}"
    return None


def calendars(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    for few in ([1, 2], [1, 2, 3], [2, 1, 2], [3, 5, 9], [4, 4]):
        yield (np.array(few),)
    for n in range(4, 24):
        months = rng.integers(1, 7, n)
        yield (np.sort(months) if n % 2 else months,)


def time_folds(
    month: np.ndarray,
    *,
    trains: Callable[..., np.ndarray] = np.less,
    validates: Callable[..., np.ndarray] = np.equal,
    first: int = 1,
) -> list[tuple[np.ndarray, np.ndarray]]:
    return [(trains(month, m), validates(month, m)) for m in np.unique(month)[first:]]


def diaries(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield np.array([1, 2]), np.array([True, False])
    yield np.array([1, 1, 2, 3]), np.array([True, False, False, True])
    yield np.array([1, 3]), np.array([True, False])
    yield np.array([2, 1, 1]), np.array([False, True, True])
    for n in range(4, 24):
        day = rng.integers(1, 8, n)
        yield np.sort(day) if n % 2 else day, rng.random(n) < 0.4


def late_yesterday(
    day: np.ndarray,
    late: np.ndarray,
    *,
    counted: Callable[..., np.ndarray] = lambda day, today: day == today - 1,
    summary: Callable[..., Any] = np.mean,
    unknown: float = np.nan,
) -> np.ndarray:
    groups = (late[counted(day, today)] for today in day)
    return np.array([summary(group) if len(group) else unknown for group in groups], dtype=float)


def warning_rates(rng: np.random.Generator) -> Iterator[tuple[float, float, float, int]]:
    yield from [(0.1, 1.0, 1.0, 5), (0.1, 0.5, 0.25, 5), (0.2, 0.5, 0.1, 2)]
    for _ in range(12):
        share, recall, precision = rng.uniform([0.02, 0.1, 0.2], [0.15, 1, 1]).round(2).tolist()
        yield share, recall, precision, int(rng.integers(2, 20))


CHECKS = {
    "leaking_columns": Example(judge_leaks),
    "time_folds": Function(
        time_folds,
        calendars,
        mistakes={
            "In that result, the validation month is among the training rows too.": (
                partial(time_folds, trains=np.less_equal)
            ),
            "In that result, later months are among the training rows.": (
                partial(time_folds, trains=np.not_equal)
            ),
            "That result trains on the one month before. Use every earlier month.": (
                partial(time_folds, trains=lambda month, m: month == m - 1)
            ),
            "That result validates on all the later months too. Use one month in each fold.": (
                partial(time_folds, validates=np.greater_equal)
            ),
            "That result has a fold for the first month, which has nothing to train on.": (
                partial(time_folds, first=0)
            ),
            "That result has a fold for every month from 2 to 12. Use the months in the array.": (
                lambda month: [(month < m, month == m) for m in range(2, 13)]
            ),
            "Those are the rows' months. Each part should be a mask.": (
                lambda month: [(month[train], month[valid]) for train, valid in time_folds(month)]
            ),
            "Those are the rows' positions. Each part should be a mask.": (
                lambda month: [tuple(map(np.flatnonzero, fold)) for fold in time_folds(month)]
            ),
        },
        fails_only_when={
            "In these tests it fails only when a month between the first and the last is absent.": (
                lambda month: (np.diff(np.unique(month)) > 1).any()
            ),
            "In these tests it fails only when the months are not already sorted.": (
                lambda month: (np.diff(month) < 0).any()
            ),
        },
        hint="For each fold, print the months of its training rows and of its validation rows.",
    ),
    "late_yesterday": Function(
        late_yesterday,
        diaries,
        mistakes={
            "That is the share on the flight's own day, which is a leak.": (
                partial(late_yesterday, counted=np.equal)
            ),
            "That is the share on the next day, which is a leak.": (
                partial(late_yesterday, counted=lambda day, today: day == today + 1)
            ),
            "That is the share over all earlier days. Only the day before is wanted.": (
                partial(late_yesterday, counted=np.less)
            ),
            "That is the result if you take the last day in the table before this one, which "
            "may not be yesterday.": (
                partial(
                    late_yesterday,
                    counted=lambda day, today: day == day[day < today].max(initial=0),
                )
            ),
            "That is the number of late flights. Their share is wanted.": (
                partial(late_yesterday, summary=np.sum)
            ),
            "That gives 0 where yesterday is unknown, which would mean a perfect day.": (
                partial(late_yesterday, unknown=0)
            ),
            "That is one number for each day. One for each row is wanted.": (
                lambda day, late: late_yesterday(day, late)[np.unique(day, return_index=True)[1]]
            ),
            "That gives NaN after a day with no late flights. Its share is 0.": (
                partial(late_yesterday, summary=lambda late: late.mean() or np.nan)
            ),
            "That is the row before, and not the day before.": (
                lambda day, late: np.append(np.nan, late[:-1])
            ),
        },
        fails_only_when={
            "In these tests it fails only when the days are not already sorted.": (
                lambda day, late: (np.diff(day) < 0).any()
            ),
        },
        hint="For one row, print the positions of the flights on the day before it.",
    ),
    "warning_saving": Function(
        lambda share, recall, precision, cost: share * recall * (cost + 1 - 1 / precision),
        warning_rates,
        mistakes={
            "That is what the right warnings save. The needless ones cost something too.": (
                lambda share, recall, precision, cost: share * recall * cost
            ),
            "That is the result if you charge 1 for every warning. "
            "A right warning costs nothing.": (
                lambda share, recall, precision, cost: share * recall * (cost - 1 / precision)
            ),
            "That is the result if you take 1 - precision as a share of all flights. "
            "It is a share of the warnings.": (
                lambda share, recall, precision, cost: share * recall * cost - (1 - precision)
            ),
            "That is the result if you take 1 - precision as a share of the right warnings, not "
            "of all warnings.": (
                lambda share, recall, precision, cost: share * recall * (cost - 1 + precision)
            ),
            "That is the cost with the warning. The saving compares it with never warning.": (
                lambda share, recall, precision, cost: (
                    share * (1 - recall) * cost + share * recall * (1 / precision - 1)
                )
            ),
            "That is the result if you take every late flight to be warned of. "
            "Only a share `recall` of them is.": (
                lambda share, recall, precision, cost: share * (cost + 1 - 1 / precision)
            ),
            "That is the result if you take 1 - precision as a share of the flights on time. "
            "It is a share of the warnings.": (
                lambda share, recall, precision, cost: (
                    share * recall * cost - (1 - share) * (1 - precision)
                )
            ),
        },
        hint="Fill in the confusion matrix for 1,000 flights with this input.",
    ),
}
