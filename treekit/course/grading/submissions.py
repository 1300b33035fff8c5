"""Find whose notebook is whose, and which exercises it holds. Nothing here writes a file."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from treekit.course.notebooks import fingerprint, is_worked
from treekit.course.saved import Saved, open_saved


@dataclass
class Submission:
    """What one student handed in.

    Attributes
    ----------
    attempts
        The different notebooks that hold some typing, under their lesson's number.
    untouched
        A notebook that is still as it was handed out, under its lesson's number.
    notes
        What the teacher should know.
    """

    student: str
    attempts: dict[str, list[Saved]] = field(default_factory=dict)
    untouched: dict[str, Saved] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def find_submissions(folder: Path) -> list[Submission]:
    """Each subfolder is a student. So is each loose file, as a course website names downloads."""
    files: dict[str, list[Path]] = defaultdict(list)
    for entry in sorted(folder.iterdir()):
        if _is_hidden(entry, folder):
            continue
        if entry.is_dir():
            inside = sorted(path for path in entry.rglob("*") if not _is_hidden(path, folder))
            files[entry.name] += [path for path in inside if path.is_file()]
        else:
            files[entry.name.removesuffix(".ipynb")].append(entry)
    return [_submission(student, paths) for student, paths in files.items()]


def _submission(student: str, paths: list[Path]) -> Submission:
    submission = Submission(student)
    others = []
    for path in paths:
        # A browser may save a notebook as name.ipynb.txt or name.json.
        saved = open_saved(path) if {".ipynb", ".json"} & set(path.suffixes) else Saved(path)
        if saved.fault and ".ipynb" in path.suffixes:
            submission.notes.append(f"{path.name} {saved.fault}.")
        elif not saved.lesson:
            others.append(f"{path.name} is not one of the exercise notebooks.")
        elif any(map(is_worked, saved.cells)):
            others.append(f"{path.name} is the course's own solution, and was not marked.")
        elif saved.untouched:
            submission.untouched[saved.lesson] = saved
        else:
            copies = submission.attempts.setdefault(saved.lesson, [])
            if all(fingerprint(copy.cells) != fingerprint(saved.cells) for copy in copies):
                copies.append(saved)
    if not submission.attempts and not submission.untouched:  # or else they are only extras
        submission.notes += others
    return submission


def _is_hidden(path: Path, folder: Path) -> bool:
    """Such as .ipynb_checkpoints, and the __MACOSX of an unpacked zip file."""
    return any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
