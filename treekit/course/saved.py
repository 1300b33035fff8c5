"""Recognise students' saved notebooks by what they hold, whatever they are called."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from treekit.course.language import _, languages, spoken
from treekit.course.masters import masters
from treekit.course.notebooks import Cell, fingerprint, grading_of, read_notebook, source_of

# In a course folder: its language, and the digest of each file as it was handed out.
RECORD = ".treekit.json"


@dataclass
class Saved:
    """A file that should be a notebook.

    Attributes
    ----------
    lesson
        The number of the lesson whose exercises it holds, as in '01', or '' if it holds none.
    untouched
        Whether it is a student copy in which nobody has typed.
    fault
        Why it cannot be read, as in 'is an empty file', or '' if it can.
    """

    path: Path
    cells: list[Cell] = field(default_factory=list)
    lesson: str = ""
    untouched: bool = False
    fault: str = ""

    @property
    def code(self) -> list[Cell]:
        return [cell for cell in self.cells if cell["cell_type"] == "code"]


def open_saved(path: Path) -> Saved:
    try:
        if path.stat().st_size == 0:
            return Saved(path, fault=_("is an empty file"))
        notebook = read_notebook(path)
        cells, stamp = notebook["cells"], notebook["metadata"].get("treekit", {})
        return Saved(
            path, cells, _lesson_of(cells), stamp.get("as_generated") == fingerprint(cells)
        )
    except OSError as error:
        return Saved(path, fault=_("cannot be opened ({why})", why=error.strerror))
    except (ValueError, LookupError, TypeError, AttributeError):
        return Saved(path, fault=_("is damaged, or is not a notebook"))


def saved_near(folder: Path) -> list[Saved]:
    """The notebooks in a folder and in its ``exercises``, so that both places work."""
    paths = [*folder.glob("exercises/[!.]*.ipynb"), *folder.glob("[!.]*.ipynb")]
    return [open_saved(path) for path in sorted(paths)]


def read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):  # without a record, files are kept
        return {}


def language_of(folder: Path) -> str:
    """The language that ``treekit init`` gave a folder, or else the one that is spoken."""
    record = read_record(folder / RECORD) or read_record(folder.resolve().parent / RECORD)
    return record["language"] if record.get("language") in languages() else spoken()


def checks_called(cell: Cell) -> list[str]:
    if cell["cell_type"] != "code":
        return []
    return re.findall(r"""^[^#\n]*\bcheck\(\s*["'](\w+)["']""", source_of(cell), re.M)


def _lesson_of(cells: list[Cell]) -> str:
    """The lesson that most of its checks belong to. A lesson may show one check as an example."""
    marked = {grading_of(cell).get("grade_id") for cell in cells}
    called = {name for cell in cells for name in checks_called(cell)}
    evidence = Counter(
        {
            number: sum((name in called) + (name in marked) for name in master.exercises)
            for number, master in masters().items()
        }
    )
    [(number, count)] = evidence.most_common(1)
    return number if count > 1 else ""
