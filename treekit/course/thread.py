"""Carry a student's own functions from one exercise notebook to the next."""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from treekit.columns.parameters import check_choice
from treekit.course.carry import Statement, needed_for, parse_cell, statement_of
from treekit.course.checks import verdict
from treekit.course.checks.feedback import silence
from treekit.course.checks.ready_made import treekit_names
from treekit.course.checks.time_limit import OutOfTime, call_with_time_limit
from treekit.course.console import say
from treekit.course.language import _
from treekit.course.loading import bringable, load_answer, load_check
from treekit.course.masters import Exercise
from treekit.course.notebooks import source_of
from treekit.course.saved import Saved, saved_near

# How a message ends that begins "treekit's spare, because", for each verdict of the check.
REASONS = {
    "not attempted": "the saved {path} has no attempt at it",
    "endless": "the one saved in {path} ran too long. A loop may never end",
    "handed over": "the one saved in {path} lets treekit do the work",
    "wrong": "the one saved in {path} does not pass its check",
}

# A saved notebook may itself call bring for the name that is being fetched from it.
_under_way: set[str] = set()


def bring(*names: str) -> Any:
    """Fetch functions that you wrote in earlier exercises, or treekit's for a step you skipped.

    This reads your saved exercise notebooks, also copied or renamed ones, in the current folder
    and in its ``exercises`` folder. It runs each function's definition and the imports, constants
    and helpers that the function uses, and nothing else. A function that is missing or fails its
    check gives way to treekit's spare, also where a later function of yours calls it. One line is
    printed for each name, to say whose function you have.

    Parameters
    ----------
    *names
        Function names as the exercises give them. They begin with ``my_``.

    Returns
    -------
    function, or tuple of functions
        One for each name.

    Examples
    --------
    >>> my_gini = bring("my_gini")  # doctest: +ELLIPSIS
    my_gini: treekit's spare, because ...
    >>> float(my_gini(["a", "b"]))
    0.5
    """
    for name in names or [""]:
        check_choice("Each name", name, bringable())
    shelf = Shelf(saved_near(Path()))
    parts = [shelf.part(name) for name in names]
    for name in bringable():  # also the spares inside them, so that the student learns why
        if name in shelf.parts and (name in names or shelf.parts[name].is_spare):
            say(f"{name}: {shelf.parts[name].origin}")
    if len(names) > 1:
        own = sum(part.is_own for part in parts)
        say(_("All your own work: {own} of these {all} functions.", own=own, all=len(names)))
    return parts[0].function if len(names) == 1 else tuple(part.function for part in parts)


class Part(NamedTuple):
    """A function, and where it is from."""

    function: Callable[..., Any]
    origin: str
    is_spare: bool = True
    is_own: bool = False


class Unusable(Exception):
    """A saved function cannot be used. The message completes 'treekit's spare, because ...'."""


class Untried(Unusable):
    """The notebook has no attempt at the function."""


