"""The checker in a Python that has only NumPy and cannot start a thread, as in a web page."""

import subprocess
import sys

import pytest

from tests.course.students import Work
from treekit.course.masters import masters

SCRIPT = """
import sys, threading

class OnlyNumPy:
    def find_spec(self, name, path=None, target=None):
        top = name.partition(".")[0]
        if top not in {"numpy", "treekit", *sys.stdlib_module_names} and top[0] != "_":
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

def refuse(thread):
    raise RuntimeError("can't start new thread")

sys.meta_path.insert(0, OnlyNumPy())
threading.Thread.start = refuse

import numpy as np
import treekit as tk
from treekit.algorithms.plain import core

X, y = np.array([[1.0], [2.0], [3.0]]), np.array(["a", "a", "b"])
table = core.build_tree(X, y, lambda X, y: core.choose_split(X, y, core.splitrule))
print("Predicted:", *core.predict(table, X))
my_gini, my_vote = tk.bring("my_gini", "my_vote")
tk.check("gini", my_gini)
try:
    tk.check("gini", lambda labels: 1 - my_gini(labels))
except AssertionError as failure:
    print(failure)
tk.solution("gini")
try:
    import pandas
except ModuleNotFoundError as error:
    print(error)
"""


@pytest.mark.slow
def test_the_core_check_bring_and_solution_work(tmp_path):
    Work.solved("01").save(tmp_path / masters()["01"].path.name)
    command = [sys.executable, "-X", "utf8", "-c", SCRIPT]
    said = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    for words in [
        "Predicted: a a b",
        "my_gini: yours",
        "my_vote: treekit's spare",
        "✓ gini: correct.",
        "✗ gini: wrong on",
        "def my_gini(labels):",
        "No module named 'pandas'",
    ]:
        assert words in said
