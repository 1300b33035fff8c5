"""What a model predicts at every point of the plane."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba_array
from matplotlib.ticker import MaxNLocator
from sklearn.base import is_regressor
from sklearn.utils.validation import check_is_fitted

from treekit.columns.alignment import check_aligned
from treekit.columns.schema import Columns
from treekit.columns.targets import encode_labels, encode_numbers
from treekit.pictures.impurity import class_look
from treekit.pictures.lettering import show_as_typed
from treekit.pictures.style import (
    GREY,
    INK,
    class_colour,
    legend,
    new_axes,
    number_colours,
    picture,
    tint,
)
from treekit.tree.table import Tree

CELLS = 200  # along each axis, where the model is not one tree
MOST_CATEGORIES = 30


@picture
def plot_regions(
    model: Any, X: Any, y: Any, ax: Axes | None = None, title: str | None = None
) -> Axes:
    """Colour the plane of two features by a model's prediction, and draw rows on top.

    A single tree's leaves are drawn exactly, each with its border. Any other model is asked about
    a grid of 200 by 200 points. A row with a missing value cannot be drawn, and is left out.

    Parameters
    ----------
    model
        A Tree or any estimator, fitted on the same two features.
    X, y
        The rows to draw, and their labels or numeric targets.
    ax
        Where to draw. By default a new figure is made, with the legend beside the plane.
    title
        Replaces the default title.

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("kyphosis")
    >>> X = X[["Age", "Start"]]
    >>> tk.plot_regions(tk.TreeClassifier(max_depth=2).fit(X, y), X, y).get_title()
    'The plane, cut into 4 leaves'
    """
    if not isinstance(model, Tree):
        check_is_fitted(model)
    tree = getattr(model, "tree_", model)
    tree = tree if isinstance(tree, Tree) else None
    plane = Plane(X, y, tree)
    numeric = tree.classes is None if tree else is_regressor(model)
    targets = (encode_numbers if numeric else encode_labels)(y, len(plane.points))
    predicted = np.asarray(model.predict(plane.grid))

    beside = ax is None
    ax = new_axes(ax, (7.2, 4.6))
    if isinstance(targets, np.ndarray):
        ground = paint_numbers(ax, plane.points, targets, predicted, getattr(y, "name", None))
    else:
        known = tree.classes if tree else getattr(model, "classes_", targets[0])
        ground = paint_classes(ax, plane.points, targets, known, predicted, beside)
    plane.draw(ax, ground)
    if tree:
        lines = plane.borders(tree.apply(plane.grid))
        ax.add_collection(LineCollection(lines, colors=GREY, linewidths=1.1, zorder=1))
    if title is None and tree and tree.n_nodes > 1:
        title = f"The plane, cut into {tree.n_leaves:,} leaves"
    ax.set_title("The prediction at each point" if title is None else title)
    return ax


class Plane:
    """The plane of a table that has exactly two features, divided into cells.

    ``grid`` has a row for each cell, bottom row first, in the form of the user's own table.
    ``points`` scatters the rows across their category's band, so that they do not hide each other.
    """

    def __init__(self, X: Any, y: Any, tree: Tree | None = None) -> None:
        columns, values = self.columns, self.values = Columns.learn(X)
        if len(columns) != 2:
            raise ValueError(
                f"A plane needs exactly two features, and X has {len(columns)}. "
                "Choose two, as in X[['a', 'b']], and fit the model on those."
            )
        check_aligned(X, y)
        self.edges = [cell_edges(columns, j, values[:, j], tree) for j in (0, 1)]
        middles = np.meshgrid(*((edges[:-1] + edges[1:]) / 2 for edges in self.edges))
        self.shape = middles[0].shape
        grid = pd.DataFrame({j: columns[j].decode(middles[j].ravel()) for j in (0, 1)})
        self.grid = grid.set_axis(columns.labels, axis=1) if columns.labels else grid.to_numpy()
        jitter = np.random.default_rng(0).uniform(-0.3, 0.3, values.shape)
        self.points = values + columns.is_category * jitter

    def draw(self, ax: Axes, ground: np.ndarray) -> None:
        """Give each cell its colour, and label the axes."""
        across, up = self.edges
        ax.pcolormesh(across, up, ground.reshape(*self.shape, 4), zorder=0, rasterized=True)
        for axis, column, x in zip((ax.xaxis, ax.yaxis), self.columns, self.values.T, strict=True):
            axis.set_label_text(column.name)
            if column.kind == "category":
                axis.set_ticks(range(len(column.categories)), list(map(str, column.categories)))
            elif column.kind == "number":
                axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
            else:
                ticks = np.unique(np.nanquantile(x, [0, 1]))
                axis.set_ticks(ticks, [column.show(tick).replace(" ", "\n", 1) for tick in ticks])
        ax.set(xlim=across[[0, -1]], ylim=up[[0, -1]])

    def borders(self, leaves: np.ndarray) -> list[Any]:
        """The sides that cells in different leaves share."""
        (across, up), region = self.edges, leaves.reshape(self.shape)
        upright = np.argwhere(region[:, 1:] != region[:, :-1])
        level = np.argwhere(region[1:] != region[:-1])
        return [
            *([(across[j + 1], up[i]), (across[j + 1], up[i + 1])] for i, j in upright),
            *([(across[j], up[i + 1]), (across[j + 1], up[i + 1])] for i, j in level),
        ]


def cell_edges(columns: Columns, j: int, x: np.ndarray, tree: Tree | None) -> np.ndarray:
    """Divide one axis into cells: at a tree's own cuts, between categories, or else evenly."""
    column = columns[j]
    if np.isnan(x).all():
        raise ValueError(
            f"Column {column.name!r} holds only missing values, so there is nothing to draw."
        )
    if column.kind == "category":
        if len(column.categories) > MOST_CATEGORIES:
            raise ValueError(
                f"Column {column.name!r} has {len(column.categories)} categories, and an axis has "
                f"room for {MOST_CATEGORIES}. Draw only the rows of some of them."
            )
        return np.arange(len(column.categories) + 1) - 0.5
    low, high = np.nanmin(x), np.nanmax(x)
    margin = 0.05 * ((high - low) or abs(low) or 1)
    low, high = low - margin, high + margin
    if tree:
        by_name = columns.labels and column.name in tree.columns.names
        feature = tree.columns.names.index(column.name) if by_name else j
        cuts = np.unique(tree.threshold[tree.feature == feature])
        cuts = cuts[(low < cuts) & (cuts < high)]
        if len(cuts) <= 3 * CELLS:
            return np.concatenate([[low], cuts, [high]])
    return np.linspace(low, high, (3 * CELLS if tree else CELLS) + 1)


