"""A teacher's own master, outside the package: its student copy, its check and its slips."""

import copy
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from treekit.course import exercises
from treekit.course.checks import verdict
from treekit.course.checks.kinds import DECLARED
from treekit.course.loading import load_check
from treekit.course.masters import MasterError, read_master
from treekit.course.notebooks import read_notebook, source_of, write_notebook
from treekit.course.solution import solution_markdown

FUNCTION = """def answer(x):
    ### BEGIN SOLUTION
    return x * secret  # blank: secret
    ### END SOLUTION"""
VALUE = "### BEGIN SOLUTION\nanswer = secret\n### END SOLUTION"
CELLS = {
    "given": "import treekit as tk",
    "task": "## 1. The task",
    "answer": FUNCTION,
    "declaration": """### CHECK
secret = int(open("number.txt").read())
tk.checks.Function("own", answer, range(9), mistakes={"Add less.": lambda x: x + 3}, points=2)""",
    "check": 'tk.check("own", answer)',
    "worked": "**Worked solution.** The secret is this.",
}


@pytest.fixture
def master_with(tmp_path):
    """Write a master in which some cells are changed, or left out with None, and read it."""

    def make(name="01_a", **changes):
        shown = [new_output("stream", text="secret")]
        cells = [
            new_markdown_cell(source)
            if role in ("task", "worked")
            else new_code_cell(source, outputs=shown, execution_count=1)
            for role, source in (CELLS | changes).items()
            if source
        ]
        cells.append(new_code_cell("secret", metadata={"tags": ["worked"]}))
        (tmp_path / "number.txt").write_text("3")
        write_notebook(new_notebook(cells=cells), tmp_path / f"{name}.ipynb")
        return read_master(tmp_path / f"{name}.ipynb")

    return make


def test_its_check_marks_answers_and_reads_files_beside_the_master(master_with):
    master = master_with()
    check = load_check(master.exercises["own"])
    assert master.points == check.points == 2 and "own" not in DECLARED
    assert verdict(check, lambda x: x + x + x).state == "passed"
    assert verdict(check, lambda x: 3 + x, search=False).mistake == "Add less."
    assert "return x * secret\n" in solution_markdown(master.exercises["own"])


@pytest.mark.parametrize(
    "source, stub",
    [
        (FUNCTION, "def answer(x):\n    # YOUR CODE HERE\n    raise NotImplementedError"),
        (VALUE, "answer = ...  # YOUR ANSWER HERE"),
        (
            VALUE.replace("answer =", "for secret in [1]:\n    pass\nanswer ="),
            "# YOUR CODE HERE\nanswer = ...  # YOUR ANSWER HERE",
        ),
        (
            f"{VALUE}\ngiven = 1\n{VALUE}",
            "answer = ...  # YOUR ANSWER HERE\ngiven = 1\nanswer = ...  # YOUR ANSWER HERE",
        ),
    ],
)
def test_solutions_become_stubs_and_nothing_leaks(source, stub, master_with):
    master = master_with(answer=source)
    before = copy.deepcopy(master.notebook)
    student = exercises.student_copy(master)
    code = [source_of(cell) for cell in student["cells"] if cell["cell_type"] == "code"]
    assert code == [CELLS["given"], stub, CELLS["check"]]
    assert "secret" not in str(student)
    assert master.notebook == before
    nbformat.validate(nbformat.from_dict(student))


def test_the_last_hint_can_be_left_out(master_with):
    assert "return x * ____" in str(exercises.student_copy(master_with()))
    assert "return x" not in str(exercises.student_copy(master_with(), last_hints=False))


def changed(role, old, new):
    assert old in CELLS[role]
    return {role: CELLS[role].replace(old, new)}


@pytest.mark.parametrize(
    "changes, cell, problem",
    [
        (changed("answer", "    ### END SOLUTION", ""), 3, "spelled just so"),
        (changed("answer", "### BEGIN SOLUTION", "# begin solution"), 3, "spelled just so"),
        ({"answer": "answer = secret"}, 2, "needs one answer"),
        ({"answer": VALUE.replace("answer = secret", "print(secret)")}, 3, "name = answer"),
        ({"answer": VALUE.replace("= secret", "= (secret")}, 3, "never closed"),
        (changed("answer", "x * secret ", "x * * secret "), 3, "invalid syntax"),
        (changed("answer", "blank: secret", "blank: secrets"), 3, "`secrets` is not a piece"),
        (changed("declaration", "### CHECK", "# check"), 4, "first line is `### CHECK`"),
        (changed("declaration", '"own"', '"other"'), 4, "with the name in the `tk.check` line"),
        (changed("declaration", "points=2", "points=1.5"), 4, "whole number"),
        (changed("declaration", "points=2", "marks=2"), 4, "TypeError"),
        (changed("declaration", "number.txt", "lost.txt"), 4, "FileNotFoundError"),
        (changed("declaration", "points=2)", "points=2)\nprint()"), 4, "must come last"),
        ({"declaration": None}, 2, "needs one `### CHECK` cell"),
        ({"check": None}, 2, "needs one cell of its own"),
        ({"again": CELLS["check"]}, 7, "this one has 2"),
        ({"given": "import treekit as tk\ntk = tk.oops"}, 1, "AttributeError"),
    ],
)
def test_each_slip_names_its_cell(changes, cell, problem, master_with):
    with pytest.raises(MasterError, match=rf"^01_a.ipynb, cell {cell} .*{re.escape(problem)}"):
        master = master_with(**changes)
        exercises.student_copy(master)
        load_check(master.exercises["own"])


@pytest.mark.parametrize("damaged", [False, True])
def test_a_stale_copy_is_replaced_and_a_students_work_is_kept(master_with, tmp_path, damaged):
    folder, names = tmp_path / "exercises", ("01_a", "02_b")
    assert exercises.generate([master_with(name, answer=VALUE) for name in names], folder) == []
    mine, untouched = sorted(folder.iterdir())
    notebook = nbformat.read(mine, as_version=4)
    notebook.cells[2].source = "answer = 42"
    nbformat.write(notebook, mine)
    work = mine.read_bytes()[: 100 if damaged else None]
    mine.write_bytes(work)
    assert exercises.generate([master_with(name) for name in names], folder) == [mine]
    assert mine.read_bytes() == work
    assert source_of(read_notebook(untouched)["cells"][2]).startswith("def answer")
