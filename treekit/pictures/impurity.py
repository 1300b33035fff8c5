"""Pictures of impurity: mixed groups of rows, the three measures, and where gain comes from."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from treekit.columns.targets import encode_labels
from treekit.pictures.style import (
    GREY,
    INK,
    LABEL_SIZE,
    PALETTE,
    class_colour,
    class_marker,
    legend,
    new_axes,
    picture,
)
from treekit.tree.impurity import (
    class_shares,
    entropy_from_counts,
    gini_from_counts,
    misclassification_from_counts,
)

SHARES = np.linspace(0, 1, 401)
TWO_CLASSES = np.column_stack([SHARES, 1 - SHARES])
GINI, ENTROPY, ERROR = PALETTE[2], PALETTE[3], GREY  # the first two colours belong to classes
LARGEST_GROUP = 100


@picture
def plot_groups(groups: Mapping[Any, ArrayLike], title: str = "", ax: Axes | None = None) -> Axes:
    """Draw named groups of labels as boxes of markers, each with its size and gini.

    Parameters
    ----------
    groups
        Each group's name, and its 1 to 100 labels.
    title
        The figure's title.
    ax
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> ax = plot_groups({"yes": ["a", "a"], "no": ["a", "b"]})
    >>> ax.texts[-1].get_text().splitlines()
    ['2 rows', 'gini 0.500']
    """
    sizes = [np.size(labels) for labels in groups.values()]
    if not sizes or not 1 <= min(sizes) <= max(sizes) <= LARGEST_GROUP:
        raise ValueError(f"Each group needs 1 to {LARGEST_GROUP} labels, but they have {sizes}.")
    classes, codes = encode_labels([label for y in groups.values() for label in np.ravel(y)])
    across = max(5, int(np.ceil(np.sqrt(2 * max(sizes)))))
    down = -(-max(sizes) // across)
    ax = new_axes(ax, (2.1 * len(groups) + 1.8, 2.9))
    members = np.split(codes, np.cumsum(sizes)[:-1])
    for place, (name, group) in enumerate(zip(groups, members, strict=True)):
        group = np.sort(group)
        row, column = np.divmod(np.arange(len(group)), across)
        x, y = place + 0.1 + 0.8 * (column + 0.5) / across, 0.95 - 0.9 * (row + 0.5) / down
        for c in np.unique(group):
            ax.plot(x[group == c], y[group == c], ls="", markersize=75 / across, **class_look(c))
        ax.add_patch(Rectangle((place + 0.06, 0), 0.88, 1, fill=False, edgecolor=GREY))
        rows = f"{len(group)} row{'s' * (len(group) != 1)}"
        caption = f"{rows}\ngini {gini_from_counts(np.bincount(group)):.3f}"
        ax.text(place + 0.5, 1.06, str(name), ha="center", va="bottom", size=LABEL_SIZE)
        ax.text(place + 0.5, -0.08, caption, ha="center", va="top", size=LABEL_SIZE)
    legend(ax, class_handles(len(classes)), classes, loc="center left", bbox_to_anchor=(1, 0.58))
    ax.set(xlim=(0, len(groups)), ylim=(-0.6, 1.35), title=title)
    ax.set_axis_off()
    return ax


def class_look(c: int) -> dict[str, Any]:
    return {"color": class_colour(c), "marker": class_marker(c)}


def class_handles(n_classes: int, size: float = 10) -> list[Line2D]:
    """One marker for each class, for a legend."""
    return [Line2D([], [], ls="", markersize=size, **class_look(c)) for c in range(n_classes)]


@picture
def plot_impurity_curves(ax: Axes | None = None) -> Axes:
    """Draw entropy, gini and the misclassification rate of two classes against one class's share.

    Examples
    --------
    >>> [round(float(line.get_ydata().max()), 2) for line in plot_impurity_curves().lines]
    [1.0, 0.5, 0.5, 0.5]
    """
    ax = new_axes(ax, (8.5, 4.5))
    entropy = entropy_from_counts(TWO_CLASSES)
    ax.plot(SHARES, entropy, color=ENTROPY, linewidth=3, label="entropy (bits)")
    ax.plot(SHARES, entropy / 2, color=ENTROPY, linestyle="--", label="entropy / 2")
    ax.plot(SHARES, gini_from_counts(TWO_CLASSES), color=GINI, linewidth=3, label="gini")
    error = misclassification_from_counts(TWO_CLASSES)
    ax.plot(SHARES, error, color=ERROR, linewidth=3, label="misclassification\nrate")
    ax.set(xlim=(0, 1), ylim=(0, 1.05), xlabel="p, the share of one class", ylabel="impurity")
    ax.set_title("Zero when pure, highest at half and half")
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5), fontsize=LABEL_SIZE)
    return ax


@picture
def plot_gain(left: ArrayLike, right: ArrayLike) -> Figure:
    """Show a split's gain as the drop from an impurity curve to the line between the children.

    Parameters
    ----------
    left, right
        Each child's counts of two classes.

    Examples
    --------
    >>> [ax.get_title() for ax in plot_gain([2, 0], [4, 4]).axes]
    ['Gini: gain 0.080', 'Misclassification rate: gain 0.000']
    """
    if np.shape(left) != (2,) or np.shape(right) != (2,):
        raise ValueError("left and right must each hold the counts of two classes, as in [4, 2].")
    children = np.array([left, right])
    p, sizes = class_shares(children)[:, 0], children.sum(axis=1)
    if not sizes.all():
        raise ValueError("Each child needs at least one row.")
    parent = children.sum(axis=0)
    middle = parent[0] / parent.sum()
    figure, axes = plt.subplots(1, 2, figsize=(10, 4.4), sharey=True)
    measures = [
        ("Gini", gini_from_counts, GINI),
        ("Misclassification rate", misclassification_from_counts, ERROR),
    ]
    for ax, (name, impurity, colour) in zip(axes, measures, strict=True):
        before, after = impurity(parent), sizes @ impurity(children) / sizes.sum()
        ax.plot(SHARES, impurity(TWO_CLASSES), color=colour, linewidth=3)
        ax.plot(p, impurity(children), "s--", color=INK, ms=9, clip_on=False, label="the children")
        ax.plot([middle, middle], [before, after], color=PALETTE[4], linewidth=3)
        ax.plot(middle, before, "o", color=INK, mfc="white", mew=2, ms=15, label="the parent")
        ax.plot(middle, after, "D", color=PALETTE[4], ms=8, label="the split's score")
        ax.set(xlim=(0, 1), ylim=(0, 0.55), xlabel="p, the share of the first class")
        ax.set_title(f"{name}: gain {abs(before - after):.3f}")
    axes[0].set_ylabel("impurity")
    figure.legend(
        handles=[axes[0].lines[i] for i in (3, 1, 4)], loc="outside lower center", ncols=3
    )
    return figure
