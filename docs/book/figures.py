"""Put a lesson's saved figure wherever a page says ``![](01_gini#name)``.

The figure is the output of the cell tagged ``fig-name``, so a page cannot drift from its lesson.
"""

import re
from base64 import b64decode
from pathlib import Path

from treekit.course.notebooks import read_notebook

REFERENCE = re.compile(r"!\[(.*?)\]\((\d\d_\w+)#([\w-]+)\)")


def saved_output(lesson: Path, name: str) -> tuple[bytes, str | None]:
    """The tagged cell's picture as a PNG file and, if it is a slider, its HTML."""
    for cell in read_notebook(lesson)["cells"]:
        if f"fig-{name}" in cell["metadata"].get("tags", []):
            for data in (output.get("data", {}) for output in cell["outputs"]):
                html = "".join(data.get("text/html", ""))
                inside = re.search(r'src="data:image/png;base64,([^"]+)"', html)
                if png := inside[1] if inside else "".join(data.get("image/png", "")):
                    return b64decode(png), html if "treekit-slider" in html else None
    raise ValueError(f"{lesson.name} has no figure in a cell tagged fig-{name}.")


def with_figures(text: str, lessons: Path, folder: Path) -> str:
    """The page with its figures, whose files go into its folder. A slider stays one in HTML."""

    def figure(reference: re.Match[str]) -> str:
        description, lesson, name = reference.groups()
        png, slider = saved_output(lessons / f"{lesson}.ipynb", name)
        (folder / f"{lesson}-{name}.png").write_bytes(png)
        still = f'![]({lesson}-{name}.png){{fig-alt="{description}"}}'
        if slider is None:
            return still
        return f'{raw_html(slider)}\n\n::: {{.content-visible when-format="pptx"}}\n{still}\n:::\n'

    return REFERENCE.sub(figure, text)


def raw_html(html: str) -> str:
    """Markdown that passes HTML through as it is."""
    return f"````{{=html}}\n{html}\n````"
