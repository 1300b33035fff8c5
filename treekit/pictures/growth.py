"""One moment in a tree's growth, seen four ways: table, tree, index array and plane."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike

from treekit.columns.parameters import check_integer
from treekit.columns.targets import encode_classes
from treekit.pictures.impurity import class_handles, class_look
from treekit.pictures.slider import Slider
from treekit.pictures.style import GREY, INK, PALETTE, class_colour, legend, picture, tint
from treekit.tree import rules
from treekit.tree.table import Tree

CURRENT = PALETTE[4]
TEXT, HEADING = 12, 14
MOST_NODES, TABLE_LINES = 35, 11
MOST_NUMBERED_ROWS, MOST_NODES_WITH_RULES = 20, 13


@picture
def plot_growth(tree: Tree, X: Any, y: ArrayLike, cur: int | None = None) -> Figure:
    """Draw the table, the tree, the index array and the plane just after node ``cur`` is visited.

    Parameters
    ----------
    tree
        A tree of up to 35 nodes on two numeric features, such as :func:`build_tree` returns.
    X, y
        The rows that it was grown on. Up to 20 rows are drawn with their numbers. The figure
        fits a small screen up to depth 4, and is taller for a deeper tree.
    cur
        The node. None shows the start, with the root still waiting.

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("kyphosis")
    >>> X = X[["Age", "Start"]]
    >>> plot_growth(tk.build_tree(X, y, max_depth=2), X, y, cur=0).get_suptitle()
    'cur = 0: split on Start <= 8.5, which adds nodes 1 and 2'
    """
    moment = Moment(tree, X, y, cur)
    figure = plt.figure(figsize=(11.5, np.clip(1.4 + 0.8 * tree.depth.max(), 4.6, 9)))
    grid = figure.add_gridspec(2, 3, width_ratios=[4.3, 3.9, 2.7])
    axes = [figure.add_subplot(at) for at in (grid[:, 0], grid[0, 1], grid[1, 1], grid[:, 2])]
    panels = {
        "The table": draw_table,
        "The tree": draw_tree,
        "The index, and each node's slice": draw_index,
        "The plane": draw_plane,
    }
    for ax, (title, draw) in zip(axes, panels.items(), strict=True):
        draw(ax, moment)
        ax.set_title(title, size=HEADING - 1, color=GREY)
    classes = np.asarray(tree.classes)
    place = {"loc": "upper center", "bbox_to_anchor": (0.55, 0.04), "ncols": min(len(classes), 3)}
    legend(axes[0], class_handles(len(classes)), classes, **place)
    figure.suptitle(moment.headline(), size=HEADING + 1, weight="bold")
    return figure


def growth_slider(tree: Tree, X: Any, y: ArrayLike, start: int | None = None) -> Slider:
    """A slider that moves ``cur`` down the table, on the picture of :func:`plot_growth`.

    ``start`` is the node that shows first. By default it is the middle one.

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = [[1, 5], [2, 3]], ["a", "b"]
    >>> growth_slider(tk.build_tree(X, y), X, y).values
    ['start', 0, 1, 2]
    """
    Moment(tree, X, y, start)  # refuse bad input now, and not when the slider is shown
    stops = ["start", *range(tree.n_nodes)]
    return Slider(
        lambda at: plot_growth(tree, X, y, None if at == "start" else at), stops, "cur", start
    )


class Moment:
    """The finished tree, its part so far, and the rows. ``cur`` is -1 at the start."""

    def __init__(self, final: Tree, X: Any, y: ArrayLike, cur: int | None) -> None:
        if not isinstance(final, Tree) or final.classes is None or final.index is None:
            raise ValueError("tree must be a classification Tree with an index: use build_tree.")
        if len(final.columns) != 2:
            raise ValueError(
                f"The plane has two features, and this tree has {len(final.columns)}. "
                "Grow one on X[['one', 'other']]."
            )
        if final.n_nodes > MOST_NODES:
            raise ValueError(
                f"This tree has {final.n_nodes} nodes, and {MOST_NODES} fit in the picture. "
                "Grow it with max_depth=4."
            )
        check_integer("cur", cur, 0, optional=True)
        cur = -1 if cur is None else cur
        if cur >= final.n_nodes:
            raise ValueError(f"cur is {cur}, but the tree's last node is {final.n_nodes - 1}.")
        values = final.columns.encode(X)
        final.columns.require_numbers(values, "plot_growth")
        classes, codes = encode_classes(X, y, len(values))
        if final.index.max() >= len(values) or classes.tolist() != final.classes.tolist():
            raise ValueError("X and y must be the rows that the tree was grown on.")
        self.final, self.cur, self.X, self.y = final, cur, values, codes
        self.tree = tree = final.collapse(np.arange(final.n_nodes) > cur)
        self.index = np.asarray(tree.index)
        self.slices = np.column_stack([np.asarray(tree.begin), np.asarray(tree.end)])

    def headline(self) -> str:
        if self.cur < 0:
            return "At the start, the root owns every row and is waiting"
        left, right = self.tree.left[self.cur], self.tree.right[self.cur]
        if left >= 0:
            children = f"which adds nodes {left} and {right}"
            return f"cur = {self.cur}: split on {self.says(self.cur)}, {children}"
        ending = ". The table is finished" if self.cur == self.final.n_nodes - 1 else ""
        return f"cur = {self.cur}: a leaf, which predicts {self.says(self.cur)}{ending}"

    def says(self, node: int) -> str:
        """A node's question, or a leaf's prediction."""
        if node > self.cur:
            return "waiting"
        if self.tree.leaf[node]:
            return rules.prediction_text(self.tree, node)
        return rules.condition(self.tree, self.tree.left[node], brief=True)

    def fill(self, node: int) -> str:
        """Its class's colour for a finished leaf, and white for any other node."""
        finished = node <= self.cur and self.tree.leaf[node]
        return tint(class_colour(self.tree.prediction[node]), 0.28) if finished else "white"

    def edge(self, node: int) -> str:
        return CURRENT if node == self.cur else GREY if node > self.cur else INK


