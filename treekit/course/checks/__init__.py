"""Exercises that check themselves. Each ``lesson_NN.py`` here declares a dict, ``CHECKS``."""

import difflib
import io
import pkgutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from importlib import import_module
from typing import Any

from treekit.course.checks.feedback import CheckFailed
from treekit.course.checks.kinds import Check
from treekit.course.checks.ready_made import own_work_only
from treekit.course.console import printable


def check(name: str, answer: Any) -> None:
    """Check your answer to an exercise, and say what is wrong with it if it is wrong.

    A function is tried on fixed and generated inputs, the same ones every time. What it prints
    is hidden, so call it yourself on the failing input to see that. It is stopped if one call
    takes more than 10 seconds. It does not pass if it lets treekit do the exercise.

    Parameters
    ----------
    name
        The exercise's name, as its notebook gives it.
    answer
        A value, or a function without the brackets that would call it.

    Raises
    ------
    AssertionError
        If the answer is wrong or has not been attempted. Jupyter shows only the message.

    Examples
    --------
    >>> def my_gini(labels):
    ...     labels = list(labels)
    ...     return 1 - sum((labels.count(c) / len(labels)) ** 2 for c in set(labels))
    >>> check("gini", my_gini)
    ✓ gini: correct.
    """
    lesson_of(name)  # an unknown name has no hints to point to
    try:
        verify(name, answer)
    except CheckFailed as failure:
        way_out = f'Stuck? Open the hints. After the last one, run tk.solution("{name}").'
        raise type(failure)(f"{_sign('✗ ')}{name}: {failure}\n{way_out}") from None
    print(f"{_sign('✓ ')}{name}: correct.")


def verify(name: str, answer: Any) -> None:
    """Raise CheckFailed unless the answer is right and the student's own. Print nothing."""
    exercise = checks_by_lesson()[lesson_of(name)][name]
    # nbgrader gives no marks to a cell that writes to stderr, and a warning does that.
    with silence(), own_work_only(name):
        exercise.verify(answer)


@contextmanager
def silence() -> Iterator[None]:
    """Hide what a student's code prints, and its warnings."""
    with (
        warnings.catch_warnings(action="ignore"),
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
    ):
        yield


@cache
def checks_by_lesson() -> dict[str, dict[str, Check]]:
    """Each lesson's checks, under its number as in '01'."""
    return {
        module.name.removeprefix("lesson_"): import_module(f"{__name__}.{module.name}").CHECKS
        for module in pkgutil.iter_modules(__path__)
        if module.name.startswith("lesson_")
    }


def lesson_of(name: str) -> str:
    """The number of the lesson that an exercise belongs to."""
    known = {key: number for number, checks in checks_by_lesson().items() for key in checks}
    if not isinstance(name, str):
        raise CheckFailed('The name comes first, in quotes, as in "gini".')
    if name not in known:
        close = " or ".join(map(repr, difflib.get_close_matches(name, known, n=2)))
        advice = f"Did you mean {close}?" if close else "Its notebook gives each exercise's name."
        raise CheckFailed(f"There is no exercise called {name!r}. {advice}")
    return known[name]


def _sign(sign: str) -> str:
    """A tick or a cross, or nothing on a console that cannot show it."""
    return printable(sign, errors="ignore").lstrip()
