"""A master as it is set to a class: which notebooks answer it, and which files go with it."""

import ast
import re
from dataclasses import dataclass, field
from pathlib import Path

from treekit.course.carry import parse_cell
from treekit.course.checks.feedback import mistake_in
from treekit.course.exercises import student_copy
from treekit.course.loading import load_check
from treekit.course.masters import Master, read_master, role_of
from treekit.course.notebooks import Cell, grading_of, source_of
from treekit.course.saved import Saved, checks_called, open_saved


@dataclass
class Assignment:
    """``shared`` names the files that students get, and ``hidden`` those for the checks alone."""

    master: Master
    private: bool = False
    shared: list[str] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)  # all that private feedback may quote

    @property
    def name(self) -> str:
        return self.master.path.stem

    def is_answered_by(self, saved: Saved) -> bool:
        if not self.private:
            return saved.lesson == self.name[:2]
        names = {grading_of(cell).get("grade_id") for cell in saved.cells}
        names |= {name for cell in saved.cells for name in checks_called(cell)}
        shared = names & self.master.exercises.keys()
        return len(shared) > len(self.master.exercises) / 2 if saved.lesson else bool(shared)

    def solved(self) -> list[Cell]:
        """The students' cells with the master's answers. Each has its number in the master."""
        left_out = "worked", "declaration"
        return [c | {"source": ""} if role_of(c) in left_out else c for c in self.master.cells]


def private_assignment(path: Path) -> Assignment:
    if not open_saved(path).cells or not (master := read_master(path)).exercises:
        raise ValueError(f"{path} {open_saved(path).fault or 'holds no exercise'}.")
    task, folder = Assignment(master, private=True), master.path.parent
    handout = student_copy(master, last_hints=False)["cells"]
    told = "\n".join(map(source_of, handout))
    given = {name for name in _files_named(task.solved(), folder) if Path(name).name in told}
    given |= _files_named(handout, folder)
    task.shared, task.hidden = sorted(given), sorted(_files_named(master.cells, folder) - given)
    for exercise in master.exercises.values():
        task.mistakes += map(mistake_in, getattr(load_check(exercise), "mistakes", ()))
        for statement in parse_cell(source_of(exercise.declaration), str(path)):
            task.mistakes += filter(None, map(_text_in, ast.walk(statement)))
    return task


def _text_in(node: ast.AST) -> str:
    """A string as the master has it. As in a verdict, an f-string has ... for each value."""
    if isinstance(node, ast.JoinedStr):
        return "".join(_text_in(part) or "..." for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _files_named(cells: list[Cell], folder: Path) -> set[str]:
    """The files in a folder that code imports or names in quotes, or that Markdown links to."""
    words = set()
    for cell in cells:
        text = source_of(cell)
        if cell["cell_type"] == "code":
            words |= {found[2] for found in re.finditer(r"""#.*|(["'])(.*?)\1""", text) if found[2]}
            words |= {f"{name}.py" for name in re.findall(r"^\s*(?:from|import) (\w+)", text, re.M)}
        else:
            words |= set(re.findall(r"\]\((.+?)\)", text))
    names = {word.removeprefix("./") for word in words if re.fullmatch(r"[^\0:*?]{1,80}", word)}
    names = {name for name in names if not re.search(r"^[/\\]|\.\.|\.ipynb$", name)}
    names |= {f"{top}/{name}" for top in names if (folder / top).is_dir() for name in names}
    return {Path(name).as_posix() for name in names if (folder / name).is_file()}
