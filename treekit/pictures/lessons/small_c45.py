"""Lesson 11: rows that are divided among branches, and the choices that pruning has.

A row is a dict with a "label" and a "weight". A tree is a label, or a pair of a question and a
dict from each answer to a tree. A question is a feature and a threshold, None for categories.
"""

import textwrap
from collections import Counter
from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from treekit.pictures.lessons.boxes import arrow, blank, card, write
from treekit.pictures.style import GREY, INK, class_colour, legend, new_axes, picture, tint

GROUND = tint(GREY, 0.1)

Rows = list[dict[str, Any]]
Divide = Callable[[Rows, Any, float | None], dict[Any, Rows]]


def label_colours(rows: Rows) -> dict[Any, str]:
    labels = sorted({row["label"] for row in rows})
    return {label: tint(class_colour(i), 0.55) for i, label in enumerate(labels)}


@picture
def plot_divided_rows(rows: Rows, feature: str, branches: dict[Any, Rows]) -> Axes:
    """Each row as a bar as tall as its weight, in a node and in that node's branches."""
    colours = label_colours(rows)
    width = sum(len(branch) + 1 for branch in branches.values()) - 1
    ax = blank(new_axes(figsize=(11, 4)), (-0.3, width + 0.3), (-1.2, 5))

    def draw(group: Rows, left: float, floor: float) -> None:
        for i, row in enumerate(group):
            missing = row[feature] is None
            edge: dict[str, Any] = {"ec": INK, "lw": 2.5} if missing else {"ec": GREY}
            corner = (left + i + 0.06, floor)
            ax.add_patch(Rectangle(corner, 0.88, -row["weight"], fc=colours[row["label"]], **edge))
            if missing:
                write(ax, left + i + 0.5, floor + 0.3, f"{row['weight']:.2g}", size=11)

    draw(rows, (width - len(rows)) / 2, 0)
    left = 0
    for answer, branch in branches.items():
        middle = left + len(branch) / 2
        arrow(ax, (width / 2, 0.7), (middle, 2))
        write(ax, middle, 2.35, f"{answer}: weight {sum(row['weight'] for row in branch):.2f}")
        draw(branch, left, 3.8)
        left += len(branch) + 1
    keys = [*(Patch(fc=c, ec=GREY) for c in colours.values()), Patch(fc="white", ec=INK, lw=2.5)]
    legend(ax, keys, [*colours, f"{feature} is missing"], loc="lower center", ncols=len(keys))
    ax.set_title("A row with a missing value goes down every branch, in pieces")
    return ax


@picture
def plot_choices(
    choices: dict[str, Any], rows: Rows, divide: Divide, charge: Callable[[Any, Rows], float]
) -> Figure:
    """Several trees for the same rows, side by side, with what pruning charges each leaf."""
    colours = label_colours(rows)

    def n_leaves(tree: Any, rows: Rows) -> int:
        if not isinstance(tree, tuple):
            return 1
        return sum(n_leaves(tree[1].get(a), part) for a, part in divide(rows, *tree[0]).items())

    def draw(ax: Axes, tree: Any, rows: Rows, left: float, depth: int) -> float:
        middle = left + n_leaves(tree, rows) / 2
        if not isinstance(tree, tuple):
            weights: Counter = Counter()
            for row in rows:
                weights[row["label"]] += row["weight"]
            label = weights.most_common(1)[0][0]
            text = f"{label}\nweight {weights.total():.1f}\ncharge {charge(tree, rows):.1f}"
            card(ax, middle, depth, text, colours[label], size=11)
            return middle
        (feature, threshold), subtrees = tree
        card(ax, middle, depth, textwrap.fill(str(feature), 19), size=11, weight="bold")
        for answer, part in sorted(divide(rows, feature, threshold).items()):
            child = draw(ax, subtrees.get(answer), part, left, depth + 1)
            ax.plot([middle, child], [depth, depth + 0.9], color=GREY, lw=1.2)
            text = answer if threshold is None else f"{answer} {threshold:g}"
            ground = {"fc": GROUND, "ec": "none", "pad": 1}
            write(ax, 0.4 * middle + 0.6 * child, depth + 0.5, text, size=11, bbox=ground)
            left += n_leaves(subtrees.get(answer), part)
        return middle

    widths = [n_leaves(tree, rows) for tree in choices.values()]
    figure, axes = plt.subplots(
        1, len(choices), figsize=(11.5, 5.2), width_ratios=widths, sharey=True, squeeze=False
    )
    for ax, width, (name, tree) in zip(axes[0], widths, choices.items(), strict=True):
        draw(ax, tree, rows, 0, 0)
        ax.set(xlim=(-0.05, width + 0.05), title=f"{name}\ncharge {charge(tree, rows):.2f}")
        ax.set(xticks=[], yticks=[], facecolor=GROUND)
        ax.spines[:].set_visible(False)
    deepest = max(text.get_position()[1] for ax in axes[0] for text in ax.texts)
    axes[0, 0].set_ylim(deepest + 0.4, -0.4)
    return figure
