import numpy as np
import pandas as pd

import treekit as tk
from tests.course.checks.helpers import fails


def test_order():
    tk.check("leaf_wise_order", list("BDAC"))
    assert fails("leaf_wise_order", list("ADBC"))


def test_running_counts():
    name = "level_running_counts"
    tk.check(name, lambda counts, node: pd.Series(counts).groupby(node).cumsum())
    assert fails(name, lambda counts, node: [1, 2])
    assert fails(name, lambda counts, node: np.cumsum(counts))
    assert fails(
        name,
        lambda c, node: [c[: i + 1].sum() - c[node == n - 1].sum() for i, n in enumerate(node)],
    )


def test_lowest_scores():
    name = "level_lowest_scores"
    tk.check(name, lambda score, node: pd.Series(score).groupby(node).idxmin())
    assert fails(name, lambda score, node: [0])
    assert fails(name, lambda s, node: pd.Series(s).groupby(node).min())
    assert fails(name, lambda s, node: [s[node == i].argmin() for i in range(node.max() + 1)])


def test_lead():
    assert fails("leaf_wise_lead_on_noise", [0.0, 0.0])
