"""What the slides promise, checked without building them."""

import re

import pytest

from docs.book import build
from docs.book.decks import lecture_minutes, split_deck
from docs.book.figures import saved_figure, with_figures
from tests.notebooks.course import LESSONS, NOTEBOOKS, ROOT, lesson
from treekit.course.lessons import lessons

DECKS = {
    name: split_deck((ROOT / "docs" / "slides" / f"{name}.md").read_text(encoding="utf-8"))[1]
    for name in LESSONS[1:14] + LESSONS[19:24]
}
LECTURE = [slide for slides in DECKS.values() for slide in slides if lecture_minutes(slide)]
GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")


def plan(heading):
    """The first two cells of each line of a plan in the teacher's guide."""
    section = GUIDE.split(f"### {heading}")[1].split("\n#")[0]
    return re.findall(r"(?m)^\| (\d+) \| (.*?) \|", section)


def test_the_lecture_takes_ninety_minutes():
    assert sum(map(lecture_minutes, LECTURE)) == 90


def test_the_guide_has_the_lectures_minutes():
    minutes = [(str(sum(map(lecture_minutes, DECKS[name]))), name[:2]) for name in DECKS]
    assert plan("One lecture") == [pair for pair in minutes if pair[0] != "0"]


@pytest.mark.parametrize(
    "explanation, use",
    [
        ("the current node, `cur`", "#growth-slider"),
        ("is the weakest link", "#pruning-slider"),
        ("A **random cut**", "#errors"),
        ("too many trees will overfit", "More trees do not overfit"),
    ],
)
def test_the_lecture_has_both_slides_of_a_pair_in_order(explanation, use):
    text = "".join(LECTURE)
    assert text.index(explanation) < text.index(use)


def test_each_of_the_six_weeks_has_decks_and_needs_only_what_came_before():
    needs, taught = {each.number: each.needs for each in lessons()}, set()
    weeks = plan("From gini to boosting")
    for _, cell in weeks:
        for first, last in re.findall(r"(\d\d)(?:-(\d\d))?", cell):
            for name in LESSONS[int(first) : int(last or first) + 1]:
                assert name in DECKS and taught >= set(needs[name[:2]]) - {"00"}
                taught.add(name[:2])
    assert len(weeks) == 6 and {"01", "13", "21"} <= taught


@pytest.mark.parametrize("name", DECKS)
def test_a_sliders_notes_begin_where_it_opens(name):
    for slide in DECKS[name]:
        if figure := re.search(r"#([\w-]+-slider)\)", slide):
            opens = re.search(r"<b\b[^>]*>(.*?)</b>", saved_figure(lesson(name), figure[1]).string)[
                1
            ]
            said = re.search(r"::: notes\nThe slider opens at (?:about )?(\S+)\. ", slide)[1]
            assert said == opens or float(said) == round(float(opens), 2)


@pytest.mark.parametrize("name", DECKS)
def test_each_slide_has_notes_and_the_class_is_asked_something(name):
    assert all(slide.count("::: notes\n") == 1 for slide in DECKS[name])
    assert any(slide.startswith("## Ask the class") for slide in DECKS[name])


@pytest.mark.parametrize("name", DECKS)
def test_its_figures_and_decimals_come_from_its_lesson(name, tmp_path):
    text, decimal = "".join(DECKS[name]), r"\b\d+\.\d+"
    with_figures(text, NOTEBOOKS, tmp_path)
    assert list(tmp_path.glob(f"{name}-*.png"))
    in_lesson = set(re.findall(decimal, lesson(name).read_text(encoding="utf-8")))
    text = re.sub(r"The slider opens at (about )?\S+", "", text)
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
