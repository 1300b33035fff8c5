"""Lesson 01: a tree of one yes-or-no question, with every row drawn."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from treekit.pictures.impurity import class_handles, class_look
from treekit.pictures.lessons.boxes import CENTRED, arrow, blank
from treekit.pictures.style import INK, class_colour, legend, new_axes, picture, tint


@picture
def plot_first_tree(question: str, left: np.ndarray, right: np.ndarray) -> Axes:
    """The parent with its question, and each child with its majority vote."""
    classes, codes = np.unique(np.concatenate([left, right]), return_inverse=True)
    ax = blank(new_axes(None, (8.5, 4.2)), (-9, 9), (5.2, -1.3))
    ax.set_title("A decision tree with one question")

    def node(x: float, y: float, rows: np.ndarray, words: str, fill: str) -> None:
        ax.add_patch(Rectangle((x - 3.6, y - 0.9), 7.2, 1.9, fc=fill, ec=INK))
        ax.text(x, y + 0.5, words, weight="bold", **CENTRED)
        for place, c in enumerate(np.sort(rows)):
            ax.plot(x + 0.65 * (place - (len(rows) - 1) / 2), y - 0.35, ms=14, **class_look(c))

    node(0, 4, codes, question, "white")
    for side, rows, answer in (-1, codes[: len(left)], "yes"), (1, codes[len(left) :], "no"):
        winner = int(np.bincount(rows).argmax())
        node(4.6 * side, 0.4, rows, f"predict {classes[winner]}", tint(class_colour(winner), 0.15))
        ax.text(4.6 * side, -1, f"wrong for {(rows != winner).sum()} of {len(rows)}", **CENTRED)
        arrow(ax, (1.5 * side, 3.1), (4.6 * side, 1.4), INK)
        ax.text(4.1 * side, 2.45, answer, **CENTRED)
    legend(ax, class_handles(len(classes)), classes, loc="upper right")
    return ax
