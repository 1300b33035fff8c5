"""Tools for a master's judges: the functions that say what is wrong with an answer."""

from collections.abc import Callable
from typing import Any

import numpy as np

from treekit.course.checks.compare import same
from treekit.course.checks.feedback import Advice, mistake_in, report, show
from treekit.course.checks.student import StudentFunction
from treekit.course.language import _

SEED = 0  # the same inputs every time, so that a mark can be reproduced


def blame(student: StudentFunction, advice: str, wanted: Any = ...) -> str:
    """Feedback on the last call: its input, its result, and what was wanted if that is given."""
    values = student.inputs() | ({} if wanted is ... else {_("wanted"): show(wanted)})
    if student.result is None and wanted is not None:
        advice = "Your function returned None, and this input has a result."
    text = report(_("wrong on this input."), values | {_("got"): show(student.result)}, _(advice))
    return Advice(text, mistake_in(advice))


def ignores_rng(student: Callable[..., Any], *arguments: Any) -> str | None:
    """Feedback if the function, whose last parameter is a generator, draws from another source."""
    results = [student(*arguments, np.random.default_rng(SEED)) for _call in range(5)]
    if all(same(result, results[0], 0) for result in results):
        return None
    return "The same seed gives different results. Draw only from the rng that you are given."
