"""Build the book and the slides from the saved notebooks and docs/. It needs Quarto and npm."""

import argparse
import json
import re
import shutil
from fnmatch import fnmatch
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from docs.book.decks import stage_slides
from docs.book.figures import with_figures
from docs.book.pages import as_json, as_page, exercise_page, named_copy, with_practice
from docs.book.runtime import HERE, ROOT, run, stage_runtime
from docs.book.words import words
from treekit.course.language import ENGLISH, _, languages, speaking, spoken
from treekit.course.lessons import heading, lessons
from treekit.course.masters import masters
from treekit.course.notebooks import read_notebook, write_notebook
from treekit.course.translation import translated, translated_markdown

MARK = ".treekit-book"
NOT_PAGES = [".*", "book", "*.ipynb", "*.csv", "translations"]
NOTEBOOKS = ["[0-9][0-9]_*.ipynb", "final_project.ipynb", "textbooks/*.ipynb"]


def stage_notebooks(stage: Path, working: dict[str, list[str]]) -> None:
    for path in (path for pattern in NOTEBOOKS for path in ROOT.glob(f"notebooks/{pattern}")):
        notebook = translated(read_notebook(path))
        if path.stem in working:
            notebook = with_practice(notebook, path.stem[:2])
        write_notebook(as_page(notebook), stage / path.relative_to(ROOT))
    copies = {}
    for master in masters().values():
        copy = copies[master.path.stem] = named_copy(master)
        page = as_page(exercise_page(master, copy, working[master.path.stem]))
        write_notebook(page, stage / "notebooks" / "exercises" / master.path.name)
    (stage / "exercises.json").write_text(json.dumps(copies), "utf-8")


def contents() -> list[object]:
    """The sidebar: the lessons in reading order, then the pages of the README's last table."""
    sidebar: list[object] = [{"text": _("Welcome"), "href": "index.md"}]
    for _part, members in groupby(lessons(), lambda lesson: lesson.part):
        pages = [f"notebooks/{lesson.path.name}" for lesson in members]
        part = heading(translated(read_notebook(ROOT / pages[0])))[1]
        sidebar.append({"section": part, "contents": pages})
    names = [_("For students"), _("For teachers"), _("Reference"), _("For contributors")]
    table = (ROOT / "README.md").read_text("utf-8").rpartition("| Page |")[2]
    for name, rows in zip(names, table.split("\n| **")[1:], strict=True):
        sidebar.append({"section": name, "contents": re.findall(r"(?m)^\| \[.+?\]\((.+?)\)", rows)})
    return sidebar


def stage_book(stage: Path, shared: dict[str, Any]) -> None:
    """Lay the pages out as the repository does, so that their relative links hold."""
    for folder in "docs", "datasets", "notebooks":
        shutil.copytree(ROOT / folder, stage / folder, ignore=shutil.ignore_patterns(*NOT_PAGES))
    for path in ROOT / "CHANGELOG.md", HERE / "index.md", *HERE.glob("_*.*"), *HERE.glob("*.scss"):
        shutil.copy(path, stage)
    for path in stage.rglob("*.md"):
        text = translated_markdown(path.read_text("utf-8"))
        path.write_text(with_figures(text, ROOT / "notebooks", path.parent), "utf-8")
    stage_slides(stage / "docs" / "slides")
    stage_notebooks(stage, shared["working"])
    data = as_json(shared | {"language": spoken(), "words": words()}, 'id="book"')
    (stage / "_data.html").write_text(data, "utf-8")
    settings = {"lang": spoken(), "website": {"sidebar": {"contents": contents()}}}
    (stage / "_contents.yml").write_text(json.dumps(settings), "utf-8")


def build(site: Path, stages: Path, only: list[str]) -> None:
    """English goes at the top of the site, and each other language in a folder of its name."""
    shared = stage_runtime(site, stages) | {"languages": languages()}
    for language in languages():
        stage, folder = stages / language, Path("" if language == ENGLISH else language)
        with speaking(language):
            stage_book(stage, shared)
        for page in list(stage.glob("*/**/*.*[db]")):  # .md, .qmd and .ipynb, but for the top ones
            if not any(fnmatch(str(folder / page.relative_to(stage)), each) for each in only):
                page.unlink()
        shutil.copy(site / "python/book.js", stage)
        run("quarto", "render", "--no-execute", folder=stage)
        shutil.copy(site / "python/search.js", stage / "_site/site_libs/quarto-search/fuse.min.js")
        shutil.copytree(stage / "_site", site / folder, dirs_exist_ok=True)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m docs.book.build", description=__doc__)
    parser.add_argument("site", nargs="?", type=Path, default=ROOT / "_site", metavar="DIR")
    parser.add_argument("--only", nargs="+", default=["*"], help="some pages, as in '*01_gini*'")
    site = (options := parser.parse_args(arguments)).site
    if site.exists() and not (site / MARK).exists():
        parser.error(f"{site} exists and is not an earlier build. Name a new folder.")
    with TemporaryDirectory() as folder:
        build(new := Path(folder, "site"), Path(folder), options.only)
        (new / MARK).touch()
        if site.exists():
            shutil.rmtree(site)
        shutil.move(new, site)
    print(f'Built. To read it: python -m http.server --bind 127.0.0.1 --directory "{site}"')


if __name__ == "__main__":
    main()
