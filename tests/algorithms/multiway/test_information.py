import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mutual_info_score

import treekit as tk

pairs = st.lists(st.tuples(st.sampled_from("abcd"), st.integers(0, 2)), min_size=1, max_size=30)


@pytest.mark.parametrize(
    ("feature", "gain", "split", "ratio"),
    [
        ("outlook", 0.2467, 1.5774, 0.1564),
        ("temperature", 0.0292, 1.5567, 0.0188),
        ("humidity", 0.1518, 1.0000, 0.1518),
        ("windy", 0.0481, 0.9852, 0.0488),
    ],
)
def test_weather_figures(feature, gain, split, ratio):
    X, y = tk.load("weather")
    x = X[feature]
    wanted = pytest.approx([0.9403, gain, split, ratio], abs=5e-5)
    found = [tk.entropy(y), tk.information_gain(x, y), tk.split_information(x), tk.gain_ratio(x, y)]
    assert found == wanted
    row = tk.gain_table(X, y).loc[feature]
    assert row[["entropy", "gain", "split information", "gain ratio"]].tolist() == wanted


@given(pairs)
def test_gain_is_mutual_information_and_the_chain_rule_holds(rows):
    x, y = map(list, zip(*rows, strict=True))
    gain, left = tk.information_gain(x, y), tk.conditional_entropy(y, given=x)
    assert gain >= 0
    assert gain == pytest.approx(mutual_info_score(x, y) / np.log(2), abs=1e-9)
    assert left == pytest.approx(tk.entropy(y) - gain, abs=1e-9)
    assert tk.joint_entropy(x, y) == pytest.approx(tk.entropy(x) + left)
    assert tk.branch_table(x, y)["share * entropy"].sum() == pytest.approx(left)


def test_branch_table_counts_like_pandas():
    X, y = tk.load("weather")
    table = tk.branch_table(X["outlook"], y)
    assert table[["no", "yes"]].to_dict() == pd.crosstab(X["outlook"], y).to_dict()


@pytest.mark.parametrize("x", [["a", "a", None, None], [1.5, 1.5, np.nan, np.nan]])
def test_a_gap_is_one_more_value(x):
    y = [0, 0, 1, 1]
    assert tk.information_gain(x, y) == tk.split_information(x) == 1
    assert tk.branch_table(x, y).index.isna().tolist() == [False, True]


def test_a_constant_feature_scores_nothing():
    assert tk.gain_ratio(["a", "a"], [0, 1]) == 0


def test_a_class_may_share_its_name_with_a_column_of_the_working():
    assert tk.branch_table(["a", "a"], ["entropy", "share"]).iloc[0].tolist() == [1, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [([], [], "empty"), (["a"], [0, 1], "Unequal"), ([["a"], ["b"]], [0, 1], "gain_table")],
)
def test_bad_input(x, y, message):
    with pytest.raises(ValueError, match=message):
        tk.information_gain(x, y)


# From Zhou Zhihua's watermelon tables 3.0 and 2.0α. The first eight melons are good.
DENSITY = (
    np.array([697, 774, 634, 608, 556, 403, 481, 437, 666, 243, 245, 343, 639, 657, 360, 593, 719])
    / 1000
)
COLOUR = [None if letter == "-" else letter for letter in "-ddg-gdddgpp-pdpg"]
GOOD = np.arange(17) < 8


def test_a_number_is_cut_as_in_zhous_book():
    row = tk.gain_table({"density": DENSITY}, GOOD).iloc[0]
    assert row[["branches", "threshold", "gain"]].tolist() == pytest.approx(
        [2, 0.3815, 0.262], abs=5e-4
    )
    assert tk.information_gain(DENSITY, GOOD, algorithm="id3") == row["gain"]
    assert tk.branch_table(DENSITY, GOOD, algorithm="id3")[True].tolist() == [0, 8]
    assert tk.gain_table({"density": DENSITY}, GOOD, algorithm=None)["branches"].tolist() == [17]
    c45 = tk.information_gain(DENSITY, GOOD, algorithm="c45")
    assert c45 == pytest.approx(row["gain"] - np.log2(14) / 17)  # 14 cuts leave two rows a side


def test_c45_scales_the_known_rows_gain_as_in_zhous_book():
    row = tk.gain_table({"colour": COLOUR}, GOOD, algorithm="c45").iloc[0]
    assert row[["known share", "gain"]].tolist() == pytest.approx([14 / 17, 0.252], abs=5e-4)


@pytest.mark.parametrize("name", ["labor", "penguins", "weather_numeric", "housevotes84"])
def test_the_table_shows_the_split_that_each_tree_makes(name):
    X, y = tk.load(name)
    table = tk.gain_table(X, y)
    assert table["gain"].argmax() == tk.ID3Classifier().fit(X, y).tree_.feature[0]
    for algorithm, model in {"id3": tk.ID3Classifier(), "c45": tk.C45Classifier(False)}.items():
        tree = model.fit(X, y).tree_
        row = tk.gain_table(X, y, algorithm=algorithm).iloc[tree.feature[0]]
        assert row.get("threshold", np.nan) == pytest.approx(tree.threshold[0], nan_ok=True)
    offers = tk.gain_table(X, y, algorithm="c45").query("gain > 0")
    best = offers[offers["gain"] >= offers["gain"].mean() - 0.001]["gain ratio"].idxmax()
    assert best == X.columns[tree.feature[0]]
