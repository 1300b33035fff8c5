"""A lesson's first cell is the one source of the lesson tables and the Next links."""

import shutil

import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from tests.notebooks.course import LESSONS, NOTEBOOKS, ROOT, lesson, local_links, master
from treekit.course import lessons as module
from treekit.course.lessons import heading, lessons, main, read_lesson
from treekit.course.notebooks import read_notebook, source_of, write_notebook

HEADER = """# 25. One more

*Part III. Trees today* · Just one more.

See [lesson 02](02_splitrule_naive.ipynb) if you like.

- **You need** [13](13_boosting.ipynb), [04](04_tree_table.ipynb) and the [glossary](glossary.md).
- **Time:** about 20 minutes, and 5 more for the optional section."""


def save(text, path):
    write_notebook(new_notebook(cells=[new_markdown_cell(text)]), path)
    return path


@pytest.fixture
def clone(tmp_path, monkeypatch):
    shutil.copytree(NOTEBOOKS, tmp_path / "notebooks")
    (tmp_path / "docs").mkdir()
    for page in "README.md", "docs/teaching.md":
        shutil.copy(ROOT / page, tmp_path / page)
    monkeypatch.setattr(module, "course_folder", lambda name: tmp_path / name)
    return tmp_path


def test_the_tables_and_next_links_are_current(clone):
    main()
    written = ["README.md", "docs/teaching.md", "notebooks/start_here.ipynb"]
    written += [f"notebooks/{name}.ipynb" for name in LESSONS]
    stale = [p for p in written if (clone / p).read_text("utf-8") != (ROOT / p).read_text("utf-8")]
    assert stale == [], "Run: python -m treekit.course.lessons"


def test_a_new_lesson_needs_only_its_notebook_and_master(clone):
    new = save(HEADER, clone / "notebooks" / "25_more.ipynb")
    shutil.copy(master("01_gini"), clone / "notebooks" / "solutions" / new.name)
    main()
    row = "25_more.ipynb) | Just one more. | 20 |"
    assert row in (clone / "README.md").read_text("utf-8")
    assert row in (clone / "notebooks" / "start_here.ipynb").read_text("utf-8")
    timings = (clone / "docs" / "teaching.md").read_text("utf-8")
    assert "25_more.ipynb) | 04, 13 | 20 (+5) | 20 | 4 | 7 |" in timings
    assert local_links(clone / "notebooks" / "24_flight_delays.ipynb")[-1] == (new.name, "")
    assert local_links(new)[-2:] == [("exercises/25_more.ipynb", ""), ("14_margins.ipynb", "")]


@pytest.mark.parametrize("lost", ["*Part III. Trees today* · ", "**You need**", "about 20 minutes"])
def test_a_header_that_lacks_a_line_is_refused_with_its_form(tmp_path, lost):
    with pytest.raises(ValueError, match=r"(?s)25_more\.ipynb.*\*\*Time:\*\*"):
        read_lesson(save(HEADER.replace(lost, ""), tmp_path / "25_more.ipynb"))


def test_a_translated_heading_is_read():
    notebook = new_notebook(cells=[new_markdown_cell("# 14. 间隔\n\n*选修* · 为什么。\n\n正文")])
    assert heading(notebook) == ("14. 间隔", "选修", "为什么。")


def test_a_lesson_needs_only_earlier_ones_and_the_main_road_no_elective():
    road = lessons()
    assert [each.number for each in road if each.elective] == ["14", "15", "16", "17"]
    assert [each.elective for each in road[-5:]] == [False, True, True, True, True]
    for place, each in enumerate(road):
        assert set(each.needs) <= {earlier.number for earlier in road[:place]}, each.name


def test_the_last_cell_of_lesson_13_passes_over_the_electives():
    assert "(18_your_own_data.ipynb)" in source_of(
        read_notebook(lesson("13_boosting"))["cells"][-1]
    )
