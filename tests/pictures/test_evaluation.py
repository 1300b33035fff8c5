import numpy as np
import pytest
from matplotlib.colors import to_hex

import treekit as tk
from treekit.pictures.style import class_colour

Y = ["ill", "ill", "ill", "well", "well", "well", "well"]
SCORES = [0.9, 0.5, 0.2, 0.5, 0.3, 0.1, 0.1]


def counts_shown(ax):
    """TP, FN, FP and TN, as they are written in the matrix."""
    return [int(text.get_text()) for text in ax.texts[::2]]


def test_confusion_matrix_puts_true_labels_in_rows():
    ax = tk.plot_confusion(Y, ["ill"] + ["well"] * 6, positive="ill")
    assert counts_shown(ax) == [1, 2, 0, 4]
    assert [text.get_position()[0] for text in ax.texts[::2]] == [0, 1, 0, 1]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["ill", "well"]


def test_labels_show_as_typed():
    ax = tk.plot_confusion(["$a_$", "b", "c"], ["b", "b", "c"], positive="$a_$")
    ax.figure.canvas.draw()
    assert [label.get_text() for label in ax.get_xticklabels()] == ["$a_$", "not $a_$"]
    assert "precision undefined" in ax.get_title()


def test_roc_plot_draws_each_curve():
    ax = tk.plot_roc(Y, {"_model": SCORES, "constant": [1] * 7}, positive="ill")
    curve = tk.roc_curve(Y, SCORES, positive="ill")
    np.testing.assert_array_equal(ax.lines[0].get_xydata(), curve[["false_alarm_rate", "recall"]])
    names = [text.get_text() for text in ax.get_legend().get_texts()]
    assert names == ["_model: AUC 0.79", "constant: AUC 0.50"]


@pytest.mark.parametrize(
    ("position", "counts", "point"),
    [(0, [3, 0, 4, 0], [1, 1]), (3, [2, 1, 1, 3], [1 / 4, 2 / 3]), (-1, [0, 3, 0, 4], [0, 0])],
)
def test_slider_at_both_ends_and_between(position, counts, point):
    slider = tk.roc_slider(Y, SCORES, positive="ill")
    figure = slider.draw(slider.values[position])
    figure.canvas.draw()
    dots, matrix, roc = figure.axes
    assert counts_shown(matrix) == counts
    assert roc.lines[2].get_xydata().tolist() == [point]
    assert to_hex(dots.collections[0].get_facecolor()[0]) == class_colour(0).lower()


def test_slider_thins_many_scores_and_keeps_both_ends():
    values = tk.roc_slider(np.arange(1000) % 2, np.arange(1000)).values
    assert (len(values), values[0], values[-1]) == (13, 0, np.inf)
