"""Exercise notebooks that students solved with version 0.1.0 stay right."""

import pytest

import treekit as tk
from tests.course.students import SOLVED
from treekit.course.masters import CHECK_LINE, exercises_of, masters
from treekit.course.notebooks import grading_of, read_notebook, source_of


@pytest.mark.parametrize("stem", SOLVED)
def test_the_master_keeps_the_names_and_points_that_their_marks_depend_on(stem):
    master = masters()[stem[:2]]
    ids = {grading_of(cell).get("grade_id") for cell in read_notebook(master)["cells"]}
    assert master.stem == stem
    assert {name for name, _, _ in SOLVED[stem]} <= ids  # nbgrader refuses an id that it lacks
    for name, points, source in SOLVED[stem]:
        if points:
            check = exercises_of(stem[:2])[name].check
            assert grading_of(check)["points"] == points
            assert source_of(check).splitlines()[0] == source.splitlines()[0]


@pytest.mark.slow
@pytest.mark.parametrize("stem", SOLVED)
def test_the_answers_still_pass(stem, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    namespace = {"tk": tk}
    for _, _, source in SOLVED[stem]:
        exec(source, namespace)
    checks = [line["name"] for _, _, source in SOLVED[stem] for line in CHECK_LINE.finditer(source)]
    said = capsys.readouterr().out
    assert checks and all(f"✓ {name}: correct." in said for name in checks)
