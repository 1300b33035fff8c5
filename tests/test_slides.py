"""What the slides promise, checked without building them."""

import re

import pytest

from docs.book import build
from docs.book.decks import lecture_minutes, split_deck
from docs.book.figures import with_figures
from tests.notebooks.course import LESSONS, NOTEBOOKS, ROOT, lesson

DECKS = {
    name: split_deck((ROOT / "docs" / "slides" / f"{name}.md").read_text(encoding="utf-8"))[1]
    for name in LESSONS[1:9]
}


def test_the_lecture_takes_ninety_minutes():
    assert sum(lecture_minutes(slide) for slides in DECKS.values() for slide in slides) == 90


@pytest.mark.parametrize("name", DECKS)
def test_each_slide_has_notes_and_the_class_is_asked_something(name):
    assert all(slide.count("::: notes\n") == 1 for slide in DECKS[name])
    assert any(slide.startswith("## Ask the class") for slide in DECKS[name])


@pytest.mark.parametrize("name", DECKS)
def test_its_figures_and_decimals_come_from_its_lesson(name, tmp_path):
    text, decimal = "".join(DECKS[name]), r"\d+\.\d+"
    with_figures(text, NOTEBOOKS, tmp_path)
    assert list(tmp_path.glob(f"{name}-*.png"))
    in_lesson = set(re.findall(decimal, lesson(name).read_text(encoding="utf-8")))
    assert set(re.findall(decimal, text)) - in_lesson == set()


@pytest.mark.parametrize("name", DECKS)
def test_no_formula_is_tex_which_libreoffice_would_drop(name):
    assert "$" not in "".join(DECKS[name])


def test_a_figure_that_a_lesson_has_lost_stops_the_build(tmp_path):
    with pytest.raises(ValueError, match="01_gini.ipynb has no figure .* fig-gone"):
        with_figures("![](01_gini#gone)", NOTEBOOKS, tmp_path)


def test_the_build_replaces_no_folder_but_its_own(tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(SystemExit):
        build.main([str(tmp_path)])
    assert "not an earlier build" in capsys.readouterr().err
    assert (tmp_path / "notes.txt").read_text() == "mine"
