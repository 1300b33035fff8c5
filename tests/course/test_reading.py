import inspect

import pytest

from treekit.algorithms.plain import core
from treekit.course.reading import show_core


def test_the_lessons_parts_hold_every_function_of_the_core_once():
    parts = [show_core(lesson) for lesson in range(1, 8)]
    assert [part[:11] for part in parts] == [f"# Lesson 0{lesson}" for lesson in range(1, 8)]
    for _, function in inspect.getmembers(core, inspect.isfunction):
        if function.__module__ == core.__name__:
            source = inspect.getsource(function).strip()
            assert sum(source in part for part in parts) == 1 and source in show_core()


@pytest.mark.parametrize("lesson", [0, 8, "gini"])
def test_another_lesson_is_refused(lesson):
    with pytest.raises(ValueError, match="lesson must be one of 1, 2"):
        show_core(lesson)
