"""Lesson 05: the break-even prices on a tree as it is pruned, and the folds."""

import numpy as np
from matplotlib.axes import Axes

from treekit.pictures.lessons.boxes import blank, card, places_of, strip
from treekit.pictures.slider import Slider
from treekit.pictures.style import GREY, PALE, SERIES, class_colour, new_axes, picture, tint
from treekit.tree.table import Tree


def wrong_as_leaf(tree: Tree) -> np.ndarray:
    """How many training rows each node would get wrong as a leaf."""
    return (tree.size - tree.value.max(axis=1)).astype(int)


def below(tree: Tree, node: int) -> np.ndarray:
    """Whether each node lies below this one."""
    return np.array([node in tree.path_to(other)[:-1] for other in range(tree.n_nodes)])


def pruning_steps(tree: Tree) -> list[tuple[np.ndarray, dict[int, float]]]:
    """Before each step and after the last: which nodes remain, and each split's price.

    The nodes keep their numbers throughout, which they would not in a pruned ``Tree``.
    """
    wrong, kept, leaf = wrong_as_leaf(tree), np.ones(tree.n_nodes, bool), tree.leaf.copy()
    steps = []
    while True:
        prices = {}
        for node in np.flatnonzero(kept & ~leaf).tolist():
            leaves = below(tree, node) & kept & leaf
            prices[node] = (wrong[node] - wrong[leaves].sum()) / (tree.size[0] * (leaves.sum() - 1))
        steps.append((kept, prices))
        if not prices:
            return steps
        weakest = min(prices, key=prices.__getitem__)
        leaf[weakest], kept = True, kept & ~below(tree, weakest)


@picture
def plot_prices(tree: Tree, step: int | None = None) -> Axes:
    """A small tree with each node's mistakes. Given a step, also its prices after that many."""
    kept, prices = pruning_steps(tree)[step or 0]
    x, depth, wrong = places_of(tree), tree.depth, wrong_as_leaf(tree)
    leaves = [node for node in np.flatnonzero(kept) if node not in prices]
    weakest = min(prices, key=prices.__getitem__, default=None) if step is not None else None
    title = f"{len(leaves)} {'leaves' if prices else 'leaf'}, "
    title += f"{wrong[leaves].sum()} of {tree.size[0]} rows wrong"
    if weakest is not None:
        title += f". The weakest link is node {weakest}"
    ax = blank(new_axes(None, (10.5, 4.2)), (-0.6, x.max() + 0.6), (-0.45, depth.max() + 0.35))
    ax.set_title(title)
    for node in range(tree.n_nodes):
        if node:
            link = [tree.parent[node], node]
            ax.plot(x[link], depth[link], color=GREY if kept[node] else PALE, zorder=1)
        if not kept[node]:
            ax.plot(x[node], depth[node], "o", color=PALE, markersize=14)
        elif node not in prices:
            fill = tint(class_colour(tree.prediction[node]))
            card(ax, x[node], depth[node], f"leaf {node}\n{wrong[node]} wrong", fill, size=12)
        else:
            text = f"node {node}\n{wrong[node]} wrong as a leaf"
            text += "" if step is None else f"\nbreak-even α {round(prices[node], 4):g}"
            look = {"ec": class_colour(4), "lw": 3.5} if node == weakest else {}
            card(ax, x[node], depth[node], text, "white", look, size=12)
    return ax


def pruning_slider(tree: Tree) -> Slider:
    """Prune a small tree one weakest link at a time."""
    steps = range(len(pruning_steps(tree)))
    return Slider(lambda step: plot_prices(tree, step), steps, "branches pruned", min(2, steps[-1]))


@picture
def plot_folds(fold: np.ndarray) -> Axes:
    """Each row's fold, and under it the rows that each round holds out."""
    n, n_folds = len(fold), fold.max() + 1
    ax = blank(new_axes(None, (11, 1.6 + 0.4 * n_folds)), (-3, n), (-2.1, n_folds + 0.1))
    ax.set_title("Each round grows a tree on the grey rows, and tests it on the red rows")
    strip(ax, -1.6, range(n), ["white"] * n, "row")
    strip(ax, -0.8, fold, ["white"] * n, "its fold")
    for f in range(n_folds):
        fills = [SERIES[1] if each == f else PALE for each in fold]
        strip(ax, f + 0.5, [""] * n, fills, f"round {f}")
    return ax
