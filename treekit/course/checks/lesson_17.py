"""Checks for lesson 17, parallel voting."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from treekit.course.checks.kinds import Example, Function, Value
from treekit.tree.impurity import TOLERANCE, gini_from_counts

WORKERS, FEATURES, BINS, CLASSES, TOP_K = 10, 500, 32, 3, 4


def elect(
    ballots: Any, n_features: int, k: int, *, places: int = 2, last_wins: bool = False
) -> Any:
    votes = tally(ballots, n_features)
    order = (
        np.argsort(votes, kind="stable")[::-1] if last_wins else np.argsort(-votes, kind="stable")
    )
    return sorted(order[: places * k].tolist())


def elect_only_named(ballots: Any, n_features: int, k: int) -> list[int]:
    return [j for j in elect(ballots, n_features, k) if any(j in ballot for ballot in ballots)]


def tally(ballots: Any, n_features: int) -> np.ndarray:
    return np.bincount(np.array(sum(ballots, []), int), minlength=n_features)


def in_any_order(features: Any) -> Any:
    return sorted(features) if np.iterable(features) else features


def elections(rng: np.random.Generator) -> Iterator[tuple]:
    yield [[2], [2], [1]], 3, 1
    yield [[3], [2], [1]], 4, 1
    yield [[3], []], 4, 1
    yield [[2, 0]], 3, 2
    yield [[3], [3], [2], [1]], 4, 1
    yield [[4, 5], [3, 5], [2, 4]], 6, 2
    for n_workers in range(2, 14):
        k, n_features = 1 + n_workers % 3, 8 + 2 * n_workers
        yield [rng.permutation(n_features)[:k].tolist() for _ in range(n_workers)], n_features, k


def cut_scores(counts: np.ndarray, weighted: bool = True) -> np.ndarray:
    """The score of the cut after each bin, or infinity where one side would be empty."""
    left = counts.cumsum(axis=0)
    sides = np.array([left, left[-1] - left])
    sizes = sides.sum(axis=-1)
    shares = sizes / max(counts.sum(), 1) if weighted else 0.5
    return np.where(sizes.all(axis=0), (shares * gini_from_counts(sides)).sum(axis=0), np.inf)


def best_bin(counts: np.ndarray, weighted: bool = True) -> int:
    scores = cut_scores(counts, weighted)
    return int((scores <= scores.min() + TOLERANCE).argmax())


def merged_cut(histograms: np.ndarray) -> int:
    return best_bin(histograms.sum(axis=0))


def scored_by(score: Callable[[np.ndarray, int], float]) -> Callable[[np.ndarray], int]:
    """A server that takes the b with the lowest ``score(merged counts, b)``."""
    return lambda h: min(range(h.shape[1] - 1), key=lambda b: round(score(h.sum(axis=0), b), 9))


def weighted_gini(*sides: np.ndarray) -> float:
    return sum(side.sum() * gini_from_counts(side) for side in sides) / np.sum(sides)


def worker_histograms(rng: np.random.Generator) -> Iterator[tuple]:
    """Only cases with one clear best cut, so that rounding cannot decide an answer."""
    for trial in range(90):
        shape = (2, 3 + trial % 2, 2) if trial < 40 else (2 + trial % 3, trial // 12, 2 + trial % 2)
        histograms = rng.integers(0, 6, shape) * (rng.random(shape) < 0.6)
        best, second = np.sort(cut_scores(histograms.sum(axis=0)))[:2]
        if np.isfinite(second) and second - best > 1e-6:
            yield (histograms,)


def feature_scores(rows: np.ndarray) -> np.ndarray:
    """Each 0/1 feature's weighted gini, or the node's own gini if it is constant."""
    counts = np.zeros((3, 2, 2))
    np.add.at(counts, (np.arange(3), rows[:, :3], rows[:, 3:]), 1)
    return (counts.sum(axis=-1) * gini_from_counts(counts)).sum(axis=-1) / len(rows)


def judge_fooled_vote(answer: Any) -> str | None:
    shards = [np.array(shard) for shard in answer]
    if not shards or any(s.shape[1:] != (4,) or not np.isin(s, (0, 1)).all() for s in shards):
        return "Give a list of shards, each a list of rows [x0, x1, x2, label] of 0s and 1s."
    shards = [shard.astype(int) for shard in shards]
    votes = []
    for worker, shard in enumerate(shards):
        if len(set(shard[:, 3])) == 1:
            return f"Shard {worker} holds only one class. Every shard needs both."
        scores = feature_scores(shard)
        if np.diff(np.sort(scores))[0] < 1e-9:
            return f"On shard {worker} two features tie for best. Give it one clear favourite."
        votes.append([int(scores.argmin())])
    scores = feature_scores(np.vstack(shards))
    if scores[2] > scores[:2].min() - 1e-9:
        return (
            f"On all the rows together the scores are {scores.round(3).tolist()}, so x2 is not "
            "the one best feature."
        )
    if 2 in elect(votes, 3, 1):
        return f"The workers vote {votes}, so x2 is still a candidate."
    return None


CHECKS = {
    "pv_traffic": Value(
        lambda: [WORKERS * width * BINS * CLASSES for width in (FEATURES, 2 * TOP_K)],
        mistakes={
            "Each worker votes for k features, but how many does the server keep?": (
                [WORKERS * width * BINS * CLASSES for width in (FEATURES, TOP_K)]
            ),
            "That is what one worker sends.": (
                [width * BINS * CLASSES for width in (FEATURES, 2 * TOP_K)]
            ),
            "A bin holds one count for each class.": (
                [WORKERS * width * BINS for width in (FEATURES, 2 * TOP_K)]
            ),
            "Count the histograms only, and leave out the votes.": (
                [WORKERS * FEATURES * BINS * CLASSES, WORKERS * TOP_K * (2 * BINS * CLASSES + 1)]
            ),
            "That is one count for each class. A histogram has that for each of its bins.": (
                [WORKERS * width * CLASSES for width in (FEATURES, 2 * TOP_K)]
            ),
            "That is the number of histograms. Each holds a count for every bin and class.": (
                [WORKERS * width for width in (FEATURES, 2 * TOP_K)]
            ),
            "That is what one worker sends, and for k features. The server keeps more than k.": (
                [width * BINS * CLASSES for width in (FEATURES, TOP_K)]
            ),
            "That is the result if you send a histogram for every vote that is cast. "
            "The server keeps only 2k features.": (
                [WORKERS * width * BINS * CLASSES for width in (FEATURES, WORKERS * TOP_K)]
            ),
        },
        relations={
            "Both are multiples of a worker's number of rows. "
            "A histogram's size does not depend on them.": (
                lambda got, wanted: all(n > 0 and n % 200_000 == 0 for n in got)
            ),
            "The two numbers should differ only by the number of features that are sent.": (
                lambda got, wanted: got[0] * wanted[1] != got[1] * wanted[0]
            ),
        },
        hint="Find the size of one histogram, then how many histograms are sent.",
    ),
    "pv_candidates": Function(
        elect,
        elections,
        observe=lambda function, *case: in_any_order(function(*case)),
        mistakes={
            "That is k features. The server keeps more than that.": (
                lambda *case: elect(*case, places=1)
            ),
            "A tie goes to the later feature here, and not to the lower number.": (
                lambda *case: elect(*case, last_wins=True)
            ),
            "A feature with no votes can still fill a spare place.": elect_only_named,
            "That is the result if only first choices are counted. "
            "Every name on a ballot is one vote.": (
                lambda ballots, *rest: elect([ballot[:1] for ballot in ballots], *rest)
            ),
            "Those are the features with the fewest votes.": (
                lambda ballots, n, k: tally(ballots, n).argsort(kind="stable")[: 2 * k]
            ),
            "Those are the numbers of votes. Return the features that have them.": (
                lambda ballots, n, k: np.sort(tally(ballots, n))[-2 * k :]
            ),
            "That is the result if a tie goes to the feature that is named first, and one with "
            "no votes is never used.": (
                lambda ballots, n, k: list(dict(Counter(sum(ballots, [])).most_common(2 * k)))
            ),
            "That is the result if a feature gets at most one vote, however many workers name "
            "it.": lambda ballots, *rest: elect([list(set(sum(ballots, [])))], *rest),
            "That is the result if only the first worker's ballot is counted.": (
                lambda b, *rest: elect(b[:1], *rest)
            ),
            "That is the result if only the last worker's ballot is counted.": (
                lambda b, *rest: elect(b[-1:], *rest)
            ),
        },
        fails_only_when={
            "In these tests it fails only when a ballot is empty.": (
                lambda ballots, n, k: [] in ballots
            ),
            "In these tests it fails only when there are fewer than 2k features.": (
                lambda b, n, k: n < 2 * k
            ),
            "In these tests it fails only when there is a tie for the last place. "
            "The lower number wins it.": (
                lambda *case: elect(*case) != elect(*case, last_wins=True)
            ),
        },
        hint="Print every feature's votes, zeros included.",
    ),
    "pv_merged_cut": Function(
        merged_cut,
        worker_histograms,
        mistakes={
            "That is the best cut for the first worker alone.": lambda h: best_bin(h[0]),
            "That is the best cut for the last worker alone.": lambda h: best_bin(h[-1]),
            "That is the result if the workers' scores are added up. "
            "Add their counts, and score those.": (
                lambda h: np.argmin(
                    [
                        round(
                            sum(weighted_gini(w[: b + 1].sum(0), w[b + 1 :].sum(0)) for w in h), 9
                        )
                        for b in range(h.shape[1] - 1)
                    ]
                )
            ),
            "That is the result if the left side holds bin b alone. It should hold bins 0 to b.": (
                scored_by(lambda c, b: weighted_gini(c[b], c.sum(axis=0) - c[b]))
            ),
            "That is the result if bin b is on both sides.": (
                scored_by(lambda c, b: weighted_gini(c[: b + 1].sum(axis=0), c[b:].sum(axis=0)))
            ),
            "That is the worst cut. Lower impurity is better.": scored_by(
                lambda c, b: -weighted_gini(c[: b + 1].sum(axis=0), c[b + 1 :].sum(axis=0))
            ),
            "That is the result if the last cut is never tried.": (
                lambda h: cut_scores(h.sum(axis=0))[:-2].argmin()
            ),
            "That is the result if the children are not weighted by their size.": (
                lambda h: best_bin(h.sum(axis=0), weighted=False)
            ),
            "That is the first bin on the right. Return the last on the left.": (
                lambda h: merged_cut(h) + 1
            ),
            "That is the score. Return the bin.": lambda h: cut_scores(h.sum(axis=0)).min(),
        },
        fails_only_when={
            "In these tests it fails only when a cut leaves one side empty. "
            "Such a cut cannot be the best.": lambda h: not h.sum(axis=(0, 2))[[0, -1]].all(),
            "In these tests it fails only when there are more than two classes.": (
                lambda h: h.shape[2] > 2
            ),
            "In these tests it fails only when there are more than two workers.": (
                lambda h: len(h) > 2
            ),
        },
        hint="Print the merged counts and every cut's score.",
    ),
    "pv_fooled_vote": Example(judge_fooled_vote),
}
