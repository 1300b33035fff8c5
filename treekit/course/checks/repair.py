"""Find the line at fault in a student's function, by trying small edits on a copy of it."""

import __future__

import ast
import copy
import linecache
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from treekit.course.carry import code_within
from treekit.course.checks.compare import leaves
from treekit.course.checks.edits import POWER
from treekit.course.checks.effort import OverLimit, is_students, stopped_when
from treekit.course.checks.ready_made import enclosed_by
from treekit.course.checks.rewrite import RETURN_IN_LOOP, Edit, edits_of, puts_a_list_in_itself
from treekit.course.checks.student import Interrupted
from treekit.course.checks.time_limit import OutOfTime, call_with_time_limit
from treekit.course.language import _

# Seconds of CPU time. They limit only the search for advice, and never decide a mark.
WHOLE_SEARCH, FIRST_CALL = 5.0, 0.02
MOST_PLACES = 2
SEVERAL = (
    "A small change in either of these places makes your function pass. "
    "One of them may have no mistake in it."
)
PRINTS = "`print` shows a value, but does not return it."
WRITES_FILES = {"open", "write", "write_text", "save", "savetxt", "savefig", "to_csv"}


@dataclass
class Source:
    """One of the student's functions, the name that it is called by, and its syntax tree."""

    name: str
    function: FunctionType
    tree: ast.FunctionDef

    def define(self, namespace: dict[str, Any]) -> None:
        module = ast.Module([self.tree], [])
        filename, flags = self.function.__code__.co_filename, __future__.annotations.compiler_flag
        exec(compile(module, filename, "exec", flags), namespace)  # annotations are not run
        namespace[self.name] = namespace[self.tree.name]

    def point_at(self, line: int) -> str:
        text = linecache.getline(self.function.__code__.co_filename, line).strip()
        place = _("Look at line {number}, in {function}:", number=line, function=self.tree.name)
        return f"{place}\n    {text}"


def repair(function: Any, passes: Callable[[Any], bool], master: Any, loose: bool) -> str:
    """Point at the lines where one small edit makes the function pass, or return "" if none does.

    An edit can cancel a slip that was made elsewhere, as a second wrong sign cancels the first.
    So after a success the rest of that group of edits is tried. If a second place is found, on
    any line, both are shown without their advice, since nothing tells which advice is true.
    The ``loose`` edits are the likeliest to work by accident.

    ``master`` is any function of the master. Its globals hold the right versions of earlier
    answers, which show whether the fault is in the function or in an answer that it calls.
    """
    sources = list(_sources(function))
    if not sources or not WHOLE_SEARCH or (namespace := _own_copies(sources)) is None:
        return ""
    known = getattr(master, "__globals__", {})
    right = {each.name: known[each.name] for each in sources[1:] if each.name in known}
    note = ""
    found: list[tuple[str, Edit]] = []
    with suppress(OutOfTime):  # a bare `except:` in an edited loop can get past the shorter limits
        note = call_with_time_limit(_search, sources, namespace, right, passes, loose, found)
    return f"{note}\n{_places(found)}".strip()


def _places(found: list[tuple[str, Edit]]) -> str:
    if len(found) < MOST_PLACES:
        return "".join(f"{line}\n{_(edit.advice)}" for line, edit in found)
    lines = list(dict.fromkeys(line for line, _edit in found))
    parts = dict.fromkeys(f"`{ast.unparse(edit.part)}`" for _line, edit in found if edit.part)
    if len(lines) == 1 and len(parts) > 1:
        lines.append(_("The places are {parts}.", parts=_(" and ").join(parts)))
    return "\n".join([_(SEVERAL), *lines])


def _own_copies(sources: list[Source]) -> dict[str, Any] | None:
    """Copies of the variables that the functions name, or None if an edit could reach further.

    Edited code is run hundreds of times, and must not change the student's work.
    """
    home = sources[0].function.__module__
    live: dict[str, Any] = {}
    for source in sources:
        names = {name for code in code_within(source.function.__code__) for name in code.co_names}
        names |= {node.id for node in ast.walk(source.tree.args) if isinstance(node, ast.Name)}
        if names & WRITES_FILES:
            return None
        variables = source.function.__globals__
        live |= {name: variables[name] for name in names & variables.keys()}
        live |= enclosed_by(source.function)
    modules = {name: value for name, value in live.items() if isinstance(value, ModuleType)}
    data = {
        name: live[name] for name in live.keys() - modules.keys() - {each.name for each in sources}
    }
    held = leaves([value for value in data.values() if isinstance(value, list | tuple | dict)])
    for value in *data.values(), *held:
        # A copy of the student's own code, or of `SEEN.append`, would still use live variables.
        is_method = isinstance(getattr(value, "__self__", None), list | set | dict)
        if is_method or getattr(value, "__module__", None) == home:
            return None
    try:
        return {"__name__": home, "np": np} | modules | copy.deepcopy(data)
    except Exception:
        return None


