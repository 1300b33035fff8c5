"""Carry a student's own functions from one exercise notebook of Part I to the next."""

import ast
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from treekit.algorithms.plain import core
from treekit.columns.parameters import check_choice
from treekit.course.carry import Statement, needed_for, statements_of
from treekit.course.checks import silence, verify
from treekit.course.checks.feedback import CheckFailed, NotAttempted
from treekit.course.checks.ready_made import HandedOver
from treekit.course.checks.student import Endless, Interrupted
from treekit.course.checks.time_limit import OutOfTime, call_with_time_limit
from treekit.course.console import say
from treekit.course.notebooks import source_of
from treekit.course.saved import Saved, saved_near


class Step(NamedTuple):
    """Where a function is written, the check that it must pass, and what stands in for it."""

    notebook: str
    check: str
    spare: Callable[..., Any]


# In course order: a function may call those above it.
STEPS = {
    "my_gini": Step("01_gini", "gini", core.gini),
    "my_split_impurity": Step("01_gini", "split_impurity", core.split_impurity),
    "my_cut_score": Step("02_splitrule_naive", "cut_score", core.cut_score),
    "my_splitrule": Step("02_splitrule_naive", "splitrule", core.splitrule),
    "my_left_counts": Step("03_splitrule_cumulative", "left_counts", core.left_counts),
    "my_fast_splitrule": Step("03_splitrule_cumulative", "fast_splitrule", core.splitrule),
    "my_choose_split": Step("03_splitrule_cumulative", "choose_split", core.choose_split),
    "my_partition": Step("04_tree_table", "partition", core.partition),
    "my_build_tree": Step("04_tree_table", "build_tree", core.build_tree),
    "my_predict": Step("04_tree_table", "predict", core.predict),
    "my_bootstrap": Step("06_bagging", "bootstrap", core.bootstrap),
    "my_bagging": Step("06_bagging", "bagging", core.bagging),
    "my_vote": Step("06_bagging", "ensemble_vote", core.vote),
    "my_random_chooser": Step("07_random_forest", "random_chooser", core.random_chooser),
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
        Function names as the exercises give them, such as "my_gini".

    Returns
    -------
    function, or tuple of functions
        One for each name.

    Examples
    --------
    >>> my_gini = bring("my_gini")  # doctest: +ELLIPSIS
    my_gini: treekit's spare, because ...
    >>> my_gini(["a", "b"])
    0.5
    """
    for name in names or [""]:
        check_choice("Each name", name, STEPS)
    shelf = Shelf(saved_near(Path()))
    parts = [shelf.part(name) for name in names]
    for name in STEPS:  # also the spares inside them, so that the student learns why
        if name in shelf.parts and (name in names or shelf.parts[name].is_spare):
            say(f"{name}: {shelf.parts[name].origin}.")
    if len(names) > 1:
        own = sum(not part.is_spare and not part.borrows for part in parts)
        say(f"All your own work: {own} of these {len(names)} functions.")
    return parts[0].function if len(names) == 1 else tuple(part.function for part in parts)


class Part(NamedTuple):
    """A function, where it is from, and the steps for which it calls treekit's version."""

    function: Callable[..., Any]
    origin: str
    is_spare: bool = False
    borrows: frozenset[str] = frozenset()


class Unusable(Exception):
    """A saved function cannot be used. The message completes 'treekit's spare, because ...'."""


class Untried(Unusable):
    """The notebook has no attempt at the function."""


class Shelf:
    """The saved notebooks, from which each function is fetched when it is first needed."""

    def __init__(self, notebooks: list[Saved]) -> None:
        self.notebooks = notebooks
        self.parts: dict[str, Part] = {}

    def part(self, name: str) -> Part:
        if name in _under_way:
            return Part(STEPS[name].spare, "treekit's spare", is_spare=True)
        if name not in self.parts:
            _under_way.add(name)
            try:
                self.parts[name] = self._first_usable(name)
            finally:
                _under_way.discard(name)
        return self.parts[name]

    def _first_usable(self, name: str) -> Part:
        faults = []
        for notebook in self._copies(name):
            try:
                return self._fetch(name, notebook)
            except Unusable as fault:
                faults.append(fault)
            except (Interrupted, KeyboardInterrupt) as stop:
                where = f"tk.bring was stopped while it tried {name} from {notebook.path}"
                raise Stopped(str(stop) if isinstance(stop, Stopped) else where) from None
        missing = f"the exercise notebook {STEPS[name].notebook}.ipynb is not in this folder"
        reason = min(faults, key=lambda fault: isinstance(fault, Untried), default=missing)
        return Part(STEPS[name].spare, f"treekit's spare, because {reason}", is_spare=True)

    def _copies(self, name: str) -> list[Saved]:
        """The notebooks that may hold a function: the original first, and then the newest."""
        stem = STEPS[name].notebook
        copies = [
            each
            for each in self.notebooks
            if each.lesson == stem[:2]
            or (each.path.name.startswith(stem) and (each.fault or _defines(each, name)))
        ]
        return sorted(
            copies,
            key=lambda each: (each.path.stem != stem, each.fault or -each.path.stat().st_mtime),
        )

    def _fetch(self, name: str, notebook: Saved) -> Part:
        if notebook.fault:
            raise Unusable(f"{notebook.path} {notebook.fault}")
        earlier = list(STEPS)[: list(STEPS).index(name)]
        # Earlier steps come from the shelf, which has checked them, and not from this notebook.
        neighbours = [step for step in earlier if STEPS[step].notebook == STEPS[name].notebook]
        statements = [each for each in statements_of(notebook) if not _brings(each, earlier)]
        needed = needed_for(name, statements, given=neighbours)
        if not any(name in each.sets for each in needed):
            if _defines(notebook, name):
                raise Unusable(f"its cell in {notebook.path} has a syntax error")
            raise Untried(f"the saved {notebook.path} has no function of that name")

        read = [step for step in earlier if any(step in each.reads for each in needed)]
        calls = {step: self.part(step) for step in read}
        namespace: dict[str, Any] = {step: part.function for step, part in calls.items()}
        namespace["__name__"] = notebook.path.stem
        function = _run_and_check(name, needed, namespace, notebook.path)

        borrows = set(_borrowed(needed, namespace))
        for step, part in calls.items():
            if namespace[step] is part.function:
                borrows |= part.borrows
        origin = f"yours, from {notebook.path}"
        if borrows:
            listing = ", ".join(step for step in STEPS if step in borrows)
            origin = f"partly {origin}. It uses treekit's version of {listing}"
        return Part(function, origin, borrows=frozenset(borrows))


class Stopped(KeyboardInterrupt):
    """The student pressed stop during ``bring``."""

    def _render_traceback_(self) -> list[str]:
        return [f"{self}. Does a loop in it never end?"]


def _run_and_check(
    name: str, needed: list[Statement], namespace: dict[str, Any], path: Path
) -> Any:
    """Run a function's statements. Return the function, or raise Unusable."""
    broken = ""
    for statement in needed:
        line = ast.unparse(statement.tree).splitlines()[0]
        try:
            with silence():
                call_with_time_limit(exec, statement.code, namespace)
        except OutOfTime:
            raise Unusable(f"it needs `{line}` in {path}, which ran too long") from None
        except (Exception, SystemExit) as error:  # a later line may do the same job properly
            broken = broken or f"it needs `{line}` in {path}, which raised {error!r}"
    try:
        verify(STEPS[name].check, namespace.get(name, ...))
    except Interrupted:
        raise
    except Endless:
        raise Unusable(f"the one saved in {path} ran too long. A loop may never end") from None
    except HandedOver:
        raise Unusable(f"the one saved in {path} lets treekit do the work") from None
    except CheckFailed as failure:
        if isinstance(failure, NotAttempted) and not broken:
            raise Untried(f"the saved {path} has no attempt at it") from None
        raise Unusable(broken or f"the one saved in {path} does not pass its check") from None
    return namespace[name]


def _defines(notebook: Saved, name: str) -> bool:
    pattern = re.compile(rf"^\s*(def +{name}\b|{name} *=)", re.M)
    return any(pattern.search(source_of(cell)) for cell in notebook.code)


def _brings(statement: Statement, names: list[str]) -> bool:
    """Whether a statement only fetches some of these names, as a notebook's first cell does."""
    return "bring" in statement.code.co_names and statement.sets <= set(names)


def _borrowed(statements: list[Statement], namespace: dict[str, Any]) -> Iterator[str]:
    """The steps for which the statements name treekit's function, as a spare or as ``tk.gini``."""
    named = {name: namespace.get(name) for each in statements for name in each.reads}
    for node in (node for each in statements for node in ast.walk(each.tree)):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            module = namespace.get(node.value.id)
            if isinstance(module, ModuleType):
                named[ast.unparse(node)] = vars(module).get(node.attr)
    step_of = {step.spare.__name__: name for name, step in reversed(STEPS.items())}
    for name, value in named.items():
        if isinstance(value, FunctionType) and value.__module__.startswith("treekit."):
            if name in STEPS:
                yield name
            elif value.__name__ in step_of:
                yield step_of[value.__name__]
