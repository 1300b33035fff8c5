"""Lessons 06 and 07: the rows that each tree draws, and the features that each node draws."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from treekit.algorithms.plain import core
from treekit.pictures.lessons.boxes import CENTRED, arrow, blank, strip
from treekit.pictures.style import GREY, INK, PALE, SERIES, legend, new_axes, picture, tint

DRAWN, MARKED = SERIES[2], SERIES[1]


@picture
def plot_bootstrap(sample: np.ndarray) -> Axes:
    """A table's rows, with an arrow to each place in the sample that drew them."""
    n, counts = len(sample), np.bincount(sample, minlength=len(sample))
    ax = blank(new_axes(None, (10, 3.3)), (-2.8, n - 0.3), (-1.2, 3))
    ax.set_title(f"{n} draws with replacement: {(counts == 0).sum()} of the {n} rows are left out")
    strip(ax, 0, range(n), [tint(DRAWN if c else MARKED, 0.4) for c in counts], "the table's rows")
    strip(ax, 2.4, np.sort(sample), [tint(DRAWN, 0.4)] * n, "the sample, sorted")
    for row, count in enumerate(counts):
        ax.text(row, -0.75, f"{count}×" if count else "left out", ha="center", va="center_baseline")
    for place, row in enumerate(np.sort(sample)):
        arrow(ax, (row, 0.4), (place, 2))
    return ax


@picture
def plot_out_of_bag(unseen: np.ndarray, row: int) -> Axes:
    """A grid that shows which trees never saw one row, and the 40 rows around it."""
    n_trees, n_rows = unseen.shape
    if row not in range(n_rows):
        raise ValueError(f"There is no training row {row}. Choose one from 0 to {n_rows - 1}.")
    first = row // 40 * 40
    shown = unseen[:, first : first + 40]
    ax = new_axes(None, (11, 4.4))
    edges = first + np.arange(shown.shape[1] + 1) - 0.5, np.arange(n_trees + 1) + 0.5
    colours = ListedColormap([PALE, MARKED])
    ax.pcolormesh(*edges, shown, cmap=colours, vmin=0, vmax=1, ec="white", lw=1)
    ax.bar(row, n_trees, 1, 0.5, fill=False, edgecolor=INK, linewidth=3, clip_on=False)
    ax.set_yticks(range(1, n_trees + 1), [f"tree {b + 1}" for b in range(n_trees)])
    ax.set(xlabel="training row", ylim=(n_trees + 0.5, 0.5))
    ax.set_title(f"Row {row} is out of bag for {unseen[:, row].sum()} of these {n_trees} trees")
    ax.spines[:].set_visible(False)
    keys = [Patch(color=PALE), Patch(color=MARKED)]
    legend(ax, keys, ["in the sample", "out of bag"], loc="upper left", bbox_to_anchor=(1, 1))
    return ax


@picture
def plot_draws(X: np.ndarray, y: np.ndarray, m: int, seed: int) -> Axes:
    """Grow the top three levels of a forest's tree, and show the m features that each node drew."""
    k, rng, offers = X.shape[1], np.random.default_rng(seed), []

    def choose(X_node: np.ndarray, y_node: np.ndarray) -> core.Choice | None:
        drawn = rng.choice(k, size=m, replace=False)
        found = core.choose_split(X_node[:, drawn], y_node, core.splitrule)
        if found is None:
            return None
        offers.append(drawn)
        return int(drawn[found[0]]), found[1]

    table = core.build_tree(X, y, choose, max_depth=3)
    ax = blank(new_axes(None, (11.5, 4.4)), (-2.2 * k, 2.2 * k), (-0.45, 2.45))
    ax.set_title(f"Each node draws {m} of the {k} features, and splits on the best of those")
    x, draws = {0: 0.0}, iter(offers)
    for number, node in enumerate(table):
        depth = node["depth"]
        if node["left"] == -1:
            if depth < 3:
                ax.text(x[number], depth, "leaf", **CENTRED)
            continue
        fills = np.full(k, "white", dtype=object)
        fills[next(draws)], fills[node["feature"]] = tint(DRAWN, 0.7), INK
        places = x[number] + np.arange(k) - (k - 1) / 2
        ax.bar(places, 0.2, 1, depth - 0.1, color=fills, edgecolor=GREY, linewidth=0.8)
        ax.text(x[number], depth + 0.22, f"splits on feature {node['feature']}", **CENTRED)
        for child, side in (node["left"], -1), (node["right"], 1):
            x[child] = x[number] + side * 1.1 * k / 2**depth
            if depth < 2:
                arrow(ax, (x[number] + side, depth + 0.33), (x[child], depth + 0.88))
    keys = [Patch(fc=colour, ec=GREY) for colour in ("white", tint(DRAWN, 0.7), INK)]
    legend(ax, keys, ["not drawn", "drawn", "drawn and chosen"], loc="upper right")
    return ax