def point_style(n_rows: int) -> dict[str, Any]:
    size = float(np.clip(10_000 / n_rows, 14, 55))
    return {"s": size, "edgecolors": INK, "linewidths": 0.4, "zorder": 2}


def paint_classes(
    ax: Axes,
    points: np.ndarray,
    labels: tuple[np.ndarray, np.ndarray],
    known: Any,
    predicted: np.ndarray,
    beside: bool,
) -> np.ndarray:
    """Draw the rows and the legend. Returns each cell's colour."""
    found, codes = labels
    # The model's classes come first, so that they keep their colours whichever rows are drawn.
    everyone = [*np.asarray(known).tolist(), *found.tolist(), *pd.unique(predicted).tolist()]
    classes = pd.Index(list(dict.fromkeys(everyone)))
    position = classes.get_indexer(found)[codes]
    style = point_style(len(points))
    groups = [points[position == c] for c in range(len(classes))]
    keys = [ax.scatter(g[:, 0], g[:, 1], **class_look(c), **style) for c, g in enumerate(groups)]
    place: dict[str, Any] = {"loc": "best", "frameon": True, "framealpha": 0.85}
    if beside or len(classes) > 4:
        place = {"loc": "upper left", "bbox_to_anchor": (1, 1), "ncols": -(-len(classes) // 14)}
    scale = (55 / style["s"]) ** 0.5
    legend(ax, keys, classes, markerscale=scale, handletextpad=0.1, columnspacing=0.5, **place)
    cells = classes.get_indexer(predicted)
    return to_rgba_array([tint(class_colour(c)) for c in range(len(classes))])[cells]


def paint_numbers(
    ax: Axes, points: np.ndarray, y: np.ndarray, predicted: np.ndarray, name: Any
) -> np.ndarray:
    """Draw the rows and the colour bar. Returns each cell's colour."""
    scale = number_colours(np.append(y, predicted))
    style: dict[str, Any] = point_style(len(points)) | {"edgecolors": "white", "linewidths": 0.8}
    show_as_typed(ax.figure.colorbar(scale, ax=ax, label="y" if name is None else str(name)).ax)
    ax.scatter(points[:, 0], points[:, 1], c=scale.to_rgba(y), **style)
    return np.asarray(scale.to_rgba(predicted))
