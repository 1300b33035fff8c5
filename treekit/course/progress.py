"""Show which exercises are passed, failing and untried, and what to do next."""

import argparse
import re
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path

from treekit.course.console import say
from treekit.course.masters import exercises_of, masters
from treekit.course.notebooks import Cell, grading_of, source_of
from treekit.course.saved import Saved, checks_called, saved_near

STUB = re.compile(r"^ *raise NotImplementedError|^\w+ = \.\.\.", re.M)


class State(IntEnum):
    """How far an exercise has come. Of several copies of a notebook, the furthest counts."""

    UNTRIED = 0
    UNCHECKED = 1
    FAILING = 2
    PASSED = 3


def progress(folder: str | Path = ".") -> None:
    """Show which exercises are passed, failing and untried, and what to do next.

    This runs nothing. It reads what the checks said when each notebook was last saved, so save
    your notebook first.

    Parameters
    ----------
    folder
        The course's folder, or its ``exercises`` folder.

    Examples
    --------
    >>> from treekit.course.files import course_folder
    >>> progress(course_folder("notebooks") / "solutions")  # doctest: +ELLIPSIS
    Exercises ...
    You have passed every exercise. Well done!
    """
    folder = Path(folder).expanduser()
    saved = saved_near(folder)
    if not any(each.lesson for each in saved):
        raise FileNotFoundError(
            f"There are no exercise notebooks in {folder.resolve()}. "
            "Name the folder that `treekit init` made."
        )
    course = {lesson: states_of(lesson, saved) for lesson in masters()}
    lines = [*_table(course), ""]
    lines += [f"{each.path.relative_to(folder)} {each.fault}." for each in saved if each.fault]
    say("\n".join([*lines, _next_step(course, saved, folder)]))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", default=".", metavar="DIR", help="your course (default: this folder)"
    )


def run(options: argparse.Namespace) -> None:
    progress(options.folder)


def states_of(lesson: str, saved: list[Saved]) -> dict[str, State]:
    """The state of each of a lesson's exercises, in order."""
    copies = [each for each in saved if each.lesson == lesson]
    return {
        name: max((_state(name, copy) for copy in copies), default=State.UNTRIED)
        for name in exercises_of(lesson)
    }


def _state(name: str, notebook: Saved) -> State:
    runs = []
    answered = False
    for cell in notebook.code:
        if grading_of(cell).get("solution"):
            answered = not STUB.search(source_of(cell))
        if name in checks_called(cell):
            runs.append((cell.get("execution_count") or 0, _verdict(name, cell, answered)))
    return max(runs, default=(0, State.UNTRIED))[1]  # the check that was run last


def _verdict(name: str, cell: Cell, answered: bool) -> State:
    outputs = cell.get("outputs", [])
    printed = "".join("".join(output.get("text", "")) for output in outputs)
    if re.search(rf"\b{name}: correct\.", printed):
        return State.PASSED
    for error in (output for output in outputs if output.get("output_type") == "error"):
        if re.match(rf"\W*{name}: (?!not attempted)", error.get("evalue", "")):
            return State.FAILING
    return State.UNCHECKED if answered else State.UNTRIED


def _table(course: dict[str, dict[str, State]]) -> Iterator[str]:
    stems = {lesson: path.stem for lesson, path in masters().items()}
    width = max(map(len, stems.values()))
    yield f"{'Exercises':{width}}  Passed  Still to do"
    for lesson, states in course.items():
        passed = _named(states, State.PASSED)
        yield f"{stems[lesson]:{width}}  {len(passed)} of {len(states)}  {_to_do(states)}".rstrip()
    every = [state for states in course.values() for state in states.values()]
    yield f"{'In all':{width}}  {every.count(State.PASSED)} of {len(every)}"


def _to_do(states: dict[str, State]) -> str:
    if max(states.values()) == State.UNTRIED:
        return "not started"
    labels = {State.FAILING: "failing", State.UNCHECKED: "not checked", State.UNTRIED: "untried"}
    groups = {label: _named(states, state) for state, label in labels.items()}
    return "; ".join(f"{label}: {', '.join(names)}" for label, names in groups.items() if names)


def _named(states: dict[str, State], wanted: State) -> list[str]:
    return [name for name, state in states.items() if state == wanted]


def _next_step(course: dict[str, dict[str, State]], saved: list[Saved], folder: Path) -> str:
    """Finish a notebook that is started, or else go on from the last one that is finished."""
    started = [lesson for lesson, states in course.items() if max(states.values()) > State.UNTRIED]
    left = [lesson for lesson, states in course.items() if min(states.values()) < State.PASSED]
    if not left:
        return "You have passed every exercise. Well done!"
    lesson = min(left, key=lambda each: (each not in started, each < max(started, default="")))
    name, state = next(item for item in course[lesson].items() if item[1] < State.PASSED)
    copies = [each for each in saved if each.lesson == lesson]
    if not copies:
        return (
            f"Next: exercises {lesson}. To get their notebook, run `treekit init` on your course."
        )
    furthest = max(copies, key=lambda copy: sum(states_of(lesson, [copy]).values()))
    file = furthest.path.relative_to(folder)
    if lesson not in started:
        return f"Next: read lesson {lesson}, then open {file}."
    place = f'"{exercises_of(lesson)[name].title}" in {file}'
    return {
        State.UNTRIED: f"Next: {place}.",
        State.UNCHECKED: f"Next: run your answer and its check for {place}, and save.",
        State.FAILING: f'Next: fix {place}.\nIf the hints do not help, run tk.solution("{name}").',
    }[state]
