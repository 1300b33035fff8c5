"""Lesson 16: a few rows on their way through one level, and two orders of growth."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from treekit.pictures.lessons.boxes import arrow, blank, places_of, tile, write
from treekit.pictures.style import GREY, INK, PALE, new_axes, picture, series_colour, tint
from treekit.tree.table import Tree


@picture
def plot_level(rows: np.ndarray, node: np.ndarray, x: np.ndarray, threshold: np.ndarray) -> Axes:
    """Trace rows through the one sort that partitions every node of a level.

    ``rows``, ``node`` and ``x`` have an entry per position, and ``threshold`` one per node.
    """
    goes_right = x > threshold[node]
    key = 2 * node + goes_right
    order = np.argsort(key, kind="stable")
    ax = blank(new_axes(figsize=(10.5, 5.2)), (-2.6, len(rows) - 0.4), (-1.3, 8.2))
    shades = [tint(series_colour(1 + k // 2), 0.3 + 0.4 * (k % 2)) for k in range(key.max() + 1)]
    for line, name in enumerate(["index, before", "node", "value", "goes_right"]):
        write(ax, -0.6, line, name, ha="right")
    write(ax, -0.6, 4, "2 * node + goes_right", ha="right")
    write(ax, -0.6, 5.4, "one stable sort", ha="right", style="italic")
    write(ax, -0.6, 6.8, "index, after", ha="right")
    for i, row in enumerate(rows):
        tile(ax, i, 0, f"row {row}", shades[2 * node[i]])
        for line, cell in enumerate([node[i], f"{x[i]:g}", goes_right[i]], start=1):
            tile(ax, i, line, cell, "white")
        tile(ax, i, 4, key[i], shades[key[i]])
        arrow(ax, (order[i], 4.45), (i, 6.35))
        tile(ax, i, 6.8, f"row {rows[order[i]]}", shades[key[order[i]]])
    for n, cut in enumerate(threshold):
        write(ax, np.flatnonzero(node == n).mean(), -0.9, f"node {n} asks value ≤ {cut:g}")
    for k in np.unique(key):
        child = f"{'right' if k % 2 else 'left'} of {k // 2}"
        write(ax, np.flatnonzero(key[order] == k).mean(), 7.7, child)
    ax.set_title("One sort moves the rows of every node")
    return ax


@picture
def plot_shapes(trees: dict[str, Tree]) -> Figure:
    """Binary trees side by side as bare shapes, with each leaf's prediction and rows."""
    figure, axes = plt.subplots(1, len(trees), figsize=(11.5, 4.8), squeeze=False)
    deepest = max(tree.depth.max() for tree in trees.values())
    for ax, (name, tree) in zip(axes[0], trees.items(), strict=True):
        across, table = places_of(tree), tree.table
        for node, depth in enumerate(tree.depth):
            if node:
                ax.plot(across[[tree.parent[node], node]], [depth - 1, depth], color=GREY, zorder=0)
            if tree.leaf[node]:
                tile(ax, across[node], depth, table["prediction"][node], PALE, (0.7, 0.5))
                write(ax, across[node], depth + 0.48, tree.size[node], size=11)
            else:
                ax.plot(across[node], depth, "o", color=INK)
        loss = np.average(tree.impurity[tree.leaf], weights=tree.size[tree.leaf])
        blank(ax, (-0.6, tree.n_leaves - 0.4), (-0.3, deepest + 0.8))
        ax.set_title(f"{name}: {tree.n_leaves} leaves, training loss {loss:.2f}")
    figure.supxlabel("Each leaf shows its prediction and its number of rows.", size=13)
    return figure
