"""Lesson 17: what the workers send to the server."""

from collections import Counter

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from treekit.pictures.lessons.boxes import arrow, blank, card, write
from treekit.pictures.style import (
    GREY,
    INK,
    PALE,
    class_colour,
    legend,
    new_axes,
    picture,
    series_colour,
    tint,
)


@picture
def plot_merge(histograms: list[np.ndarray], classes: np.ndarray, feature: str) -> Figure:
    """The first two workers' histograms (bins, classes), and the sum over all the workers."""
    panels = {f"Worker {i}": counts for i, counts in enumerate(histograms[:2])}
    panels[f"The server adds all {len(histograms)}"] = np.sum(histograms, axis=0)
    figure, axes = plt.subplots(1, len(panels), figsize=(11, 3.9))
    for ax, (name, counts) in zip(axes, panels.items(), strict=True):
        floors, bins = counts.cumsum(axis=1) - counts, range(len(counts))
        bars = [
            ax.bar(bins, counts[:, c], bottom=floors[:, c], color=class_colour(c))
            for c in range(len(classes))
        ]
        ax.set(title=f"{name}\n{counts.sum():,} rows, {counts.size} numbers", xlabel=feature)
    axes[0].set_ylabel("rows")
    legend(figure, bars, classes, loc="outside right center")
    return figure


@picture
def plot_election(ballots: list[list[str]], candidates: list[str], winner: str) -> Axes:
    """Each worker's votes, the candidates that they elect, and the server's choice among those."""
    votes = Counter(feature for ballot in ballots for feature in ballot)
    named = candidates + [
        feature for feature, _ in votes.most_common() if feature not in candidates
    ]
    across = dict(zip(named, (np.arange(len(named)) + 0.5) / len(named), strict=True))
    ax = blank(new_axes(figsize=(11.5, 4.8)), (-0.2, 1), (-0.55, 3.05))
    steps = {0: "1. Local vote", 1.5: "2. Global vote", 2.7: "3. Merge"}
    for height, step in steps.items():
        write(ax, -0.2, height, step, ha="left", weight="bold")
    for worker, ballot in enumerate(ballots):
        x = (worker + 0.5) / len(ballots)
        card(ax, x, 0, "\n".join([f"worker {worker}", *ballot]), PALE, size=11)
        for feature in ballot:
            ax.plot([x, across[feature]], [0.2, 1.3], color=GREY, lw=1)
    for feature, x in across.items():
        elected = feature in candidates
        text = f"{feature}\n{votes[feature]} vote{'s' * (votes[feature] != 1)}"
        card(ax, x, 1.5, text, tint(series_colour(2), 0.5) if elected else "white", size=11)
        if elected:
            arrow(ax, (x, 1.7), (0.45 + 0.1 * x, 2.45), INK, 2.5)
    choice = f"The server adds up the histograms of these {len(candidates)} candidates,\n"
    card(ax, 0.5, 2.7, f"{choice}and splits on {winner}.")
    ax.set_title("A thin line carries one name. A thick arrow carries histograms.")
    return ax
