import datetime as dt
import warnings
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import treekit as tk
from treekit.columns.column import Column

NAN = np.nan
DAY = 86400e6


def learn(cells):
    cells = pd.Series(cells, name="a")
    column = Column.learn("a", cells)
    return column, column.encode(cells)


@pytest.mark.parametrize(
    ("cells", "kind", "wanted"),
    [
        (pd.array([2, None], dtype="Int64"), "number", [2, NAN]),
        (pd.array([2, None], dtype="UInt8"), "number", [2, NAN]),
        (pd.array([2.5, None], dtype="Float32"), "number", [2.5, NAN]),
        (np.array([1, 2.5, None, pd.NA], dtype=object), "number", [1, 2.5, NAN, NAN]),
        ([Decimal("0.5"), None], "number", [0.5, NAN]),
        (pd.arrays.SparseArray([0.0, 2.0]), "number", [0, 2]),
        ([True, False], "category", [1, 0]),
        ([True, None, False], "category", [1, NAN, 0]),
        (pd.array([True, None, False], dtype="boolean"), "category", [1, NAN, 0]),
        (pd.array(["b", None, "a"], dtype="string"), "category", [1, NAN, 0]),
        (np.array(["b", None, "a", NAN], dtype=object), "category", [1, NAN, 0, NAN]),
        (pd.Categorical([30, None, 10], categories=[10, 20, 30]), "category", [1, NAN, 0]),
        (pd.cut([1, 9], [0, 5, 10]), "ordinal", [0, 1]),
        (pd.Categorical(["S", None, "L"], [*"SML"], ordered=True), "ordinal", [0, NAN, 2]),
        (["1970-01-02", " ", None, " 1970-01-03 "], "date", [DAY, NAN, NAN, 2 * DAY]),
        (["1970-01-02T09:00+09:00", "1970-01-02 12:00:00Z"], "date", [DAY, 1.5 * DAY]),
        (["9999-12-31", "0001-01-01"], "date", [2932896 * DAY, -719162 * DAY]),
        (["9999-12-31T23:00-01:00"], "date", [2932897 * DAY]),
        (["b ", " ", "", "\u00a0a", "b"], "category", [1, NAN, NAN, 0, 1]),
        (pd.to_datetime(["1970-01-02", None]), "date", [DAY, NAN]),
        (pd.to_datetime(["1970-01-02"]).as_unit("s"), "date", [DAY]),
        (pd.to_datetime(["1970-01-02"]).as_unit("ns"), "date", [DAY]),
        ([dt.date(1970, 1, 2), None], "date", [DAY, NAN]),
        (pd.PeriodIndex(["1970-02", None], freq="M"), "date", [31 * DAY, NAN]),
        (pd.to_datetime(["1970-01-02 09:00+09:00"]), "date", [DAY]),
        (
            [pd.Timestamp("1970-01-02 09:00+09:00"), pd.Timestamp("1970-01-02 01:00+01:00"), None],
            "date",
            [DAY, DAY, NAN],
        ),
        (pd.to_timedelta(["1 day", None]), "duration", [DAY, NAN]),
        ([dt.time(12), None], "duration", [DAY / 2, NAN]),
    ],
)
def test_what_each_dtype_becomes(cells, kind, wanted):
    column, values = learn(cells)
    assert column.kind == kind
    np.testing.assert_array_equal(values, wanted)


def test_categories_are_matched_by_value_and_a_new_one_comes_last():
    column, _ = learn(["red", "red", "blue"])
    new = pd.Series(pd.Categorical(["green", "red", None], categories=["red", "green"]))
    np.testing.assert_array_equal(column.encode(new), [2, 1, NAN])


def test_booleans_may_go_missing_or_arrive_as_zero_and_one():
    column, _ = learn([True, False])
    for cells in ([True, None], pd.array([True, None], dtype="boolean"), [1.0, NAN]):
        np.testing.assert_array_equal(column.encode(pd.Series(cells)), [1, NAN])


@pytest.mark.parametrize("cells", [[1.5], ["a"], pd.to_datetime(["2024-01-01"])])
def test_a_column_of_missing_values_fits_any_kind(cells):
    assert np.isnan(learn(cells)[0].encode(pd.Series([NAN, None]))).all()


