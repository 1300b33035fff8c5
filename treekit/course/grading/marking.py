"""Mark one student: choose which of their notebooks to run, and keep the best of each."""

from dataclasses import dataclass, field
from math import isnan, nan

from treekit.course.grading.assignment import Assignment
from treekit.course.grading.marks import Run
from treekit.course.grading.running import Runner
from treekit.course.grading.submissions import ARCHIVE, STUDENT_LIMIT, Submission
from treekit.course.masters import role_of
from treekit.course.notebooks import fingerprint
from treekit.course.saved import Saved


@dataclass
class Result:
    """One student's row. ``scores`` has each assignment's total, which is NaN if unknown."""

    submission: Submission
    runs: list[Run] = field(default_factory=list)
    scores: dict[str, float] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    @property
    def notes(self) -> str:
        """Read this in the main thread alone, which at times speaks a student's language."""
        several = len(self.scores) > 1
        notes = [f"{run.task.name}: " * several + n for run in self.runs for n in run.notes()]
        return " ".join(self.remarks + notes)

    @property
    def score(self) -> float:
        return sum(self.scores.values())


def mark(submission: Submission, tasks: list[Assignment], runner: Runner) -> Result:
    result, notebooks = Result(submission), submission.notebooks
    packed = [path.name for path in submission.files.values() if ARCHIVE.search(path.name)]
    for task in tasks:
        versions = {
            (fingerprint(saved.cells), place[:-1]): saved
            for place, saved in notebooks.items()
            if task.is_answered_by(saved) and not _unfit(saved)
        }
        runs = [runner.run(task, versions[key], submission.files, key[1]) for key in versions]
        if not runs:
            result.scores[task.name] = nan if packed else 0
            result.remarks.append(f"Nothing to mark for {task.name}.")
            continue
        # A version that could not be marked may be the best, unless another has full marks.
        best = max(
            runs, key=lambda run: task.master.points - 1e-9 if isnan(run.score) else run.score
        )
        result.runs.append(best)
        result.scores[task.name] = best.score
        if len(runs) > 1:
            result.remarks.append(f"{best.saved.path.name} is the best of {len(runs)} versions.")
    if result.score != sum(task.master.points for task in tasks):
        limit = f"It must be a sound zip file of at most {STUDENT_LIMIT[0]} MB, not in another."
        result.remarks += [f"{name} was not unpacked. {limit}" for name in packed]
        if not (notebooks or packed) and (names := [p.name for p in submission.files.values()]):
            result.remarks.append(f"No notebook was handed in, only {', '.join(names):.200}.")
        for saved in notebooks.values():
            is_set = any(task.is_answered_by(saved) for task in tasks)
            other = saved.fault or "is not a notebook that was set" * (not result.runs)
            if fault := _unfit(saved) if is_set else other:
                result.remarks.append(f"{saved.path.name} {fault}.")
    return result


def _unfit(saved: Saved) -> str:
    roles = set(map(role_of, saved.cells))
    if "answer" in roles and roles & {"worked", "declaration"}:
        return "is the master, with its solutions, and was not marked"
    return "has no answers" * saved.untouched
