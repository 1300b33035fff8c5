"""Read each lesson's first cell, and write the lesson tables and the Next links from that."""

import re
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from treekit.course.files import course_folder
from treekit.course.masters import read_master
from treekit.course.notebooks import Notebook, read_notebook, source_of, write_notebook

HEADING = re.compile(r"# (.+)\n\n\*(.+?)\* · (.+)")
TIME = re.compile(r"^- \*\*Time:\*\* about (\d+) minutes(?:, and (\d+) more)?", re.M)
NEEDS = re.compile(r"^- \*\*You need\*\* .+", re.M)
TABLE = re.compile(r"(?<=<!-- lessons -->\n).*?(?=<!-- /lessons -->)", re.S)
FORM = "# 01. Title\n\n*Part* · Summary.\n\n- **You need** links.\n- **Time:** about 30 minutes."


class Lesson(NamedTuple):
    """What a lesson's first cell says. ``needs`` holds lesson numbers, such as '01'."""

    path: Path
    name: str
    number: str
    title: str
    part: str
    summary: str
    minutes: int
    optional_minutes: int
    needs: tuple[str, ...]
    elective: bool


def heading(notebook: Notebook) -> tuple[str, ...]:
    """A lesson's title, part and summary, in any language. Empty if it has no such heading."""
    found = HEADING.match(source_of(notebook["cells"][0]))
    return found.groups() if found else ()


def read_lesson(path: Path) -> Lesson:
    notebook = read_notebook(path)
    text = source_of(notebook["cells"][0])
    time, needs = TIME.search(text), NEEDS.search(text)
    if not (heading(notebook) and time and needs):
        raise ValueError(f"The first cell of {path} must have these lines:\n\n{FORM}")
    title, part, summary = heading(notebook)
    minutes = int(time[1]), int(time[2] or 0)
    earlier = tuple(sorted(set(re.findall(r"\]\((\d\d)_", needs[0]))))
    elective = part == "Electives"
    return Lesson(path, path.stem, path.stem[:2], title, part, summary, *minutes, earlier, elective)


def lessons() -> list[Lesson]:
    """The lessons in reading order: the main road, then the electives."""
    found = map(read_lesson, course_folder("notebooks").glob("[0-9][0-9]_*.ipynb"))
    return sorted(found, key=lambda lesson: (lesson.elective, lesson.number))


def contents(folder: str) -> list[str]:
    """The readers' table, with links that begin with ``folder``."""
    rows = ["| Lesson | About | Minutes | |", "| --- | --- | --- | --- |"]
    for part, members in groupby(lessons(), lambda lesson: lesson.part):
        rows.append(f"| **{part}** | | | |")
        rows += [
            f"| [{each.title}]({folder}{each.path.name}) | {each.summary} | {each.minutes} "
            f"| [Exercises]({folder}exercises/{each.path.name}) |"
            for each in members
        ]
    return rows


def timings() -> list[str]:
    """The teacher's table."""
    rows = ["| Lesson | Needs | Minutes | Minutes for exercises | Checks | Marks |"]
    rows.append("| --- | --- | --- | --- | --- | --- |")
    for each in lessons():
        master = read_master(each.path.parent / "solutions" / each.path.name)
        practice = re.search(r"about (\d+) minutes", source_of(master.notebook["cells"][0]))
        optional = f" (+{each.optional_minutes})" if each.optional_minutes else ""
        rows.append(
            f"| [{each.title}](../notebooks/{each.path.name}) | {', '.join(each.needs)} "
            f"| {each.minutes}{optional} | {practice[1] if practice else ''} "
            f"| {len(master.exercises)} | {master.points:g} |"
        )
    return rows


def with_table(text: str, rows: list[str]) -> str:
    return TABLE.sub(lambda _: "\n" + "\n".join(rows) + "\n\n", text)


def with_next(lesson: Lesson, following: Lesson | None) -> Notebook:
    """The lesson's notebook, whose last cell leads to its exercises and to the next lesson."""
    text = f"**Next:** do the [exercises](exercises/{lesson.path.name})."
    if following:
        verb = "Then, if you like, try the elective" if following.elective else "Then go on to"
        text += f" {verb} [{following.title}]({following.path.name}). {following.summary}"
    notebook = read_notebook(lesson.path)
    cells = [cell for cell in notebook["cells"] if "next" not in cell["metadata"].get("tags", [])]
    last = {"cell_type": "markdown", "id": f"cell-{len(cells)}", "metadata": {"tags": ["next"]}}
    return {**notebook, "cells": [*cells, {**last, "source": [text]}]}


def main() -> None:
    folder, road = course_folder("notebooks"), lessons()
    for name, rows in ("README.md", contents("notebooks/")), ("docs/teaching.md", timings()):
        page = folder.parent / name
        page.write_text(with_table(page.read_text("utf-8"), rows), "utf-8", newline="\n")
    start = read_notebook(folder / "start_here.ipynb")
    for cell in start["cells"]:
        cell["source"] = with_table(source_of(cell), contents("")).splitlines(keepends=True)
    write_notebook(start, folder / "start_here.ipynb")
    for lesson, following in zip(road, [*road[1:], None], strict=True):
        write_notebook(with_next(lesson, following), lesson.path)


if __name__ == "__main__":
    main()
