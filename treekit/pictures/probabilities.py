"""Whether predicted probabilities come true, and how many alarms are right."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.stats import binomtest, rankdata
from sklearn.metrics import average_precision_score, precision_recall_curve

from treekit.algorithms.metrics import encode_scores
from treekit.columns.parameters import check_integer
from treekit.pictures.style import GREY, class_marker, legend, new_axes, picture, series_colour

LINE_STYLES = ("-", "--", "-.")


@picture
def plot_calibration(
    y: ArrayLike,
    probabilities: ArrayLike | Mapping[str, ArrayLike],
    *,
    positive: Any = None,
    bins: Any = 10,
    ax: Axes | None = None,
) -> Axes:
    """Draw how often the positive class came true against its predicted probability.

    The rows are grouped by probability. Each group is a point, with a 95% Wilson interval that
    takes its rows to be independent. Use rows that the model was not fitted on.

    Parameters
    ----------
    y, positive
        The true labels, and the class that the probabilities are for.
    probabilities
        One number per row, or a dict of them by name.
    bins
        The probabilities at which one group ends and the next begins, or a number of groups of
        about equal size. Equal probabilities stay together. With a rare class most rows are near
        0, so give the edges to see the rest.

    Examples
    --------
    >>> ax = plot_calibration([0, 0, 0, 1, 0, 1], [0.1, 0.1, 0.1, 0.1, 0.9, 0.9])
    >>> ax.lines[0].get_ydata().tolist()
    [0.25, 0.5]
    """
    if np.ndim(bins) == 0:
        check_integer("bins, unless it is a list,", bins, 1)
    curves = read_curves(y, probabilities, positive)
    if any(p.min() < 0 or p.max() > 1 + 1e-9 for _, p in curves.values()):
        raise ValueError("A probability lies between 0 and 1. Use the model's predict_proba.")
    ax, lines, top = new_axes(ax, (5.8, 5.2)), [], 0.0
    for i, (is_positive, p) in enumerate(curves.values()):
        if np.ndim(bins):
            place = np.sort(bins).searchsorted(p)
        else:  # equal probabilities share their middle rank, so a common one swallows no neighbour
            place = np.linspace(1, len(p), bins + 1)[1:-1].searchsorted(rankdata(p))
        _, group, size = np.unique(place, return_inverse=True, return_counts=True)
        said, hits = np.bincount(group, p) / size, np.bincount(group, is_positive).astype(int)
        tests = map(binomtest, hits.tolist(), size.tolist())
        low, high = np.transpose([test.proportion_ci(method="wilson") for test in tests])
        lines += ax.plot(said, hits / size, color=series_colour(i), marker=class_marker(i))
        ax.vlines(said, low, high, color=series_colour(i), lw=1.2)
        top = max(top, said.max(), high.max())
    lines += ax.plot([0, 1], [0, 1], color=GREY, ls=":", zorder=1)
    legend(ax, lines, [*curves, "calibrated"], loc="upper left")
    limits, sought = (-0.03 * top, 1.05 * top), 1 if positive is None else positive
    ax.set(xlim=limits, ylim=limits, aspect="equal", title="Do the probabilities come true?")
    ax.set(xlabel=f"predicted probability of {sought}", ylabel=f"share that was {sought}")
    return ax


@picture
def plot_precision_recall(
    y: ArrayLike,
    scores: ArrayLike | Mapping[str, ArrayLike],
    *,
    positive: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw precision against recall at every threshold. The parameters are those of ``plot_roc``.

    The legend gives the average precision (AP), which is the area under the steps. Guessing has
    the share of positive rows as its precision.

    Examples
    --------
    >>> ax = plot_precision_recall([1, 0, 1, 0], [0.9, 0.7, 0.5, 0.1])
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['model: AP 0.83', 'guessing: 0.50']
    """
    curves = read_curves(y, scores, positive)
    ax, lines, names = new_axes(ax, (5.8, 5.2)), [], []
    for i, (name, (is_positive, score)) in enumerate(curves.items()):
        precision, recall, _ = precision_recall_curve(is_positive, score)
        precision[-1] = precision[-2]  # with no alarms there is no precision, so do not draw a 1
        look = LINE_STYLES[i % len(LINE_STYLES)]
        lines += ax.step(recall, precision, look, where="post", color=series_colour(i))
        names.append(f"{name}: AP {average_precision_score(is_positive, score):.2f}")
    lines.append(ax.axhline(is_positive.mean(), color=GREY, ls=":"))
    names.append(f"guessing: {is_positive.mean():.2f}")
    # The legend stays off the bottom, where a rare class puts the line for guessing.
    legend(ax, lines, names, bbox_to_anchor=(0, 0.08, 1, 0.92), frameon=True, edgecolor="none")
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal")
    ax.set(xlabel="recall", ylabel="precision", title="Nearer the top right is better")
    return ax


def read_curves(y: ArrayLike, scores: Any, positive: Any) -> dict[str, tuple[np.ndarray, ...]]:
    """For each name, whether each row is positive and its score."""
    named = scores if isinstance(scores, Mapping) else {"model": scores}
    if not named:
        raise ValueError("There is nothing to draw: the dict is empty.")
    return {name: encode_scores(y, score, positive) for name, score in named.items()}
