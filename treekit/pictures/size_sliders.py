"""Sliders for a model's size: the depth of a tree, and the number of trees that vote."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from treekit.algorithms.unwrap import unwrap
from treekit.algorithms.voting.margins import error_by_trees
from treekit.columns.alignment import check_aligned
from treekit.columns.targets import encode_labels
from treekit.estimators.forest import ForestClassifier
from treekit.pictures.curves import plot_curves
from treekit.pictures.regions import Plane, paint_classes, plot_regions
from treekit.pictures.slider import Slider
from treekit.tree.impurity import heaviest_class
from treekit.tree.table import Stop, Tree
from treekit.tree.walk import leaf_shares

MOST_SIZES = 12


def depth_slider(
    tree: Any, X: Any, y: Any, X_test: Any, y_test: Any, start: int | None = None
) -> Slider:
    """Cut a tree off at each depth, and show its regions beside its training and test error.

    Parameters
    ----------
    tree
        A classification tree on two features, or a fitted estimator that holds one.
    X, y, X_test, y_test
        Its training rows, and test rows.
    start
        The depth that shows first. By default it is the whole tree.

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("kyphosis")
    >>> X = X[["Age", "Start"]]
    >>> tree = tk.build_tree(X[:60], y[:60], max_depth=3)
    >>> depth_slider(tree, X[:60], y[:60], X[60:], y[60:]).values
    [0, 1, 2, 3]
    """
    inner = unwrap(tree)
    tree = getattr(inner.model, "tree_", inner.model)
    X, X_test = inner.transform(X), inner.transform(X_test)
    if not isinstance(tree, Tree) or tree.classes is None:
        raise ValueError("depth_slider needs a fitted classification tree, as build_tree returns.")
    Plane(X, y)  # refuse bad input now, and not when the slider is shown
    check_aligned(X_test, y_test, ("X_test", "y_test"))
    depths = np.arange(tree.depth.max() + 1)
    trees = [tree.collapse(tree.depth == depth, Stop.MAX_DEPTH) for depth in depths]
    errors = {
        name: [error_by_trees([each.predict(rows)], labels)[1] for each in trees]
        for name, rows, labels in (("training", X, y), ("test", X_test, y_test))
    }

    def draw(depth: int) -> Figure:
        figure, plane = beside_errors(depths, errors, "depth", depth)
        leaves = f"{trees[depth].n_leaves} leaves" if depth else "1 leaf"
        plot_regions(trees[depth], X, y, ax=plane, title=f"Depth {depth}: {leaves}")
        return figure

    return Slider(draw, depths.tolist(), "depth", len(depths) - 1 if start is None else start)


def trees_slider(forest: Any, X: Any, y: Any, X_test: Any, y_test: Any) -> Slider:
    """Add trees one by one, and show their vote in the plane beside its training and test error.

    The plane takes the winning class's colour, and is paler where the vote is closer. The slider
    stops at up to 12 sizes, most of them small, where one more tree changes most.

    Parameters
    ----------
    forest
        A ForestClassifier fitted on two features, or a Pipeline that ends in one.
    X, y, X_test, y_test
        Its training rows, and test rows.

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("kyphosis")
    >>> X = X[["Age", "Start"]]
    >>> forest = tk.ForestClassifier(4).fit(X[:60], y[:60])
    >>> trees_slider(forest, X[:60], y[:60], X[60:], y[60:]).values
    [1, 2, 3, 4]
    """
    inner = unwrap(forest)
    forest, X, X_test = inner.model, inner.transform(X), inner.transform(X_test)
    if not isinstance(forest, ForestClassifier):
        raise ValueError("trees_slider needs a fitted ForestClassifier.")
    plane = Plane(X, y)
    check_aligned(X_test, y_test, ("X_test", "y_test"))
    errors = {
        name: [
            error_by_trees([forest.classes_[heaviest_class(shares)]], labels)[1]
            for shares in running_shares(forest, rows)
        ]
        for name, rows, labels in (("training", X, y), ("test", X_test, y_test))
    }
    classes, sizes = forest.classes_, np.arange(1, len(forest.trees_) + 1)
    stops = np.unique(np.geomspace(1, len(sizes), MOST_SIZES).round().astype(int)).tolist()
    on_grid = enumerate(running_shares(forest, plane.grid), 1)
    shares_at = {size: shares for size, shares in on_grid if size in stops}

    def draw(n_trees: int) -> Figure:
        figure, ax = beside_errors(sizes, errors, "trees", n_trees)
        shares = shares_at[n_trees]
        winners = classes[heaviest_class(shares)]
        tints = paint_classes(ax, plane.points, encode_labels(y), classes, winners, beside=False)
        lead = np.diff(np.sort(shares), prepend=0)[:, -1]
        plane.draw(ax, 1 - (1 - tints) * 1.6 * lead[:, None])  # deeper than a tint, to show fading
        ax.set_title("1 tree" if n_trees == 1 else f"{n_trees} trees: pale where the vote is close")
        return figure

    return Slider(draw, stops, "trees", start=len(sizes))


def running_shares(forest: ForestClassifier, X: Any) -> Iterator[np.ndarray]:
    """The mean class shares (rows, classes) of the first tree, of the first two, and so on."""
    values = forest.trees_[0].columns.encode(X)
    totals = accumulate(leaf_shares(tree, values) for tree in forest.trees_)
    return (total / size for size, total in enumerate(totals, 1))


def beside_errors(
    sizes: np.ndarray, errors: Mapping[str, list[float]], xlabel: str, size: int
) -> tuple[Figure, Axes]:
    """A figure with the error curves on the right, marked at one size, and its empty left panel."""
    figure, (plane, curves) = plt.subplots(1, 2, figsize=(11.5, 4.4), width_ratios=[5, 4])
    now = ", ".join(f"{name} {curve[size - sizes[0]]:.3f}" for name, curve in errors.items())
    title = f"Error: {now}"
    plot_curves(sizes, errors, xlabel=xlabel, ylabel="error", title=title, mark=size, ax=curves)
    return figure, plane
