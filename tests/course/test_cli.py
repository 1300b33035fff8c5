import subprocess
import sys
import tomllib

import pytest

from tests.notebooks.course import ROOT
from treekit.course import cli


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        (["--help"], 0, "Copy the lessons"),
        (["init", "--help"], 0, "--solutions"),
        (["grade", "--help"], 0, "--exercises"),
        (["assign", "--help"], 0, "MASTER"),
        ([], 2, "treekit init my-course"),
        (["init"], 2, "DIR"),
    ],
)
def test_help_and_usage(arguments, status, words, capsys):
    with pytest.raises(SystemExit) as stopped:
        cli.main(arguments)
    assert stopped.value.code == status and words in "".join(capsys.readouterr())


def test_python_dash_m_gives_the_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    said = subprocess.check_output([sys.executable, "-m", "treekit", "--version"], text=True)
    assert said == f"treekit {project['version']}\n"


def test_a_missing_package_is_named_with_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "nh3", None)
    for name in "command", "report", "pages":
        monkeypatch.delitem(sys.modules, f"treekit.course.grading.{name}", raising=False)
    with pytest.raises(SystemExit, match="pip install .*nh3"):
        cli.main(["grade", "lab1"])
