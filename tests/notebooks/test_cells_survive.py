"""A reader runs cells twice, goes back after Run All, and changes the settings."""

import re

import pytest

from tests.notebooks.course import LESSONS
from tests.notebooks.runner import settings

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", LESSONS)
def test_a_cell_run_twice_shows_the_same(name, run_of):
    run = run_of(name)
    for source, (first, second) in zip(run.sources, run.shown, strict=True):
        assert second == first, source


@pytest.mark.parametrize("name", LESSONS)
def test_a_cell_run_again_after_run_all_shows_the_same(name, run_of):
    run = run_of(name)
    for source, (first, _) in zip(run.sources, run.shown, strict=True):
        with run.restored():
            assert run.run(source) == first, source


@pytest.mark.parametrize(
    "name, position, setting, value", [(name, *each) for name in LESSONS for each in settings(name)]
)
def test_a_changed_setting_gives_another_result(name, position, setting, value, run_of):
    run = run_of(name)
    changed, *later = run.sources[position:]
    changed = re.sub(rf"(?m)^{setting} = .*", lambda _: f"{setting} = {value!r}", changed)
    with run.restored():
        shown = [run.run(source) for source in (changed, *later)]
    assert shown != [first for first, _ in run.shown[position:]]