def _search(
    sources: list[Source],
    namespace: dict[str, Any],
    right: dict[str, Any],
    passes: Callable[[Any], bool],
    loose: bool,
    found: list[tuple[str, Edit]],
) -> str:
    """Put each line and its edit into ``found``, which is kept if the search is stopped.

    Return a note if the fault is in an earlier answer.
    """
    start = time.process_time()

    def works(*changed: Source, seconds: float) -> bool:
        """Inputs start small, so an endless loop is stopped early and later calls get longer."""
        deadline, calls = time.process_time() + seconds + FIRST_CALL, count(1)

        def timed(function: Callable[..., Any], *arguments: Any) -> Any:
            nonlocal deadline
            allowed = seconds + FIRST_CALL * next(calls)
            deadline = min(time.process_time() + allowed, start + 1.5 * WHOLE_SEARCH)
            result = function(*arguments)
            return partial(timed, result) if isinstance(result, FunctionType) else result

        try:
            for source in changed:
                source.define(namespace)
            with stopped_when(lambda: time.process_time() > deadline):
                return passes(partial(timed, namespace[sources[0].name]))
        except Interrupted:
            raise
        except (Exception, OverLimit, SystemExit):
            return False

    if works(*sources, seconds=WHOLE_SEARCH):  # then the fault is not in the text of the code
        return ""
    seconds = 10 * (time.process_time() - start)
    note, suspects = "", [source for source in sources if source.name not in right]
    for name in right:
        namespace[name], own = right[name], namespace[name]
        if works(seconds=WHOLE_SEARCH):
            note = _("Your function passes with a right `{name}`. Check that one first.", name=name)
            suspects = [source for source in sources if source.name == name]
        namespace[name] = own

    def fixes(source: Source, edit: Edit) -> bool:
        with edit.applied():
            return not puts_a_list_in_itself(source.tree) and works(source, seconds=seconds)

    def is_new_place(source: Source, edit: Edit) -> bool:
        return not any(
            line == source.point_at(edit.line) and edit.overlaps(known) for line, known in found
        )

    for groups in zip(*(edits_of(source.tree, loose) for source in suspects), strict=True):
        for source, group in zip(suspects, groups, strict=True):
            for edit in (edit for edit in group if is_new_place(source, edit)):
                if time.process_time() > start + WHOLE_SEARCH or len(found) == MOST_PLACES:
                    return note
                # An edit of several places is no rival to one that has already worked.
                if not (found and edit.rest) and fixes(source, edit):
                    while edit.rest and fixes(source, edit.rest):  # its first place was not wrong
                        edit = edit.rest
                    found.append((source.point_at(edit.line), edit))
            source.define(namespace)  # puts the unedited function back
        if found:
            break
    return note


def plain_faults(function: Any) -> str:
    """Point at something that is wrong whatever the exercise, even if it is not the only fault."""
    for source in _sources(function):
        tree, nodes = source.tree, list(ast.walk(source.tree))
        for node in nodes:
            match node:
                case ast.BinOp(op=ast.BitXor(), right=ast.Constant(value=2)):
                    return f"{source.point_at(node.lineno)}\n{_(POWER)}"
                case (
                    ast.For(body=[*body, ast.Return() as last])
                    | ast.While(body=[*body, ast.Return() as last])
                ) if not any(isinstance(n, ast.Continue) for line in body for n in ast.walk(line)):
                    return f"{source.point_at(last.lineno)}\n{_(RETURN_IN_LOOP)}"
        if source.function is function and not any(map(_gives_a_value, _own_nodes(tree))):
            if prints := [node.lineno for node in _own_nodes(tree) if _is_print(node)]:
                return f"{source.point_at(prints[-1])}\n{_(PRINTS)}"
            return _(
                "{function} itself never returns a value. Is a `return` missing?",
                function=function.__name__,
            )
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        unused = [f"`{a.arg}`" for a in tree.args.args if a.arg not in used]
        if unused and source.function is function:
            return _(
                "{function} never uses {names}.",
                function=function.__name__,
                names=_(" or ").join(unused),
            )
    return ""


def _own_nodes(parent: ast.AST) -> Iterator[Any]:
    """The nodes of a function, without those of the functions inside it."""
    for node in ast.iter_child_nodes(parent):
        if not isinstance(node, ast.FunctionDef | ast.Lambda):
            yield node
            yield from _own_nodes(node)


def _gives_a_value(node: ast.AST) -> bool:
    if isinstance(node, ast.Return) and node.value:
        return ast.unparse(node.value) != "None" and not _is_print(node.value)
    return isinstance(node, ast.Yield | ast.YieldFrom)


def _is_print(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func) == "print"


def _sources(function: Any) -> Iterator[Source]:
    """The function, and then those of the same notebook that it calls, directly or not."""
    queue = [(getattr(function, "__name__", ""), function)]
    for name, item in queue:
        if not (tree := _tree_of(item)):
            continue
        yield Source(name, item, tree)
        for node in ast.walk(tree):
            called = function.__globals__.get(getattr(node, "id", ""))
            is_new = all(called is not known for _name, known in queue)
            if is_new and getattr(called, "__globals__", None) is function.__globals__:
                queue.append((node.id, called))  # type: ignore[attr-defined]


def _tree_of(function: Any) -> ast.FunctionDef | None:
    if not isinstance(function, FunctionType) or not is_students(function.__globals__):
        return None
    code = function.__code__
    try:
        cell = ast.parse("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:
        return None
    found = [
        node
        for node in ast.walk(cell)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and [*getattr(node, "decorator_list", []), node][0].lineno == code.co_firstlineno
    ]
    if len(found) != 1:
        return None
    if isinstance(node := found[0], ast.FunctionDef):
        node.decorator_list = []  # this function is the one inside them
        return node
    tree: Any = ast.parse("def answer(): return").body[0]
    tree.args, tree.body[0].value = node.args, node.body
    ast.copy_location(tree.body[0], node)
    return tree
