"""What lesson 04 says about its results."""

import numpy as np
import pytest

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("04_tree_table")


def test_the_partitions_by_hand_are_the_small_trees(n):
    assert n.small.threshold[:2].tolist() == [97.5, 7.5] and n.small.end[:4].tolist() == [
        12,
        6,
        12,
        2,
    ]
    assert n.after_node_1.tolist() == [9, 11, 1, 2, 5, 6, *n.after_root[6:]]
    assert sorted(n.small.index[:6]) == n.after_root[:6].tolist()


def test_the_loop_fills_the_engines_table(n):
    engine = tk.TreeClassifier().fit(n.X, n.y).tree_
    for column in "begin", "end", "left", "right", "threshold":
        ours = [node.get(column, np.nan) for node in n.table]
        assert np.array_equal(ours, getattr(engine, column), equal_nan=True)


def test_the_patient_answers_three_questions_and_only_the_leaf_says_present(n):
    leaf = n.walk(n.small_table, [50, 5])
    path = n.small.path_to(n.small_table.index(leaf))
    assert [n.small_table[node]["prediction"] for node in path] == ["absent"] * 3 + ["present"]
    assert leaf["end"] - leaf["begin"] == 1


def test_nonsense_is_learnt_with_more_leaves(n):
    assert (n.fooled.predict(n.X) == n.nonsense).all() and n.fooled.n_leaves > n.tree.n_leaves


def test_scikit_learn_differs_only_in_three_ties(n):
    assert all(n.same_score) and len(n.disagreements) == 3
    assert n.disagreements[0].startswith("node 19, 2 rows")
