"""Put a lesson's saved figure wherever a page says ``![](01_gini#name)``.

The figure is the output of the cell tagged ``fig-name``, so a page cannot drift from its lesson.
"""

import re
from base64 import b64decode
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from treekit.course.notebooks import Cell, read_notebook
from treekit.course.translation import translated

REFERENCE = re.compile(r"!\[.*?\]\((\d\d_\w+)#([\w-]+)\)")
TAG = '<img src="data:image/png;base64,{}" alt="{}"'
IMAGE = re.compile(TAG.format('([^"]+)', '([^"]*)'))


def described(cell: Cell) -> Iterator[tuple[dict[str, Any], str]]:
    """Each picture or HTML output, and its HTML with the descriptions in the cell's ``alt``."""
    alt = cell["metadata"].get("alt", [])
    texts = map(escape, [alt] if isinstance(alt, str) else alt)
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        png = "".join(data.get("image/png", "")).strip()
        image = png and TAG.format(png, "") + ">"
        if html := "".join(data.get("text/html", image)):
            yield output, IMAGE.sub(lambda old: TAG.format(old[1], next(texts, old[2])), html)


def saved_figure(lesson: Path, name: str) -> re.Match[str]:
    """The first picture in the HTML of the tagged cell."""
    for cell in translated(read_notebook(lesson))["cells"]:
        if f"fig-{name}" in cell["metadata"].get("tags", []):
            for _, html in described(cell):
                if image := IMAGE.search(html):
                    return image
    raise ValueError(f"{lesson.name} has no figure in a cell tagged fig-{name}.")


def with_figures(text: str, lessons: Path, folder: Path) -> str:
    """The page with its figures, whose files go into its folder. A slider stays one in HTML."""

    def figure(reference: re.Match[str]) -> str:
        lesson, name = reference.groups()
        image = saved_figure(lessons / f"{lesson}.ipynb", name)
        (folder / f"{lesson}-{name}.png").write_bytes(b64decode(image[1]))
        still = f'![]({lesson}-{name}.png){{fig-alt="{image[2]}"}}'
        if "treekit-slider" not in image.string:
            return still
        slider = raw_html(image.string)
        return f'{slider}\n\n::: {{.content-visible when-format="pptx"}}\n{still}\n:::\n'

    return REFERENCE.sub(figure, text)


def raw_html(html: str) -> str:
    """Markdown that passes HTML through as it is."""
    return f"````{{=html}}\n{html}\n````"
