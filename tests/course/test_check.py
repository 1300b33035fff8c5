"""What tk.check does around any check: time limits, own work, and the way out."""

import io
import sys
import threading
import time

import numpy as np
import pytest

import treekit as tk
from treekit.algorithms.plain import core
from treekit.course.checks import lesson_of
from treekit.course.checks.ready_made import READY_MADE, HandedOver, Watch
from treekit.course.checks.student import Endless
from treekit.course.thread import STEPS


def my_gini(labels):
    return 1 - ((np.unique(labels, return_counts=True)[1] / len(labels)) ** 2).sum()


def spins(labels):
    while True:
        pass


def catches_errors(labels):
    while True:
        try:
            labels = labels.copy()
        except Exception:
            continue


def catches_everything(labels):
    for _ in range(3):
        try:
            spins(labels)
        except BaseException:
            continue
    spins(labels)


def sleeps(labels):
    while True:
        time.sleep(0.01)


@pytest.mark.parametrize("answer", [spins, catches_errors, catches_everything, sleeps])
def test_an_endless_loop_is_stopped_and_named(answer, impatient):
    threads = threading.active_count()
    with pytest.raises(Endless, match=rf"(?s){answer.__name__} was stopped.*labels = .*Line \d+"):
        tk.check("gini", answer)
    assert threading.active_count() == threads and sys.getprofile() is None
    tk.check("gini", my_gini)


def test_an_answer_that_calls_exit_gets_feedback():
    with pytest.raises(AssertionError, match="SystemExit"):
        tk.check("gini", lambda labels: sys.exit())


def test_a_failed_check_points_to_the_solution():
    with pytest.raises(AssertionError, match=r'run tk\.solution\("gini"\)\.$'):
        tk.check("gini", lambda labels: 0.5)


@pytest.mark.parametrize("encoding", ["cp1252", "gbk", "ascii"])
def test_a_console_without_a_tick_still_gets_the_verdict(encoding, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="\n", write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    tk.check("gini", my_gini)
    with pytest.raises(AssertionError) as failure:
        tk.check("gini", lambda labels: 0.5)
    print(failure.value)
    assert console.buffer.getvalue().startswith(b"gini: correct.\ngini: wrong")


def boosted_by_treekit(X, y, X_new, n_stages, learning_rate):
    if n_stages == 0:
        return np.full(len(X_new), y.mean())
    model = tk.BoostingRegressor(n_stages, learning_rate=learning_rate, max_depth=1, progress=False)
    return model.fit(X, y).predict(X_new)


@pytest.mark.parametrize(
    "name, answer",
    [
        ("gini", tk.gini),
        ("gini", lambda labels: tk.gini(labels)),
        ("gini", lambda labels: tk.gini_from_counts(np.unique(labels, return_counts=True)[1])),
        ("gini", lambda labels: tk.split_impurity(labels, labels)),
        ("splitrule", tk.splitrule_naive),
        ("fast_splitrule", lambda x, y: tk.splitrule_cumulative(x, y)),
        ("boost_new_rows", boosted_by_treekit),
    ],
)
def test_an_answer_that_lets_treekit_do_the_work_does_not_pass(name, answer):
    with pytest.raises(HandedOver, match="does this exercise for you"):
        tk.check(name, answer)


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_no_spare_passes_as_an_answer(step):
    with pytest.raises(HandedOver):
        tk.check(step.check, step.spare)


def test_treekits_version_of_an_earlier_step_may_be_used():
    tk.check(
        "split_impurity", lambda a, b: (len(a) * tk.gini(a) + len(b) * tk.gini(b)) / len([*a, *b])
    )
    tk.check("cut_score", lambda x, y, t: core.split_impurity(y[x <= t], y[x > t]))


@pytest.mark.parametrize("name", READY_MADE)
def test_the_table_of_own_versions_names_things_that_exist(name):
    watch = Watch(name)
    assert lesson_of(name) and (watch.functions or watch.models)
