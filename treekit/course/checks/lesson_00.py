"""Checks for lesson 00: just enough NumPy and pandas."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from treekit.algorithms.plain.core import majority_vote
from treekit.course.checks.compare import same
from treekit.course.checks.kinds import Function, Property, Value, blame
from treekit.course.checks.lesson_01 import ANIMALS, TIES, animals
from treekit.course.checks.student import StudentFunction
from treekit.course.datasets import load

AGES, NAMES = np.array([3, 9, 5, 1, 7]), np.array(["Ada", "Bo", "Cy", "Di", "Ed"])
EQUAL = "That is the result if a value that equals t is counted. It is not above t."


def values_and_limits(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, float]]:
    yield np.array([1, 5, 9]), 2
    yield np.array([4, 7]), 4
    yield np.array([-3.0, 1.25, 1.75]), 1.5
    yield np.array([-3, -1, 0]), -2
    for n in range(3, 20):
        yield rng.integers(10, size=n), int(rng.integers(1, 9))
        yield rng.normal(size=n).round(2), round(rng.uniform(-1, 1), 1)


def label_arrays(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    for text in "abb", "bba", "aab", "baa", "ba", "ab", "bcca", "cab":
        yield (animals(text),)
    yield (np.array(["Oslo", "Rome", "Rome"]),)
    for n in range(4, 34):
        yield (rng.choice(ANIMALS, n),)
    for tie in TIES:
        yield (tie.repeat(2),)


def counts(labels: np.ndarray) -> np.ndarray:
    return np.unique(labels, return_counts=True)[1]


def tables(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, str]]:
    yield np.array([[1, 10], [5, 50], [4, 20]]), animals("aba"), "ant"
    for n in range(4, 16):
        y = rng.permutation(animals("aab" + "abc" * 5)[:n])
        yield rng.integers(20, size=(n, 2 + n % 2)), y, str(y[0])


def judge_question(make: StudentFunction, rng: np.random.Generator) -> str | None:
    for x, t in values_and_limits(rng):
        made = make(t)
        if not callable(made):
            return blame(make, "The result should be a function. Return it with no brackets.")
        question = StudentFunction(made)
        got, wanted = question(x), x > t
        if not same(got, wanted):
            known = {EQUAL: x >= t, "Those are values. Give True or False for each.": x[wanted]}
            advice = next((a for a, wrong in known.items() if same(got, wrong)), "")
            return blame(question, f"This question was made with t = {t}. {advice}", wanted)
        make(t + 3)
        if not same(question(x), wanted):
            return "Making a second question changed the first. Each must remember its own t."
    return None


def from_table(formula: Callable[[Any, Any], Any]) -> Callable[[], float]:
    """A formula of the children's Start, and of whether each had kyphosis."""

    def value() -> float:
        X, y = load("kyphosis")
        return float(formula(X["Start"], y == "present"))

    return value


CHECKS = {
    "mask_by_hand": Value(
        lambda: NAMES[AGES <= 5],
        mistakes={
            "Those are the names where `ages > 5` is True. "
            "`~` turns True into False, and False into True.": NAMES[AGES > 5],
            "5 is not above 5, so `ages > 5` is False there.": NAMES[AGES < 5],
            "That is the mask. Which names does it keep?": AGES <= 5,
            "Those are the ages. The mask is used on the names.": AGES[AGES <= 5],
            "That is the mask `ages > 5`. Apply `~` to it, and find the names that it keeps.": (
                AGES > 5
            ),
            "Those are the positions. Give the names that stand there.": np.flatnonzero(AGES <= 5),
            "Those are the names where `ages >= 5` is True. "
            "Start from `ages > 5`, and apply `~` to it.": NAMES[AGES >= 5],
            "Those are all the names. A mask keeps only those where it is True.": NAMES,
            "Those names are in reverse order. `~` turns True into False, and False into True.": (
                NAMES[AGES > 5][::-1]
            ),
        },
        relations={
            "The names are right, but a mask keeps them in their order.": (
                lambda got, wanted: sorted(got) == wanted
            ),
        },
        hint="Write down `ages > 5` as five values of True or False, and go on from there.",
    ),
    "share_above": Function(
        lambda x, t: np.mean(x > t),
        values_and_limits,
        mistakes={
            EQUAL: lambda x, t: np.mean(x >= t),
            "That is a count. A share is a count divided by the total.": lambda x, t: sum(x > t),
            "That is the mask. One number is needed.": lambda x, t: x > t,
            "That is the mean of the values above t, not their share.": (
                lambda x, t: x[x > t].mean()
            ),
        },
    ),
    "most_common_label": Function(
        majority_vote,
        label_arrays,
        mistakes={
            "That is the label's position among the classes. Return the label itself.": (
                lambda y: counts(y).argmax()
            ),
            "That is how often the label occurs. Return the label.": lambda y: counts(y).max(),
            "That is the last label in sorted order, even when it is rare.": lambda y: max(y),
            "That is the rarest label.": lambda y: np.unique(y)[counts(y).argmin()],
            "That is the result if a position among the classes is used as a position in "
            "`labels`.": lambda y: y[counts(y).argmax()],
            "That is the result if a tie goes to the label that is met first. "
            "It should go by sorted order.": lambda y: Counter(y).most_common(1)[0][0],
        },
        fails_only_when={
            "In these tests it fails only on a tie, which the first label in sorted order "
            "should win.": (lambda y: np.sum(counts(y) == counts(y).max()) > 1)
        },
    ),
    "column_means_of_a_class": Function(
        lambda X, y, label: X[y == label].mean(axis=0),
        tables,
        mistakes={
            "That is one mean for each row. One for each column is needed.": (
                lambda X, y, label: X[y == label].mean(axis=1)
            ),
            "That is one mean of all the columns together.": (
                lambda X, y, label: X[y == label].mean()
            ),
            "Those are the means over the rows of every class.": lambda X, y, label: X.mean(axis=0),
            "That is the result if the class's totals are divided by the number of all rows.": (
                lambda X, y, label: X[y == label].sum(axis=0) / len(X)
            ),
        },
    ),
    "make_a_question": Property(judge_question),
    "share_in_a_table": Value(
        from_table(lambda start, present: present[start <= 8].mean()),
        tolerance=0.0051,
        mistakes={
            "That is the result if you divide by all 81 children. "
            "Divide by those whose Start is at most 8.": (
                from_table(lambda start, present: (present & (start <= 8)).mean())
            ),
            "That is the share among the children whose Start is above 8.": (
                from_table(lambda start, present: present[start > 8].mean())
            ),
            "That is the share where Start is below 8. 'At most 8' includes 8.": (
                from_table(lambda start, present: present[start < 8].mean())
            ),
            "That is the share where Start is at least 8. 'At most' means 8 or less.": (
                from_table(lambda start, present: present[start >= 8].mean())
            ),
            "That is the result if you divide by the children with kyphosis. "
            "Divide by those whose Start is at most 8.": (
                from_table(lambda start, present: (start[present] <= 8).mean())
            ),
            "That is the share among all the children, whatever their Start.": (
                from_table(lambda start, present: present.mean())
            ),
            "That is the share of children whose Start is at most 8, whatever their outcome.": (
                from_table(lambda start, present: (start <= 8).mean())
            ),
            "That is a number of children. Divide it by how many were chosen.": (
                from_table(lambda start, present: present[start <= 8].sum())
            ),
        },
        hint="Print how many children are chosen, and how many of those are 'present'.",
    ),
}
