import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.columns.fixing import column, options_in, refusal, table
from tests.columns.test_text import FAMILIES, ORDINARY
from treekit.columns.schema import Columns

NAN = np.nan
TWENTY = [str(n) for n in range(20)]


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [
        (["3,5", "4", "-0,25"], [3.5, 4, -0.25]),
        (["1,200.5", "2,000,000"], [1200.5, 2e6]),
        (["1.200,5", "7"], [1200.5, 7]),
        (["2.864", "775"], [2.864, 775]),
        (["1.5", "-", "2", "unknown", " "], [1.5, NAN, 2, NAN, NAN]),
        (["$1,200.50", "-$3.00"], [1200.5, -3]),
        (["$250,000", "$900"], [250000, 900]),
        (["12,5 €", "3,0 €"], [12.5, 3]),
        (["Rs. 45.50", "Rs. 3"], [45.5, 3]),
        (["R$ 4,50", "R$ 3,25"], [4.5, 3.25]),
        (["45.5 m²", "60 m²"], [45.5, 60]),
        (["900 sq ft", "650 sq ft"], [900, 650]),
        (["1,45,000", "950"], [145000, 950]),
        (["12.5%", "7%"], [12.5, 7]),
        (["\N{MINUS SIGN}1.5", "2"], [-1.5, 2]),
        (["1e-3", "inf", "?"], [0.001, np.inf, NAN]),
        ([str(2**60), str(2**60 + 1)], [2**60, 2**60 + 1]),
        (["TRUE", "false"], [True, False]),
    ],
)
def test_numbers_with_one_reading(cells, wanted):
    np.testing.assert_array_equal(column(cells), wanted)


@pytest.mark.parametrize(
    ("cells", "sep", "readings"),
    [
        (["1,200", "950"], ",", [[1200, 950], [1.2, 950]]),
        (["2.864", "775"], ";", [[2.864, 775], [2864, 775]]),
        (["01/02/2024"], ",", [[pd.Timestamp("2024-02-01")], [pd.Timestamp("2024-01-02")]]),
        (["AA", "Aa", "AA"], ",", [["AA"] * 3]),
        (["Aabb", "AABB", "Aabb"], ",", [["Aabb"] * 3]),
        (["JoFi", "JoFI", "JoFi"], ",", [["JoFi"] * 3]),
        (["NA", "EU", "AS"], ",", [[NAN, "EU", "AS"]]),
        (["lost", *TWENTY], ",", [[NAN, *range(20)]]),
        (["about 4", *TWENTY], ",", []),
        (["5 kg", *(f"{n} g" for n in TWENTY)], ",", []),
        (["1.5", "2,5"], ",", []),
        (
            ["soon", "2024-01-31", "2024-02-01"],
            ",",
            [[pd.NaT, *pd.date_range("2024-01-31", periods=2)]],
        ),
        (["31/01/2024", "01/30/2024"], ",", []),
    ],
)
def test_the_message_names_the_line_and_each_option_gives_its_reading(cells, sep, readings):
    message = refusal(column, cells, sep)
    assert "Column 'a' has" in message and " in line " in message
    for options, wanted in zip(options_in(message), [*readings, cells], strict=True):
        assert pd.Series(column(cells, sep, **options).tolist()).equals(pd.Series(wanted))


def test_another_column_shows_the_decimal_mark_unless_the_columns_disagree():
    assert table("a;b\n2.864;0,5\n")["a"][0] == 2864
    assert table("a;b\n2.864;0.5\n")["a"][0] == 2.864
    assert "decimal=" in refusal(table, "a;b;c\n2.864;0.5;0,5\n")
    assert "decimal=" in refusal(table, 'a,b\n2.864,"1,2"\n')


def test_one_message_lists_every_column():
    assert len(refusal(table, "a;b;c\n1,200;01/02/2024;x\n").splitlines()) == 2


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-02-01", "?"],
        ["01/02/2024", "31/12/2024"],
        ["2/1/24", " 12/31/24"],
        ["01/02/24", "31/12/24"],
        ["01.02.2024 00:00", "31.12.2024 09:00"],
        ["1-Feb-24", "3-May-24"],
        ["February 1, 2024", "May 3, 2024"],
        ["2024年2月1日", "2024年5月3日"],
    ],
)
def test_dates_with_one_reading(cells):
    assert column(cells)[0] == pd.Timestamp("2024-02-01")


