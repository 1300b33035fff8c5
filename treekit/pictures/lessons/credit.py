"""Lesson 23: how partial dependence and Shapley values are made."""

from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from treekit.pictures.lessons.boxes import arrow, blank, card, places_of, tile, write
from treekit.pictures.slider import Slider
from treekit.pictures.style import GREY, PALE, new_axes, picture, series_colour, tint
from treekit.tree.table import Tree

CHANGED, RESULT = tint(series_colour(1), 0.35), tint(series_colour(0), 0.15)


@picture
def plot_overwriting(model: Any, X: pd.DataFrame, feature: str, values: Sequence[float]) -> Figure:
    """A few rows, copied once for each value of a feature, with the predictions and their mean."""
    figure, axes = plt.subplots(1, len(values), figsize=(11.5, 3.6))
    for ax, value in zip(axes, values, strict=True):
        table = X.assign(**{feature: value})
        table["predicted"] = model.predict(table)
        blank(ax, (-0.6, table.shape[1] - 0.4), (-2.3, len(table) + 0.6))
        for x, name in enumerate(table):
            colour = {feature: CHANGED, "predicted": RESULT}.get(name, "white")
            write(ax, x - 0.3, -0.55, name, rotation=25, ha="left", va="bottom")
            for y, cell in enumerate(table[name]):
                tile(ax, x, y, f"{cell:.0f}", colour)
        write(ax, x - 0.6, len(table), "mean", ha="right")
        write(ax, x, len(table), f"{table['predicted'].mean():.0f}", weight="bold", size=15)
        ax.set_title(f"{feature} set to {value}")
    return figure


def subsets_of(features: Sequence[str]) -> list[tuple[str, ...]]:
    return [group for size in range(len(features) + 1) for group in combinations(features, size)]


@picture
def plot_flow(tree: Tree, row: pd.Series, known: Collection[str]) -> Axes:
    """The part of a row that reaches each node of a small tree, when some features are known."""
    part, x = np.ones(tree.n_nodes), places_of(tree)
    leaves, inner = np.flatnonzero(tree.leaf).tolist(), np.flatnonzero(~tree.leaf).tolist()
    ax = blank(new_axes(None, (9, 4.3)), (-0.5, len(leaves) - 0.5), (-0.3, tree.depth[-1] + 0.6))
    for node in inner:
        name = tree.columns.names[tree.feature[node]]
        for child, answer in zip(tree.children(node), ("no", "yes"), strict=True):
            taken = (row[name] > tree.threshold[node]) == (answer == "yes")
            share = taken if name in known else tree.weight[child] / tree.weight[node]
            part[child] = part[node] * share
            ends = x[[node, child]], tree.depth[[node, child]]
            colour = series_colour(1) if part[child] else PALE
            ax.plot(*ends, color=colour, lw=1.5 + 13 * part[child])
            beside = 0.3 if answer == "yes" else -0.3
            write(ax, ends[0].mean() + beside, ends[1].mean() - 0.08, answer)
        card(ax, x[node], tree.depth[node], f"{name}?", CHANGED if name in known else "white")
    for leaf in leaves:
        card(ax, x[leaf], tree.depth[leaf], f"{tree.value[leaf]:.0f} min", RESULT)
        if part[leaf]:
            write(ax, x[leaf], tree.depth[leaf] + 0.33, f"{part[leaf]:.0%}", weight="bold")
    ax.set_title(f"Best guess: {part[leaves] @ tree.value[leaves]:.0f} minutes")
    return ax


def known_slider(tree: Tree, row: pd.Series) -> Slider:
    """``plot_flow`` for every set of known features."""
    groups = {", ".join(group) or "nothing": group for group in subsets_of(list(row.index))}
    start = list(groups)[2]
    return Slider(lambda name: plot_flow(tree, row, groups[name]), groups, "known", start=start)


@picture
def plot_subsets(guess: Callable[[Any], float], features: Sequence[str], feature: str) -> Axes:
    """Every set of known features with its best guess, and the steps on which one is revealed."""
    groups = subsets_of(features)
    place: dict[frozenset[str], tuple[int, float]] = {}
    for size in range(len(features) + 1):
        column = [group for group in groups if len(group) == size]
        place |= {frozenset(g): (size, i - (len(column) - 1) / 2) for i, g in enumerate(column)}
    ax = blank(new_axes(None, (11, 4.6)), (-0.25, len(features) + 0.25), (-1.4, 1.4))
    for group in groups:
        x, y = place[frozenset(group)]
        for new in (name for name in features if name not in group):
            height = place[frozenset([*group, new])][1]
            colour, width = (series_colour(1), 3) if new == feature else (tint(GREY, 0.6), 1.5)
            arrow(ax, (x + 0.2, y), (x + 0.8, height), colour, width)
            if new == feature:
                change = guess([*group, new]) - guess(group)
                card(ax, x + 0.38, y + 0.3 * (height - y), f"{change:+.0f}", CHANGED, weight="bold")
        card(ax, x, y, "\n".join([*(group or ["nothing"]), f"{guess(group):.0f} min"]), RESULT)
    ax.set_title(f"Each way from left to right is one order. The thick arrows reveal {feature}")
    return ax
