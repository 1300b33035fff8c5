import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import KFold

import treekit as tk
from tests.columns.misread.mending import read, refusal, run_mend
from treekit.columns.alignment import check_aligned
from treekit.columns.schema import Columns
from treekit.columns.targets import encode_labels


@pytest.mark.parametrize(
    "X",
    [
        pd.DataFrame({"city, country": ["Oslo, Norway", "Lima, Peru"]}),
        pd.DataFrame({"mass, g": [1, 2]}),
        pd.DataFrame({"home town": ["New York", "San Jose"]}),
        pd.DataFrame({"size": ["?", "big", "small"]}, index=["A", "B", "C"]),
        pd.DataFrame({"doors": ["5more", "2", "3"]}, index=["A", "B", "C"]),
        pd.DataFrame({"a": ["a", "b"], "b": ["b", "a"]}),
        pd.DataFrame({"kind": ["kind", "cruel"], "age": [1, 2]}),
        pd.DataFrame({"town": ["Oslo", "Lima"], "2019": [1, 2], "2020": [3, 4]}),
        pd.DataFrame({"x": [1, 2], "notes": np.nan}, index=["A", "B"]),
        pd.DataFrame({"x": 2.0 ** np.array([0, *range(20)])}),
        pd.DataFrame({"x": [0] * 20 + [1, 1]}),
        pd.DataFrame({("a", "x"): [1, 2], ("a", "y"): ["u", "v"]}),
        pd.DataFrame({"0.25": [0.1, 0.3], "0.5": [0.4, 0.6]}),
        pd.DataFrame({"700.5": [0.1, 0.3], "400.5": [0.4, 0.6]}),
        pd.DataFrame({True: [1, 2], False: [3, 4]}),
        read("a,b,\nu,1,\nv,2,\n"),
        read("a, b\n1, u\n2, v\n"),
    ],
    ids=lambda X: str(X.columns[0]),
)
def test_ordinary_tables_pass(X):
    columns, values = Columns.learn(X)
    np.testing.assert_array_equal(columns.encode(X.iloc[[1], ::-1]), values[[1]])


@pytest.mark.parametrize("name", ["penguins", "labor", "housevotes84", "weather", "kyphosis"])
def test_folds_of_the_course_data_pass(name):
    X, y = tk.load(name)
    for train, test in KFold(3).split(X):
        columns, _ = Columns.learn(X.iloc[train])
        assert columns.encode(X.iloc[test]).shape == (len(test), X.shape[1])
        assert len(encode_labels(y.iloc[train])[1]) == len(train)


def test_commas_read_as_semicolons():
    text = "x,y\n1,2\n3,4\n"
    message = refusal(Columns.learn, read(text, sep=";"))
    assert run_mend(message, text=text)["df"]["y"].tolist() == [2, 4]


def test_decimal_commas_that_hide_the_separator():
    text = "x;y\n1,5;2,5\n3,5;4,5\n"
    assert "sep=';'" in refusal(Columns.learn, read(text))


def test_a_title_above_a_table_of_words():
    clean = tk.dataset_path("housevotes84").read_text(encoding="utf-8")
    text = "Votes" + "," * 16 + "\n" + clean
    message = refusal(Columns.learn, read(text).sample(frac=1, random_state=0))
    assert run_mend(message, text=text)["df"].equals(read(clean))


def test_labels_in_another_order():
    X, y = tk.load("kyphosis")
    X = X.sort_values("Age")
    message = refusal(check_aligned, X, y)
    assert run_mend(message, X=X, y=y)["y"].index.equals(X.index)
    check_aligned(X, run_mend(message, "meant", X=X, y=y)["y"])
    check_aligned(X, y.loc[X.index])
    check_aligned(X[:50], y.loc[X.index[:50]].reset_index(drop=True))
