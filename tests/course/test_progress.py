import io
import re
from contextlib import redirect_stdout

import pytest

import treekit as tk
from tests.course.students import Work
from treekit.course import cli
from treekit.course.masters import masters
from treekit.course.notebooks import source_of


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
            cell["outputs"] = [{"output_type": "error", "evalue": str(error)}]
    return work


def finished():
    checks = ["basket_gini", "gini", "split_impurity", "blind_spot"]
    return run(Work.solved("01"), *[f"answer-{n}" for n in (1, 2, 3, 4)], *checks)


@pytest.fixture
def course(tmp_path):
    for lesson, master in masters().items():
        Work.untouched(lesson).save(tmp_path / "exercises" / master.name)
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
    assert f"Next: read lesson {min(masters())}, then open exercises/" in said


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


def test_of_two_cells_with_one_check_the_last_to_run_counts(course, report):
    work = finished().duplicate("gini")
    work.cell("gini")["execution_count"] = 50
    work.cell("gini")["outputs"] = [{"output_type": "error", "evalue": "✗ gini: wrong on 1"}]
    work.save(course / "exercises" / "01_gini.ipynb")
    assert "3 of 4  failing: gini" in report()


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
