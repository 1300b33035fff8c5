"""The ``treekit`` command.

Each subcommand is a module with ``add_arguments(parser)`` and ``run(options)``. It is imported
only if it is asked for. A ValueError or an OSError from it becomes a one-line message.
"""

import argparse
import sys
from importlib import import_module
from importlib.metadata import version

COMMANDS = {
    "init": ("init", "Copy the lessons and exercises into a folder, or bring it up to date."),
    "progress": ("progress", "Show which exercises are passed, and what to do next."),
    "assign": ("assign", "Turn your own master into the students' copy."),
    "grade": ("grading.command", "Mark a class's notebooks."),
    "exam": ("exam.command", "Write printable exam papers and their key, or homework for Moodle."),
}
GRADING = "ipykernel jinja2 jupyter_client mistune nbclient nbformat nh3"


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = argparse.ArgumentParser(
        "treekit", description="A Jupyter course on decision trees and random forests."
    )
    parser.add_argument("--version", action="version", version=f"treekit {version('treekit')}")
    commands = parser.add_subparsers(title="commands", dest="command")
    try:
        for name, (path, summary) in COMMANDS.items():
            command = commands.add_parser(name, help=summary)
            if arguments[:1] == [name]:
                module = import_module(f"treekit.course.{path}")
                command.description = module.__doc__
                module.add_arguments(command)
        options = parser.parse_args(arguments)
        if options.command is None:
            parser.error("say what to do, as in: treekit init my-course")
        module.run(options)
    except ModuleNotFoundError as error:
        needed = GRADING if error.name in GRADING.split() else error.name
        sys.exit(f"treekit {arguments[0]}: first run: pip install {needed}")
    except (OSError, ValueError) as error:
        problem = str(error)
        if isinstance(error, OSError) and error.filename:
            problem = f"cannot use {error.filename}: {error.strerror}"
        sys.exit(f"treekit {arguments[0]}: {problem}")
