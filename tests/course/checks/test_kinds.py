"""The checking machinery, on exercises made up for the purpose."""

import sys
import warnings
from collections import Counter, namedtuple
from fractions import Fraction
from operator import gt, lt

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import treekit as tk
from tests.course.checks.helpers import diagnosis
from treekit.course.checks import blame
from treekit.course.checks.compare import same
from treekit.course.checks.feedback import CheckFailed, NotAttempted, report, show
from treekit.course.checks.kinds import UNKNOWN, Example, Function, Property, Value


def number_lists(rng):
    for n in range(12, 0, -1):
        yield (rng.integers(1, 100, n),)


def judge_shuffle(shuffle, rng):
    rows = np.arange(6)
    results = set()
    for _ in range(10):
        result = shuffle(rows, rng)
        if sorted(result) != list(range(6)):
            return blame(shuffle, "Keep every row.")
        results.add(tuple(result))
    return "The order never changes." if len(results) == 1 else None


def after_call(function, values):
    function(values)
    return values


@pytest.fixture(autouse=True)
def made_up_exercises(declared_checks_do_not_outlive_a_test):
    Function(
        "mean",
        np.mean,
        number_lists,
        mistakes={"Divide.": np.sum, "Not n - 1.": lambda x: int(sum(x)) / (len(x) - 1)},
        fails_only_when={"Long lists.": lambda x: len(x) > 8},
        hint="Try it by hand.",
    )
    Function("sort", np.ndarray.sort, number_lists, observe=after_call)
    Value("share", 3 / 8, tolerance=0.005, mistakes={"Other class.": lambda: 5 / 8})
    Value("column", "Age", choices=["Age", "Start"], mistakes={"Too few cuts.": "start"})
    Value("counts", {"a": 2, "b": 1})
    Value("sizes", np.array([4, 5, 6]))
    Value("third", 1 / 3, mistakes={"Of seven.": 2 / 7, "Of nine.": 2 / 9})
    Value(
        "fewest",
        12,
        mistakes={"The start.": 1},
        relations={"Untestable.": lambda got, wanted: got[0], "Too few.": lt, "Too many.": gt},
    )
    Value("names", {"Age", "Start"})
    Property("shuffle", judge_shuffle)
    Example("even", lambda n: "That is odd." if n % 2 else None)


@pytest.mark.parametrize(
    "name, answer",
    [
        ("mean", lambda x: sum(x.tolist()) / len(x)),
        ("mean", lambda x: Fraction(int(x.sum()), len(x))),
        ("mean", lambda x: np.array(pd.Series(x).mean())),
        ("sort", lambda x: x.sort(kind="stable")),
        ("share", 0.38),
        ("share", np.float32(0.375)),
        ("column", " age"),
        ("column", np.str_("Age")),
        ("counts", Counter("aba")),
        ("counts", pd.Series(list("aba")).value_counts()),
        ("sizes", (4, 5.0, np.int8(6))),
        ("sizes", range(4, 7)),
        ("sizes", pd.Series([4, 5, 6], index=list("xyz"))),
        ("names", ["start", "age"]),
        ("names", pd.Index(["Start", "Age"])),
        ("shuffle", lambda rows, rng: rng.permutation(rows).tolist()),
        ("even", 14),
    ],
)
def test_a_right_answer_in_any_form_passes(name, answer, capsys):
    assert tk.check(name, answer) is None
    assert capsys.readouterr().out == f"✓ {name}: correct.\n"


@pytest.mark.parametrize(
    "name, answer, advice",
    [
        ("mean", lambda x: sum(x), "Divide."),
        ("mean", lambda x: sum(x.tolist()) / (len(x) - 1), "Not n - 1."),
        ("mean", lambda x: x[:8].mean(), "Long lists."),
        ("mean", np.median, "Try it by hand."),
        ("mean", lambda x: 50, "same answer on every input that the check tried"),
        ("mean", lambda x: print(x.mean()), "None on every input"),
        ("mean", lambda x: [x.mean()], "in another shape"),
        ("mean", lambda x: x[1:].mean(), "nan can come from"),
        ("mean", lambda x, n: 0, "could not be called"),
        ("mean", 0.5, "no brackets"),
        ("sort", sorted, "wanted"),
        ("share", 0.625, "Other class."),
        ("share", 37.5, "percentage"),
        ("share", 0.4, "more decimal places"),
        ("share", "0.375", "should be a number, and yours is text"),
        ("share", np.mean, "yours is a function"),
        ("share", float("nan"), "nan is not right"),
        ("column", "Start", "Too few cuts."),
        ("column", "Number", "Choose one of 'Age', 'Start'."),
        ("counts", {"a": 2, "b": 2}, "Look again at 'b'."),
        ("counts", pd.Series({"a": 2, "b": 2}), "Look again at 'b'."),
        ("counts", {"a": 2}, "keys"),
        ("sizes", [4, 6, 5], "position 1"),
        ("sizes", [4, 5], "too few"),
        ("names", ["Age", "Age"], "not right"),
        ("shuffle", lambda rows, rng: rng.choice(rows, 6), "Keep every row."),
        ("shuffle", lambda rows, rng: rows, "never changes"),
        ("shuffle", lambda rows, rng: rng.shuffle(rows), "returned None"),
        ("shuffle", lambda rows, rng: 3, "does not have the form"),
        ("even", 3, "That is odd."),
        ("even", [2], "does not have the form"),
    ],
)
def test_a_wrong_answer_is_diagnosed(name, answer, advice):
    assert advice in diagnosis(name, answer)


