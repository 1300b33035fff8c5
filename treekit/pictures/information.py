"""Information gain as an area."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from treekit.algorithms.multiway.information import branch_table, gain_table
from treekit.columns.schema import as_frame
from treekit.pictures.style import GREY, INK, PALE, picture

MOST_PANELS, MOST_NAMES = 4, 5


@picture
def plot_information_gain(X: Any, y: ArrayLike) -> Figure:
    """Draw each branch as a bar, as wide as its share of the rows and as tall as its entropy.

    The bars' area is the conditional entropy, and what they leave free of the area under the
    parent's entropy is the gain. There is a panel for each feature of ``X``, which may have four.

    Examples
    --------
    >>> import treekit as tk
    >>> plot_information_gain(*tk.load("weather")).axes[0].get_title()
    'outlook: gain 0.247'
    """
    gains, frame = gain_table(X, y), as_frame(X)
    if len(gains) > MOST_PANELS:
        raise ValueError(
            f"X has {len(gains)} columns, and there is room for {MOST_PANELS}. "
            "Choose some, as in X[['first', 'second']]."
        )
    figure, axes = plt.subplots(
        1, len(gains), figsize=(max(7.5, 2.85 * len(gains)), 4), sharey=True, squeeze=False
    )
    parent = gains["entropy"].iloc[0]
    for j, ax in enumerate(axes[0]):
        branches = branch_table(frame.iloc[:, j], y, algorithm="id3")
        share, entropy = branches.iloc[:, -3].to_numpy(), branches.iloc[:, -2].to_numpy()
        middle = np.cumsum(share) - share / 2
        ax.axhspan(0, parent, color=PALE, alpha=0.5, lw=0)
        ax.bar(middle, entropy, share, color=GREY, edgecolor="white")
        ax.axhline(parent, color=INK, ls="--")
        if len(branches) <= MOST_NAMES:
            ax.set_xticks(middle, [str(value) for value in branches.index], size=11)
        ax.set(xlim=(0, 1), title=f"{gains.index[j]}: gain {gains['gain'].iloc[j]:.3f}")
    axes[0, 0].set_ylabel("entropy (bits)")
    figure.supxlabel("branches, each as wide as its share of the rows")
    figure.suptitle("Gain is the area under the dashed line minus the area of the bars")
    return figure