def test_years_with_two_digits():
    assert column(["25/03/55", "14/07/99", "30/01/04"]).dt.year.tolist() == [1955, 1999, 2004]
    cells = ["24/02/01", "24/02/29"]
    assert "dates='year first'" in refusal(column, cells)
    assert column(cells, dates="year first")[0] == pd.Timestamp("2024-02-01")


@pytest.mark.parametrize("form", ["%d.%m.%y", "%Y-%m", "%b %Y", "%Y %b", "%H:%M", "%I:%M:%S %p"])
def test_many_short_dates_and_times_come_back_in_order(form):
    moments = pd.date_range("2020-01-15 06:00", periods=20, freq="32D35min")
    read = column(moments.strftime(form).tolist())
    assert read.dtype.kind in "mM" and read.is_monotonic_increasing


def test_a_few_numbers_beside_a_word_stay_text_and_are_remarked(capsys):
    assert column(["1.5", "2.5", "electric"]).tolist() == ["1.5", "2.5", "electric"]
    assert "as text in 'a'" in capsys.readouterr().out


def test_quarters():
    quarters = pd.period_range("2020Q1", periods=20, freq="Q")
    assert column(list(quarters.strftime("%Y Q%q"))).tolist() == quarters.start_time.tolist()


def test_durations():
    assert column([f"{h}:10:00" for h in range(30)]).iloc[-1] == pd.Timedelta("29h10min")


@pytest.mark.parametrize(
    "cells",
    [
        *(cells for cells in ORDINARY if cells[-1] not in ("60 months", "?", "Total")),
        ["Good"] * 20 + ["Average", "Poor"],
        [*TWENTY, *(f"PC {n}" for n in range(30))],
        ["None", "Some"],
        ["E1", "E2"],
    ],
    ids=lambda cells: ascii(cells[-1]),
)
def test_text_stays_as_it_was_typed_and_can_be_fitted(cells):
    read = column(cells)
    assert read.tolist() == cells
    assert set(Columns.learn({"a": read})[0][0].categories) == set(cells)


@pytest.mark.parametrize("cells", [["Male", "male"], ["no", "No"], ["LaBelle", "Labelle."]])
def test_a_word_takes_its_commonest_spelling(cells):
    assert set(column([cells[1], cells[0], cells[0]])) == {cells[0]}


def test_options_name_their_mistakes():
    assert "Did you mean 'a'" in refusal(column, ["x"], categories="A")
    assert "'day first'" in refusal(column, ["x"], dates="dmy")
    assert column(["-999", "3"], missing=[-999]).isna().tolist() == [True, False]


@settings(max_examples=40)
@given(
    st.lists(st.integers(-(10**9), 10**9), min_size=1, max_size=6),
    st.integers(0, 4),
    st.sampled_from([",.", ".,", " ,", "'."]),
)
def test_written_numbers_come_back_or_are_asked_about(whole, places, marks):
    written = [f"{n / 10**places:,.{places}f}" for n in whole]
    cells = [text.translate(str.maketrans(",.", marks)) for text in written]
    try:
        read = column(cells, ";")
    except ValueError as error:
        assert "decimal=" in str(error)
        read = column(cells, ";", decimal=marks[1])
    assert read.tolist() == [n / 10**places for n in whole]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(FAMILIES[:-5]), min_size=1, max_size=2))
def test_no_value_is_erased_and_every_refusal_has_a_way_out(families):
    cells = [cell for family in families for cell in family if cell and cell != "Total"]
    try:
        read = column(["-", *cells])
    except ValueError as error:
        read = column(["-", *cells], **options_in(str(error))[-1])
    assert set(pd.Series(["-", *cells])[read.isna()]) <= {"-", "?"}
    Columns.learn({"a": read})
