import re
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import treekit as tk
from tests.columns.fixing import column, read, refusal
from treekit.columns.numbers import read_number
from treekit.columns.schema import Columns
from treekit.columns.targets import encode_classes, encode_numbers

NAN = np.nan
ORDINARY = [
    ["2", "3", "4", "5more"],
    ["0", "1", "2", "3+"],
    ["1.4", "1.6", "2.0", "electric"],
    ["A+", "A-", "B+", "B-", "AB+", "AB-", "O+", "O-"],
    ["+", "-", "0"],
    ["10-19", "20-29", "30-39", "<10", ">=40"],
    ["36 months", "60 months"],
    ["1st", "2nd", "3rd", "crew"],
    ["1.2.10", "1.3.0", "2.0.1"],
    ["C", "C++", "C#"],
    ["y", "n", "?"],
    ["1,2", "1,2,3", "2", "2,3,4"],
    ["09:00", "12:00", "15:00"],
    ["2009-10", "2010-11"],
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"],
    [f"store {i}" for i in range(40)],
    [f"{i:05d}" for i in range(990, 1030)],
    [f"{i}. {name}" for i, name in enumerate(["New England", "Middle Atlantic"] * 9)],
    [f"D{i}" for i in range(1, 15)],
    ["晴", "雨", "阴"],
    [f"{row}{seat}" for row in range(1, 20) for seat in "ABCD"],
    [f"1.{minor}.10" for minor in range(1, 20)],
    ["Average", "Good", "Poor", "Total"],
    [f"{n} Oak Rd" for n in range(600, 650)],
]


def learn_labels(y):
    return encode_classes(None, y, len(y))


def inspect(df):
    return tk.features_and_target(df, "b")


def joined(cells, message):
    """The categories after the replacement that the message gives."""
    return set(pd.Series(cells).replace(eval(re.search(r"replace\((\{.*\})\)", message)[1])))


@pytest.mark.parametrize("cells", ORDINARY, ids=lambda cells: ascii(cells[-1]))
def test_ordinary_categories_pass(cells):
    X, _ = inspect(pd.DataFrame({"a": cells * 5, "b": 1}))
    columns, values = Columns.learn(X)
    assert columns[0].categories == tuple(sorted(cells))
    assert columns.encode(X.iloc[[1]]) == values[1]


FAMILIES = [
    *ORDINARY,
    [str(n) for n in range(14)],
    [f"{n},5 kg" for n in range(14)],
    [f"{year}-{(year + 1) % 100:02}" for year in range(2000, 2020)],
    [f"{hour}:30" for hour in range(14)],
    ["2024-01-01", "2024-01-02 08:00", " 2024-01-03 ", "", None],
    ["2024-01-01T08:00Z", "2024-07-01T08:00+02:00"],
    ["2024-01-01", "2024-13-01", "01/02/2024"],
    ["red", " red", "Red", "red.", "caf\u00e9", "cafe\u0301"],
    ["1", "01", "1.0", "True", "TRUE"],
    ["", " ", "?", None],
    [1, 2.5, None],
    [True, False, None],
    [2**53, 2**53 + 1, np.inf],
    [pd.Timestamp("2024-01-01"), pd.Timestamp("2024-01-01 08:00"), None],
]


@st.composite
def columns_and_folds(draw):
    families = draw(st.lists(st.sampled_from(FAMILIES), min_size=1, max_size=2))
    cells = [cell for family in families for cell in family[:16] if draw(st.integers(0, 3))]
    column = pd.Series(cells or [None], dtype=draw(st.sampled_from([None, object, "category"])))
    rows = st.lists(st.integers(0, len(column) - 1), min_size=1, unique=True)
    return column, draw(rows), draw(rows)


@settings(max_examples=300)
@given(columns_and_folds())
def test_what_fit_accepts_is_never_refused_in_a_fold_or_on_held_out_rows(case):
    column, train, test = case
    X = column.to_frame("a")
    with warnings.catch_warnings(action="ignore"):
        if not is_refused(Columns.learn, X):
            columns, values = Columns.learn(X.iloc[train])
            assert columns.encode(X.iloc[test]).shape == (len(test), 1)
            np.testing.assert_array_equal(columns.encode(X)[train], values)
        if not is_refused(learn_labels, column):
            assert len(learn_labels(column.iloc[train])[1]) == len(train)


def is_refused(call, *arguments):
    try:
        call(*arguments)
    except (ValueError, TypeError):
        return True
    return False


@pytest.mark.parametrize("cells", [["3,5", "4"], ["1", "?", "2"], ["$1.50"], [1.5, "?", 2]])
def test_in_a_whole_table_even_a_few_numbers_as_text_are_refused(cells):
    df = pd.DataFrame({"a": cells, "b": 1})
    assert "tk.read_table" in refusal(inspect, df)
    assert column(cells).dtype == float


