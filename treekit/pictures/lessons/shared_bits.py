"""Lesson 10: information gain, as the overlap of two entropies."""

import pandas as pd
from matplotlib.axes import Axes

from treekit.algorithms.multiway.information import information_gain, joint_entropy
from treekit.pictures.lessons.boxes import blank, tile, write
from treekit.pictures.style import PALE, new_axes, picture, series_colour, tint


@picture
def plot_shared_bits(x: pd.Series, y: pd.Series) -> Axes:
    """Bars as long as the entropies of x, of y and of the pair, lined up so that they overlap."""
    joint, gain, of_x = joint_entropy(x, y), information_gain(x, y), joint_entropy(x, x)
    bars = [
        (f"H({x.name}, {y.name})", 0, joint, PALE),
        (f"H({x.name})", 0, of_x, tint(series_colour(0), 0.3)),
        (f"H({y.name})", of_x - gain, joint, tint(series_colour(1), 0.4)),
        (f"H({y.name} | {x.name})", of_x, joint, tint(series_colour(1), 0.2)),
        ("gain", of_x - gain, of_x, tint(series_colour(2), 0.6)),
    ]
    ax = blank(new_axes(figsize=(9.5, 3.6)), (-0.3 * joint, 1.02 * joint), (-0.6, 4.6))
    for line, (name, start, end, colour) in enumerate(bars):
        write(ax, -0.02 * joint, line, name, ha="right")
        tile(ax, (start + end) / 2, line, f"{end - start:.2f}", colour, (end - start, 0.75))
    ax.vlines([of_x - gain, of_x], 0.5, 4.4, colors="black", linestyles=":", lw=1, zorder=0)
    ax.set_title("The gain is the bits that the two columns share")
    return ax
