from functools import cache

import pytest

from tests.notebooks.runner import Run


@pytest.fixture(scope="session")
def run_of():
    """Each lesson is run once for all the tests that look at it."""
    return cache(Run)


@pytest.fixture(scope="session")
def lesson(run_of):
    """``lesson(name)`` gives a lesson's variables, as attributes."""
    return lambda name: run_of(name).names
