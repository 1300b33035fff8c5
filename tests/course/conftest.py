import pytest

from treekit.course.checks import time_limit


@pytest.fixture
def impatient(monkeypatch):
    """Stop an endless loop soon."""
    monkeypatch.setattr(time_limit, "SECONDS", 0.3)
