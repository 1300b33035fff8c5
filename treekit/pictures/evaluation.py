"""The confusion matrix, the ROC curve, and a slider that ties them to the threshold."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from treekit.algorithms.metrics import (
    Confusion,
    confusion_counts,
    count_alarms,
    encode_scores,
    encode_together,
    roc_auc,
    roc_curve,
)
from treekit.columns.targets import encode_labels
from treekit.pictures.class_matrix import draw_class_matrix
from treekit.pictures.curves import LINE_STYLES
from treekit.pictures.slider import Slider
from treekit.pictures.style import (
    GREY,
    INK,
    LABEL_SIZE,
    PALE,
    class_colour,
    legend,
    new_axes,
    picture,
    series_colour,
    tint,
)

MOST_THRESHOLDS = 12

# The name and colour of the positive rows, then of the negative rows.
Sides = list[tuple[str, str]]


@picture
def plot_confusion(
    y: ArrayLike, predicted: ArrayLike, *, positive: Any = None, ax: Axes | None = None
) -> Axes:
    """Draw the four confusion counts. The parameters are those of ``confusion_counts``.

    With more than two classes and no ``positive``, it draws a row and a column for every class.

    Examples
    --------
    >>> plot_confusion([1, 1, 0, 0], [1, 0, 0, 0]).get_title()
    'Recall 0.50, false-alarm rate 0.00\\nAccuracy 0.75, precision 1.00'
    """
    classes, true, called = encode_together(y, predicted)
    if positive is None and len(classes) > 2:
        return draw_class_matrix(classes, true, called, ax)
    counts = confusion_counts(y, predicted, positive=positive)
    return draw_confusion(new_axes(ax, (5.6, 4.4)), counts, name_sides(y, positive))


@picture
def plot_roc(
    y: ArrayLike,
    scores: ArrayLike | Mapping[str, ArrayLike],
    *,
    positive: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a ROC curve, or several from a dict of named scores. See ``roc_curve``.

    Examples
    --------
    >>> plot_roc([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1]).get_title()
    'The area under the ROC curve is 0.88'
    """
    ax = new_axes(ax, (5.6, 5.3))
    if isinstance(scores, Mapping):
        lines, names = [], []
        for i, (name, score) in enumerate(scores.items()):
            curve = roc_curve(y, score, positive=positive)
            look = LINE_STYLES[i % len(LINE_STYLES)]
            lines += ax.plot(curve["false_alarm_rate"], curve["recall"], look, c=series_colour(i))
            names.append(f"{name}: AUC {roc_auc(y, score, positive=positive):.2f}")
        legend(ax, lines, names, loc="lower right")
        ax.set_title("Nearer the top left is better")
    else:
        curve = roc_curve(y, scores, positive=positive)
        ax.plot(curve["false_alarm_rate"], curve["recall"], color=INK)
        ax.fill_between(curve["false_alarm_rate"], curve["recall"], color=PALE, alpha=0.6)
        ax.set_title(f"The area under the ROC curve is {roc_auc(y, scores, positive=positive):.2f}")
    return frame_roc(ax)


def roc_slider(y: ArrayLike, scores: ArrayLike, *, positive: Any = None) -> Slider:
    """Move the threshold, and watch the confusion matrix change and a point trace the ROC curve.

    The slider stops at every distinct score (at 12 of them, if there are more), and at infinity,
    where no row raises an alarm. The parameters are those of ``roc_curve``.

    Examples
    --------
    >>> roc_slider([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1]).values
    [0.1, 0.5, 0.9, inf]
    """
    is_positive, score = encode_scores(y, scores, positive)
    sides, curve = name_sides(y, positive), roc_curve(is_positive, score)

    def draw(threshold: float) -> Figure:
        figure, (first, second, third) = plt.subplots(1, 3, figsize=(11.5, 4.1))
        counts = count_alarms(is_positive, score >= threshold)
        draw_scores(first, is_positive, score, threshold, sides)
        draw_confusion(second, counts, sides)
        traced = curve[curve["threshold"] >= threshold]
        third.plot(curve["false_alarm_rate"], curve["recall"], color=tint(GREY, 0.5))
        third.plot(traced["false_alarm_rate"], traced["recall"], color=INK)
        third.plot(counts.false_alarm_rate, counts.recall, "o", color=INK, ms=11, clip_on=False)
        frame_roc(third).set_title("Lowering the threshold\ntraces the ROC curve")
        return figure

    values = curve["threshold"].to_numpy()[::-1]
    if len(values) > MOST_THRESHOLDS + 1:
        values = values[np.linspace(0, len(values) - 1, MOST_THRESHOLDS + 1).round().astype(int)]
    start = values[np.searchsorted(values, score.min() / 2 + score.max() / 2)]
    digits = next(n for n in range(3, 18) if len({f"{v:.{n}g}" for v in values}) == len(values))
    texts = {v: f"{v:.{digits}g}" for v in values} | {np.inf: "above every score"}
    return Slider(draw, values.tolist(), "threshold", float(start), show=texts.__getitem__)


