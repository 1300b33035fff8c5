"""Checks for the exercises of lesson 11: C4.5."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import count

import numpy as np
import pandas as pd

from treekit.algorithms.multiway.information import information_gain, split_information
from treekit.algorithms.multiway.pessimistic import pessimistic_errors
from treekit.course.checks.kinds import Function, Value
from treekit.estimators.multiway import C45Classifier

LEAF_WEIGHTS, YES_SHARES = np.array([10, 6, 4]), np.array([4 / 10, 1, 1 / 4])


def features_with_gaps(rng: np.random.Generator) -> Iterator[tuple[list[str | None], list[str]]]:
    yield ["a", "a", "b"], ["no", "no", "yes"]
    yield ["a", "b", None], ["no", "yes", "yes"]
    for n in range(4, 24):
        x = ["a", "b", *(["a", "b", "c", None][i] for i in rng.integers(4, size=n - 2))]
        yield x, rng.choice(["no", "yes", "maybe"][: 2 + n % 2], n).tolist()


def ratio_with_gaps(
    x: list[str | None], y: list[str], *, scaled: bool = True, gap_is_branch: bool = True
) -> float:
    values, labels = zip(*((v, c) for v, c in zip(x, y, strict=True) if v is not None), strict=True)
    gain = information_gain(values, labels) * (len(values) / len(x) if scaled else 1)
    return gain / split_information(pd.Series(x) if gap_is_branch else values)


def sibling_leaves(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    yield (np.array([[3, 0], [0, 2]]),)
    for _ in range(25):
        counts = rng.integers(0, 9, (rng.integers(2, 5), rng.integers(2, 4)))
        counts[:, 0] += 1
        yield (counts,)


def leaf_estimate(counts: np.ndarray) -> float:
    return pessimistic_errors(counts.sum(), counts.sum() - counts.max())


def both_estimates(counts: np.ndarray) -> tuple[float, float]:
    return sum(map(leaf_estimate, counts)), leaf_estimate(counts.sum(axis=0))


def training_errors(counts: np.ndarray) -> tuple[float, float]:
    return counts.sum() - counts.max(axis=1).sum(), counts.sum() - counts.sum(axis=0).max()


@cache
def fewest_copies() -> int:
    group = sorted("abcd" * 5)
    label = ["yes", "yes", "yes", "no", "no"] * 3 + ["yes", "yes", "no", "no", "no"]
    trees = (C45Classifier().fit({"group": group * n}, label * n).tree_ for n in count(1))
    return next(n for n, tree in enumerate(trees, 1) if tree.n_leaves > 1)


CHECKS = {
    "divided_row_share": Value(
        lambda: float(np.average(YES_SHARES, weights=LEAF_WEIGHTS)),
        tolerance=0.001,
        mistakes={
            "That is the heaviest branch alone. C4.5 sends the row down all three.": 4 / 10,
            "You divided the row equally. A heavier branch gets more of it.": YES_SHARES.mean(),
            "Each leaf gives its shares of yes and no, not one whole vote.": 6 / 20,
            "That is the share for no.": 9 / 20,
        },
    ),
    "gain_ratio_with_gaps": Function(
        ratio_with_gaps,
        features_with_gaps,
        mistakes={
            "The gain is not scaled by the share of rows that are known.": (
                partial(ratio_with_gaps, scaled=False)
            ),
            "The gaps are missing from your split information.": (
                partial(ratio_with_gaps, gap_is_branch=False)
            ),
            "You drop the rows with gaps, so the feature pays nothing for them.": (
                partial(ratio_with_gaps, scaled=False, gap_is_branch=False)
            ),
            "You treat a gap as one more value in the gain. That is only for split information.": (
                lambda x, y: information_gain(x, y) / split_information(x)
            ),
            "That is the gain. It has still to be divided.": (
                lambda x, y: ratio_with_gaps(x, y) * split_information(x)
            ),
        },
    ),
    "pruning_estimates": Function(
        both_estimates,
        sibling_leaves,
        mistakes={
            "The two numbers are in the wrong order.": lambda c: both_estimates(c)[::-1],
            "Those are the training errors. Make them pessimistic.": training_errors,
            "You added the leaves' errors up before the estimate. Each leaf needs its own.": (
                lambda c: tuple(pessimistic_errors(c.sum(), e) for e in training_errors(c))
            ),
            "The single leaf predicts one class for all rows, so count its errors afresh.": (
                lambda c: (both_estimates(c)[0], pessimistic_errors(c.sum(), training_errors(c)[0]))
            ),
        },
        fails_only_when={"Did you assume two classes?": lambda counts: counts.shape[1] > 2},
    ),
    "copies_to_keep_a_split": Value(
        fewest_copies,
        mistakes={"With one copy, only the unpruned tree has the split.": 1},
        hint="Try 1 copy, 2 copies and so on, and stop when get_n_leaves() is first above 1.",
    ),
}
