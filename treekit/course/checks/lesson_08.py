"""Checks for lesson 08: comparing models on Letter Recognition."""

from functools import cache
from operator import gt, lt
from typing import Any

import numpy as np

from treekit.course.checks.compare import plain
from treekit.course.checks.feedback import report, show
from treekit.course.checks.kinds import Example, Property, Value, blame, ignores_rng
from treekit.course.checks.student import StudentFunction
from treekit.course.datasets import load
from treekit.estimators.forest import ForestClassifier
from treekit.estimators.tree import TreeClassifier

SIZES = (1000, 2000, 4000, 8000)
# One error cannot tell a forest from bagging, or 20 trees from 10. How often the predictions agree
# with the single trees of a large forest can: 0.499 for 20 trees and 0.485 for 10. So can how much
# more they agree with bagged trees: 0.054 for a forest and 0.073 for bagging. From seed to seed
# these figures have standard deviations of 0.002 to 0.003.
LOWEST_ERROR, LOWEST_AGREEMENT, MOST_LIKE_BAGGING = 0.15, 0.49, 0.065
ONE_TREES_ERROR = 0.37  # at the least. 20 bagged trees are near 0.3.


def judge_stratified(draw: StudentFunction, rng: np.random.Generator) -> str | None:
    cases = [
        (np.array(list("aabbbb")), 0.5),
        (np.array(list("baabaaaaa")), 0.4),
        (np.array(list("abbabbbab")), 0.4),
        (np.array(list("aaaaaab")), 0.3),
        *((rng.choice([3, 5, 8], 40, p=[0.6, 0.3, 0.1]), share) for share in (0.2, 0.6)),
    ]
    for y, share in cases:
        draws = []
        for _ in range(100):
            if fault := fault_in_form(draw(y, share, rng), y):
                return blame(draw, fault)
            draws.append(np.array(draw.result, dtype=int))
        if fault := fault_in_draws(draws, y, share):
            return report("wrong on this input.", draw.inputs(), fault)
    return ignores_rng(draw, *cases[-1])


def fault_in_form(rows: Any, y: np.ndarray) -> str | None:
    if not isinstance(plain(rows), list) or any(np.ndim(row) for row in rows):
        return "Return one flat list or array, with the row positions of all the classes joined."
    kind = np.asarray(rows).dtype.kind if len(rows) else "i"
    if kind == "f":
        return (
            "These positions are floats, which cannot index an array. Joining integers to an "
            "empty list, or to np.array([]), turns them into floats."
        )
    if kind not in "iu":
        what = "a mask" if kind == "b" else "the labels"
        return f"That is {what}. Return the row positions."
    return None if np.isin(rows, range(len(y))).all() else "Positions run from 0 to len(y) - 1."


def fault_in_draws(draws: list[np.ndarray], y: np.ndarray, share: float) -> str | None:
    classes, sizes = np.unique(y, return_counts=True)
    wanted, ever = np.round(share * sizes), set(np.concatenate(draws).tolist())
    counts = np.array([(y[rows, None] == classes).sum(axis=0) for rows in draws])
    is_right = (counts == wanted).all()
    if not is_right and ever == set(range(sizes.max())) and len(draws[0]) == wanted.sum():
        return "Those look like positions within each class. They should be positions in y."
    if twice := [rows for rows in draws if len(set(rows)) < len(rows)]:
        return f"A row appears twice in {twice[0].tolist()}. Draw without replacement."
    if (counts != counts[0]).any():
        return "The number of rows from each class changes from call to call. Draw class by class."
    if not is_right:
        got, right = (dict(zip(classes, n.astype(int), strict=True)) for n in (counts[0], wanted))
        why = why_these_counts(counts[0], sizes, share)
        return f"The classes should give {show(right)} rows, not {show(got)}. {why}"
    if len({frozenset(rows.tolist()) for rows in draws}) == 1:
        return "Every call gave the same rows. Each call needs a new random draw."
    if never := set(np.flatnonzero(np.isin(y, classes[wanted > 0])).tolist()) - ever:
        return f"Row {min(never)} was never drawn. Each row of a class should have the same chance."
    return None


def why_these_counts(counts: np.ndarray, sizes: np.ndarray, share: float) -> str:
    wanted = np.round(share * sizes)
    known = {
        "Those are the numbers rounded down, as `int` gives them. Use `round`.": np.floor(
            share * sizes
        ),
        "Those are the numbers rounded up, and not to the nearest whole number, "
        "which may be 0.": np.ceil(share * sizes),
        "The result has rows of the first class only.": wanted * (np.arange(len(sizes)) == 0),
        "The result has rows of the last class only.": wanted
        * (np.arange(len(sizes)) == len(sizes) - 1),
        "Each class gives the same number, whatever its size.": counts[0],
    }
    return next((why for why, wrong in known.items() if (counts == wrong).all()), "")


