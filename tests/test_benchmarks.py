import re
import subprocess
import sys
from pathlib import Path

RUN = Path(__file__).parents[1] / "benchmarks" / "run.py"


def test_the_benchmark_compares_models_that_err_alike():
    options = ["--rows", "Tree.*letter-800", "--repeats", "1"]
    lines = subprocess.check_output([sys.executable, RUN, *options], text=True).splitlines()
    (row,) = (line for line in lines if line.startswith("| `"))
    ours, theirs = map(float, row.split("|")[6].split("/"))
    assert 0.3 < ours < 0.5 and abs(ours - theirs) < 0.06


def test_the_page_has_a_place_for_every_part_of_the_benchmark():
    usage = subprocess.check_output([sys.executable, RUN, "--help"], text=True)
    parts = re.search(r"--parts \{(.*?)\}", usage)[1].split(",")
    page = (RUN.parents[1] / "docs" / "performance.md").read_text(encoding="utf-8")
    assert re.findall(r"<!-- (\w+) -->", page)[::2] == parts
