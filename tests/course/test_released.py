"""Exercise notebooks that students solved with an earlier release stay right."""

import re

import pytest

import treekit as tk
from tests.course.releases import RELEASES
from treekit.course.exercises import nbgrader_source
from treekit.course.masters import CHECK_LINE, masters
from treekit.course.notebooks import grading_of, source_of

every_notebook = pytest.mark.parametrize(
    "stem, rows",
    [
        pytest.param(stem, rows, id=f"{version}-{stem}")
        for version, notebooks in RELEASES.items()
        for stem, rows in notebooks.items()
    ],
)


@every_notebook
def test_the_master_keeps_all_that_their_marks_depend_on(stem, rows):
    master = masters()[stem[:2]]
    cells = {grading_of(cell).get("grade_id"): cell for cell in nbgrader_source(master)["cells"]}
    assert master.path.stem == stem
    assert {name for name, _, _ in rows} <= set(cells)  # nbgrader refuses an id that it lacks
    for name, points, source in rows:
        if name and name.startswith("answer-"):
            answer_id, answer = name, source
        if points:
            exercise = master.exercises[name]
            assert exercise.points == grading_of(cells[name])["points"] == points
            assert exercise.variable == CHECK_LINE.search(source)["answer"]
            assert source_of(cells[answer_id]) == source_of(exercise.answer)
            for signature in re.findall(rf"^def {exercise.variable}\(.*", answer, re.M):
                assert signature in source_of(exercise.answer)


def assert_all_pass(rows, capsys):
    namespace = {"tk": tk}
    for _, _, source in rows:
        exec(source, namespace)
    checks = [name for name, points, _ in rows if points]
    said = capsys.readouterr().out
    assert checks and all(f"✓ {name}: correct." in said for name in checks)


@pytest.mark.slow
@every_notebook
def test_the_answers_still_pass(stem, rows, tmp_path, monkeypatch, capsys, no_timer):
    monkeypatch.chdir(tmp_path)
    assert_all_pass(rows, capsys)


@pytest.mark.sweep
@every_notebook
def test_they_pass_with_todays_locked_cells(stem, rows, tmp_path, monkeypatch, capsys, no_timer):
    """nbgrader puts these in place of the notebook's own."""
    monkeypatch.chdir(tmp_path)
    cells = nbgrader_source(masters()[stem[:2]])["cells"]
    locked = {grading_of(c)["grade_id"]: source_of(c) for c in cells if grading_of(c).get("locked")}
    assert_all_pass([(name, points, locked.get(name, old)) for name, points, old in rows], capsys)
