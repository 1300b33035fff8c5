import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import treekit as tk
from tests.columns.fixing import read, refusal
from treekit.columns.alignment import check_aligned
from treekit.columns.column import Column
from treekit.columns.schema import Columns

TABLE = pd.DataFrame({"age": [30, 40], "town": ["Oslo", "Lima"], "mass": [1.5, np.nan]})
ENCODED = [[30, 1, 1.5], [40, 0, np.nan]]


@given(arrays(float, (4, 3), elements=st.floats(allow_infinity=False)))
def test_numbers_stay_as_they_are(X):
    columns, values = Columns.learn(X)
    np.testing.assert_array_equal(values, X)
    np.testing.assert_array_equal(columns.encode(X), X)
    assert columns.names == ["x0", "x1", "x2"]


def test_numeric_columns_are_not_visited_one_by_one(monkeypatch):
    visited, encode = [], Column.encode
    monkeypatch.setattr(
        Column, "encode", lambda self, cells: visited.append(self.name) or encode(self, cells)
    )
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 2000))).assign(town="Oslo")
    Columns.learn(X)[0].encode(X)
    assert visited == ["town", "town"]


@pytest.mark.parametrize(
    "X", [TABLE, TABLE.to_dict("list"), TABLE.to_dict("records"), TABLE.to_numpy(), [*TABLE.values]]
)
def test_every_form_of_table_is_encoded_alike(X):
    np.testing.assert_array_equal(Columns.learn(X)[1], ENCODED)


@pytest.mark.parametrize("name", ["penguins", "housevotes84", "weather"])
def test_nullable_dtypes_change_nothing(name):
    columns, values = Columns.learn(pd.read_csv(tk.dataset_path(name)))
    nullable = pd.read_csv(tk.dataset_path(name), dtype_backend="numpy_nullable")
    assert Columns.learn(nullable)[0] == columns
    np.testing.assert_array_equal(columns.encode(nullable), values)


def test_columns_are_matched_by_name_after_pickling():
    columns = pickle.loads(pickle.dumps(Columns.learn(TABLE)[0]))
    np.testing.assert_array_equal(columns.encode(TABLE.iloc[:, ::-1]), ENCODED)


@pytest.mark.parametrize("df", [TABLE.assign(note=1), TABLE.rename(columns={"age": "Age "})])
def test_other_columns_get_a_fix(df):
    columns, _ = Columns.learn(TABLE)
    df = eval("df" + refusal(columns.encode, df).split("use ")[1].removesuffix("."))
    np.testing.assert_array_equal(columns.encode(df), ENCODED)


def test_missing_columns_are_named():
    columns, _ = Columns.learn(TABLE)
    assert "lacks ['age']" in refusal(columns.encode, TABLE.drop(columns="age"))
    assert "expecting 3 features" in refusal(columns.encode, [[1, 2]])


def test_reading_by_position_is_never_silent():
    with pytest.warns(UserWarning, match="by position"):
        Columns.learn(TABLE)[0].encode(TABLE.to_numpy())
    with pytest.warns(UserWarning, match="by position"):
        Columns.learn(TABLE.to_numpy())[0].encode(TABLE)


@pytest.mark.parametrize("dtype", [float, object, "string", "category"])
def test_a_column_that_was_empty_in_training_may_hold_anything(dtype):
    columns, _ = Columns.learn(TABLE.assign(note=pd.Series([np.nan] * 2, dtype=dtype)))
    assert np.isnan(columns.encode(TABLE.assign(note="late"))[:, 3]).all()


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (TABLE[:0], "0 rows"),
        ([], "0 rows"),
        (TABLE[[]], "0 columns"),
        (TABLE["age"], "double brackets"),
        ([1, 2], "Reshape"),
        ([[1, 2], [3]], "unequal lengths"),
        (TABLE[["age", "age"]], "more than one column named 'age'"),
        (TABLE.assign(mass=[1, -np.inf]), "'mass' holds infinity"),
        (np.array([[1, 2**60], [2, 2**60 + 1]]), "'x1' has distinct values"),
    ],
)
def test_bad_tables(X, cause):
    assert cause in refusal(Columns.learn, X)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (TABLE, "'town' holds categories"),
        (TABLE[["mass"]], "missing values"),
        ({"a": [True]}, "astype"),
    ],
)
def test_require_numbers(X, cause):
    columns, values = Columns.learn(X)
    assert cause in refusal(columns.require_numbers, values, "this model")


def test_ten_thousand_categories_are_learnt():
    codes = np.arange(20_000) % 10_000
    X, y = {"shop": [f"shop {code}" for code in codes]}, codes % 3 == 0
    model = tk.TreeClassifier().fit(X, y)
    assert model.get_n_leaves() == 2 and model.score(X, y) == 1


def test_dicts_are_rows():
    columns, _ = Columns.learn(TABLE)
    rows = [{"town": "Oslo", "mass": 1.5, "age": 30}, {"age": 40, "town": "Lima"}]
    np.testing.assert_array_equal(columns.encode(rows), ENCODED)
    np.testing.assert_array_equal(columns.encode(rows[0]), ENCODED[:1])
    assert "lacks ['mass']" in refusal(columns.encode, rows[1])


@pytest.mark.parametrize("library", ["polars", "pyarrow"])
def test_polars_and_arrow_tables_are_matched_by_name(library):
    module = pytest.importorskip(library)
    convert = module.from_pandas if library == "polars" else module.Table.from_pandas
    X, y = tk.load("penguins")
    X["sex"] = X["sex"].astype("category")
    wanted = tk.TreeClassifier().fit(X, y)
    model = tk.TreeClassifier().fit(convert(X), y)
    assert str(model.tree_) == str(wanted.tree_) and model.columns_[5].kind == "category"
    for fitted in (model, wanted):
        assert (fitted.predict(convert(X.iloc[:, ::-1])) == wanted.predict(X)).all()
    assert "lacks ['year']" in refusal(model.predict, convert(X.drop(columns="year")))


def test_a_saved_index_is_refused():
    df = read(TABLE.to_csv())
    assert "saved row index" in refusal(Columns.learn, df)


def test_labels_in_another_order():
    X, y = tk.load("kyphosis")
    X = X.sort_values("Age")
    message = refusal(check_aligned, X, y)
    for fix in ("y.loc[X.index]", "y.to_numpy()"):
        assert fix in message
        check_aligned(X, eval(fix))
    check_aligned(X[:50], y.loc[X.index[:50]].reset_index(drop=True))
