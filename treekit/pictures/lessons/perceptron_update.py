"""Lesson 15: what one mistake does to a perceptron."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from treekit.pictures.lessons.boxes import arrow, write
from treekit.pictures.style import GREY, INK, class_colour, class_marker, picture, tint


@picture
def plot_update(w: np.ndarray, x: np.ndarray, sign: int) -> Figure:
    """A line through the origin, before and after ``sign * x`` is added to its two weights."""
    after = w + sign * x
    reach = 1.75 * np.abs([w, x, after]).max()
    grid = np.linspace(-reach, reach, 2)
    figure, axes = plt.subplots(1, 2, figsize=(10, 5), sharey=True)
    for ax, name, vector in zip(axes, ["Before", "After"], [w, after], strict=True):
        scores = vector[0] * grid + vector[1] * grid[:, None]
        shades = [tint(class_colour(i), 0.15) for i in range(2)]
        ax.contourf(grid, grid, scores, [-np.inf, 0, np.inf], colors=shades)
        ax.axline((0, 0), (-vector[1], vector[0]), color=INK, lw=1.5)
        arrow(ax, (0, 0), tuple(vector), INK, 3)
        label = "w" if vector is w else "new w"
        write(ax, 1.12 * vector[0], 1.12 * vector[1], label, weight="bold", ha="left")
        ax.scatter(*x, s=150, c=class_colour(sign > 0), marker=class_marker(sign > 0), zorder=3)
        side = "right" if vector is w else "center"  # clear of the line in both panels
        write(ax, x[0], x[1] + 0.13 * reach, f"x, with y = {sign:+d}", ha=side)
        verdict = "right" if sign * (vector @ x) > 0 else "wrong"
        ax.set(aspect="equal", xlabel="feature 0", xlim=(-reach, reach), ylim=(-reach, reach))
        ax.set_title(f"{name}: the score is {vector @ x:g}, which is {verdict}")
    arrow(axes[1], (0, 0), tuple(w), GREY, 2)
    arrow(axes[1], tuple(w), tuple(after), class_colour(4), 2.5)
    write(axes[1], w[0], w[1] - 0.07 * reach, "old w", color=GREY, ha="left")
    middle = (w + after) / 2
    write(axes[1], middle[0], middle[1], "  + y x", color=class_colour(4), ha="left", weight="bold")
    axes[0].set_ylabel("feature 1")
    figure.supxlabel("The perceptron predicts +1 on the orange side, where w points.", size=13)
    return figure
