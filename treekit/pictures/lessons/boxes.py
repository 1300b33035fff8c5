"""Boxes, arrows, strips of cells and small trees, for the lessons' diagrams."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from treekit.pictures.style import GREY, INK, LABEL_SIZE
from treekit.tree.table import Tree

Point = tuple[float, float]
CENTRED: dict[str, Any] = {"ha": "center", "va": "center_baseline", "size": LABEL_SIZE}
FLUSH_RIGHT: dict[str, Any] = CENTRED | {"ha": "right"}


def blank(ax: Axes, across: Point, down: Point) -> Axes:
    """Hide the axes, and let y grow downwards as on a page."""
    ax.set(xlim=across, ylim=down[::-1])
    ax.set_axis_off()
    return ax


def write(ax: Axes, x: float, y: float, text: object, **style: Any) -> Text:
    """Text, centred on a point unless the style says otherwise."""
    return ax.text(x, y, str(text), **{"ha": "center", "va": "center", "color": INK, **style})


def card(
    ax: Axes, x: float, y: float, text: object, colour: str = "white", edge: Any = (), **style: Any
) -> Text:
    """Text in a rounded box that fits it."""
    frame = {"boxstyle": "round,pad=0.3", "fc": colour, "ec": GREY} | dict(edge)
    return write(ax, x, y, text, bbox=frame, **style)


def tile(
    ax: Axes, x: float, y: float, text: object, colour: str, size: Point = (0.92, 0.84)
) -> Text:
    """Text in a rectangle of a given size, centred on a point."""
    ax.add_patch(Rectangle((x - size[0] / 2, y - size[1] / 2), *size, fc=colour, ec=GREY, lw=0.8))
    return write(ax, x, y, text)


def arrow(ax: Axes, start: Point, end: Point, colour: str = GREY, width: float = 1.5) -> None:
    """An arrow that passes behind any text."""
    style = {"arrowstyle": "-|>", "color": colour, "lw": width, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", end, start, arrowprops=style, zorder=2)


def strip(
    ax: Axes, y: float, texts: Iterable, fills: list[str], name: str = "", start: float = 0
) -> None:
    """A line of cells, centred on start, start + 1 and so on, with its name to the left."""
    places = start + np.arange(len(fills))
    ax.bar(places, 0.8, 1, y - 0.4, color=fills, edgecolor=GREY, linewidth=0.8)
    for x, text in zip(places, texts, strict=True):
        ax.text(x, y, str(text), **CENTRED)
    ax.text(start - 0.7, y, name, **FLUSH_RIGHT)


def places_of(tree: Tree) -> np.ndarray:
    """Each node's place across the page: leaves at 0, 1, 2, and a parent between its children."""
    x = np.zeros(tree.n_nodes)
    x[tree.leaf] = np.asarray(tree.begin)[tree.leaf].argsort().argsort()
    for node in np.flatnonzero(~tree.leaf)[::-1].tolist():
        x[node] = x[tree.children(node)].mean()
    return x
