import io
import re
from contextlib import redirect_stdout

import pytest

import treekit as tk
from tests.course.students import Work
from treekit.course import cli
from treekit.course.masters import masters
from treekit.course.notebooks import source_of


def error_output(kind, text):
    return {"output_type": "error", "ename": kind, "evalue": text}


def run(work, *names):
    """Run some cells, and keep their outputs as Jupyter does."""
    namespace = {}
    for count, cell in enumerate(map(work.cell, ["given-1", *names]), 1):
        cell["execution_count"] = count
        try:
            with redirect_stdout(io.StringIO()) as printed:
                exec(source_of(cell), namespace)
            cell["outputs"] = [{"output_type": "stream", "text": [printed.getvalue()]}]
        except Exception as error:
            cell["outputs"] = [error_output(type(error).__name__, str(error))]
    return work


def finished():
    checks = ["basket_gini", "gini", "split_impurity", "blind_spot"]
    return run(Work.solved("01"), *[f"answer-{n}" for n in (1, 2, 3, 4)], *checks)


@pytest.fixture
def course(tmp_path):
    for lesson, master in masters().items():
        Work.untouched(lesson).save(tmp_path / "exercises" / master.path.name)
    return tmp_path


@pytest.fixture
def report(course, capsys):
    def read():
        cli.main(["progress", str(course)])
        return capsys.readouterr().out.replace("\\", "/")

    return read


def test_a_new_course_is_not_started(report):
    said = report()
    assert said.count("not started") == len(masters())
    assert "Next: read lesson 01, then open exercises/01_gini.ipynb" in said


def test_a_student_who_has_begun_00_is_sent_on_with_it(course, report):
    work = run(Work.solved("00"), "answer-1", "mask_by_hand")
    work.save(course / "exercises" / masters()["00"].path.name)
    assert "exercises/00_" in report().partition("Next:")[2]


def test_passed_failing_unchecked_and_untried_are_told_apart(course, report):
    work = Work.untouched("01").type("answer-1", "basket_gini = 0.62")
    work.type("answer-2", "def my_gini(labels):\n    return 0").type("answer-4", "blind_spot = 1")
    run(work, "answer-1", "basket_gini", "answer-2", "gini", "answer-3", "split_impurity")
    work.save(course / "exercises" / "01_gini.ipynb")
    said = report()
    row = "01_gini +1 of 4  failing: gini; not checked: blind_spot; untried: split_impurity\n"
    assert re.search(row, said) and re.search("In all +1 of", said)
    assert "in exercises/01_gini.ipynb" in said and 'tk.solution("gini")' in said


def test_a_finished_copy_counts_and_the_next_lesson_follows(course, report):
    finished().save(course / "exercises" / "01_gini-Copy1.ipynb")
    said = report()
    assert re.search("01_gini +4 of 4\n", said) and "Next: read lesson 02" in said


@pytest.mark.parametrize("count", [1, 50])
def test_an_old_copy_of_a_check_is_not_trusted_whatever_its_number(count, course, report):
    """A restart begins the numbers again, so they do not show which copy was run last."""
    work = finished().duplicate("gini")
    work.cell("gini")["execution_count"] = count
    work.cell("gini")["outputs"] = [error_output("CheckFailed", "✗ gini: wrong on 1")]
    work.save(course / "exercises" / "01_gini.ipynb")
    said = report()
    assert "3 of 4  not checked: gini" in said and "every copy of its check" in said


def test_copies_of_a_check_that_agree_are_trusted(course, report):
    finished().duplicate("gini").save(course / "exercises" / "01_gini.ipynb")
    assert re.search("01_gini +4 of 4\n", report())


def test_a_broken_notebook_is_named(course, report):
    (course / "exercises" / "02_splitrule_naive.ipynb").write_bytes(b"")
    assert "exercises/02_splitrule_naive.ipynb is an empty file." in report()


@pytest.mark.parametrize("where", [".", "exercises"])
def test_it_works_from_a_lesson_and_from_an_exercise(where, course, monkeypatch, capsys):
    finished().save(course / "exercises" / "01_gini.ipynb")
    monkeypatch.chdir(course / where)
    tk.progress()
    assert re.search("In all +4 of", capsys.readouterr().out)


def test_a_folder_without_exercises_gets_a_message(tmp_path):
    with pytest.raises(SystemExit, match="no exercise notebooks in"):
        cli.main(["progress", str(tmp_path / "nowhere")])
