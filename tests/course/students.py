"""Notebooks as students save them.

released/solved.json has the code cells of the exercises of version 0.1.0, solved, each as
[nbgrader id, points, source]. released/untouched_01_gini.json is one of them as it was handed out.
"""

import copy
import json
import uuid
from pathlib import Path

from treekit.course.answers import in_full
from treekit.course.exercises import student_copy
from treekit.course.masters import masters
from treekit.course.notebooks import METADATA, grading_of, source_of, write_notebook

RELEASED = Path(__file__).with_name("released")
SOLVED = json.loads((RELEASED / "solved.json").read_bytes())
PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)


def code_cell(source, **metadata):
    cell = {"cell_type": "code", "id": uuid.uuid4().hex, "metadata": metadata, "source": source}
    return cell | {"outputs": [], "execution_count": None}


class Work:
    """A notebook, and the edits that JupyterLab makes. Cells are named by their nbgrader ids."""

    def __init__(self, notebook):
        self.notebook, self.cells = notebook, notebook["cells"]

    @classmethod
    def untouched(cls, lesson):
        return cls(copy.deepcopy(student_copy(masters()[lesson])))

    @classmethod
    def solved(cls, lesson):
        work = cls.untouched(lesson)
        for number, exercise in enumerate(masters()[lesson].exercises.values(), 1):
            work.type(f"answer-{number}", in_full(exercise))
        return work

    @classmethod
    def released(cls, stem):
        cells = []
        for name, points, source in SOLVED[stem]:
            answer = bool(name) and name.startswith("answer-")
            grading = {"grade_id": name, "grade": bool(points), "solution": answer, "task": False}
            grading |= {"locked": not answer, "schema_version": 3}
            grading |= {"points": points} if points else {}
            cells.append(code_cell(source, nbgrader=grading) if name else code_cell(source))
        return cls({"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5})

    def cell(self, name):
        return next(cell for cell in self.cells if grading_of(cell).get("grade_id") == name)

    def type(self, name, source):
        self.cell(name)["source"] = source
        return self

    def add_line(self, name, line):
        return self.type(name, f"{source_of(self.cell(name))}\n{line}")

    def insert_below(self, name, source):
        self.cells.insert(self.cells.index(self.cell(name)) + 1, code_cell(source))
        return self

    def duplicate(self, name):
        """The copy gets a new id and keeps all of the metadata."""
        twin = copy.deepcopy(self.cell(name)) | {"id": uuid.uuid4().hex}
        self.cells.insert(self.cells.index(self.cell(name)) + 1, twin)
        return self

    def paste_picture(self):
        """Into the first Markdown cell, which keeps it as an attachment."""
        cell = next(cell for cell in self.cells if cell["cell_type"] == "markdown")
        cell["source"] = f"{source_of(cell)}\n\n![image.png](attachment:3f2a.png)"
        cell["attachments"] = {"3f2a.png": {"image/png": PIXEL}}
        return self

    def delete(self, name):
        self.cells.remove(self.cell(name))
        return self

    def save(self, path):
        path = Path(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_notebook(self.notebook, path)
        return path
