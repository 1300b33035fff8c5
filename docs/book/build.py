"""Build the book and the slides from the saved notebooks and docs/. It needs Quarto."""

import argparse
import json
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from docs.book.decks import stage_slides
from docs.book.figures import raw_html, with_figures
from treekit.course.exercises import student_copy
from treekit.course.notebooks import Notebook, read_notebook, source_of, write_notebook

ROOT = Path(__file__).resolve().parents[2]
MARK = ".treekit-book"
ANCHOR = re.compile(r"\]\([\w./]*#[\w-]+\)")


def as_page(notebook: Notebook, links: str) -> Notebook:
    """A notebook as Quarto should show it, with a line of links under its title."""
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            # Jupyter keeps the capitals of a heading in its anchor, and Quarto does not.
            cell["source"] = [ANCHOR.sub(lambda link: link[0].lower(), source_of(cell))]
    first, *cells = notebook["cells"]
    title, _, opening = source_of(first).partition("\n")
    front = f"---\ntitle: {json.dumps(title.removeprefix('# '))}\n---"
    for cell in cells:
        if "just-run" in cell["metadata"].get("tags", []):
            summary = json.dumps(source_of(cell).partition("\n")[0].removeprefix("# "))
            options = ["#| code-fold: true\n", f"#| code-summary: {summary}\n"]
            cell["source"] = options + cell["source"][1:]
        cell["metadata"] = {}
        for output in cell.get("outputs", []):
            if html := "".join(output.get("data", {}).get("text/html", "")):
                # Given HTML outputs, Quarto would load jQuery and RequireJS from the web.
                html = html.replace("<table", '<table data-quarto-disable-processing="true"')
                output["data"] = {"text/markdown": [raw_html(html)]}
    top = [
        {"cell_type": "raw", "id": "front", "metadata": {}, "source": [front]},
        first | {"source": [f"{links}\n{opening}"]},
    ]
    return notebook | {"cells": top + cells}


def download(path: str, text: str) -> str:
    return f'`<a href="{path}" download>{text}</a>`{{=html}}'


def stage_notebooks(stage: Path) -> None:
    """Each lesson and its exercises, as a page and as a file to download."""
    for folder in ("notebooks/exercises", "download/exercises"):
        (stage / folder).mkdir(parents=True)
    for lesson in sorted(ROOT.glob("notebooks/[0-9]*.ipynb")):
        name = lesson.name
        # From the master, because the student copy in a clone may hold somebody's answers.
        exercises = student_copy(read_notebook(lesson.parent / "solutions" / name))
        shutil.copy(lesson, stage / "download")
        write_notebook(exercises, stage / "download" / "exercises" / name)
        links = f"{download(f'../download/{name}', 'Notebook')} · [Exercises](exercises/{name})"
        write_notebook(as_page(read_notebook(lesson), links), stage / "notebooks" / name)
        links = download(f"../../download/exercises/{name}", "Download this notebook to work in it")
        write_notebook(as_page(exercises, links), stage / "notebooks" / "exercises" / name)
    project = Path(shutil.copy(ROOT / "notebooks" / "final_project.ipynb", stage / "download"))
    links = download(f"../download/{project.name}", "Download this notebook to work in it")
    write_notebook(as_page(read_notebook(project), links), stage / "notebooks" / project.name)


def contents() -> list[object]:
    """The sidebar, in the order of the README's tables."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    sidebar: list[object] = [{"text": "Welcome", "href": "index.md"}]
    part = sidebar
    rows = r"(?m)^\| \*\*(.+?)\*\*|^\| \[(.+?)\]\((.+?)\)"
    for heading, text, href in re.findall(rows, readme):
        if heading:
            part = []
            sidebar.append({"section": heading, "contents": part})
        else:
            part.append({"text": text, "href": href})
    return sidebar


def stage_book(stage: Path) -> None:
    """Lay the pages out as the repository does, so that their relative links hold."""
    stage_notebooks(stage)
    stage_slides(ROOT / "docs" / "slides", ROOT / "notebooks", stage / "docs" / "slides")
    pages = [
        "docs/*.md",
        "docs/images/*",
        "datasets/*.md",
        "notebooks/*.md",
        "CHANGELOG.md",
    ]
    for path in (path for pattern in pages for path in ROOT.glob(pattern)):
        (stage / path.relative_to(ROOT)).parent.mkdir(exist_ok=True, parents=True)
        shutil.copy(path, stage / path.relative_to(ROOT))
    here = Path(__file__).parent
    for path in [here / "_quarto.yml", *here.glob("*.scss")]:
        shutil.copy(path, stage)
    welcome = with_figures((here / "index.md").read_text("utf-8"), ROOT / "notebooks", stage)
    (stage / "index.md").write_text(welcome, encoding="utf-8")
    sidebar = {"website": {"sidebar": {"contents": contents()}}}
    (stage / "_lessons.yml").write_text(json.dumps(sidebar), encoding="utf-8")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m docs.book.build", description=__doc__)
    parser.add_argument("site", nargs="?", type=Path, default=ROOT / "_site", metavar="DIR")
    site = parser.parse_args(arguments).site
    if site.exists() and not (site / MARK).exists():
        parser.error(f"{site} exists and is not an earlier build. Name a new folder.")
    if (quarto := shutil.which("quarto")) is None:
        parser.error("Quarto is not installed. docs/publishing.md says how to get it.")
    with TemporaryDirectory() as folder:
        stage = Path(folder)
        stage_book(stage)
        subprocess.run([quarto, "render", "--no-execute"], cwd=stage, check=True)
        (stage / "_site" / MARK).touch()
        if site.exists():
            shutil.rmtree(site)
        shutil.move(stage / "_site", site)
    print(f'Built. To read it: python -m http.server --bind 127.0.0.1 --directory "{site}"')


if __name__ == "__main__":
    main()
