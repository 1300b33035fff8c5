"""The look that every figure shares: colours, markers, and text for the back of a room."""

import warnings
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize, to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.typing import ColorType

from treekit.pictures.lettering import show_as_typed

TITLE_SIZE, LABEL_SIZE, SMALL_SIZE = 15, 13, 12
INK, GREY, PALE = "#222222", "#777777", "#DDDDDD"

# Okabe and Ito's colours for colour-blind readers, then six of Paul Tol's.
PALETTE = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#F0E442"),
    *("#332288", "#882255", "#999933", "#44AA99", "#117733", "#AA4499"),
)
MARKERS = "o^sDvPX*p"
# Curves and bars that are not classes take colours that the first few classes do not have.
SERIES = ("#332288", "#CC6677", "#44AA99", "#999933", "#882255", "#88CCEE")

SETTINGS: dict[Any, Any] = {
    "font.size": SMALL_SIZE,
    "figure.titlesize": TITLE_SIZE,
    "axes.titlesize": TITLE_SIZE,
    "axes.labelsize": LABEL_SIZE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": plt.cycler(color=SERIES),
    "figure.constrained_layout.use": True,
    "lines.linewidth": 2,
    "legend.frameon": False,
    "text.parse_math": False,
    "text.usetex": False,
}

Arguments = ParamSpec("Arguments")
Drawing = TypeVar("Drawing", bound=Axes | Figure)


def picture(plot: Callable[Arguments, Drawing]) -> Callable[Arguments, Drawing]:
    """Decorate a function that returns its Axes or Figure, to give it the course's look.

    The settings hold only during the call. All text in the result shows as typed, so write
    symbols as Unicode and not between dollar signs.
    """

    @wraps(plot)
    def styled(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Drawing:
        # rc_context would also undo what Jupyter's backend sets as the first figure loads it.
        before = {name: plt.rcParams[name] for name in SETTINGS}
        plt.rcParams.update(SETTINGS)
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Glyph .* missing")  # one hint replaces these
                drawing = plot(*args, **kwargs)
            lent = any(drawing is given for given in (*args, *kwargs.values()))
            show_as_typed(drawing if lent else drawing.figure)  # the caller's other Axes are theirs
        finally:
            plt.rcParams.update(before)
        return drawing

    return styled


def new_axes(ax: Axes | None = None, figsize: tuple[float, float] = (7.5, 4.5)) -> Axes:
    """The Axes to draw on: the caller's, or those of a new figure of this size in inches."""
    if ax is None:
        ax = plt.subplots(figsize=figsize, layout="constrained")[1]
    elif not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, or None, not {type(ax).__name__}.")
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(labelsize=SMALL_SIZE)
    for label in (ax.xaxis.label, ax.yaxis.label):
        label.set_fontsize(LABEL_SIZE)
    return ax


def class_colour(position: int) -> str:
    """The colour of the class at this position in sorted order.

    The first 26 differ, but no palette that long is safe alone: add a marker or the class's name.
    """
    lap, place = divmod(int(position), len(PALETTE))
    return tint(PALETTE[place], 0.5) if lap % 2 else PALETTE[place]


def class_marker(position: int) -> str:
    """The marker of the class at this position in sorted order."""
    return MARKERS[int(position) % len(MARKERS)]


def series_colour(position: int) -> str:
    """The colour of one of several curves or sets of bars."""
    return SERIES[position % len(SERIES)]


def number_colours(numbers: np.ndarray) -> ScalarMappable:
    """The colour scale for a numeric target, from the least of these numbers to the greatest."""
    return ScalarMappable(Normalize(numbers.min(), numbers.max()), "viridis")


def tint(colour: ColorType, strength: float = 0.25) -> str:
    """The colour mixed with white, as a ground for dark text or points."""
    red, green, blue = 1 - strength * (1 - np.array(to_rgb(colour)))
    return to_hex((red, green, blue))


def legend(owner: Axes | Figure, handles: Iterable, labels: Iterable, **options: Any) -> Legend:
    """A legend that also keeps the labels which matplotlib would hide, such as ``_other``."""
    names = [str(label) for label in labels]
    box = owner.legend(list(handles), ["label"] * len(names), **options)
    for text, name in zip(box.get_texts(), names, strict=True):
        text.set_text(name)
    return box


def legend_below(ax: Any) -> None:
    """Name what has a ``label`` in one panel, in a row at the foot of its figure."""
    handles, labels = ax.get_legend_handles_labels()
    ax.figure.legend(handles, labels, loc="outside lower center", ncols=len(labels))
