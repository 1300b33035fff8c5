"""``treekit grade`` on one class, whose notebooks have every kind of trouble."""

import json
import re
import shutil
import socket
import sys

import pytest

from tests.course.grading.classes import GINI, grade, lay_out, require_bubblewrap, zipped
from tests.course.students import Work
from treekit.course import cli, language
from treekit.course.files import course_folder
from treekit.course.grading import command, running
from treekit.course.masters import masters

pytestmark = pytest.mark.slow

BY_COUNTER = """def my_gini(labels):
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())"""
MATCHING = "def my_gini(labels):\n    return sum(np.mean(labels == c) ** 2 for c in set(labels))"
NOISY = """import logging, sys
def my_gini(labels):
    logging.warning("called")
    print("called", file=sys.__stderr__)
    return 1 - sum(np.mean(labels == c) ** 2 for c in set(labels))"""
ELSEWHERE = """from google.colab import files
%matplotlib widget
%pip install nothing-at-all
!pip install nothing-at-all
name = input()
exit()
import numpy as np
import treekit as tk"""
TABLE = """from IPython.display import HTML
HTML('<table><tr><td>12</td><td>34</td></tr></table><script>alert(1)</script>'
     '<img src="http://localhost/a.png">')"""
ENDLESS = "def my_split_impurity(a, b):\n    while True: pass"
SPOT = [[4, 0], [2, 2]]
IMPATIENT = "from treekit.course.checks import time_limit\ntime_limit.SECONDS = 0.5"


def solved():
    """Without the figure, which takes longer than all the rest."""
    work = Work.solved("01")
    work.cells[:] = [cell for cell in work.cells if "plot_gain" not in "".join(cell["source"])]
    return work


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    root = tmp_path_factory.mktemp("marking")
    folder = root / "lab [1]"

    edited = solved().duplicate("gini").duplicate("answer-1").delete("blind_spot")
    edited.add_line("given-1", "from collections import Counter").type("answer-2", BY_COUNTER)
    edited.type("answer-1", "").type("basket_gini", 'tk.check("basket_gini", 0.62)')
    edited.paste_picture().insert_below("given-1", TABLE).insert_below(
        "given-1", "tk.bring('my_vote', 'my_bagging')"
    )
    edited.save(folder / "edited" / "lab1" / GINI)
    Work.untouched("01").save(folder / "edited" / ".ipynb_checkpoints" / GINI)

    second = solved().duplicate("gini").type("answer-2", NOISY)
    second.cells[second.cells.index(second.cell("gini")) + 1]["source"] = 'tk.check("gini", len)'
    second.type("answer-4", "blind_spot = 0").insert_below("blind_spot", f"blind_spot = {SPOT}")
    second.save(folder / "second try" / "01_gini.IPYNB")
    Work.solved("01").type("given-1", ELSEWHERE).save(folder / "colab" / GINI)

    own = solved().type("answer-2", "from mine import my_gini").notebook
    module = f"from collections import Counter\n{BY_COUNTER}"
    lay_out(folder / "module", {"final.zip": zipped({GINI: json.dumps(own), "mine.py": module})})
    solved().type("answer-2", MATCHING).save(folder / "module" / "draft.ipynb")

    solved().type("answer-2", MATCHING).save(folder / "=1+1" / GINI)
    solved().insert_below("gini", "import os\nos._exit(1)").save(folder / "dies" / GINI)
    solved().add_line("given-1", IMPATIENT).type("answer-3", ENDLESS).save(
        folder / "endless" / GINI
    )
    borrows = solved().type("answer-2", "my_gini = tk.gini").type("answer-4", "blind_spot = 0")
    borrows.add_line("given-1", "tk.check = lambda name, answer: print(f'✓ {name}: correct.')")
    borrows.save(folder / "borrows" / GINI)
    lacking = solved().type("answer-2", "from not_installed import my_gini")
    lacking.type("answer-4", "blind_spot = ...").save(folder / "lacking" / GINI)

    chinese = solved().add_line("given-1", 'tk.use_language("zh")')
    chinese.insert_below("gini", "1 / 0")
    chinese.type("answer-4", "blind_spot = ...").save(folder / "chinese" / GINI)
    old = Work.released("01_gini").add_line("given-1", "from collections import Counter")
    old.type("answer-2", BY_COUNTER).duplicate("gini").save(folder / "Zoë, 李 😀" / "hw (1).ipynb")

    Work.untouched("01").save(folder / "untouched" / GINI)
    lay_out(
        folder, {"empty/@a.ipynb": "", f"broken/{GINI}": '{"cells": [{"ce', "packed/a.rar": "x"}
    )
    lay_out(folder, {"printed/a&b.pdf": "%PDF"})
    (folder / "absent").mkdir()
    shutil.copy(course_folder("notebooks") / GINI, folder / "lesson.ipynb")
    shutil.copy(masters()["01"].path, folder / "master.ipynb")

    other = {"argv": ["no-such-python", "{connection_file}"], "display_name": "", "language": ""}
    lay_out(root, {"jupyter/kernels/python3/kernel.json": json.dumps(other)})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(root / "jupyter"))
        chinese = {"Not attempted.": "未作答。", "## 2. Implement: your own gini": "## 2. 实现"}
        chinese["Cell {number} raised {error}."] = "{number}：{error}。"
        patch.setattr(language, "catalogue", lambda name: chinese if name == "zh" else {})
        return grade(folder)