def name_sides(y: ArrayLike, positive: Any) -> Sides:
    """Name and colour the two sides. Several negative classes share one name and grey."""
    classes = encode_labels(y)[0].tolist()
    sought = 1 if positive is None else positive
    named = [(str(label), class_colour(i)) for i, label in enumerate(classes)]
    found = named.pop(classes.index(sought)) if sought in classes else (str(sought), GREY)
    return [found, named[0] if len(named) == 1 else (f"not {found[0]}", GREY)]


def draw_confusion(ax: Axes, counts: Confusion, sides: Sides) -> Axes:
    """A row for each true side, in its colour, and a column for each prediction."""
    cells = [
        [("TP: found", counts.tp), ("FN: missed", counts.fn)],
        [("FP: false alarm", counts.fp), ("TN: cleared", counts.tn)],
    ]
    for row, (_, colour) in enumerate(sides):
        for column, (name, count) in enumerate(cells[row]):
            share = count / max(1, sum(n for _, n in cells[row]))
            ground = tint(colour, 0.08 + 0.52 * share)
            ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, fc=ground, ec="white", lw=3))
            ax.text(column, row - 0.1, f"{count:,}", ha="center", va="center", size=24, color=INK)
            ax.text(column, row + 0.22, name, ha="center", va="center", size=LABEL_SIZE, color=INK)
    names = [name for name, _ in sides]
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xlabel="predicted", ylabel="true label")
    ax.set_xticks([0, 1], names)
    ax.set_yticks([0, 1], names, rotation=90, va="center")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    rates = counts.recall, counts.false_alarm_rate, counts.accuracy, counts.precision
    title = "Recall {}, false-alarm rate {}\nAccuracy {}, precision {}"
    ax.set_title(title.format(*("undefined" if np.isnan(r) else f"{r:.2f}" for r in rates)))
    return ax


def draw_scores(
    ax: Axes, is_positive: np.ndarray, score: np.ndarray, threshold: float, sides: Sides
) -> None:
    """A dot for each row at its score, spread upwards so that equal scores stay apart."""
    margin = 0.05 * (np.ptp(score) or 1)
    edge = score.max() + margin
    for row, (rows, (_, colour)) in enumerate(zip([is_positive, ~is_positive], sides, strict=True)):
        x = np.sort(score[rows])
        spread = (np.arange(len(x)) * 0.618 + 0.5) % 1 - 0.5  # the golden ratio spreads evenly
        ax.scatter(x, row + 0.75 * spread, color=colour, s=45 if len(score) < 300 else 10, zorder=2)
    ax.axvspan(min(threshold, edge), edge, color=PALE, alpha=0.6, lw=0)
    ax.axvline(min(threshold, edge), color=INK)
    ax.set(xlim=(score.min() - margin, edge), ylim=(1.5, -0.5), xlabel="score", ylabel="true label")
    ax.set_yticks([0, 1], [name for name, _ in sides], rotation=90, va="center")
    rule = f"a score of {threshold:.3g} or more" if np.isfinite(threshold) else "no row at all"
    ax.set_title(f"Raise the alarm for\n{rule}")


def frame_roc(ax: Axes) -> Axes:
    """The unit square, with the diagonal that guessing gives."""
    ax.plot([0, 1], [0, 1], color=GREY, ls=":", lw=1.5, zorder=1)
    ax.text(0.54, 0.46, "guessing", color=GREY, rotation=45, ha="center", va="center")
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal")
    ax.set(xlabel="false-alarm rate (FPR)", ylabel="recall (TPR)")
    return ax
