"""A private assignment, from the example in the docs to the files that go back to Moodle."""

import csv
import io
import json
import re
import shutil
import zipfile
from contextlib import chdir, redirect_stdout
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from tests.course.grading.classes import MOODLE_HEADER, contents, grade, moodle_row, zipped
from tests.course.students import Work, code_cell
from tests.notebooks.course import ROOT
from treekit.course import assign, cli
from treekit.course.checks import verdict
from treekit.course.checks.compare import same
from treekit.course.checks.feedback import CheckFailed
from treekit.course.grading.assignment import private_assignment
from treekit.course.loading import load_check
from treekit.course.notebooks import read_notebook, source_of, write_notebook

pytestmark = pytest.mark.slow

NAME = "deliveries.ipynb"
FIRST_CELL = "import numpy as np\nimport pandas as pd\nimport treekit as tk"
GINI = "late_gini = 0.455"
LEAF = "def leaf_error(y):\n    return 1 - max(list(y).count(c) for c in y) / len(y)"
CUT = """def cut_error(x, y, t):
    return (leaf_error(y[x <= t]) * sum(x <= t) + leaf_error(y[x > t]) * sum(x > t)) / len(y)"""
RAREST = """def leaf_error(y):
    return min(list(y).count(c) for c in y) / len(y) * (len(set(y)) > 1)"""
# Each way in which a function could bring a hidden case, which may hold "on time", to the page.
NOSY = """import sys
from IPython.display import display
seen = []
def leaf_error(y):
    seen.append(str(y))
    print(y), print(y, file=sys.__stdout__), display(y)
    raise type(str(y), (Exception,), {})(y)"""
SEARCH = """for guess in 0.4, 0.455, 0.5:
    try:
        tk.check("late_gini", guess)
        late_gini = guess
    except AssertionError:
        pass"""


def edit(path, old, new):
    notebook = read_notebook(path)
    [cell] = [cell for cell in notebook["cells"] if old in source_of(cell)]
    cell["source"] = source_of(cell).replace(old, new)
    write_notebook(notebook, path)
    return notebook["cells"].index(cell) + 1


def example(folder):
    return shutil.copytree(ROOT / "docs/assignment", folder / "teacher") / NAME


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("assignment")
    master = example(folder)
    answer = "    return 1 - counts.max() / len(labels)"
    edit(master, answer, f"{answer}  # blank: counts.max()")
    edit(master, "def cuts(rng):", "unseen = pd.read_csv('unseen.csv')\n\n\ndef cuts(rng):")
    edit(master, "x = deliveries[column]", "x = unseen[column]")
    shutil.copy(master.with_name("deliveries.csv"), master.with_name("unseen.csv"))
    master.with_name("marks of last year.csv").write_text("")
    notebook = read_notebook(master)
    stored = {"output_type": "stream", "name": "stdout", "text": "stored output"}
    notebook["cells"][1]["outputs"] = [stored]
    notebook["cells"][1]["metadata"]["executionInfo"] = {"user": {"userId": "teacher's account"}}
    notebook["metadata"]["widgets"] = stored
    write_notebook(notebook, master)
    with redirect_stdout(io.StringIO()) as said:
        cli.main(["assign", str(master), str(folder / "out")])
    return SimpleNamespace(master=master, out=folder / "out", said=said.getvalue())


def answered(handout, *answers):
    work = Work(read_notebook(handout.out / NAME))
    for number, answer in enumerate(answers, 1):
        work.type(f"answer-{number}", answer)
    return work


@pytest.mark.parametrize(
    "secret",
    [
        *["0.455", "late_shares", "counts.max()", "n_wrong", "SOLUTION"],  # the answers
        *["on time", "label_arrays", "unseen", "CHECK", "rarest"],  # the cases and the mistakes
        *["____", "blank", "Last hint"],
        *["Worked solution", "right on every row", "stored output", "teacher's account"],
    ],
)
def test_no_secret_is_in_the_students_files(secret, handout):
    files = contents(handout.out)
    assert sorted(path.name for path in files) == ["deliveries.csv", NAME]
    assert not any(secret.encode() in content for content in files.values())


def test_the_teacher_is_told_what_is_shown_and_what_is_kept(handout):
    assert "leaf_error: 3 of 30 cases" in handout.said and "alone: unseen.csv" in handout.said


