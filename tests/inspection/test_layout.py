import numpy as np
import pandas as pd
import pytest

import treekit as tk
from tests.columns.fixing import options_in, read, refusal, table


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
    ("text", "wanted"),
    [
        ("x;y\n1,5;2,5\n3,5;4,5\n", {"x": [1.5, 3.5], "y": [2.5, 4.5]}),
        ("mass, g;y\n1,5;2\n3,5;4\n", {"mass, g": [1.5, 3.5], "y": [2, 4]}),
        ("x,y\na;b,1\nc;d,2\n", {"x": ["a;b", "c;d"], "y": [1, 2]}),
        ("Votes\nx;y\nu;v\nw;z\n", {"x": ["u", "w"], "y": ["v", "z"]}),
        ("town,2019,2020\nOslo,1,2\n", {"town": ["Oslo"], "2019": [1], "2020": [2]}),
        ("x,y\na,1\nb,2\nTotal,3\n", {"x": ["a", "b"], "y": [1, 2]}),
        ("x,y\nGood,1\nPoor,2\nAverage,3\n", {"x": ["Good", "Poor", "Average"], "y": [1, 2, 3]}),
        ('x,y\n"a\nb",1\nc,2\n', {"x": ["a b", "c"], "y": [1, 2]}),
        ("x\n1\n2\n", {"x": [1, 2]}),
    ],
)
def test_small_files(text, wanted):
    assert table(text).to_dict("list") == wanted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("x,y\n", "no rows"),
        ("a,b,,d,e\n" + "u,v,w,x,y\n" * 3, "no name in line 1"),
        ("x,x\n1,2\n", "'x' twice"),
        ("x,y\na,1\nb,c,2\nd,3\ne,4\n", "Line 3 has a cell in a column that has no name"),
        ("x,y\n" + "a,1\n" * 300 + "b,c,2\n", "line 302"),
        ('x,y\n"a,1\nb,2\n', "Cannot read"),
    ],
    ids=lambda value: value[:12],
)
def test_a_broken_file_is_refused(text, cause):
    assert cause in refusal(table, text)


def test_numbers_for_names_have_two_readings():
    text = "0.25,0.5\n1,2\n"
    no_header, header = options_in(refusal(table, text))
    assert table(text, **no_header).shape == (2, 2)
    assert list(table(text, **header)) == ["0.25", "0.5"]


def test_row_names_become_the_index():
    assert table(",mpg\nMazda,21\nFiat,32\n")["mpg"].to_dict() == {"Mazda": 21, "Fiat": 32}


def test_a_file_that_cannot_be_opened_gets_one_line(tmp_path):
    path = tmp_path / "table.csv"
    assert "table.csv" in refusal(tk.read_table, path)
    path.write_bytes("town,n\nMalmö,1\n".encode("cp1252"))
    with pytest.raises(ValueError, match="encoding=") as caught:
        tk.read_table(path)
    assert len(caught.value._render_traceback_()) == 1
    assert tk.read_table(path, encoding="cp1252")["town"].tolist() == ["Malmö"]
    assert "Cannot read" in refusal(tk.read_table, path.rename(tmp_path / "table.xlsx"))


def test_a_workbook_keeps_its_stored_values_and_has_its_text_read(tmp_path):
    path = tmp_path / "table.XLSX"
    days = pd.to_datetime(["2024-02-01", None]).as_unit("us")
    df = pd.DataFrame(
        {"x": [2.864, 775], "day": days, "kind": ["None", "Oak"], "ok": [True, False]}
    )
    df.assign(area=["1.200", "35"]).to_excel(
        path, sheet_name="sales", startrow=2, index=False, engine="openpyxl"
    )
    assert "'area' has '1.200' in line 4" in refusal(tk.read_table, path)
    got = tk.read_table(path, decimal=",", sheet="sales")
    pd.testing.assert_frame_equal(got, df.assign(area=[1200, 35]), check_dtype=False)


def test_a_workbook_with_two_filled_sheets_asks_which(tmp_path):
    path = tmp_path / "table.xlsx"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"About": ["Sales"]}).to_excel(book, sheet_name="cover", index=False)
        pd.DataFrame({"x": [1, 2]}).to_excel(book, sheet_name="data", index=False)
    _, option = options_in(refusal(tk.read_table, path))
    assert tk.read_table(path, **option)["x"].tolist() == [1, 2]


def test_a_mistyped_target_is_named():
    df = pd.read_csv(tk.dataset_path("penguins"))
    assert "Did you mean 'species'" in refusal(tk.features_and_target, df, "Species ")
    assert "'island'" in refusal(tk.features_and_target, df, "weight")
    assert "DataFrame" in refusal(tk.features_and_target, "penguins.csv", "species")
