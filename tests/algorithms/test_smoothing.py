from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import treekit as tk
from treekit.algorithms.smoothing import local_line, local_weights

R = pd.read_csv(Path(__file__).parents[1] / "reference" / "environmental_smooth.csv")
X, Y = R["temperature"], R["ozone"]


@pytest.mark.parametrize(("column", "options"), [("lowess", {}), ("loess", {"span": 0.5})])
def test_loess_equals_r(column, options):
    np.testing.assert_allclose(tk.loess(X, Y, **options), R[column], rtol=0, atol=1e-8)


@given(st.integers(0, 10**6), st.integers(5, 30), st.floats(-0.2, 1.2))
def test_loess_is_a_weighted_polyfit(seed, neighbours, point):
    x, y = np.random.default_rng(seed).random((2, 30))
    distance = np.abs(x - point)
    weights = np.clip(1 - (distance / np.sort(distance)[neighbours - 1]) ** 3, 0, None) ** 3
    wanted = np.polyval(np.polyfit(x, y, 1, w=np.sqrt(weights)), point)
    assert tk.loess(x, y, point, span=neighbours / 30) == pytest.approx([wanted], abs=1e-7)


def test_large_offsets_lose_nothing():
    np.testing.assert_allclose(tk.loess(X + 1e12, Y + 1e6) - 1e6, R["lowess"], rtol=0, atol=1e-8)


def test_neighbours_that_are_all_at_the_point_give_their_mean():
    assert tk.loess([1, 1, 1, 5, 5, 5], [1, 2, 6, 0, 0, 3], span=0.5) == pytest.approx(
        [3, 3, 3, 1, 1, 1]
    )


def test_a_span_that_is_too_small():
    with pytest.raises(ValueError, match="span=0.01 is too small.*at least 0.028"):
        tk.loess(X, Y, span=0.01)
    with pytest.raises(ValueError, match="too small.*around x = 2"):
        tk.loess([1, 1, 1, 5, 5, 5], range(6), at=[2], span=0.7)
    with pytest.raises(ValueError, match="more rows"):
        tk.loess([1, 2], [1, 2], span=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"span": 1.5}, "span must be"),
        ({"y": Y[:5]}, "Unequal lengths"),
        ({"x": X.where(X > 60)}, "missing"),
        ({"at": [np.inf]}, "infinity"),
        ({"x": X.sort_values()}, "different orders"),
    ],
)
def test_bad_input(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        tk.loess(**{"x": X, "y": Y} | arguments)


def test_each_curve_comes_from_a_bootstrap_sample_of_whole_rows():
    def distinct_share(x, y, at):
        assert len(x) == 200 and (y == -x).all()
        return [len(set(x)) / 200]

    x = np.arange(200)
    curves = tk.bag_smoother(distinct_share, x, -x, [0], random_state=0)
    assert curves.shape == (100, 1)
    assert curves.mean() == pytest.approx(1 - 1 / np.e, abs=0.01)


def test_bagged_means_scatter_by_the_standard_error():
    means = tk.bag_smoother(lambda x, y, at: [y.mean()], X, Y, 0, n_curves=500, random_state=0)
    assert means.std() == pytest.approx(Y.sem(), rel=0.15)


def test_a_seed_repeats_the_curves():
    a, b, c = (tk.bag_smoother(tk.loess, X, Y, [70], n_curves=3, random_state=s) for s in (1, 1, 2))
    assert (a == b).all() and (a != c).all()


def test_bad_smoothers():
    with pytest.raises(ValueError, match="must be a function"):
        tk.bag_smoother(tk.TreeRegressor(), X, Y)
    with pytest.raises(ValueError, match="curve has 111 values for 2"):
        tk.bag_smoother(lambda x, y, at: y, X, Y, [60, 70])
    with pytest.raises(ValueError, match="n_curves"):
        tk.bag_smoother(tk.loess, X, Y, n_curves=0)


@given(st.integers(0, 1000), st.sampled_from([0.4, 0.7, 1]))
def test_the_sorted_window_holds_the_neighbours_among_tied_values(seed, span):
    rng = np.random.default_rng(seed)
    x, y = rng.permutation(np.arange(45) // 3) / 10, rng.normal(size=45)
    at = np.arange(-2, 31) / 20
    every_row = [local_line(x, y, point, local_weights(x, point, span))[0] for point in at]
    assert tk.loess(x, y, at, span=span) == pytest.approx(every_row)
