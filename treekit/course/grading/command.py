"""Mark a folder of exercise notebooks with nbgrader, and write grades.csv and feedback.

No submission is changed. Marking runs the students' code with your permissions.
"""

import argparse
import csv
import sys
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import Any, NoReturn

from treekit.course.console import say
from treekit.course.grading.submissions import Submission, find_submissions
from treekit.course.masters import exercises_of, masters
from treekit.course.notebooks import grading_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="DIR", help="holds a folder, or a notebook, for each student"
    )
    parser.add_argument(
        "--exercises",
        nargs="+",
        type=lambda name: Path(name).stem.partition("_")[0].zfill(2),
        metavar="NN",
        help="the notebooks that you set, such as 01 02 (default: all that anyone has worked on)",
    )
    parser.add_argument(
        "--output",
        type=Path,
        metavar="OUT",
        help="a new folder for the results (default: DIR-grades)",
    )
    parser.add_argument(
        "--timeout", type=int, default=120, metavar="SECONDS", help="for one cell (default: 120)"
    )


def run(options: argparse.Namespace) -> None:
    if find_spec("nbgrader") is None:
        _stop('marking needs nbgrader. To install it: pip install "nbgrader>=0.9.5,<0.10"')
    if options.timeout < 1:
        _stop("--timeout must be at least 1 second.")
    folder = options.folder.expanduser().resolve()
    submissions = find_submissions(folder)
    lessons = _lessons_set(options.exercises, submissions, folder)
    output = _output_folder(options.output, folder)
    output.mkdir(parents=True, exist_ok=True)

    stems = [masters()[lesson].stem for lesson in lessons]
    say(f"Marking {', '.join(stems)}. Students: {len(submissions)}.")
    # With this encoding, a spreadsheet reads names in any alphabet.
    with (output / "grades.csv").open("x", encoding="utf-8-sig", newline="") as file:
        grades = csv.DictWriter(file, ["student_id", *stems, "score", "max_score", "notes"])
        grades.writeheader()
        for submission in submissions:
            row = _grade(submission, lessons, output / "feedback", options.timeout)
            grades.writerow(row)
            say(f"{submission.student}: {row['score']} of {row['max_score']}")
            for note in submission.notes:
                say(f"    {note}")
    say(f"The marks are in {output / 'grades.csv'}, and the feedback in {output / 'feedback'}.")


def _grade(
    submission: Submission, lessons: list[str], feedback: Path, timeout: int
) -> dict[str, Any]:
    """Mark a student's notebooks and write their feedback. Return their row of grades.csv."""
    from treekit.course.grading.marking import mark  # nbgrader is optional, and slow to import

    marks, notes = {}, submission.notes
    for lesson in lessons:
        master = masters()[lesson]
        marks[master.stem] = 0.0
        copies = submission.attempts.get(lesson)
        if not copies:
            blank = submission.untouched.get(lesson)
            absent = f"Nothing to mark for {master.stem}."
            notes.append(f"{blank.path.name} has no answers." if blank else absent)
            continue
        results = [(mark(copy, timeout), copy.path.name) for copy in copies]
        best, name = max(results, key=lambda result: result[0].marks)
        marks[master.stem] = best.marks
        if len(copies) > 1:
            notes.append(f"{name} is the best of {len(copies)} versions of {master.name}.")
        elif name != master.name:
            notes.append(f"{name} was marked as {master.name}.")
        notes += [note for result, _ in results for note in result.notes]
        if best.feedback:
            (feedback / submission.student).mkdir(parents=True, exist_ok=True)
            (feedback / submission.student / f"{master.stem}.html").write_bytes(best.feedback)
    exercises = [exercise for lesson in lessons for exercise in exercises_of(lesson).values()]
    most = sum(grading_of(exercise.check)["points"] for exercise in exercises)
    numbers = marks | {"score": sum(marks.values()), "max_score": most}
    return {"student_id": submission.student, "notes": " ".join(notes)} | {
        column: f"{number:g}" for column, number in numbers.items()
    }


def _lessons_set(asked: list[str] | None, submissions: list[Submission], folder: Path) -> list[str]:
    for lesson in asked or []:
        if lesson not in masters():
            _stop(f"there are no exercises {lesson}. Choose from {' '.join(masters())}.")
    worked_on = {lesson for each in submissions for lesson in each.attempts}
    handed_in = {lesson for each in submissions for lesson in each.untouched}
    if not (worked_on or handed_in):
        notes = "".join(
            f"\n  {each.student}: {note}" for each in submissions for note in each.notes
        )
        _stop(f"found no exercise notebooks in {folder}. Unpack any zip files first.{notes}")
    return sorted(set(asked or worked_on or handed_in))


def _output_folder(asked: Path | None, folder: Path) -> Path:
    """Never one with earlier results, in which the teacher may have changed a mark."""
    if asked is None:
        names = (f"{folder.name}-grades" + f"-{n}" * (n > 1) for n in count(1))
        return next(path for name in names if not (path := folder.with_name(name)).exists())
    output = asked.expanduser().resolve()
    if output.is_relative_to(folder):
        _stop(f"{output} is among the submissions. Name a folder outside {folder}.")
    if (output / "grades.csv").exists() or (output / "feedback").exists():
        _stop(f"{output} already holds results. Name a new folder.")
    return output


def _stop(problem: str) -> NoReturn:
    sys.exit(f"treekit grade: {problem}")
