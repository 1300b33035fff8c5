"""What lesson 14 says about its results."""

import numpy as np
import pytest

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("14_margins")


def test_our_margins_are_treekits(n):
    assert [n.margin_of(n.small[:, i], n.truth[i]) for i in range(4)] == [1, 0.5, 0.25, -0.25]
    np.testing.assert_allclose(n.margins, tk.margins(n.votes, n.y_test), atol=1e-12)
    np.testing.assert_allclose(n.raw.mean(axis=0), n.margins, atol=1e-12)
    assert np.mean(n.margins < 0) <= n.error <= np.mean(n.margins <= 0)


def test_the_margins_and_the_error_settle(n):
    assert n.paths["lost"][-1] < 0 < n.paths["hard"][-1] < n.paths["easy"][-1]
    assert np.ptp([curve[200] for curve in n.by_seed.values()]) < 0.015


def test_full_trees_overfit_flipped_labels(n):
    full, limited = np.mean(n.full_trees, axis=0), np.mean(n.large_leaves, axis=0)
    assert full[0] < 0.01 and limited[0] > 0.2 and limited[1] < full[1] - 0.02


def test_the_variance_identity(n):
    assert n.margins.var() == pytest.approx(np.mean(np.corrcoef(n.raw) * n.products))
    assert n.margins.var() == pytest.approx(n.rho * n.sigma.mean() ** 2)
    assert np.corrcoef(n.raw).mean() == pytest.approx(n.rho, abs=0.005)


def test_most_of_the_bounds_looseness_is_chebyshevs(n):
    chebyshev = n.margins.var() / n.s**2
    assert 0 < n.bound - chebyshev < chebyshev - n.error and n.bound > 3 * n.error
    assert n.bound == pytest.approx(n.found.bound)


def test_out_of_bag_figures_are_close_to_the_test_rows(n):
    assert n.out_of_bag[:2] == pytest.approx(n.found[:2], abs=0.03)
    assert n.no_mask.strength > n.s + 0.15 and n.no_mask.correlation < n.rho / 2


def test_max_features_raises_both_and_is_best_in_between(n):
    assert n.means["strength"].is_monotonic_increasing
    assert n.means["correlation"].is_monotonic_increasing
    assert all(n.means[name].idxmin() not in (1, 64) for name in ("bound", "error"))
