"""Generate the student copies in notebooks/exercises from the masters in notebooks/solutions."""

import argparse
import ast
import re
import sys
from pathlib import Path

from treekit.course.files import course_folder
from treekit.course.notebooks import (
    REGION,
    Cell,
    Notebook,
    fingerprint,
    grading_of,
    is_worked,
    read_notebook,
    source_of,
    write_notebook,
)
from treekit.course.saved import open_saved


def student_copy(master: Notebook) -> Notebook:
    """The master without its solutions, worked explanations and outputs."""
    cells = [_student_cell(cell) for cell in master["cells"] if not is_worked(cell)]
    metadata = master["metadata"] | {"treekit": {"as_generated": fingerprint(cells)}}
    return master | {"cells": cells, "metadata": metadata}


def generate(masters: list[Path], folder: Path) -> list[Path]:
    """Write each master's student copy into a folder. Return the edited ones, which are kept."""
    folder.mkdir(exist_ok=True)
    kept = []
    for master in masters:
        target = folder / master.name
        if target.exists() and not open_saved(target).untouched:
            kept.append(target)
        else:
            write_notebook(student_copy(read_notebook(master)), target)
    return kept


def _student_cell(cell: Cell) -> Cell:
    source, n_regions = REGION.subn(_stub, source_of(cell))
    is_answer = grading_of(cell).get("solution", False)
    if is_answer != (n_regions > 0) or re.search(r"(BEGIN|END) +(SOLUTION|HIDDEN)", source, re.I):
        raise ValueError(
            "A solution belongs between '### BEGIN SOLUTION' and '### END SOLUTION' in an nbgrader "
            f"answer cell, or in a cell tagged 'worked'. Fix this cell:\n{source_of(cell)}"
        )
    cleared: Cell = {"outputs": [], "execution_count": None} if cell["cell_type"] == "code" else {}
    return cell | cleared | {"source": source.splitlines(keepends=True)}


def _stub(region: re.Match[str]) -> str:
    """A stub that runs without error, so that it is the check that speaks to the student."""
    indent, solution = region.groups()
    if indent:
        return f"{indent}# YOUR CODE HERE\n{indent}raise NotImplementedError"
    match ast.parse(solution).body:
        case [*working, ast.Assign(targets=[ast.Name(id=name)])]:
            return "# YOUR CODE HERE\n" * bool(working) + f"{name} = ...  # YOUR ANSWER HERE"
    raise ValueError(f"A solution outside a function must end with 'name = answer':\n{solution}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m treekit.course.exercises", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as 01_gini (default: all)")
    names = parser.parse_args(arguments).names
    solutions = course_folder("notebooks") / "solutions"
    masters = [solutions / f"{Path(name).stem}.ipynb" for name in names]
    for master in masters:
        if not master.is_file():
            parser.error(f"there is no master {master}")
    masters = masters or sorted(solutions.glob("*.ipynb"))
    kept = generate(masters, solutions.with_name("exercises"))
    print(f"Generated {len(masters) - len(kept)} of {len(masters)} student copies.")
    if kept:
        listing = "".join(f"\n  {path}" for path in kept)
        sys.exit(f"Kept these, which have been edited. Move one away to get a fresh copy.{listing}")


if __name__ == "__main__":
    main()
