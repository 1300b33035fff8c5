import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "treekit"
LAYERS = ["course", "pictures", "inspection", "estimators", "algorithms", "tree", "columns"]


def imports(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield path.name, node.module


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS[1:])
def test_imports_point_down(layer):
    above = tuple(f"treekit.{name}" for name in LAYERS[: LAYERS.index(layer)])
    found = imports(layer)
    assert [
        (file, name) for file, name in found if name.startswith(above) or name == "treekit"
    ] == []


@pytest.mark.parametrize("layer", LAYERS[1:])
def test_scikit_learns_trees_do_none_of_the_fitting(layer):
    theirs = ("sklearn.tree", "sklearn.ensemble")
    assert [(file, name) for file, name in imports(layer) if name.startswith(theirs)] == []


def test_importing_and_fitting_load_neither_pyplot_nor_ipywidgets():
    program = (
        "import sys, treekit as tk; tk.ForestClassifier(2).fit(*tk.load('iris'));"
        "print([name for name in ('matplotlib.pyplot', 'ipywidgets') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
