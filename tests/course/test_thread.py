import os
import shutil
from pathlib import Path

import nbformat
import numpy as np
import pytest

import treekit as tk
from tests.course.releases import RELEASES, as_saved
from tests.course.students import Work
from treekit.course.files import course_folder
from treekit.course.loading import bringable, spares

GINI = "def my_gini(y):\n    return {} - sum((n / len(y)) ** 2 for n in Counter(y).values())"
COUNTER = "from collections import Counter"
SPLIT = """def my_split_impurity(a, b):
    return (len(a) * my_gini(a) + len(b) * my_gini(b)) / (len(a) + len(b))"""
ENDLESS = "def my_gini(y):\n    while True:\n        pass"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def said(capsys):
    def bring(*names):
        tk.bring(*names)
        return capsys.readouterr().out

    return bring


def save(*sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), "01_gini.ipynb")


def test_definitions_are_brought_and_nothing_else_is_run(capsys):
    jobs = "open('ran', 'w')\ny = n = open('ran', 'w')\nwhile True:\n    my_gini([1])"
    save(f"{COUNTER}\nONE = 1", "def half written(", jobs, GINI.format("ONE") + "\n%time 1")
    my_gini = tk.bring("my_gini")
    assert my_gini is not spares("my_gini") and my_gini(list("aabb")) == 0.5
    assert capsys.readouterr().out == "my_gini: yours, from 01_gini.ipynb.\n"
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    "setup, one",
    [
        ('INF = float("inf")', "min(INF, 1)"),
        ("LEFT, RIGHT = 0, 1", "RIGHT"),
        ("ONE: float = 1.0", "ONE"),
        ("import numpy as np\nRNG = np.random.default_rng(0)", "RNG.integers(1, 2)"),
        ("A = 2\nB = abs(A)\nB -= 1", "B"),
        ("TABLE = {}\nfor k in range(3):\n    TABLE[k] = k", "TABLE[1]"),
        ("SEEN = []\nSEEN.append(1)", "SEEN[0]"),
        ("try:\n    from math import cos\nexcept ImportError:\n    cos = None", "cos(0)"),
        ("from math import *", "cos(0)"),
        ("from functools import cache\nK = int('1')\n@cache\ndef one(k=K):\n    return k", "one()"),
        ("class Settings:\n    pass\nSettings.one = 1", "Settings.one"),
        ("ONE = oops\nONE = 1", "ONE"),
    ],
)
def test_what_a_function_needs_comes_with_it(setup, one, said):
    save(COUNTER, setup, GINI.format(one))
    assert said("my_gini") == "my_gini: yours, from 01_gini.ipynb.\n"


@pytest.mark.parametrize(
    "cells, reason",
    [
        (["def my_gini(y):\n    return 0.5"], "the one saved in 01_gini.ipynb does not pass"),
        (["def my_gini(y)\n    return 0.5"], "its cell in 01_gini.ipynb has a syntax error"),
        (
            [COUNTER, "ONE = 1 / 0", GINI.format("ONE")],
            "`ONE = 1 / 0` in 01_gini.ipynb, which raised",
        ),
        (["import treekit as tk", "my_gini = tk.gini"], "lets treekit do the work"),
        (["import treekit as tk", "def my_gini(y):\n    return tk.gini(y)"], "lets treekit do"),
        (["import treekit as tk", "my_gini = tk.bring('my_gini')"], "lets treekit do the work"),
        ([ENDLESS], "the one saved in 01_gini.ipynb ran too long"),
        ([COUNTER, "n1 = 1\nwhile n1:\n    n1 = 1", GINI.format("n1")], "`while n1:` in 01_gini"),
    ],
)
def test_a_spare_comes_with_the_true_reason(cells, reason, capsys, impatient):
    save(*cells)
    assert tk.bring("my_gini") is spares("my_gini")
    line = capsys.readouterr().out
    assert line.startswith("my_gini: treekit's spare, because") and reason in line


def test_one_interrupt_stops_it_and_names_the_function_and_notebook():
    save("def my_gini(y):\n    raise KeyboardInterrupt", SPLIT)
    with pytest.raises(KeyboardInterrupt, match="my_gini from 01_gini.ipynb"):
        tk.bring("my_split_impurity")
    Work.solved("01").save("01_gini.ipynb")
    assert tk.bring("my_gini") is not spares("my_gini")


def test_a_function_that_is_not_needed_is_not_run(said):
    save("def my_gini(y):\n    raise KeyboardInterrupt")
    Work.solved("06").save("06_bagging.ipynb")
    assert said("my_vote") == "my_vote: yours, from 06_bagging.ipynb.\n"


def test_a_wrong_step_is_replaced_inside_a_later_one_which_is_then_partly_yours(capsys):
    save("def my_gini(y):\n    return 0.5", SPLIT)
    Work.solved("02").save("02_splitrule_naive.ipynb")
    my_splitrule, _ = tk.bring("my_splitrule", "my_vote")
    assert my_splitrule(np.array([1, 2]), np.array(["a", "b"])) == (1.5, 0)
    gini, splitrule, vote, total = capsys.readouterr().out.splitlines()
    assert "does not pass its check" in gini and "06_bagging.ipynb is not in this folder" in vote
    assert "partly yours" in splitrule and splitrule.endswith("treekit's my_gini.")
    assert "0 of these 2" in total


