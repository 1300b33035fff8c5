"""How a forest's margins are spread."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from treekit.pictures.style import GREY, INK, PALE, legend, new_axes, picture


@picture
def plot_margins(margins: ArrayLike, *, title: str | None = None, ax: Axes | None = None) -> Axes:
    """Draw a histogram of margins. Rows that the forest gets wrong, or ties on, are dark.

    Parameters
    ----------
    margins
        From `margins`. A row with no margin (NaN) is left out.
    title
        By default, the share of rows on the wrong side.
    ax
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> plot_margins([0.9, 0.4, 0.2, -0.1]).get_title()
    '25.0% of the rows have a margin of 0 or less'
    """
    values = np.asarray(margins, dtype=float)
    if values.ndim != 1 or np.isnan(values).all() or (np.abs(values) > 1).any():
        raise ValueError("margins must hold one number from -1 to 1 per row. Use tk.margins.")
    values = values[~np.isnan(values)]
    # Bins include their right edge, so that a tie falls on the dark side.
    edges = np.arange(-10, 11) / 10
    counts = np.bincount(np.searchsorted(edges[1:], values), minlength=20)
    ax = new_axes(ax)
    bars = [
        ax.bar(edges[:-1][half], counts[half], 0.1, align="edge", color=colour, edgecolor=GREY)
        for half, colour in ((slice(10), INK), (slice(10, None), PALE))
    ]
    mean = ax.axvline(values.mean(), color=INK, linestyle="--", ymax=0.87)
    ax.set(
        xlim=(-1.02, 1.02),
        ylim=(0, 1.2 * counts.max()),
        xticks=edges[::5],
        xlabel="margin",
        ylabel="rows",
        title=title or f"{np.mean(values <= 0):.1%} of the rows have a margin of 0 or less",
    )
    ax.locator_params("y", integer=True, steps=[1, 2, 5, 10])
    names = ["wrong or tied", "right", f"mean {values.mean():.2f}"]
    legend(ax, [*bars, mean], names, loc="upper center", ncols=3, borderaxespad=0)
    return ax