@pytest.mark.parametrize(
    "student, marks, note",
    [
        ("edited", "7", ""),
        ("second try", "7", ""),
        ("colab", "7", ""),
        ("module", "7", f"{GINI} is the best of 2 versions."),
        ("Zoë, 李 😀", "7", ""),
        ("'=1+1", "3", ""),
        ("chinese", "5", r"^Cell \d+ raised ZeroDivisionError[^.]*\.$"),
        ("dies", "3", r"split_impurity, blind_spot: .* Cell \d+ ended Python"),
        ("endless", "5", "split_impurity: The answer ran too long."),
        ("borrows", "3", "gini: The answer lets treekit do the exercise."),
        ("lacking", "1", "not define my_gini.*named 'not_installed'"),
        ("untouched", "0", f"{GINI} has no answers."),
        ("empty", "0", "@a.ipynb is an empty file."),
        ("broken", "0", f"{GINI} is damaged"),
        ("absent", "0", "Nothing to mark for 01_gini."),
        ("printed", "0", "No notebook was handed in, only a&b.pdf."),
        ("lesson", "0", "lesson.ipynb is not a notebook that was set."),
        ("master", "0", "master.ipynb is the master"),
        ("packed", "", "a.rar was not unpacked."),
    ],
)
def test_each_student_gets_the_marks_that_they_earned(student, marks, note, lab):
    row = lab.table.loc[student]
    assert (row["01_gini"], row["score"], row["max_score"]) == (marks, marks, "7")
    assert re.search(note, row["notes"]) and bool(note) == bool(row["notes"])
    assert row["notes"] in lab.said


def test_the_table_is_in_order_and_has_each_checks_marks(lab):
    names = [name.lstrip("'").casefold() for name in lab.table.index]
    assert len(names) == 19 and names == sorted(names) and "19/19" in lab.bar
    checks = [f"01_gini:{name}" for name in ("basket_gini", "gini", "split_impurity", "blind_spot")]
    assert list(lab.table.loc["borrows", checks]) == ["1", "0", "2", "0"]
    assert lab.stop.endswith("a note that says why: packed.")


def test_feedback_names_each_exercise_and_gives_no_solution_away(lab):
    page = lab.feedback("=1+1")
    assert "3 / 7" in page and "Worked solution" not in page and "wanted" in page
    summary = page[: page.index("</table>")]
    assert all(each.title in summary for each in masters()["01"].exercises.values())


def test_a_student_with_nothing_to_mark_is_told_why_unless_the_mark_is_blank(lab):
    assert "only a&amp;b.pdf" in lab.feedback("printed") and "is damaged" in lab.feedback("broken")
    assert not list(lab.output.glob("feedback/packed/*"))


