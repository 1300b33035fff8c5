"""Checks for lesson 10: entropy and ID3."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from operator import gt, lt
from typing import Any

import numpy as np

from treekit.algorithms.multiway.information import count_branches, entropy_after, gain_from_counts
from treekit.columns.targets import encode_labels
from treekit.course.checks.kinds import Function, Value
from treekit.course.datasets import load
from treekit.tree.impurity import entropy_from_counts, gini_from_counts

JOURNEYS = np.array([[4, 0], [1, 1], [0, 2]])
DICE = (6, 12, 30, 60, 120)
FEATURES = {"sky": ("clear", "grey"), "wind": ("calm", "gusty"), "air": ("cold", "mild", "hot")}


def unweighted_gain(counts: np.ndarray) -> float:
    return entropy_from_counts(counts.sum(axis=0)) - entropy_from_counts(counts).mean()


def gini_gain(counts: np.ndarray) -> float:
    sizes = counts.sum(axis=1)
    return gini_from_counts(counts.sum(axis=0)) - sizes @ gini_from_counts(counts) / sizes.sum()


GAIN_MISTAKES: dict[str, Callable[[np.ndarray], Any]] = {
    "That is the entropy that is left. Gain is the entropy that was removed.": entropy_after,
    "That is the result if the branches count equally. Weight each by its size.": unweighted_gain,
    "Entropy in bits needs log2, not the natural log.": lambda c: gain_from_counts(c) * np.log(2),
    "That is the fall in gini. Use entropy.": gini_gain,
    "Entropy in bits needs log2, not log10.": lambda c: gain_from_counts(c) * np.log10(2),
    "That is the entropy before the question. What is left after it has still to be taken away.": (
        lambda c: entropy_from_counts(c.sum(axis=0))
    ),
    "That is the result if the branches' entropies are just added. "
    "Weight each by its share of the rows.": (
        lambda c: entropy_from_counts(c.sum(axis=0)) - entropy_from_counts(c).sum()
    ),
    "That is the result if the branches are weighted by their numbers of rows. "
    "The weights should add up to 1.": (
        lambda c: entropy_from_counts(c.sum(axis=0)) - c.sum() * entropy_after(c)
    ),
    "That is the result if the entropy before the question comes from the branches' sizes, not "
    "from the class totals.": lambda c: entropy_from_counts(c.sum(axis=1)) - entropy_after(c),
    "That is the result if the entropy before the question comes from all the cells, not from "
    "the class totals.": lambda c: entropy_from_counts(c.ravel()) - entropy_after(c),
    "That is the result if the entropy before the question is taken to be 1. "
    "That needs two classes of equal size.": lambda c: 1 - entropy_after(c),
    "That is the result if the entropy that is left is added. It should be taken away.": (
        lambda c: entropy_from_counts(c.sum(axis=0)) + entropy_after(c)
    ),
    "That is the gain ratio. The gain itself is not divided by anything.": (
        lambda c: gain_from_counts(c) / entropy_from_counts(c.sum(axis=1))
    ),
}


def count_tables(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    yield (np.array([[2, 1], [1, 4]]),)
    yield (np.array([[3, 0], [1, 1]]),)
    yield (np.array([[2, 1], [0, 0], [1, 3]]),)
    yield (np.array([[2, 1, 1], [1, 4, 1]]),)
    for trial in range(40):
        counts = rng.integers(trial % 2, 6, (rng.integers(2, 5), rng.integers(2, 5)))
        counts[1] *= trial % 8 > 0
        counts[0, 0] += 1
        yield (counts,)


def trees_and_rows(rng: np.random.Generator) -> Iterator[tuple[Any, dict[str, Any], str]]:
    """Trees of depth 0 to 3, with rows whose values a tree may not have seen."""
    yield (
        ("windy", {False: "walk", True: "stay"}),
        {"sunny": True, "windy": False, "hot": True},
        "ask",
    )
    two_questions = ("sky", {"clear": "go", "grey": ("wind", {"calm": "walk", "gusty": "stay"})})
    for wind in "calm", "gusty", "odd":
        yield two_questions, {"wind": wind, "sky": "grey"}, "wait"
    yield two_questions, {"wind": "odd", "sky": "clear"}, "ask"
    for depth in (0, 1, 1, 2, 2, 3) * 6:
        level: list[Any] = rng.choice(["stay", "walk", "go"], 27).tolist()
        for name in rng.permutation(list(FEATURES))[:depth].tolist():
            level = [
                (name, {value: level[rng.integers(len(level))] for value in FEATURES[name]})
                for _ in range(3)
            ]
        row = {
            name: "odd" if rng.random() < 0.2 else str(rng.choice(values))
            for name, values in FEATURES.items()
        }
        yield level[0], row, str(rng.choice(["ask", "wait"]))


def follow(tree: Any, row: dict[str, str], default: str, steps: int = len(FEATURES)) -> Any:
    for _ in range(steps):
        if isinstance(tree, tuple):
            tree = tree[1].get(row[tree[0]], default)
    return tree


@cache
def smallest_winning_die() -> int:
    X, y = load("weather")
    labels, rng = encode_labels(y)[1], np.random.default_rng(0)

    def gain(x: np.ndarray) -> float:
        return float(gain_from_counts(count_branches(x, np.resize(labels, len(x)), 2)))

    outlook = gain(encode_labels(X["outlook"])[1])
    means = {n: np.mean([gain(x) for x in rng.integers(n, size=(50, 10 * len(y)))]) for n in DICE}
    return min(sides for sides in DICE if means[sides] > outlook)


CHECKS = {
    "journey_gain": Value(
        lambda: float(gain_from_counts(JOURNEYS)),
        tolerance=0.001,
        mistakes={advice: partial(wrong, JOURNEYS) for advice, wrong in GAIN_MISTAKES.items()},
        hint="Write down the entropy before the question, and each branch's size and entropy.",
    ),
    "gain_of_count_table": Function(
        lambda counts: float(gain_from_counts(counts)),
        count_tables,
        mistakes=GAIN_MISTAKES
        | {
            "The sign is reversed. A gain is never negative.": lambda c: -gain_from_counts(c),
        },
        fails_only_when={
            "In these tests it fails only where a count is 0. Look out for 0 / 0 and log(0).": (
                lambda counts: (counts == 0).any()
            ),
            "In these tests it fails only when a branch has no rows. Such a branch adds nothing.": (
                lambda counts: not counts.any(axis=1).all()
            ),
            "In these tests it fails only when there are more than two branches.": (
                lambda c: len(c) > 2
            ),
            "In these tests it fails only when there are more than two classes.": (
                lambda c: c.shape[1] > 2
            ),
            "In these tests it fails only when the table is not square.": (
                lambda c: len(c) != c.shape[1]
            ),
        },
    ),
    "id3_predict": Function(
        follow,
        trees_and_rows,
        mistakes={
            "That is one step down. A branch may lead to another question.": (
                partial(follow, steps=1)
            ),
            "That is at most two steps down. A tree may have any depth.": partial(follow, steps=2),
            "The result is the default, even where the row reaches a leaf.": (
                lambda tree, row, default: default
            ),
            "That is the result if the rest of the walk is lost after one step down.": (
                lambda tree, row, default: (
                    step if isinstance(step := follow(tree, row, default, 1), str) else None
                )
            ),
            "Below the root, the result is None. Is the result of each further step returned?": (
                lambda tree, row, default: (
                    None
                    if isinstance(tree, tuple) and row[tree[0]] in tree[1]
                    else follow(tree, row, default)
                )
            ),
        },
        fails_only_when={
            "In these tests it fails only when the whole tree is just a leaf.": (
                lambda tree, row, default: not isinstance(tree, tuple)
            ),
            "In these tests it fails only when the row's value has no branch.": (
                lambda tree, row, default: follow(tree, row, default) == default
            ),
            "In these tests it fails only when the walk takes more than one step.": (
                lambda tree, row, default: isinstance(follow(tree, row, default, 1), tuple)
            ),
        },
    ),
    "die_that_beats_outlook": Value(
        smallest_winning_die,
        choices=DICE,
        mistakes={
            "That die beats the outlook on 14 rows. Did you use all 140?": 6,
        },
        relations={
            "On 140 rows, that die's mean gain is still below the outlook's.": lt,
            "That die does beat the outlook, but so does a smaller one.": gt,
        },
        hint="Print each die's mean over many columns, beside the outlook's gain.",
    ),
}
