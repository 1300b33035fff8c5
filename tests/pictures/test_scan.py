import numpy as np
import pytest

import treekit as tk

X, Y = tk.load("kyphosis")


def test_each_feature_shows_its_rows_its_curve_and_its_best_cut():
    figure = tk.plot_threshold_scan(X, Y)
    rules = [ax.get_title().splitlines()[0] for ax in figure.axes[:3]]
    assert rules == ["Age <= 39.5", "Number <= 5.5", "Start <= 8.5"]
    assert [len(points.get_offsets()) for points in figure.axes[2].collections] == [64, 17]
    thresholds, scores = figure.axes[5].lines[0].get_data()
    x = X["Start"]
    assert np.allclose(scores, [tk.split_impurity(Y[x <= t], Y[x > t]) for t in thresholds])


def test_the_slider_draws_at_both_ends():
    slider = tk.threshold_slider(X["Start"], Y)
    first, last = (slider.draw(slider.values[end]).axes[0].get_title() for end in (0, -1))
    assert first.startswith("Start <= 1.5: 5 rows left, 76 right")
    assert last.startswith("Start <= 17.5: 80 rows left, 1 right")


def test_a_long_slider_keeps_the_best_cut():
    x = np.arange(1000)
    stops = tk.threshold_slider(x, x > 332).values
    assert len(stops) <= 20 and {0.5, 332.5, 998.5} <= set(stops)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 1], [0, 1]), "constant"),
        ((X, Y, 5), "one feature"),
        ((np.eye(5), range(5)), "Four features"),
        ((X["Age"], Y, np.nan), "threshold"),
    ],
)
def test_what_cannot_be_drawn_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        tk.plot_threshold_scan(*arguments)
