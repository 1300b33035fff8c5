"""Lesson 22: what a vote throws away."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from treekit.algorithms.explaining.shapley import class_position
from treekit.pictures.style import INK, PALE, class_colour, new_axes, picture


@picture
def plot_leaf_shares(forest: Any, row: Any, positive: Any) -> Axes:
    """The leaf that a table of one row reaches in each of the first 8 trees, and its vote."""
    output, trees = class_position(forest.classes_, positive), forest.trees_[:8]
    shares = np.array([tree.predict_proba(row)[0, output] for tree in trees])
    votes = [tree.predict(row)[0] for tree in trees]
    ax = new_axes(None, (10, 4.2))
    places = np.arange(len(trees))
    ax.bar(places, 1, color=PALE)
    ax.bar_label(ax.bar(places, shares, color=class_colour(output)), fmt="%.2f", padding=2)
    ax.axhline(0.5, color=INK, ls="--", lw=1.2)
    ax.text(len(trees) - 0.5, 0.51, "needed\nfor a vote", va="bottom")
    ax.set_xticks(places, [f"tree {i + 1}\nvotes {vote}" for i, vote in enumerate(votes)])
    ax.set(xlim=(-0.5, len(trees) + 0.4), ylim=(0, 1.08), ylabel=f"share of {positive} in the leaf")
    ax.set_title(
        f"One row in {len(trees)} trees: the vote share is {votes.count(positive) / len(trees):.2f}"
        f", and the mean leaf share is {shares.mean():.2f}"
    )
    return ax
