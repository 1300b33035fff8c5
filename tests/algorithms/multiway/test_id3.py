import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mutual_info_score

import treekit as tk


def id3(X, y):
    return tk.ID3Classifier().fit(X, y).tree_


letter = st.sampled_from("pqr")


@given(st.lists(st.tuples(letter, letter, letter, st.booleans()), min_size=1, max_size=25))
def test_each_node_asks_the_most_informative_question_about_its_rows(rows):
    X = pd.DataFrame(rows, columns=["a", "b", "c", "y"])
    y = X.pop("y").to_numpy()
    tree, cells = id3(X, y), X.to_numpy(str)
    for node in range(tree.n_nodes):
        here = tree.index[tree.begin[node] : tree.end[node]]
        if tree.leaf[node]:
            assert len(set(y[here])) <= 1 or len(np.unique(cells[here], axis=0)) == 1
        else:
            gains = [mutual_info_score(x, y[here]) for x in cells[here].T]
            assert gains[tree.feature[node]] == pytest.approx(max(gains), abs=1e-9)
    leaves = tree.apply(X)[tree.index]
    assert (tree.begin[leaves] <= np.arange(len(y))).all()
    assert (np.arange(len(y)) < tree.end[leaves]).all()


@pytest.mark.parametrize("name", ["iris", "kyphosis"])
def test_on_numbers_it_is_the_binary_entropy_tree(name):
    X, y = tk.load(name)
    assert str(id3(X, y)) == str(tk.TreeClassifier(criterion="entropy").fit(X, y).tree_)


def test_an_id_column_wins():
    X, y = tk.load("weather")
    tree = id3(X.assign(day=pd.Categorical(range(14))), y)
    assert (tree.table["feature"][0], tree.n_leaves) == ("day", 14)


def test_xor_beside_a_constant_column():
    X = {"same": ["k"] * 4, "a": list("nnyy"), "b": [False, True] * 2}
    assert id3(X, [0, 1, 1, 0]).predict(X).tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("x", "y", "rule"),
    [
        (["a", "b", None], [0, 0, 1], "x is missing: 1"),
        ([1, 2, None], [0, 0, 1], "x is missing: 1"),
        ([1, 2, None], [0, 1, 1], "x > 1.5 or missing: 1"),
        ([1, 2, None], [1, 0, 1], "x <= 1.5 or missing: 1"),
    ],
)
def test_gaps_are_learnt(x, y, rule):
    tree = id3({"x": x}, y)
    assert rule in str(tree)
    assert tree.predict({"x": x}).tolist() == y


def test_a_new_category_or_gap_takes_the_heaviest_branch():
    tree = id3({"colour": ["red", "red", "blue"]}, ["warm", "warm", "cold"])
    assert tree.predict({"colour": ["green", None, "blue"]}).tolist() == ["warm", "warm", "cold"]


def test_a_chain_of_1500_leaves():
    X, y = {"x": np.arange(1500)}, np.arange(1500) % 2
    tree = pickle.loads(pickle.dumps(id3(X, y)))
    assert tree.depth.max() == 1499
    assert (tree.predict(X) == y).all()
    assert len(tree.rules().splitlines()) == 2998
    assert tk.plot_tree(tree).texts


def test_a_table_of_mostly_empty_branches_is_refused():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.integers(1000, size=(10_000, 3)), columns=list("abc")).astype("category")
    with pytest.raises(ValueError, match="limit is 1,000,000. Drop column"):
        id3(X, rng.integers(5, size=len(X)))


def test_a_column_like_an_id_is_left_out_unless_it_is_a_category():
    X, y = tk.load("weather")
    X["day"] = [f"D{i}" for i in range(1, 15)]
    for kind in (tk.ID3Classifier, tk.C45Classifier):
        with pytest.warns(UserWarning, match="'day' is left out") as caught:
            model = kind().fit(X, y)
        assert str(model.tree_) == str(kind().fit(X.drop(columns="day"), y).tree_)
        assert model.score(X, y) == 1 and caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        assert tk.ID3Classifier().fit(X.astype({"day": "category"}), y).get_n_leaves() == 14


def test_an_ordered_category_has_a_branch_for_each_level_where_c45_cuts_it():
    X = pd.DataFrame({"size": pd.cut(np.arange(40), 4, labels=["S", "M", "L", "XL"])})
    y = np.arange(40) >= 20
    lines = str(tk.ID3Classifier().fit(X, y).tree_).splitlines()
    assert [line.split(":")[0] for line in lines] == [f"size = {s}" for s in ("S", "M", "L", "XL")]
    assert str(tk.C45Classifier().fit(X, y).tree_).startswith("size <= M: False (20 rows)")
