"""Lessons 12 and 13: residuals as sticks, trees that add up, and the slope of the log loss."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from treekit.pictures.style import GREY, INK, legend, new_axes, picture, series_colour


def draw_sticks(ax: Axes, x: np.ndarray, y: np.ndarray, predicted: np.ndarray) -> list:
    """The targets as dots, each tied to its prediction by its residual."""
    sticks = ax.vlines(x, predicted, y, color=series_colour(1), lw=3)
    return [ax.scatter(x, y, color=INK, s=45, zorder=3), sticks]


@picture
def plot_cut(x: np.ndarray, y: np.ndarray, threshold: float, xlabel: str, ylabel: str) -> Figure:
    """The residuals in one leaf, and in the two leaves that a cut makes."""
    figure, axes = plt.subplots(1, 2, figsize=(10.5, 4.2), sharey=True)
    low, high = min(x.min(), threshold) - 0.4, max(x.max(), threshold) + 0.4
    panels = {"One leaf": [low, high], f"Cut at {threshold:g}": [low, threshold, high]}
    for ax, (name, edges) in zip(axes, panels.items(), strict=True):
        leaf = np.searchsorted(edges, x) - 1
        means = pd.Series(y).groupby(leaf).mean().reindex(range(len(edges) - 1)).to_numpy()
        steps = ax.hlines(means, edges[:-1], edges[1:], color=series_colour(0), lw=3)
        keys = [*draw_sticks(ax, x, y, means[leaf]), steps]
        error = np.mean((y - means[leaf]) ** 2)
        ax.set(xlabel=xlabel, title=f"{name}: mean squared error {error:.2f}")
    axes[1].axvline(threshold, color=GREY, ls=":")
    axes[0].set_ylabel(ylabel)
    legend(figure, keys, ["target", "residual", "leaf's mean"], loc="outside lower center", ncols=3)
    return figure


@picture
def plot_stages(y: pd.Series, stages: np.ndarray) -> Figure:
    """A few rows' predictions (stages, rows) as they move from the mean towards the targets."""
    sums = np.vstack([np.full(len(y), y.mean()), stages])
    figure, axes = plt.subplots(1, len(sums), figsize=(11, 4), sharey=True)
    x = np.arange(len(y))
    for stage, (ax, predicted) in enumerate(zip(axes, sums, strict=True)):
        steps = ax.hlines(predicted, x - 0.35, x + 0.35, color=series_colour(0), lw=3)
        keys = [*draw_sticks(ax, x, y.to_numpy(), predicted), steps]
        ax.set_xticks(x, [str(name) for name in y.index])
        ax.set_title(f"Add tree {stage}" if stage else "Start from the mean")
    axes[0].set_ylabel(str(y.name))
    names = ["target", "residual: the next tree's target", "prediction"]
    legend(figure, keys, names, loc="outside lower center", ncols=3)
    return figure


@picture
def plot_log_loss_slopes(log_odds: list[float]) -> Axes:
    """The log loss of a row of class 1 against its log-odds, with the tangent at some points."""
    ax = new_axes(figsize=(8.5, 4.5))
    grid = np.linspace(min(log_odds) - 1.2, max(log_odds) + 2, 200)
    ax.plot(grid, np.logaddexp(0, -grid), color=series_colour(0), lw=3)
    reach = np.array([-0.8, 0.8])
    for point in log_odds:
        loss, p = np.logaddexp(0, -point), 1 / (1 + np.exp(-point))
        ax.plot(point + reach, loss + (p - 1) * reach, color=series_colour(1), lw=2.5)
        ax.plot(point, loss, "o", color=INK)
        words = f"p = {p:.2f}\nslope {p - 1:.2f}"
        ax.annotate(words, (point, loss), (8, 10), textcoords="offset points")
    ax.set(xlabel="log-odds F", ylabel="log loss", title="For a row of class 1, the slope is p - 1")
    return ax
