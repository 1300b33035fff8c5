"""What a model does with its features: in one prediction, and as one feature changes."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from treekit.algorithms.explaining.dependence import ice_curves
from treekit.algorithms.explaining.prediction import break_down
from treekit.algorithms.unwrap import classes_of
from treekit.columns.parameters import check_integer
from treekit.columns.schema import one_row
from treekit.pictures.lettering import shorten
from treekit.pictures.style import GREY, INK, legend, new_axes, picture, series_colour, tint


@picture
def plot_explanation(
    model: Any, row: Any, *, positive: Any = None, top: int = 10, ax: Axes | None = None
) -> Axes:
    """Draw one prediction as steps from the baseline, one for each feature's SHAP value.

    The parameters are those of ``explain``. One tree is drawn in this way too.

    Examples
    --------
    >>> import treekit as tk
    >>> X, ages = {"spends": [10, 10, 50, 50], "games": [1, 0, 1, 0]}, [14, 16, 24, 26]
    >>> model = tk.BoostingRegressor(2, learning_rate=1, max_depth=1).fit(X, ages)
    >>> plot_explanation(model, {"spends": 50, "games": 1}).get_title()
    'From the baseline, 20.00, to this row, 24.00'
    """
    parts = break_down(model, one_row(row), positive, top)
    steps, places = parts.steps.to_numpy(), np.arange(len(parts.steps))
    stops = parts.baseline + np.append(0, steps.cumsum())
    ax = new_axes(ax, (9, 1.6 + 0.38 * len(steps)))
    colours = [series_colour(1 if step > 0 else 0) for step in steps]
    ax.barh(places, steps, left=stops[:-1], height=0.6, color=colours)
    ax.vlines(stops[1:], places - 0.3, places + 1.3, color=GREY, lw=1)
    ax.vlines(stops[0], -0.8, 0.3, color=GREY, lw=1)
    ax.plot(stops[[0, -1]], [-0.8, len(steps)], "o", color=INK, ms=9)
    for place, step, right in zip(places, steps, np.maximum(stops[:-1], stops[1:]), strict=True):
        beside = {"xytext": (5, 0), "textcoords": "offset points", "va": "center"}
        ax.annotate(parts.show(step, "+"), (right, place), **beside)  # type: ignore[arg-type]
    names = ["baseline", *shorten(parts.steps.index), "this row"]
    ax.set_yticks([-0.8, *places, len(steps)], names)
    span = np.ptp(stops) or 1
    ax.set_xlim(stops.min() - 0.05 * span, stops.max() + 0.18 * span)
    ax.set(ylim=(len(steps) + 0.4, -1.3), xlabel=parts.quantity)
    ax.set_title(f"From the baseline, {parts.show(stops[0])}, to this row, {parts.show(stops[-1])}")
    return ax


@picture
def plot_partial_dependence(
    model: Any,
    X: Any,
    feature: Any,
    *,
    positive: Any = None,
    values: Any = 20,
    n_curves: int = 40,
    ax: Axes | None = None,
) -> Axes:
    """Draw a feature's partial dependence over the ICE curves of ``n_curves`` of the rows.

    Categories and "missing" have no place on a number line, so they are dots that are not joined.
    The other parameters are those of ``ice_curves``.

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("penguins")
    >>> ax = plot_partial_dependence(tk.TreeClassifier().fit(X, y), X, "sex", positive="Adelie")
    >>> [label.get_text() for label in ax.get_xticklabels()]
    ['female', 'male', 'missing']
    """
    check_integer("n_curves", n_curves, 0)
    curves = ice_curves(model, X, feature, positive=positive, values=values)
    rows = np.linspace(0, len(curves) - 1, min(n_curves, len(curves))).round().astype(int)
    shown, mean = curves.to_numpy()[rows], curves.to_numpy().mean(axis=0)
    ax = new_axes(ax)
    x, joined = place_values(ax, curves.columns)
    line = np.flatnonzero(joined)[x[joined].argsort()]
    pale, strong = tint(series_colour(0), 0.35), series_colour(1)
    each = ax.plot(x[line], shown[:, line].T, color=pale, lw=1) if joined.any() else []
    if not joined.all():
        each += ax.plot(x[~joined], shown[:, ~joined].T, "_", color=pale, ms=12)
    bold = ax.plot(x[line], mean[line], color=strong, lw=3.5, marker="o", ms=5)
    bold += ax.plot(x[~joined], mean[~joined], "o", color=strong, ms=10)
    if len(rows):
        handles, names = [bold[0 if joined.any() else 1], each[0]], ["mean", "one row (ICE)"]
        low, high = ax.get_ylim()
        ax.set_ylim(low, high + 0.12 * (high - low))  # room for the legend
        legend(ax, handles, names, loc="upper center", ncols=2, borderaxespad=0)
    quantity = "prediction"
    if (classes := classes_of(model)) is not None:
        quantity = f"probability of {classes[1] if positive is None else positive}"
    (name,) = shorten([feature])
    ax.set(xlabel=name, ylabel=quantity, title=f"Partial dependence on {name}")
    return ax


def place_values(ax: Axes, grid: pd.Index) -> tuple[np.ndarray, np.ndarray]:
    """Label the x axis. Return each value's place, and whether it lies on a number line."""
    present = np.asarray(grid.notna())
    known = grid[present].infer_objects()
    if known.dtype.kind not in "iufM" or len(known) < 2:
        names = shorten(v if has else "missing" for v, has in zip(grid, present, strict=True))
        crowded = len(names) * max(map(len, names)) > 50
        ax.set_xticks(range(len(grid)), names, rotation=90 if crowded else 0)
        ax.set_xlim(-0.5, len(grid) - 0.5)
        return np.arange(len(grid)), np.zeros(len(grid), dtype=bool)

    is_date = known.dtype.kind == "M"
    numbers = (known - known.min()).total_seconds() if is_date else known
    x = np.zeros(len(grid))
    x[present] = numbers.to_numpy(dtype=float)
    low, high = x[present].min(), x[present].max()
    if is_date:
        ticks = np.linspace(low, high, 4)
        form = "%Y-%m-%d" if high > 3 * 24 * 3600 else "%m-%d %H:%M"
        names = [(known.min() + pd.Timedelta(seconds=tick)).strftime(form) for tick in ticks]
    else:
        locator = MaxNLocator(6, integer=bool((x % 1 == 0).all()), steps=[1, 2, 5, 10])
        ticks = np.array([tick for tick in locator.tick_values(low, high) if low <= tick <= high])
        names = [f"{tick:z.12g}" for tick in ticks]
    x[~present] = high + 0.22 * (high - low)
    ax.set_xticks([*ticks, *x[~present]], names + ["missing"] * int((~present).sum()))
    return x, present
