"""Get an exercise's check or its answer, by running only the master's statements that it needs."""

import ast
from collections.abc import Callable
from contextlib import chdir
from functools import cache
from typing import Any

from treekit.course.carry import Statement, needed_for, parse_cell, statement_of
from treekit.course.checks.feedback import Advice, silence
from treekit.course.checks.kinds import DECLARED, Check
from treekit.course.masters import Exercise, Master, MasterError, course_exercises, role_of
from treekit.course.notebooks import Cell, source_of

MODULE = "treekit.master"  # so that a master's functions count as treekit's, not a student's


@cache
def load_check(exercise: Exercise) -> Check:
    """An exercise's check. Raises ModuleNotFoundError if it needs a library that is missing."""
    *before, (cell, last) = _statements_to(exercise.master, exercise.declaration)
    declared = DECLARED.copy()
    try:
        _run(exercise.master, before, last.reads, [(cell, last)])
        if DECLARED.get(exercise.name) is declared.get(exercise.name):
            raise MasterError(exercise.master, cell, "the `tk.checks` call must come last.")
        check = DECLARED[exercise.name]
        if exercise in bringable().values():  # its own spare does the exercise too
            check.ready_made = [*check.ready_made, exercise.variable]
        return check
    finally:  # a check that is loaded must not hide another master's check of that name
        DECLARED.clear()
        DECLARED.update(declared)


@cache
def load_answer(exercise: Exercise) -> Any:
    """The master's own answer to an exercise."""
    statements = _statements_to(exercise.master, exercise.answer)
    return _run(exercise.master, statements, {exercise.variable}, [])[exercise.variable]


def bringable() -> dict[str, Exercise]:
    """The exercises whose functions ``tk.bring`` fetches, in course order, by function name."""
    exercises = course_exercises().values()
    return {each.variable: each for each in exercises if each.variable.startswith("my_")}


def spares(*names: str) -> Any:
    """What ``tk.bring`` gives to a student who has written none of these functions."""
    found: list[Callable[..., Any]] = [load_answer(bringable()[name]) for name in names]
    return found[0] if len(found) == 1 else tuple(found)


def _run(
    master: Master,
    before: list[tuple[Cell, Statement]],
    names: set[str],
    then: list[tuple[Cell, Statement]],
) -> dict[str, Any]:
    needed = {id(each) for each in needed_for(names, [statement for _, statement in before])}
    namespace = {"__name__": MODULE, "__spares__": spares, "__advice__": Advice.filled}
    for cell, statement in [*(pair for pair in before if id(pair[1]) in needed), *then]:
        try:
            with silence(), chdir(master.path.parent):
                exec(statement.code, namespace)
        except ImportError:
            raise
        except Exception as error:
            raise MasterError(master, cell, f"{type(error).__name__}: {error}") from error
    return namespace


def _statements_to(master: Master, last: Cell) -> list[tuple[Cell, Statement]]:
    """The statements down to the end of a cell. What follows a check or explains it is left out."""
    statements = []
    for number, cell in enumerate(master.cells, 1):
        if role_of(cell) in ("given", "answer", "declaration"):
            place = f"{master.path}, cell {number}"
            try:
                trees = parse_cell(source_of(cell), place)
            except SyntaxError as error:
                raise MasterError(master, cell, f"{error.msg}, in line {error.lineno}.") from None
            for tree in map(_Adapter(role_of(cell) == "declaration").visit, trees):
                statements.append((cell, statement_of(ast.fix_missing_locations(tree), place)))
        if cell is last:
            break
    return statements


class _Adapter(ast.NodeTransformer):
    """Makes ``tk.bring`` give the spares, and a check's f-strings speak the student's language."""

    def __init__(self, is_check: bool) -> None:
        self.is_check = is_check

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if node.attr == "bring" and ast.unparse(node.value) in ("tk", "treekit"):
            return ast.Name("__spares__", ast.Load())
        return self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        if not self.is_check:
            return node
        template, fields = template_of(node)
        return ast.Call(ast.Name("__advice__", ast.Load()), [ast.Constant(template), *fields], [])


def template_of(node: ast.JoinedStr) -> tuple[str, list[ast.expr]]:
    """An f-string as a text with the fields {0}, {1}, ..., and the code that fills each."""
    template = ""
    fields: list[ast.expr] = []
    for part in node.values:
        if isinstance(part, ast.Constant):
            template += str(part.value).replace("{", "{{").replace("}", "}}")
        else:
            template += f"{{{len(fields)}}}"
            fields.append(ast.JoinedStr([part]))
    return template, fields
