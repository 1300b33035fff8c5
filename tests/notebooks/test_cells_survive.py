"""A reader runs cells twice, goes back after Run All, and changes the settings."""

import pytest

from tests.notebooks.course import LESSONS
from tests.notebooks.runner import Run, settings

pytestmark = [pytest.mark.slow, pytest.mark.sweep]


@pytest.mark.parametrize("name", LESSONS)
def test_a_cell_shows_the_same_when_run_twice_and_again_after_run_all(name):
    run = Run(name, repeats=2)
    for source, (first, second) in zip(run.sources, run.shown, strict=True):
        assert second == first, source
        with run.restored():
            assert run.run(source) == first, source


@pytest.mark.parametrize(
    "name, position, setting, value", [(name, *each) for name in LESSONS for each in settings(name)]
)
def test_a_changed_setting_gives_another_result(name, position, setting, value, run_of):
    run = run_of(name)
    _, shown = run.changed(**{setting: value})
    assert len(shown) == len(run.shown[position:])
    assert shown != [first for (first,) in run.shown[position:]]
