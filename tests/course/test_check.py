"""What tk.check does around any check: time limits, own work, and the way out."""

import cProfile
import io
import sys
import threading
import time

import numpy as np
import pytest

import treekit as tk
from treekit import gini as their_gini
from treekit.algorithms.multiway import information
from treekit.algorithms.plain import core
from treekit.course.checks import find, verdict
from treekit.course.checks.feedback import HandedOver
from treekit.course.checks.student import Endless
from treekit.course.loading import bringable, spares
from treekit.course.masters import course_exercises
from treekit.course.notebooks import source_of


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


def imports_inside(labels):
    from treekit import gini

    return gini(labels)


def imports_the_package_inside(labels):
    import treekit

    return treekit.gini(labels)


def through_a_helper(labels):
    return imports_inside(labels)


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
        ("gini", lambda labels: their_gini(labels)),
        ("gini", lambda labels, f=tk.gini: f(labels)),
        ("gini", imports_inside),
        ("gini", imports_the_package_inside),
        ("gini", through_a_helper),
        ("splitrule", tk.splitrule_naive),
        ("fast_splitrule", lambda x, y: tk.splitrule_cumulative(x, y)),
        ("boost_new_rows", boosted_by_treekit),
    ],
)
def test_an_answer_that_lets_treekit_do_the_work_does_not_pass(name, answer):
    with pytest.raises(HandedOver, match="does this exercise for you"):
        tk.check(name, answer)


@pytest.mark.parametrize("step", bringable().values(), ids=bringable())
def test_no_spare_passes_as_an_answer(step, no_timer):
    with pytest.raises(HandedOver):
        tk.check(step.name, spares(step.variable))


def test_treekits_version_of_an_earlier_step_may_be_used():
    tk.check(
        "split_impurity", lambda a, b: (len(a) * tk.gini(a) + len(b) * tk.gini(b)) / len([*a, *b])
    )
    tk.check("cut_score", lambda x, y, t: core.split_impurity(y[x <= t], y[x > t]))


def test_a_name_of_ones_own_may_be_one_of_treekits():
    def gini(labels):
        return my_gini(labels)

    tk.check("gini", lambda labels: gini(labels))


def test_a_check_lists_as_ready_made_only_things_that_exist():
    for name, exercise in course_exercises().items():
        if "ready_made" in source_of(exercise.declaration):
            for listed in set(find(name).ready_made) - {exercise.variable}:
                assert any(hasattr(module, listed) for module in (tk, core, information)), listed


def test_a_profiler_changes_no_verdict():
    with cProfile.Profile() as profiler:
        tk.check("gini", my_gini)
        with pytest.raises(HandedOver):
            tk.check("gini", imports_inside)
    assert any(entry.code is my_gini.__code__ for entry in profiler.getstats())


CALLS = []


def logs_its_calls(labels):
    CALLS.append(len(labels))
    return 1 - ((np.unique(labels, return_counts=True)[1] / len(labels)) * 2).sum()


def test_the_search_for_the_faulty_line_leaves_live_variables_alone():
    calls = []
    for search in False, True:
        CALLS.clear()
        message = verdict(find("gini"), logs_its_calls, search).message
        assert ("Look at line" in message) == search
        calls.append(list(CALLS))
    assert calls[0] == calls[1] != []


class Log:
    def add(self, labels):
        CALLS.append(len(labels))


LOG = Log()


def logs_through_an_object(labels):
    LOG.add(labels)
    return 1 - my_gini(labels)


def logs_through_a_default(labels, log=CALLS):
    log.append(len(labels))
    return 1 - my_gini(labels)


NOTE = CALLS.append


def logs_through_a_method(labels):
    NOTE(len(labels))
    return 1 - my_gini(labels)


STEPS = {"log": lambda labels: CALLS.append(len(labels))}


def logs_through_a_table(labels):
    STEPS["log"](labels)
    return 1 - my_gini(labels)


@pytest.mark.parametrize(
    "answer",
    [logs_through_an_object, logs_through_a_default, logs_through_a_method, logs_through_a_table],
)
def test_nor_does_the_search_reach_them_another_way(answer):
    calls = []
    for search in False, True:
        CALLS.clear()
        assert verdict(find("gini"), answer, search).state == "wrong"
        calls.append(len(CALLS))
    assert calls[0] == calls[1]
