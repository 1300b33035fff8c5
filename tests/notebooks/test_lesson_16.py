"""What lesson 16 says about its results."""

import numpy as np
import pytest

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("16_growing_fast")


def test_the_plain_tree_has_many_small_nodes_and_few_levels(n):
    assert np.median(n.sizes) < 15 and 15 < len(n.nodes_per_level) < 25 < 200 < n.plain.n_nodes


def test_the_six_rows(n):
    assert np.array_equal(n.at_once, n.by_loop)
    for node in 0, 1:
        here = n.node == node
        assert tk.splitrule_naive(n.value[here], n.label[here]).threshold == n.threshold[node]
    assert n.rows[np.argsort(n.key, kind="stable")].tolist() == [0, 4, 2, 1, 5, 3]


def test_our_grower_makes_the_plain_loops_splits(n):
    assert np.array_equal(n.final_index, n.plain.index) and n.n_splits == len(n.sizes)


def test_leaf_wise_growth_uses_its_leaves_better(n):
    level, leaf = (
        "".join(model.tree_.table.query("leaf").sort_values("begin")["prediction"])
        for model in (n.by_levels, n.by_leaves)
    )
    assert level.startswith("AA") and leaf.count("A") == 1 and "JIC" in leaf
    for measure in "training loss", "test error":
        means = n.results.pivot_table(measure, "depth", "growth")
        free, limited, levels = means.to_numpy().T
        assert (free <= limited + 0.001).all() and (limited < levels).all()
