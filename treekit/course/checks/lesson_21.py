"""Checks for lesson 21, inside XGBoost and LightGBM."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from treekit.course.checks.kinds import Function, Value

LEFT, RIGHT = (-1.2, 0.4), (2.1, 0.61)  # G and H of the split that is worked by hand


def split_gain(left: tuple, right: tuple, lam: float, parent_counts: int = 1) -> float:
    """Each side is (G, H)."""
    parent = left[0] + right[0], left[1] + right[1]
    left_worth, right_worth, parent_worth = (G**2 / (H + lam) for G, H in (left, right, parent))
    return float(left_worth + right_worth - parent_counts * parent_worth)


def gain_if(worth: Callable[[float, float], float]) -> float:
    """The gain of the split that is worked by hand, if a node were worth ``worth(G, H)``."""
    return worth(*LEFT) + worth(*RIGHT) - worth(*np.add(LEFT, RIGHT))


def count_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([3, 0]), np.array([0.0, 1.0])
    for n_rows in 3, 4, 8:
        yield rng.poisson(3, n_rows), rng.normal(size=n_rows).round(1)


def best_gain(
    G: np.ndarray,
    H: np.ndarray,
    G_missing: float,
    H_missing: float,
    lam: float,
    *,
    sides: tuple[tuple[int, int], ...] = ((1, 0), (0, 1)),
    parent_counts: bool = True,
    alone: bool = False,
) -> float:
    """``sides`` lists what is tried: whether the missing values join the left, and the right."""
    bins, missing = np.column_stack([G, H]), np.array([G_missing, H_missing])
    return max(
        split_gain(
            tuple(bins[:cut].sum(axis=0) + left * missing),
            tuple(bins[cut:].sum(axis=0) + right * missing),
            lam,
            parent_counts,
        )
        for cut in range(1 - alone, len(G) + alone)
        for left, right in sides
        if (cut > 0 or left) and (cut < len(G) or right)
    )


def histogram_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([-2, 3]), np.array([1, 1]), -1, 1, 1
    yield np.array([-2, 3]), np.array([1, 2]), 2, 1, 0
    yield np.array([2, 2]), np.array([1, 1]), 2, 1, 2  # every gain is below 0
    yield np.array([1, 1]), np.array([1, 1]), -4, 1, 1  # the missing values would be best alone
    for n_bins in range(3, 13):
        G, H = rng.normal(size=n_bins + 1).round(1), rng.uniform(0.2, 2, n_bins + 1).round(1)
        yield G[1:], H[1:], float(G[0]), float(H[0]), n_bins % 3


def distances(y: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """How far each target is outside its interval, in rising order. It is 0 inside."""
    return np.sort(np.maximum(0, np.maximum(low - y, y - high)))


def widening(y: np.ndarray, low: np.ndarray, high: np.ndarray, n_inside: int) -> float:
    return float(distances(y, low, high)[n_inside - 1])


def interval_cases(rng: np.random.Generator) -> Iterator[tuple]:
    y, low, high = np.array([9, 1, 5]), np.array([4, 3, 4]), np.array([6, 7, 6])
    for n_inside in 2, 3, 1:
        yield y, low, high, n_inside
    for n_rows in range(4, 16):
        y, middle = rng.normal(size=(2, n_rows)).round(n_rows // 2)
        yield y, middle - 0.25, middle + 0.5, int(rng.integers(n_rows // 2, n_rows))


CHECKS = {
    "second_order_gain_by_hand": Value(
        lambda: split_gain(LEFT, RIGHT, 1),
        tolerance=0.01,
        mistakes={
            "That is the two children's worth. Subtract the parent's.": (
                split_gain(LEFT, RIGHT, 1, parent_counts=False)
            ),
            "That is the gain with λ = 0.": split_gain(LEFT, RIGHT, 0),
            "That is half of the gain. Like the libraries, we leave out the 1/2.": (
                split_gain(LEFT, RIGHT, 1) / 2
            ),
            "That is the result with the number of rows in place of H. "
            "Here each row's h is p(1 - p).": split_gain((LEFT[0], 2), (RIGHT[0], 3), 1),
            "That is the result if the parent's worth is added. It should be subtracted.": (
                split_gain(LEFT, RIGHT, 1, parent_counts=-1)
            ),
            "That is the result if G is not squared. A node is worth G² / (H + λ).": (
                gain_if(lambda G, H: G / (H + 1))
            ),
            "That is the result with the size of G in place of its square.": (
                gain_if(lambda G, H: abs(G) / (H + 1))
            ),
            "That is the result if λ is added after the division. "
            "It belongs below the line, with H.": gain_if(lambda G, H: G**2 / H + 1),
            "That is the result with each row's p as its h. Here h is p(1 - p).": (
                split_gain((LEFT[0], 0.8), (RIGHT[0], 2.1), 1)
            ),
            "That is the result if the left side's G loses its sign, which makes the parent's G "
            "too large.": split_gain((-LEFT[0], LEFT[1]), RIGHT, 1),
            "That is the result if you add up the squares of the rows' g. "
            "Add up g first, and then square.": 0.8 / 1.4 + 1.49 / 1.61 - 2.29 / 2.01,
        },
        hint="Write down g and h for each row, and then G and H for each side and for the parent.",
    ),
    "poisson_gradients": Function(
        lambda y, F: (np.exp(F) - y, np.exp(F)),
        count_cases,
        mistakes={
            "That g is the residual, which points downhill. The gradient is the slope itself.": (
                lambda y, F: (y - np.exp(F), np.exp(F))
            ),
            "That h depends on y, and it should not. "
            "The slope of a term that has no F in it is 0.": (
                lambda y, F: (np.exp(F) - y, np.exp(F) - y)
            ),
            "That g is the loss itself, and not its slope.": (
                lambda y, F: (np.exp(F) - y * F, np.exp(F))
            ),
            "That h is 1, as for the squared error. Take the slope of your g.": (
                lambda y, F: (np.exp(F) - y, np.ones(len(y)))
            ),
            "That is g if you take the slope of y F to be F. Against F, it is y.": (
                lambda y, F: (np.exp(F) - F, np.exp(F) - 1)
            ),
            "Those are g and h for the squared error. The prediction here is exp(F).": (
                lambda y, F: (F - y, np.ones(len(y)))
            ),
            "That h is p(1 - p), as for the log loss. Take the slope of your g.": (
                lambda y, F: (np.exp(F) - y, np.exp(F) * (1 - np.exp(F)))
            ),
        },
        hint="Test a slope with numbers: (loss(F + 0.001) - loss(F)) / 0.001 should be close to g.",
    ),
    "best_gain_with_missing": Function(
        best_gain,
        histogram_cases,
        mistakes={
            "That is the best gain with the missing values on the left. Try the right too.": (
                partial(best_gain, sides=((1, 0),))
            ),
            "That is the best gain with the missing values on the right. Try the left too.": (
                partial(best_gain, sides=((0, 1),))
            ),
            "That is the best gain without the missing values.": (
                partial(best_gain, sides=((0, 0),))
            ),
            "That is the two children's worth. Subtract the parent's.": (
                partial(best_gain, parent_counts=False)
            ),
            "That is the best gain with λ = 0.": (
                lambda G, H, G_missing, H_missing, lam: best_gain(G, H, G_missing, H_missing, 0)
            ),
            "That is the result if a gain cannot be below 0. It can, when λ is above 0.": (
                lambda *case: max(0, best_gain(*case))
            ),
            "That is the result if you also try the missing values alone on one side. "
            "Each side needs an ordinary bin.": partial(best_gain, alone=True),
            "That is the best gain with the missing values on both sides at once.": (
                partial(best_gain, sides=((1, 1),))
            ),
        },
        hint="Print G and H of both sides for each cut. Together they must equal the parent's.",
    ),
    "interval_widening": Function(
        widening,
        interval_cases,
        mistakes={
            "That is the distance of the next row. Positions start at 0, so the first "
            "n_inside rows end at position n_inside - 1.": (
                lambda y, low, high, n_inside: distances(y, low, high)[n_inside]
            ),
            "That takes in every row, which is more than is asked.": (
                lambda y, low, high, n_inside: distances(y, low, high)[-1]
            ),
            "That is the result if you count only the targets above the interval. "
            "Some are below it.": lambda y, low, high, n_inside: widening(y, y, high, n_inside),
            "That is below 0 where enough rows are inside already. The answer is then 0.": (
                lambda y, low, high, n_inside: np.sort(np.maximum(low - y, y - high))[n_inside - 1]
            ),
            "That is the result if you count only the targets below the interval. "
            "Some are above it.": lambda y, low, high, n_inside: widening(y, low, y, n_inside),
            "That is the result if a row inside its interval counts its distance to the nearer "
            "end. It needs 0.": (
                lambda y, low, high, n: np.sort(np.minimum(abs(low - y), abs(y - high)))[n - 1]
            ),
            "That is the distance of the row at that position, before any sorting.": (
                lambda y, low, high, n: np.maximum(0, np.maximum(low - y, y - high))[n - 1]
            ),
            "That is a distance from the middle of the interval. Measure from its nearer end.": (
                lambda y, low, high, n: widening(y, (low + high) / 2, (low + high) / 2, n)
            ),
        },
        hint="Print each row's distance from its interval, and count how many your result covers.",
    ),
}