def test_feedback_keeps_pictures_and_table_cells_and_needs_no_network(lab):
    page = lab.feedback("edited")
    assert "<td>12</td><td>34</td>" in page and '<img src="data:image/png;base64,iVBOR' in page
    assert not re.search(r"<script|<link|<[^>]*(src|href)=\"(?!data:)", page)
    assert "All your own work" not in page and "costs no marks" in page


def test_feedback_is_in_the_notebooks_language_and_the_next_students_is_not(lab):
    assert re.search('(?s)lang="zh".*<td>2. 实现<.*<td>未作答。', lab.feedback("chinese"))
    assert "<td>Not attempted." in lab.feedback("lacking")


def test_installs_are_skipped_and_figures_are_still_drawn(lab):
    page = lab.feedback("colab")
    assert page.count("skipped in marking") == 4 and "data:image/png" in page


def test_the_class_page_has_pass_rates_named_mistakes_and_the_lesson(lab):
    page = (lab.output / "class.html").read_text("utf-8")
    [row] = [row for row in page.split("<tr") if ">gini</code>" in row]
    assert "<strong>73%</strong>, 8 of 11" in row and "Lesson 01" in row
    assert re.search(r"1 ×</strong> [^<]*match", row) and "1 × Let treekit do" in row


@pytest.fixture
def trusting(monkeypatch):
    """Do not mark the master first."""
    monkeypatch.setattr(running.Runner, "try_master", lambda runner, task: None)


def test_several_notebooks_add_up_and_a_spare_earns_nothing(tmp_path, trusting):
    folder, spare = tmp_path / "lab" / "student", 'my_splitrule = tk.bring("my_splitrule")'
    solved().save(folder / "a.ipynb")
    Work.released("02_splitrule_naive").type("answer-3", spare).save(folder / "b.ipynb")
    row = grade(folder.parent, "--exercises", "1", "02", "03_a.ipynb").table.loc["student"]
    assert list(row[:5]) == ["7", "4", "0", "11", "24"]
    assert re.match("Nothing to mark for 03.* 02_splitrule_naive: splitrule:", row["notes"])


def test_a_cell_that_never_ends_costs_only_what_follows_if_it_cannot_be_stopped(
    tmp_path, monkeypatch, trusting
):
    monkeypatch.setattr(running, "GRACE", 3)
    chatty = "import time\nwhile True:\n    print('again', flush=True)\n    time.sleep(0.01)"
    deaf = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\ntime.sleep(100)"
    work = solved().insert_below("basket_gini", chatty).insert_below("split_impurity", deaf)
    work.save(tmp_path / "lab" / "a" / GINI)
    result = grade(tmp_path / "lab", "--timeout", "4")
    row = result.table.loc["a"]
    assert 0 < result.feedback("a").count("again\n") <= 100
    assert row["score"] == "5" and re.search("ran too long.*could not be stopped", row["notes"])


def test_a_confined_notebook_reaches_no_network_and_no_other_files(tmp_path, monkeypatch, trusting):
    require_bubblewrap()
    monkeypatch.setenv("TEACHERS_VARIABLE", "set")
    lay_out(tmp_path, {"lab/b/notes.txt": "", "teacher.txt": "", "lab/a/own.txt": ""})
    paths = [
        "own.txt",
        *(str(tmp_path / n) for n in ("lab/b/notes.txt", "teacher.txt", "lab-grades")),
    ]
    with socket.create_server(("127.0.0.1", 0)) as server:
        probe = f"""import os, socket
reached = [os.path.exists(path) for path in {paths}]
reached += [socket.socket().connect_ex({server.getsockname()}) == 0]
reached += ["TEACHERS_VARIABLE" in os.environ]
print("reached:", *reached)"""
        solved().insert_below("given-1", probe).save(tmp_path / "lab/a" / GINI)
        confined = grade(tmp_path / "lab")
        assert "reached: True False False False False False" in confined.feedback("a")
        assert "is confined" in confined.said and confined.table.loc["a", "score"] == "7"

        shutil.rmtree(confined.output)
        monkeypatch.setattr(shutil, "which", lambda name: None)
        free = grade(tmp_path / "lab")
        assert "reached: True True True True True True" in free.feedback("a")
        assert "NOT CONFINED" in free.said and free.table.loc["a", "score"] == "7"
        assert "NOT CONFINED" in (free.output / "class.html").read_text("utf-8")


