"""The route in docs/grading.md that uses nbgrader's own commands."""

import json
import subprocess
import sys

import pandas as pd
import pytest

from tests.course.students import Work
from treekit.course.exercises import nbgrader_source
from treekit.course.masters import masters

nbgraderformat = pytest.importorskip("nbgrader.nbgraderformat", reason="pip install nbgrader")


@pytest.mark.parametrize("lesson", masters())
def test_each_master_gives_a_valid_source(lesson):
    master = masters()[lesson]
    notebook = nbgraderformat.reads(json.dumps(nbgrader_source(master)), as_version=4)
    points = [cell.metadata.get("nbgrader", {}).get("points", 0) for cell in notebook.cells]
    assert sum(points) == master.points


@pytest.mark.slow
@pytest.mark.sweep
def test_nbgrader_marks_todays_copies_and_released_ones(tmp_path):
    def run(*command):
        subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, check=True)

    run("treekit", "init", "course", "--solutions")
    (tmp_path / "source/lab1").mkdir(parents=True)
    (tmp_path / "course/solutions/01_gini.ipynb").rename(tmp_path / "source/lab1/01_gini.ipynb")
    wrong = Work.solved("01").type("answer-4", "blind_spot = 0")
    for student, work in ("a", wrong), ("b", Work.released("01_gini")):
        work.save(tmp_path / "submitted" / student / "lab1/01_gini.ipynb")
    run("nbgrader", "generate_assignment", "lab1")
    run("nbgrader", "autograde", "lab1")
    run("nbgrader", "export")
    assert list(pd.read_csv(tmp_path / "grades.csv").sort_values("student_id").score) == [5, 7]
