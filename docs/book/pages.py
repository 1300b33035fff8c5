"""Turn the lessons and the masters into the notebooks that Quarto shows."""

import json
from html import escape

from docs.book.figures import described, raw_html
from treekit.course.exam.practice import practice
from treekit.course.exercises import student_copy
from treekit.course.language import _
from treekit.course.masters import Master
from treekit.course.notebooks import Cell, Notebook, fingerprint, source_of
from treekit.course.solution import solution_markdown

QUESTIONS = 40  # for each lesson's practice


def text_cell(text: str, kind: str = "markdown") -> Cell:
    return {"cell_type": kind, "metadata": {}, "source": [text]}


def as_json(value: object, attributes: str = "") -> str:
    """Data for a script, as an element of the page."""
    text = json.dumps(value, ensure_ascii=False).replace("<", r"\u003c")
    return f'<script type="application/json" {attributes}>{text}</script>'


def as_page(notebook: Notebook) -> Notebook:
    """A notebook as Quarto should show it."""
    first, *rest = notebook["cells"]
    title, opening = source_of(first).removeprefix("# ").split("\n", 1)
    cells = [text_cell(f"---\ntitle: {json.dumps(title)}\n---", "raw"), text_cell(opening)]
    for cell in rest:
        tags = cell["metadata"].get("tags", [])
        if "just-run" in tags:
            cell["source"] = ["#| code-fold: true\n", source_of(cell)]
        for output, html in described(cell):
            # Given HTML outputs, Quarto would load jQuery and RequireJS from the web.
            html = html.replace("<table", '<table data-quarto-disable-processing="true"')
            output["data"] = {"text/markdown": [raw_html(html)]}
        if "notebook-only" not in tags:
            cells.append(cell | {"metadata": {}})
    return notebook | {"cells": cells}


def with_practice(lesson: Notebook, number: str) -> Notebook:
    """A lesson with questions to try before its last cell, which leads on."""
    questions = raw_html(f'<div class="practice">{as_json(practice(number, QUESTIONS, 0))}</div>')
    *cells, last = lesson["cells"]
    return lesson | {"cells": [*cells, text_cell(f"## {_('Practice')}\n\n{questions}"), last]}


def named_copy(master: Master, solved: bool = False) -> Notebook:
    """The student copy. Browsers keep typing under these ids, which suit no other cell."""
    notebook, exercises = student_copy(master), iter(master.exercises.values())
    for cell in notebook["cells"]:
        if cell["id"].startswith("answer-"):
            exercise = next(exercises)
            cell["id"] = f"answer-{exercise.name}"
            cell["source"] = (exercise.answer if solved else cell)["source"]
        elif cell["id"].startswith("given-"):
            cell["id"] += f"-{fingerprint([cell])}"
    return notebook


def exercise_page(master: Master, copy: Notebook, working: list[str]) -> Notebook:
    """The student copy with an editor for each cell that works, and a solution for each check."""
    how = _(
        "Type your answer and press **Check**, or Shift+Enter. **Run** shows what a cell prints. "
        "The code that it needs from the cells above is run for you. To leave an editor with the "
        "keyboard, press Esc and then Tab.\n\nYour answers are kept only in this browser. "
        "Download the notebook to keep a copy, or to hand it in."
    )
    needs = _(
        "The next cell needs more than NumPy, so it cannot run in this page. "
        "To run it, [install the course](../../docs/install.md)."
    )
    saving = raw_html(f'<div class="buttons" data-lesson="{master.path.stem}"></div>')
    cells = [copy["cells"][0], text_cell(f"::: notice\n{how}\n\n{saving}\n:::")]
    for cell in copy["cells"][1:]:
        if cell["id"] in master.exercises:
            worked = solution_markdown(master.exercises[cell["id"]])
            summary = f"<summary>{_('Show the worked solution')}</summary>"
            cells.append(text_cell(f"<details>{summary}\n\n{worked}\n\n</details>"))
        elif cell["metadata"].get("nbgrader", {}).get("grade_id") in working:
            editor = f'<div data-cell="{cell["id"]}"><pre>{escape(source_of(cell))}</pre></div>'
            cells.append(text_cell(raw_html(editor)))
        elif cell["cell_type"] == "code":
            cells += [text_cell(f"::: notice\n{needs}\n:::"), cell]
        else:
            cells.append(cell)
    return copy | {"cells": cells}
