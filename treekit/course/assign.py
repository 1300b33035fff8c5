"""Turn your own master into the students' copy, with its data files and a few examples.

The answers, the other cases, the last hints and the worked solutions are left out.
"""

import argparse
import copy
import re
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from treekit.course.checks.compare import same
from treekit.course.checks.kinds import Function
from treekit.course.console import say
from treekit.course.exercises import student_copy
from treekit.course.grading.assignment import private_assignment
from treekit.course.grading.running import Runner
from treekit.course.grading.sandbox import confinement
from treekit.course.loading import load_check
from treekit.course.masters import Exercise
from treekit.course.notebooks import METADATA, fingerprint, source_of, write_notebook

MOST_EXAMPLES = 3
LONGEST_EXAMPLE = 500  # characters
NAMES = r"""('.*?'|".*?")|\b(array|nan|inf)\b|\s+"""  # text, one of NumPy's names, or a gap
IMPORTS = {"np.": "import numpy as np\n", "pd.": "import pandas as pd\n"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("master", type=Path, metavar="MASTER", help="your notebook, with answers")
    parser.add_argument("output", type=Path, metavar="OUT", help="a new folder, to hand out")


def run(options: argparse.Namespace) -> None:
    output = options.output.expanduser()
    if output.exists() and any(output.iterdir()):
        raise ValueError(f"{output} is not empty. Delete it, or name a new folder.")
    assignment = private_assignment(options.master.expanduser())
    master = assignment.master
    Runner(confinement([])[0]).try_master(assignment, strict=True)
    cells = student_copy(master, last_hints=False)["cells"]
    for cell in cells:
        # Not the rest, in which Colab, for one, keeps the teacher's name and account number.
        cell["metadata"] = {k: v for k, v in cell["metadata"].items() if k in ("nbgrader", "tags")}
        if exercise := master.exercises.get(cell["id"]):
            cell["source"] = _check_cell(exercise, source_of(cell)).splitlines(keepends=True)
    for name in assignment.shared:
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(master.path.parent / name, output / name)
    output.mkdir(parents=True, exist_ok=True)
    # Not the master's own metadata, in which widgets keep their outputs.
    metadata = METADATA | {"treekit": {"as_generated": fingerprint(cells)}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    write_notebook(notebook, output / master.path.name)
    say(f"The master's answers earn {master.points:g} of {master.points:g} marks.")
    say(f"Hand out {output}, which holds: {', '.join([master.path.name, *assignment.shared])}")
    if assignment.hidden:
        say(f"Kept for the checks alone: {', '.join(assignment.hidden)}")


def _check_cell(exercise: Exercise, source: str) -> str:
    check: Any = load_check(exercise)
    cases = check.inputs() if isinstance(check, Function) else []
    shown = [_example(check, case) for case in cases[: min(MOST_EXAMPLES, len(cases) // 2)]]
    examples = [f"    {example},\n" for example in shown if example]
    counts = f"{len(examples)} of {len(cases)} cases are shown" if cases else "no example is shown"
    say(f"{exercise.name}: {counts}.")
    heading = "\n    # ((the arguments), the wanted result)\n" if examples else ""
    listing = heading + "".join(examples)
    imports = "".join(line for prefix, line in IMPORTS.items() if prefix in listing)
    tolerance = f", tolerance={check.tolerance!r}" if examples and check.tolerance != 1e-9 else ""
    call = f'tk.check("{exercise.name}", {exercise.variable}, examples=[{listing}]{tolerance})'
    return re.sub(r"^tk\.check\(.*", lambda line: f"{imports}\n{call}".lstrip(), source, flags=re.M)


def _example(check: Function, case: tuple[Any, ...]) -> str:
    """A case and its result as source code, or '' if that would be long or untrue."""
    try:
        result = _literal(check.observe(check.reference, *copy.deepcopy(case)))
        text = f"(({', '.join(map(_literal, case))}{',' * (len(case) == 1)}), {result})"
        arguments, wanted = eval(text, {"np": np, "pd": pd})
        is_true = same(check.reference(*arguments), wanted, check.tolerance)
    except Exception:  # such as a fitted model or a random generator among the arguments
        return ""
    return text if is_true and len(text) <= LONGEST_EXAMPLE else ""


def _literal(value: Any) -> str:
    if isinstance(value, pd.DataFrame | pd.Series):
        content = value.to_dict("list") if value.ndim == 2 else value.tolist()
        return f"pd.{type(value).__name__}({_literal(content)}, index={value.index.tolist()})"
    with np.printoptions(legacy="1.25", floatmode="unique"):
        text = re.sub(r",\s+dtype='<U\d+'", "", repr(value))
    return re.sub(NAMES, lambda m: m[1] or (f"np.{m[2]}" if m[2] else " "), text)
