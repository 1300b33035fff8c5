"""Read the exercises out of the masters in notebooks/solutions: one for each ``##`` section."""

import re
from pathlib import Path
from typing import NamedTuple

from treekit.course.files import course_folder
from treekit.course.notebooks import Cell, grading_of, read_notebook, source_of

# A line such as: tk.check("gini", my_gini)
CHECK_LINE = re.compile(
    r"""^tk\.check\( *["'](?P<name>\w+)["'], *(?P<answer>[^#\n]+)\) *(#.*)?$""", re.M
)


class Exercise(NamedTuple):
    """One section of a master. ``check`` is its check cell, and ``cells`` is all of it."""

    name: str
    title: str
    check: Cell
    cells: list[Cell]


def masters() -> dict[str, Path]:
    """Each master's file, under its lesson's number as in '01'."""
    paths = sorted(course_folder("notebooks").glob("solutions/[0-9][0-9]_*.ipynb"))
    return {path.name[:2]: path for path in paths}


def exercises_of(lesson: str) -> dict[str, Exercise]:
    """A lesson's exercises in order, under their checks' names."""
    sections: list[list[Cell]] = [[]]
    for cell in read_notebook(masters()[lesson])["cells"]:
        if cell["cell_type"] == "markdown" and source_of(cell).startswith("## "):
            sections.append([])
        sections[-1].append(cell)
    exercises = [
        Exercise(grading_of(cell)["grade_id"], source_of(cells[0]).splitlines()[0][3:], cell, cells)
        for cells in sections
        for cell in cells
        if cell["cell_type"] == "code" and grading_of(cell).get("grade")
    ]
    return {exercise.name: exercise for exercise in exercises}
