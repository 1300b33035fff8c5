import numpy as np
from sklearn.model_selection import LeaveOneOut
from sklearn.neighbors import KNeighborsRegressor

import treekit as tk
from tests.course.checks.helpers import fails


def test_variance_gain_by_hand():
    tk.check("variance_gain_by_hand", 2 / 5 * 3 / 5 * (9 - 2) ** 2)
    assert fails("variance_gain_by_hand", 5.6)
    assert fails("variance_gain_by_hand", 12.53)


def test_tree_beyond_the_edge():
    model = tk.TreeRegressor().fit({"x": range(11)}, range(0, 33, 3))
    tk.check("tree_beyond_the_edge", model.predict({"x": [-5, 4.2, 20]}))
    assert fails("tree_beyond_the_edge", [-15, 12.6, 60])
    assert fails("tree_beyond_the_edge", [0, 12.6, 30])


def test_variance_at_every_cut():
    def by_gap_between_means(y):
        cuts = range(1, n := len(y))
        return [y.var() - i * (n - i) / n**2 * (y[:i].mean() - y[i:].mean()) ** 2 for i in cuts]

    def unweighted(y):
        return [(y[:i].var() + y[i:].var()) / 2 for i in range(1, len(y))]

    name = "variance_at_every_cut"
    tk.check(name, by_gap_between_means)
    assert fails(name, lambda y: [0.0])
    assert fails(name, unweighted)
    assert fails(name, lambda y: by_gap_between_means(np.sort(y)))


def test_nearest_neighbour_smoother():
    def from_sklearn(x, y, at, m):
        return KNeighborsRegressor(m).fit(x[:, None], y).predict(at[:, None])

    def signed(x, y, at, m):
        return [y[np.argsort(x - point)[:m]].mean() for point in at]

    name = "nearest_neighbour_smoother"
    tk.check(name, from_sklearn)
    assert fails(name, lambda x, y, at, m: [2.0, 5.5])
    assert fails(name, signed)
    assert fails(name, lambda x, y, at, m: from_sklearn(x, x, at, m))


def test_span_by_leaving_one_out():
    X, y = tk.load("mcycle")
    x, right, training = X["times"], {}, {}
    for span in (0.1, 0.2, 0.4, 0.8):
        fits = [tk.loess(x[a], y[a], x[b], span=span)[0] for a, b in LeaveOneOut().split(x)]
        right[span] = round(((y - fits) ** 2).mean() ** 0.5, 1)
        training[span] = ((y - tk.loess(x, y, span=span)) ** 2).mean() ** 0.5
    name = "span_by_leaving_one_out"
    tk.check(name, right)
    assert fails(name, training)
    assert fails(name, dict.fromkeys(right, 24))
