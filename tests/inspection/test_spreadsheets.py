"""The penguins, saved in the ways that spreadsheets save them."""

import numpy as np
import pandas as pd
import pytest

import treekit as tk
from tests.columns.fixing import options_in, read, refusal, table
from treekit.columns.schema import Columns

CLEAN = pd.read_csv(tk.dataset_path("penguins"))
TEXT = CLEAN.to_csv(index=False, lineterminator="\n")
HEADER, BODY = TEXT.split("\n", 1)


def saved(table=CLEAN, **options):
    return table.to_csv(**{"index": False, "lineterminator": "\n", **options})


def written(column, write):
    return CLEAN.assign(**{column: CLEAN[column].map(write, na_action="ignore")})


def grams(mark):
    return written("body_mass_g", lambda mass: f"{mass:,.0f}".replace(",", mark))


HARMLESS = {
    "byte-order mark": "\ufeff" + TEXT,
    "Windows line ends": saved(lineterminator="\r\n"),
    "all quoted": saved(quoting=1),
    "NA for missing": saved(na_rep="NA"),
    "empty last column": TEXT.replace("\n", ",\n"),
    "blank lines": HEADER + "\n\n" + BODY + "\n\n",
    "rows of commas": TEXT + ",,,,,,,\n" * 2,
    "padding": TEXT.replace("Biscoe", " Biscoe ", 1),
    "wide letters": TEXT.replace("Biscoe", "Ｂｉｓｃｏｅ", 1),
    "space after the target's name": TEXT.replace("species", "species "),
}
# Each of these misleads pd.read_csv.
FAULTY = {
    "semicolons": saved(sep=";"),
    "tabs": saved(sep="\t"),
    "bars": saved(sep="|"),
    "spaces": saved(sep=" ", na_rep="NA"),
    "decimal commas": saved(sep=";", decimal=","),
    "quoted decimal commas": saved(decimal=","),
    "thousands commas": saved(grams(",")),
    "thousands points": saved(grams("."), sep=";", decimal=","),
    "thousands spaces": saved(grams("\u00a0")),
    "thousands apostrophes": saved(grams("'")),
    "units": saved(written("bill_depth_mm", "{} mm".format)),
    "wide digits": TEXT.replace("39.1", "３９．１"),
    "question marks": saved(na_rep="?"),
    "spreadsheet errors": saved(na_rep="#DIV/0!"),
    "spaces for missing": saved(na_rep=" "),
    "space after each comma": TEXT.replace(",", ", "),
    "saved index": saved(index=True),
    "index saved twice": saved(read(saved(index=True)), index=True),
    "title": "Penguins,,,,,,,\n,,,,,,,\n" + TEXT,
    "title of one cell": "Penguins\n\n" + TEXT,
    "separator line": "sep=;\n" + saved(sep=";"),
    "group names": "What,Where,Bill,,Body,,,\n" + TEXT,
    "row of units": f"{HEADER}\n,,mm,mm,mm,g,,\n{BODY}",
    "header again": saved(CLEAN[:150]) + "\n" + saved(CLEAN[150:]),
    "totals": TEXT + "Total,,15021.3,5865.7,68713,1437000,,\n",
    "totals with no word": TEXT + ",,15021.3,5865.7,68713,1437000,,\n",
    "averages": TEXT + "Average,,43.9,17.1,200.9,4201,,\n",
    "footnote": TEXT + "Source: Palmer Station\n",
    "totals and a remark": TEXT + "Total,,,,,1437000,,\n\nSaved on Monday\n",
    "comma after each row": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "case": TEXT.replace("Biscoe", "BISCOE", 1),
    "full stop": TEXT.replace("Biscoe", "Biscoe.", 1),
    "label's case": TEXT.replace("Gentoo", "gentoo", 3),
}
QUIET = ["semicolons", "tabs", "bars", "wide digits", "spaces for missing"]
QUIET += ["space after each comma", "comma after each row"]


