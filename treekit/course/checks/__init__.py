"""Exercises that check themselves. A master declares each check with one of the kinds here.

>>> half = Value("half", 0.5, mistakes={"That is a percentage.": 50})
>>> verdict(half, 50).mistake
'That is a percentage.'
"""

import difflib
from collections.abc import Sequence
from typing import Any, NamedTuple

from treekit.course.checks.compare import plain, same
from treekit.course.checks.effort import rereads_rows
from treekit.course.checks.feedback import CheckFailed, require_attempt, show, silence
from treekit.course.checks.inputs import ANIMALS, TIES, animals, counts_of, features
from treekit.course.checks.judging import blame, ignores_rng
from treekit.course.checks.kinds import DECLARED, Check, Example, Function, Property, Value
from treekit.course.checks.student import Interrupted, StudentFunction
from treekit.course.console import printable
from treekit.course.language import _
from treekit.course.masters import Exercise, course_exercises

__all__ = ["Example", "Function", "Property", "Value"]  # the kinds of check
__all__ += ["StudentFunction", "blame", "ignores_rng", "plain", "rereads_rows", "same", "show"]
__all__ += ["ANIMALS", "TIES", "animals", "counts_of", "features"]


def check(
    name: str, answer: Any, examples: Sequence[Any] | None = None, tolerance: float = 1e-9
) -> None:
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
    examples, tolerance
        ``treekit assign`` writes these: pairs of arguments and the wanted result.

    Raises
    ------
    AssertionError
        If the answer is wrong or has not been attempted. Jupyter shows only the message.

    Examples
    --------
    >>> check("basket_gini", 1 - (0.5**2 + 0.3**2 + 0.2**2))
    ✓ basket_gini: correct.
    """
    if examples is not None:
        from treekit.course.examples import try_examples  # which imports this package

        return try_examples(name, answer, examples, tolerance)
    is_declared = isinstance(name, str) and name in DECLARED
    if not is_declared:
        exercise_named(name)
    try:
        require_attempt(answer)  # first, because the master's answer may take seconds to run
        find(name).verify(answer)
    except CheckFailed as failure:
        message = f"{_sign('✗ ')}{name}: {failure}"
        if not is_declared:
            message += "\n" + _(
                'Stuck? Open the hints. After the last one, run tk.solution("{name}").', name=name
            )
        raise type(failure)(message) from None
    print(printable(f"{_sign('✓ ')}{name}: {_('correct.')}"))


class Verdict(NamedTuple):
    """What a check says of an answer.

    Attributes
    ----------
    state
        'passed', 'wrong', 'not attempted', 'handed over', 'endless' or 'crashed'.
    message
        The full feedback, with the failing input.
    mistake
        The mistake that was recognised, in the master's words and with no input or value, or ''.
    """

    state: str
    message: str = ""
    mistake: str = ""


def verdict(check: Check, answer: Any, search: bool = True) -> Verdict:
    """Check an answer silently. ``search`` is whether to look for the line at fault."""
    try:
        check.verify(answer, search)
    except Interrupted:
        raise KeyboardInterrupt from None
    except CheckFailed as failure:
        return Verdict(failure.state, str(failure), failure.mistake)
    return Verdict("passed", _("correct."))


def find(name: str) -> Check:
    """A check that this notebook has declared, as a master does, or else the course's."""
    from treekit.course.loading import load_check  # which imports this package

    with silence():
        return DECLARED.get(name) or load_check(exercise_named(name))


def exercise_named(name: str) -> Exercise:
    known = course_exercises()
    if not isinstance(name, str):
        raise CheckFailed(_('The name comes first, in quotes, as in "gini".'))
    if name not in known:
        advice = _("Its notebook gives each exercise's name.")
        if close := difflib.get_close_matches(name, known, n=2):
            advice = _("Did you mean {names}?", names=_(" or ").join(map(repr, close)))
        raise CheckFailed(_("There is no exercise called {name}.", name=repr(name)) + f" {advice}")
    return known[name]


def _sign(sign: str) -> str:
    """A tick or a cross, or nothing on a console that cannot show it."""
    return printable(sign, errors="ignore").lstrip()