@pytest.mark.parametrize("name", ["tk.gini", "gini"])
def test_calling_treekits_gini_in_place_of_your_own_is_partly_yours(name, said):
    save("import treekit as tk\nfrom treekit import gini", SPLIT.replace("my_gini", name))
    assert "partly yours" in said("my_split_impurity")


def test_untouched_student_copies_give_spares(said):
    Work.untouched("04").save("04_tree_table.ipynb")
    assert "no attempt" in said("my_predict")


def test_one_folder_up_it_reads_the_exercises_and_not_the_lessons(said):
    shutil.copy(course_folder("notebooks") / "01_gini.ipynb", ".")
    assert "exercise notebook 01_gini.ipynb is not in this folder" in said("my_gini")
    path = Work.solved("01").save("exercises/01_gini.ipynb")
    assert said("my_gini") == f"my_gini: yours, from {path}.\n"


@pytest.mark.parametrize("name", ["07_random_forest-Copy1.ipynb", "my forest.ipynb"])
def test_a_copied_or_renamed_notebook_is_found(name, said):
    Work.untouched("07").save("07_random_forest.ipynb")
    os.utime(Work.solved("07").save(name), (0, 0))
    assert said("my_random_chooser") == f"my_random_chooser: yours, from {name}.\n"


@pytest.mark.parametrize(
    "content, fault",
    [(b"", "is an empty file"), (b'{"cells": [', "is damaged"), (b"[1]", "is damaged")],
)
def test_a_broken_file_is_named(content, fault, said):
    Path("01_gini.ipynb").write_bytes(content)
    assert f"because 01_gini.ipynb {fault}" in said("my_gini")


@pytest.mark.parametrize("version", ["today", *RELEASES])
def test_solved_notebooks_supply_every_step(version, said, no_timer):
    for master in {step.master for step in bringable().values()}:
        stem = master.path.stem
        if version == "today":
            Work.solved(stem[:2]).save(master.path.name)
        elif stem in RELEASES[version]:
            as_saved(RELEASES[version][stem]).save(master.path.name)
    lines = said(*bringable()).splitlines()[:-1]
    assert len(lines) == len(bringable()) >= 15
    assert [line for line in lines if ": yours, from" not in line] == []


def test_a_helper_whose_name_is_used_again_below_the_check_is_the_one_above(said):
    counts = """def per_value(x, y):
    table = np.zeros((len(set(x)), len(set(y))))
    np.add.at(table, (np.unique(x).searchsorted(x), np.unique(y).searchsorted(y)), 1)
    return table
def my_left_counts(x, y):
    return per_value(x, y).cumsum(axis=0)"""
    Work.solved("03").type("answer-2", counts).save("03_splitrule_cumulative.ipynb")
    assert "my_left_counts: yours" in said("my_left_counts")
    broken = f"{counts}\nper_value = 0"
    Work.solved("03").type("answer-2", broken).save("03_splitrule_cumulative.ipynb")
    assert "does not pass its check" in said("my_left_counts")


def test_a_leftover_below_the_check_does_not_hide_an_answer_and_is_no_answer_itself(said):
    Work.solved("01").add_line("answer-4", "my_gini = tk.gini").save("01_gini.ipynb")
    assert said("my_gini") == "my_gini: yours, from 01_gini.ipynb.\n"
    Work.untouched("01").add_line("answer-4", "my_gini = tk.gini").save("01_gini.ipynb")
    assert "treekit's spare" in said("my_gini")


@pytest.mark.parametrize("one, verdict", [(1, "yours"), (2, "does not pass its check")])
def test_an_answer_in_a_new_cell_above_the_stub_is_found(one, verdict, said):
    work = Work.untouched("01").insert_below("basket_gini", f"{COUNTER}\n{GINI.format(one)}")
    work.save("01_gini.ipynb")
    assert verdict in said("my_gini")


@pytest.mark.parametrize(
    "start, winner, origin",
    [
        ("from treekit.algorithms.plain import core", "core.majority_vote(c)", "partly yours"),
        ("from treekit import majority_vote", "majority_vote(c)", "partly yours"),
        ("", "max(sorted(c), key=list(c).count)", "yours"),
    ],
)
def test_treekits_functions_count_under_any_name(start, winner, origin, said):
    vote = f"{start}\ndef my_vote(votes):\n    return [{winner} for c in votes.T]"
    Work.solved("06").type("answer-4", vote).save("06_bagging.ipynb")
    assert said("my_vote").startswith(f"my_vote: {origin}, from")


def test_the_out_of_bag_error_can_be_brought(said):
    assert "treekit's spare" in said("my_out_of_bag_error")
    Work.solved("06").save("06_bagging.ipynb")
    assert "my_out_of_bag_error: yours" in said("my_out_of_bag_error")


def test_the_spares_grow_the_tree_that_treekit_grows():
    X, y = (part.to_numpy() for part in tk.load("kyphosis"))
    build, choose, rule, predict = spares(
        "my_build_tree", "my_choose_split", "my_splitrule", "my_predict"
    )
    table = build(X, y, lambda X, y: choose(X, y, rule))
    tree = tk.build_tree(X, y)
    assert [node["end"] for node in table] == tree.end.tolist()
    assert np.array_equal(predict(table, X + 0.5), tree.predict(X + 0.5))


@pytest.mark.parametrize("names", [(), ("gini",)])
def test_an_unknown_name_lists_the_known_ones(names):
    with pytest.raises(ValueError, match="'my_gini'"):
        tk.bring(*names)
