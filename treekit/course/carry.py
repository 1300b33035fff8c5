"""Pick out of a notebook the statements that one name needs, and none of its other jobs."""

import ast
import dis
import linecache
import re
from collections.abc import Container, Iterable, Iterator
from types import CodeType
from typing import NamedTuple

IPYTHON_ONLY = re.compile(r"^( *)(?:%time +|(%%?[a-z]|!\w|[\w.]+\?+$).*)", re.M)


class Statement(NamedTuple):
    """One top-level statement, with the global names that it reads, sets and changes in place."""

    tree: ast.stmt
    code: CodeType
    reads: set[str]
    sets: set[str]
    changes: set[str]


def parse_cell(source: str, place: str) -> list[ast.stmt]:
    """A cell's statements, without IPython's magics. Tracebacks find its lines under ``place``."""
    try:
        module = ast.parse(source, place)
    except SyntaxError:
        source = IPYTHON_ONLY.sub(lambda line: line[1] + "pass" * bool(line[2]), source)
        module = ast.parse(source, place)
    linecache.cache[place] = (len(source), None, source.splitlines(True), place)
    return module.body


def statement_of(tree: ast.stmt, place: str) -> Statement:
    code = compile(ast.Module([tree], []), place, "exec")
    steps = [step for each in code_within(code) for step in dis.get_instructions(each)]
    reads = {step.argval for step in steps if step.opname in ("LOAD_NAME", "LOAD_GLOBAL")}
    stores = ("STORE_NAME", "STORE_GLOBAL")
    sets = {step.argval for step in dis.get_instructions(code) if step.opname in stores}
    if isinstance(tree, ast.ImportFrom):
        sets |= {"*" for alias in tree.names if alias.name == "*"}
    return Statement(tree, code, reads, sets, set(_changed_in(tree)))


def needed_for(
    names: Iterable[str], statements: list[Statement], given: Container[str] = ()
) -> list[Statement]:
    """The statements that make some names, and all that those use, apart from the given names.

    A plain assignment, definition or import hides the earlier ones of its name from what follows.
    """
    imports = [each for each in statements if isinstance(each.tree, ast.Import | ast.ImportFrom)]
    modules = {module for each in imports for module in each.sets}
    late = {"*"}  # read inside a function, which may be called at any later time
    while True:
        wanted, chosen, before = {*names, *late}, [], set(late)
        for each in reversed(statements):
            # `SEEN.append(1)` changes SEEN, but `tk.check(...)` does not change tk.
            if wanted & (each.sets | (each.changes - modules)):
                chosen.append(each)
                reads = {name for name in each.reads if name not in given}
                if isinstance(each.tree, ast.Assign | ast.FunctionDef | ast.Import):
                    wanted -= each.sets - late
                wanted |= reads
                if _holds_a_function(each):
                    late |= reads
        if late == before:
            return chosen[::-1]


def code_within(code: CodeType) -> Iterator[CodeType]:
    """A piece of code, and that of the functions and comprehensions in it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_within(constant)


def _holds_a_function(statement: Statement) -> bool:
    return any(isinstance(node, ast.FunctionDef | ast.Lambda) for node in ast.walk(statement.tree))


def _changed_in(node: ast.AST) -> Iterator[str]:
    """The names changed by ``name[key] = ...``, ``name.part = ...`` and ``name.method(...)``.

    A random generator also changes when its result is used. It is known by the name ``rng``.
    """
    match node:
        case ast.FunctionDef() | ast.ClassDef() | ast.Lambda():
            return
        case ast.Name(id="rng"):
            yield "rng"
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
