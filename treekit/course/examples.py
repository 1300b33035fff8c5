"""What ``tk.check`` does in a private assignment: it tries the examples that the notebook shows."""

from collections.abc import Sequence
from typing import Any

from treekit.course.checks.compare import same
from treekit.course.checks.feedback import CheckFailed, report, require_attempt, show
from treekit.course.checks.student import StudentFunction
from treekit.course.console import say
from treekit.course.language import _


def try_examples(name: str, answer: Any, examples: Sequence[Any], tolerance: float) -> None:
    """Each example is a pair: a tuple of arguments, and the wanted result."""
    try:
        require_attempt(answer)
        for arguments, wanted in examples:
            function = StudentFunction(answer)
            if not same(got := function(*arguments), wanted, tolerance):
                values = function.inputs() | {_("wanted"): show(wanted), _("got"): show(got)}
                raise CheckFailed(report(_("wrong on this example."), values))
    except CheckFailed as failure:
        raise CheckFailed(f"{name}: {failure}") from None
    if examples:
        say(_("{name}: right on these examples. Marking also tries other inputs.", name=name))
    else:
        say(_("{name}: this is not checked now. It is marked after you hand it in.", name=name))
