"""The start page, sliders and folds, in JupyterLab."""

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
from treekit.course.notebooks import METADATA

pytestmark = pytest.mark.slow

# Each frame is one flat grey, so a screenshot tells which frame is showing.
GREYS = list(range(0, 255, 15))
IMPORTS = """
import matplotlib.pyplot as plt
from treekit.pictures.slider import Slider
"""
SLIDER = f"""
Slider(lambda g: plt.figure(figsize=(11.5, 4.6), facecolor=[g / 255] * 3), {GREYS}, "grey", 60)
"""
FOLD = "import treekit as tk\nwith tk.folded():\n    print('forty' + '-two')"
RICH = r"""
from IPython.display import SVG, Markdown, Math
from PIL import Image
import treekit as tk
with tk.folded():
    print("from $5 to $6")
    display(SVG('<svg xmlns="http://www.w3.org/2000/svg" width="31" height="9"></svg>'))
    display(Image.new("RGB", (32, 9)), Markdown("**Heavy** $a_1 * b_1 * c$"), Math(r"x < \sqrt 2"))
"""
WHY = "<details><summary>Why?</summary>\n\nSix times seven.\n\n</details>"


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """The README's command, in a new course folder: (folder, the address it opens by itself)."""
    home = tmp_path_factory.mktemp("lab")
    readme = (ROOT / "README.md").read_text("utf-8")
    start = re.search(r"jupyter lab (\S+/start_here.ipynb)", readme)[1]
    folder = (home / start).parent
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    options += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    places = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    env = {k: v for k, v in os.environ.items() if k != "MPLBACKEND"} | places
    init = "from treekit.course.cli import main; main()"
    subprocess.run([sys.executable, "-c", init, "init", folder], env=env, check=True)
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", start, *options], cwd=home, env=env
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
    nbformat.write(new_notebook(cells=list(cells), metadata=METADATA), lab[0] / name)
    execute.main([str(lab[0] / name)])
    visit(page, lab, name)


def visit(page, lab, name):
    address, _, token = lab[1].partition("?")
    page.goto(urljoin(address, f"/lab/workspaces/{Path(name).stem}/tree/{name}?{token}"))
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )


def go_to_slider(page):
    """Scroll to the cell that makes a slider, since JupyterLab draws only the cells in view."""
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.context?.isReady")
    page.evaluate(
        """async () => {
            const book = window.jupyterapp.shell.currentWidget.content;
            const holds = cell => cell.model.sharedModel.getSource().includes("_slider(");
            await book.scrollToItem(book.activeCellIndex = book.widgets.findIndex(holds), "start");
        }"""
    )
    return page.locator(".treekit-slider").first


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


@pytest.mark.sweep
def test_a_slider_agrees_with_its_picture_however_it_is_opened(page, lab):
    open_saved(page, lab, "slider.ipynb", new_code_cell(IMPORTS), new_code_cell(SLIDER))
    handle, note = page.locator(".treekit-slider input"), page.locator(".treekit-slider .locked")
    assert grey_and_label(page) == (60, 60)
    assert handle.is_disabled() and note.is_visible()

    assert "Run All Cells in the Run menu" in note.inner_text()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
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


def test_a_lesson_from_init_has_a_live_slider_also_when_it_is_half_run_and_saved(page, lab):
    visit(page, lab, "02_splitrule_naive.ipynb")
    assert go_to_slider(page).locator("input").is_enabled()
    handed_out = (lab[0] / "02_splitrule_naive.ipynb").read_bytes()
    do(page, "notebook:run-all-above")
    do(page, "docmanager:save")
    assert (lab[0] / "02_splitrule_naive.ipynb").read_bytes() != handed_out
    page.reload()
    slider = go_to_slider(page)
    before = slider.locator("b").inner_text()
    slider.locator("input").press("Home")
    assert slider.locator("b").inner_text() != before


