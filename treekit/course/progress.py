"""Show which exercises are passed, failing and untried, and what to do next."""

import argparse
import re
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path

from treekit.course.console import padded, say
from treekit.course.language import _, speaking
from treekit.course.lessons import lessons
from treekit.course.masters import masters
from treekit.course.notebooks import Cell, grading_of, source_of
from treekit.course.saved import Saved, checks_called, language_of, saved_near
from treekit.course.translation import translated_markdown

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
    with speaking(language_of(folder)):
        saved = saved_near(folder)
        if not any(each.lesson for each in saved):
            raise FileNotFoundError(
                f"There are no exercise notebooks in {folder.resolve()}. "
                "Name the folder that `treekit init` made."
            )
        course = {lesson.number: states_of(lesson.number, saved) for lesson in lessons()}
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
        for name in masters()[lesson].exercises
    }


def _state(name: str, notebook: Saved) -> State:
    """Copies of a check have to agree. After a restart, nothing shows which one was run last."""
    states = set()
    answered = False
    for cell in notebook.code:
        if grading_of(cell).get("solution"):
            answered = not STUB.search(source_of(cell))
        if name in checks_called(cell):
            states.add(_verdict(name, cell, answered))
    if states >= {State.PASSED, State.FAILING}:
        return State.UNCHECKED
    return max(states, default=State.UNTRIED)


def _verdict(name: str, cell: Cell, answered: bool) -> State:
    """In any language, a verdict begins with the check's name."""
    verdict = re.compile(rf"^\W*{name}: ", re.M)
    for output in cell.get("outputs", []):
        if verdict.search("".join(output.get("text", ""))):
            return State.PASSED
        if verdict.match(output.get("evalue", "")) and output["ename"] != "NotAttempted":
            return State.FAILING
    return State.UNCHECKED if answered else State.UNTRIED


def _table(course: dict[str, dict[str, State]]) -> Iterator[str]:
    stems = {lesson: master.path.stem for lesson, master in masters().items()}
    width = max(map(len, stems.values()))

    def row(name: str, passed: str, to_do: str = "") -> str:
        return f"{padded(name, width)}  {padded(passed, 6)}  {to_do}".rstrip()

    def share(states: list[State]) -> str:
        return _("{passed} of {all}", passed=states.count(State.PASSED), all=len(states))

    yield row(_("Exercises"), _("Passed"), _("Still to do"))
    for lesson, states in course.items():
        yield row(stems[lesson], share(list(states.values())), _to_do(states))
    yield row(_("In all"), share([each for states in course.values() for each in states.values()]))


def _to_do(states: dict[str, State]) -> str:
    if max(states.values()) == State.UNTRIED:
        return _("not started")
    groups = {
        _("failing"): _named(states, State.FAILING),
        _("not checked"): _named(states, State.UNCHECKED),
        _("untried"): _named(states, State.UNTRIED),
    }
    return "; ".join(f"{label}: {', '.join(names)}" for label, names in groups.items() if names)


def _named(states: dict[str, State], wanted: State) -> list[str]:
    return [name for name, state in states.items() if state == wanted]


def _next_step(course: dict[str, dict[str, State]], saved: list[Saved], folder: Path) -> str:
    """Finish a notebook that is started, or else go on from the last one that is finished."""
    started = [lesson for lesson, states in course.items() if max(states.values()) > State.UNTRIED]
    left = [lesson for lesson, states in course.items() if min(states.values()) < State.PASSED]
    if not left:
        return _("You have passed every exercise. Well done!")
    order = list(course)
    reached = max([1, *map(order.index, started)])  # the start page begins after lesson 00
    lesson = min(left, key=lambda each: (each not in started, order.index(each) < reached))
    name, state = next(item for item in course[lesson].items() if item[1] < State.PASSED)
    copies = [each for each in saved if each.lesson == lesson]
    if not copies:
        return _(
            "Next: exercises {lesson}. To get their notebook, run `treekit init` on your course.",
            lesson=lesson,
        )
    furthest = max(copies, key=lambda copy: sum(states_of(lesson, [copy]).values()))
    file = furthest.path.relative_to(folder)
    if lesson not in started:
        return _("Next: read lesson {lesson}, then open {file}.", lesson=lesson, file=file)
    title = translated_markdown(f"## {masters()[lesson].exercises[name].title}")[3:]
    steps = {
        State.UNTRIED: 'Next: "{title}" in {file}.',
        State.UNCHECKED: (
            'Next: run your answer and every copy of its check for "{title}" in {file}, and save.'
        ),
        State.FAILING: (
            'Next: fix "{title}" in {file}.\nIf the hints do not help, run tk.solution("{name}").'
        ),
    }
    return _(steps[state], title=title, file=file, name=name)
