import re
from collections import Counter

import pytest

from tests.notebooks.course import LESSONS, cells, checks_called, exercise
from treekit.course.answers import in_full
from treekit.course.checks.feedback import NotAttempted, silence
from treekit.course.exercises import student_copy
from treekit.course.masters import CHECK_LINE, masters, role_of
from treekit.course.notebooks import grading_of, read_notebook, source_of

every_lesson = pytest.mark.parametrize("name", LESSONS)


@every_lesson
def test_the_copy_is_up_to_date(name):
    assert read_notebook(exercise(name)) == student_copy(masters()[name[:2]]), (
        "Run: python -m treekit.course.exercises"
    )


@every_lesson
def test_the_copy_holds_no_solution_no_check_and_no_output(name):
    master, copied = masters()[name[:2]], read_notebook(exercise(name))["cells"]
    text = "\n".join(map(source_of, copied))
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in copied)
    assert not re.search(r"SOLUTION|Worked solution|CHECK|tk\.checks|# blank", text)
    worked = {source_of(cell) for cell in master.cells if role_of(cell) == "worked"}
    assert not worked.intersection(map(source_of, copied))
    assert not any(in_full(each) in text for each in master.exercises.values())


@every_lesson
def test_the_copy_uses_each_check_once_and_for_marks(name):
    exercises, used = masters()[name[:2]].exercises, []
    for cell in cells(exercise(name), "code"):
        grading = grading_of(cell)
        assert checks_called(cell) == ([grading["grade_id"]] if grading.get("grade") else [])
        if grading.get("grade"):
            assert grading["points"] > 0
            used.append(grading["grade_id"])
    assert used == list(exercises) and len(used) >= 3
    for each in exercises.values():  # nbgrader would read a cell's final value as the mark
        assert "execute_result" not in [out["output_type"] for out in each.check_cell["outputs"]]


def test_no_two_checks_share_a_name():
    names = Counter(name for master in masters().values() for name in master.exercises)
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.slow
@every_lesson
def test_in_an_untouched_copy_every_check_fails_and_nothing_else_does(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables, stopped = {"__name__": "__main__"}, []
    for cell in cells(exercise(name), "code"):
        try:
            with silence():
                exec(source_of(cell), variables)
        except NotAttempted:
            stopped.append(grading_of(cell)["grade_id"])
    assert stopped == list(masters()[name[:2]].exercises)


@every_lesson
def test_each_exercise_is_a_section_with_a_plain_check_line_and_why_it_works(name):
    for each in masters()[name[:2]].exercises.values():
        assert source_of(each.cells[0]).startswith("## "), each.name
        # treekit grade marks this line alone, and gives the student's answer this variable's name.
        assert CHECK_LINE.match(source_of(each.check_cell)) and each.variable.isidentifier()
        assert any(role_of(c) == "worked" and c["cell_type"] == "markdown" for c in each.cells)


@every_lesson
def test_each_exercises_last_hint_has_blanks_and_the_opening_names_the_way_out(name):
    prose = "\n".join(map(source_of, cells(exercise(name), "markdown")))
    opening, *sections = re.split(r"^## ", prose, flags=re.M)
    assert "tk.solution(" in opening
    with_hints = [hints for s in sections if (hints := re.findall(r"<details>(.*?)</det", s, re.S))]
    assert len(with_hints) == len(masters()[name[:2]].exercises)
    for hints in with_hints:
        assert len(hints) >= 2 and re.search(r"Last hint.*```.*____.*```", hints[-1], re.S)