def run_at_home(handout, *answers):
    namespace, failures = {}, []
    with chdir(handout.out), redirect_stdout(io.StringIO()) as said:
        for cell in answered(handout, *answers).cells:
            try:
                exec(source_of(cell) * (cell["cell_type"] == "code"), namespace)
            except CheckFailed as failure:
                failures.append(str(failure))
    return said.getvalue(), failures


def test_students_can_try_the_examples_without_the_master(handout):
    said, failures = run_at_home(handout, GINI, LEAF, CUT)
    assert said.count("right on these examples") == 2 and "marked after" in said and not failures
    _, failures = run_at_home(handout)
    assert len(failures) == 3 and all("not attempted" in each.lower() for each in failures)
    _, [failure, _] = run_at_home(handout, "late_gini = 0", "leaf_error = lambda y: 0.75", CUT)
    assert re.search(r"wanted = 0.0\s+got += 0.75", failure) and "tk.solution" not in failure


@pytest.fixture(scope="module")
def marked(handout):
    nosy = answered(handout, "late_gini = 0.545", NOSY, CUT)
    nosy.cells += [
        code_cell("print(seen)"),
        code_cell("raise type(seen[-1], (Exception,), {})(seen)"),
    ]
    class_ = {
        11: answered(handout, GINI, LEAF, CUT),
        12: answered(handout, GINI, RAREST, CUT),
        13: nosy,
        14: answered(handout, SEARCH, RAREST),
    }
    start = "Student {0}_{0}_assignsubmission_file/".format
    files = {start(n) + "my work.ipynb": json.dumps(work.notebook) for n, work in class_.items()}
    files[start(11) + "deliveries.csv"] = "changed by the student"
    download, sheet = handout.out.with_name("lab.zip"), handout.out.with_name("Grades.csv")
    download.write_bytes(zipped(files))
    sheet.write_text(MOODLE_HEADER + "".join(moodle_row(n, f"Student {n}") for n in range(11, 16)))
    return grade(download, "--master", handout.master, "--worksheet", sheet)


def test_the_worksheet_has_the_marks_and_the_absent_student_is_named(marked):
    rows = csv.DictReader((marked.output / "worksheet.csv").read_text("utf-8").splitlines())
    assert [row["Grade"] for row in rows] == ["100.00", "60.00", "0.00", "0.00", ""]
    assert (
        re.search(r"Handed in nothing.*\(1\): Student 15 \(15\)\.", marked.said) and not marked.stop
    )
    assert "Several answers" in marked.table.loc["Student 14_14", "notes"]


def test_moodle_would_give_each_page_of_the_zip_to_its_student(marked):
    with zipfile.ZipFile(marked.output / "moodle_feedback.zip") as archive:
        assert len(archive.namelist()) == 4
        for entry in archive.namelist():
            name, number, kind, plugin, file = entry.split("_", 4)  # as importziplib.php reads it
            assert (kind, plugin, file) == ("assignsubmission", "file", "feedback_deliveries.html")
            assert f"Student {number}:" in archive.read(entry).decode()


def test_named_mistakes_reach_the_student_and_the_teacher(marked):
    assert "share of the rarest class" in marked.feedback("Student 12_12")
    assert "two draws match" in marked.feedback("Student 13_13")
    page = (marked.output / "class.html").read_text("utf-8")
    assert "2 ×</strong> That is the share of the rarest class" in page
    assert re.findall(r"<td>Lesson (\d\d)", page) == ["01", "01", "02"]


@pytest.mark.parametrize("student", ["Student 12_12", "Student 13_13"])
def test_feedback_holds_no_hidden_case_and_no_answer(student, marked):
    assert "on time" in marked.table.loc["Student 13_13", "notes"]  # so the attempt is a real one
    assert not re.search(r"on time|early|counts\.max|wanted =", marked.feedback(student))


MOVED = r"""from pathlib import Path
deliveries = pd.read_csv("C:\\Users\\me\\deliveries.csv")
assert Path("/content/deliveries.csv").read_text() == open("data/deliveries.csv").read()
late_gini = 1 - (deliveries["late"].value_counts(normalize=True) ** 2).sum()
Path("mine").mkdir()
Path("mine/deliveries.csv").write_text("own")
assert Path("mine/deliveries.csv").read_text() == "own" != Path("deliveries.csv").read_text()
pd.read_csv("C:/unseen.csv")"""


