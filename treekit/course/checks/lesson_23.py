"""Checks for the exercises of lesson 23: explaining an ensemble."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from math import comb, factorial
from typing import Any

import numpy as np

from treekit.course.checks.kinds import Example, Function, Value


def sizes(rng: np.random.Generator) -> Iterator[tuple[int, int]]:
    for k in range(1, 8):
        for s in range(k):
            yield s, k


def order_share(s: int, k: int) -> float:
    return 1 / (k * comb(k - 1, s))


def games(rng: np.random.Generator) -> Iterator[tuple[dict[str, int], str]]:
    yield {"": 1, "a": 4}, "a"
    for game, names in enumerate(["ab", "ab", "abc", "abc", "abc", "abcd"]):
        groups = [group for n in range(len(names) + 1) for group in combinations(names, n)]
        guesses = {"".join(group): int(rng.integers(20)) for group in groups}
        if game % 2:  # the exercise promises no order of the keys
            guesses = dict(sorted(guesses.items(), reverse=True))
        for feature in names:
            yield guesses, feature


def shapley(
    guesses: dict[str, int], feature: str, share: Callable[[int, int], float] = order_share
) -> float:
    k = max(map(len, guesses))
    return sum(
        share(len(known) - 1, k) * (guesses[known] - guesses[known.replace(feature, "")])
        for known in guesses
        if feature in known
    )


def judge_hidden_effect(targets: Any) -> str | None:
    y = np.asarray(targets, dtype=float)
    if y.shape != (4,) or not np.isfinite(y).all():
        return "Give a list of four numbers, one for each row of the table."
    off, on = y.reshape(2, 2)
    rounding = 1e-9 * np.ptp(y)
    if abs(off.mean() - on.mean()) > rounding:
        return (
            f"The partial dependence is {off.mean():g} at a = 0 and {on.mean():g} at a = 1, "
            "so it is not flat."
        )
    if np.abs(off - on).max() <= rounding:
        return "The partial dependence is flat, but changing a changes no row's prediction."
    return None


def from_baseline(guesses: dict[str, int], feature: str) -> float:
    return shapley(
        {known: guesses[known if feature in known else ""] for known in guesses}, feature
    )


CHECKS = {
    "dry_day_shapley": Value(
        lambda: {"rain": -6.0, "rush": 2.0, "roadworks": 2.0},
        tolerance=0.001,
        mistakes={
            "That is the credit when rain is revealed before rush. Average over both orders.": (
                {"rain": -4, "rush": 0, "roadworks": 2}
            ),
            "That is the credit when rush is revealed before rain. Average over both orders.": (
                {"rain": -8, "rush": 4, "roadworks": 2}
            ),
            "That is what each feature adds when it comes first. It does not add up to 24 - 26.": (
                {"rain": -4, "rush": 4, "roadworks": 2}
            ),
            "That is the result if you measure from a trip of 20 minutes. "
            "The baseline is the mean, 26.": {"rain": 0, "rush": 0, "roadworks": 4},
            "Those are the values for the lesson's bad day. Today it is dry.": (
                {"rain": 6, "rush": 6, "roadworks": 2}
            ),
            "That is what each feature adds when it comes last. Average over all the orders.": (
                {"rain": -8, "rush": 0, "roadworks": 2}
            ),
            "That is the result if you add up the two orders of rain and rush. Take their mean.": (
                {"rain": -12, "rush": 4, "roadworks": 2}
            ),
            "That shares 24 - 26 out equally. Each feature gets what it adds.": (
                dict.fromkeys(["rain", "rush", "roadworks"], -2 / 3)
            ),
        },
        relations={
            "Roadworks get all their 4 minutes there, "
            "but the baseline already holds half of them.": (
                lambda got, wanted: got["roadworks"] == 4
            ),
            "Rain gets nothing there, but learning that it is dry lowers the best guess.": (
                lambda got, wanted: got["rain"] == 0
            ),
            "Rain and rush get the same there, but a dry day and rush hour pull opposite ways.": (
                lambda got, wanted: got["rain"] == got["rush"]
            ),
            "These do not add up to the prediction less the baseline, 24 - 26.": (
                lambda got, wanted: abs(sum(got.values()) + 2) > 0.01
            ),
        },
        hint="The three values must add up to the prediction less the baseline.",
    ),
    "order_share": Function(
        order_share,
        sizes,
        mistakes={
            "That is the number of such orders. Their share is wanted.": (
                lambda s, k: factorial(s) * factorial(k - s - 1)
            ),
            "That is the result if you count our own feature among those that come after it.": (
                lambda s, k: factorial(s) * factorial(k - s) / factorial(k)
            ),
            "That is the share of orders with any s features first, not one given set.": (
                lambda s, k: 1 / k
            ),
            "That is the result if you give every set the same share. "
            "Some sets begin more orders than others.": lambda s, k: 1 / 2 ** (k - 1),
            "That is the result if you count the orders of the set, but not those of the "
            "features after ours.": lambda s, k: factorial(s) / factorial(k),
            "That is the result if you count the orders of the features after ours, but not "
            "those of the set.": lambda s, k: factorial(k - s - 1) / factorial(k),
            "That is the result if you divide by the orders of the other features. "
            "All k are put in order.": lambda s, k: k * order_share(s, k),
            "That is the share of the features that are in the set, not a share of the orders.": (
                lambda s, k: s / k
            ),
        },
        hint="List the six orders of three features, and count those that fit s = 0, 1 and 2.",
    ),
    "shapley_from_sets": Function(
        shapley,
        games,
        mistakes={
            "That is the plain mean over the sets. Weight each by its share of the orders.": (
                partial(shapley, share=lambda s, k: 1 / 2 ** (k - 1))
            ),
            "That is the plain sum over the sets. Weight each by its share of the orders.": (
                partial(shapley, share=lambda s, k: 1)
            ),
            "That is what the feature adds when it comes first. The other sets count too.": (
                partial(shapley, share=lambda s, k: s == 0)
            ),
            "That is what the feature adds when it comes last. The other sets count too.": (
                partial(shapley, share=lambda s, k: s == k - 1)
            ),
            "That is the result if you take k to be the number of sets. "
            "It is the number of features.": (
                partial(shapley, share=lambda s, k: order_share(s, 2**k))
            ),
            "That is the result if you measure each guess from the baseline, not from the set "
            "without the feature.": from_baseline,
        },
        fails_only_when={
            "In these tests it fails only when the feature is not the last letter. "
            "A set's letters are in alphabetical order.": (
                lambda guesses, feature: feature != max(guesses)
            ),
            "In these tests it fails only when the dict's keys do not run from the smallest set "
            "to the largest. They may be in any order.": (
                lambda guesses, feature: list(guesses) != sorted(guesses, key=len)
            ),
        },
        hint="For each set without the feature, print what the feature adds, and the set's share.",
    ),
    "flat_partial_dependence": Example(judge_hidden_effect),
}
