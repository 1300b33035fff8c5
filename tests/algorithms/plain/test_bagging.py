import numpy as np
import pytest

import treekit as tk


def test_each_tree_is_grown_on_a_bootstrap_sample():
    X, y = tk.load("kyphosis")
    trees = tk.bagging(X, y, n_trees=30, random_state=0)
    distinct = np.mean([len(set(tree.index)) for tree in trees]) / len(X)
    assert distinct == pytest.approx(1 - 1 / np.e, abs=0.03)
    for tree in trees:
        assert len(tree.index) == len(X)
        assert (tree.predict(X.iloc[tree.index]) == y.iloc[tree.index]).all()


def test_trees_share_the_class_list_even_when_a_sample_misses_a_class():
    trees = tk.bagging([[1], [2], [3]], ["a", "b", "c"], n_trees=10, random_state=0)
    assert any(0 in tree.value[0] for tree in trees)
    assert all(tree.classes.tolist() == ["a", "b", "c"] for tree in trees)


def test_ties_between_features_fall_at_random():
    x = np.arange(20)
    trees = tk.bagging(np.column_stack([x, x]), x > 9, n_trees=20, random_state=0)
    assert {tree.feature[0] for tree in trees} == {0, 1}


def test_features_are_drawn_at_each_node():
    trees = tk.bagging(*tk.load("iris"), n_trees=5, max_features=1, random_state=0)
    assert all(len(set(tree.feature[~tree.leaf])) > 1 for tree in trees)


def test_the_seed_decides_the_trees():
    def rules(seed):
        trees = tk.bagging(*tk.load("iris"), 2, "sqrt", splitrule="random", random_state=seed)
        return [str(tree) for tree in trees]

    assert rules(1) == rules(1) != rules(2)


def test_the_ensemble_takes_the_majority_and_beats_its_trees():
    X, y = tk.load("letter")
    trees = tk.bagging(X[:200], y[:200], n_trees=8, max_features="sqrt", random_state=0)
    votes = np.array([tree.predict(X[-300:]) for tree in trees])
    predicted = tk.predict_ensemble(trees, X[-300:])
    assert predicted.tolist() == [max(sorted(row), key=row.count) for row in votes.T.tolist()]
    assert (predicted == y[-300:]).mean() > (votes == y[-300:].to_numpy()).mean() + 0.05


def test_trees_grown_apart_can_vote_and_labels_keep_their_type():
    trees = [tk.build_tree([[0]], [label]) for label in (True, False, True)]
    assert tk.predict_ensemble(trees, [[0]]).tolist()[0] is True


def test_no_trees_is_an_error():
    with pytest.raises(ValueError, match="n_trees"):
        tk.bagging([[1]], [0], n_trees=0)
    with pytest.raises(ValueError, match="n_trees must be at most"):
        tk.bagging([[1]], [0], n_trees=10**9)
    for trees in ([], tk.build_tree([[1]], [0]), ["tree"]):
        with pytest.raises(ValueError, match="list of at least one"):
            tk.predict_ensemble(trees, [[1]])
