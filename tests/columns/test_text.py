import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import treekit as tk
from tests.columns.fixing import code_in, options_in, paste, read, refusal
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
]


def learn_labels(y):
    return encode_classes(None, y, len(y))


def inspect(df):
    return tk.features_and_target(df, "b")


def fixed(cells, when="", call=inspect):
    df = pd.DataFrame({"a": cells, "b": 1})
    message = refusal(call, df)
    assert "'a'" in message
    return paste(message, when, df=df)["df"]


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


@settings(max_examples=100)
@given(columns_and_folds())
def test_no_fix_crashes_or_erases_a_value(case):
    df = pd.DataFrame({"a": case[0], "b": 1})
    if is_refused(inspect, df):
        real = ~df["a"].isin(["", " ", "?", "-"]) & df["a"].notna()
        for when, _ in code_in(message := refusal(inspect, df)):
            after = paste(message, when, df=df.copy())["df"]
            assert "not needed" in when or after["a"][real].notna().all()


@pytest.mark.parametrize(
    ("cells", "when", "wanted"),
    [
        (["3,5", "4", "-0,25"], "", [3.5, 4, -0.25]),
        (["1,200", "950"], "mark is '.'", [1200, 950]),
        (["1,200", "950"], "no file", [1.2, 950]),
        (["1,200.5", "2,000,000"], "", [1200.5, 2e6]),
        (["1.200,5", "7"], "", [1200.5, 7]),
        (["1", "?", "2"], "", [1, NAN, 2]),
        (["1,5", "?", "2"], "", [1.5, NAN, 2]),
        (["1.5", "-", "2", "unknown", " "], "", [1.5, NAN, 2, NAN, NAN]),
        (["1,5", "-", "2"], "", [1.5, NAN, 2]),
        (["$1,200.50", "-$3.00"], "", [1200.5, -3]),
        (["12,5 €", "3,0 €"], "", [12.5, 3]),
        (["USD 45.50", "USD 3"], "", [45.5, 3]),
        (["Rs. 45.50", "Rs. 3"], "", [45.5, 3]),
        (["R$ 4,50", "R$ 3,25"], "", [4.5, 3.25]),
        (["45.5 m²", "60 m²"], "", [45.5, 60]),
        ([f"{n} sq ft" for n in range(20)], "", range(20)),
        (["1,45,000", "950"], "", [145000, 950]),
        (["12.5%", "7%"], "", [12.5, 7]),
        (["\N{MINUS SIGN}1.5", "2"], "", [-1.5, 2]),
        (["1e-3", "2.5", "?"], "", [0.001, 2.5, NAN]),
        ([1.5, "?", 2], "", [1.5, NAN, 2]),
        ([1.5, "2,5"], "no file", [1.5, 2.5]),
    ],
)
def test_numbers_held_as_text(cells, when, wanted):
    np.testing.assert_array_equal(Columns.learn(fixed(cells, when))[1][:, 0], wanted)


def test_fit_refuses_more_than_twelve_numbers_as_text():
    cells = [f"{n},5" for n in range(13)]
    assert "numbers as text" in refusal(Columns.learn, {"a": cells})
    assert Columns.learn({"a": cells[1:]})[0][0].kind == "category"


@pytest.mark.parametrize("others", [["A/5 21171", "PC 17599"], ["X", "Y"], ["1.2k"], ["$3M"]])
def test_numbers_among_real_values_get_no_line_that_converts_them(others):
    message = refusal(Columns.learn, {"Ticket": [*map(str, range(20)), *others]})
    assert "to_numeric" not in message and "df = df.drop(columns=['Ticket'])" in message


def test_a_word_among_numbers_can_be_declared_missing():
    text = pd.DataFrame({"a": [*range(20), "lost"], "b": "lost"}).to_csv(index=False)
    df = read(text, **options_in(refusal(Columns.learn, read(text))))
    assert df["a"].sum() == 190 and df["b"].notna().all()


@pytest.mark.parametrize("unit", ["1", "1,", "1 ", "11,111"])
def test_a_long_run_of_digits_is_read_in_one_pass(unit):
    assert read_number(unit * 50_000 + "!") is None  # minutes, if the time were quadratic


