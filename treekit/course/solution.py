"""Show an exercise's worked answer, from its master."""

import textwrap
from dataclasses import dataclass

from treekit.course.checks import lesson_of
from treekit.course.console import printable
from treekit.course.masters import exercises_of
from treekit.course.notebooks import REGION, Cell, grading_of, is_worked, source_of


def solution(name: str) -> None:
    """Show the worked answer to an exercise, and why it works.

    It only shows the answer. Your cells and your variables stay as they are.

    Parameters
    ----------
    name
        The exercise's name, as in its ``tk.check`` line.

    Examples
    --------
    >>> solution("gini")  # doctest: +ELLIPSIS
    **Solution to ...
    def my_gini(labels):
    ...
    """
    from IPython.display import display  # too slow for `import treekit`

    exercise = exercises_of(lesson_of(name))[name]
    parts = [f"**Solution to {exercise.title}**"]
    for cell in exercise.cells:
        if is_worked(cell) or grading_of(cell).get("solution"):
            parts += _parts_of(cell)
    parts.append("*To learn it, write it again yourself, without looking.*")
    display(_Page(parts))


@dataclass
class _Page:
    """Paragraphs of Markdown. Outside a notebook they are printed, without the pictures."""

    parts: list[str]

    def _repr_markdown_(self) -> str:
        return "\n\n".join(self.parts)

    def __repr__(self) -> str:
        return printable("\n\n".join(part for part in self.parts if not part.startswith("![")))


def _parts_of(cell: Cell) -> list[str]:
    if cell["cell_type"] == "markdown":
        return [source_of(cell).replace("**Worked solution.**", "**Why it works.**")]
    code = REGION.sub(lambda region: region[2].rstrip(), source_of(cell))
    parts = ["A closer look, which is not part of the answer:"] if is_worked(cell) else []
    parts.append(f"```python\n{code}\n```")
    for output in cell["outputs"]:
        data = output.get("data", {})
        if "image/png" in data:
            picture = "".join(data["image/png"]).strip()
            parts.append(f"![The figure that this code draws](data:image/png;base64,{picture})")
        elif text := "".join(output.get("text") or data.get("text/plain", "")).rstrip():
            parts += ["Output:", textwrap.indent(text, "    ")]
    return parts
