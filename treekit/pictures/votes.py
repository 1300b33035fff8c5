"""The trees of an ensemble side by side: their votes, and the features at their roots."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from treekit.algorithms.voting.vote_matrix import VoteMatrix
from treekit.pictures.style import INK, PALE, legend, new_axes, picture, series_colour
from treekit.tree.table import Tree

MOST_NAMED_TREES, MOST_OUTLINED_ROWS = 15, 120


@picture
def plot_votes(
    votes: ArrayLike, y: ArrayLike, *, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a grid of trees by rows, dark where a vote is wrong, with the majority underneath.

    Parameters
    ----------
    votes
        Predicted labels, shape (trees, rows), such as ``forest.votes(X)``.
    y
        The rows' true labels.
    title
        By default, the mean error of a tree and the error of the majority.
    ax
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> plot_votes([["a", "a"], ["b", "b"], ["a", "b"]], ["a", "b"]).get_title()
    'A tree is wrong on 33% of these rows, the majority on 0%'
    """
    matrix, truth = VoteMatrix.read(np.asarray(votes, dtype=object)).with_truth(y)
    wrong, majority_wrong = matrix.codes != truth, matrix.count().argmax(axis=1) != truth
    n_trees, n_rows = wrong.shape
    named = n_trees <= MOST_NAMED_TREES
    ax = new_axes(ax, (11, 1.6 + 0.23 * min(n_trees, MOST_NAMED_TREES)))
    band = max(1, n_trees / MOST_NAMED_TREES)  # the majority stays visible under many trees
    majority_edges = n_trees + 0.5 + band * np.array([0.6, 1.6])
    outline = 0.6 if named and n_rows <= MOST_OUTLINED_ROWS else 0
    for cells, edges in (wrong, np.arange(n_trees + 1) + 0.5), ([majority_wrong], majority_edges):
        look: dict[str, Any] = {"cmap": ListedColormap([PALE, INK]), "vmin": 0, "vmax": 1}
        ax.pcolormesh(np.arange(n_rows + 1) - 0.5, edges, cells, ec="white", lw=outline, **look)
    shown = np.unique(np.linspace(1, n_trees, n_trees if named else 6).round().astype(int))
    ax.set_yticks([*shown, majority_edges.mean()], [*(f"tree {b}" for b in shown), "majority"])
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.tick_params(axis="y", length=0)
    ax.spines[:].set_visible(False)
    ax.set(xlabel="row", ylim=(majority_edges[1], 0.5))
    summary = (
        f"A tree is wrong on {wrong.mean():.0%} of these rows, "
        f"the majority on {majority_wrong.mean():.0%}"
    )
    ax.set_title(summary if title is None else title)
    patches = [Patch(color=PALE), Patch(color=INK)]
    legend(ax, patches, ["right", "wrong"], loc="upper left", bbox_to_anchor=(1, 1))
    return ax


@picture
def plot_root_features(
    ensembles: Mapping[Any, Sequence[Tree]],
    *,
    title: str = "Which feature do the trees ask about first?",
    ax: Axes | None = None,
) -> Axes:
    """Draw the share of each ensemble's trees that split their root on each feature.

    Parameters
    ----------
    ensembles
        A dict of named lists of trees, such as ``{"forest": forest.trees_}``.
    title
        The figure's title.
    ax
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> import treekit as tk
    >>> tree = tk.TreeClassifier().fit(*tk.load("kyphosis")).tree_
    >>> [label.get_text() for label in plot_root_features({"one": [tree]}).get_yticklabels()]
    ['Start']
    """
    if not ensembles or not all(isinstance(t, list | tuple) and t for t in ensembles.values()):
        raise ValueError("Give each name a list of trees, such as {'forest': forest.trees_}.")
    roots = {name: pd.Series(map(root_feature, trees)) for name, trees in ensembles.items()}
    shares = pd.DataFrame({name: each.value_counts(normalize=True) for name, each in roots.items()})
    shares = shares.fillna(0).sort_values(list(roots), ascending=False)
    ax = new_axes(ax, (8, 1.3 + 0.25 * len(shares)))
    height, rows = 0.8 / len(roots), np.arange(len(shares))
    bars = [
        ax.barh(rows - 0.4 + i * height, shares[name], height, align="edge", color=series_colour(i))
        for i, name in enumerate(roots)
    ]
    ax.set_yticks(rows, shares.index)
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.set(xlabel="share of trees", ylabel="feature at the root", ylim=(len(shares) - 0.4, -0.6))
    ax.set_title(title)
    legend(ax, bars, roots, loc="lower right")
    return ax


def root_feature(tree: Tree) -> str:
    """The name of the feature that the root splits on."""
    return "(no split)" if tree.leaf[0] else str(tree.columns.names[tree.feature[0]])
