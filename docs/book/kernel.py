"""Run one cell of an exercise page. This file runs in the browser, with NumPy alone."""

import ast
import json
import signal
import time
from contextlib import suppress
from pathlib import Path
from traceback import TracebackException, walk_stack
from typing import Any

from treekit.course.carry import Statement, needed_for, parse_cell, statement_of
from treekit.course.checks import exercise_named, find, time_limit, verdict
from treekit.course.language import _, use_language
from treekit.course.notebooks import Cell, source_of
from treekit.course.saved import open_saved


def keep_time(_signal: int, innermost: Any) -> None:
    """Do the job of time_limit's thread, at each alarm that js/kernel.js sends."""
    for frame, _line in walk_stack(innermost):
        is_limited = frame.f_code is time_limit.call_with_time_limit.__code__
        if is_limited and time.process_time() > frame.f_locals.get("cpu_end", float("inf")):
            raise time_limit.OutOfTime


def statements(cell: Cell) -> list[Statement]:
    return [statement_of(tree, cell["id"]) for tree in parse_cell(source_of(cell), cell["id"])]


def run(cells: list[Cell], cell_id: str, checking: bool) -> tuple[str, ...]:
    """Run a cell afresh, after just what it needs from the cells above, and perhaps its check."""
    ids, name = [cell["id"] for cell in cells], cell_id.removeprefix("answer-")
    above, own = [], statements(cells[ids.index(cell_id)])
    for cell in cells[: ids.index(cell_id)]:
        with suppress(SyntaxError):
            above += statements(cell)
    report = statements(cells[ids.index(name)])[1:] if checking else []  # what follows tk.check
    wanted, made = set[str](), set[str]()
    for each in own + report:
        wanted, made = wanted | (each.reads - made), made | each.sets

    namespace: dict[str, Any] = {"__name__": "__main__"}
    for each in needed_for(wanted, above):
        with suppress(Exception):  # an exercise above may be unfinished
            exec(each.code, namespace)
    for each in own:
        shown = compile(ast.Interactive([each.tree]), cell_id, "single")  # as Jupyter shows a value
        exec(shown if each is own[-1] and isinstance(each.tree, ast.Expr) else each.code, namespace)
    if not checking:
        return "ran", ""
    result = verdict(find(name), eval(exercise_named(name).variable, namespace))
    with suppress(ImportError, NameError):
        for each in report if result.state == "passed" else []:
            exec(each.code, namespace)
    return result.state, result.message


def serve(language: str, lesson: str, cell: str, checking: bool) -> str:
    """What ``run`` says, or the error that it meets, as JSON."""
    use_language(language)
    signal.signal(signal.SIGALRM, keep_time)
    try:
        return json.dumps(run(open_saved(Path(f"exercises/{lesson}.ipynb")).code, cell, checking))
    except ModuleNotFoundError as error:
        return json.dumps(["crashed", _("This page has NumPy, but not {name}.", name=error.name)])
    except BaseException as error:
        report = TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if not frame.filename.endswith(".py")]
        return json.dumps(["crashed", "".join(report.format(chain=False))])
