"""Mark a class's notebooks, and write the marks, the feedback and what the class got wrong.

No submission is changed. On Linux with bubblewrap, each notebook is confined. Elsewhere the
students' code runs with your permissions.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import count
from math import isnan
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import TemporaryDirectory

from joblib import cpu_count
from tqdm import tqdm

from treekit.course.console import printable, say
from treekit.course.grading import report
from treekit.course.grading.assignment import Assignment, private_assignment
from treekit.course.grading.marking import Result, mark
from treekit.course.grading.pages import page
from treekit.course.grading.running import Runner
from treekit.course.grading.sandbox import confinement
from treekit.course.grading.submissions import Submission, find_submissions
from treekit.course.grading.worksheet import Worksheet
from treekit.course.lessons import lessons
from treekit.course.masters import masters

RESULTS = "grades.csv", "feedback", "class.html", "moodle_feedback.zip", "worksheet.csv"
MOST_JOBS = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("download", type=Path, metavar="DOWNLOAD", help="the class's zip file or folder")
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "--exercises",
        nargs="+",
        type=lambda name: Path(name).stem.partition("_")[0].zfill(2),
        choices=masters(),
        metavar="NN",
        help="the notebooks that you set, such as 01 02 (default: all that anyone has worked on)",
    )
    what.add_argument("--master", type=Path, help="the master of your own assignment")
    add("--worksheet", type=Path, metavar="CSV", help="Moodle's or Canvas's file, to fill in")
    add("--column", metavar="TITLE", help="the worksheet's column for the marks")
    add("--output", type=Path, metavar="OUT", help="a new folder (default: DOWNLOAD-grades)")
    add("--timeout", type=int, default=120, metavar="SECONDS", help="for one cell (default: 120)")


def run(options: argparse.Namespace) -> None:
    if options.timeout < 1:
        raise ValueError("--timeout must be at least 1 second.")
    download = options.download.expanduser().resolve()
    output = _output_folder(options.output, download)
    sheet = options.worksheet and Worksheet(options.worksheet.expanduser(), options.column)
    with TemporaryDirectory(prefix="treekit-", ignore_cleanup_errors=True) as scratch:
        tasks, submissions = _find_work(options, download, Path(scratch))
        if sheet and not any(map(sheet.number_of, submissions)):
            raise ValueError("no student is in the worksheet. Is it from the same assignment?")
        private = [download, output, *(task.master.path for task in tasks if task.private)]
        output.mkdir(parents=True, exist_ok=True)
        sandbox, safety = confinement(private)
        say(f"Marking {', '.join(t.name for t in tasks)}. Students: {len(submissions)}.\n{safety}")
        runner = Runner(sandbox, options.timeout)
        for task in tasks:
            runner.try_master(task)
        try:
            results = report.write_marks(_mark_all(submissions, tasks, runner), tasks, output)
        except KeyboardInterrupt:
            sys.exit(f"Stopped. The finished rows are in {output / 'grades.csv'}.")

    most = sum(task.master.points for task in tasks)
    lists = report.write_worksheet(sheet, results, most, output / "worksheet.csv") if sheet else []
    if any(each.platform == "Moodle" for each in submissions):
        report.write_moodle_zip(results, output)
    values = {"tasks": tasks, "results": results, "safety": safety, "lists": lists}
    (output / "class.html").write_bytes(page("class.html", lessons=lessons(), **values))
    files = ", ".join(name for name in RESULTS if (output / name).exists())
    say("\n".join([*lists, f"The results are in {output}: {files}."]))
    if unmarked := [each.submission.student for each in results if isnan(each.score)]:
        sys.exit(f"These have a blank, not a 0, and a note that says why: {'; '.join(unmarked)}.")


def _mark_all(
    submissions: list[Submission], tasks: list[Assignment], runner: Runner
) -> Iterator[Result]:
    with ThreadPool(min(cpu_count(), MOST_JOBS)) as pool:
        results = pool.imap_unordered(lambda each: mark(each, tasks, runner), submissions)
        for result in tqdm(results, total=len(submissions), unit="student", ascii=True):
            if result.notes:
                tqdm.write(printable(f"{result.submission.student}: {result.notes}"))
            yield result


def _find_work(
    options: argparse.Namespace, download: Path, scratch: Path
) -> tuple[list[Assignment], list[Submission]]:
    if options.master:
        known = [private_assignment(options.master.expanduser())]
    else:
        known = [Assignment(masters()[n]) for n in sorted(set(options.exercises or masters()))]
    submissions = find_submissions(
        download,
        scratch,
        lambda saved: next((each.name for each in known if each.is_answered_by(saved)), ""),
    )
    notebooks = [saved for each in submissions for saved in each.notebooks.values()]
    worked_on = [saved for saved in notebooks if not saved.untouched] or notebooks
    found = [each for each in known if any(map(each.is_answered_by, worked_on))]
    if not found:
        advice = "" if options.master else " For your own assignment, give --master."
        raise ValueError(f"found no exercise notebooks to mark in {download}.{advice}")
    return known if options.exercises else found, submissions


def _output_folder(asked: Path | None, download: Path) -> Path:
    """Never one with earlier results, in which the teacher may have changed a mark."""
    if asked is None:
        stem = download.stem if download.is_file() else download.name
        names = (f"{stem}-grades" + f"-{n}" * (n > 1) for n in count(1))
        return next(path for name in names if not any((path := download.with_name(name)).glob("*")))
    output = asked.expanduser().resolve()
    if output.is_relative_to(download):
        raise ValueError(f"{output} is among the submissions. Name a folder outside {download}.")
    if any((output / name).exists() for name in RESULTS):
        raise ValueError(f"{output} already holds results. Name a new folder.")
    return output