def draw_node(ax: Axes, x: float, y: float, node: int, moment: Moment) -> None:
    """A node's number in a circle, which looks the same in every panel."""
    small = moment.final.n_nodes > MOST_NODES_WITH_RULES
    ax.scatter(
        x,
        y,
        s=190 if small else 300,
        color=moment.fill(node),
        edgecolor=moment.edge(node),
        linewidth=3.5 if node == moment.cur else 1.5,
        linestyle=":" if node > moment.cur else "-",
        zorder=3,
        clip_on=False,
    )
    ax.text(x, y, str(node), ha="center", va="center_baseline", size=TEXT - 3 * small - 1, zorder=4)


def draw_table(ax: Axes, moment: Moment) -> None:
    tree = moment.tree
    nodes = list(range(tree.n_nodes))
    if len(nodes) > TABLE_LINES:  # keep cur and the newest nodes in view, with -1 for those between
        first = max(0, min(moment.cur - 3, len(nodes) - TABLE_LINES))
        nodes = nodes[first:]
        if len(nodes) > TABLE_LINES:
            nodes[TABLE_LINES - 3 : -2] = [-1]
    places = [0.15, 0.28, 0.395, 0.615, 0.83, 0.945]
    headings = ["node", "begin", "end", "split or class", "left", "right"]
    for x, heading in zip(places, headings, strict=True):
        ax.text(x, 0, heading, ha="center", va="center", size=TEXT - 1, weight="bold")
    ax.axhline(0.5, color=INK, linewidth=1)
    for line, node in enumerate(nodes, 1):
        if node < 0:
            ax.text(places[0], line, "…", ha="center", va="center", size=TEXT)
            continue
        waiting = node > moment.cur
        children = ["", ""] if waiting else [tree.left[node], tree.right[node]]
        cells = [node, *moment.slices[node], moment.says(node), *children]
        for x, cell in zip(places, cells, strict=True):
            colour = GREY if waiting else INK
            ax.text(x, line, str(cell), ha="center", va="center_baseline", size=TEXT, color=colour)
        ax.add_patch(Rectangle((0.1, line - 0.46), 0.9, 0.92, color=moment.fill(node), lw=0))
        if node == moment.cur:
            outline(ax, (0.1, line - 0.5), 0.9, 1)
            ax.text(
                0.09, line, "cur", ha="right", va="center", size=TEXT, color=CURRENT, weight="bold"
            )
    ax.set(xlim=(0, 1.01), ylim=(TABLE_LINES + 0.6, -0.6))
    ax.set_axis_off()


