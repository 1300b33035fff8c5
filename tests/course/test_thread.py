import nbformat
import numpy as np
import pytest

import treekit as tk
from treekit.algorithms.plain import core
from treekit.course.exercises import generate
from treekit.course.files import course_folder
from treekit.course.thread import STEPS

GINI = "def my_gini(y):\n    return ONE - sum((n / len(y)) ** 2 for n in Counter(y).values())"
SPLIT = """def my_split_impurity(a, b):
    return (len(a) * my_gini(a) + len(b) * my_gini(b)) / (len(a) + len(b))"""


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(*sources):
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), "01_gini.ipynb")

    return write


def test_definitions_are_brought_and_nothing_else_is_run(save, tmp_path, capsys):
    job = "open('ran', 'w')\nresult = open('ran', 'w')"
    save("from collections import Counter\nONE = 1", "def half written(", job, f"{GINI}\n%time 1")
    my_gini = tk.bring("my_gini")
    assert my_gini is not core.gini and my_gini(list("aabb")) == 0.5
    assert capsys.readouterr().out == "my_gini: yours, from 01_gini.ipynb.\n"
    assert not (tmp_path / "ran").exists()


def test_a_wrong_step_is_replaced_also_inside_a_later_one(save, capsys):
    save("def my_gini(y):\n    return 0.5", SPLIT)
    my_gini, my_split_impurity = tk.bring("my_gini", "my_split_impurity")
    assert my_gini is core.gini
    assert my_split_impurity(["a"], ["b"]) == 0
    first, second = capsys.readouterr().out.splitlines()
    assert "does not pass its check" in first and "yours" in second


def test_untouched_student_copies_give_spares(tmp_path, monkeypatch, capsys):
    generate(sorted((course_folder("notebooks") / "solutions").glob("0[1-4]_*.ipynb")), tmp_path)
    monkeypatch.chdir(tmp_path)
    assert tk.bring("my_predict") is core.predict
    assert "no attempt" in capsys.readouterr().out


def test_the_solutions_supply_every_step_up_to_the_tree(monkeypatch, capsys):
    monkeypatch.chdir(course_folder("notebooks") / "solutions")
    names = [name for name, step in STEPS.items() if step.notebook < "05"]
    tk.bring(*names)
    assert capsys.readouterr().out.count("yours") == len(names)


def test_the_spares_grow_the_tree_that_treekit_grows():
    X, y = (part.to_numpy() for part in tk.load("kyphosis"))
    table = core.build_tree(X, y, lambda X, y: core.choose_split(X, y, core.splitrule))
    tree = tk.build_tree(X, y)
    assert [node["end"] for node in table] == tree.end.tolist()
    assert np.array_equal(core.predict(table, X + 0.5), tree.predict(X + 0.5))


@pytest.mark.parametrize("names", [(), ("gini",)])
def test_an_unknown_name_lists_the_known_ones(names):
    with pytest.raises(ValueError, match="'my_gini'"):
        tk.bring(*names)
