import numpy as np
import pandas as pd
from scipy.optimize import brentq

import treekit as tk
from tests.course.checks.helpers import fails


def test_five_leaf_probability():
    tk.check("five_leaf_probability", 0.3)
    assert fails("five_leaf_probability", 0.2)
    assert fails("five_leaf_probability", 0.367)


def test_lowest_brier():
    p = np.arange(101) / 100
    tk.check("lowest_brier", lambda q: np.min(q * (1 - p) ** 2 + (1 - q) * p**2))
    assert fails("lowest_brier", lambda q: 0.25)
    assert fails("lowest_brier", lambda q: q)
    assert fails("lowest_brier", lambda q: 1 - q * q - (1 - q) ** 2)


def by_pandas(positive, p, n_bins, weighted=True, right=False):
    bins = pd.cut(p, [-1, *np.linspace(0, 1, n_bins + 1)[1:-1], 2], right=right)
    groups = pd.Series(p - positive).groupby(bins, observed=True)
    return np.average(groups.mean().abs(), weights=groups.size() if weighted else None)


def without_ones(positive, p, n_bins):
    bins = [(b / n_bins <= p) & (p < (b + 1) / n_bins) for b in range(n_bins)]
    return sum(abs((p - positive)[rows].sum()) for rows in bins) / len(p)


def test_calibration_error():
    name = "calibration_error"
    tk.check(name, by_pandas)
    assert fails(name, lambda positive, p, n: 0.1)
    assert fails(name, lambda y, p, n: by_pandas(y, p, n, weighted=False))
    assert fails(name, lambda y, p, n: by_pandas(y, p, n, right=True))
    assert fails(name, lambda y, p, n: p.mean() - y.mean())
    assert fails(name, without_ones)


def test_undo_class_weight():
    def by_search(s, w):
        return brentq(lambda p: w * p / (w * p + 1 - p) - s, 0, 1)

    tk.check("undo_class_weight", by_search)
    assert fails("undo_class_weight", lambda s, w: 0.1)
    assert fails("undo_class_weight", lambda s, w: s / w)
    assert fails("undo_class_weight", lambda s, w: by_search(s, 1 / w))
