"""Sliders in a reveal.js deck: the presenter's keys, and the speaker view."""

import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.browser.conftest import need
from tests.notebooks.course import ROOT
from treekit.pictures.evaluation import roc_slider

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def deck(browser, tmp_path_factory):
    """A title, two slides with a slider and a last slide, in the format of the course's decks."""
    home = tmp_path_factory.mktemp("deck")
    folder = home / "docs" / "slides"
    folder.mkdir(parents=True)
    shutil.copy(ROOT / "docs/book/slides.scss", home)
    header = (ROOT / "docs/slides/format.yml").read_text("utf-8")
    slide = f"## Move\n\n```{{=html}}\n{roc_slider([0, 1], [3 / 13, 0.5])._repr_html_()}\n```\n\n"
    (folder / "deck.qmd").write_text(f"---\ntitle: T\n{header}---\n\n{slide * 2}## End\n", "utf-8")
    quarto = need(shutil.which("quarto"), "no Quarto")
    options = ["--to", "revealjs", "--metadata", "html-math-method:mathml"]
    subprocess.run([quarto, "render", "deck.qmd", *options], cwd=folder, check=True)
    return folder / "deck.html"


@pytest.fixture(params=["from the disk", "from a server"])
def address(deck, request):
    if request.param == "from the disk":
        yield deck.as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=deck.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{deck.name}"
        server.shutdown()


def open_slide(page, address, number):
    page.goto(address)
    page.wait_for_function("window.Reveal?.isReady()")
    page.evaluate("number => Reveal.slide(number)", number)


def values(page):
    return page.locator(".treekit-slider b").all_text_contents()


@pytest.mark.parametrize("key, slide", [("Space", 2), ("PageDown", 2), ("PageUp", 0)])
def test_arrows_move_a_touched_slider_and_a_clicker_turns_the_slide(key, slide, deck, page):
    open_slide(page, deck.as_uri(), 1)
    page.locator(".present .treekit-slider input").click()
    assert not page.locator(".present .locked").is_visible()
    page.keyboard.press("End")
    assert values(page) == ["above every score", "0.5"]
    page.keyboard.press("ArrowLeft")
    assert page.evaluate("Reveal.getIndices().h") == 1
    page.keyboard.press(key)
    assert page.evaluate("Reveal.getIndices().h") == slide and values(page) == ["0.5", "0.5"]


def test_a_move_in_the_speaker_view_shows_on_the_projector(address, page):
    open_slide(page, address, 2)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    preview = opened.value.frame_locator("#current-slide iframe")
    handle = preview.locator(".present .treekit-slider input")
    handle.click()
    handle.press("Home")
    page.locator(".present b", has_text="0.231").wait_for()
    assert values(page) == ["0.5", "0.231"]
    assert page.locator(".present input").input_value() == "0"
    place = "picture => picture.style.backgroundPosition"
    assert page.locator(".present .treekit-slider img").evaluate(place) == "0% 0%"
    handle.press("PageDown")
    page.wait_for_function("Reveal.getIndices().h == 3")
