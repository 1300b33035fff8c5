"""Drive nbgrader over one notebook, in a course folder of its own that is then thrown away."""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import nbformat
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.converters.base import NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import Execute

from treekit.course.grading.prepare import marking_scheme, prepared
from treekit.course.masters import masters
from treekit.course.notebooks import grading_of, read_notebook
from treekit.course.saved import Saved

ASSIGNMENT, STUDENT = "exercises", "student"  # nbgrader reads real names as patterns
QUIET = logging.Logger("nbgrader", logging.CRITICAL)


class Result(NamedTuple):
    """A notebook's marks, its feedback as a web page, and what the teacher should know."""

    marks: float
    feedback: bytes
    notes: list[str]


def mark(saved: Saved, timeout: int) -> Result:
    """Run and mark a notebook. ``timeout`` is the most seconds that one cell may take."""
    try:
        return _mark(saved, timeout)
    except Exception as error:  # whatever is wrong with one notebook, the others are marked
        return Result(0, b"", [f"{saved.path.name} could not be marked: {error!r:.200}."])


def _mark(saved: Saved, timeout: int) -> Result:
    name = masters()[saved.lesson].name
    with TemporaryDirectory(prefix="treekit-", ignore_cleanup_errors=True) as temporary:
        root = Path(temporary).resolve()
        source, submitted = root / "source" / ASSIGNMENT, root / "submitted" / STUDENT / ASSIGNMENT
        for folder, notebook in (
            (source, marking_scheme(saved.lesson)),
            (submitted, prepared(saved)),
        ):
            folder.mkdir(parents=True)
            nbformat.write(notebook, folder / name)

        course = CourseDirectory(root=str(root), assignment_id=ASSIGNMENT)
        autograde = Autograde(course, log=QUIET)
        autograde.autograde_preprocessors = [
            PatientExecute(timeout=timeout, log=QUIET) if step is Execute else step
            for step in autograde.autograde_preprocessors
        ]
        GenerateAssignment(course, log=QUIET).start()
        try:
            autograde.start()
        except NbGraderException:
            note = "could not be run to its end. It may call exit(), or use up the memory."
            return Result(0, b"", [f"{saved.path.name} {note}"])
        GenerateFeedback(course, log=QUIET).start()

        with Gradebook(course.db_url) as gradebook:
            marks = gradebook.find_submission(ASSIGNMENT, STUDENT).score
        page = (root / "feedback" / STUDENT / ASSIGNMENT / name).with_suffix(".html")
        stops = _stops(root / "autograded" / STUDENT / ASSIGNMENT / name, timeout)
        return Result(marks, page.read_bytes(), [f"{saved.path.name}: {stop}." for stop in stops])


class PatientExecute(Execute):
    """Waits for each cell, but no longer for a kernel that has ignored an interrupt."""

    async def on_cell_executed(self, **details: Any) -> None:
        super().on_cell_executed(**details)
        if details["execute_reply"]["content"].get("ename") == "CellTimeoutError":
            try:
                await self.kc.execute("", reply=True, timeout=10)
            except TimeoutError:
                self.timeout = 1


def _stops(autograded: Path, timeout: int) -> list[str]:
    """What was stopped for running too long."""
    stops = []
    for cell in read_notebook(autograded)["cells"]:
        errors = {output.get("ename") for output in cell.get("outputs", [])}
        if "CellTimeoutError" in errors:
            stops.append(f"a cell was stopped after {timeout} seconds")
        elif "Endless" in errors and grading_of(cell):
            stops.append(f"the answer to {grading_of(cell)['grade_id']} may loop without end")
    return list(dict.fromkeys(stops))
