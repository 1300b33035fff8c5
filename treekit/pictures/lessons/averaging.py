"""Lesson 19: bias, variance, and what averaging does to each."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from treekit.pictures.style import (
    GREY,
    INK,
    PALE,
    legend_below,
    new_axes,
    picture,
    series_colour,
    tint,
)

BIAS, VARIANCE = series_colour(0), series_colour(1)


@picture
def plot_readings(readings: np.ndarray, truth: float) -> Axes:
    """Readings on a number line. Each error is a part that they share and a part of its own."""
    ax = new_axes(None, (8.5, 3.8))
    mean = readings.mean()
    days = np.arange(1, len(readings) + 1)
    ax.hlines(days - 0.12, truth, mean, color=BIAS, lw=5, label="the same every time")
    ax.hlines(days + 0.12, mean, readings, color=VARIANCE, lw=5, label="different every time")
    ax.scatter(readings, days + 0.12, color=INK, s=70, zorder=3)
    for place, name, style in (truth, "truth", "-"), (mean, "mean reading", "--"):
        ax.plot([place, place], [0.55, len(days) + 0.5], color=GREY, ls=style)
        ax.text(place, 0.45, name, ha="center")
    ax.set(yticks=days, ylim=(len(days) + 0.5, 0), xlabel="kilograms", ylabel="reading")
    ax.set_title("Every error has two parts")
    legend_below(ax)
    return ax


@picture
def plot_samples(x: np.ndarray, truth: np.ndarray, samples: list[tuple]) -> Figure:
    """Some training sets (X, y, prediction along x), side by side, each with its model."""
    figure, axes = plt.subplots(1, len(samples), figsize=(11, 3.8), sharey=True)
    for number, (ax, (X, y, predicted)) in enumerate(zip(axes, samples, strict=True), 1):
        ax.scatter(X, y, color=GREY, s=18, label="training row")
        ax.plot(x, truth, color=INK, ls="--", label="truth")
        ax.plot(x, predicted, color=VARIANCE, label="tree")
        ax.set(xlabel="x", title=f"Training set {number}")
    axes[0].set_ylabel("y")
    legend_below(ax)
    return figure


@picture
def plot_fits(x: np.ndarray, truth: np.ndarray, fits: Mapping[str, np.ndarray]) -> Figure:
    """For each model, its predictions (training sets, points), their mean and the truth."""
    figure, axes = plt.subplots(1, len(fits), figsize=(11, 4.2), sharey=True)
    for ax, (name, predictions) in zip(axes, fits.items(), strict=True):
        fitted = ax.plot(x, predictions[:20].T, color=VARIANCE, lw=1, alpha=0.45)
        fitted[0].set_label("one training set (20 are drawn)")
        ax.plot(x, predictions.mean(axis=0), color=BIAS, lw=3, label="mean over all training sets")
        ax.plot(x, truth, color=INK, ls="--", label="truth")
        ax.set(xlabel="x", title=name)
    axes[0].set_ylabel("prediction")
    legend_below(ax)
    return figure


@picture
def plot_error_parts(parts: pd.DataFrame) -> Axes:
    """One stacked bar for each model. ``parts`` has the rows bias², variance and noise."""
    ax, left = new_axes(None, (9, 4)), np.zeros(parts.shape[1])
    colours = tint(BIAS, 0.45), tint(VARIANCE, 0.7), PALE
    for (name, widths), colour in zip(parts.iterrows(), colours, strict=True):
        bars = ax.barh(parts.columns, widths, left=left, color=colour, ec="white", label=name)
        ax.bar_label(bars, fmt="%.1f", label_type="center")
        left = left + widths.to_numpy()
    ax.invert_yaxis()
    ax.set(xlabel="mean squared error on new rows", title="Where each model's error comes from")
    legend_below(ax)
    return ax


@picture
def plot_covariances(table: np.ndarray) -> Figure:
    """The corners of a table of covariances between trees, each with the mean of its cells."""
    figure, axes = plt.subplots(1, 3, figsize=(11, 4.5))
    for ax, size in zip(axes, (2, 4, 8), strict=True):
        corner, trees = table[:size, :size], np.arange(size)
        ax.imshow(corner, cmap="RdPu", vmin=0, vmax=2 * table.max())
        for (i, j), value in np.ndenumerate(corner):
            text = f"{value:.1f}" if size < 8 or value < 9.95 else f"{value:.0f}"
            ax.text(j, i, text, ha="center", va="center", size=11 if size >= 8 else 15)
        ax.set(xticks=trees, yticks=trees, xlabel="tree", ylabel="tree")
        ax.set_title(f"{size} trees: mean {corner.mean():.1f}")
    figure.suptitle("With more trees, the diagonal is a smaller share of the table")
    return figure
