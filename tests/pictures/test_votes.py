import numpy as np
import pandas as pd
import pytest

import treekit as tk


def test_the_grid_marks_wrong_votes_and_the_majority():
    ax = tk.plot_votes([list("abc"), list("bba")], list("bbc"))
    trees, majority = (mesh.get_array().tolist() for mesh in ax.collections)
    assert trees == [[1, 0, 0], [0, 0, 1]]
    assert majority == [[1, 0, 1]]  # both ties go to "a"


def test_many_trees_keep_few_labels():
    X, y = tk.load("iris")
    forest = tk.ForestClassifier(100, max_depth=1, random_state=0).fit(X, y)
    ax = tk.plot_votes(forest.votes(X), y)
    assert len(ax.get_yticks()) < 10
    np.testing.assert_array_equal(
        ax.collections[1].get_array()[0], tk.majority_rule(forest.votes(X)) != y
    )


def test_root_features_are_counted():
    X = pd.DataFrame({"a": [0, 0, 1, 1], "$b_$": [0, 1, 0, 1]})
    a, b, leaf = (tk.build_tree(X, y) for y in (X["a"], X["$b_$"], [0] * 4))
    ax = tk.plot_root_features({"one": [b, a, b, b], "two": [leaf, a]})
    ax.figure.canvas.draw()
    assert [label.get_text() for label in ax.get_yticklabels()] == ["$b_$", "a", "(no split)"]
    assert [bar.get_width() for bar in ax.patches] == [0.75, 0.25, 0, 0, 0.5, 0.5]


def test_bad_input_is_named():
    with pytest.raises(ValueError, match=r"must be \(voters, rows\)"):
        tk.plot_votes([["a"], ["b"]], ["a", "b"])
    with pytest.raises(ValueError, match="of different types"):
        tk.plot_votes([[0, 1]], ["a", "b"])
    with pytest.raises(ValueError, match=r"forest\.trees_"):
        tk.plot_root_features({"forest": tk.ForestClassifier()})
