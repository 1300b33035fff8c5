"""Read the exercises out of a master notebook. docs/writing_exercises.md describes its form."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from treekit.course.files import course_folder
from treekit.course.notebooks import REGION, Cell, Notebook, read_notebook, source_of

# A line such as: tk.check("gini", my_gini)
CHECK_LINE = re.compile(
    r"""^tk\.check\( *["'](?P<name>\w+)["'], *(?P<answer>[^#\n]+)\) *(#.*)?$""", re.M
)
DECLARATION = re.compile(r"""^tk\.checks\.\w+\(\s*["'](?P<name>\w+)["']""", re.M)
POINTS = re.compile(r"\bpoints=([^,)\s]+)")
MARKER = re.compile(r"#+ *(BEGIN|END) +(SOLUTION|HIDDEN)", re.I)


class MasterError(ValueError):
    """A slip in a master."""

    def __init__(self, master: "Master", cell: Cell, problem: str) -> None:
        number = next(i for i, each in enumerate(master.cells, 1) if each is cell)
        start = next((line for line in source_of(cell).splitlines() if "###" not in line), "")
        super().__init__(f"{master.path.name}, cell {number} (`{start[:50]}`): {problem}")


@dataclass(eq=False)
class Exercise:
    """One ``##`` section of a master. ``variable`` is the name that is passed to ``tk.check``."""

    master: "Master" = field(repr=False)
    name: str
    title: str
    variable: str
    points: int
    cells: list[Cell] = field(repr=False)
    answer: Cell = field(repr=False)
    declaration: Cell = field(repr=False)
    check_cell: Cell = field(repr=False)


@dataclass(eq=False)
class Master:
    """A notebook with the tasks, answers and checks of some exercises."""

    path: Path
    notebook: Notebook = field(repr=False)
    exercises: dict[str, Exercise] = field(default_factory=dict, repr=False)

    @property
    def cells(self) -> list[Cell]:
        return self.notebook["cells"]

    @property
    def title(self) -> str:
        heading = re.match(r"# (.+)", source_of(self.cells[0]))
        return heading[1] if heading else self.path.stem

    @property
    def points(self) -> int:
        return sum(exercise.points for exercise in self.exercises.values())


def role_of(cell: Cell) -> str:
    """One of 'worked', 'text', 'declaration', 'answer', 'check' and 'given'."""
    source = source_of(cell).lstrip()
    if "worked" in cell["metadata"].get("tags", []) or source.startswith("**Worked solution"):
        return "worked"
    if cell["cell_type"] != "code":
        return "text"
    if re.match(r"### CHECK\b", source):
        return "declaration"
    return "answer" if REGION.search(source) else "check" if CHECK_LINE.search(source) else "given"


@cache
def masters() -> dict[str, Master]:
    """The course's masters, under their lessons' numbers as in '01'."""
    paths = sorted(course_folder("notebooks").glob("solutions/[0-9][0-9]_*.ipynb"))
    return {path.name[:2]: read_master(path) for path in paths}


def course_exercises() -> dict[str, Exercise]:
    """Every exercise of the course, in order, under its check's name."""
    return {name: each for master in masters().values() for name, each in master.exercises.items()}


def read_master(path: Path) -> Master:
    """Read a master, or raise MasterError, which names the cell at fault."""
    master = Master(path.resolve(), read_notebook(path))
    sections: list[list[Cell]] = [[]]
    for cell in master.cells:
        _require_nothing_hidden(master, cell)
        if role_of(cell) == "text" and re.search(r"^## ", source_of(cell), re.M):
            sections.append([])
        sections[-1].append(cell)
    for cells in sections:
        if {"answer", "declaration", "check"}.intersection(map(role_of, cells)):
            exercise = _exercise(master, cells)
            if master.exercises.setdefault(exercise.name, exercise) is not exercise:
                raise MasterError(master, exercise.check_cell, "an earlier check has this name.")
    return master


def _require_nothing_hidden(master: Master, cell: Cell) -> None:
    """A marker that is mistyped would put the answer in the students' copy."""
    role, source = role_of(cell), source_of(cell)
    if MARKER.search(REGION.sub("", source) if role == "answer" else source):
        problem = (
            "an answer goes in a code cell, between the lines `### BEGIN SOLUTION` and "
            "`### END SOLUTION`, spelled just so."
        )
        raise MasterError(master, cell, problem)
    declares = re.search(r"\btk\.checks\.|^ *#+ *CHECKS?:? *$", source, re.M | re.I)
    if declares and cell["cell_type"] == "code" and role != "declaration":
        problem = "a check is declared in a cell of its own, whose first line is `### CHECK`."
        raise MasterError(master, cell, problem)


def _exercise(master: Master, cells: list[Cell]) -> Exercise:
    def with_role(role: str) -> list[Cell]:
        return [cell for cell in cells if role_of(cell) == role]

    declarations = [
        cell for cell in with_role("declaration") if DECLARATION.search(source_of(cell))
    ]
    parts = {
        "answer between `### BEGIN SOLUTION` and `### END SOLUTION`": with_role("answer"),
        '`### CHECK` cell with a line such as `tk.checks.Value("name", answer)`': declarations,
        'cell of its own with the line `tk.check("name", answer)`': with_role("check"),
    }
    for what, found in parts.items():
        if len(found) != 1:
            problem = f"each `## ` section needs one {what}, and this one has {len(found)}."
            raise MasterError(master, found[-1] if found else cells[0], problem)
    [answer], [declaration], [check_cell] = parts.values()
    name, variable, _comment = CHECK_LINE.findall(source_of(check_cell))[0]
    if not cells.index(answer) < cells.index(declaration) < cells.index(check_cell):
        problem = "the answer comes first, then the `### CHECK` cell, and then `tk.check`."
        raise MasterError(master, declaration, problem)
    if DECLARATION.findall(source_of(declaration)) != [name]:
        problem = f"it should declare one check, with the name in the `tk.check` line: {name!r}."
        raise MasterError(master, declaration, problem)
    points = POINTS.findall(source_of(declaration))[-1:] or ["1"]
    if not points[0].isdecimal():
        raise MasterError(master, declaration, "`points` must be written as a whole number.")
    heading = re.search(r"^## (.+)", source_of(cells[0]), re.M)
    title = heading[1] if heading else name
    return Exercise(
        master,
        name,
        title,
        variable.strip(),
        int(points[0]),
        cells,
        answer,
        declaration,
        check_cell,
    )
