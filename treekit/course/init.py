"""Copy the lessons and exercises into a folder, or bring that folder up to date.

A file that you have changed is never replaced.
"""

import argparse
import hashlib
import json
import os
import sys
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from treekit.course.console import say
from treekit.course.exercises import nbgrader_source, student_copy
from treekit.course.files import course_folder
from treekit.course.language import _, languages, speaking, spoken
from treekit.course.masters import masters
from treekit.course.notebooks import fingerprint, notebook_bytes
from treekit.course.saved import RECORD, language_of, read_record
from treekit.course.translation import translated, translated_markdown, translation_note

COUNTS = {
    "copied": "{n} copied",
    "updated": "{n} updated",
    "up to date": "{n} up to date",
    "kept": "{n} kept",
}
FIRST_RECORD = Path(__file__).with_name("first_record.json")  # 0.1.0 left no record behind


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="created if it does not exist")
    parser.add_argument(
        "--solutions", action="store_true", help="also copy the worked solutions, for teachers"
    )
    parser.add_argument(
        "--language", choices=languages(), help="zh is Chinese (default: the folder's own, or en)"
    )


def run(options: argparse.Namespace) -> None:
    folder = options.folder.expanduser()
    with speaking(options.language or language_of(folder)):
        try:
            files = course_files(folder, options.solutions)
            outcomes = update(folder, files)
        except OSError as error:
            sys.exit(
                f"treekit: cannot write to {error.filename or folder}: {error.strerror}. "
                "Name a folder that you can write in."
            )
        counts = [_(COUNTS[key], n=len(names)) for key, names in outcomes.items() if names]
        say(_("Files in {folder}: {counts}.", folder=folder, counts=", ".join(counts)))
        if outcomes["kept"]:
            say(_("Kept these, because you have changed them:"))
            say("\n".join(f"  {Path(name)}" for name in sorted(outcomes["kept"])))
            say(_("For a fresh copy of one, rename yours and run this again."))
        try:
            trust(files)
        except OSError as error:
            say(_("Sliders move only after you run their lesson: {error}", error=error))
        say(_("To open the course:"))
    if find_spec("jupyterlab") is None:
        say("  pip install jupyterlab")
    say(f'  jupyter lab "{folder / "start_here.ipynb"}"')


def course_files(folder: Path, with_solutions: bool) -> dict[str, bytes]:
    """The content of each file that belongs in a folder, under its path within the course."""
    source = course_folder("notebooks")
    shipped = sorted([*source.glob("[!.]*"), *source.glob("textbooks/[!.]*.ipynb")])
    files = {}
    for path in filter(Path.is_file, shipped):
        name, content = path.relative_to(source).as_posix(), path.read_bytes()
        if path.suffix == ".ipynb":
            notebook = translated(json.loads(content))
            if name == "start_here.ipynb" and translation_note():
                notebook["cells"][0]["source"] += ["\n\n", translation_note()]
            content = notebook_bytes(notebook)
        elif path.suffix == ".md":
            content = translated_markdown(path.read_text("utf-8")).encode()
        files[name] = content
    for master in masters().values():
        name = master.path.name
        # From the master, because in a clone the student copy may hold somebody's answers.
        files[f"exercises/{name}"] = notebook_bytes(student_copy(master))
        if with_solutions or (folder / "solutions" / name).exists():
            files[f"solutions/{name}"] = notebook_bytes(nbgrader_source(master))
    return files


def update(folder: Path, files: dict[str, bytes]) -> dict[str, list[str]]:
    """Write the files that are missing, or old and unchanged. Return the names by outcome."""
    record = read_record(FIRST_RECORD) | read_record(folder / RECORD) | {"language": spoken()}
    outcomes: dict[str, list[str]] = {outcome: [] for outcome in COUNTS}
    try:
        for name, content in files.items():
            path, latest = folder / name, digest(name, content)
            outcome = _outcome(path, latest, handed_out=record.get(name))
            if outcome in ("copied", "updated"):
                _write(path, content)
            if outcome != "kept":
                record[name] = latest
            outcomes[outcome].append(name)
    finally:  # also if a write fails, or the files before it would later look changed
        _write(folder / RECORD, json.dumps(record, indent=1).encode())
    return outcomes


def trust(files: dict[str, bytes]) -> None:
    """Tell this user's Jupyter to let the lessons' saved sliders move.

    A signature is for exact content, and this is the package's own. So it does not cover a copy
    with other outputs, nor another notebook that was saved beside the lessons in a clone.
    """
    lessons = {path.name for path in course_folder("notebooks").glob("solutions/*.ipynb")}
    notary = NotebookNotary()
    with closing(notary.store):
        for name, content in files.items():
            if name in lessons or name.startswith("textbooks/"):
                notary.sign(nbformat.reads(content.decode(), as_version=4))


def digest(name: str, content: bytes) -> str:
    """What typing changes. Running a notebook and saving it does not."""
    if name.endswith(".ipynb"):
        return fingerprint(json.loads(content)["cells"])
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _outcome(path: Path, latest: str, handed_out: str | None) -> str:
    if not os.path.lexists(path):
        return "copied"
    try:
        found = digest(path.name, path.read_bytes())
    except (OSError, ValueError, LookupError, TypeError):  # it may still hold someone's work
        return "kept"
    return "up to date" if found == latest else "updated" if found == handed_out else "kept"


def _write(path: Path, content: bytes) -> None:
    """Write a file whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)