def test_data_is_found_where_the_student_kept_it_but_hidden_data_is_not(handout, tmp_path):
    work = answered(handout, MOVED, LEAF).type("given-1", FIRST_CELL)
    work.save(tmp_path / "lab" / "a" / NAME)
    row = grade(tmp_path / "lab", "--master", handout.master).table.loc["a"]
    assert row["score"] == "3"
    assert re.fullmatch(r"Cell 4 raised FileNotFoundError[^']*'C:/unseen.csv'\.", row["notes"])


@pytest.mark.parametrize(
    "complaint, shown",
    [
        ("'Too high'", "Too high"),
        ('"It is " "too high."', "It is too high."),
        ('f"It is {gini - late_gini:.3f} too high."', "It is ... too high."),
        ('"It is not " + str(late_gini)', ""),
    ],
)
def test_a_judges_words_may_be_quoted_but_never_its_values(complaint, shown, tmp_path):
    notebook = read_notebook(master := example(tmp_path))
    check = f"### CHECK\ntk.checks.Example('late_gini', lambda gini: {complaint})"
    notebook["cells"][4]["source"] = check
    write_notebook(notebook, master)
    task = private_assignment(master)
    mistake = verdict(load_check(task.master.exercises["late_gini"]), 0.9).mistake
    assert mistake and mistake * (mistake in task.mistakes) == shown


@pytest.mark.parametrize(
    "old, new, message",
    [
        ('read_csv("deliveries.csv")', 'read_csv("delivery.csv")', "delivery.csv"),
        ("deliveries.head()", "deliveries.haed()", "haed"),
        ("deliveries.head()", "pd.read_csv('data/deliveries.csv')", "data/deliveries.csv"),
        ("n_wrong / len(labels)\n    ### END SOLUTION", "n_wrong / len(labels)", "END SOLUTION"),
        ('yield (np.array(["yes", "yes"]),)', 'yield (np.aray(["yes", "yes"]),)', "aray"),
        ("    cuts,\n", "    cutz,\n", "cutz"),
        ("### CHECK\ndef cuts", "## CHECKS\ndef cuts", ""),
        ('tk.check("cut_error", cut_error)', 'tk.check("cut_eror", cut_error)', "cut_eror"),
        ("return n_wrong / len(labels)", "return np.random.default_rng().random()", "cut_error"),
    ],
)
def test_a_master_with_a_slip_is_refused_and_the_cell_is_named(old, new, message, tmp_path):
    master = example(tmp_path)
    number = edit(master, old, new)
    with pytest.raises(SystemExit) as refusal:
        cli.main(["assign", str(master), str(tmp_path / "out")])
    near = "|".join(str(number + step) for step in (-1, 0, 1))
    assert re.search(rf"(?i)cell ({near})\b", str(refusal.value)), refusal.value
    assert message in str(refusal.value) and not (tmp_path / "out").exists()


@pytest.mark.parametrize("task, shared", [("Use `key.csv`.", True), ("", False)])
def test_a_file_that_an_answer_reads_is_handed_out_only_if_a_task_names_it(task, shared, tmp_path):
    master = example(tmp_path)
    shutil.copy(master.with_name("deliveries.csv"), master.with_name("key.csv"))
    edit(master, "late_shares = deliveries[", "late_shares = pd.read_csv('key.csv')[")
    edit(master, "Give at least three decimal places.", task)
    assert ("key.csv" in private_assignment(master).shared) == shared


def test_the_masters_own_folder_is_never_overwritten(tmp_path):
    master = example(tmp_path)
    with pytest.raises(SystemExit, match="not empty"):
        cli.main(["assign", str(master), str(master.parent)])


@pytest.mark.parametrize(
    "value",
    [
        np.array([[1 / 3, np.nan], [1e20, -np.inf]]),
        (np.float64(1234567.890123456789), {"a": np.int64(2)}, None),
        ["nan", "two  spaces", "array(", "李"],
        pd.DataFrame({"kind": ["a", "b"], "size": [1.5, np.nan]}, index=[3, 4]),
        pd.Series(["x", "y"]),
    ],
)
def test_an_example_is_written_exactly(value):
    again = eval(assign._literal(value), {"np": np, "pd": pd})
    assert type(again) is type(value) and same(again, value, 0)
