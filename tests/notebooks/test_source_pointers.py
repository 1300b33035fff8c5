"""Where a lesson says to read the library's source, the commands that it gives must work."""

import inspect
import re

import pytest

import treekit as tk
from tests.notebooks.course import LESSONS, cells, lesson
from treekit.course.notebooks import source_of


def pointers(name):
    text = "\n".join(source_of(cell) for cell in cells(lesson(name), "markdown"))
    return re.findall(r"(?m)^\*\*Read treekit's version\.\*\*.*\?\?.*", text)


@pytest.mark.parametrize(
    "paragraph", [p for name in LESSONS for p in pointers(name)], ids=lambda p: p[28:90]
)
def test_the_source_can_be_shown(paragraph):
    namespace = {"tk": tk}
    for statement in re.findall(r"`(from treekit\S* import \w+)`", paragraph):
        exec(statement, namespace)
    for name in re.findall(r"`([\w.]+)\?\?`", paragraph):
        assert "def " in inspect.getsource(eval(name, namespace))
