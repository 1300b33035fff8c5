"""Checks for lesson 07: the random forest."""

from functools import cache
from typing import Any

import numpy as np
from sklearn.datasets import make_circles

from treekit.algorithms.plain import core
from treekit.course.checks.compare import same
from treekit.course.checks.kinds import OTHER_SOURCE, Property, Value, blame, ignores_rng
from treekit.course.checks.lesson_01 import SPLIT_MISTAKES
from treekit.course.checks.student import Crashed, StudentFunction
from treekit.estimators.forest import ForestClassifier

DRAWN = 4 / 16
N_COLUMNS, N_NODES = 6, 60


# Column j holds 10j and 10j + 2, so it can be recognised wherever the student moves it.
TABLE, LABELS = 10.0 * np.arange(N_COLUMNS) + np.array([[0], [2]]), np.array(["a", "b"])


class Offers(list[list[int]]):
    """A ``choose`` that keeps the columns of TABLE that each call is offered."""

    __name__ = "choose"

    def __call__(self, X: np.ndarray, y: np.ndarray) -> tuple[int, float] | None:
        self.append([int(x[0] // 10) for x in X.T if x[0] != x[-1]])
        return core.choose_split(X, y, core.splitrule)


def judge_chooser(chooser: StudentFunction, rng: np.random.Generator) -> str | None:
    choose = Offers()
    for m in 2, 4, 1:
        made = chooser(choose, m, rng)
        if not callable(made):
            return blame(chooser, "Return a function, with no brackets after its name.")
        if made is choose:
            return "That is choose itself, which looks at every column. Return a function of yours."
        at_node, draws = StudentFunction(made), []
        for _ in range(N_NODES):
            choose.clear()
            found = at_node(TABLE, LABELS)
            if fault := fault_in_draw(choose, m):
                return fault
            draws.append(frozenset(sum(choose, [])))
            if fault := fault_in_choice(found):
                return blame(at_node, fault)
        if fault := fault_in_draws(draws, m):
            return fault
    seeded = [StudentFunction(chooser(choose, 1, np.random.default_rng(0))) for _ in range(2)]
    first, second = ([again(TABLE, LABELS) for _ in range(10)] for again in seeded)
    return fault_in_fallback(at_node) or (None if same(first, second) else OTHER_SOURCE)


def fault_in_draw(offers: list[list[int]], m: int) -> str | None:
    if len(offers) > 1 and N_COLUMNS in map(len, offers):
        return "choose was also offered all the columns, although the drawn ones had a cut."
    draw = sum(offers, [])
    if len(set(draw)) < len(draw):
        return f"One node was offered the columns {draw}. Draw them without replacement."
    if len(draw) != m:
        return f"With m={m}, choose was offered {len(draw)} of the {N_COLUMNS} columns, not {m}."
    return None


def fault_in_choice(found: Any) -> str | None:
    if np.shape(found) != (2,):
        return "Return two numbers: the column's position in X, and the threshold."
    if found[1] not in TABLE[0] + 1:
        return "The second number should be the threshold that choose gives."
    if found[0] != found[1] // 10:
        return (
            f"That threshold belongs to column {found[1] // 10:.0f} of X. choose counts only the "
            "columns that it is given, in the order given. Which column of X is its answer?"
        )
    return None


def fault_in_draws(draws: list[frozenset[int]], m: int) -> str | None:
    if len(set(draws)) == 1:
        return (
            f"All {N_NODES} nodes were offered the same columns, {sorted(draws[0])}. Each node "
            f"needs its own random draw, among all {N_COLUMNS} columns."
        )
    if m > 1 and len(frozenset().union(*draws)) < N_COLUMNS:
        return "Some column was never drawn in these tests. Check both ends of your range."
    if m == 2 and len(set(draws)) < 10:  # of 15 pairs, which 60 fair draws nearly all meet
        return "Only a few sets of columns came up. Every set should have the same chance."
    return None


def fault_in_fallback(at_node: StudentFunction) -> str | None:
    """Try nodes that only the last column can split, and one that no column can."""
    last = N_COLUMNS - 1
    one_varies = np.where(np.arange(N_COLUMNS) == last, TABLE, TABLE[0])
    for _ in range(20):
        try:
            found = at_node(one_varies, LABELS)
        except Crashed as crash:
            return (
                f"{crash}\nHere only one column has a cut. If it is not drawn, choose gives "
                "None. When choose then gets all the columns, the position that it returns "
                "is already a position in X."
            )
        if found is None:
            return (
                f"Only column {last} could split this node, and your function gave None. "
                "If the drawn columns have no cut, try them all."
            )
        if not same(found, (last, TABLE[0, last] + 1)):
            advice = "When choose is given all the columns, its answer is already a column of X."
            return blame(at_node, advice, (last, TABLE[0, last] + 1))
    if at_node(TABLE[[0, 0]], LABELS) is not None:
        return blame(at_node, "No column has a cut here.", None)
    return None


def judge_even_cut(splitrule: StudentFunction, rng: np.random.Generator) -> str | None:
    if splitrule(np.array([3.0, 3.0]), np.array(["a", "b"]), rng) is not None:
        return blame(splitrule, "A constant feature has no cut.", None)
    y = np.array(["a", "b", "a", "c", "b"])
    for x in np.array([21.0, 30.0, 20.0, 22.0, 24.0]), np.array([0.1, 0.1, -0.5, 0.3, 0.1]):
        cuts = []
        for _ in range(300):
            if fault := fault_in_cut(splitrule(x, y, rng), x, y):
                return blame(splitrule, fault)
            cuts.append(splitrule.result[0])
        if fault := fault_in_spread(np.array(cuts), x):
            return fault
    return ignores_rng(splitrule, x, y)


def fault_in_cut(found: Any, x: np.ndarray, y: np.ndarray) -> str | None:
    if np.shape(found) != (2,):
        return "Return two numbers: the threshold and the impurity."
    t, impurity = found
    if not x.min() <= t < x.max():
        if x.min() <= impurity < x.max() and same(t, core.cut_score(x, y, impurity)):
            return "The two are swapped: the threshold comes first."
        return "The threshold is outside the range of x. It must leave a row on each side."
    if same(impurity, core.cut_score(x, y, t)):
        return None
    if t in x[x > x.min()] and same(impurity, core.split_impurity(y[x < t], y[x >= t])):
        return "The threshold is the value of a row. Draw it from all the numbers in the range."
    known = {a: wrong(y[x <= t], y[x > t]) for a, wrong in SPLIT_MISTAKES.items()}
    known["That is the gini of the feature's values, not of the labels."] = core.cut_score(x, x, t)
    fitting = [advice for advice, wrong in known.items() if same(impurity, wrong)]
    advice = fitting[0] if len(fitting) == 1 else ""
    return f"That is not the children's size-weighted gini at that cut. {advice}"


def fault_in_spread(cuts: np.ndarray, x: np.ndarray) -> str | None:
    if len(set(cuts)) == 1:
        return "The cut is the same every time. Each call needs a new random number."
    if np.isin(cuts, x).all():
        return "Every cut is the value of a row. Extra-Trees can cut anywhere between the rows."
    if (cuts % 1 == 0).all():
        return "Every cut is a whole number. Draw from all the numbers in the range."
    if len(set(cuts)) < len(cuts) / 2:
        return f"Only {len(set(cuts))} cuts came up. Draw from all the numbers in the range."
    low, high = sorted(x[[0, -1]])
    if low <= cuts.min() and cuts.max() <= high and high - low < np.ptp(x):
        return (
            "Every cut in this test lay between the first and the last entry of x, and x is "
            "not sorted."
        )
    quarters = np.histogram(cuts, 4, (x.min(), x.max()))[0] / len(cuts)
    if abs(quarters - 0.25).max() > 0.12:
        return (
            f"The cuts run from {cuts.min():.3g} to {cuts.max():.3g}, and are not spread evenly "
            f"between the minimum and the maximum of x, {x.min():g} and {x.max():g}."
        )
    return None


@cache
def errors_among_noise() -> dict[int, float]:
    """Forests' test errors when 2 of 100 features hold all the evidence."""
    X, y = make_circles(1200, noise=0.1, factor=0.5, random_state=0)
    X = np.hstack([X, np.random.default_rng(0).normal(size=(1200, 98))])

    def error(m: int, seed: int) -> float:
        forest = ForestClassifier(100, max_features=m, random_state=seed, progress=False)
        return 1 - forest.fit(X[:200], y[:200]).score(X[200:], y[200:])

    return {m: float(np.mean([error(m, seed) for seed in range(3)])) for m in (1, 10, 50)}


CHECKS = {
    "feature_on_a_path": Value(
        lambda: 1 - (1 - DRAWN) ** 3,
        tolerance=0.001,
        mistakes={
            "That is the chance at one node, or with features drawn once per tree.": DRAWN,
            "That is the three nodes' chances added up, or the chance that one node misses it. "
            "Chances add only if the cases cannot happen together, and these can.": 3 * DRAWN,
            "That is the chance that none of the three draws it, and also that exactly one does. "
            "Neither is the chance of one or more.": (1 - DRAWN) ** 3,
            "That is the chance that all three draw it.": DRAWN**3,
            "A node draws its four features without replacement.": 1 - (15 / 16) ** 12,
            "That is the chance that at least one of the three misses it.": 1 - DRAWN**3,
            "That is the chance that only one given node of the three draws it.": (
                DRAWN * (1 - DRAWN) ** 2
            ),
            "That is for two splits. The row passes three.": 1 - (1 - DRAWN) ** 2,
            "That is for four splits. The row passes three.": 1 - (1 - DRAWN) ** 4,
            "That is for one feature at each node. A node draws four.": 1 - (15 / 16) ** 3,
            "That is the result if you add up 1/16 three times. "
            "A node draws four features, and these chances do not add.": 3 / 16,
        },
        hint="Start with the chance that one node misses it.",
    ),
    "random_chooser": Property(judge_chooser),
    "extra_trees_cut": Property(judge_even_cut),
    "max_features_among_noise": Value(
        errors_among_noise,
        tolerance=0.1,  # these forests differ by several points from seed to seed
        mistakes={
            "Errors near 0 are too good for the test rows. The training rows give such errors.": {
                1: 0,
                10: 0,
                50: 0,
            }
        },
        relations={
            "The three errors are the same, and they should differ. "
            "Print each forest's settings, and how many rows it gets wrong.": (
                lambda got, wanted: len(set(got.values())) == 1
            ),
        },
        hint="Print each forest's settings, and the shapes of the rows that it is fitted "
        "and tested on.",
    ),
}
