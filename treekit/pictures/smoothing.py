"""Curves through a scatter of points."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from treekit.algorithms.smoothing import encode_points, local_line, local_weights, loess
from treekit.columns.parameters import check_integer
from treekit.columns.targets import encode_numbers
from treekit.estimators.tree import TreeRegressor
from treekit.pictures.curves import LINE_STYLES
from treekit.pictures.slider import Slider
from treekit.pictures.style import GREY, INK, PALE, legend, new_axes, picture, series_colour


@picture
def plot_smooth(
    x: Any,
    y: Any,
    at: Any,
    curves: Mapping[str, Any],
    *,
    faint: Any = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw fitted curves over the rows that they were fitted to.

    Parameters
    ----------
    x, y
        The rows. The names of Series label the axes.
    at
        The points at which the curves were evaluated.
    curves
        Each curve's name and its heights at those points.
    faint
        Bootstrap curves to draw in grey, shape (curves, points).

    Examples
    --------
    >>> x, y = [1, 2, 3, 4, 5], [1, 4, 9, 16, 25]
    >>> ax = plot_smooth(x, y, x, {"LOESS": loess(x, y, span=1)})
    >>> ax.get_title()
    'y against x'
    """
    ax = labelled_axes(x, y, title, ax)
    x, y, at = encode_points(x, y, at)
    order = np.argsort(at)
    ax.scatter(x, y, s=22, facecolors="none", edgecolors=INK, linewidths=0.8, alpha=0.7)
    lines = {}
    for i, (name, style) in enumerate(zip(curves, cycle(LINE_STYLES))):
        heights = encode_numbers(curves[name], len(at), f"The curve {name!r}")[order]
        (lines[name],) = ax.plot(at[order], heights, style, c=series_colour(i), lw=2.8, zorder=3)
    for curve in [] if faint is None else faint:
        heights = encode_numbers(curve, len(at), "A faint curve")[order]
        name = f"{len(faint)} bootstrap curve{'s' * (len(faint) > 1)}"
        lines[name] = ax.plot(at[order], heights, color=GREY, lw=1, alpha=0.6)[0]
    if lines:
        legend(ax, lines.values(), lines)
    return ax


@picture
def plot_local_line(
    x: Any, y: Any, point: float, *, span: float = 2 / 3, ax: Axes | None = None
) -> Axes:
    """Show how LOESS gets its height at one point: the weighted rows and their line.

    Examples
    --------
    >>> ax = plot_local_line([1, 2, 3, 4, 5], [1, 4, 9, 16, 25], 3, span=1)
    >>> ax.get_title()
    'Span 1: 3 rows are used at x = 3'
    """
    ax = labelled_axes(x, y, None, ax)
    x, y, (point,) = encode_points(x, y, point)
    weights = local_weights(x, point, span)
    height, slope = local_line(x, y, point, weights)
    used, grid = weights > 0, np.linspace(x.min(), x.max(), 200)
    ends = np.array([min(x[used].min(), point), max(x[used].max(), point)])

    ax.scatter(x[~used], y[~used], s=14, color=PALE, edgecolors=GREY, linewidths=0.5)
    sizes, name = 8 + 90 * weights[used], "neighbours, sized by weight"
    ax.scatter(x[used], y[used], sizes, color=series_colour(1), alpha=0.6, linewidths=0, label=name)
    ax.plot(grid, loess(x, y, grid, span=span), color=series_colour(0), lw=2.8, label="LOESS")
    ax.plot(ends, height + slope * (ends - point), "--", color=INK, label="the local line")
    ax.plot(point, height, "D", color=INK, markersize=9, label="the one point that is kept")
    ax.set_title(f"Span {span:.2g}: {used.sum()} rows are used at {ax.get_xlabel()} = {point:g}")
    ax.legend()
    return hold_height(ax, y)


def span_slider(x: Any, y: Any, point: float) -> Slider:
    """Widen the neighbourhood of one point, and watch the LOESS curve get smoother.

    Spans that are too small for these rows are left out.

    Examples
    --------
    >>> span_slider(range(100), np.arange(100) ** 2, 50).values[:3]
    [0.1, 0.2, 0.3]
    """
    numbers = encode_points(x, y, point)[0]
    grid = np.append(np.linspace(numbers.min(), numbers.max(), 200), point)
    spans = [1.0]
    for tenths in range(9, 0, -1):
        try:
            loess(x, y, grid, span=tenths / 10)
        except ValueError:
            break
        spans.insert(0, tenths / 10)
    return Slider(lambda span: plot_local_line(x, y, point, span=span), spans, "span")


def steps_slider(x: Any, y: Any, max_depth: int = 8) -> Slider:
    """Deepen a regression tree on one feature, and watch its steps multiply.

    Examples
    --------
    >>> steps_slider([1, 2, 3, 4], [1, 4, 9, 16], max_depth=2).values
    [1, 2]
    """
    check_integer("max_depth", max_depth, 1)
    numbers, target, _ = encode_points(x, y, None)
    grid = np.linspace(numbers.min(), numbers.max(), 2000)

    def draw(depth: int) -> Axes:
        model = TreeRegressor(max_depth=depth).fit(numbers[:, None], target)
        title = f"Depth {depth}: {model.get_n_leaves()} leaves, and one step for each"
        ax = plot_smooth(x, y, grid, {"tree": model.predict(grid[:, None])}, title=title)
        return hold_height(ax, target)

    return Slider(draw, range(1, max_depth + 1), "depth", start=min(3, max_depth))


def labelled_axes(x: Any, y: Any, title: str | None, ax: Axes | None) -> Axes:
    ax = new_axes(ax)
    across, up = (
        default if getattr(cells, "name", None) is None else str(cells.name)
        for cells, default in ((x, "x"), (y, "y"))
    )
    ax.set(xlabel=across, ylabel=up, title=title or f"{up} against {across}")
    return ax


def hold_height(ax: Axes, y: np.ndarray) -> Axes:
    """Scale by the rows alone, so that they stay still while a slider moves."""
    margin = 0.08 * (np.ptp(y) or 1)
    ax.set_ylim(y.min() - margin, y.max() + margin)
    return ax
