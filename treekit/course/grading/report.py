"""Write the files of marks: grades.csv, the feedback, and what goes back to the platform."""

import csv
import zipfile
from collections.abc import Iterable
from pathlib import Path

from treekit.course.grading.assignment import Assignment
from treekit.course.grading.marking import Result
from treekit.course.grading.pages import feedback_page, page
from treekit.course.grading.worksheet import Worksheet, as_text


def write_marks(arriving: Iterable[Result], tasks: list[Assignment], output: Path) -> list[Result]:
    """Save each student's row and feedback as it arrives, so that a stopped run keeps them."""
    checks = [f"{task.name}:{name}" for task in tasks for name in task.master.exercises]
    columns = ["student_id", *(task.name for task in tasks), "score", "max_score", "notes", *checks]
    most, results = sum(task.master.points for task in tasks), []
    # With this encoding, a spreadsheet reads names in any alphabet.
    with open(output / "grades.csv", "x", 1, "utf-8-sig", "replace", newline="") as file:
        table = csv.DictWriter(file, columns)
        table.writeheader()
        for result in arriving:
            results.append(result)
            _write_feedback(result, output / "feedback" / result.submission.student)
            table.writerow(_row(result, most))
        results.sort(key=lambda result: result.submission.student.casefold())
        file.seek(0)  # the same rows again, now in order
        table.writeheader()
        table.writerows(_row(result, most) for result in results)
    return results


def _row(result: Result, most: float) -> dict[str, str]:
    numbers = result.scores | {"score": result.score, "max_score": most}
    numbers |= {f"{run.task.name}:{n}": run.marks(n) for run in result.runs for n in run.outcomes}
    texts = {"student_id": result.submission.student, "notes": result.notes}
    row = {column: f"{number:g}".replace("nan", "") for column, number in numbers.items()}
    return row | {column: as_text(text) for column, text in texts.items()}


def _write_feedback(result: Result, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if not result.runs and result.score == 0:
        reason = page("page.html", heading="No marks", text=result.notes)
        (folder / "no_marks.html").write_bytes(reason)
    for run in result.runs:
        try:
            feedback = feedback_page(run, result.submission.name)
        except Exception as error:  # the marks stand, however odd the notebook
            result.remarks.append(f"No feedback page could be made: {error!r:.200}.")
        else:
            (folder / f"{run.task.name}.html").write_bytes(feedback)


def write_moodle_zip(results: list[Result], output: Path) -> None:
    """Moodle finds a file's student by the number in its name."""
    with zipfile.ZipFile(output / "moodle_feedback.zip", "x", zipfile.ZIP_DEFLATED) as archive:
        for each in (result.submission for result in results):
            start = f"{each.name.replace('_', ' ')}_{each.id}_assignsubmission_file_feedback_"
            for path in sorted((output / "feedback" / each.student).glob("*.html")):
                archive.write(path, start + path.name)


def write_worksheet(sheet: Worksheet, results: list[Result], most: float, path: Path) -> list[str]:
    """Return what the teacher should know."""
    ranked = sorted(results, key=lambda result: result.score)  # the best counts, if a row has two
    shares = {sheet.number_of(result.submission): result.score / most for result in ranked}
    absent = [sheet.who(number) for number in sheet.students if number not in shares]
    unknown = [each.submission.student for each in results if not sheet.number_of(each.submission)]
    lists = {
        "Handed in nothing, and left as they were": absent,
        "Not found in the worksheet, so enter their marks by hand": unknown,
        "Had another grade, which is replaced": sheet.fill(shares, path),
    }
    lines = [
        f"{title} ({len(names)}): {'; '.join(names)}." for title, names in lists.items() if names
    ]
    return [*lines, f"In {path.name}, {most:g} marks count as {sheet.maximum:g}."]
