"""Read and write the course's notebooks in one stable form, so that diffs show only changes."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]
Cell = dict[str, Any]

REGION = re.compile(r"^( *)### BEGIN SOLUTION *\n(.*?)^ *### END SOLUTION *$", re.M | re.S)
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def read_notebook(path: Path) -> Notebook:
    return json.loads(path.read_bytes())


def write_notebook(notebook: Notebook, path: Path) -> None:
    path.write_bytes(notebook_bytes(notebook))


def notebook_bytes(notebook: Notebook) -> bytes:
    """JSON laid out as Jupyter lays it out."""
    return (json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()


def source_of(cell: Cell) -> str:
    return "".join(cell["source"])


def grading_of(cell: Cell) -> dict[str, Any]:
    """A cell's nbgrader metadata."""
    return cell["metadata"].get("nbgrader", {})


def fingerprint(cells: list[Cell]) -> str:
    """A digest of the cells' text, by which to tell later whether anyone has typed in them.

    Empty cells do not count, because running a notebook's last cell adds one.
    """
    texts = [text for text in map(source_of, cells) if text.strip()]
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]