@pytest.mark.parametrize(
    ("cells", "when", "wanted"),
    [
        (["2024-02-01 08:30:00", "?"], "", "2024-02-01 08:30"),
        (["2024-02-01T08:30:00+01:00", "2024-07-01T08:30:00+02:00", "-"], "", "2024-02-01 07:30Z"),
        (["01/02/2024", "31/12/2024"], "", "2024-02-01"),
        (["2/1/24", " 12/31/24"], "", "2024-02-01"),
        (["01/02/2024", "03/04/2024"], "day", "2024-02-01"),
        (["01/02/2024", "03/04/2024"], "month", "2024-01-02"),
        (["01.02.2024 08:30", "31.12.2024 09:00"], "", "2024-02-01 08:30"),
        (["1-Feb-24", "3-May-24"], "", "2024-02-01"),
        (["February 1, 2024", "May 3, 2024"], "", "2024-02-01"),
        (["2024年2月1日", "2024年5月3日"], "", "2024-02-01"),
    ],
)
def test_dates_held_as_text(cells, when, wanted):
    df = fixed(cells, when, Columns.learn)
    assert Columns.learn(df)[0][0].kind == "date"
    assert df["a"][0] == pd.Timestamp(wanted)


@pytest.mark.parametrize(
    "pattern", ["%d.%m.%y", "%d-%m-%y", "%Y-%m", "%b %Y", "%Y %b", "%H:%M", "%I:%M:%S %p"]
)
def test_many_short_dates_and_times_come_back_in_order(pattern):
    moments = pd.date_range("2020-01-15 06:00", periods=20, freq="32D35min")
    columns, values = Columns.learn(fixed(moments.strftime(pattern).tolist()))
    assert columns[0].kind != "category" and (np.diff(values[:, 0]) > 0).all()


def test_durations_held_as_text():
    df = fixed([f"{hours}:10:00" for hours in range(30)])
    assert Columns.learn(df)[1][-1, 0] == (29 * 60 + 10) * 60e6


@pytest.mark.parametrize(
    "cells",
    [["New York", " New  York "], ["caf\u00e9", "cafe\u0301"], ["red", "red\u200b", "ｒｅｄ"]],
)
def test_spaces_and_unicode_form_make_no_difference_to_a_feature(cells):
    assert Columns.learn({"a": cells[::-1]})[0][0].categories == (cells[0],)
    for cell in cells:
        assert not Columns.learn({"a": [cell]})[0].encode({"a": cells}).any()
    assert set(paste(refusal(learn_labels, y := cells + cells[:1]), y=y)["y"]) == {cells[0]}


@pytest.mark.parametrize(
    "cells", [["red", "red", "Red", " RED"], ["m", "m", "M"], ["a", "a", "a."]]
)
def test_spellings_are_fixed_to_the_commonest(cells):
    assert set(fixed(cells, call=Columns.learn)["a"]) == {cells[0]}
    columns, _ = Columns.learn({"a": cells[:1], "b": 1})
    assert set(fixed(cells[2:], call=columns.encode)["a"]) == {cells[0]}


@pytest.mark.parametrize("cells", [["3,5", "4,5"], ["AA", "Aa", "aa"], ["1/2/2024"]])
def test_the_category_dtype_is_taken_at_its_word(cells):
    df = fixed(cells, "really are")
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
    [([1.5], "2", 2), ([1.5], "?", NAN), (pd.to_timedelta(["1s"]), "0 days 00:00:02", 2e6)],
)
def test_text_where_a_number_was_learnt(trained, new, wanted):
    columns, _ = Columns.learn({"a": trained, "b": 1})
    np.testing.assert_equal(columns.encode(fixed([new], call=columns.encode))[0, 0], wanted)


@pytest.mark.parametrize("cells", [["+", "-"], [*map(str, range(40))], ["yes", "unknown"]])
def test_ordinary_labels_pass(cells):
    assert learn_labels(cells)[0].tolist() == sorted(cells)


def test_a_numeric_target_held_as_text():
    cells = [f"{i},5" for i in range(20)]
    for encode in (learn_labels, encode_numbers):
        df = fixed(cells, call=lambda df, encode=encode: encode(df["a"]))
        assert encode_numbers(df["a"])[3] == 3.5
