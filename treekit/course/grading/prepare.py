"""Make the copy of a notebook that nbgrader runs: the student's cells and the master's checks.

nbgrader restores a locked cell, which loses an import that the student added, and it refuses a
notebook in which a cell was duplicated or split. So in the copy the student's cells lose their
nbgrader metadata, and each ``tk.check`` line becomes a marked cell of its own.
"""

from nbformat import NotebookNode, v4

from treekit.course.masters import CHECK_LINE, Exercise, exercises_of
from treekit.course.notebooks import METADATA, Cell, grading_of, source_of
from treekit.course.saved import Saved


def marking_scheme(lesson: str) -> NotebookNode:
    """nbgrader's source notebook: the checks and their points."""
    return _notebook([_marked(exercise) for exercise in exercises_of(lesson).values()])


def prepared(saved: Saved) -> NotebookNode:
    cells = list(saved.cells)
    for exercise in exercises_of(saved.lesson).values():
        _place(exercise, cells)
    return _notebook(cells)


def _place(exercise: Exercise, cells: list[Cell]) -> None:
    """Put the marked cell where the student runs the check, which is the last time if several."""
    is_its_cell = [grading_of(cell).get("grade_id") == exercise.name for cell in cells]
    calls = [
        (is_its_cell[position], position, line)
        for position, cell in enumerate(cells)
        if cell["cell_type"] == "code"
        for line in CHECK_LINE.finditer(source_of(cell))
        if line["name"] == exercise.name
    ]
    if not calls:  # the line or its whole cell was deleted, which does not make the answer wrong
        position = is_its_cell.index(True) + 1 if any(is_its_cell) else len(cells)
        cells.insert(position, _marked(exercise))
        return
    _, position, line = max(calls, key=lambda call: (*call[:2], call[2].start()))
    before, after = line.string[: line.start()], line.string[line.end() :]
    [wanted] = CHECK_LINE.finditer(source_of(exercise.check))
    if line["answer"] != wanted["answer"]:  # as in tk.check("basket_gini", 0.62)
        before += f"{wanted['answer']} = {line['answer']}"
    if after.strip() == wanted.string[wanted.end() :].strip():  # the master's demonstration
        after = ""
    cells[position : position + 1] = [_code(before), _marked(exercise), _code(after)]


def _code(source: str) -> Cell:
    return {"cell_type": "code", "metadata": {}, "source": source.strip("\n")}


def _marked(exercise: Exercise) -> Cell:
    return _code(source_of(exercise.check).splitlines()[0]) | {"marks": grading_of(exercise.check)}


def _notebook(cells: list[Cell]) -> NotebookNode:
    """A valid notebook made of the cells' text, whatever else they held."""
    makers = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell}
    fresh = [
        makers.get(cell["cell_type"], v4.new_raw_cell)(
            source_of(cell), metadata={"nbgrader": cell["marks"]} if "marks" in cell else {}
        )
        for cell in cells
        if source_of(cell).strip()
    ]
    return v4.new_notebook(cells=fresh, metadata=METADATA)
