"""The penguins, saved in the ways that spreadsheets save them."""

import numpy as np
import pandas as pd
import pytest

import treekit as tk
from tests.columns.fixing import code_in, options_in, paste, read, refusal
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
# The file, and what each message in turn must say.
FAULTY = {
    "semicolons": (saved(sep=";"), ["wrong separator"]),
    "tabs": (saved(sep="\t"), ["wrong separator"]),
    "bars": (saved(sep="|"), ["wrong separator"]),
    "spaces": (saved(sep=" ", na_rep="NA"), ["wrong separator"]),
    "decimal commas": (saved(sep=";", decimal=","), ["wrong separator", "'bill_length_mm'"]),
    "quoted decimal commas": (saved(decimal=","), ["'bill_length_mm'"]),
    "thousands commas": (saved(grams(",")), ["'body_mass_g'"]),
    "thousands spaces": (saved(grams("\u00a0")), ["'body_mass_g'"]),
    "thousands apostrophes": (saved(grams("'")), ["'body_mass_g'"]),
    "units": (saved(written("bill_depth_mm", "{} mm".format)), ["'bill_depth_mm'"]),
    "wide digits": (TEXT.replace("39.1", "３９．１"), ["'bill_length_mm'"]),
    "question marks": (saved(na_rep="?").replace("?,2", ",2"), ["'bill_length_mm'"]),
    "spreadsheet errors": (
        saved(na_rep="#DIV/0!").replace("#DIV/0!,2", ",2"),
        ["'bill_length_mm'"],
    ),
    "spaces for missing": (saved(na_rep=" "), ["'bill_length_mm'"]),
    "space after each comma": (TEXT.replace(",", ", "), ["' bill_length_mm'"]),
    "saved index": (saved(index=True), ["'Unnamed: 0'"]),
    "index saved twice": (saved(read(saved(index=True)), index=True), ["'Unnamed: 0'"]),
    "title": ("Penguins,,,,,,,\n,,,,,,,\n" + TEXT, ["title"]),
    "title of one cell": ("Penguins\n\n" + TEXT, ["title"]),
    "separator line": ("sep=,\n" + TEXT, ["title"]),
    "group names": ("What,Where,Bill,,Body,,,\n" + TEXT, ["title"]),
    "row of units": (f"{HEADER}\n,,mm,mm,mm,g,,\n{BODY}", ["missing (NaN)", "as text"]),
    "header again": (
        saved(CLEAN[:150]) + "\n" + saved(CLEAN[150:]),
        ["header comes again", "as text"],
    ),
    "totals": (TEXT + "Total,,15021.3,5865.7,68713,1437000,,\n", ["totals"]),
    "averages": (TEXT + "Average,,43.9,17.1,200.9,4201,,\n", ["'Average'"]),
    "footnote": (TEXT + "Source: Palmer Station\n", ["footnote"]),
    "comma after each row": (HEADER + "\n" + BODY.replace("\n", ",\n"), ["to the left"]),
    "case": (TEXT.replace("Biscoe", "BISCOE", 1), ["'island'"]),
    "full stop": (TEXT.replace("Biscoe", "Biscoe.", 1), ["'island'"]),
    "label's case": (TEXT.replace("Gentoo", "gentoo", 3), ["'species'"]),
    "question mark for a label": (TEXT + "?,Dream,40,18,190,3700,male,2009\n", ["'species'"]),
    "blank label": (TEXT + " ,Dream,40,18,190,3700,male,2009\n", ["'species'"]),
}


def assert_penguins(df):
    X, y = tk.features_and_target(df, "species")
    wanted, got = Columns.learn(CLEAN.drop(columns="species")), Columns.learn(X)
    assert [c.categories for c in got[0]] == [c.categories for c in wanted[0]]
    np.testing.assert_array_equal(got[1], wanted[1])
    assert y.tolist() == CLEAN["species"].tolist()


