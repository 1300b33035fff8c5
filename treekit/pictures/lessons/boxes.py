"""Boxes and arrows, for the lessons' diagrams."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from treekit.pictures.style import GREY, INK

Point = tuple[float, float]


def blank(ax: Axes, across: Point, down: Point) -> Axes:
    """Hide the axes, and let y grow downwards as on a page."""
    ax.set(xlim=across, ylim=down[::-1])
    ax.set_axis_off()
    return ax


def write(ax: Axes, x: float, y: float, text: object, **style: Any) -> Text:
    """Text, centred on a point unless the style says otherwise."""
    return ax.text(x, y, str(text), **{"ha": "center", "va": "center", "color": INK, **style})


def card(ax: Axes, x: float, y: float, text: object, colour: str = "white", **style: Any) -> Text:
    """Text in a rounded box that fits it."""
    frame = {"boxstyle": "round,pad=0.3", "facecolor": colour, "edgecolor": GREY}
    return write(ax, x, y, text, bbox=frame, **style)


def tile(
    ax: Axes, x: float, y: float, text: object, colour: str, size: Point = (0.92, 0.84)
) -> Text:
    """Text in a rectangle of a given size, centred on a point."""
    ax.add_patch(Rectangle((x - size[0] / 2, y - size[1] / 2), *size, fc=colour, ec=GREY, lw=0.8))
    return write(ax, x, y, text)


def arrow(
    ax: Axes, start: Point, end: Point, colour: str = GREY, width: float = 1.5, head: str = "-|>"
) -> None:
    """An arrow that passes behind any text."""
    style = {"arrowstyle": head, "color": colour, "lw": width, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", end, start, arrowprops=style, zorder=2)
