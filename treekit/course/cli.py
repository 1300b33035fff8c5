"""The ``treekit`` command.

Each subcommand is a module with ``add_arguments(parser)`` and ``run(options)``. The first line of
the module's docstring is its help.
"""

import argparse
import sys
from importlib import import_module
from importlib.metadata import version

COMMANDS = {
    "init": "treekit.course.init",
    "progress": "treekit.course.progress",
    "grade": "treekit.course.grading.command",
    "exam": "treekit.course.exam.command",
}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "treekit", description="A Jupyter course on decision trees and random forests."
    )
    parser.add_argument("--version", action="version", version=f"treekit {version('treekit')}")
    commands = parser.add_subparsers(title="commands", dest="command")
    modules = {name: import_module(path) for name, path in COMMANDS.items()}
    for name, module in modules.items():
        summary = (module.__doc__ or "").partition("\n")[0]
        module.add_arguments(commands.add_parser(name, help=summary, description=module.__doc__))
    options = parser.parse_args(arguments)
    if options.command is None:
        parser.error("say what to do, as in: treekit init my-course")
    try:
        modules[options.command].run(options)
    except OSError as error:
        problem = f"cannot use {error.filename}: {error.strerror}" if error.filename else error
        sys.exit(f"treekit {options.command}: {problem}")
