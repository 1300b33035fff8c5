import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import treekit as tk
from treekit.columns.targets import encode_classes, encode_labels, encode_numbers, encode_weights


@given(st.lists(st.integers(-5, 5), min_size=1) | st.lists(st.sampled_from("abc"), min_size=1))
def test_labels_are_encoded_as_numpy_would(y):
    for got, wanted in zip(encode_labels(y), np.unique(y, return_inverse=True), strict=True):
        assert got.tolist() == wanted.tolist()


@pytest.mark.parametrize(
    ("y", "kind"),
    [
        ([True, False], bool),
        (pd.Series([True, False], dtype="boolean"), bool),
        (pd.Series([2, 1], dtype="Int64"), int),
        (pd.Series([2, 1], dtype="category"), int),
        (pd.Series([2.5, 1.5], dtype="category"), float),
        (pd.Series(["b", "a"], dtype="string"), str),
        (pd.Categorical(["b", "a"], categories=["unused", "b", "a"]), str),
    ],
)
def test_labels_keep_their_type(y, kind):
    classes, codes = encode_labels(y)
    assert [type(label) for label in classes.tolist()] == [kind, kind]
    assert codes.tolist() == [1, 0]


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        (None, "y is None"),
        ([], "empty"),
        ([1, 2, 3], "3 values for 2 rows"),
        (["a", np.nan], "missing .* position 1"),
        ([1, "a"], "Unknown label type"),
        ([0.5, 1], "continuous"),
        ([0, np.inf], "infinity"),
        ([[1, 2], [3, 4]], "1d array"),
    ],
)
def test_bad_labels(y, cause):
    with pytest.raises(ValueError, match=cause):
        encode_classes(None, y, 2)


def test_numbers():
    assert encode_numbers([True, False]).tolist() == [1, 0]
    assert encode_numbers(pd.Series([1, 2], dtype="Int64")).dtype == np.float64
    with pytest.raises(ValueError, match="y must hold numbers"):
        encode_numbers(["a", "b"])
    with pytest.raises(ValueError, match="infinity"):
        encode_numbers([1, np.inf])


def test_weights():
    assert encode_weights(None, 2).tolist() == [1, 1]
    assert encode_weights([0, 2], 2).tolist() == [0, 2]
    for weights, cause in [([1, -1], "negative"), ([0, 0], "zero"), (1, "one weight per row")]:
        with pytest.raises(ValueError, match=cause):
            encode_weights(weights, 2)


@pytest.mark.parametrize("y", [["a", "A"], ["a", "a "], ["?", ""], [0.5, 1.5], ["1,5", "2,5"]])
def test_formulas_take_labels_as_they_are_written(y):
    assert (tk.gini(y), tk.entropy(y), tk.information_gain(y, y)) == (0.5, 1, 1)
    assert tk.gain_table({"Unnamed: 0": y}, y)["gain"].tolist() == [1]


def test_many_numbered_classes_are_never_refused_in_a_fold():
    y = np.arange(70) % 30
    assert len(encode_classes(None, y, 70)[0]) == 30
    with pytest.warns(UserWarning, match="looks continuous"):
        assert len(encode_classes(None, y[:50], 50)[0]) == 30


def test_prices_are_refused_as_classes_unless_declared():
    y = pd.Series(np.arange(60) * 2500)
    with pytest.raises(ValueError, match="looks continuous.*ForestRegressor"):
        encode_classes(None, y, 60)
    assert len(encode_classes(None, y.astype("category"), 60)[0]) == 60
