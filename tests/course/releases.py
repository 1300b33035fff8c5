"""The exercises of each release, solved: every code cell as [nbgrader id, points, source]."""

import json

from tests.course.students import RELEASED, SOLVED, Work, code_cell
from treekit.course.notebooks import METADATA

RELEASES = {"0.1.0": SOLVED, "0.2.0": json.loads((RELEASED / "solved_second.json").read_bytes())}


def as_saved(rows):
    cells = [code_cell(source, nbgrader={"grade_id": name}) for name, _, source in rows]
    return Work({"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5})