def draw_tree(ax: Axes, moment: Moment) -> None:
    final = moment.final
    # Each node stands where its children's slices meet in the finished tree, so none ever moves.
    begin, end = np.asarray(final.begin), np.asarray(final.end)
    middle = np.where(final.leaf, (begin + end) / 2, end[final.left])
    x, depth = middle.argsort().argsort(), final.depth
    roomy = final.n_nodes <= MOST_NODES_WITH_RULES
    for node in range(moment.tree.n_nodes):
        if node:
            link = [final.parent[node], node]
            ax.plot(x[link], depth[link], color=GREY, linewidth=1.5)
        draw_node(ax, x[node], depth[node], node, moment)
        if roomy and not moment.tree.leaf[node]:
            # Write where no line arrives: beside the root, or on the side away from the parent.
            side = int(np.sign(x[node] - x[final.parent[node]])) if node else 0
            ax.annotate(
                moment.says(node),
                (x[node], depth[node]),
                (13 * (side or 1), 0 if side else 2),
                textcoords="offset points",
                ha="right" if side < 0 else "left",
                size=TEXT - 1,
            ).set_in_layout(False)
    margin = 0.7 + final.n_nodes / 4.5 if roomy else 1
    levels = max(depth.max(), 2)
    ax.set(xlim=(-margin, x.max() + margin), ylim=(1.12 * levels, -0.12 * levels))
    ax.set_axis_off()


def draw_index(ax: Axes, moment: Moment) -> None:
    n, levels = len(moment.index), max(moment.final.depth.max() + 1, 4)
    numbered = n <= MOST_NUMBERED_ROWS
    height = levels / 4.5
    colours = [tint(class_colour(c), 0.28 if numbered else 1) for c in moment.y[moment.index]]
    lines = 1.5 if numbered else 0
    ax.bar(range(n), -height, width=1, align="edge", color=colours, edgecolor="white", lw=lines)
    for position, row in enumerate(moment.index if numbered else []):
        ax.text(position + 0.5, -height / 2, str(row), ha="center", va="center_baseline", size=TEXT)
    for node, (begin, end) in enumerate(moment.slices):
        level, inset = moment.tree.depth[node] + 0.65, min(0.1, n / 200)
        ax.plot(
            [begin + inset, begin + inset, end - inset, end - inset],
            [level - 0.35, level, level, level - 0.35],
            color=moment.edge(node),
            linewidth=3.5 if node == moment.cur else 1.5,
        )
        if end - begin >= n / 21 or node == moment.cur:  # a narrower slice has no room for a number
            draw_node(ax, (begin + end) / 2, level, node, moment)
        if node == moment.cur:
            outline(ax, (begin, -height), end - begin, height)
    ax.set(xlim=(-0.01 * n, 1.01 * n), ylim=(levels, -height * 1.05), yticks=[])
    if numbered:
        ax.set_xticks(range(n + 1))
    ax.tick_params(top=True, labeltop=True, bottom=False, labelbottom=False, colors=GREY)
    ax.spines[:].set_visible(False)


def draw_plane(ax: Axes, moment: Moment) -> None:
    tree, rows = moment.tree, np.unique(moment.index)
    for c in np.unique(moment.y[rows]):
        points = moment.X[rows[moment.y[rows] == c]]
        ax.scatter(points[:, 0], points[:, 1], s=70, ec="white", zorder=3, **class_look(c))
    for row in rows if len(moment.index) <= MOST_NUMBERED_ROWS else []:
        number = ax.annotate(str(row), moment.X[row], (7, -5), textcoords="offset points", zorder=5)
        number.set_path_effects([withStroke(linewidth=3, foreground="white")])
    ax.margins(0.15, 0.09)
    boxes = [np.array([ax.get_xlim(), ax.get_ylim()])]  # each node's (feature, low and high)
    for node in range(tree.n_nodes):
        corner, size = boxes[node][:, 0], np.diff(boxes[node]).ravel()
        if tree.leaf[node]:
            ax.add_patch(Rectangle(tuple(corner), *size, fc=moment.fill(node), ec=INK, lw=1.5))
        else:
            left, right = boxes[node].copy(), boxes[node].copy()
            left[tree.feature[node], 1] = right[tree.feature[node], 0] = tree.threshold[node]
            boxes += [left, right]
        if node == moment.cur:
            outline(ax, tuple(corner), *size)
    ax.set(xlim=boxes[0][0], ylim=boxes[0][1])
    ax.set_xlabel(tree.columns.names[0], size=TEXT)
    ax.set_ylabel(tree.columns.names[1], size=TEXT)
    ax.locator_params(nbins=5, steps=[1, 2, 5, 10])


def outline(ax: Axes, corner: tuple[float, float], width: float, height: float) -> None:
    """Mark what belongs to the current node."""
    frame = Rectangle(corner, width, height, fill=False, ec=CURRENT, lw=3.5, zorder=2.8)
    ax.add_patch(frame).set(clip_on=False, in_layout=False)
