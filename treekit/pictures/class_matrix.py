"""The confusion matrix of more than two classes."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from treekit.pictures.style import INK, SMALL_SIZE, new_axes, series_colour

MOST_WITH_COUNTS = 30


def draw_class_matrix(classes: list, true: np.ndarray, called: np.ndarray, ax: Axes | None) -> Axes:
    """A row for each true class and a column for each prediction.

    Mistakes have a colour scale of their own, or the diagonal's large counts would hide them.
    """
    n = len(classes)
    counts = np.bincount(true * n + called, minlength=n * n).reshape(n, n)
    right = np.eye(n, dtype=bool)
    strength = counts / np.where(right, counts[right].max(), counts[~right].max()).clip(min=1)
    colour = np.where(right[:, :, None], to_rgb(series_colour(2)), to_rgb(series_colour(1)))
    ax = new_axes(ax, (6.5, 4.8) if n <= 12 else (10, 5.5))
    ax.imshow(1 - (0.1 * (counts > 0) + 0.7 * strength)[:, :, None] * (1 - colour), aspect="auto")

    size = min(SMALL_SIZE + 2, 250 / n)
    if n <= MOST_WITH_COUNTS:
        for row, column in np.argwhere(counts).tolist():
            count = str(counts[row, column])
            ax.text(column, row, count, ha="center", va="center", size=size, c=INK)
    names = [str(label) for label in classes]
    crowded = n * max(map(len, names)) > (45 if n <= 12 else 80)
    ax.set_xticks(range(n), names, rotation=90 if crowded else 0, size=size)
    ax.set_yticks(range(n), names, size=size)
    ax.tick_params(length=0)
    title = f"Accuracy {counts[right].sum() / len(true):.2f}"
    if counts[~right].any():
        row, column = divmod(int((counts * ~right).argmax()), n)
        title += f". The most common mistake:\n{names[row]} predicted as {names[column]}"
    ax.set(xlabel="predicted", ylabel="true label", title=title)
    return ax