def test_fit_refuses_more_than_twelve_numbers_as_text():
    cells = [f"{n},5" for n in range(13)]
    assert "numbers as text" in refusal(Columns.learn, {"a": cells})
    assert Columns.learn({"a": cells[1:]})[0][0].kind == "category"


@pytest.mark.parametrize("unit", ["1", "1,", "1 ", "11,111"])
def test_a_long_run_of_digits_is_read_in_one_pass(unit):
    assert read_number(unit * 50_000 + "!") is None  # minutes, if the time were quadratic


@pytest.mark.parametrize(
    "cells", [["01/02/2024"], ["2024-02-01", "?"], [f"{h}:30" for h in range(13)]]
)
def test_dates_held_as_text_are_refused(cells):
    assert "dates or times as text" in refusal(Columns.learn, {"a": cells})


@pytest.mark.parametrize(
    "cells",
    [["New York", " New  York "], ["caf\u00e9", "cafe\u0301"], ["red", "red\u200b", "ｒｅｄ"]],
)
def test_spaces_and_unicode_form_make_no_difference_to_a_feature(cells):
    assert Columns.learn({"a": cells[::-1]})[0][0].categories == (cells[0],)
    for cell in cells:
        assert not Columns.learn({"a": [cell]})[0].encode({"a": cells}).any()
    assert joined(cells, refusal(learn_labels, cells + cells[:1])) == {cells[0]}


@pytest.mark.parametrize(
    "cells", [["red", "red", "Red", " RED"], ["m", "m", "M"], ["a", "a", "a."]]
)
def test_spellings_are_fixed_to_the_commonest(cells):
    assert joined(cells, refusal(Columns.learn, {"a": cells})) == {cells[0]}
    columns, _ = Columns.learn({"a": cells[:1], "b": 1})
    assert joined(cells[2:], refusal(columns.encode, {"a": cells[2:], "b": 1})) == {cells[0]}


@pytest.mark.parametrize("cells", [["3,5", "4,5"], ["AA", "Aa", "aa"], ["1/2/2024"]])
def test_the_category_dtype_is_taken_at_its_word(cells):
    df = pd.DataFrame({"a": pd.Categorical(cells), "b": 1})
    assert len(Columns.learn(inspect(df)[0])[0][0].categories) == len(cells)
    assert len(learn_labels(df["a"])[0]) == len(cells)


@pytest.mark.parametrize(
    ("trained", "new", "wanted"),
    [
        (["0", "1", "many"], read("a\n0\n")["a"], [0]),
        (["2", "3", "5more"], [3.0, NAN, 4], [1, NAN, 3]),
        (["007", "010"], [10], [1]),
        (pd.Categorical([1, 2]), ["2"], [1]),
        (pd.Categorical(["1", "2"]), pd.Categorical([2]), [1]),
        ([True, False], ["TRUE", "False"], [1, 0]),
        (["True", "False", "Maybe"], [True], [2]),
        (["1", "x"], ["1.0"], [2]),
        ([1.5], [" "], [NAN]),
        (pd.to_datetime(["1970-01-01"]), ["1970-01-02"], [86400e6]),
        (["1970-01-01"], pd.to_datetime(["1970-01-02"]), [86400e6]),
    ],
)
def test_cells_that_arrive_in_another_type(trained, new, wanted):
    columns, _ = Columns.learn({"a": trained})
    np.testing.assert_array_equal(columns.encode({"a": new})[:, 0], wanted)


@pytest.mark.parametrize(
    ("trained", "new"), [([True, False], "yes"), (["female", "male"], 0), (["1", "01"], 1)]
)
def test_categories_that_cannot_be_matched_are_refused(trained, new):
    assert "another type" in refusal(Columns.learn({"a": trained})[0].encode, {"a": new})


@pytest.mark.parametrize(
    ("trained", "new", "wanted"),
    [([1.5], "2", 2), ([1.5], "?", NAN)],
)
def test_text_where_a_number_was_learnt(trained, new, wanted):
    columns, _ = Columns.learn({"a": trained, "b": 1})
    assert "tk.read_table" in refusal(columns.encode, {"a": [new], "b": 1})
    np.testing.assert_equal(columns.encode({"a": column([new]), "b": 1})[0, 0], wanted)


@pytest.mark.parametrize("cells", [["+", "-"], [*map(str, range(40))], ["yes", "unknown"]])
def test_ordinary_labels_pass(cells):
    assert learn_labels(cells)[0].tolist() == sorted(cells)


def test_a_numeric_target_held_as_text():
    cells = [f"{i},5" for i in range(20)]
    for encode in (learn_labels, encode_numbers):
        assert "tk.read_table" in refusal(encode, cells)
    assert encode_numbers(column(cells))[3] == 3.5
