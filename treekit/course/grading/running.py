"""Have nbclient run one notebook, in a folder of its own that is then thrown away."""

import logging
import os
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib.font_manager  # makes the list of fonts, which each notebook would make anew
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import v4

from treekit.course.checks import Verdict
from treekit.course.grading.assignment import Assignment
from treekit.course.grading.kernel import VERDICT
from treekit.course.grading.marks import Run
from treekit.course.grading.sandbox import environment
from treekit.course.grading.submissions import Place
from treekit.course.masters import MasterError
from treekit.course.notebooks import source_of
from treekit.course.saved import Saved

GRACE = 10  # the seconds in which an interrupted cell must stop
MOST_OUTPUTS = 50  # of one cell, or a loop that prints would fill the memory
MARKER = "__import__('treekit.course.grading.kernel', fromlist=['Marker']).Marker"
QUIET = logging.Logger("marking", logging.CRITICAL)


@dataclass
class Runner:
    """``sandbox`` is bubblewrap's command, and ``timeout`` the most seconds for one cell."""

    sandbox: list[str]
    timeout: int = 120

    def run(self, task: Assignment, saved: Saved, files: dict[Place, Path], where: Place) -> Run:
        """Run a notebook in the folder ``where`` among its student's files."""
        run = Run(task, saved, dict.fromkeys(task.master.exercises, Verdict("stopped")))
        sources = [source_of(cell) * (cell["cell_type"] == "code") for cell in saved.cells]
        sources += [f"{MARKER}.current.put_back({name!r})" for name in run.outcomes]
        try:
            with TemporaryDirectory(prefix="treekit-", ignore_cleanup_errors=True) as name:
                folder = Path(name).resolve()
                self._execute(folder, _lay_out(folder, task, files, where), sources, run)
        except Exception as error:  # whatever goes wrong with one notebook, the others are marked
            fault = Verdict("fault", getattr(error, "evalue", repr(error)))
            run.outcomes = dict.fromkeys(run.outcomes, fault)
        return run

    def try_master(self, task: Assignment, strict: bool = False) -> None:
        """Refuse unless the master's answers earn full marks, and if ``strict`` no cell fails."""
        run = self.run(task, Saved(task.master.path, task.solved()), {}, ())
        faults = run.troubles() if strict or run.score != task.master.points else []
        for name, exercise in task.master.exercises.items():
            if (outcome := run.outcomes[name]).state != "passed":
                problem = f"{name} fails on the master's own answer here. {outcome.message}"
                faults.append(str(MasterError(task.master, exercise.declaration, problem)))
                break
        if faults:
            raise ValueError("\n".join([f"{task.master.path.name} does not run.", *faults]))

    def _execute(self, folder: Path, start: str, sources: list[str], run: Run) -> None:
        manager = AsyncKernelManager(connection_file=str(folder / "kernel.json"), log=QUIET)
        walls = self.sandbox and [*self.sandbox, "--bind", str(folder), str(folder)]
        command = [*walls, sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        manager._kernel_spec = KernelSpec(argv=command, language="python")  # never another Python
        if os.name == "posix":  # these also work through the sandbox's walls
            manager.transport, manager.ip = "ipc", str(folder / "k")
            manager._kernel_spec.interrupt_mode = "message"
        cells = [v4.new_code_cell(source) for source in [start, *sources]]
        client = _Client(v4.new_notebook(cells=cells), manager, log=QUIET, coalesce_streams=True)
        client.run, client.shutdown_kernel, client.iopub_timeout = run, "immediate", GRACE
        launch = {"cwd": str(folder / "teacher"), "env": environment(folder / "home", bool(walls))}
        try:
            client.start_new_kernel(
                independent=bool(walls), stdout=DEVNULL, stderr=DEVNULL, **launch
            )
            client.start_new_kernel_client()
            client.execute_cell(cells[0], 0, store_history=False)
            client.allow_errors = client.interrupt_on_timeout = client.raise_on_iopub_timeout = True
            client.timeout, client.error_on_timeout = self.timeout, {"ename": "Timeout"}
            with suppress(DeadKernelError, CellTimeoutError):
                for run.last_cell, cell in enumerate(cells[1:], 1):
                    client.execute_cell(cell, run.last_cell)
        finally:
            if client.km:
                client._cleanup_kernel()
        run.outputs = [cell.outputs for cell in client.nb.cells[1 : len(run.saved.cells) + 1]]


class _Client(NotebookClient):
    """Collects the verdicts, which arrive among the outputs."""

    run: Run

    def output(self, outs: list[Any], msg: dict[str, Any], *rest: Any) -> Any:
        if report := msg["content"].get("data", {}).get(VERDICT):
            if report[0] in self.run.outcomes:
                self.run.outcomes[report[0]] = Verdict(*map(str, report[1:]))
        elif len(outs) < MOST_OUTPUTS or msg["msg_type"] == "error":
            return super().output(outs, msg, *rest)
        return None


def _lay_out(folder: Path, task: Assignment, files: dict[Place, Path], where: Place) -> str:
    """Copy what the run needs. Return the code that starts the marker."""
    work, teacher, master = folder.joinpath("work", *where), folder / "teacher", task.master.path
    fonts = Path(matplotlib.get_cachedir()).glob("fontlist*.json")
    copies = {folder / "home" / path.name: path for path in fonts}
    copies |= {folder.joinpath("work", *place): path for place, path in files.items()}
    copies |= {work / name: master.parent / name for name in task.shared}
    if task.private:
        copies |= {
            teacher / n: master.parent / n for n in [master.name, *task.shared, *task.hidden]
        }
        master = teacher / master.name
    for each in work, teacher, *(path.parent for path in copies):
        each.mkdir(parents=True, exist_ok=True)
    for target, path in copies.items():
        shutil.copyfile(path, target)
    movable = task.shared if files else []  # the master's own paths must be right
    return f"{MARKER}{str(master), task.private, str(work), movable!r};"
