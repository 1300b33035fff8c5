"""Notebooks as students save them.

released/solved.json has the code cells of the exercises of version 0.1.0, solved, each as
[nbgrader id, points, source]. released/untouched_01_gini.json is one of them as it was handed out.
"""

import copy
import json
import uuid
from pathlib import Path

from treekit.course.exercises import student_copy
from treekit.course.masters import masters
from treekit.course.notebooks import (
    METADATA,
    REGION,
    grading_of,
    read_notebook,
    source_of,
    write_notebook,
)

RELEASED = Path(__file__).with_name("released")
SOLVED = json.loads((RELEASED / "solved.json").read_bytes())


def code_cell(source, **metadata):
    cell = {"cell_type": "code", "id": uuid.uuid4().hex, "metadata": metadata, "source": source}
    return cell | {"outputs": [], "execution_count": None}


class Work:
    """A notebook, and the edits that JupyterLab makes. Cells are named by their nbgrader ids."""

    def __init__(self, notebook):
        self.notebook, self.cells = notebook, notebook["cells"]

    @classmethod
    def untouched(cls, lesson):
        return cls(student_copy(read_notebook(masters()[lesson])))

    @classmethod
    def solved(cls, lesson):
        work = cls.untouched(lesson)
        for cell in read_notebook(masters()[lesson])["cells"]:
            if REGION.search(source_of(cell)):
                answer = REGION.sub(lambda region: region[2].rstrip(), source_of(cell))
                work.type(grading_of(cell)["grade_id"], answer)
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

    def delete(self, name):
        self.cells.remove(self.cell(name))
        return self

    def save(self, path):
        path = Path(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_notebook(self.notebook, path)
        return path
