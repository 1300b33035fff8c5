"""What the notebook tests share: the list of lessons, and ways to read a notebook."""

import re
from pathlib import Path
from urllib.parse import unquote

import mistune

from treekit.course.notebooks import read_notebook, source_of

ROOT = Path(__file__).resolve().parents[2]
NOTEBOOKS = ROOT / "notebooks"
LESSONS = sorted(path.stem for path in NOTEBOOKS.glob("[0-9]*.ipynb"))


def lesson(name):
    return NOTEBOOKS / f"{name}.ipynb"


def master(name):
    return NOTEBOOKS / "solutions" / f"{name}.ipynb"


def exercise(name):
    return NOTEBOOKS / "exercises" / f"{name}.ipynb"


def cells(path, kind):
    return [cell for cell in read_notebook(path)["cells"] if cell["cell_type"] == kind]


def checks_called(cell):
    if cell["cell_type"] != "code":
        return []
    return re.findall(r'tk\.check\(\s*"([^"]+)"', source_of(cell))


def local_links(path):
    """The relative links and images of a notebook or Markdown file, as (file, anchor)."""
    if path.suffix == ".ipynb":
        texts = [source_of(cell) for cell in cells(path, "markdown")]
    else:
        texts = [path.read_text(encoding="utf-8")]
    html = "".join(map(mistune.html, texts))
    links = re.findall(r'<(?:a|img) [^>]*?(?:href|src)="([^"]*)"', html)
    return [
        tuple(unquote(link).partition("#")[::2]) for link in links if not re.match(r"\w+:", link)
    ]


def broken_links(path):
    return [
        f"{file}#{anchor}".rstrip("#")
        for file, anchor in local_links(path)
        if not _exists(path.parent / file if file else path, anchor)
    ]


def _exists(target, anchor):
    if anchor and target.suffix == ".md" and target.exists():
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
        return anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
    return target.exists()
