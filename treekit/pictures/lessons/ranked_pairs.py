"""Lesson 09: the area under the ROC curve, as a count of pairs."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from treekit.algorithms.metrics import roc_curve
from treekit.pictures.style import GREY, INK, legend, new_axes, picture, series_colour, tint


@picture
def plot_pairs(is_positive: np.ndarray, scores: np.ndarray) -> Axes:
    """A cell for each pair of a positive and a negative row, with the ROC curve drawn over them."""
    positives, negatives = np.sort(scores[is_positive])[::-1], np.sort(scores[~is_positive])[::-1]
    won = (1 + np.sign(positives[:, None] - negatives)) / 2
    colours = ["white", tint(series_colour(1), 0.6), tint(series_colour(2), 0.6)]
    ax = new_axes(figsize=(10.5, 4.6))
    ax.pcolormesh(won, cmap=ListedColormap(colours), vmin=0, vmax=1, ec=tint(GREY, 0.5), lw=0.4)
    curve = roc_curve(is_positive, scores)
    across, up = curve["false_alarm_rate"] * len(negatives), curve["recall"] * len(positives)
    (line,) = ax.plot(across, up, color=INK, lw=3, clip_on=False)
    ax.set(
        xlabel=f"the {len(negatives)} negative rows, highest score first",
        ylabel=f"the {len(positives)} positive rows,\nhighest score first",
        title=f"The pairs in the right order, and half of the ties, give the AUC: {won.mean():.2f}",
        xticks=[],
        yticks=[],
    )
    keys = [*(Patch(fc=colour, ec=GREY) for colour in colours[::-1]), line]
    names = ["the positive row is higher", "a tie", "the negative row is higher", "ROC curve"]
    legend(ax, keys, names, loc="upper center", bbox_to_anchor=(0.5, -0.09), ncols=4)
    return ax
