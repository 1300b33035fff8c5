"""Lessons 00 and 04: what a mask, an axis and a partition do to an array."""

import numpy as np
from matplotlib.axes import Axes

from treekit.pictures.lessons.boxes import CENTRED, FLUSH_RIGHT, arrow, blank, strip
from treekit.pictures.style import GREY, SERIES, new_axes, picture, tint

FIRST, SECOND = SERIES[2], SERIES[1]


@picture
def plot_mask(values: np.ndarray, mask: np.ndarray, names: tuple[str, str]) -> Axes:
    """An array, a mask under it, and the values that the mask keeps."""
    ax = blank(new_axes(None, (9, 3.2)), (-2.6, len(values)), (-0.6, 3.1))
    ax.set_title("A mask keeps the values where it is True")
    fills = [tint(FIRST, 0.4) if keep else "white" for keep in mask]
    strip(ax, 0, values, fills, names[0])
    strip(ax, 1, mask, fills, names[1])
    strip(ax, 2.6, values[mask], [tint(FIRST, 0.4)] * mask.sum(), "{}[{}]".format(*names))
    for new, old in enumerate(np.flatnonzero(mask).tolist()):
        arrow(ax, (old, 1.4), (new, 2.2))
    return ax


@picture
def plot_axes(table: np.ndarray, name: str) -> Axes:
    """A table with its sums along each axis."""
    n, k = table.shape
    ax = blank(new_axes(None, (9, 4.6)), (-2.6, k + 3), (-1.3, n + 1.3))
    ax.set_title("axis=0 goes down the rows, and axis=1 goes along each row")
    for i, row in enumerate(table):
        strip(ax, i, row, ["white"] * k, f"{name}[{i}]")
        strip(ax, i, [row.sum()], [tint(SECOND, 0.4)], start=k + 0.8)
        arrow(ax, (k - 0.4, i), (k + 0.2, i), SECOND)
    for j in range(k):
        ax.text(j, -0.85, f"{name}[:, {j}]", **CENTRED)
        arrow(ax, (j, n - 0.55), (j, n + 0.35), FIRST)
    strip(ax, n + 0.8, table.sum(axis=0), [tint(FIRST, 0.4)] * k, f"{name}.sum(axis=0)")
    ax.text(k + 0.8, -0.85, f"{name}.sum(axis=1)", **CENTRED)
    return ax


@picture
def plot_partition(
    before: np.ndarray, after: np.ndarray, begin: int, middle: int, end: int, question: str
) -> Axes:
    """The index before and after one slice is partitioned, with an arrow for each of its rows."""
    ax = blank(new_axes(None, (11, 3.6)), (-2.2, len(before) - 0.3), (-1.1, 3.9))
    ax.set_title(f"Partition index[{begin}:{end}] by {question}")
    side = dict.fromkeys(after[begin:middle], FIRST) | dict.fromkeys(after[middle:end], SECOND)
    for y, index, name in (0, before, "before"), (2.4, after, "after"):
        strip(ax, y, index, [tint(side.get(row, "white"), 0.4) for row in index], name)
    ax.text(-0.7, -0.75, "position", color=GREY, **FLUSH_RIGHT)
    for position, row in enumerate(before):
        ax.text(position, -0.75, str(position), color=GREY, **CENTRED)
        if row in side:
            arrow(ax, (position, 0.4), (after.tolist().index(row), 2), side[row])
    for low, high, words, colour in (begin, middle, "yes", FIRST), (middle, end, "no", SECOND):
        ax.plot([low - 0.42, high - 0.58], [3, 3], color=colour, linewidth=4)
        ax.text((low + high - 1) / 2, 3.4, f"{words}: index[{low}:{high}]", **CENTRED)
    return ax
