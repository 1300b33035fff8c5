"""Lesson 20: rows drawn as large as their weights, the vote, and the margins."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from treekit.pictures.impurity import class_handles, class_look
from treekit.pictures.style import INK, class_colour, legend, picture, series_colour, tint

WRONG = class_colour(4)


def draw_plane(
    ax: Axes, X: pd.DataFrame, y: np.ndarray, weights: np.ndarray, stumps: Sequence, says: Any
) -> None:
    """The stumps' weighted vote as the ground, and each row with an area to match its weight."""
    edges = np.arange(X.min(axis=None) - 1.5, X.max(axis=None) + 2, 0.5)
    across, up = np.meshgrid(*[edges[:-1] + 0.25] * 2)
    cells = pd.DataFrame(np.column_stack([across.ravel(), up.ravel()]), columns=X.columns)
    ground, voted = (says @ np.array([s.predict(rows) for s in stumps]) for rows in (cells, X))
    colours = ListedColormap([tint(class_colour(0), 0.2), tint(class_colour(1), 0.2)])
    ax.pcolormesh(edges, edges, ground.reshape(up.shape) > 0, cmap=colours, vmin=0, vmax=1)
    wrong = np.sign(voted) != y
    for (name, row), label, weight, is_wrong in zip(X.iterrows(), y, weights, wrong, strict=True):
        edge = INK if is_wrong else "none"
        ax.scatter(row.iloc[0], row.iloc[1], 4000 * weight, ec=edge, lw=3, **class_look(label > 0))
        beside = 27 * weight**0.5 + 3
        ax.annotate(str(name), tuple(row), (beside, beside / 2), textcoords="offset points")
    limits = edges[0], edges[-1]
    ax.set(xlim=limits, ylim=limits, xlabel=X.columns[0], ylabel=X.columns[1], aspect="equal")


def add_key(figure: Figure) -> None:
    keys = class_handles(2, size=11)
    keys.append(Line2D([], [], ls="", ms=11, marker="s", mfc="white", mec=INK, mew=3))
    names = ["class -1", "class +1", "black edge: wrong"]
    legend(figure, keys, names, loc="outside lower center", ncols=3)


@picture
def plot_round(X: pd.DataFrame, y: np.ndarray, stump: Any, before: Any, after: Any) -> Figure:
    """One stump's mistakes, with the weights before and after it."""
    figure, axes = plt.subplots(1, 2, figsize=(8.6, 4.8))
    titles = "The stump and its mistakes", "The weights for the next stump"
    for ax, weights, title in zip(axes, (before, after), titles, strict=True):
        draw_plane(ax, X, y, weights, [stump], np.ones(1))
        ax.set_title(title)
    add_key(figure)
    return figure


@picture
def plot_rounds(X: pd.DataFrame, y: np.ndarray, stumps: list, says: Any, weights: Any) -> Figure:
    """Each round's stump on the weights that it was given."""
    figure, axes = plt.subplots(1, len(stumps), figsize=(11.5, 4.5))
    for i, ax in enumerate(axes):
        draw_plane(ax, X, y, weights[i], [stumps[i]], np.ones(1))
        error = weights[i][stumps[i].predict(X) != y].sum()
        ax.set_title(f"Round {i + 1}: error {error:.2f}, say {says[i]:.2f}")
    add_key(figure)
    return figure


@picture
def plot_vote(X: pd.DataFrame, y: np.ndarray, stumps: list, says: Any) -> Axes:
    """The regions of the weighted vote."""
    figure, ax = plt.subplots(figsize=(6.2, 4.8))
    draw_plane(ax, X, y, np.full(len(y), 1 / len(y)), stumps, np.array(says))
    ax.set_title(f"The vote of {len(stumps)} stumps")
    add_key(figure)
    return ax


@picture
def plot_margin_growth(margins: Mapping[int, np.ndarray]) -> Figure:
    """A histogram of the training rows' margins after each of these numbers of rounds."""
    figure, axes = plt.subplots(len(margins), figsize=(8.5, 5), sharex=True, sharey=True)
    for ax, (rounds, values) in zip(axes, margins.items(), strict=True):
        ax.hist(values.clip(-1, 1), np.linspace(-1, 1, 41), color=series_colour(0))
        ax.axvline(0, color=INK, lw=1)
        words = f"{rounds} rounds\nsmallest margin {values.min():.2f}"
        ax.text(0.02, 0.9, words, transform=ax.transAxes, va="top")
        ax.set_ylabel("rows")
    axes[0].set_title("The training rows' margins")
    axes[-1].set_xlabel("margin (below 0: the vote is wrong)")
    return figure


@picture
def plot_heaviest(X: np.ndarray, y: np.ndarray, weights: np.ndarray, changed: np.ndarray) -> Figure:
    """The sixteen digits with the most weight, each under the label that it was given."""
    figure, axes = plt.subplots(2, 8, figsize=(11, 4.2))
    rows = np.argsort(-weights)[:16]
    for ax, row in zip(axes.flat, rows, strict=True):
        ax.imshow(X[row].reshape(8, 8), cmap="Greys")
        label = ("odd" if y[row] > 0 else "even") + "\n" + ("(changed)" if changed[row] else "")
        ax.set_title(label, color=WRONG if changed[row] else INK, size=13)
        ax.set_axis_off()
    figure.suptitle(f"Of the 16 heaviest rows, {changed[rows].sum()} have a label that we changed")
    return figure
