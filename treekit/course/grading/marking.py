"""Drive nbgrader over one notebook, in a course folder of its own that is then thrown away."""

import logging
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import nbformat
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import Execute

from treekit.course.grading.prepare import marking_scheme, prepared
from treekit.course.masters import masters
from treekit.course.notebooks import grading_of, read_notebook
from treekit.course.saved import Saved

ASSIGNMENT, STUDENT = "exercises", "student"  # nbgrader reads real names as patterns
QUIET = logging.Logger("nbgrader", logging.CRITICAL)
LOST = "a cell ended Python or could not be stopped"


class Result(NamedTuple):
    """A notebook's marks, its feedback as a web page, and what the teacher should know."""

    marks: float
    feedback: bytes
    notes: list[str]


def mark(saved: Saved, timeout: int) -> Result:
    """Run and mark a notebook. ``timeout`` is the most seconds that one cell may take."""
    try:
        with (
            TemporaryDirectory(prefix="treekit-", ignore_cleanup_errors=True) as root,
            warnings.catch_warnings(action="ignore"),  # nbgrader's, about its own database
        ):
            return _mark(saved, timeout, Path(root).resolve())
    except Exception as error:  # whatever is wrong with one notebook, the others are marked
        return Result(0, b"", [f"{saved.path.name} could not be marked: {error!r:.200}."])


def _mark(saved: Saved, timeout: int, root: Path) -> Result:
    name = masters()[saved.lesson].name
    own = Path(STUDENT, ASSIGNMENT, name)
    for path, notebook in [
        (root / "source" / ASSIGNMENT / name, marking_scheme(saved.lesson)),
        (root / "submitted" / own, prepared(saved)),
    ]:
        path.parent.mkdir(parents=True)
        nbformat.write(notebook, path)

    course = CourseDirectory(root=str(root), assignment_id=ASSIGNMENT)
    autograde = Autograde(course, log=QUIET)
    execute = ExecuteWhileAlive(
        timeout=timeout,
        iopub_timeout=15,  # the seconds in which an interrupted cell must stop
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
        log=QUIET,
    )
    autograde.autograde_preprocessors = [
        execute if step is Execute else step for step in autograde.autograde_preprocessors
    ]
    GenerateAssignment(course, log=QUIET).start()
    autograde.start()
    GenerateFeedback(course, log=QUIET).start()

    with Gradebook(course.db_url) as gradebook:
        marks = gradebook.find_submission(ASSIGNMENT, STUDENT).score
    page = (root / "feedback" / own).with_suffix(".html").read_bytes()
    stops = _stops(root / "autograded" / own, timeout)
    return Result(marks, page, [f"{saved.path.name}: {stop}." for stop in stops])


class ExecuteWhileAlive(Execute):
    """If the kernel dies or ignores an interrupt, the rest fails and the earlier marks stand."""

    lost = False

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> tuple[Any, Any]:
        if not self.lost:
            try:
                return super().preprocess_cell(cell, resources, index)
            except (DeadKernelError, CellTimeoutError):
                self.lost = True
        if cell.cell_type == "code":
            lines = [f"Not run: {LOST}."]
            cell.outputs = [new_output("error", ename="KernelLost", evalue="", traceback=lines)]
        return cell, resources

    def output(self, outs: list[Any], msg: dict[str, Any], *rest: Any) -> Any:
        """Keep only a cell's first outputs, or a loop that prints would fill the memory."""
        if len(outs) < 50 or msg["msg_type"] == "error":
            return super().output(outs, msg, *rest)
        return None


def _stops(autograded: Path, timeout: int) -> list[str]:
    """What was stopped for running too long."""
    stops = []
    for cell in read_notebook(autograded)["cells"]:
        errors = {output.get("ename") for output in cell.get("outputs", [])}
        if "KernelLost" in errors:
            stops.append(f"{LOST}, so the checks after it earn nothing")
        elif "CellTimeoutError" in errors:
            stops.append(f"a cell was stopped after {timeout} seconds")
        elif "Endless" in errors and grading_of(cell):
            stops.append(f"the answer to {grading_of(cell)['grade_id']} may loop without end")
    return list(dict.fromkeys(stops))
