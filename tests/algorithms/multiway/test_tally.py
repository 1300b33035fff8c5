"""A tally holds the counts of a plain loop, however many features share it."""

import numpy as np
import pytest
from hypothesis import given

import treekit as tk
from tests.algorithms.engine.tables import assert_same_tree, tables
from treekit.algorithms.multiway import tally
from treekit.algorithms.multiway.nodes import Training


@given(tables())
def test_both_sides_of_every_cut_hold_the_weights_of_their_rows(table):
    X, y, rng = table
    data = Training.learn(np.where(rng.random(X.shape) < 0.2, np.nan, X), y)
    rows = np.unique(rng.integers(len(y), size=len(y)))
    node = data.node(rows, rng.uniform(0.1, 1, len(rows)))
    counted = tally.Tally(data, node, np.arange(X.shape[1]))

    of_class = (y[rows] == np.unique(y[rows])[:, None]) * node.weights
    x = data.values[rows]
    np.testing.assert_array_equal(counted.values, np.concatenate([np.unique(c) for c in x.T]))
    np.testing.assert_allclose(counted.missing, of_class @ np.isnan(x))
    x, highest = counted.spread(x), np.nan_to_num(counted.values, nan=np.inf)
    expected = of_class @ (x <= highest), of_class @ (x > highest)
    np.testing.assert_allclose(counted.both_sides(), expected, atol=1e-12)


@pytest.mark.parametrize("kind", [tk.ID3Classifier, tk.C45Classifier])
def test_counting_one_feature_at_a_time_changes_no_tree(monkeypatch, kind):
    X, y = tk.load("labor")
    expected = kind().fit(X, y).tree_
    monkeypatch.setattr(tally, "CELLS_AT_ONCE", 1)
    assert_same_tree(kind().fit(X, y).tree_, expected)
