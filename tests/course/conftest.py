import operator

import pytest

from treekit.course.checks import student, time_limit


@pytest.fixture
def impatient(monkeypatch):
    """Stop an endless loop soon."""
    monkeypatch.setattr(time_limit, "SECONDS", 0.3)


@pytest.fixture
def no_timer(monkeypatch):
    """A thread for each call is much of what a check costs. test_check.py tests the time limit."""
    monkeypatch.setattr(student, "call_with_time_limit", operator.call)