@pytest.mark.parametrize(
    "name, answer, advice",
    [
        ("fewest", 1, "The start."),
        ("fewest", 7, "Too few."),
        ("fewest", 30, "Too many."),
        ("fewest", "7", "The answer should be a number, and yours is text in quotes."),
        ("third", 0.29, "Of seven."),
        ("third", 0.222, "Of nine."),
        ("third", 0.2, UNKNOWN),  # one digit is no evidence
        ("third", 0.33, "If you rounded, give more decimal places."),
        ("third", 1 / 9, "That is the square of the result."),
        ("third", 3**-0.5, "That is the square root of the result."),
        ("third", 3, "That is 1 divided by the result."),
        ("names", ["Age"], "It has too few entries."),
    ],
)
def test_advice_for_a_family_of_wrong_answers(name, answer, advice):
    assert diagnosis(name, answer).endswith(advice)


def test_the_smallest_failing_input_is_shown_with_wanted_and_got():
    (x,) = list(number_lists(np.random.default_rng(0)))[-2]
    assert diagnosis("mean", lambda values: sum(values)).splitlines() == [
        "✗ mean: wrong on 11 of 12 inputs. This is the smallest.",
        f"    values = np.array({x.tolist()})",
        f"    wanted = {x.mean()}",
        f"    got    = {x.sum()}",
        "Divide.",
    ]


@pytest.mark.parametrize("answer", [0.625, 0.4, 0.1, 37.5, "a", [1]])
def test_a_value_is_never_given_away(answer):
    assert "0.37" not in diagnosis("share", answer)


def stub(*arguments):
    raise NotImplementedError


@pytest.mark.parametrize(
    "name, answer",
    [
        ("mean", stub),
        ("mean", ...),
        ("shuffle", stub),
        ("share", ...),
        ("sizes", [4, ..., ...]),
        ("even", ...),
    ],
)
def test_a_stub_has_not_been_attempted(name, answer):
    with pytest.raises(NotAttempted, match="not attempted"):
        tk.check(name, answer)


def test_an_earlier_stub_that_the_answer_calls_is_named():
    assert "stub still has" in diagnosis("mean", lambda x: stub(x))


def test_an_exception_shows_the_students_line_and_not_numpys():
    def helper(x):
        return np.reshape(x, (2, 1000))

    with pytest.raises(CheckFailed) as failure:
        tk.check("mean", lambda x: helper(x))
    lines = failure.value._render_traceback_()
    assert lines[2:4] == [
        f"Line {helper.__code__.co_firstlineno + 1}, in helper:",
        "    return np.reshape(x, (2, 1000))",
    ]
    assert lines[4].startswith("ValueError: cannot reshape array of size 1 ")


def test_an_exception_does_not_show_pythons_name_for_a_generator():
    def mean(x):
        return sum(x[len(x) + 1] for _ in x)

    assert f"Line {mean.__code__.co_firstlineno + 1}:" in diagnosis("mean", mean)


def test_an_interrupt_ends_the_check_and_names_the_input():
    calls = []

    def endless(x):
        calls.append(x)
        raise KeyboardInterrupt

    assert "Does a loop never end" in diagnosis("mean", endless)
    assert len(calls) == 1


def test_changing_the_input_harms_neither_the_verdict_nor_the_report():
    def right(x):
        mean = x.mean()
        x[:] = -1
        return mean

    def shuffle(rows, rng):
        result = rng.permutation(rows)
        rows[:] = -1
        return result

    tk.check("mean", right)
    tk.check("shuffle", shuffle)
    assert "-1" not in diagnosis("mean", lambda x: right(x) + 1)


def test_a_noisy_right_answer_writes_nothing_that_nbgrader_would_punish(capsys, recwarn):
    def noisy(x):
        print("debug")
        print("debug", file=sys.stderr)
        warnings.warn("careful", stacklevel=1)
        return x.mean()

    tk.check("mean", noisy)
    assert capsys.readouterr() == ("✓ mean: correct.\n", "") and not recwarn


def test_unknown_names_and_swapped_arguments():
    with pytest.raises(CheckFailed, match="no exercise called 'ginny'. Did you mean 'gini'"):
        tk.check("ginny", stub)
    with pytest.raises(CheckFailed, match="The name comes first"):
        tk.check(stub, "mean")


def test_containers_do_not_matter_and_shapes_do():
    assert same(namedtuple("Split", "threshold impurity")(1.5, 0.2), [1.5, 0.2])
    assert same(pd.DataFrame([[1, 2], [3, 4]]), np.array([[1, 2], [3, 4]]))
    assert same([np.nan, None], (float("nan"), None))
    assert not same([[1], [2]], [1, 2]) and not same("ab", ["a", "b"]) and not same(0, None)
    assert not same(pd.NA, 1) and not same(1e9 + 1, 1e9) and not same(np.inf, 1)


nests = st.recursive(
    st.none() | st.integers(-9, 9) | st.text("ab", max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.integers(0, 2), inner),
    max_leaves=8,
)


@given(nests, nests)
def test_on_plain_values_same_is_equality_and_show_can_be_pasted(a, b):
    assert same(a, a) and same(a, b) == (a == b)
    assert eval(show(a)) == a


def test_a_result_that_holds_itself_gets_feedback():
    def in_itself(*arguments):
        node = {}
        node["left"] = node
        return [node]

    for name in "mean", "shuffle":
        assert "[{'left': ...}]" in diagnosis(name, in_itself)


def test_wide_labels_are_aligned_by_the_columns_that_they_fill():
    lines = report("", {"x": "1\n2", "期望": "3", "abc": "4"}).splitlines()[1:]
    assert lines == ["    x    = 1", "           2", "    期望 = 3", "    abc  = 4"]
