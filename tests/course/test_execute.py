import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from treekit.course import execute
from treekit.course.notebooks import METADATA, read_notebook

pytestmark = pytest.mark.slow


def saved(folder, *sources):
    path = folder / "lesson.ipynb"
    cells = [new_code_cell(s, metadata={"scrolled": True, "tags": ["worked"]}) for s in sources]
    kernel = {"name": "somebodys-own", "display_name": "Mine"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path


def test_running_twice_saves_the_same_bytes(tmp_path):
    path = saved(
        tmp_path,
        "import os; print(os.listdir(), flush=True); print('树')",
        "",
    )
    execute.main([str(path)])
    first = path.read_bytes()
    execute.main([str(path)])
    assert path.read_bytes() == first
    notebook = read_notebook(path)
    (printed,) = notebook["cells"]
    assert notebook["metadata"] == METADATA and printed["metadata"] == {"tags": ["worked"]}
    assert [output["text"] for output in printed["outputs"]] == [["['lesson.ipynb']\n", "树\n"]]


def test_a_notebook_that_fails_is_left_unchanged(tmp_path):
    path = saved(tmp_path, "print(1)", "1 / 0")
    before = path.read_bytes()
    with pytest.raises(SystemExit, match="(?s)ZeroDivisionError.*unchanged"):
        execute.main([str(path)])
    assert path.read_bytes() == before
