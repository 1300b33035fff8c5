"""Show an exercise's worked answer, from its master."""

import textwrap
from dataclasses import dataclass

from treekit.course.answers import in_full
from treekit.course.checks import exercise_named
from treekit.course.console import printable, say
from treekit.course.language import _
from treekit.course.masters import Exercise, role_of
from treekit.course.notebooks import Cell, source_of
from treekit.course.translation import translated_markdown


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
    page = _Page(solution_markdown(exercise_named(name)))
    try:
        from IPython.display import display
    except ImportError:
        say(repr(page))
    else:
        display(page)


def solution_markdown(exercise: Exercise) -> str:
    """The answer and its explanation, in the spoken language."""
    title = translated_markdown(f"## {exercise.title}").removeprefix("## ")
    parts = [f"**{_('Solution to {title}', title=title)}**"]
    parts += _code_and_output(in_full(exercise), exercise.answer)
    for cell in exercise.cells:
        if role_of(cell) == "worked" and cell["cell_type"] == "markdown":
            parts.append(translated_markdown(source_of(cell)))
        elif role_of(cell) == "worked":
            parts.append(_("A closer look, which is not part of the answer:"))
            parts += _code_and_output(source_of(cell), cell)
    parts.append(f"*{_('To learn it, write it again yourself, without looking.')}*")
    return "\n\n".join(parts)


@dataclass
class _Page:
    """Markdown. Outside a notebook it is printed, without the pictures."""

    text: str

    def _repr_markdown_(self) -> str:
        return self.text

    def __repr__(self) -> str:
        parts = self.text.split("\n\n")
        return printable("\n\n".join(part for part in parts if not part.startswith("![")))


def _code_and_output(code: str, cell: Cell) -> list[str]:
    parts = [f"```python\n{code}\n```"]
    for output in cell["outputs"]:
        data = output.get("data", {})
        if "image/png" in data:
            picture, alt = "".join(data["image/png"]).strip(), _("The figure that this code draws")
            parts.append(f"![{alt}](data:image/png;base64,{picture})")
        elif text := "".join(output.get("text") or data.get("text/plain", "")).rstrip():
            parts += [_("Output:"), textwrap.indent(text, "    ")]
    return parts
