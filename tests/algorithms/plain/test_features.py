import numpy as np
import pytest

import treekit as tk


def test_the_feature_is_a_name_for_a_frame_and_a_position_for_an_array():
    X, y = tk.load("kyphosis")
    assert tk.choose_split(X, y) == ("Start", pytest.approx(tk.splitrule_naive(X["Start"], y)))
    assert tk.choose_split(X.to_numpy(), y)[0] == 2


def test_the_first_feature_wins_a_tie():
    X, y = tk.load("iris")
    assert tk.choose_split(X, y)[0] == "petallength"
    assert tk.choose_split(X.iloc[:, ::-1], y)[0] == "petalwidth"


def test_constant_features_have_no_split():
    assert tk.choose_split(np.ones((4, 2)), [0, 1, 0, 1]) is None


def test_one_drawn_feature_can_be_any_of_them():
    X, y = tk.load("kyphosis")
    assert {tk.choose_split(X, y, max_features=1, random_state=s)[0] for s in range(30)} == set(X)


@pytest.mark.parametrize("seed", range(5))
def test_other_features_are_tried_when_the_drawn_ones_have_no_cut(seed):
    X = np.zeros((4, 9))
    X[:, 5] = range(4)
    assert tk.choose_split(X, [0, 0, 1, 1], max_features=2, random_state=seed) == (5, (1.5, 0))
