"""Curves through a scatter of points: LOESS, and bagging of any smoother."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from treekit.columns.alignment import check_aligned
from treekit.columns.parameters import check_integer, check_number, make_rng
from treekit.columns.targets import encode_numbers

FEWEST_NEIGHBOURS = 3  # a line needs two rows, and the farthest neighbour has no weight


def loess(x: Any, y: Any, at: Any = None, *, span: float = 2 / 3) -> np.ndarray:
    """Smooth y against x by fitting a weighted straight line around each point.

    The neighbours of a point are the ``floor(span * n)`` nearest rows, weighted by the tricube of
    their distance. There are no robustness iterations: this is R's ``lowess(iter=0, delta=0)``
    and ``loess(degree=1, surface="direct")``. Time grows with neighbours times distinct points.

    Parameters
    ----------
    x, y
        One number per row, in any order, with no missing values.
    at
        The points at which to evaluate the curve. By default, x.
    span
        The share of the rows that are neighbours, above 0 and at most 1. More is smoother.

    Returns
    -------
    numpy.ndarray
        The curve's height at each point.

    Examples
    --------
    >>> loess([0, 1, 2, 3, 4], [1, 3, 5, 7, 9], at=[0.5, 10], span=1).round(6)
    array([ 2., 21.])
    """
    x, y, at = encode_points(x, y, at)
    points, position = np.unique(at, return_inverse=True)
    order = x.argsort()
    x, y, k = x[order], y[order], count_neighbours(len(x), span)
    # In sorted order the k neighbours lie side by side. They move up one place each time that the
    # point passes the middle between the first of them and the next row after the last.
    first = np.searchsorted(x[:-k] / 2 + x[k:] / 2, points)
    reaches = np.maximum(points - x[first], x[first + k - 1] - points)
    begins, ends = x.searchsorted(points - reaches), x.searchsorted(points + reaches, "right")
    heights = []
    for point, reach, near in zip(points, reaches, map(slice, begins, ends), strict=True):
        weights = tricube_weights(x[near], point, reach, span)
        heights.append(local_line(x[near], y[near], point, weights)[0])
    return np.array(heights)[position]


def local_weights(x: np.ndarray, point: float, span: float) -> np.ndarray:
    """Each row's weight around a point: 1 at the point, falling to 0 at the farthest neighbour."""
    k = count_neighbours(len(x), span)
    return tricube_weights(x, point, np.partition(np.abs(x - point), k - 1)[k - 1], span)


def count_neighbours(n_rows: int, span: float) -> int:
    """How many rows the span takes."""
    check_number("span", span, 0, 1, above=True)
    neighbours = math.floor(span * n_rows + 1e-7)  # 0.29 * 100 is 28.999999999999996
    if neighbours < FEWEST_NEIGHBOURS:
        enough = math.ceil(1000 * FEWEST_NEIGHBOURS / n_rows) / 1000
        raise ValueError(
            f"span={span:g} is too small: it takes {neighbours} of the {n_rows} rows, and a local "
            f"line needs {FEWEST_NEIGHBOURS}. "
            + (f"Raise span to at least {enough:g}." if enough <= 1 else "Give more rows.")
        )
    return neighbours


def tricube_weights(x: np.ndarray, point: float, reach: float, span: float) -> np.ndarray:
    """(1 - d**3)**3, where d is a row's distance from the point as a share of the reach."""
    if reach == 0:  # every neighbour is at the point itself
        return (x == point).astype(float)
    d = np.minimum(np.abs(x - point) / reach, 1)
    base = 1 - d * d * d  # multiplying is several times as fast as ** 3
    weights = base * base * base
    used = x[weights > 0]
    if len(used) == 0 or used.min() == used.max() != point:
        raise ValueError(
            f"span={span:g} is too small: the rows that have weight around x = {point:g} hold "
            "fewer than two values of x, so no line can be fitted there. "
            + ("Raise span." if span < 1 else "LOESS needs more distinct values of x.")
        )
    return weights


def local_line(
    x: np.ndarray, y: np.ndarray, point: float, weights: np.ndarray
) -> tuple[float, float]:
    """The weighted least-squares line: its height at the point, and its slope."""
    shares, offset = weights / weights.sum(), x - point
    centre, mean = shares @ offset, shares @ y
    spread = shares @ (offset - centre) ** 2
    slope = shares @ ((offset - centre) * (y - mean)) / spread if spread > 0 else 0.0
    return float(mean - slope * centre), float(slope)


def bag_smoother(
    smoother: Callable[[np.ndarray, np.ndarray, np.ndarray], Any],
    x: Any,
    y: Any,
    at: Any = None,
    *,
    n_curves: int = 100,
    random_state: Any = None,
) -> np.ndarray:
    """Fit a smoother to bootstrap samples. The bagged curve is the result's ``.mean(axis=0)``.

    Parameters
    ----------
    smoother
        Any function ``smoother(x, y, at)`` that returns one height per point, such as ``loess``.
        It is given NumPy arrays.
    x, y, at
        As in ``loess``.
    n_curves
        The number of bootstrap samples.
    random_state
        A seed, to get the same curves again.

    Returns
    -------
    numpy.ndarray
        One curve per sample, shape (curves, points).

    Examples
    --------
    >>> x = np.arange(30)
    >>> curves = bag_smoother(loess, x, 2 * x, at=[5, 10], random_state=0)
    >>> curves.shape, curves.mean(axis=0).round(6)
    ((100, 2), array([10., 20.]))
    """
    if not callable(smoother):
        raise ValueError(
            f"smoother must be a function smoother(x, y, at), not a {type(smoother).__name__}. For "
            "a model, pass lambda x, y, at: model.fit(x[:, None], y).predict(at[:, None])."
        )
    check_integer("n_curves", n_curves, 1)
    x, y, at = encode_points(x, y, at)
    rng = make_rng(random_state)
    curves = np.empty((n_curves, len(at)))
    for curve in curves:
        rows = rng.integers(len(x), size=len(x))
        try:
            curve[:] = encode_numbers(smoother(x[rows], y[rows], at.copy()), len(at), "The curve")
        except ValueError as error:
            error.add_note("This was on a bootstrap sample, which has fewer different rows than x.")
            raise
    return curves


def encode_points(x: Any, y: Any, at: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Check the rows and the points at which a curve is wanted, and make arrays of them."""
    check_aligned(x, y)
    x = encode_numbers(x, name="x")
    at = x if at is None else encode_numbers([at] if np.isscalar(at) else at, name="at")
    return x, encode_numbers(y, len(x)), at
