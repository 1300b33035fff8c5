import pytest

from tests.notebooks.course import (
    LESSONS,
    NOTEBOOKS,
    ROOT,
    broken_links,
    exercise,
    lesson,
    local_links,
)

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("datasets/*.md")]
PAGES += [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("[!.]*/*.ipynb")]


@pytest.mark.parametrize("path", sorted(PAGES), ids=lambda path: f"{path.parent.name}/{path.name}")
def test_relative_links_resolve(path):
    assert broken_links(path) == []


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A title\n[a](page.md#a-title) [b](gone.md) [c](#gone) ![d](gone.png) `x[0](1)` "
        "[e](https://example.org)",
        encoding="utf-8",
    )
    assert broken_links(page) == ["gone.md", "#gone", "gone.png"]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_and_its_exercises_lead_to_each_other(name):
    assert (f"exercises/{name}.ipynb", "") in local_links(lesson(name))
    assert (f"../{name}.ipynb", "") in local_links(exercise(name))
