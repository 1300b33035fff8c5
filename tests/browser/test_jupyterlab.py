"""The start page, a slider and a folded prediction, in JupyterLab."""

import os
import re
import subprocess
import sys
import time
from io import BytesIO
from pathlib import Path
from urllib.parse import urljoin

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from tests.notebooks.course import ROOT
from treekit.course import execute
from treekit.course.cli import main
from treekit.course.notebooks import METADATA

pytestmark = pytest.mark.slow

# Each frame is one flat grey, so a screenshot tells which frame is showing.
GREYS = list(range(0, 255, 15))
SLIDER = f"""
import matplotlib.pyplot as plt
from treekit.pictures.slider import Slider
Slider(lambda g: plt.figure(figsize=(11.5, 4.6), facecolor=[g / 255] * 3), {GREYS}, "grey", 60)
"""
FOLD = "import treekit as tk\nwith tk.folded():\n    print('forty' + '-two')"
WHY = "<details><summary>Why?</summary>\n\nSix times seven.\n\n</details>"


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """The README's command, in a new course folder: (folder, the address it opens by itself)."""
    home = tmp_path_factory.mktemp("lab")
    folder = home / "notebooks"
    main(["init", str(folder)])
    command = re.search(r"&& (jupyter lab .*)", (ROOT / "README.md").read_text("utf-8"))[1]
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    options += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    places = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *command.split()[2:], *options],
        cwd=home,
        env={k: v for k, v in os.environ.items() if k != "MPLBACKEND"} | places,
    )
    try:
        for _ in range(900):
            opener = [path.read_text("utf-8") for path in home.glob("RUNTIME/*file-to-run*.html")]
            if address := re.search(r'href="(http[^"]*)"', "".join(opener)):
                break
            time.sleep(0.1)
        time.sleep(1)
        yield folder, address[1]
    finally:
        server.terminate()
        server.wait(60)


def open_saved(page, lab, name, *cells):
    """Open a notebook that was run and saved by someone else, as the lessons are."""
    folder, address = lab
    nbformat.write(new_notebook(cells=list(cells), metadata=METADATA), folder / name)
    execute.main([str(folder / name)])
    page.goto(urljoin(address, f"/lab/workspaces/{Path(name).stem}/tree/{name}") + token(address))
    page.locator(".jp-Notebook .jp-OutputArea-output").first.wait_for()


def token(address):
    return "?" + address.partition("?")[2]


def do(page, command):
    page.evaluate("command => window.jupyterapp.commands.execute(command).then(() => {})", command)


def grey_and_label(page):
    slider = page.locator(".treekit-slider")
    for _ in range(20):  # the browser unpacks the frames at the first move, and is white till then
        shot = Image.open(BytesIO(slider.locator("img").screenshot())).convert("L")
        if (grey := shot.getpixel((shot.width // 2, shot.height // 2))) != 255:
            break
    handle = GREYS[int(slider.locator("input").input_value())]
    assert handle == int(slider.locator("b").inner_text())
    return grey, handle


def test_the_start_page_opens_by_itself_and_leads_to_lesson_01_and_the_glossary(page, lab):
    page.goto(lab[1])
    page.get_by_role("link", name="glossary").click()
    page.locator(".jp-MarkdownViewer table").first.wait_for()
    page.get_by_role("tab", name="start_here.ipynb").click()
    page.get_by_role("link", name="01. Gini impurity").first.click()
    page.get_by_role("heading", name="01. Gini impurity").wait_for()
    assert "01_gini" in page.url


def test_a_slider_agrees_with_its_picture_however_it_is_opened(page, lab):
    open_saved(page, lab, "slider.ipynb", new_code_cell(SLIDER))
    handle, note = page.locator(".treekit-slider input"), page.locator(".treekit-slider small")
    assert grey_and_label(page) == (60, 60)
    assert handle.is_disabled() and note.is_visible()

    page.wait_for_function("window.jupyterapp.shell.currentWidget.sessionContext.session?.kernel")
    do(page, "notebook:run-all-cells")
    note.wait_for(state="hidden")
    handle.press("End")
    assert grey_and_label(page) == (240, 240)
    handle.press("ArrowLeft")
    assert grey_and_label(page) == (225, 225)

    do(page, "docmanager:save")
    page.reload()
    assert grey_and_label(page) == (60, 60)
    handle.press("Home")
    assert grey_and_label(page) == (0, 0)

    do(page, "kernelmenu:shutdown")
    do(page, "application:close-all")
    page.evaluate(
        """() => window.jupyterapp.commands.execute("docmanager:open", {
            path: "slider.ipynb", kernelPreference: {shouldStart: false, shouldReuse: false}
        }).then(() => {})"""
    )
    page.get_by_text("No Kernel").first.wait_for()
    handle.press("ArrowRight")
    assert grey_and_label(page) == (75, 75)


def test_a_prediction_stays_folded_until_it_is_clicked(page, lab):
    open_saved(page, lab, "fold.ipynb", new_code_cell(FOLD), new_markdown_cell(WHY))
    result, why = page.get_by_text("forty-two"), page.locator("details p", has_text="Six times")
    assert not result.is_visible() and not why.is_visible()
    page.locator("summary", has_text="Show the result").click()
    assert result.is_visible() and not why.is_visible()
    page.locator("summary", has_text="Why?").click()
    assert why.is_visible()

    page.wait_for_function("window.jupyterapp.shell.currentWidget.sessionContext.session?.kernel")
    do(page, "notebook:run-all-cells")
    page.locator(".treekit-fold:not([open])").wait_for()
    assert not result.is_visible()
