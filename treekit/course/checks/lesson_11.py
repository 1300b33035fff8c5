"""Checks for lesson 11: C4.5."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count
from operator import gt, lt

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
    yield ["a", None, "b", "b"], ["no", "no", "yes", "no"]
    yield ["a", "b", "c", "c"], ["no", "yes", "yes", "yes"]
    for n in range(4, 24):
        if n % 3 == 0:
            yield (
                ["a", "b", *rng.choice(["a", "b"], n).tolist()],
                rng.choice(["no", "yes"], n + 2).tolist(),
            )
        x = ["a", "b", *(["a", "b", "c", None][i] for i in rng.integers(4, size=n - 2))]
        yield x, rng.choice(["no", "yes", "maybe"][: 2 + n % 2], n).tolist()


def ratio_with_gaps(
    x: list[str | None], y: list[str], *, scaled: bool = True, gap_is_branch: bool = True
) -> float:
    values, labels = zip(*((v, c) for v, c in zip(x, y, strict=True) if v is not None), strict=True)
    gain = information_gain(values, labels) * (len(values) / len(x) if scaled else 1)
    return gain / split_information(pd.Series(x) if gap_is_branch else values)


def known_share(x: list[str | None]) -> float:
    return 1 - x.count(None) / len(x)


def with_first_labels(x: list[str | None], y: list[str]) -> float:
    """The mistake of dropping the missing values from x, and not their labels from y."""
    return ratio_with_gaps(sorted(x, key=lambda value: value is None), y)


def sibling_leaves(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    yield (np.array([[3, 0], [0, 2]]),)
    yield (np.array([[3, 1, 1], [1, 4, 2]]),)
    for _ in range(25):
        counts = rng.integers(0, 9, (rng.integers(2, 5), rng.integers(2, 4)))
        counts[:, 0] += 1
        yield (counts,)


def both_estimates(
    counts: np.ndarray, errors: Callable[[np.ndarray], int] = lambda leaf: leaf.sum() - leaf.max()
) -> tuple[float, float]:
    *leaves, merged = (
        pessimistic_errors(leaf.sum(), errors(leaf)) for leaf in [*counts, counts.sum(axis=0)]
    )
    return sum(leaves), merged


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
            "Each leaf gives its shares of yes and no, not one whole vote.": 6 / 20,
            "That is the share for no.": 9 / 20,
            "That is the share of rows that are wrong, or the stormy leaf's share alone. "
            "Count the yes rows of all three leaves.": 5 / 20,
            "That is the share of rows that their leaf gets right, whatever it predicts.": 15 / 20,
            "That is the share of the leaves that say yes. Use each leaf's rows.": 1 / 3,
            "That is the share of rows whose leaf says no. "
            "Count the yes rows of all three leaves.": 14 / 20,
            "That is the weight of the clear leaf alone, and also the result without the stormy "
            "leaf's yes row.": 10 / 20,
            "That is the result if you leave out the clear leaf's yes rows: in a no leaf, those "
            "are the wrong ones.": 7 / 20,
            "That is the result if the leaves' shares are just added. "
            "Weight each by its share of the rows.": YES_SHARES.sum(),
            "That is the number of yes rows. Divide by all the rows.": 11,
        },
    ),
    "gain_ratio_with_gaps": Function(
        ratio_with_gaps,
        features_with_gaps,
        mistakes={
            "That is the result if the gain is not scaled by the share of rows that are known.": (
                partial(ratio_with_gaps, scaled=False)
            ),
            "That is the result if the split information leaves out the branch for the missing "
            "values.": partial(ratio_with_gaps, gap_is_branch=False),
            "That is the result if the rows with missing values are just dropped, so the "
            "missing values do not lower the ratio.": partial(
                ratio_with_gaps, scaled=False, gap_is_branch=False
            ),
            "That is the result if a missing value counts as one more value in the gain. "
            "That is only for split information.": (
                lambda x, y: information_gain(x, y) / split_information(x)
            ),
            "That is the gain. It has still to be divided.": (
                lambda x, y: ratio_with_gaps(x, y) * split_information(x)
            ),
            "That is the result if the gain is scaled by the share of rows that are missing, "
            "not known.": lambda x, y: ratio_with_gaps(x, y, scaled=False) * (1 - known_share(x)),
            "That is the result if the gain is scaled by the number of known rows, not their "
            "share.": lambda x, y: ratio_with_gaps(x, y) * len(x),
            "That is the result if the gain is measured on all the rows. "
            "Measure it on the known rows only.": (
                lambda x, y: information_gain(x, y) * known_share(x) / split_information(x)
            ),
            "That is the result if you divide by the entropy of the labels. "
            "Split information is that of the feature.": (
                lambda x, y: ratio_with_gaps(x, y) * split_information(x) / split_information(y)
            ),
            "That is the result if the known values are paired with the first labels, not with "
            "their own.": with_first_labels,
        },
        fails_only_when={
            "In these tests it fails only when there are missing values.": lambda x, y: None in x,
            "In these tests it fails only when no value is missing.": lambda x, y: None not in x,
        },
    ),
    "pruning_estimates": Function(
        both_estimates,
        sibling_leaves,
        mistakes={
            "The two numbers are in the wrong order.": lambda c: both_estimates(c)[::-1],
            "Those are the training errors. Make them pessimistic.": training_errors,
            "That is the result if the leaves' errors are added up before the estimate. "
            "Each leaf needs its own.": (
                lambda c: tuple(pessimistic_errors(c.sum(), e) for e in training_errors(c))
            ),
            "The single leaf predicts one class for all rows, so count its errors afresh.": (
                lambda c: (both_estimates(c)[0], pessimistic_errors(c.sum(), training_errors(c)[0]))
            ),
            "That is the result if a leaf's largest class is counted as its errors. "
            "Those rows are the right ones.": partial(both_estimates, errors=np.max),
            "That is the result if only a leaf's smallest class is counted as its errors. "
            "Every row outside its largest class is an error.": partial(
                both_estimates, errors=np.min
            ),
            "That is the result if every leaf predicts the first class. "
            "A leaf predicts its largest class.": (
                partial(both_estimates, errors=lambda leaf: leaf[1:].sum())
            ),
            "That is the result if the columns are taken as the leaves. "
            "Each row of counts is a leaf.": lambda c: both_estimates(c.T),
            "That is the result if the single leaf's counts are the leaves' sizes. "
            "They should be the class totals.": (
                lambda c: (both_estimates(c)[0], both_estimates(c.T)[1])
            ),
            "That is the result if the leaves' estimates are averaged. Add them up.": (
                lambda c: np.divide(both_estimates(c), (len(c), 1))
            ),
        },
        fails_only_when={
            "In these tests it fails only when there are more than two classes.": (
                lambda c: c.shape[1] > 2
            ),
            "In these tests it fails only when there are more than two leaves.": (
                lambda c: len(c) > 2
            ),
        },
    ),
    "copies_to_keep_a_split": Value(
        fewest_copies,
        mistakes={
            "With one copy, only the unpruned tree has the split.": 1,
            "That is the number of rows. Give the number of copies.": lambda: 20 * fewest_copies(),
        },
        relations={
            "With that many copies the split is still pruned.": lt,
            "That many copies keep the split, but so do fewer.": gt,
        },
        hint="Print get_n_leaves() for 1 copy, 2 copies and so on.",
    ),
}
