"""The threshold scan: a feature's rows above, and the score of every cut below."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from treekit.algorithms.plain import core
from treekit.algorithms.plain.training import Training
from treekit.algorithms.pvtree.histograms import first_lowest
from treekit.columns.parameters import check_choice, check_number
from treekit.pictures.impurity import class_look
from treekit.pictures.slider import Slider
from treekit.pictures.style import GREY, INK, PALETTE, picture, tint
from treekit.tree.impurity import CRITERIA

CUT = PALETTE[4]
MOST_FEATURES, MOST_DOTS, MOST_POSITIONS = 4, 100, 20


@picture
def plot_threshold_scan(
    x: Any, y: ArrayLike, threshold: float | None = None, *, criterion: str = "gini"
) -> Figure:
    """Draw the rows along a feature, and under them the impurity that each cut would leave.

    Parameters
    ----------
    x, y
        One numeric feature or a table of up to four, and the labels.
    threshold
        The cut to mark. By default, each feature's best.
    criterion
        "gini" or "entropy".

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("kyphosis")
    >>> plot_threshold_scan(X["Start"], y).axes[0].get_title()
    'Best cut: Start <= 8.5, score 0.248'
    """
    data = encode(x, y)
    k = len(data.columns)
    if k > MOST_FEATURES or (k > 1 and threshold is not None):
        most = "A threshold belongs to one feature" if k <= MOST_FEATURES else "Four features fit"
        raise ValueError(f"{most}, and x has {k}. Choose with X['name'] or X[['one', 'other']].")
    if threshold is not None:
        check_number("threshold", threshold, -np.inf)
    upper = min(6, max(1.7, 0.3 * len(data.classes)))
    figure, axes = plt.subplots(
        2,
        k,
        figsize=(8.5 if k == 1 else min(3.5 * k + 1, 11.5), upper + 2.9),
        sharex="col",
        sharey="row",
        squeeze=False,
        height_ratios=[upper, 2],
    )
    for column, values, (top, bottom) in zip(data.columns, data.X.T, axes.T, strict=True):
        thresholds, scores = cuts_of(column.name, values, data.y, criterion)
        t = thresholds[first_lowest(scores)] if threshold is None else threshold
        left, right = (np.bincount(data.y[side]) for side in (values <= t, values > t))
        score = float(weighted(left, right, criterion))
        draw_rows(top, values, data)
        draw_scores(bottom, values, thresholds, scores, CRITERIA[criterion](np.bincount(data.y)))
        for ax in (top, bottom):
            ax.axvline(t, color=CUT)
        top.axvspan(min(t, top.get_xlim()[0]), t, color=tint(GREY, 0.12), zorder=0)
        bottom.plot(t, score, "o", color=CUT, markersize=11)
        bottom.set_xlabel(f"threshold on {column.name}")
        rule = f"{column.name} <= {column.show(t)}"
        if k > 1:
            top.set_title(f"{rule}\nscore {score:.3f}")
        elif threshold is None:
            top.set_title(f"Best cut: {rule}, score {score:.3f}")
        else:
            top.set_title(f"{rule}: {left.sum()} rows left, {right.sum()} right, score {score:.3f}")
    axes[1, 0].set_ylabel(f"weighted {criterion}")
    return figure


def threshold_slider(
    x: Any, y: ArrayLike, start: float | None = None, *, criterion: str = "gini"
) -> Slider:
    """A slider that moves a cut along one feature, on the picture of :func:`plot_threshold_scan`.

    It stops at every midpoint, or at 20 of them, the best included, if there are more.
    ``start`` is the midpoint that shows first. By default it is the middle one.

    Examples
    --------
    >>> threshold_slider([1, 2, 4], ["a", "a", "b"]).values
    [1.5, 3.0]
    """
    data = encode(x, y)
    if len(data.columns) > 1:
        raise ValueError("The slider moves along one feature. Choose it with X['name'].")
    thresholds, scores = cuts_of(data.columns.names[0], data.X[:, 0], data.y, criterion)
    spread = np.linspace(0, len(thresholds) - 1, MOST_POSITIONS - 1).round().astype(int)
    keep = np.append(first_lowest(scores), np.flatnonzero(thresholds == start))
    stops = thresholds[np.union1d(spread, keep)].tolist()
    return Slider(
        lambda t: plot_threshold_scan(x, y, t, criterion=criterion), stops, "threshold", start
    )


def encode(x: Any, y: ArrayLike) -> Training:
    """Check a table, or one feature as a table of one column."""
    if np.ndim(x) == 1:
        name = getattr(x, "name", None)
        x = pd.Series(x).to_frame("x" if name is None else name)
    return Training.encode(x, y, "the threshold scan")


def cuts_of(name: str, x: np.ndarray, y: np.ndarray, criterion: str) -> tuple[np.ndarray, ...]:
    """Every midpoint, and its score."""
    check_choice("criterion", criterion, CRITERIA)
    if x.min() == x.max():
        raise ValueError(f"Column {name!r} is constant, so it has no cut to draw. Choose another.")
    running = core.left_counts(x, y)
    return core.midpoints(x), weighted(running[:-1], running[-1] - running[:-1], criterion)


def weighted(left: np.ndarray, right: np.ndarray, criterion: str) -> np.ndarray:
    """The size-weighted impurity of children with these class counts (..., classes)."""
    n_left, n_right, impurity = left.sum(axis=-1), right.sum(axis=-1), CRITERIA[criterion]
    return (n_left * impurity(left) + n_right * impurity(right)) / (n_left + n_right)


def draw_rows(ax: Axes, x: np.ndarray, data: Training) -> None:
    """One strip for each class. Rows with equal values are stacked, so that none is hidden."""
    same = pd.Series(x).groupby([data.y, x])
    size = same.transform("size").to_numpy()
    offset = (same.cumcount().to_numpy() - (size - 1) / 2) * min(0.16, 0.95 / size.max())
    for c in range(len(data.classes)):
        rows = data.y == c
        ax.scatter(x[rows], c + offset[rows], s=60, ec="white", linewidth=0.4, **class_look(c))
    ax.set_yticks(range(len(data.classes)), [str(label) for label in data.classes])
    ax.set_ylim(-0.6, len(data.classes) - 0.5)
    ax.set_xlim(ax.get_xlim())  # fixed, so that the picture stays still as the cut moves


def draw_scores(
    ax: Axes, x: np.ndarray, thresholds: np.ndarray, scores: np.ndarray, parent: float
) -> None:
    """A staircase, because every cut between two neighbouring values makes the same split."""
    ax.stairs(scores, np.unique(x), baseline=None, color=INK, linewidth=1.5)
    if len(thresholds) <= MOST_DOTS:
        ax.plot(thresholds, scores, "o", color=INK, markersize=4)
    ax.axhline(parent, color=GREY, linestyle="--", linewidth=1.5)
    place: dict[str, Any] = {"xycoords": ("axes fraction", "data"), "textcoords": "offset points"}
    ax.annotate("no cut", (1, parent), (0, 4), ha="right", color=GREY, **place)
    ax.margins(y=0.15)
    ticks = 10 if len(ax.figure.axes) == 2 else 5  # one feature has the whole width
    ax.locator_params("x", nbins=ticks, integer=bool((x % 1 == 0).all()), steps=[1, 2, 5, 10])
