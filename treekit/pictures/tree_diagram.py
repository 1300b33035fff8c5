"""A tree as a diagram: choose how much of it fits, then draw it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from treekit.algorithms.unwrap import tree_of, unwrap
from treekit.columns.parameters import check_integer
from treekit.columns.schema import one_row
from treekit.pictures.style import TITLE_SIZE, class_colour, legend, new_axes, picture
from treekit.pictures.tree_cards import Journey, make_cards
from treekit.pictures.tree_layout import Form, Layout, lay_out
from treekit.pictures.tree_paint import paint
from treekit.tree.rules import prediction_text
from treekit.tree.table import Tree

# The room that each form may take, as (width, height) in points.
Rooms = dict[Form, tuple[float, float]]
WHOLE_TREE: Rooms = {"full": (1000, 1000), "sideways": (1100, 1800), "outline": (1400, 3100)}
FOLDED_TREE: Rooms = {"full": (1000, 620), "sideways": (1000, 620)}
WITH_PATH: Rooms = {"full": (1000, 1300), "sideways": (1100, 800), "outline": (1000, 1000)}
SMALLEST_SCALE = {"full": 0.75, "short": 0.58, "sideways": 0.58}  # in the caller's Axes
LARGEST_SCALE = 1.3  # of a small tree in its own figure
MOST_CARDS, DEEPEST, MOST_CLASSES_IN_LEGEND = 150, 20, 8
MARGIN = 4.0


@picture
def plot_tree(
    tree: Any,
    row: Any = None,
    max_depth: int | None = None,
    ax: Axes | None = None,
    title: str | None = None,
) -> Axes:
    """Draw a tree, and mark the path of one row if you give one.

    Each box shows the node's number in ``tree.table``, its training rows and a bar of their class
    shares. A branch is thicker the more rows took it. A wide tree is turned on its side, and
    a deep one becomes an indented list, which leaves room for about 75 leaves. A bigger tree shows
    its top levels, and a dashed box says how many nodes are folded below it.

    Parameters
    ----------
    tree
        A Tree, a fitted estimator that has one as ``tree_``, or a Pipeline that ends in one.
    row
        One row of features, such as ``X.iloc[0]`` or a dict.
    max_depth
        Fold everything below this depth. The root has depth 0.
    ax
        Where to draw. The boxes say less, and more is folded, if the Axes are small.
        By default a new figure is made to fit the tree.
    title
        By default the title counts the leaves, or says where the row ends.

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("kyphosis")
    >>> model = tk.TreeClassifier(max_depth=1).fit(X, y)
    >>> tk.plot_tree(model, row=X.iloc[0]).get_title()
    'The row ends in leaf #1: present'
    """
    inner, tree = unwrap(tree), tree_of(tree)
    check_integer("max_depth", max_depth, 0, optional=True)
    journey = None if row is None else Journey(tree, inner.transform(one_row(row)))
    depth = int(tree.depth[-1] if max_depth is None else min(max_depth, tree.depth[-1]))

    if ax is None:
        layout = choose_layout(tree, depth, journey, WHOLE_TREE, FOLDED_TREE, WITH_PATH)
        title = describe(tree, layout, journey) if title is None else title
        ax = figure_for(tree, layout, title)
        width, height = layout.width, layout.height
    else:
        ax = new_axes(ax)
        ax.set_axis_off()
        ax.set_title(title or "Tree")  # so that the room which is measured allows for a title
        width, height = room_in(ax)
        rooms: Any = {form: (width / s, height / s) for form, s in SMALLEST_SCALE.items()}
        layout = choose_layout(tree, depth, journey, rooms, rooms, rooms)
        title = describe(tree, layout, journey) if title is None else title
        scale = min(1, layout.scale_within(width, height))
        width, height = width / scale, height / scale

    ax.set_xlim((layout.width - width) / 2 - MARGIN, (layout.width + width) / 2 + MARGIN)
    ax.set_ylim(height + MARGIN, -MARGIN)
    ax.set_aspect("equal", anchor="N")
    ax.set_title(title)
    paint(ax, tree, layout, journey.nodes if journey else set())
    return ax


def choose_layout(
    tree: Tree, depth: int, journey: Journey | None, whole: Rooms, folded: Rooms, with_path: Rooms
) -> Layout:
    """All levels down to ``depth`` if they fit, or else as many as do, with the row's path open."""
    attempts = [(tree.depth < depth, whole)]
    fewer = range(min(depth, DEEPEST), 0, -1)
    if journey:
        on_path = np.isin(np.arange(tree.n_nodes), list(journey.nodes)) & (tree.depth < depth)
        if tree.depth[on_path].max(initial=0) < DEEPEST:
            attempts += [(on_path | (tree.depth < d), with_path) for d in fewer if d <= 3]
    attempts += [(tree.depth < d, folded) for d in fewer]

    with_bars = tree.classes is not None
    for opened, rooms in attempts:
        if (opened & ~tree.leaf).sum() > MOST_CARDS // 2:
            continue
        cards = make_cards(tree, opened, journey)
        for form, room in rooms.items() if len(cards) <= MOST_CARDS else ():
            layout = lay_out(cards, form, with_bars)
            if layout.scale_within(*room) >= 1:
                return layout
    cards = make_cards(tree, tree.depth < min(depth, 1), journey)
    layouts = {lay_out(cards, form, with_bars).scale_within(*folded[form]): form for form in folded}
    return lay_out(cards, layouts[max(layouts)], with_bars)


