"""Count the work that a student's function does, in operations and so alike on every computer."""

import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

import numpy as np

from treekit.course.checks.student import Crashed, StudentFunction

LIBRARIES = {"treekit", "numpy", "pandas", "scipy", "sklearn", *sys.stdlib_module_names}
# A sort looks at each of 1,000 rows about 20 times, and a loop runs some tens of lines for each.
# Counting afresh at every cut looks at each row at least 500 times.
ROWS, STEPS_PER_ROW = 1000, 300


class OverLimit(BaseException):
    """Stops a student's function. An ``except Exception`` in it does not catch this."""


def is_students(namespace: Mapping[str, Any]) -> bool:
    """Whether code with these globals is the student's, and not a library's."""
    return str(namespace.get("__name__")).partition(".")[0] not in LIBRARIES


@contextmanager
def stopped_when(
    is_over: Callable[[], bool], on_other_call: Callable[[FrameType], None] = lambda frame: None
) -> Iterator[None]:
    """Ask before each line of the student's code, and raise OverLimit if the answer is yes."""

    def on_line(frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line" and is_over() and not _is_importing(frame):
            raise OverLimit
        return on_line

    # The name keeps this function alive. If a finalizer is stopped, Python 3.11 drops its own
    # reference and may still call the function, which would crash the kernel.
    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        return on_line if is_students(frame.f_globals) else on_other_call(frame)

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(before)


def _is_importing(frame: FrameType) -> bool:
    """A library whose import is stopped halfway stays broken until the kernel is restarted."""
    files = (caller.f_code.co_filename for caller, _line in traceback.walk_stack(frame))
    return "<frozen importlib._bootstrap>" in files


def rereads_rows(student: StudentFunction) -> str | None:
    """Feedback if ``function(x, y)`` goes through all the rows again for each value of x.

    A step is a line of the student's code, a look at a label, or asking which of two values is
    larger. The last two are counted by the values themselves, so those inside NumPy count too.
    Asking whether two values are equal is free, so a row may search a list for its own value.
    """
    steps = 0

    def step() -> bool:
        nonlocal steps
        steps += 1
        return steps > ROWS * STEPS_PER_ROW

    def counting(base: type, *operations: str) -> type:
        def counted(method: Callable[..., Any]) -> Callable[..., Any]:
            return lambda *arguments: (step(), method(*arguments))[1]

        methods = {f"__{name}__": counted(getattr(base, f"__{name}__")) for name in operations}
        return type(base.__name__, (base,), methods)

    def count_rows_handed_over(frame: FrameType) -> None:
        """treekit's functions turn labels into numbers first, so the labels cannot count."""
        nonlocal steps
        module, caller = frame.f_globals.get("__name__", ""), frame.f_back or frame
        if module.startswith("treekit.") and module != __name__ and is_students(caller.f_globals):
            steps += sum(
                len(v) for v in frame.f_locals.values() if isinstance(v, list | np.ndarray)
            )

    value = counting(float, "lt", "le", "gt", "ge")
    label = counting(str, "lt", "gt", "eq", "ne", "hash")
    rng = np.random.default_rng(0)
    x = np.array([value(v) for v in rng.permutation(ROWS)], dtype=object)
    y = np.array([label(c) for c in rng.choice(["a", "b"], ROWS)], dtype=object)
    # A right answer that cannot work on such arrays gets the benefit of the doubt.
    with suppress(OverLimit, Crashed), stopped_when(step, count_rows_handed_over):
        student.call_in_place(x, y)
    if not step():
        return None
    return (
        "the results are right, but the method is the slow one.\n"
        "On 1,000 rows it took more than 300 steps for each row, so your function, or one that it "
        "calls, goes through the rows again and again.\n"
        "Count each row once, at its own value, and get the rest from running totals."
    )
