"""``treekit grade``, with real nbgrader on one class whose notebooks have every kind of trouble."""

import copy
import io
import shutil
from contextlib import redirect_stdout
from types import SimpleNamespace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.course.students import Work
from treekit.course import cli
from treekit.course.files import course_folder
from treekit.course.grading.prepare import prepared
from treekit.course.masters import exercises_of, masters
from treekit.course.notebooks import grading_of, source_of
from treekit.course.saved import Saved

nbgraderformat = pytest.importorskip("nbgrader.nbgraderformat", reason='pip install ".[grading]"')

GINI, NAIVE, FAST = "01_gini.ipynb", "02_splitrule_naive.ipynb", "03_splitrule_cumulative.ipynb"
BY_COUNTER = """def my_gini(labels):
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())"""
CHATTY = """import time
while True:
    print("again", flush=True)
    time.sleep(0.1)"""
DEAF = """import signal, time
signal.signal(signal.SIGINT, signal.SIG_IGN)
while True:
    time.sleep(1)"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def grade(folder, *options):
    before = contents(folder)
    with redirect_stdout(io.StringIO()) as said:
        cli.main(["grade", str(folder), *options])
    assert contents(folder) == before
    output = folder.with_name(f"{folder.name}-grades")
    table = pd.read_csv(output / "grades.csv", index_col="student_id", keep_default_na=False)
    return SimpleNamespace(table=table, said=said.getvalue(), feedback=output / "feedback")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marking") / "lab [1]"

    edited = Work.solved("01").duplicate("gini").duplicate("answer-1").delete("blind_spot")
    edited.add_line("given-1", "from collections import Counter").type("answer-2", BY_COUNTER)
    edited.type("answer-1", "").type("basket_gini", 'tk.check("basket_gini", 0.62)')
    edited.save(folder / "a_edited" / "lab1" / GINI)
    Work.untouched("01").save(folder / "a_edited" / ".ipynb_checkpoints" / GINI)

    dies = Work.solved("01").insert_below("gini", "import os\nos._exit(1)")
    dies.save(folder / "b_dies" / GINI)

    endless = Work.solved("01").type("answer-3", "def my_split_impurity(a, b):\n    while 1: pass")
    endless.save(folder / "c_endless" / GINI)

    borrows = Work.solved("01").type("answer-2", "my_gini = tk.gini")
    borrows.type("answer-4", "blind_spot = 0").type("blind_spot", "# no check, so no error")
    borrows.save(folder / "d_borrows" / GINI)

    old = Work.released("01_gini").add_line("given-1", "from collections import Counter")
    old.type("answer-2", BY_COUNTER).duplicate("gini").save(
        folder / "Zoë, 李" / "homework (1).ipynb"
    )

    Work.untouched("01").save(folder / "untouched" / GINI)
    for student, content in ("empty", b""), ("broken", b'{"cells": [{"cell_ty'):
        (folder / student).mkdir()
        (folder / student / GINI).write_bytes(content)
    (folder / "absent").mkdir()
    shutil.copy(course_folder("notebooks") / GINI, folder / "lesson.ipynb")
    shutil.copy(masters()["01"], folder / "master.ipynb")
    return grade(folder)


@pytest.mark.slow
@pytest.mark.parametrize(
    "student, marks, note",
    [
        ("a_edited", 7, ""),
        ("b_dies", 3, f"{GINI}: a cell ended Python"),
        ("c_endless", 5, f"{GINI}: the answer to split_impurity may loop without end."),
        ("d_borrows", 3, ""),
        ("Zoë, 李", 7, f"homework (1).ipynb was marked as {GINI}."),
        ("untouched", 0, f"{GINI} has no answers."),
        ("empty", 0, f"{GINI} is an empty file."),
        ("broken", 0, f"{GINI} is damaged"),
        ("absent", 0, "Nothing to mark for 01_gini."),
        ("lesson", 0, "lesson.ipynb is not one of the exercise notebooks."),
        ("master", 0, "master.ipynb is the course's own solution"),
    ],
)
def test_each_student_gets_the_marks_that_they_earned(student, marks, note, lab):
    row = lab.table.loc[student]
    assert (row["01_gini"], row["score"], row["max_score"]) == (marks, marks, 7)
    assert note in row["notes"] and bool(note) == bool(row["notes"]) and note in lab.said


@pytest.mark.slow
def test_the_feedback_says_what_was_wrong_and_gives_no_solution_away(lab):
    page = (lab.feedback / "d_borrows" / "01_gini.html").read_text(encoding="utf-8")
    assert "Score: 3.0 / 7.0" in page and "does this exercise for you" in page
    assert "Worked solution" not in page


@pytest.mark.slow
def test_several_notebooks_add_up_and_a_spare_or_the_naive_rule_earns_nothing(tmp_path):
    folder = tmp_path / "lab" / "student"
    spare = 'my_splitrule = tk.bring("my_splitrule")'
    Work.released("02_splitrule_naive").type("answer-3", spare).save(folder / NAIVE)
    naive = """def my_fast_splitrule(x, y):
    values = np.unique(x)
    cuts = (values[:-1] + values[1:]) / 2
    scores = [tk.split_impurity(y[x <= t], y[x > t]) for t in cuts]
    return (cuts[np.argmin(scores)], min(scores)) if scores else None"""
    Work.released("03_splitrule_cumulative").type("answer-3", naive).save(folder / FAST)
    row = grade(folder.parent, "--exercises", "1", "02", FAST).table.loc["student"]
    assert list(row) == [0, 7 - 3, 10 - 3, 11, 24, "Nothing to mark for 01_gini."]


@pytest.mark.slow
def test_a_cell_that_never_ends_costs_only_what_follows_if_it_cannot_be_stopped(tmp_path):
    work = Work.solved("01").insert_below("basket_gini", CHATTY)
    work.insert_below("split_impurity", DEAF).save(tmp_path / "lab" / "a" / GINI)
    result = grade(tmp_path / "lab", "--timeout", "30")
    row, page = result.table.loc["a"], (result.feedback / "a" / "01_gini.html").read_text("utf-8")
    assert 0 < page.count("again\n") <= 50
    assert row["score"] == 5 and "a cell was stopped after 30 seconds" in row["notes"]
    assert "could not be stopped" in row["notes"]


def test_the_best_of_several_versions_counts_and_a_crash_stays_with_its_notebook(
    tmp_path, monkeypatch
):
    from treekit.course.grading import marking

    def mark_by_name(saved, timeout, root):
        return marking.Result(int(saved.path.stem), saved.path.name.encode(), [])

    monkeypatch.setattr(marking, "_mark", mark_by_name)
    for name in "2", "5", "3", "crashes":
        Work.solved("01").add_line("given-1", f"# {name}").save(
            tmp_path / "lab/a" / f"{name}.ipynb"
        )
    result = grade(tmp_path / "lab")
    assert (
        result.table.loc["a", "score"] == 5 and "crashes.ipynb could not be marked" in result.said
    )
    assert (result.feedback / "a" / "01_gini.html").read_bytes() == b"5.ipynb"


def test_earlier_results_are_never_overwritten(tmp_path):
    Work.untouched("01").save(tmp_path / "lab" / "a" / GINI)
    grade(tmp_path / "lab")
    (tmp_path / "lab-grades" / "grades.csv").write_bytes(b"changed by the teacher")
    cli.main(["grade", str(tmp_path / "lab")])
    with pytest.raises(SystemExit, match="already holds results"):
        cli.main(["grade", str(tmp_path / "lab"), "--output", str(tmp_path / "lab-grades")])
    assert (tmp_path / "lab-grades" / "grades.csv").read_bytes() == b"changed by the teacher"
    assert (tmp_path / "lab-grades-2" / "grades.csv").exists()


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["nowhere"], "cannot use .*nowhere"),
        (["lab/b"], "(?s)found no exercise notebooks.*work.zip"),
        (["lab", "--exercises", "99"], "no exercises 99"),
        (["lab", "--output", "lab/marks"], "among the submissions"),
        (["lab", "--timeout", "0"], "at least 1"),
    ],
)
def test_a_mistake_in_the_command_gets_a_message(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Work.untouched("01").save(tmp_path / "lab" / "a" / GINI)
    (tmp_path / "lab" / "b").mkdir()
    (tmp_path / "lab" / "b" / "work.zip").write_bytes(b"PK")
    with pytest.raises(SystemExit, match=message):
        cli.main(["grade", *arguments])
    assert [path.name for path in tmp_path.iterdir()] == ["lab"]


@pytest.mark.parametrize("lesson", masters())
def test_the_master_is_also_a_valid_source_for_nbgrader_alone(lesson):
    notebook = nbgraderformat.reads(masters()[lesson].read_text(encoding="utf-8"), as_version=4)
    assert any(cell.metadata.get("nbgrader", {}).get("points") for cell in notebook.cells)


@given(
    st.lists(st.tuples(st.sampled_from(["copy", "cut", "move", "merge", "text"]), st.integers()))
)
def test_after_any_edits_nbgrader_gets_each_check_once_and_all_of_the_answers(edits):
    cells = Work.solved("01").cells
    for edit, number in edits[:10]:
        at = number % (len(cells) - 1)
        if edit == "copy":
            cells.insert(at, copy.deepcopy(cells[at]))
        elif edit == "text":
            cells[at]["cell_type"] = "markdown"
        elif edit == "merge":
            cells[at]["source"] = f"{source_of(cells[at])}\n\n{source_of(cells.pop(at + 1))}"
        elif edit == "move":
            cells.append(cells.pop(at))
        else:
            del cells[at]
    notebook = prepared(Saved(GINI, cells, "01"))
    nbgraderformat.MetadataValidator().validate_nb(notebook)
    marked = [grading_of(cell)["grade_id"] for cell in notebook.cells if grading_of(cell)]
    assert sorted(marked) == sorted(exercises_of("01"))
    lines = {line for cell in notebook.cells for line in cell.source.splitlines()}
    assert lines >= {line for cell in cells for line in source_of(cell).splitlines() if line}
