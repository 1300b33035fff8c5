"""Parts that the early lessons' diagrams share: a blank page, strips of cells, and small trees."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from treekit.pictures.style import GREY, INK, LABEL_SIZE, new_axes
from treekit.tree.table import Tree

CENTRED: dict[str, Any] = {"ha": "center", "va": "center_baseline", "size": LABEL_SIZE}
FLUSH_RIGHT: dict[str, Any] = CENTRED | {"ha": "right"}


def blank(size: tuple[float, float], title: str, xlim: tuple, ylim: tuple) -> Axes:
    """A new figure of this size in inches, with no axis lines."""
    ax = new_axes(None, size)
    ax.set(title=title, xlim=xlim, ylim=ylim)
    ax.set_axis_off()
    return ax


def strip(
    ax: Axes, y: float, texts: Iterable, fills: list[str], name: str = "", start: float = 0
) -> None:
    """A line of cells, centred on start, start + 1 and so on, with its name to the left."""
    places = start + np.arange(len(fills))
    ax.bar(places, 0.8, 1, y - 0.4, color=fills, edgecolor=GREY, linewidth=0.8)
    for x, text in zip(places, texts, strict=True):
        ax.text(x, y, str(text), **CENTRED)
    ax.text(start - 0.7, y, name, **FLUSH_RIGHT)


def arrow(ax: Axes, start: tuple, end: tuple, colour: str = GREY) -> None:
    ax.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": colour, "lw": 1.6})


def box(ax: Axes, x: float, y: float, text: str, fill: str = "white", **look: Any) -> None:
    """Text in a rounded box. ``look`` styles the box."""
    frame = {"boxstyle": "round,pad=0.35", "fc": fill, "ec": INK} | look
    ax.text(x, y, text, bbox=frame, ha="center", va="center", size=12)


def places_of(tree: Tree) -> np.ndarray:
    """Each node's place across the page: leaves at 0, 1, 2, and a parent between its children."""
    x = np.zeros(tree.n_nodes)
    x[tree.leaf] = np.asarray(tree.begin)[tree.leaf].argsort().argsort()
    for node in np.flatnonzero(~tree.leaf)[::-1]:
        x[node] = x[tree.children(node)].mean()
    return x
