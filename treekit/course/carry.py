"""Pick out of a notebook the statements that one function needs, and none of its other jobs."""

import ast
import dis
import linecache
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from types import CodeType
from typing import NamedTuple

from treekit.course.notebooks import source_of
from treekit.course.saved import Saved


class Statement(NamedTuple):
    """One top-level statement, with the global names that it reads, sets and changes in place."""

    tree: ast.stmt
    code: CodeType
    reads: set[str]
    sets: set[str]
    changes: set[str]


def statements_of(notebook: Saved) -> list[Statement]:
    """The notebook's statements in order. A half-written cell is left out."""
    from IPython.core.inputtransformer2 import TransformerManager  # too slow for `import treekit`

    statements = []
    for number, cell in enumerate(notebook.code, 1):
        source = re.sub(r"\A\s*%%(time|capture)\b.*", "", source_of(cell))
        place = f"{notebook.path}, code cell {number}"
        with suppress(SyntaxError, ValueError):
            source = TransformerManager().transform_cell(source)
            linecache.cache[place] = (len(source), None, source.splitlines(True), place)
            statements += [_statement(tree, place) for tree in ast.parse(source).body]
    return statements


def needed_for(name: str, statements: list[Statement], given: Container[str]) -> list[Statement]:
    """The statements that make a name, and all that those use, apart from the given names."""
    imports = [each for each in statements if isinstance(each.tree, ast.Import | ast.ImportFrom)]
    modules = {module for each in imports for module in each.sets}
    names = {name, "*"}
    while True:
        # `SEEN.append(1)` changes SEEN, but `tk.check(...)` does not change tk.
        chosen = [each for each in statements if names & (each.sets | (each.changes - modules))]
        wanted = {read for each in chosen for read in each.reads if read not in given}
        if wanted <= names:
            return chosen
        names |= wanted


def _statement(tree: ast.stmt, place: str) -> Statement:
    code = compile(ast.Module([tree], []), place, "exec")
    steps = list(_instructions(code))
    reads = {step.argval for step in steps if step.opname in ("LOAD_NAME", "LOAD_GLOBAL")}
    stores = ("STORE_NAME", "STORE_GLOBAL")
    sets = {step.argval for step in dis.get_instructions(code) if step.opname in stores}
    if isinstance(tree, ast.ImportFrom):
        sets |= {"*" for alias in tree.names if alias.name == "*"}
    return Statement(tree, code, reads, sets, set(_changed_in(tree)))


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _changed_in(node: ast.AST) -> Iterator[str]:
    """The names changed by ``name[key] = ...``, ``name.part = ...`` and ``name.method(...)``."""
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return
        case (
            ast.Subscript(value=owner, ctx=ast.Store())
            | ast.Attribute(value=owner, ctx=ast.Store())
            | ast.Expr(value=ast.Call(func=ast.Attribute(value=owner)))
        ):
            while isinstance(owner, ast.Subscript | ast.Attribute):
                owner = owner.value
            if isinstance(owner, ast.Name):
                yield owner.id
    for child in ast.iter_child_nodes(node):
        yield from _changed_in(child)
