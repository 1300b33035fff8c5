"""The diagrams that only lessons 00-08 use show what really happened."""

import numpy as np
import pytest

import treekit as tk
from treekit.pictures.lessons import arrays, first_tree, pruning, sampling


def words(ax):
    return [text.get_text() for text in ax.texts if text.get_text()]


def arrows(ax):
    return [(text.xyann[0], text.xy[0]) for text in ax.texts if not text.get_text()]


def test_a_masks_arrows_lead_from_each_true_to_its_new_place():
    ax = arrays.plot_mask(np.array(list("abc")), np.array([False, True, True]), ("y", "m"))
    assert arrows(ax) == [(1, 0), (2, 1)] and words(ax)[-3:] == ["b", "c", "y[m]"]


def test_a_partitions_arrows_stay_inside_the_slice():
    ax = arrays.plot_partition(np.array([3, 0, 1, 2]), np.array([3, 2, 0, 1]), 1, 2, 4, "x <= 1")
    assert arrows(ax) == [(1, 2), (2, 3), (3, 1)] and "no: index[2:4]" in words(ax)


def test_each_child_of_the_first_tree_takes_its_own_vote():
    ax = first_tree.plot_first_tree("?", np.array(list("bba")), np.array(list("a")))
    assert words(ax)[1:6] == [
        "predict b",
        "wrong for 1 of 3",
        "yes",
        "predict a",
        "wrong for 0 of 1",
    ]


def test_the_weakest_prices_are_the_pruning_paths():
    tree = tk.build_tree(*tk.load("kyphosis"))
    weakest = [min(prices.values()) for _, prices in pruning.pruning_steps(tree)[:-1]]
    path = tk.pruning_path(tree, cost="misclassification")
    assert np.unique(np.round(weakest, 9)) == pytest.approx(path["alpha"][1:].tolist(), abs=1e-8)
    slider = pruning.pruning_slider(tree)
    assert slider.draw(slider.values[-1]).get_title() == "1 leaf, 17 of 81 rows wrong"


def test_a_bootstrap_counts_its_draws():
    ax = sampling.plot_bootstrap(np.array([2, 0, 2]))
    assert words(ax)[-3:] == ["1×", "left out", "2×"] and arrows(ax) == [(0, 0), (2, 1), (2, 2)]


def test_each_node_shows_m_drawn_features():
    X, y = (part.to_numpy()[:200] for part in tk.load("letter"))
    ax = sampling.plot_draws(X, y, m=4, seed=0)
    drawn = [sum(cell.get_facecolor() != (1, 1, 1, 1) for cell in bars) for bars in ax.containers]
    assert len(drawn) > 2 and set(drawn) == {4}
