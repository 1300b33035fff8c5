"""Time `treekit grade` beside `nbgrader autograde`, on a class that solved exercises 01.

Run it as: python benchmarks/grading.py [STUDENTS]
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from treekit.course.masters import role_of
from treekit.course.notebooks import read_notebook, write_notebook


def seconds(folder: str, *command: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *command], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    students = int(sys.argv[1]) if sys.argv[1:] else 20
    with TemporaryDirectory() as root:
        seconds(root, "treekit", "init", "course", "--solutions")
        source = read_notebook(Path(root, "course/solutions/01_gini.ipynb"))
        cells = [c for c in source["cells"] if role_of(c) not in ("worked", "declaration")]
        for folder in "source", *(f"submitted/student{n:03}" for n in range(students)):
            Path(root, folder, "lab").mkdir(parents=True)
            write_notebook(source | {"cells": cells}, Path(root, folder, "lab/01_gini.ipynb"))
        seconds(root, "nbgrader", "generate_assignment", "lab")
        for command in ("treekit", "grade", "submitted"), ("nbgrader", "autograde", "lab"):
            print(f"{' '.join(command[:2])}: {seconds(root, *command) / students:.2f} s a notebook")
