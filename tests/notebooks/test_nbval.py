"""Strict nbval, with the project's settings, forgives a timing and nothing that is a result."""

import re
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from tests.notebooks.course import ROOT
from treekit.course.notebooks import METADATA

# What was stored, what is printed now, and nbval's verdict.
CASES = [
    ("error 0.125", "error 0.125", "PASSED"),
    ("fit in 1.23 s", "fit in 10.5 s", "PASSED"),
    ("naive  45 ms", "naive 450 ms", "PASSED"),
    ("3.1 times as fast", "12 times as fast", "PASSED"),
    ("<Tree at 0x7f01aa20>", "<Tree at 0x00000255BB30>", "PASSED"),
    ("<Figure size 750x450 with 1 Axes>", "<Figure size 640x480 with 1 Axes>", "PASSED"),
    ("error 0.125", "error 0.126", "FAILED"),
    ("error 0.125 in 1.23 s", "error 0.126 in 1.23 s", "FAILED"),
    ("5 splits", "6 splits", "FAILED"),
    ("3 times as many", "4 times as many", "FAILED"),
    ("a table of 20x16", "a table of 20x17", "FAILED"),
    ("<Figure size 750x450 with 1 Axes>", "<Figure size 750x450 with 2 Axes>", "FAILED"),
]

pytestmark = pytest.mark.slow


def test_a_changed_result_fails_and_a_changed_timing_passes(tmp_path):
    cells = [
        new_code_cell(
            f"print({now!r})", execution_count=1, outputs=[new_output("stream", text=f"{stored}\n")]
        )
        for stored, now, _ in CASES
    ]
    path = tmp_path / "changed.ipynb"
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), path)
    options = ["--nbval", "-v", "-c", ROOT / "pyproject.toml", "--rootdir", tmp_path, "--color=no"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *options, path], cwd=ROOT, capture_output=True, text=True
    )
    verdicts = re.findall(r"Cell \d+ (PASSED|FAILED)", run.stdout)
    assert verdicts == [verdict for *_, verdict in CASES], run.stdout + run.stderr