@cache
def votes_on_letters() -> list[np.ndarray]:
    """The votes on the exercise's test rows of a forest's trees, and of bagged trees."""
    X, y = (part.to_numpy() for part in load("letter"))
    models = (
        ForestClassifier(n_trees, max_features=m, random_state=0, progress=False)
        for n_trees, m in ((100, 4), (50, None))
    )
    return [model.fit(X[:800], y[:800]).votes(X[-1000:]).astype(str) for model in models]


def judge_letters(answer: Any) -> str | None:
    y = load("letter")[1].to_numpy(dtype=str)[-1000:]
    predicted = np.asarray(answer).astype(str)
    if predicted.shape != y.shape:
        return f"Give one letter for each of the {len(y)} test rows, not shape {predicted.shape}."
    if not np.isin(predicted, y).all():
        return "The predictions should be letters, as in y_train."
    if len(set(predicted)) == 1:
        return "Every row gets the same letter."
    error = np.mean(predicted != y)
    if error < LOWEST_ERROR:
        return (
            f"An error of {error:.3f} is too good for 800 rows. Did the trees see other rows too?"
        )
    if error > 0.7:
        return f"An error of {error:.3f} is close to guessing. Are these the test rows, in order?"
    with_forest, with_bagging = (np.mean(votes == predicted) for votes in votes_on_letters())
    if with_bagging - with_forest > MOST_LIKE_BAGGING and error < ONE_TREES_ERROR:
        return (
            "These predictions are like those of trees that look at all 16 features, or most of "
            "them, at each node. A random forest's trees look at 4."
        )
    if with_forest < LOWEST_AGREEMENT:
        return (
            f"These predictions, with an error of {error:.3f}, are weaker than those of the forest "
            "that is asked for. Possible causes include a single tree or fewer than 20, one sample "
            "for all the trees, fewer than 4 features, and one draw of them for a whole tree."
        )
    return None


@cache
def rows_to_match_one_tree() -> int:
    """The first size at which a forest of 50 has a lower error than one tree on 16,000 rows."""
    X, y = load("letter")
    test = X[16_000:], y[16_000:]
    to_beat = TreeClassifier().fit(X[:16_000], y[:16_000]).score(*test)
    forest = ForestClassifier(50, random_state=0, progress=False)
    return next(n for n in SIZES if forest.fit(X[:n], y[:n]).score(*test) > to_beat)


CHECKS = {
    "test_rows_needed": Value(
        lambda: 0.2 * 0.8 * (2 / 0.01) ** 2,
        tolerance=1,
        mistakes={
            "With that many rows, one standard error is 0.01. "
            "Two standard errors should be 0.01.": 0.2 * 0.8 / 0.01**2,
            "n is under a square root, so the 0.005 has to be squared.": 0.2 * 0.8 / 0.005,
            "That is the result if the factor 1 - e is missing.": 0.2 / 0.005**2,
            "The 2 is outside the square root, so it gets squared too.": 2 * 0.2 * 0.8 / 0.01**2,
            "That is for 1.96 standard errors. The task asks for two.": (
                0.2 * 0.8 * (1.96 / 0.01) ** 2
            ),
            "That makes one standard error 0.02. Two of them together should be 0.01.": (
                0.2 * 0.8 / 0.02**2
            ),
            "That is e(1 - e) / 0.01. It lacks the two standard errors, and the square.": (
                0.2 * 0.8 / 0.01
            ),
            "That is for an error of 0.5. This model's is 0.2.": 0.5 * 0.5 / 0.005**2,
            "That is e / 0.01². It lacks the factor 1 - e, and the two standard errors.": (
                0.2 / 0.01**2
            ),
        },
        relations={
            "With that many rows, two standard errors are more than 0.01.": lt,
            "That is more rows than are needed: two standard errors are then below 0.01.": gt,
        },
        hint="Put your n back into the formula. Do two standard errors come to 0.01?",
    ),
    "stratified_rows": Property(judge_stratified),
    "own_forest_on_letter": Example(judge_letters),
    "rows_to_match_one_tree": Value(
        rows_to_match_one_tree,
        choices=SIZES,
        relations={
            "At that size the forest's test error is still above the tree's.": lt,
            "That size is enough, but it is not the smallest size that is.": gt,
        },
        hint="Print the tree's test error, and the forest's at each size.",
    ),
}
