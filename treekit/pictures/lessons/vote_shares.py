"""Lessons 14 and 15: the votes on a few rows, as bars."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from treekit.pictures.lessons.boxes import arrow, tile, write
from treekit.pictures.style import GREY, INK, PALE, class_colour, legend, picture, tint


@picture
def plot_leads(votes: np.ndarray, y: np.ndarray) -> Figure:
    """Each row's vote shares, with an arrow from the rival's share to the true class's."""
    classes = np.union1d(votes, y)
    figure, axes = plt.subplots(1, len(y), figsize=(11, 3.8), sharey=True, squeeze=False)
    for row, ax in enumerate(axes[0]):
        shares, is_true = (votes[:, row] == classes[:, None]).mean(axis=1), classes == y[row]
        true, rival, side = shares[is_true][0], shares[~is_true].max(), len(classes) - 0.2
        colours = [tint(class_colour(i), 0.6) for i in range(len(classes))]
        ax.bar(range(len(classes)), shares, color=colours, ec=INK, lw=3 * is_true)
        ax.hlines([true, rival], -0.5, side + 0.2, color=GREY, ls=":", lw=1.2)
        arrow(ax, (side, rival), (side, true), INK, 2.5)
        ax.set_xticks(range(len(classes)), [str(label) for label in classes])
        ax.set(title=f"row {row}: margin {true - rival:.2f}", xlabel=f"the truth is {y[row]}")
    axes[0, 0].set(ylabel="share of the votes", ylim=(0, 1.05))
    figure.suptitle("The arrow goes from the rival's share to the true class's share")
    return figure


@picture
def plot_weighted_votes(votes: np.ndarray, weights: Sequence[float]) -> Figure:
    """One row's votes piled up by class: counted equally, and with each voter's weight."""
    classes, chosen = np.unique(votes, return_inverse=True)
    figure, axes = plt.subplots(1, 2, figsize=(10, 4), sharey=True)
    rules = {"Majority": np.ones(len(votes)), "Weighted": np.asarray(weights)}
    for ax, (name, heights) in zip(axes, rules.items(), strict=True):
        piles = np.zeros(len(classes))
        for voter, (place, height) in enumerate(zip(chosen, heights, strict=True)):
            colour = tint(class_colour(place), 0.5)
            tile(ax, place, piles[place] + height / 2, f"voter {voter}", colour, (0.7, height))
            piles[place] += height
        ax.set_xticks(range(len(classes)), [str(label) for label in classes])
        ax.set(xlim=(-0.6, len(classes) - 0.4), title=f"{name}: {classes[piles.argmax()]} wins")
        ax.set_ylim(0, max(ax.get_ylim()[1], piles.max() + 0.2))
    axes[0].set_ylabel("total weight")
    return figure


@picture
def plot_shared_mistakes(forests: dict[str, np.ndarray]) -> Figure:
    """Matrices of raw margins (trees, rows) as grids, with each row's margin below its column."""
    colours = {1: PALE, 0: "white", -1: tint(class_colour(4), 0.7)}
    figure, axes = plt.subplots(1, len(forests), figsize=(11, 4), squeeze=False)
    for ax, (name, raw) in zip(axes[0], forests.items(), strict=True):
        n_trees, n_rows = raw.shape
        for (tree, row), value in np.ndenumerate(raw):
            tile(ax, row, tree, f"{value:+d}", colours[int(value)])
        for row, margin in enumerate(raw.mean(axis=0)):
            write(ax, row, n_trees, f"{margin:.1f}", weight="bold")
        ax.set_yticks(range(n_trees + 1), [*(f"tree {t}" for t in range(n_trees)), "margin"])
        ax.set(xlim=(-0.5, n_rows - 0.5), ylim=(n_trees + 0.5, -0.5), xticks=[], xlabel="rows")
        ax.set_title(f"{name}\nstrength {raw.mean():.1f}, error {np.mean(raw.sum(0) < 0):.0%}")
        ax.spines[:].set_visible(False)
        ax.tick_params(length=0)
    keys = [Patch(fc=colours[value], ec=GREY) for value in (1, -1)]
    names = ["votes for the true class", "votes for the rival"]
    legend(figure, keys, names, loc="outside lower center", ncols=2)
    return figure
