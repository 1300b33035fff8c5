"""Generate the student copies in notebooks/exercises from the masters in notebooks/solutions."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from treekit.course.answers import last_hint, stub
from treekit.course.files import course_folder
from treekit.course.language import _
from treekit.course.lessons import lessons
from treekit.course.masters import Master, masters, role_of
from treekit.course.notebooks import Cell, Notebook, fingerprint, source_of, write_notebook
from treekit.course.saved import open_saved
from treekit.course.translation import translated

# nbgrader's `grade`, `solution` and `locked`, for each role of a cell that it has to know.
FLAGS = {
    "given": (False, False, True),
    "answer": (False, True, False),
    "check": (True, False, True),
    "worked": (False, True, False),
}


def nbgrader_source(master: Master) -> Notebook:
    """The master in the spoken language, with the metadata by which nbgrader knows each cell."""
    return translated(master.notebook | {"cells": list(_graded_cells(master))})


def student_copy(master: Master, last_hints: bool = True) -> Notebook:
    """The master in the spoken language, without its answers, checks, explanations and outputs."""
    notebook = nbgrader_source(master)
    answers = {id(exercise.answer): exercise for exercise in master.exercises.values()}
    cells: list[Cell] = []
    for original, cell in zip(master.cells, notebook["cells"], strict=True):
        if role_of(original) in ("declaration", "worked"):
            continue
        if cell["cell_type"] == "code":
            cell |= {"outputs": [], "execution_count": None}
        if exercise := answers.get(id(original)):
            cell["source"] = stub(exercise)
            texts = [each for each in cells if each["cell_type"] == "markdown"]
            if last_hints and texts and (hint := last_hint(exercise)):
                texts[-1]["source"] = f"{source_of(texts[-1])}\n\n{hint}"
        cells.append(cell)
    cells += _way_on(master)
    for number, cell in enumerate(cells):
        name = cell["metadata"].get("nbgrader", {}).get("grade_id", f"cell-{number}")
        cell |= {"id": name, "source": source_of(cell).splitlines(keepends=True)}
    metadata = notebook["metadata"] | {"treekit": {"as_generated": fingerprint(cells)}}
    return notebook | {"cells": cells, "metadata": metadata, "nbformat_minor": 5}


def _way_on(master: Master) -> list[Cell]:
    """The last cell of one of the course's own notebooks, which leads to the next lesson."""
    if master not in masters().values():
        return []
    text = _(
        "That was the last exercise of the course. `tk.progress()` shows any that you skipped."
    )
    for lesson, following in pairwise(lessons()):
        if lesson.path.name == master.path.name:
            link = {"number": following.number, "link": f"../{following.path.name}"}
            text = _("Save this notebook, then go on to [lesson {number}]({link}).", **link)
    return [{"cell_type": "markdown", "metadata": {"tags": ["notebook-only"]}, "source": text}]


def _graded_cells(master: Master) -> Iterator[Cell]:
    """Cells are numbered by role, as in 'answer-2'. A check goes by its own name."""
    checks = {id(exercise.check_cell): exercise for exercise in master.exercises.values()}
    seen: Counter[str] = Counter()
    for cell in master.cells:
        role = role_of(cell)
        seen[role] += 1
        metadata = {key: value for key, value in cell["metadata"].items() if key != "nbgrader"}
        if role in FLAGS:
            grading: dict = dict(zip(("grade", "solution", "locked"), FLAGS[role], strict=True))
            grading |= {"grade_id": f"{role}-{seen[role]}", "schema_version": 3, "task": False}
            if exercise := checks.get(id(cell)):
                grading |= {"grade_id": exercise.name, "points": exercise.points}
            elif cell["cell_type"] == "markdown":  # nbgrader insists on marks for written answers
                grading |= {"grade": True, "points": 0}
            metadata["nbgrader"] = grading
        if role == "worked":
            metadata["tags"] = sorted({"worked", *metadata.get("tags", [])})
        yield cell | {"metadata": metadata}


def generate(chosen: list[Master], folder: Path) -> list[Path]:
    """Write each master's student copy into a folder. Return the edited ones, which are kept."""
    folder.mkdir(exist_ok=True)
    kept = []
    for master in chosen:
        target = folder / master.path.name
        if target.exists() and not open_saved(target).untouched:
            kept.append(target)
        else:
            write_notebook(student_copy(master), target)
    return kept


def main(arguments: list[str] | None = None) -> None:
    argparse.ArgumentParser("python -m treekit.course.exercises", description=__doc__).parse_args(
        arguments
    )
    kept = generate(list(masters().values()), course_folder("notebooks") / "exercises")
    print(f"Generated {len(masters()) - len(kept)} of {len(masters())} student copies.")
    if kept:
        listing = "".join(f"\n  {path}" for path in kept)
        sys.exit(f"Kept these, which have been edited. Move one away to get a fresh copy.{listing}")


if __name__ == "__main__":
    main()
