import pytest


def pytest_itemcollected(item):
    """Finding the advice for each wrong answer in this folder is a search."""
    item.add_marker(pytest.mark.slow)
