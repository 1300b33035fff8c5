"""Checks for lesson 09: evaluation and the ROC curve."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from treekit.algorithms.metrics import Confusion, roc_auc
from treekit.course.checks.kinds import Function, Value
from treekit.course.datasets import load

SCREENING = Confusion(tp=18, fp=49, fn=2, tn=931)


def scored_rows(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Labels with both classes, and scores that are often tied."""
    yield np.array([True, False]), np.array([0.8, 0.3])
    yield np.array([True, False]), np.array([0.5, 0.5])
    yield np.array([False, True, False]), np.array([0.2, 0.6, 0.9])
    yield np.array([True, True, False, False]), np.array([0.9, 0.4, 0.6, 0.1])
    for n in range(3, 30):
        is_positive = rng.permutation([True, False, *(rng.random(n - 2) < 0.4)])
        yield is_positive, (rng.integers(0, 8, n) + 2 * is_positive) / 10


def pairs_won(is_positive: np.ndarray, scores: np.ndarray, tie: float) -> float:
    lead = scores[is_positive, None] - scores[~is_positive]
    return float(np.mean((lead > 0) + tie * (lead == 0)))


def points(is_positive: np.ndarray, scores: np.ndarray) -> float:
    return pairs_won(is_positive, scores, tie=0.5) * is_positive.sum() * (~is_positive).sum()


def side_by_side(is_positive: np.ndarray, scores: np.ndarray) -> float:
    pairs = zip(scores[is_positive], scores[~is_positive], strict=False)
    return float(np.mean([(a > b) + (a == b) / 2 for a, b in pairs]))


def priced_rows(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, int]]:
    yield np.array([True, False, False]), np.array([0.1, 0.6, 0.7]), 1
    yield np.array([True, False, True]), np.array([0.2, 0.5, 0.9]), 1
    yield np.array([True, False, False]), np.array([0.1, 0.6, 0.7]), 5
    for is_positive, scores in scored_rows(rng):
        yield is_positive, scores, int(rng.choice([1, 2, 5]))
    yield rng.random(400) < 0.5, rng.integers(10, size=400) / 10, 5  # every cost is above 100


def cheapest(
    is_positive: np.ndarray,
    scores: np.ndarray,
    miss_cost: float,
    *,
    alarm: np.ufunc = np.greater_equal,
    lowest_wins: bool = False,
    tries_infinity: bool = True,
    gives_cost: bool = False,
) -> float:
    thresholds = np.unique(np.append(scores, [np.inf] * tries_infinity))
    if not lowest_wins:
        thresholds = thresholds[::-1]
    alarms = alarm(scores, thresholds[:, None])
    costs = miss_cost * (~alarms & is_positive).sum(axis=1) + (alarms & ~is_positive).sum(axis=1)
    return float((costs if gives_cost else thresholds)[costs.round(9).argmin()])


def feature_aucs() -> np.ndarray:
    X, y = load("kyphosis")
    return np.array([roc_auc(y, X[name], positive="present") for name in X])