@pytest.mark.sweep
def test_a_live_slider_gives_the_keys_back_and_leaves_a_locked_ones_note(page, lab):
    cells = new_code_cell(IMPORTS + SLIDER), new_code_cell("'next'")
    open_saved(page, lab, "keys.ipynb", *cells)
    locked = (lab[0] / "keys.ipynb").read_bytes()
    (lab[0] / "locked.ipynb").write_bytes(locked)
    do(page, "notebook:run-all-cells")
    handle = page.locator(".treekit-slider input:enabled")
    active = "window.jupyterapp.shell.currentWidget.content.activeCellIndex"

    handle.click()
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    assert grey_and_label(page) == (225, 225) and page.evaluate(active) == 0
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowLeft")
    assert grey_and_label(page) == (225, 225)
    assert page.evaluate("document.activeElement.matches('.jp-Cell')")

    handle.click()
    with page.expect_response(
        lambda reply: reply.request.method == "PUT" and "/contents/" in reply.url
    ):
        page.keyboard.press("Control+s")
    assert (lab[0] / "keys.ipynb").read_bytes() != locked

    handle.click()
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{active} == 1")
    page.locator(".jp-InputPrompt", has_text="[3]").wait_for()

    handle.wait_for()
    page.evaluate("jupyterapp.commands.execute('docmanager:open', {path: 'locked.ipynb'}) && 0")
    page.locator(".treekit-slider input:disabled").wait_for()
    assert handle.count() == 1 and page.locator("input:disabled ~ .locked").is_visible()


@pytest.mark.sweep
def test_a_wide_slider_can_be_enlarged_in_a_narrow_window_and_still_moves(page, lab):
    page.set_viewport_size({"width": 800, "height": 900})
    open_saved(page, lab, "wide.ipynb", new_code_cell(IMPORTS + SLIDER))
    do(page, "notebook:run-all-cells")
    page.get_by_text("Double-click the picture").wait_for()
    picture = page.locator(".treekit-slider img")
    small = picture.bounding_box()["width"]
    picture.dblclick()
    assert small < 800 and picture.bounding_box()["width"] == 1150
    assert picture.evaluate("p => (p.parentNode.scrollLeft = 2000, p.parentNode.scrollLeft)") > 350
    page.locator(".treekit-slider input").press("Home")
    shot = Image.open(BytesIO(picture.locator("..").screenshot())).convert("L")
    assert shot.getpixel((shot.width // 2, shot.height // 2)) != 60
    picture.dblclick()
    assert picture.bounding_box()["width"] == small and grey_and_label(page) == (0, 0)


@pytest.mark.sweep
def test_a_fold_shows_pictures_markdown_and_formulas(page, lab):
    open_saved(page, lab, "rich.ipynb", new_code_cell(RICH))
    do(page, "notebook:run-all-cells")
    fold = page.locator(".treekit-fold")
    fold.locator("summary").click()
    fold.locator("mjx-msqrt").wait_for()
    assert fold.locator("mjx-container").count() == 2
    assert fold.locator("img").evaluate_all("all => all.map(i => i.naturalWidth)") == [31, 32]
    assert fold.locator("strong").inner_text() == "Heavy"
    assert fold.locator("pre").inner_text() == "from $5 to $6"


def test_a_prediction_stays_folded_until_it_is_clicked(page, lab):
    open_saved(page, lab, "fold.ipynb", new_code_cell(FOLD), new_markdown_cell(WHY))
    result, why = page.get_by_text("forty-two"), page.locator("details p", has_text="Six times")
    assert not result.is_visible() and not why.is_visible()
    page.locator("summary", has_text="Show the result").click()
    assert result.is_visible() and not why.is_visible()
    page.locator("summary", has_text="Why?").click()
    assert why.is_visible()

    do(page, "notebook:run-all-cells")
    page.locator(".treekit-fold:not([open])").wait_for()
    assert not result.is_visible()
