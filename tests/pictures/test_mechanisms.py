"""The figures that lessons 09-17 draw of their mechanisms show the right numbers."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import treekit as tk
from treekit.pictures.lessons.boxes import places_of
from treekit.pictures.lessons.one_level import plot_level
from treekit.pictures.lessons.perceptron_update import plot_update
from treekit.pictures.lessons.ranked_pairs import plot_pairs
from treekit.pictures.lessons.residuals import plot_cut, plot_stages
from treekit.pictures.lessons.shared_bits import plot_shared_bits
from treekit.pictures.lessons.vote_shares import plot_leads, plot_weighted_votes
from treekit.pictures.lessons.workers import plot_election


def titles(figure):
    return [ax.get_title() for ax in figure.axes]


def test_the_coloured_pairs_add_up_to_the_auc():
    rng = np.random.default_rng(0)
    is_positive, scores = rng.random(40) < 0.3, rng.integers(6, size=40)
    cells = plot_pairs(is_positive, scores).collections[0].get_array()
    assert cells.mean() == pytest.approx(roc_auc_score(is_positive, scores))


def test_the_bars_are_as_long_as_the_entropies():
    X, y = tk.load("weather")
    widths = [bar.get_width() for bar in plot_shared_bits(X["outlook"], y).patches]
    assert widths == pytest.approx([2.271, 1.577, 0.940, 0.694, 0.247], abs=1e-3)


@pytest.mark.parametrize("cut, error", [(2.5, 1), (2, 1), (0, 26), (4, 26), (99, 26)])
def test_any_cut_has_its_mean_squared_error(cut, error):
    figure = plot_cut(np.array([1, 2, 3, 4]), np.array([0, 2, 10, 12]), cut, "x", "y")
    assert titles(figure)[1].endswith(f"error {error:.2f}")


def test_the_stages_start_from_the_mean():
    figure = plot_stages(pd.Series([1, 5]), np.array([[2, 4]]))
    heights = [[step[0, 1] for step in ax.collections[0].get_segments()] for ax in figure.axes]
    assert heights == [[3, 3], [2, 4]]


def test_the_votes_name_their_margins_and_winners():
    votes = np.array([list("ab"), list("ab"), list("bc"), list("ca")])
    assert titles(plot_leads(votes, np.array(list("aa")))) == [
        "row 0: margin 0.25",
        "row 1: margin -0.25",
    ]
    figure = plot_weighted_votes(votes[:, 0], [1, 1, 1, 3])
    assert titles(figure) == ["Majority: a wins", "Weighted: c wins"]


def test_one_update_need_not_fix_the_row():
    before, after = titles(plot_update(np.array([3, 1]), np.array([1, 0]), -1))
    assert before.endswith("3, which is wrong") and after.endswith("2, which is wrong")


def test_a_level_is_partitioned_inside_each_node():
    ax = plot_level(np.arange(4), np.array([0, 0, 1, 1]), np.array([5, 1, 2, 9]), np.array([3, 4]))
    shown = [text.get_text() for text in ax.texts if text.get_text().startswith("row ")]
    assert shown[1::2] == ["row 1", "row 0", "row 2", "row 3"]


def test_a_left_child_is_drawn_left_of_its_parent():
    tree = tk.TreeClassifier(max_leaf_nodes=7).fit(*tk.load("iris")).tree_
    across, inner = places_of(tree), ~tree.leaf
    assert (across[tree.left[inner]] < across[inner]).all()
    assert sorted(across[tree.leaf]) == list(range(7))


def test_the_election_also_shows_features_that_lost():
    ax = plot_election([["a"], ["a"], ["b"], ["c"]], ["a", "b"], "b")
    assert {"a\n2 votes", "b\n1 vote", "c\n1 vote"} <= {text.get_text() for text in ax.texts}