def test_one_moment_is_the_same_in_every_time_zone():
    moments = pd.Series(pd.to_datetime(["2024-07-01 12:00"]).tz_localize("Europe/Oslo"))
    column, values = learn(moments)
    assert column.encode(moments.dt.tz_convert("Asia/Tokyo")) == values
    assert column.show(values[0]) == "2024-07-01 12:00:00+02:00"
    with pytest.raises(ValueError, match="time zone in only one"):
        column.encode(moments.dt.tz_localize(None))


def test_dates_and_durations_are_shown_as_such():
    assert Column("a", "date").show(DAY) == "1970-01-02"
    assert Column("a", "duration").show(1.5 * DAY) == "1 days 12:00:00"


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_shown_number_loses_no_digit(value):
    assert float(Column("a").show(value)) == value


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ([1, np.inf], "infinity, first at position 1"),
        ([2**53, 2**53 + 1], "too close"),
        (pd.to_datetime([1, 2], unit="ns"), "too close"),
        (["2024-01-01", "2024-01-01 00:00Z"], "without a time zone"),
        ([1j], "Complex"),
        ([1, "a"], "int and str"),
        ([pd.Timestamp("2024-01-01"), pd.Timestamp("2024-01-01 00:00Z")], "without a time zone"),
    ],
)
def test_refusals_name_the_column_and_the_cause(cells, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        learn(cells)
    assert "'a'" in str(caught.value)


def test_cells_that_are_no_values():
    with pytest.raises(TypeError, match="type list"):
        learn([[1], [2]])


def test_another_kind_at_predict():
    with pytest.raises(ValueError, match="'a' held number values .* 'many'"):
        learn([1, 2])[0].encode(pd.Series(["many"]))
    with pytest.raises(ValueError, match="'a' held date values .* 'soon'"):
        learn(["2024-01-01"])[0].encode(pd.Series(["soon"]))


SIZES = pd.CategoricalDtype(["small", "medium", "large", "huge"], ordered=True)


def test_an_ordered_category_is_cut_in_its_order():
    X = pd.DataFrame({"size": ["small", "medium", "huge", None] * 3}).astype(SIZES)
    model = tk.TreeRegressor(max_depth=1).fit(X, [1, 1, 9, 9] * 3)
    assert "size > large or missing: 9" in str(model.tree_)
    assert model.predict({"size": ["huge", " small", None]}).tolist() == [9, 1, 9]
    with pytest.raises(ValueError, match="'tiny'.*no place in that order"):
        model.predict({"size": "tiny"})
    assert tk.TreeRegressor(max_depth=1).fit(X, [1, 9, 1, 1] * 3).score(X, [1, 9, 1, 1] * 3) < 1


def test_a_split_on_whole_days_prints_no_time_and_agrees_with_predict():
    model = tk.TreeClassifier().fit({"day": ["2024-01-02", "2024-01-03"]}, ["early", "late"])
    assert str(model.tree_).startswith("day <= 2024-01-02: early")
    days = {"day": ["2024-01-02 23:59", "2024-01-03"]}
    assert model.predict(days).tolist() == ["early", "late"]


@pytest.mark.parametrize(
    "cells",
    [
        [1.5, 2],
        ["b", "a"],
        pd.Series(["huge", "small"], dtype=SIZES),
        ["1960-01-02", "2024-01-03"],
        ["2024-01-02 08:00+01:00"],
        pd.to_timedelta(["1 day"]),
    ],
)
def test_decode_undoes_encode(cells):
    column, values = learn(cells)
    np.testing.assert_array_equal(column.encode(pd.Series(column.decode(values))), values)


def test_a_column_of_only_new_values_is_remarked_unless_that_is_to_be_expected():
    towns, names = learn(["Oslo", "Lima"] * 20)[0], learn([f"id{i}" for i in range(40)])[0]
    with pytest.warns(UserWarning, match="'a' holds 'OSL', 'LIM'.*Every value is new"):
        towns.encode(pd.Series(["OSL", None, "LIM"]))
    with warnings.catch_warnings(action="error"):
        towns.encode(pd.Series(["Rome"]))
        towns.encode(pd.Series(["Rome", "Rome", "Oslo"]))
        names.encode(pd.Series([f"id{i}" for i in range(40, 80)]))
