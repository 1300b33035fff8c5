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
