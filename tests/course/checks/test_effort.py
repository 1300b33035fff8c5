import subprocess
import sys
from unittest.mock import patch

import pytest

from treekit.course.checks.effort import OverLimit, stopped_when

SCRIPT = """
import gc, sys
from copy import deepcopy
from treekit.course.checks.effort import stopped_when

class Litter:
    def __del__(self):
        pass

def run():
    with stopped_when(lambda: True):
        deepcopy(DATA)

stops = []
sys.unraisablehook = lambda event: stops.append(event.exc_type.__name__)
DATA = [[(1, [2])] for _ in range(50)]
for threshold in range(5, 300):
    gc.collect(0)
    gc.set_threshold(threshold)
    litter = Litter()
    litter.itself = litter
    del litter
    run()
print(*set(stops))
"""


def test_a_stop_inside_the_garbage_collector_does_not_crash_python():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True) == "OverLimit\n"


def test_code_is_stopped_after_an_import_and_not_during_it(tmp_path, monkeypatch):
    (tmp_path / "slow_library.py").write_text("late.append(1)\nready = True\n")
    late = []
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("builtins.late", late, raising=False)
    with patch.dict(sys.modules):
        with pytest.raises(OverLimit), stopped_when(lambda: bool(late)):
            exec("import slow_library\nx = 1", {"__name__": "__main__"})
        assert sys.modules["slow_library"].ready