@pytest.mark.parametrize("form", HARMLESS)
def test_harmless_forms_give_the_clean_table(form):
    assert_penguins(read(HARMLESS[form]))


@pytest.mark.parametrize("form", FAULTY)
def test_the_messages_lead_to_the_clean_table(form):
    text, causes = FAULTY[form]
    df, options = read(text), {}
    for cause in causes:
        message = refusal(tk.features_and_target, df, "species")
        assert cause in message
        for _, code in code_in(message):  # no line crashes, whichever is pasted
            exec(code, {"df": df.copy(), "pd": pd})
        if code_in(message):
            df = paste(message, df=df)["df"]
        if not code_in(message) or "to the left" in message:
            df = read(text, **(options := options | options_in(message)))
    assert_penguins(df)


def test_points_between_thousands_are_not_guessed():
    text = saved(grams("."), sep=";", decimal=",")
    options = options_in(refusal(tk.features_and_target, read(text, sep=";"), "species"))
    df = read(text, sep=";", **options)
    message = refusal(tk.features_and_target, df, "species")
    assert "If the decimal mark is '.'" in message
    assert_penguins(paste(message, "mark is ','", df=df)["df"])


def test_a_file_without_a_header():
    options = options_in(refusal(tk.features_and_target, read(BODY), "Adelie"))
    assert_penguins(read(BODY, **options).set_axis(list(CLEAN), axis="columns"))


def test_a_row_of_totals_without_a_word():
    df = CLEAN.select_dtypes("number")
    df = pd.concat([df, df.sum().to_frame().T], ignore_index=True)
    message = refusal(tk.features_and_target, df, "year")
    assert "sum of the others" in message and len(paste(message, df=df)["df"]) == 344


@pytest.mark.filterwarnings("ignore:.*Every value is new")
@pytest.mark.parametrize("form", FAULTY)
def test_a_badly_read_file_is_refused_at_predict_or_read_rightly(form):
    columns, wanted = Columns.learn(CLEAN)
    try:
        values = columns.encode(read(FAULTY[form][0]))
    except ValueError:
        return
    np.testing.assert_array_equal(values[:344], wanted)  # a row after those only gets a prediction


def test_one_short_message_lists_every_problem():
    text = saved(decimal=",", index=True).replace("Biscoe", "BISCOE", 1).replace("Gentoo", "?", 1)
    with pytest.raises(ValueError) as caught:
        tk.features_and_target(read(text), "species")
    shown = "\n".join(caught.value._render_traceback_())
    assert shown.startswith("The table has 4 problems.") and len(shown.splitlines()) < 40
    for name in ("Unnamed: 0", "species", "island", "bill_length_mm", "body_mass_g"):
        assert repr(name) in shown


def test_the_target_must_suit_the_task():
    df = CLEAN.dropna().astype({"body_mass_g": int})
    message = refusal(tk.features_and_target, df, "body_mass_g", task="classification")
    assert "'regression'" in message
    dollars = df.assign(price="$" + df["body_mass_g"].astype(str))
    assert "numbers as text" in refusal(tk.features_and_target, dollars, "price")
    assert "must hold numbers" in refusal(tk.features_and_target, df, "species", task="regression")
    for target, task in [("body_mass_g", "regression"), ("year", "classification")]:
        assert tk.features_and_target(df, target, task=task)[1].equals(df[target])


def test_fit_alone_remarks_on_values_that_have_moved_left():
    df = read(FAULTY["comma after each row"][0])
    with pytest.warns(UserWarning, match="index_col=False"):
        tk.TreeClassifier().fit(df.drop(columns="species"), df["species"])


def test_an_id_column_changes_no_prediction():
    X, y = tk.features_and_target(CLEAN.assign(tag=[f"N{i}A" for i in range(344)]), "species")
    trees = (tk.TreeClassifier().fit(table, y).tree_ for table in (X, X.drop(columns="tag")))
    assert len(set(map(str, trees))) == 1
