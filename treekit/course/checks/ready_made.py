"""Find which of treekit's own functions and models a student's code names."""

import dis
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from treekit.course.carry import code_within
from treekit.course.checks.effort import is_students


def treekit_names(answer: Any) -> set[str]:
    """The names of treekit's functions and classes that an answer is, or that its code names."""
    queue, seen, names = [answer], set(), set()
    for value in queue:
        if id(value) in seen or not callable(value):
            continue
        seen.add(id(value))
        if str(getattr(value, "__module__", "")).startswith("treekit."):
            names.add(getattr(value, "__name__", type(value).__name__))
        else:
            queue += parts_of(value)
    return names


def parts_of(value: Any) -> list[Any]:
    """What a student's function, class or wrapped function uses."""
    if isinstance(value, FunctionType) and is_students(value.__globals__):
        known = value.__globals__ | enclosed_by(value)
        defaults = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
        return [*defaults, *_named_in(value.__code__, known)]
    if isinstance(value, partial):
        return [value.func, *value.args, *value.keywords.values()]
    if isinstance(value, MethodType):
        return [value.__func__, type(value.__self__)]
    if hasattr(value, "__wrapped__"):
        return [value.__wrapped__]
    owner = value if isinstance(value, type) else type(value)
    return list(vars(owner).values()) if is_students({"__name__": owner.__module__}) else []


def enclosed_by(function: FunctionType) -> dict[str, Any]:
    """The variables that a function keeps from the function in which it was made."""
    enclosed = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            enclosed[name] = cell.cell_contents
    return enclosed


def _named_in(code: CodeType, known: dict[str, Any]) -> Iterator[Any]:
    """The value of each name, such as ``gini`` or ``tk.gini``, that is known before a call."""
    imported: dict[str, Any] = {}
    value = module = None
    for step in (step for each in code_within(code) for step in dis.get_instructions(each)):
        # Since Python 3.13 one step may store one local variable and load another.
        names = step.argval if isinstance(step.argval, tuple) and step.argval else (step.argval,)
        if step.opname.startswith("STORE_") and value is not None:
            imported[names[0]] = value
        if step.opname == "IMPORT_NAME":
            value = module = sys.modules.get(step.argval)  # there, if a call has reached the import
        elif step.opname == "IMPORT_FROM":
            value = _attribute(module, step.argval)
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            value = _attribute(value, step.argval)
        elif step.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
            value = imported.get(step.argval, known.get(step.argval))
        elif step.opname != "EXTENDED_ARG":
            value = imported.get(names[-1]) if "LOAD_FAST" in step.opname else None
        yield value


def _attribute(owner: Any, name: str) -> Any:
    try:
        return getattr(owner, name) if isinstance(owner, ModuleType) else None
    except (AttributeError, ImportError):
        return None
