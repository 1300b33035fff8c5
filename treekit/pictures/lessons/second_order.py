"""Lesson 21: parabolas through the loss, histograms of gradients, and prediction intervals."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from treekit.pictures.slider import Slider
from treekit.pictures.style import GREY, INK, legend_below, new_axes, picture, series_colour, tint

LOSS, PARABOLA = series_colour(0), series_colour(1)


@picture
def plot_parabolas(points: list[float]) -> Figure:
    """The log loss of a row of class 1, and the parabola that matches it at each of these F."""
    figure, axes = plt.subplots(1, len(points), figsize=(11, 4), sharey=True)
    F = np.linspace(-4, 5, 200)
    for ax, point in zip(axes, points, strict=True):
        p, loss = 1 / (1 + np.exp(-point)), np.logaddexp(0, -point)
        g, h, w = p - 1, p * (1 - p), F - point
        ax.plot(F, np.logaddexp(0, -F), color=LOSS, lw=3, label="log loss")
        ax.plot(F, loss + g * w + h * w**2 / 2, color=PARABOLA, ls="--", label="parabola")
        ax.plot(point, loss, "o", color=INK, ms=8, label="the row now")
        ax.set(xlabel="log-odds F", ylim=(-1, 4), title=f"g = {g:.2f}, h = {h:.2f}")
    axes[0].set_ylabel("loss of a row of class 1")
    legend_below(ax)
    return figure


def leaves_slider(y: np.ndarray, goes_left: np.ndarray) -> Slider:
    """Two leaves whose rows are at F = 0: their loss against the step, for each λ."""

    def draw(lam: float) -> Figure:
        figure, axes = plt.subplots(1, 2, figsize=(10, 4), sharey=True)
        w = np.linspace(-4, 4, 200)
        for ax, name, labels in zip(
            axes, ("Left", "Right"), (y[goes_left], y[~goes_left]), strict=True
        ):
            G, H = (0.5 - labels).sum(), len(labels) / 4 + lam
            change = (np.logaddexp(0, np.outer(w, 1 - 2 * labels)) - np.log(2)).sum(axis=1)
            ax.axhline(0, color=GREY, lw=1)
            ax.plot(w, change, color=LOSS, lw=3, label="log loss")
            ax.plot(w, G * w + H * w**2 / 2, "--", c=PARABOLA, label="parabola, with the penalty")
            ax.plot(-G / H, -(G**2) / H / 2, "o", color=INK, ms=8, label="its lowest point")
            title = f"{name} leaf, {labels.sum()} of {len(labels)} passed: value {-G / H:.2f}"
            ax.set(xlabel="step w", ylim=(-2.3, 2.5), title=title)
        axes[0].set_ylabel("change in the leaf's loss")
        legend_below(ax)
        return figure

    return Slider(draw, [0, 0.25, 0.5, 1, 2, 4, 10], "λ", start=0)


@picture
def plot_subtraction(parent: np.ndarray, child: np.ndarray, n_rows: int, n_child: int) -> Figure:
    """G in each bin: a parent's, less its smaller child's, is its larger child's."""
    figure, axes = plt.subplots(1, 3, figsize=(11, 4.4), sharex=True, sharey=True)
    panels = {
        f"Parent, {n_rows} rows:\nalready known": parent,
        f"− smaller child, {n_child} rows:\nadded up": child,
        f"= larger child, {n_rows - n_child} rows:\nno row is read": parent - child,
    }
    for ax, (title, sums) in zip(axes, panels.items(), strict=True):
        bars = ax.barh(np.arange(len(sums)), sums, color=LOSS)
        ax.bar_label(bars, [f"{value:z.1f}" for value in sums], size=13, padding=3)
        ax.axvline(0, color=INK, lw=1)
        ax.set(xlabel="G, the sum of gradients", title=title, xmargin=0.3)
    axes[0].set(ylabel="bin", yticks=np.arange(len(parent)))
    return figure


@picture
def plot_interval(x: pd.Series, y: pd.Series, low: np.ndarray, high: np.ndarray) -> Axes:
    """Rows in order of x, and the band between two predicted quantiles."""
    ax, inside = new_axes(figsize=(8.5, 4.5)), (low <= y) & (y <= high)
    ax.fill_between(x, low, high, step="mid", color=tint(LOSS), edgecolor=LOSS, label="interval")
    ax.scatter(x[inside], y[inside], color=INK, s=14, label="inside")
    ax.scatter(x[~inside], y[~inside], color=PARABOLA, marker="x", s=40, label="outside")
    title = "The predicted quantiles 0.1 and 0.9, on the training rows"
    ax.set(xlabel=str(x.name), ylabel=str(y.name), title=title)
    ax.legend(loc="lower right")
    return ax