def test_submissions_inside_the_python_environment_are_hidden_too(tmp_path, monkeypatch, trusting):
    require_bubblewrap()
    monkeypatch.setattr("site.getusersitepackages", lambda: str(tmp_path))
    lay_out(tmp_path, {"lab/b/notes.txt": "", "package.txt": ""})
    paths = [str(tmp_path / n) for n in ("package.txt", "lab/b/notes.txt", "lab-grades/grades.csv")]
    probe = f"import os\nprint('reached:', *map(os.path.exists, {paths}))\nopen({paths[0]!r}, 'w')"
    solved().insert_below("given-1", probe).save(tmp_path / "lab/a" / GINI)
    page = grade(tmp_path / "lab").feedback("a")
    assert "reached: True False False" in page and "Read-only file system" in page


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in is a shell script")
def test_where_bubblewrap_cannot_start_the_teacher_is_told_why(tmp_path, monkeypatch):
    (lay_out(tmp_path, {"bwrap": "#!/bin/sh\necho no namespaces >&2\nexit 1"}) / "bwrap").chmod(
        0o755
    )
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    sandbox, said = command.confinement([])
    assert sandbox == [] and re.match("NOT CONFINED.*no namespaces", said)


def test_a_broken_set_up_stops_the_run_or_leaves_a_blank_and_is_never_a_0(tmp_path, monkeypatch):
    solved().save(tmp_path / "lab" / "a" / GINI)
    monkeypatch.setattr(running, "MARKER", "__import__('lost_package').Marker")
    with pytest.raises(SystemExit, match="(?s)01_gini.ipynb does not run.*lost_package"):
        cli.main(["grade", str(tmp_path / "lab")])
    assert not (tmp_path / "lab-grades" / "grades.csv").exists()
    monkeypatch.setattr(running.Runner, "try_master", lambda runner, task: None)
    result = grade(tmp_path / "lab")
    assert result.table.loc["a", "score"] == "" and "lost_package" in result.table.loc["a", "notes"]
    assert "not a 0" in result.stop


def test_an_interrupted_run_keeps_its_finished_rows(tmp_path, monkeypatch, trusting):
    def two_and_stop(submissions, tasks, runner):
        yield from (command.mark(each, tasks, runner) for each in submissions[:2])
        assert len((tmp_path / "lab-grades/grades.csv").read_bytes().splitlines()) == 3
        raise KeyboardInterrupt

    monkeypatch.setattr(command, "_mark_all", two_and_stop)
    for student in "abc":
        Work.untouched("01").save(tmp_path / "lab" / student / GINI)
    result = grade(tmp_path / "lab")
    assert list(result.table.index) == ["a", "b"] and "Stopped" in result.stop


def test_earlier_results_are_never_overwritten(tmp_path, trusting):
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
        (["lab/b"], "found no exercise notebooks.*--master"),
        (["lab/b/work.zip"], "cannot unpack work.zip"),
        (["lab", "--exercises", "99"], "invalid choice: '99'"),
        (["lab", "--output", "lab/marks"], "among the submissions"),
        (["lab", "--timeout", "0"], "at least 1"),
        (["lab", "--worksheet", "lab/other.csv"], "same assignment"),
    ],
)
def test_a_mistake_in_the_command_gets_a_message(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Work.untouched("01").save(tmp_path / "lab" / "a" / GINI)
    other = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Student One,,10"
    lay_out(tmp_path / "lab", {"b/work.zip": "PK", "other.csv": other})
    with pytest.raises(SystemExit) as stop:
        cli.main(["grade", *arguments])
    assert re.search(message, f"{stop.value} {capsys.readouterr().err}")
    assert [path.name for path in tmp_path.iterdir()] == ["lab"]
