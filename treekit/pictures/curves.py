"""Named curves against one quantity, such as errors against depth."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter
from numpy.typing import ArrayLike

from treekit.pictures.style import GREY, INK, class_marker, legend, new_axes, picture, series_colour

MOST_MARKERS, MOST_TICKS = 30, 10
LINE_STYLES = ("-", "--", "-.", ":")


@picture
def plot_curves(
    x: ArrayLike,
    curves: Mapping[Any, ArrayLike],
    *,
    xlabel: str,
    ylabel: str,
    title: str,
    mark: Any = None,
    log_x: bool = False,
    log_y: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw named curves against ``x``.

    Parameters
    ----------
    x
        Numbers, or names that are spaced evenly.
    curves
        A dict, or a DataFrame with a column per curve. A curve of shape (len(x),) is a line. One of
        shape (runs, len(x)) is its mean, in a band of one standard deviation. A single number is a
        level line.
    xlabel, ylabel, title
        The figure's words.
    mark
        An x at which to draw a vertical line.
    log_x, log_y
        Whether an axis is logarithmic.
    ax
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> errors = {"training": [0.3, 0.1, 0], "test": [[0.3, 0.2, 0.3], [0.4, 0.2, 0.2]]}
    >>> ax = plot_curves([1, 2, 3], errors, xlabel="depth", ylabel="error", title="Overfitting")
    >>> ax.lines[1].get_ydata().round(2).tolist()
    [0.35, 0.2, 0.25]
    """
    x = np.asarray(x)
    named = {name: checked_curve(name, curve, len(x)) for name, curve in dict(curves).items()}
    if not named or not len(x):
        raise ValueError("There is nothing to draw. Give at least one x and one named curve.")
    if log_x and (x.dtype.kind not in "iuf" or x.min() <= 0):
        raise ValueError("A log axis needs every x above 0. Drop the others, or use log_x=False.")
    ax = new_axes(ax)
    lines, note, dashes = [], None, cycle(["--", ":", "-."])
    for position, curve in enumerate(named.values()):
        if curve.ndim == 0:
            lines.append(ax.axhline(float(curve), color=GREY, linestyle=next(dashes)))
            continue
        runs, colour = np.atleast_2d(curve), series_colour(position)
        mean, marker = runs.mean(axis=0), class_marker(position + 2)
        lines += ax.plot(x, mean, color=colour, marker=marker if len(x) <= MOST_MARKERS else "")
        if len(runs) > 1:
            spread = runs.std(axis=0, ddof=1)
            ax.fill_between(x, mean - spread, mean + spread, color=colour, alpha=0.15, linewidth=0)
            note = "mean ± 1 sd"
    if mark is not None:
        ax.axvline(mark, color=INK, linewidth=1)
    ax.set(xlabel=xlabel, ylabel=ylabel, title=title)
    if log_y:
        ax.set_yscale("log")
        ax.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
        ax.yaxis.set_major_formatter("{x:,g}")
        ax.yaxis.set_minor_formatter(NullFormatter())
    place_x_ticks(ax, x, log_x)
    if len(lines) > 1 or note:
        legend(ax, lines, named, title=note, frameon=True, edgecolor="none")
    return ax


def checked_curve(name: Any, curve: ArrayLike, length: int) -> np.ndarray:
    """The curve as floats of shape (), (length,) or (runs, length)."""
    values = np.asarray(curve, dtype=float)
    if values.ndim > 2 or (values.ndim and values.shape[-1] != length):
        raise ValueError(
            f"The curve {name!r} has shape {values.shape}, but x has {length} values. "
            f"Give one number, {length} numbers, or one row of {length} for each run."
        )
    return values


def place_x_ticks(ax: Axes, x: np.ndarray, log: bool) -> None:
    """Whole ticks for whole numbers, and on a log axis plain numbers where they are short."""
    whole = x.dtype.kind in "iu"
    if log:
        ax.set_xscale("log")
        ax.xaxis.set_minor_formatter(NullFormatter())
        if whole and len(x) <= MOST_TICKS:
            ax.set_xticks(x, [f"{value:,}" for value in x])
            ax.set_xticks([], minor=True)
        elif x.min() >= 1e-4 and x.max() < 1e6:
            ax.xaxis.set_major_locator(LogLocator(subs=(1, 3) if x.max() < 1e3 * x.min() else (1,)))
            ax.xaxis.set_major_formatter("{x:,g}")
    elif whole:
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