def describe(tree: Tree, layout: Layout, journey: Journey | None) -> str:
    """The default title."""
    if journey is None:
        shown = sum(box.card.kind != "more" for box in layout.boxes)
        if shown < tree.n_nodes:
            return f"The top {shown} of {tree.n_nodes:,} nodes"
        return f"A tree with {tree.n_leaves} {'leaf' if tree.n_nodes == 1 else 'leaves'}"
    if len(journey.leaves) == 1:
        leaf = journey.leaves[0]
        return f"The row ends in leaf #{leaf}: {prediction_text(tree, leaf)}"
    label = tree.labels(tree.predict_encoded(journey.values[None]))[0]
    return f"The row is divided among {len(journey.leaves)} leaves: {label}"


def figure_for(tree: Tree, layout: Layout, title: str) -> Axes:
    """New Axes with room for the layout at full size or more, and a key to the bars."""
    classes = [] if tree.classes is None or layout.form != "full" else tree.classes.tolist()
    if len(classes) > MOST_CLASSES_IN_LEGEND:
        classes = []  # the leaves name their own
    widest = max((len(str(label)) for label in classes), default=0) * 7.5 + 40
    width = max(
        layout.width + 20, 0.65 * TITLE_SIZE * max(map(len, title.split("\n"))), widest, 260
    )
    zoom = float(np.clip(min(560 / layout.width, 325 / layout.height), 1, LARGEST_SCALE))
    width = max(width, zoom * layout.width + 20)
    n_columns = max(1, min(len(classes), int(width // widest)))
    height = zoom * layout.height + 40 + 22 * (-(-len(classes) // n_columns) + title.count("\n"))
    ax = new_axes(None, (width / 72, height / 72))
    ax.set_axis_off()
    if classes:
        keys = [Patch(color=class_colour(c)) for c in range(len(classes))]
        legend(
            ax.figure,  # type: ignore[arg-type]
            keys,
            classes,
            loc="outside lower center",
            ncols=n_columns,
            handlelength=1,
            handletextpad=0.5,
            columnspacing=1.2,
            borderpad=0,
        )
    return ax


def room_in(ax: Axes) -> tuple[float, float]:
    """The width and height in points that the figure's layout leaves for these Axes."""
    figure: Any = ax.figure.figure  # the root, if ax is in a subfigure
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    width, height = ax.bbox.size * 72 / figure.dpi
    return max(width - 2 * MARGIN, 1), max(height - 2 * MARGIN, 1)
