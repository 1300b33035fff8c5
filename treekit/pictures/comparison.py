"""Models side by side: each one's mean over several runs, and how sure that mean is."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy import stats

from treekit.columns.targets import encode_numbers
from treekit.pictures.style import GREY, INK, PALE, SERIES, legend, new_axes, picture


@picture
def plot_comparison(
    results: Mapping[Any, ArrayLike],
    *,
    xlabel: str,
    title: str,
    reference: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw each model's runs, their mean and its 95% interval (Student's t).

    The interval takes the runs to be independent. To ask whether two models differ on the same
    splits, draw their differences with ``reference=0``: overlapping intervals do not settle it.

    Parameters
    ----------
    results
        A dict of each model's values over the runs, or a DataFrame with a column per model.
        A model with one run has no interval.
    xlabel, title
        The figure's words.
    reference
        A value at which to draw a vertical line.
    ax
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> errors = {"tree": [0.38, 0.41, 0.40], "forest": [0.21, 0.18, 0.22]}
    >>> ax = plot_comparison(errors, xlabel="test error", title="The forest is better")
    >>> [text.get_text() for text in ax.texts]
    ['0.397', '0.203']
    """
    runs = {
        str(name): encode_numbers(np.atleast_1d(values), name=f"The result of {name!r}")
        for name, values in dict(results).items()
    }
    if not runs:
        raise ValueError("There is nothing to draw. Give at least one model's results.")
    ax = new_axes(ax, (8.5, 1.7 + 0.5 * len(runs)))
    means = np.array([values.mean() for values in runs.values()])
    decimals = max(0, 2 - int(np.floor(np.log10(np.abs(means).max() or 1))))
    for row, values in enumerate(runs.values()):
        ax.axhline(row, color=PALE, linewidth=0.8, zorder=0)
        (dots,) = ax.plot(
            values, np.full(len(values), row + 0.22), "o", color=GREY, alpha=0.5, ms=4
        )
        n = len(values)
        half_width = stats.t.ppf(0.975, n - 1) * stats.sem(values) if n > 1 else None
        bar = ax.errorbar(means[row], row, xerr=half_width, fmt="o", color=SERIES[0], ms=9)
        mean = f"{round(means[row], decimals) + 0.0:.{decimals}f}"
        ax.text(1.02, row, mean, va="center", transform=ax.get_yaxis_transform())
    if reference is not None:
        ax.axvline(reference, color=INK, linewidth=1, linestyle="--")
    ax.set_yticks(range(len(runs)), list(runs))
    ax.tick_params(axis="y", length=0)
    ax.locator_params(axis="x", nbins=6)
    ax.spines["left"].set_visible(False)
    ax.set(xlabel=xlabel, ylim=(len(runs) - 0.4, -0.4))
    ax.set_title(title, pad=30)
    names = ["mean and 95% interval", "one run"]
    legend(
        ax, [bar, dots], names, ncols=2, loc="lower center", bbox_to_anchor=(0.5, 1), borderpad=0
    )
    return ax
