import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

import treekit as tk

REFERENCE = Path(__file__).parents[2] / "reference"


@pytest.mark.parametrize("splitrule", [tk.splitrule_naive, "cumulative"])
@pytest.mark.parametrize("name", ["kyphosis", "iris"])
def test_the_table_equals_the_reference(name, splitrule):
    wanted = pd.read_csv(REFERENCE / f"{name}_table.csv", index_col="node")
    got = tk.build_tree(*tk.load(name), min_impurity=0.1, splitrule=splitrule).table[wanted.columns]
    got, wanted = (table.fillna({"feature": ""}) for table in (got, wanted))
    pd.testing.assert_frame_equal(got, wanted, check_dtype=False, rtol=0, atol=1e-11)


def test_the_index_equals_the_reference():
    wanted = pd.read_csv(REFERENCE / "kyphosis_index.csv")["row"].tolist()
    assert tk.build_tree(*tk.load("kyphosis"), min_impurity=0.1).index.tolist() == wanted


@given(st.integers(0, 10**6), st.sampled_from(["gini", "entropy"]), st.integers(1, 3))
def test_each_split_is_as_good_as_scikit_learns_on_the_same_rows(seed, criterion, fewest):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(6, size=(20, 3)), rng.integers(3, size=20)
    tree = tk.build_tree(X, y, criterion=criterion, min_samples_leaf=fewest)
    stump = DecisionTreeClassifier(criterion=criterion, min_samples_leaf=fewest, max_depth=1)
    for node in range(tree.n_nodes):
        rows = tree.index[tree.begin[node] : tree.end[node]]
        theirs = stump.fit(X[rows], y[rows]).tree_
        children = list(tree.children(node))
        assert len(children) == theirs.node_count - 1
        assert tree.size[children] @ tree.impurity[children] == pytest.approx(
            theirs.n_node_samples[1:] @ theirs.impurity[1:]
        )


@pytest.mark.parametrize("splitrule", ["cumulative", "random"])
def test_each_leafs_slice_holds_the_rows_that_walk_to_it(splitrule):
    X, y = tk.load("iris")
    tree = tk.build_tree(X, y, max_features=2, splitrule=splitrule, random_state=0)
    reached = tree.apply(X)
    for leaf in np.flatnonzero(tree.leaf):
        rows = tree.index[tree.begin[leaf] : tree.end[leaf]]
        assert rows.tolist() == np.flatnonzero(reached == leaf).tolist()


@pytest.mark.parametrize(
    ("X", "y", "limits", "reason"),
    [
        ([[1]], ["a"], {}, "pure"),
        ([[1], [2]], ["a", "a"], {"max_depth": 0}, "pure"),
        ([[1], [2]], ["a", "b"], {"min_impurity": 0.5, "max_depth": 0}, "min_impurity"),
        ([[1], [2]], ["a", "b"], {"max_depth": 0, "min_samples_leaf": 2}, "max_depth"),
        ([[1], [1], [1]], ["a", "b", "a"], {"min_samples_leaf": 2}, "too_few_rows"),
        ([[1, 5], [1, 5]], ["b", "a"], {}, "no_split"),
        ([[0]] * 5 + [[1]] * 10, list("bbaaabbbbaaaaaa"), {"min_gain": 1e-9}, "min_gain"),
    ],
)
def test_a_lone_root_says_why_it_stopped_and_predicts(X, y, limits, reason):
    tree = tk.build_tree(X, y, **limits)
    assert tree.table["stop"].tolist() == [reason]
    assert set(tree.predict(X)) == {"a"}


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[7, 0, 0], [7, 0, 1], [7, 1, 0], [7, 1, 1]], [False, True, True, False]),
        ([[x] for x in range(100)], [0] * 95 + [1] * 5),
        ([[1.0000000000000002], [1.0000000000000004]], ["a", "b"]),
        ([[1760000001], [1760000002]], [3, -1]),
    ],
)
def test_hard_little_tables_are_learnt_and_labels_keep_their_type(X, y):
    predicted = tk.build_tree(X, y).predict(X).tolist()
    assert predicted == y
    assert type(predicted[0]) is type(y[0])


def test_a_printed_rule_has_the_digits_that_separate_close_values():
    x = [1.0000000000000002, 1.0000000000000004]
    printed = float(str(tk.build_tree({"x": x}, ["a", "b"])).split()[2].rstrip(":"))
    assert x[0] <= printed < x[1]


def test_a_very_deep_tree_fits_predicts_prints_and_pickles():
    X = np.arange(1500)[:, None]
    y = X[:, 0] % 2
    tree = pickle.loads(pickle.dumps(tk.build_tree(X, y)))
    assert (tree.predict(X) == y).all()
    assert len(tree.rules().splitlines()) == tree.n_nodes - 1


def test_columns_are_matched_by_name():
    X, y = tk.load("kyphosis")
    assert (tk.build_tree(X, y).predict(X.iloc[:, ::-1]) == y).all()


@pytest.mark.parametrize("function", [tk.choose_split, tk.build_tree, tk.bagging])
@pytest.mark.parametrize(
    ("X", "y", "options", "message"),
    [
        ([], [], {}, "empty"),
        ([[1], [2]], [0], {}, "Unequal lengths"),
        ([[1], [np.inf]], [0, 1], {}, "infinity"),
        ({"age": [1, np.nan]}, [0, 1], {}, "'age' holds missing values"),
        ({"colour": ["red", "blue"]}, [0, 1], {}, "'colour' holds categories"),
        ([[1], [2]], ["a", None], {}, "missing"),
        ([[1], [2]], [0.5, 1.5], {}, "continuous"),
        ([[1], [2]], [0, 1], {"criterion": "giny"}, "criterion"),
        ([[1], [2]], [0, 1], {"splitrule": len}, "splitrule"),
        ([[1], [2]], [0, 1], {"max_features": 2}, "max_features"),
        ([[1], [2]], [0, 1], {"min_samples_leaf": 0}, "min_samples_leaf"),
        ([[1], [2]], [0, 1], {"random_state": "one"}, "random_state"),
    ],
)
def test_bad_input_names_its_cause(function, X, y, options, message):
    with pytest.raises(ValueError, match=message):
        function(X, y, **options)


@pytest.mark.parametrize("name", ["min_impurity", "min_gain", "max_depth"])
def test_a_negative_limit_is_refused(name):
    with pytest.raises(ValueError, match=name):
        tk.build_tree([[1], [2]], [0, 1], **{name: -1})
