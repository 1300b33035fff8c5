import re
from collections import Counter

import pytest

from tests.notebooks.course import LESSONS, cells, checks_called, exercise, master
from treekit.course.checks import checks_by_lesson
from treekit.course.execute import execute
from treekit.course.exercises import student_copy
from treekit.course.masters import CHECK_LINE, exercises_of
from treekit.course.notebooks import REGION, is_worked, read_notebook, source_of

every_lesson = pytest.mark.parametrize("name", LESSONS)


@every_lesson
def test_the_copy_is_up_to_date(name):
    assert read_notebook(exercise(name)) == student_copy(read_notebook(master(name))), (
        f"Run: python -m treekit.course.exercises {name}"
    )


@every_lesson
def test_the_copy_holds_no_solution_and_no_output(name):
    copied = read_notebook(exercise(name))["cells"]
    text = "\n".join(map(source_of, copied))
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in copied)
    assert "SOLUTION" not in text and "Worked solution" not in text
    for cell in read_notebook(master(name))["cells"]:
        if "worked" in cell["metadata"].get("tags", []):
            assert source_of(cell) not in map(source_of, copied)
        for _, solution in REGION.findall(source_of(cell)):
            assert solution.strip() not in text


@every_lesson
def test_the_master_uses_each_of_its_lessons_checks_once_and_for_marks(name):
    used = []
    for cell in cells(master(name), "code"):
        grading = cell["metadata"].get("nbgrader", {})
        assert checks_called(cell) == ([grading["grade_id"]] if grading.get("grade") else [])
        if grading.get("grade"):
            assert grading["points"] > 0
            # nbgrader would read a cell's final value as the mark.
            assert "execute_result" not in [output["output_type"] for output in cell["outputs"]]
            used.append(grading["grade_id"])
    assert sorted(used) == sorted(checks_by_lesson()[name[:2]])
    assert len(used) >= 3


def test_there_are_at_least_54_checks_and_no_two_share_a_name():
    names = Counter(name for checks in checks_by_lesson().values() for name in checks)
    assert len(names) >= 54
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.slow
@every_lesson
def test_in_an_untouched_copy_every_check_fails_and_nothing_else_does(name):
    for cell in execute(exercise(name), allow_errors=True)["cells"]:
        errors = [out for out in cell.get("outputs", []) if out["output_type"] == "error"]
        wanted = ["NotAttempted"] * len(checks_called(cell))
        assert [error["ename"] for error in errors] == wanted, (source_of(cell), errors)
        for error in errors:
            assert error["traceback"] == error["evalue"].splitlines()


@every_lesson
def test_each_exercise_is_a_section_with_one_check_an_answer_and_why_it_works(name):
    exercises = exercises_of(name[:2])
    assert sorted(exercises) == sorted(checks_by_lesson()[name[:2]])
    for each in exercises.values():
        assert source_of(each.cells[0]).startswith("## "), each.name
        assert [check for cell in each.cells for check in checks_called(cell)] == [each.name]
        # treekit grade marks this line alone, and gives the student's answer this variable's name.
        line = CHECK_LINE.match(source_of(each.check))
        assert line and line["answer"].isidentifier(), each.name
        assert any(REGION.search(source_of(cell)) for cell in each.cells), each.name
        assert any(is_worked(cell) and cell["cell_type"] == "markdown" for cell in each.cells)


@every_lesson
def test_each_exercises_last_hint_has_blanks_and_the_opening_names_the_way_out(name):
    for each in exercises_of(name[:2]).values():
        prose = [source_of(cell) for cell in each.cells if not is_worked(cell)]
        hints = re.findall(r"<details>(.*?)</details>", "\n".join(prose), re.S)
        assert len(hints) >= 2, each.name
        assert "<summary>Last hint: fill in the blanks</summary>" in hints[-1], each.name
        assert re.search(r"```.*____.*```", hints[-1], re.S), each.name
    assert "tk.solution(" in source_of(cells(master(name), "markdown")[0])
