"""Run notebooks from a fresh kernel and save them with their outputs."""

import argparse
import json
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from treekit.course.notebooks import METADATA, Notebook, source_of, write_notebook

KEPT_CELL_METADATA = ("alt", "nbgrader", "tags")


def execute(path: Path, allow_errors: bool = False) -> Notebook:
    """Run a notebook in its own folder, and return it without anything that varies by machine."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        allow_errors=allow_errors,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata = METADATA
    notebook.nbformat_minor = 5
    notebook.cells = [cell for cell in notebook.cells if source_of(cell).strip()]
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = {k: v for k, v in cell.metadata.items() if k in KEPT_CELL_METADATA}
        if "just-run" in cell.metadata.get("tags", []):
            cell.metadata.jupyter = {"source_hidden": True}
    return json.loads(nbformat.writes(notebook))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m treekit.course.execute", description=__doc__)
    parser.add_argument("notebooks", nargs="+", type=Path, metavar="NOTEBOOK")
    paths = parser.parse_args(arguments).notebooks
    for path in paths:
        if not path.is_file():
            parser.error(f"there is no notebook {path}")
    for path in paths:
        try:
            write_notebook(execute(path), path)
        except CellExecutionError as error:
            sys.exit(f"{error}\n{path} failed, and is unchanged.")
        print(f"Ran and saved {path}")


if __name__ == "__main__":
    main()
