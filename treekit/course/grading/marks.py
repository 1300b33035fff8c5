"""Turn the run of a notebook into marks, and into words for the student and the teacher."""

import builtins
from dataclasses import dataclass, field
from math import nan
from typing import Any

from treekit.course.checks import Verdict
from treekit.course.grading.assignment import Assignment
from treekit.course.language import _
from treekit.course.saved import Saved


@dataclass
class Run:
    """What became of a notebook's checks and cells. ``last_cell`` is the last one that began."""

    task: Assignment
    saved: Saved
    outcomes: dict[str, Verdict]  # also 'missing', 'replaced', 'stopped' or 'fault'
    outputs: list[list[Any]] = field(default_factory=list)
    last_cell: int = 0

    def marks(self, name: str) -> float:
        """NaN if marking itself failed, which is no fault of the student's."""
        share = {"passed": 1, "fault": nan}.get(self.outcomes[name].state, 0)
        return share * self.task.master.exercises[name].points

    @property
    def score(self) -> float:
        return sum(map(self.marks, self.outcomes))

    def result(self, name: str) -> str:
        variable = self.task.master.exercises[name].variable
        return {
            "passed": _("Correct."),
            "wrong": _("Not right."),
            "not attempted": _("Not attempted."),
            "handed over": _("The answer lets treekit do the exercise."),
            "endless": _("The answer ran too long. A loop may never end."),
            "crashed": _("The function raised an error."),
            "missing": _("The notebook does not define {variable}.", variable=variable),
            "replaced": _("Several answers were given. The last one counts, and it is not right."),
            "stopped": _("The check did not run to its end."),
        }.get(self.outcomes[name].state, _("This could not be marked."))

    def troubles(self, in_full: bool = True) -> list[str]:
        """What went wrong in the cells. An error's own words can hold a private check's inputs."""
        stops, errors = [], []
        for number, outputs in enumerate(self.outputs, 1):
            for out in outputs:
                if out.get("ename") == "KeyboardInterrupt":
                    stops.append(_("Cell {number} ran too long and was stopped.", number=number))
                elif out.get("ename", "CheckFailed") != "CheckFailed":
                    kind = out.ename if hasattr(builtins, out.ename) else "Exception"
                    error = f"{out.ename}: {out.evalue:.200}".rstrip(".: ") if in_full else kind
                    errors.append(_("Cell {number} raised {error}.", number=number, error=error))
        if 0 < (number := self.last_cell) <= len(self.outputs):
            stops.append(_("Cell {number} ended Python or could not be stopped.", number=number))
        return stops + errors[:2]

    def notes(self) -> list[str]:
        """For the teacher: every cause of a lost mark, other than a wrong or blank answer."""
        causes: dict[str, list[str]] = {}
        for name, (state, message, _mistake) in self.outcomes.items():
            if state not in ("passed", "wrong", "not attempted"):
                cause = self.result(name) + f" {message}" * (state == "fault")
                causes.setdefault(cause, []).append(name)
        notes = [f"{', '.join(names)}: {cause}" for cause, names in causes.items()]
        return [] if self.score == self.task.master.points else notes + self.troubles()
