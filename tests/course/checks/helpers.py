import copy
from functools import cache
from unittest.mock import patch

import pytest

import treekit as tk
from treekit.course.checks import repair, verdict
from treekit.course.checks.compare import same
from treekit.course.checks.feedback import silence
from treekit.course.checks.kinds import DECLARED
from treekit.course.loading import load_answer, load_check, spares
from treekit.course.masters import course_exercises, role_of
from treekit.course.notebooks import source_of

EXERCISES = course_exercises()


def check_of(name):
    return load_check(EXERCISES[name])


def answer_to(name):
    return load_answer(EXERCISES[name])


def fails(name, answer):
    """Whether an answer is refused for being wrong, and not for using treekit's own version."""
    return verdict(check_of(name), answer, search=False).state in ("wrong", "crashed")


def diagnosis(name, answer, search=False):
    """The message that a wrong answer gets. The test fails if the answer is accepted.

    The search for the line at fault takes up to a few seconds, so it is off unless asked for.
    """
    with (
        patch.object(repair, "WHOLE_SEARCH", 60 * search),
        pytest.raises(AssertionError, match=f"^✗ {name}: ") as failure,
    ):
        tk.check(name, answer)
    return str(failure.value).partition("\nStuck?")[0]


def fails_on(check, function, case, wanted):
    try:
        return not same(check.observe(function, *copy.deepcopy(case)), wanted, check.tolerance)
    except Exception:
        return True


def with_results(check, cases):
    return [(case, check.observe(check.reference, *copy.deepcopy(case))) for case in cases]


def run(code, variables):
    """The variables after some code has run, on a copy of those before it."""
    variables = dict(variables)
    with silence():
        exec(code, variables)
    return variables


@cache
def run_whole(master):
    """For each exercise, the variables above its answer and the check that the master declares.

    The cells run from the top and unchanged, as in Jupyter. ``tk.bring`` finds no saved work.
    """
    variables, above, found = {"__name__": "__main__"}, {}, {}
    with patch.dict(DECLARED), patch.object(tk, "bring", spares):
        for cell in master.cells:
            if role_of(cell) == "answer":
                above = dict(variables)
            if role_of(cell) in ("given", "answer", "declaration"):
                with silence():
                    exec(source_of(cell), variables)
            for exercise in master.exercises.values():
                if cell is exercise.declaration:
                    found[exercise.name] = above, DECLARED[exercise.name]
    return found


def answer_from(name, code):
    """The answer that some code gives when it is typed into an exercise's cell."""
    exercise = EXERCISES[name]
    return run(code, run_whole(exercise.master)[name][0])[exercise.variable]
