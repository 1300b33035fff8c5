from unittest.mock import patch

import pytest

import treekit as tk
from treekit.course.checks import repair


def diagnosis(name, answer, search=False):
    """The message that a wrong answer gets. The test fails if the answer is accepted.

    The search for the line at fault takes up to a few seconds, so it is off unless asked for.
    """
    with (
        patch.object(repair, "WHOLE_SEARCH", 60 * search),
        pytest.raises(AssertionError, match=f"^✗ {name}: ") as failure,
    ):
        tk.check(name, answer)
    return str(failure.value).rpartition("\nStuck?")[0]
