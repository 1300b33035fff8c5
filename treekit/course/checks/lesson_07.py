"""Checks for the exercises of lesson 07: the random forest."""

from functools import cache

import numpy as np
from sklearn.datasets import make_circles

from treekit.algorithms.plain import core
from treekit.course.checks.kinds import Property, Value, blame, ignores_rng
from treekit.course.checks.student import StudentFunction
from treekit.estimators.forest import ForestClassifier

DRAWN = 4 / 16
N_COLUMNS, N_NODES = 6, 60


def judge_chooser(chooser: StudentFunction, rng: np.random.Generator) -> str | None:
    # Column j holds 10j and 10j + 2, so it can be recognised wherever the student moves it.
    X, y = 10.0 * np.arange(N_COLUMNS) + np.array([[0], [2]]), np.array(["a", "b"])
    offers: list[list[int]] = []

    def choose(X_node: np.ndarray, y_node: np.ndarray) -> tuple[int, float] | None:
        offers.append([int(x[0] // 10) for x in X_node.T if x[0] != x[-1]])
        return core.choose_split(X_node, y_node, core.splitrule)

    for m in 2, 4, 1:
        made = chooser(choose, m, rng)
        if not callable(made):
            return blame(chooser, "Return a function, for my_build_tree to call at each node.")
        if made is choose:
            return "That is choose itself, which looks at every column. Return a function of yours."
        at_node = StudentFunction(made)
        draws = []
        for _ in range(N_NODES):
            offers.clear()
            found = at_node(X, y)
            draws.append([column for offer in offers for column in offer])
            if fault := fault_in_draw(draws[-1], m):
                return fault
            if found is None or found[1] != X[0, found[0]] + 1:
                advice = (
                    "choose counts only the columns that it is given. Which column of X is that?"
                )
                return blame(at_node, advice)
        if len({frozenset(draw) for draw in draws}) == 1:
            return (
                f"All {N_NODES} nodes were offered the same columns. Are the features drawn once "
                "per tree? Each node needs a fresh draw, among all X.shape[1] columns."
            )
        if m == 4 and len(set().union(*draws)) < N_COLUMNS:
            return "Some column is never drawn. Check both ends of your range."
    return fault_in_fallback(at_node, X, y)


def fault_in_draw(draw: list[int], m: int) -> str | None:
    if len(set(draw)) < len(draw):
        return f"One node was offered the columns {draw}. Draw them without replacement."
    if len(draw) != m:
        return f"With m={m}, choose was offered {len(draw)} of the {N_COLUMNS} columns, not {m}."
    return None


def fault_in_fallback(at_node: StudentFunction, X: np.ndarray, y: np.ndarray) -> str | None:
    """Try nodes that only the last column can split, and one that no column can."""
    last = N_COLUMNS - 1
    one_varies, wanted = np.where(np.arange(N_COLUMNS) == last, X, X[0]), (last, X[0, last] + 1)
    for _ in range(20):
        found = at_node(one_varies, y)
        if found is None or tuple(found) != wanted:
            return (
                f"Only column {last} could split this node, and your function gave {found}. "
                "If the drawn columns have no cut, try them all."
            )
    if at_node(X[[0, 0]], y) is not None:
        return blame(at_node, "No column has a cut here.", None)
    return None


def judge_even_cut(splitrule: StudentFunction, rng: np.random.Generator) -> str | None:
    if splitrule(np.array([3.0, 3.0]), np.array(["a", "b"]), rng) is not None:
        return blame(splitrule, "A constant feature has no cut.", None)
    x, y = np.array([21.0, 30.0, 20.0, 22.0, 24.0]), np.array(["a", "b", "a", "c", "b"])
    cuts = []
    for _ in range(400):
        found = splitrule(x, y, rng)
        if np.shape(found) != (2,):
            return blame(splitrule, "Return two numbers: the threshold and the impurity.")
        t, impurity = found
        if not x.min() <= t < x.max():
            return blame(splitrule, "The cut must leave at least one row on each side.")
        if not np.isclose(impurity, core.cut_score(x, y, t)):
            return blame(splitrule, "That is not the children's size-weighted gini at that cut.")
        cuts.append(t)
    if len(set(cuts)) == 1:
        return "The cut is the same every time. Draw it from the rng that you are given."
    if np.isin(cuts, x).all():
        return (
            "Every cut is the value of a row. That is the lesson's rule, not that of Extra-Trees."
        )
    quarters = np.histogram(cuts, 4, (x.min(), x.max()))[0] / len(cuts)
    if len(set(cuts)) < len(cuts) / 2 or abs(quarters - 0.25).max() > 0.1:
        return (
            "The cuts are not spread evenly over all numbers between the minimum and the maximum."
        )
    return ignores_rng(splitrule, x, y)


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
            "Chances add only if the cases cannot happen together, and these can.": 3 * DRAWN,
            "That is the chance that none of the three draws it.": (1 - DRAWN) ** 3,
            "That is the chance that all three draw it.": DRAWN**3,
            "A node draws its four features without replacement.": 1 - (15 / 16) ** 12,
        },
        hint="Start with the chance that one node misses it.",
    ),
    "random_chooser": Property(judge_chooser),
    "extra_trees_cut": Property(judge_even_cut),
    "max_features_among_noise": Value(
        errors_among_noise,
        tolerance=0.1,  # these forests differ by several points from seed to seed
        hint="Fit 100 trees on the training rows, and give the error on the test rows.",
    ),
}
