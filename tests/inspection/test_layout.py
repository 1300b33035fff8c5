import numpy as np
import pandas as pd
import pytest

import treekit as tk
from tests.columns.fixing import options_in, read, refusal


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
        pd.DataFrame({"0.5": [0.1, 0.6], "0.1": [0.4, 0.2]}),
        pd.DataFrame({"grade": ["Good", "Average", "Poor"] * 5 + ["Average"]}),
        pd.DataFrame({True: [1, 2], False: [3, 4]}),
        read("a,b,\nu,1,\nv,2,\n"),
        read("a, b\n1, u\n2, v\n"),
    ],
    ids=lambda X: str(X.columns[0]),
)
def test_ordinary_tables_pass(X):
    df = X.copy()
    df[("target", "") if X.columns.nlevels > 1 else "target"] = np.arange(len(X)) % 2
    features, y = tk.features_and_target(df, df.columns[-1])
    assert features.equals(X.drop(columns="Unnamed: 2", errors="ignore"))
    assert tk.TreeClassifier().fit(features, y).predict(features.iloc[[1], ::-1]).shape == (1,)


@pytest.mark.parametrize(
    ("text", "options", "wanted"),
    [
        ("x,y\n1,2\n3,4\n", {"sep": ";"}, {"sep": ","}),
        ("x;y\n1,5;2,5\n3,5;4,5\n", {}, {"sep": ";"}),
        ("mass, g;y\n1;2\n3;4\n", {}, {"sep": ";"}),
        ("a;b\n1;2\n", {}, {"sep": ";"}),
        ("Votes,,\nx,z,y\nu,v,w\n", {}, {"header": 1}),
        ("y,,\nx,z,y\nu,v,w\n", {}, {"header": 1}),
        ("Votes\nx;z;y\nu;v;w\n", {}, {"header": 1}),
        ("5.1,3.5\n4.9,3.0\n", {}, {"header": None}),
    ],
)
def test_the_option_that_reads_the_file(text, options, wanted):
    assert options_in(refusal(tk.features_and_target, read(text, **options), "y")) == wanted


def test_a_mistyped_target_is_named():
    df = pd.read_csv(tk.dataset_path("penguins"))
    assert "Did you mean 'species'" in refusal(tk.features_and_target, df, "Species ")
    assert "'island'" in refusal(tk.features_and_target, df, "weight")
    assert "DataFrame" in refusal(tk.features_and_target, "penguins.csv", "species")
