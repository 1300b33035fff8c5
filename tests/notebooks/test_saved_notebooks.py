"""Lessons and masters as they are stored. ``pytest --nbval`` is what runs them."""

import re

import nbformat
import pytest

from tests.notebooks.course import LESSONS, NOTEBOOKS, cells, lesson, master
from treekit.course.execute import execute
from treekit.course.notebooks import METADATA, read_notebook, source_of

LARGEST_KB = 700
every_saved_notebook = pytest.mark.parametrize(
    "path",
    [where(name) for where in (lesson, master) for name in LESSONS],
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)


@pytest.mark.parametrize("folder", ["solutions", "exercises"])
def test_each_folder_has_a_notebook_for_every_lesson(folder):
    assert sorted(path.stem for path in (NOTEBOOKS / folder).glob("[0-9]*.ipynb")) == LESSONS


@every_saved_notebook
def test_every_cell_was_run_once_and_in_order(path):
    # nbval compares nothing for a cell that was saved without an execution count.
    counts = [cell["execution_count"] for cell in cells(path, "code")]
    assert counts and counts == list(range(1, len(counts) + 1)), (
        f"Run: python -m treekit.course.execute {path}"
    )


@every_saved_notebook
def test_no_cell_is_excused_from_nbval(path):
    for cell in cells(path, "code"):
        marks = (source_of(cell) + " ".join(cell["metadata"].get("tags", []))).lower()
        assert "nbval" not in marks and "raises-exception" not in marks


@every_saved_notebook
def test_no_error_or_warning_is_stored(path):
    for cell in cells(path, "code"):
        for output in cell["outputs"]:
            assert output["output_type"] != "error" and output.get("name") != "stderr", output


@every_saved_notebook
def test_it_is_valid_small_and_free_of_one_machine(path):
    nbformat.validate(nbformat.read(path, as_version=4))
    assert path.stat().st_size <= LARGEST_KB * 1024
    assert read_notebook(path)["metadata"] == METADATA


@pytest.mark.parametrize("name", LESSONS)
def test_a_prediction_keeps_its_secret(name):
    every = read_notebook(lesson(name))["cells"]
    for number, question in enumerate(every):
        if "Predict before you run" in source_of(question):
            code, why = every[number + 1 : number + 3]
            assert code.get("outputs"), source_of(question)
            for output in code["outputs"]:
                html = "".join(output.get("data", {}).get("text/html", ""))
                assert html.startswith('<details class="treekit-fold">'), source_of(code)
            assert source_of(why).startswith("<details>"), source_of(question)


@pytest.mark.parametrize("name", LESSONS)
def test_a_cell_to_just_run_says_so_and_is_folded(name):
    for cell in cells(lesson(name), "code"):
        hidden = cell["metadata"].get("jupyter", {}).get("source_hidden", False)
        assert hidden == source_of(cell).startswith("# Just run this cell"), source_of(cell)


def count_figures(cell):
    """A slider is one figure, and a fold holds any number."""
    shown = [output.get("data", {}) for output in cell["outputs"]]
    return sum("image/png" in d or "".join(d.get("text/html", "")).count("<img ") for d in shown)


@pytest.mark.parametrize("name", LESSONS)
def test_every_figure_has_one_sentence_that_describes_it(name):
    for cell in cells(lesson(name), "code"):
        alt = cell["metadata"].get("alt", [])
        sentences = [alt] if isinstance(alt, str) else alt
        assert len(sentences) == count_figures(cell), source_of(cell)
        assert all(len(text.split()) > 5 and text.endswith(".") for text in sentences)


@pytest.mark.parametrize("name", [*LESSONS, "start_here"])
def test_the_book_can_leave_out_how_to_run_a_cell(name):
    orders = r"Shift\W+(and press \W+)?Enter|[Ii]n a new cell|Run All|\b[Rr]un (this|the|that) cell"
    for cell in cells(lesson(name), "markdown"):
        if "notebook-only" not in cell["metadata"].get("tags", []):
            assert not re.search(orders, source_of(cell).replace('"Just run this cell"', ""))


@pytest.mark.slow
def test_running_a_notebook_keeps_descriptions_and_tags_and_nothing_else(tmp_path):
    kept = {"alt": ["One.", "Two."], "tags": ["fig-two"]}
    cell = nbformat.v4.new_code_cell("1 + 1", metadata={**kept, "scrolled": True})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "one.ipynb")
    assert execute(tmp_path / "one.ipynb")["cells"][0]["metadata"] == kept
