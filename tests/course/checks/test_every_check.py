"""Rules that every check of the course has to follow."""

import copy
import dataclasses
import re

import pytest

from tests.course.checks.helpers import (
    EXERCISES,
    answer_from,
    check_of,
    fails_on,
    run_whole,
    with_results,
)
from treekit.course.answers import BLANK, last_hint, with_blanks
from treekit.course.checks import Function, Value, verdict
from treekit.course.checks.compare import leaves, same
from treekit.course.checks.feedback import mistake_in
from treekit.course.notebooks import REGION, source_of

pytestmark = [pytest.mark.filterwarnings("ignore::RuntimeWarning"), pytest.mark.slow]


def of_kind(kind):
    called = f"tk.checks.{kind.__name__}("
    names = [name for name, each in EXERCISES.items() if called in source_of(each.declaration)]
    return pytest.mark.parametrize("name", names)


def value_of(wrong):
    return wrong() if callable(wrong) else wrong


@of_kind(Function)
def test_each_declared_mistake_fails_on_a_small_input(name):
    check = check_of(name)
    small = with_results(check, [case for case in check.inputs() if len(leaves(case)) <= 40])
    for advice, wrong in check.mistakes.items():
        assert any(fails_on(check, wrong, *pair) for pair in small), advice


@of_kind(Function)
def test_each_declared_mistake_gets_its_own_advice_and_so_differs_from_the_others(name):
    check = check_of(name)
    for advice, wrong in check.mistakes.items():
        assert verdict(check, wrong, search=False).mistake == mistake_in(advice)


@of_kind(Value)
def test_each_declared_wrong_value_gets_its_own_advice(name):
    values = {advice: value_of(wrong) for advice, wrong in check_of(name).mistakes.items()}
    check = dataclasses.replace(check_of(name), mistakes=values)
    for advice, wrong in values.items():
        assert verdict(check, wrong).mistake == mistake_in(advice)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_check_that_is_loaded_alone_is_the_one_that_the_whole_master_declares(name):
    alone, whole = check_of(name), run_whole(EXERCISES[name].master)[name][1]
    assert type(alone) is type(whole) and alone.points == whole.points == EXERCISES[name].points
    if isinstance(alone, Value):
        assert same(alone.reference, whole.reference, 0)
        assert list(alone.mistakes) == list(whole.mistakes)
        pairs = zip(alone.mistakes.values(), whole.mistakes.values(), strict=True)
        assert all(callable(a) or same(a, b, 0) for a, b in pairs)
    if isinstance(alone, Function):
        for mine, theirs in zip(alone.inputs(), whole.inputs(), strict=True):
            assert all(callable(a) or same(a, b, 0) for a, b in zip(mine, theirs, strict=True))
            wanted = whole.observe(whole.reference, *copy.deepcopy(theirs))
            assert not fails_on(alone, alone.reference, mine, wanted)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_last_hint_with_its_blanks_filled_passes(name):
    exercise = EXERCISES[name]
    hint = re.search(r"```python\n(.*)\n```", last_hint(exercise), re.S)[1]
    fillings = with_blanks(exercise)[1]
    assert hint.count(BLANK) == len(fillings) > 0 and "# blank" not in hint
    lines = re.sub(BLANK, lambda blank: fillings.pop(0), hint).splitlines()
    cell = REGION.sub(
        lambda region: "\n".join(region[1] + line for line in lines), source_of(exercise.answer)
    )
    assert verdict(check_of(name), answer_from(name, cell), search=False).state == "passed"