CHECKS = {
    "screening_precision": Value(
        lambda: SCREENING.precision,
        tolerance=0.001,
        mistakes={
            "That is recall. Precision starts from the alarms.": SCREENING.recall,
            "That is accuracy. Precision looks only at the alarms.": SCREENING.accuracy,
            "That is 0.90 / (0.90 + 0.05), as if there were as many healthy people as ill. "
            "Turn the rates into numbers of people first.": 0.9 / 0.95,
            "The false-alarm rate is a share of the healthy people, not of everyone.": 18 / 68,
            "That is the share of alarms that are false.": 1 - SCREENING.precision,
            "That is the share of healthy people who get no alarm. "
            "Precision starts from the alarms.": 0.95,
            "That is the result if you divide the true alarms by all 1,000 people. "
            "Divide by all the alarms.": 18 / 1000,
            "That is the result if you divide the true alarms by the false ones. "
            "Divide by all the alarms.": 18 / 49,
            "That is the result if you count all 20 ill people as alarms. The test misses some.": 20
            / 69,
            "That is the result if you divide all 20 ill people by the alarms. "
            "The test misses some of them.": 20 / 67,
            "That is the result with the misses below the line too. "
            "Precision looks only at the alarms.": 18 / 69,
            "That is the share of people who are ill, whatever the test says.": 20 / 1000,
            "That is the share of people who get an alarm. How many of those are ill?": 67 / 1000,
            "That is the recall minus the false-alarm rate. Count the people first.": 0.9 - 0.05,
            "That is the recall times 0.95. Count the people first.": 0.9 * 0.95,
        },
    ),
    "auc_by_pairs": Function(
        roc_auc,
        scored_rows,
        mistakes={
            "That is the result if a tied pair is counted as lost.": (
                lambda p, s: pairs_won(p, s, tie=0)
            ),
            "That is the result if a tied pair is counted as won.": (
                lambda p, s: pairs_won(p, s, tie=1)
            ),
            "That is the share of pairs that the negative row wins.": (
                lambda p, s: 1 - roc_auc(p, s)
            ),
            "That is a count. Divide by the number of pairs.": points,
            "That is the result if you divide by the number of rows, not of pairs.": (
                lambda p, s: points(p, s) / len(p)
            ),
            "That is the result if you divide by all pairs of rows. "
            "Only positive-negative pairs count.": lambda p, s: points(p, s) / len(p) ** 2,
            "That is the result if you divide by the pairs of any two rows. "
            "Only positive-negative pairs count.": (
                lambda p, s: points(p, s) / (len(p) * (len(p) - 1) / 2)
            ),
            "That is the result if each positive row meets only one negative row. "
            "It should meet them all.": side_by_side,
            "That is the result if only the first positive row is compared.": (
                lambda p, s: np.mean((s[p][0] > s[~p]) + (s[p][0] == s[~p]) / 2)
            ),
            "That is the result if a positive row is paired only with the negative rows that "
            "come after it.": (
                lambda p, s: (
                    np.triu(np.outer(p, ~p) * (np.sign(s[:, None] - s) + 1) / 2).sum()
                    / np.triu(np.outer(p, ~p)).sum()
                )
            ),
        },
        fails_only_when={
            "In these tests it fails only when there is a tied pair, which counts as half.": (
                lambda p, s: np.isin(s[p], s[~p]).any()
            )
        },
        hint="List this input's pairs of one positive and one negative row, and score each.",
    ),
    "cheapest_threshold": Function(
        cheapest,
        priced_rows,
        mistakes={
            "A score equal to the threshold raises an alarm too.": (
                partial(cheapest, alarm=np.greater)
            ),
            "When costs tie, the lowest threshold is returned, not the highest.": (
                partial(cheapest, lowest_wins=True)
            ),
            "Sometimes it is cheapest to raise no alarm at all.": (
                partial(cheapest, tries_infinity=False)
            ),
            "That is the result if the costs are swapped, with miss_cost for a false alarm and "
            "1 for a miss.": lambda p, s, cost: cheapest(p, s, 1 / cost),
            "That is the result if a miss costs the same as a false alarm.": (
                lambda p, s, _: cheapest(p, s, 1)
            ),
            "That is the lowest cost. Return the threshold that has it.": (
                partial(cheapest, gives_cost=True)
            ),
            "That is the result if the alarm is raised for low scores. "
            "It is for scores at or above the threshold.": partial(cheapest, alarm=np.less_equal),
            "That is the result if infinity is not tried, and when costs tie the lowest "
            "threshold is returned.": partial(cheapest, lowest_wins=True, tries_infinity=False),
            "That is the result if false alarms cost nothing.": lambda p, s, _: s[p].min(),
        },
        fails_only_when={
            "In these tests it fails only when several thresholds tie for the lowest cost.": (
                lambda *case: cheapest(*case) != cheapest(*case, lowest_wins=True)
            ),
            "In these tests it fails only when the answer is np.inf.": (
                lambda *case: cheapest(*case) == np.inf
            ),
        },
        hint="Print each threshold with its misses, false alarms and cost.",
    ),
    "best_single_feature_auc": Value(
        lambda: float(np.abs(feature_aucs() - 0.5).max() + 0.5),
        tolerance=0.001,
        mistakes={
            "That is the best feature as it stands. Is an AUC far below 0.5 really useless?": (
                lambda: float(feature_aucs().max())
            ),
            "That score ranks the children the wrong way round. Can you fix that?": (
                lambda: float(feature_aucs().min())
            ),
            "That is the AUC of Age, the weakest of the three.": lambda: feature_aucs()[0],
            "That is the AUC of Number with its sign changed, which makes it worse.": (
                lambda: 1 - feature_aucs()[1]
            ),
        },
        relations={
            "An AUC is a share of pairs, so it lies between 0 and 1.": (
                lambda got, wanted: not 0 <= got <= 1
            ),
        },
    ),
}