class Stopped(KeyboardInterrupt):
    """The student pressed stop during ``bring``."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Shelf:
    """The saved notebooks, from which each function is fetched when it is first needed."""

    def __init__(self, notebooks: list[Saved]) -> None:
        self.notebooks = notebooks
        self.steps = bringable()
        self.parts: dict[str, Part] = {}

    def part(self, name: str) -> Part:
        if name in _under_way:
            return Part(load_answer(self.steps[name]), "")
        if name not in self.parts:
            _under_way.add(name)
            try:
                self.parts[name] = self._first_usable(self.steps[name])
            finally:
                _under_way.discard(name)
        return self.parts[name]

    def _first_usable(self, step: Exercise) -> Part:
        faults: list[Unusable] = []
        for notebook in self._copies(step):
            for statements in _versions(step, notebook, faults):
                try:
                    return self._fetch(step, statements, notebook.path)
                except Unusable as fault:
                    faults.append(fault)
                except Stopped:
                    raise
                except KeyboardInterrupt:
                    message = _(
                        "tk.bring was stopped while it tried {name} from {path}. "
                        "Does a loop in it never end?",
                        name=step.variable,
                        path=notebook.path,
                    )
                    raise Stopped(message) from None
        file = step.master.path.name
        missing = _("the exercise notebook {file} is not in this folder", file=file)
        reason = min(faults, key=lambda fault: isinstance(fault, Untried), default=missing)
        return Part(load_answer(step), _("treekit's spare, because {reason}.", reason=reason))

    def _copies(self, step: Exercise) -> list[Saved]:
        """The notebooks that may hold a function: the original first, and then the newest."""
        stem = step.master.path.stem
        copies = [
            each
            for each in self.notebooks
            if each.lesson == stem[:2]
            or (each.path.name.startswith(stem) and (each.fault or _defines(each, step.variable)))
        ]
        return sorted(
            copies,
            key=lambda each: (
                each.path.stem != stem,
                0 if each.fault else -each.path.stat().st_mtime,
            ),
        )

    def _fetch(self, step: Exercise, statements: list[Statement], path: Path) -> Part:
        earlier = list(self.steps)[: list(self.steps).index(step.variable)]
        # Earlier steps come from the shelf, which has checked them, and not from this notebook.
        neighbours = [name for name in earlier if self.steps[name].master is step.master]
        statements = [each for each in statements if not _brings(each, earlier)]
        needed = needed_for([step.variable], statements, given=neighbours)
        read = [name for name in earlier if any(name in each.reads for each in needed)]
        namespace: dict[str, Any] = {name: self.part(name).function for name in read}
        function = _run_and_check(step, needed, namespace | {"__name__": path.stem}, path)
        # The master's answer shows which of treekit's tools the exercise means you to use.
        tools = set(re.findall(r"\btk\.(\w+)", source_of(step.answer)))
        if borrowed := sorted(treekit_names(function) - tools):
            origin = _(
                "partly yours, from {path}. It uses treekit's {names}.",
                path=path,
                names=", ".join(borrowed),
            )
            return Part(function, origin, is_spare=False)
        return Part(function, _("yours, from {path}.", path=path), is_spare=False, is_own=True)


def _versions(step: Exercise, notebook: Saved, faults: list[Unusable]) -> Iterator[list[Statement]]:
    """The notebook as it stood when each definition of a function was checked, latest first.

    What comes below the check counts only if it makes a name that nothing above has made.
    """
    name, statements = step.variable, list(_statements(notebook))
    call = re.compile(rf"\bcheck\(.{step.name}\b")
    checks = [i for i, each in enumerate(statements) if call.search(ast.unparse(each.tree))]
    definitions = [i for i, each in enumerate(statements) if name in each.sets]
    first_check = min(checks, default=len(statements))
    for own in sorted(definitions, key=lambda i: (i > first_check, -i)):
        end = min((i for i in checks if i > own), default=own + 1)
        above = [s for i, s in enumerate(statements[:end]) if i <= own or name not in s.sets]
        made = {made for each in above for made in each.sets}
        yield above + [each for each in statements[end:] if each.sets and not each.sets & made]
    if notebook.fault:
        faults.append(Unusable(f"{notebook.path} {notebook.fault}"))
    elif not definitions and _defines(notebook, name):
        faults.append(Unusable(_("its cell in {path} has a syntax error", path=notebook.path)))
    elif not definitions:
        reason = _("the saved {path} has no function of that name", path=notebook.path)
        faults.append(Untried(reason))


def _statements(notebook: Saved) -> Iterator[Statement]:
    """The notebook's statements in order. A half-written cell is left out."""
    for number, cell in enumerate(notebook.code, 1):
        place = f"{notebook.path}, code cell {number}"
        with suppress(SyntaxError, ValueError):
            yield from [statement_of(tree, place) for tree in parse_cell(source_of(cell), place)]


def _run_and_check(
    step: Exercise, needed: list[Statement], namespace: dict[str, Any], path: Path
) -> Any:
    """Run a function's statements. Return the function, or raise Unusable."""
    broken = ""
    for statement in needed:
        place = {"line": ast.unparse(statement.tree).splitlines()[0], "path": path}
        try:
            with silence():
                call_with_time_limit(exec, statement.code, namespace)
        except OutOfTime:
            raise Unusable(_("it needs `{line}` in {path}, which ran too long", **place)) from None
        except (Exception, SystemExit) as error:  # a later line may do the same job properly
            broken = broken or _(
                "it needs `{line}` in {path}, which raised {error}", error=repr(error), **place
            )
    function = namespace.get(step.variable, ...)
    state = verdict(load_check(step), function, search=False).state
    if state == "passed":
        return function
    if broken and state not in ("endless", "handed over"):
        raise Unusable(broken)
    reason = _(REASONS.get(state, REASONS["wrong"]), path=path)
    raise Untried(reason) if state == "not attempted" else Unusable(reason)


def _defines(notebook: Saved, name: str) -> bool:
    pattern = re.compile(rf"^\s*(def +{name}\b|{name} *=)", re.M)
    return any(pattern.search(source_of(cell)) for cell in notebook.code)


def _brings(statement: Statement, names: list[str]) -> bool:
    """Whether a statement only fetches some of these names, as a notebook's first cell does."""
    return "bring" in statement.code.co_names and statement.sets <= set(names)
