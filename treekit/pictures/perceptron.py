"""The boundaries that a perceptron went through."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from sklearn.utils.validation import check_is_fitted

from treekit.algorithms.voting.perceptron import survival_vote
from treekit.columns.targets import as_series
from treekit.estimators.perceptron import Perceptron
from treekit.pictures.style import GREY, INK, class_colour, class_marker, legend, new_axes, picture

CELLS = 150  # along each axis
MOST_LINES = 60


@picture
def plot_perceptron(
    model: Perceptron, X: Any, y: Any, *, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """Draw rows with a perceptron's earlier boundaries, its last one and their weighted vote.

    Parameters
    ----------
    model
        A ``Perceptron`` or ``VotedPerceptron``, fitted on two features. Up to 60 of its earlier
        boundaries are drawn, evenly spread over the run.
    X, y
        The rows to draw and their labels.
    title
        By default, the number of mistakes.
    ax
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> X, y = [[0, 1], [1, 0]], ["a", "b"]
    >>> plot_perceptron(Perceptron(shuffle=False).fit(X, y), X, y).get_title()
    'Mistakes in training: 2'
    """
    if not isinstance(model, Perceptron):
        raise TypeError(f"plot_perceptron draws a perceptron, not {type(model).__name__}.")
    check_is_fitted(model)
    if model.n_features_in_ != 2:
        raise ValueError(
            f"plot_perceptron draws two features, and the model has {model.n_features_in_}. "
            "Fit it on two, such as X[['a', 'b']]."
        )
    values = model.columns_.encode(X)
    labels = as_series(y, len(values)).to_numpy()
    if not np.isin(labels, model.classes_).all():
        raise ValueError(f"y must hold only the model's classes, {model.classes_.tolist()}.")
    ax = new_axes(ax, figsize=(8.5, 5))
    points = []
    for i, label in enumerate(model.classes_):
        x0, x1 = values[labels == label].T
        points.append(ax.scatter(x0, x1, s=26, color=class_colour(i), marker=class_marker(i)))
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    corners = np.column_stack([ax.get_xlim(), ax.get_ylim()])

    earlier = model.weights_[1 : -1 : -(-model.n_mistakes_ // MOST_LINES)]
    styles: list[dict[str, Any]] = [
        {"color": GREY, "linewidth": 0.8, "alpha": 0.45, "zorder": 0},
        {"color": class_colour(4), "linewidth": 2.5, "linestyle": "--", "zorder": 3},
        {"color": INK, "linewidth": 2.5},
    ]
    for weights, style in zip([earlier, model.weights_[-1:]], styles, strict=False):
        ax.add_collection(LineCollection(list(boundaries(weights, corners)), **style))
    across, up = np.meshgrid(*np.linspace(corners[0], corners[1], CELLS).T)
    grid = np.column_stack([across.ravel(), up.ravel(), np.ones(up.size)])
    vote = survival_vote(grid, model.weights_, model.survival_).reshape(up.shape)
    if vote.min() < 0 < vote.max():
        ax.contour(across, up, vote, [0], colors=INK, linewidths=2.5)

    xlabel, ylabel = model.columns_.names
    ax.set(
        xlabel=xlabel, ylabel=ylabel, title=title or f"Mistakes in training: {model.n_mistakes_}"
    )
    keys = [*points, *(Line2D([], [], **style) for style in styles)]
    names = [*model.classes_, "earlier vectors", "last vector", "weighted vote"]
    legend(ax, keys, names, loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def boundaries(weights: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """For each vector that has a line of score 0, two points on it that span the corners' box."""
    weights = weights[weights[:, :2].any(axis=1)]
    unit = weights / np.linalg.norm(weights[:, :2], axis=1, keepdims=True)
    normal, centre = unit[:, :2], corners.mean(axis=0)
    nearest = centre - normal * (normal @ centre + unit[:, 2])[:, None]
    along = normal[:, ::-1] * [-1, 1] * np.linalg.norm(corners[1] - corners[0])
    return np.stack([nearest - along, nearest + along], axis=1)
