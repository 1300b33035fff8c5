"""Lessons 06 and 08: the pictures behind the rows of the digits and letter tables."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from treekit.pictures.style import INK, PALETTE, legend_below, picture

MARK = PALETTE[4]
# Our own drawings, bottom line last. The Letter table holds only measurements, and no pictures.
LETTERS = {
    "L": ["##......"] * 7 + ["#######."] * 2,
    "T": ["########"] * 2 + ["...##..."] * 7,
    "M": ["##.....##", "###...###", "####.####", "##.###.##", "##..#..##"] + ["##.....##"] * 4,
}


@picture
def plot_digits(X: np.ndarray, y: np.ndarray) -> Figure:
    """The first row as a picture with its 64 values written in, and the next eight beside it."""
    figure, axes = plt.subplot_mosaic("00abcd;00efgh", figsize=(11, 4.3))
    for ax, row, label in zip([axes[name] for name in "0abcdefgh"], X, y, strict=False):
        ax.imshow(row.reshape(8, 8), cmap="Greys", vmin=0, vmax=16)
        ax.set(xticks=[], yticks=[])
        ax.set_title(f"label {label}", size=13)
        ax.spines[:].set_visible(True)
    for place, value in enumerate(X[0]):
        colour = "white" if value > 8 else INK
        axes["0"].text(place % 8, place // 8, f"{value:g}", ha="center", va="center", color=colour)
    figure.suptitle("One row is one picture, and each of its 64 features is one pixel")
    return figure


@picture
def plot_letter_features() -> Figure:
    """Three letters, with the box, the mean position of the ink and the edges on one line."""
    figure, axes = plt.subplots(1, 3, figsize=(11, 5))
    for ax, lines in zip(axes, LETTERS.values(), strict=True):
        ink = np.pad(np.array([list(line) for line in lines[::-1]]) == "#", 1)
        up, across = np.nonzero(ink)
        ax.imshow(ink, cmap="Greys", vmin=0, vmax=2.6, origin="lower")
        width, height = int(np.ptp(across)) + 1, int(np.ptp(up)) + 1
        corner = across.min() - 0.5, up.min() - 0.5
        frame = ax.add_patch(Rectangle(corner, width, height, fill=False, ec=PALETTE[0], lw=2.5))
        frame.set_label("the box around the ink")
        (centre,) = ax.plot(across.mean(), up.mean(), "X", color=MARK, mec="white", ms=19)
        centre.set_label("the mean position of the ink")
        line, column = np.nonzero(ink[:, 1:] & ~ink[:, :-1])
        ax.plot(column + 0.5, line, ">", color=INK, ms=9, label="an edge, going left to right")
        facts = f"width {width}, height {height}, {ink.sum()} pixels of ink"
        ax.set_xlabel(f"{facts}\n{len(line) / height:.1f} edges per line")
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set_visible(False)
    legend_below(ax)
    figure.suptitle("The features are measurements of a picture, not its pixels")
    return figure
