from unittest.mock import patch

import pytest

from treekit.course.checks.kinds import DECLARED


@pytest.fixture(autouse=True)
def declared_checks_do_not_outlive_a_test(no_timer):
    with patch.dict(DECLARED):
        yield
