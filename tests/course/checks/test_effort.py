import subprocess
import sys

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