def assert_penguins(df):
    X, y = tk.features_and_target(df, "species")
    wanted, got = Columns.learn(CLEAN.drop(columns="species")), Columns.learn(X)
    assert [c.categories for c in got[0]] == [c.categories for c in wanted[0]]
    np.testing.assert_array_equal(got[1], wanted[1])
    assert y.tolist() == CLEAN["species"].tolist()


@pytest.mark.parametrize("form", HARMLESS)
def test_harmless_forms_give_the_clean_table(form):
    assert_penguins(read(HARMLESS[form]))


@pytest.mark.parametrize("form", HARMLESS | FAULTY)
def test_read_table_gives_the_clean_table_and_says_what_it_changed(form, capsys):
    df = table((HARMLESS | FAULTY)[form])
    pd.testing.assert_frame_equal(
        df.reset_index(drop=True), CLEAN, check_dtype="no word" not in form
    )
    if form in FAULTY:
        assert bool(capsys.readouterr().out) == (form not in QUIET)


@pytest.mark.parametrize("name", ["penguins", "housevotes84", "labor", "iris", "weather"])
def test_a_clean_file_is_read_as_pandas_reads_it_and_in_silence(name, capsys):
    path = tk.dataset_path(name)
    pd.testing.assert_frame_equal(tk.read_table(path), pd.read_csv(path))
    assert not capsys.readouterr().out


@pytest.mark.parametrize("form", FAULTY)
def test_what_pandas_misreads_is_sent_to_read_table(form):
    df = read(FAULTY[form], sep=";" if form == "thousands points" else ",")
    assert "tk.read_table" in refusal(tk.features_and_target, df, "species")


def test_a_file_without_a_header():
    assert "row of data" in refusal(tk.features_and_target, read(BODY), "Adelie")
    df = table(BODY, **options_in(refusal(table, BODY))[0])
    assert df.set_axis(list(CLEAN), axis="columns").equals(CLEAN)


@pytest.mark.parametrize("label", ["?", " ", "NA"])
def test_a_missing_label_is_refused(label):
    df = table(f"{TEXT}{label},Dream,40,18,190,3700,male,2009\n")
    line = refusal(tk.features_and_target, df, "species").rsplit(": ", 1)[1]
    exec(line, names := {"df": df})
    assert_penguins(names["df"])


def test_a_class_called_none_is_kept():
    text = TEXT.replace("Gentoo", "None")
    assert "erases" in refusal(tk.features_and_target, read(text), "species")
    assert tk.features_and_target(table(text), "species")[1].eq("None").sum() == 124


@pytest.mark.filterwarnings("ignore:.*Every value is new")
@pytest.mark.parametrize("form", FAULTY)
def test_a_badly_read_file_is_refused_at_predict_or_read_rightly(form):
    columns, wanted = Columns.learn(CLEAN)
    try:
        values = columns.encode(read(FAULTY[form]))
    except ValueError:
        return
    np.testing.assert_array_equal(values[:344], wanted)  # a row after those only gets a prediction


def test_the_target_must_suit_the_task():
    df = CLEAN.dropna().astype({"body_mass_g": int})
    message = refusal(tk.features_and_target, df, "body_mass_g", task="classification")
    assert "'regression'" in message
    dollars = df.assign(price="$" + df["body_mass_g"].astype(str))
    assert "numbers as text" in refusal(tk.features_and_target, dollars, "price")
    assert "must hold numbers" in refusal(tk.features_and_target, df, "species", task="regression")
    for target, task in [("body_mass_g", "regression"), ("year", "classification")]:
        assert tk.features_and_target(df, target, task=task)[1].equals(df[target])


def test_fit_alone_refuses_values_that_have_moved_left():
    df = read(FAULTY["comma after each row"])
    with pytest.raises(ValueError, match="to the left"):
        tk.TreeClassifier().fit(df.drop(columns="species"), df["species"])


def test_an_id_column_changes_no_prediction():
    X, y = tk.features_and_target(CLEAN.assign(tag=[f"N{i}A" for i in range(344)]), "species")
    trees = (tk.TreeClassifier().fit(table, y).tree_ for table in (X, X.drop(columns="tag")))
    assert len(set(map(str, trees))) == 1
