import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from sklearn.metrics import average_precision_score

import treekit as tk

RNG = np.random.default_rng(0)
P = RNG.random(500) ** 3
Y = np.where(RNG.random(500) < P, "ill", "well")


def test_calibration_points_equal_scikit_learns_and_lie_in_their_intervals():
    ax = tk.plot_calibration(Y, {"_a": P, "b": P.round()}, positive="ill")
    for line, bars, p in zip(ax.lines, ax.collections, [P, P.round()], strict=False):
        share, said = calibration_curve(Y, p, pos_label="ill", n_bins=10, strategy="quantile")
        assert np.allclose(line.get_xydata(), np.column_stack([said, share]))
        low, high = np.array(bars.get_segments())[:, :, 1].T
        assert np.all((low <= share) & (share <= high) & (low < high))
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["_a", "b", "calibrated"]


def test_given_edges_equal_scikit_learns_bins_of_equal_width():
    ax = tk.plot_calibration(Y, P, positive="ill", bins=[0.25, 0.5, 0.75])
    assert np.allclose(
        ax.lines[0].get_ydata(),
        calibration_curve(Y, P, pos_label="ill", n_bins=4, strategy="uniform")[0],
    )


def test_the_area_under_the_steps_is_the_average_precision():
    recall, precision = tk.plot_precision_recall(Y, P, positive="ill").lines[0].get_xydata().T
    area = -np.sum(np.diff(recall) * precision[:-1])
    assert area == pytest.approx(average_precision_score(Y, P, pos_label="ill"))


def test_bad_input():
    with pytest.raises(ValueError, match="between 0 and 1"):
        tk.plot_calibration(Y, 100 * P, positive="ill")
    with pytest.raises(ValueError, match="positive"):
        tk.plot_precision_recall(Y, P)
    with pytest.raises(ValueError, match="nothing to draw"):
        tk.plot_calibration(Y, {}, positive="ill")


@pytest.mark.parametrize("sizes", [(8, 92), (92, 8), (1, 99), (48, 4, 48)])
def test_a_common_probability_swallows_no_other(sizes):
    said = np.linspace(0.1, 0.99, len(sizes))
    ax = tk.plot_calibration(np.arange(100) % 2, said.repeat(sizes))
    assert ax.lines[0].get_xdata() == pytest.approx(said)
