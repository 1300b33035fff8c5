"""Rules that the cases and the declared mistakes of every check have to follow."""

import copy

import numpy as np
import pytest

from tests.course.checks.helpers import diagnosis
from treekit.course.checks import checks_by_lesson
from treekit.course.checks.compare import leaves, same
from treekit.course.checks.kinds import SEED, Function, Value

CHECKS = {name: check for lesson in checks_by_lesson().values() for name, check in lesson.items()}
FUNCTIONS = [name for name, check in CHECKS.items() if isinstance(check, Function)]
VALUES = [name for name, check in CHECKS.items() if isinstance(check, Value)]

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def fails_on(check, function, case):
    wanted = check.observe(check.reference, *copy.deepcopy(case))
    try:
        return not same(check.observe(function, *copy.deepcopy(case)), wanted, check.tolerance)
    except Exception:
        return True


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_declared_mistake_fails_on_a_small_input(name):
    check = CHECKS[name]
    cases = [c for c in check.cases(np.random.default_rng(SEED)) if len(leaves(c)) <= 40]
    missed = [a for a, m in check.mistakes.items() if not any(fails_on(check, m, c) for c in cases)]
    assert missed == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_no_two_declared_mistakes_behave_alike(name):
    check = CHECKS[name]
    cases = list(check.cases(np.random.default_rng(SEED)))

    def result(wrong, case):
        try:
            return check.observe(wrong, *copy.deepcopy(case))
        except Exception:
            return "crashed"

    results = {a: [result(wrong, case) for case in cases] for a, wrong in check.mistakes.items()}
    assert [a for a in results if same(results[a], ["crashed"] * len(cases))] == []
    assert [
        (a, b) for a in results for b in results if a < b and same(results[a], results[b])
    ] == []


@pytest.mark.parametrize("name", VALUES)
def test_each_declared_wrong_value_gets_its_own_advice(name):
    for advice, wrong in CHECKS[name].mistakes.items():
        assert advice in diagnosis(name, wrong() if callable(wrong) else wrong)
