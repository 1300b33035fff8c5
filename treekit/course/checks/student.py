"""Call a student's function, and explain it if the call goes wrong."""

import copy
import inspect
import traceback
from collections.abc import Sequence
from typing import Any

import numpy as np

from treekit.course.checks import time_limit
from treekit.course.checks.feedback import CheckFailed, NotAttempted, report, show
from treekit.course.checks.time_limit import OutOfTime, call_with_time_limit
from treekit.course.language import _


class Crashed(CheckFailed):
    """The student's code raised an exception."""

    state = "crashed"


class Endless(CheckFailed):
    """The student's code ran out of time."""

    state = "endless"


class Interrupted(CheckFailed):
    """The student pressed stop."""


class StudentFunction:
    """A student's function whose exceptions become feedback. It remembers its last call."""

    def __init__(self, function: Any) -> None:
        if not callable(function):
            raise CheckFailed(
                _(
                    "this exercise wants a function, but got {value}.\n"
                    "Pass the function's name, with no brackets after it.",
                    value=show(function),
                )
            )
        self.function = function
        self.arguments: Sequence[Any] = ()
        self.result: Any = None

    def __call__(self, *arguments: Any) -> Any:
        """Call it on copies, so that it cannot change the check's own inputs."""
        self.arguments = arguments
        return self.call_in_place(*copies(arguments))

    def call_in_place(self, *arguments: Any, **options: Any) -> Any:
        """Call it on the arguments themselves."""
        try:
            self.result = call_with_time_limit(self.function, *arguments, **options)
        except (Exception, KeyboardInterrupt, OutOfTime, SystemExit) as error:
            failure = self._explain(error)
            traceback.clear_frames(error.__traceback__)  # an endless loop can fill a huge list
            raise failure from None
        return self.result

    def inputs(self) -> dict[str, str]:
        """The last call's arguments, under the names that the student gave them."""
        try:
            bound = inspect.signature(self.function).bind(*self.arguments).arguments
        except (TypeError, ValueError):
            bound = {
                _("input {number}", number=i): value for i, value in enumerate(self.arguments, 1)
            }
        return {name: show(value) for name, value in bound.items()}

    def _explain(self, error: BaseException) -> CheckFailed:
        line = _last_own_line(error)
        where = ""
        if line:
            place = _("Line {number}:", number=line.lineno)
            if line.name.isidentifier():  # not <genexpr>
                place = _("Line {number}, in {function}:", number=line.lineno, function=line.name)
            where = f"\n{place}\n    {line.line}"
        if isinstance(error, KeyboardInterrupt):
            headline = _("your function was interrupted. Does a loop never end on this input?")
            return Interrupted(report(headline, self.inputs()) + where)
        if isinstance(error, OutOfTime):
            headline = _(
                "{function} was stopped, because it ran for more than {seconds:g} seconds. "
                "Does a loop never end on this input?",
                function=show(self.function),
                seconds=time_limit.SECONDS,
            )
            return Endless(report(headline, self.inputs()) + where)
        if line is None:
            headline = _("your function could not be called.")
            advice = _("Keep the parameters that the exercise gives.")
            return Crashed(report(headline, self.inputs(), advice))
        if isinstance(error, NotImplementedError):
            return NotAttempted(
                _(
                    "not attempted yet. {function} still has its `raise NotImplementedError` line."
                    "\nReplace that line with your code, run its cell, then run this check again.",
                    function=line.name,
                )
            )
        problem = f"{type(error).__name__}: {str(error)[:300]}".removesuffix(": ")
        headline = _("your function raised an error on this input.")
        return Crashed(f"{report(headline, self.inputs())}{where}\n{problem}")


def _last_own_line(error: BaseException) -> traceback.FrameSummary | None:
    """The deepest line that the student wrote, rather than one inside NumPy or the check."""
    steps = [
        (frame, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(f"{__package__}.")
    ]
    own = [step for step in steps if step[0].f_globals is steps[0][0].f_globals]
    return traceback.StackSummary.extract(iter(own))[-1] if own else None


def copies(arguments: Sequence[Any]) -> list[Any]:
    """Copy the data. A random generator has to move on and a function may count its calls."""
    return [
        item if callable(item) or isinstance(item, np.random.Generator) else copy.deepcopy(item)
        for item in arguments
    ]
