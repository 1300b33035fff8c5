import numpy as np
import pandas as pd
import pytest
from sklearn import inspection
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import treekit as tk


def test_curves_equal_scikit_learns_on_complete_numbers():
    X, y = tk.load("kyphosis")
    X = X.astype(float)
    forest = tk.ForestClassifier(10, random_state=0).fit(X, y)
    theirs = inspection.partial_dependence(forest, X, ["Number"], kind="both")
    assert np.allclose(tk.ice_curves(forest, X, "Number", positive="present"), theirs.individual[0])
    ours = tk.partial_dependence(forest, X, "Number", positive="present")
    assert np.allclose(ours, theirs.average[0]) and np.allclose(ours.index, theirs.grid_values[0])


@pytest.mark.parametrize(
    "cells",
    [
        pd.Series([1.5, 2.5, np.nan]),
        pd.Series([1, 2, None], dtype="Int64"),
        pd.Series(["a", "b", None]),
        pd.Series(["a", "b", None], dtype="category"),
        pd.Series(pd.Categorical(["low", "high", None], ["low", "high"], ordered=True)),
        pd.Series(["2024-01-01", "2024-02-01", None]),
        pd.Series([False, True, None]),
        pd.Series(pd.to_datetime(["2024-01-01", "2024-02-01", None])),
        pd.Series(pd.to_timedelta(["1h", "2h", None])),
    ],
)
def test_every_kind_of_column_with_a_missing_value(cells):
    X = pd.DataFrame({"x": cells.take([2, 1, 0] * 2).array, "other": [0, 0, 0, 1, 1, 1]})
    before = X.copy()
    model = tk.TreeRegressor().fit(X, [9, 4, 1, 29, 24, 21])
    curve = tk.partial_dependence(model, X, "x")
    assert curve.tolist() == [11, 14, 19] and curve.index.isna().tolist() == [False, False, True]
    assert X.equals(before)


def test_whole_numbers_stay_whole_and_a_common_value_does_not_fill_the_grid():
    X = pd.DataFrame({"rain": [0] * 900 + list(range(1, 101))})
    grid = tk.partial_dependence(tk.TreeRegressor().fit(X, X["rain"]), X, "rain", values=10).index
    assert grid.dtype.kind == "i" and (grid[0], grid[-1], len(grid)) == (0, 100, 10)


def test_of_many_categories_the_most_common_are_taken():
    X = pd.DataFrame({"c": list("abbbcddd")})
    model = tk.TreeRegressor().fit(X, range(8))
    assert tk.partial_dependence(model, X, "c", values=2).index.tolist() == ["b", "d"]
    assert tk.partial_dependence(model, X, "c", values=["c", "a"]).tolist() == [4, 0]


def test_a_pipeline_is_followed_in_the_raw_features_units_also_for_an_array():
    X = np.array([[0.0, 5], [10, 7], [20, 0]])
    model = make_pipeline(StandardScaler(), LinearRegression()).fit(X, 3 * X[:, 0] + X[:, 1])
    assert np.allclose(tk.partial_dependence(model, X, 0, values=[1, 2]), [7, 10])


def test_bad_input():
    X, y = tk.load("kyphosis")
    model = tk.TreeClassifier().fit(X, y)
    with pytest.raises(ValueError, match="'Start'.*not 'start'"):
        tk.ice_curves(model, X, "start", positive="present")
    with pytest.raises(ValueError, match="'present'.*positive="):
        tk.ice_curves(model, X, "Start")
    with pytest.raises(ValueError, match="values"):
        tk.ice_curves(model, X, "Start", positive="present", values=[])
