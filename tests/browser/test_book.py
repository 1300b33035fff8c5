"""The book and the slides, built with Quarto and read in a browser with no network."""

import re
import shutil
import threading
import zipfile
from functools import cache, partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest

from docs.book import build
from tests.browser.conftest import need
from tests.notebooks.course import LESSONS, ROOT, cells, lesson
from treekit.course.notebooks import source_of

pytestmark = pytest.mark.slow

DECKS = ["lecture", *(path.stem for path in sorted(ROOT.glob("docs/slides/[0-9]*.md")))]


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    need(shutil.which("quarto"), "no Quarto")
    folder = tmp_path_factory.mktemp("served") / "treekit"  # GitHub Pages serves from a subfolder
    build.main([str(folder)])
    return folder


@pytest.fixture(scope="module")
def address(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()


def pages(site):
    found = [path for path in site.rglob("*.html") if "site_libs" not in path.parts]
    assert len(found) > 2 * len(LESSONS) + len(DECKS)
    return sorted(found)


@cache
def links_and_ids(path):
    links, ids = set(), {""}

    def note(tag, attributes):
        links.update(value for name, value in attributes if name in ("href", "src") and value)
        ids.update(value for name, value in attributes if name == "id")

    parser = HTMLParser()
    parser.handle_starttag = note
    parser.feed(path.read_text(encoding="utf-8"))
    return links, ids


def test_every_internal_link_is_alive(site):
    dead = []
    for path in pages(site):
        for link in map(urlsplit, links_and_ids(path)[0]):
            if link.scheme:
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            target = target / "index.html" if target.is_dir() else target
            alive = target.is_file() and target.is_relative_to(site) and target.suffix != ".md"
            if (
                not alive
                or link.fragment
                and unquote(link.fragment) not in links_and_ids(target)[1]
            ):
                dead.append((str(path.relative_to(site)), link.geturl()))
    assert dead == []


def test_every_page_fits_a_phone_and_shows_no_raw_tex(site, address, page):
    page.set_viewport_size({"width": 375, "height": 700})
    faults = []
    page.on("pageerror", lambda error: faults.append((page.url, error.message)))
    for path in pages(site):
        page.goto(f"{address}/{path.relative_to(site).as_posix()}")
        if page.evaluate("document.documentElement.scrollWidth") > 375:
            faults.append((page.url, "too wide"))
        prose = page.evaluate(
            """() => {
                document.querySelectorAll("math,code,pre,script,style").forEach(e => e.remove());
                return document.body.textContent;
            }"""
        )
        faults += [(page.url, tex) for tex in re.findall(r"\$\$|\\[a-z]{2,}|\$\w+\$", prose)]
    assert faults == []


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_its_formulas_its_folds_and_its_notebook(name, site):
    text = (site / "notebooks" / f"{name}.html").read_text(encoding="utf-8")
    prose = "".join(map(source_of, cells(lesson(name), "markdown")))
    assert text.count('<math display="block"') == prose.count("$$") // 2
    assert text.count('class="treekit-fold"') >= prose.count("Predict before you run.**")
    assert f'href="../download/{name}.ipynb"' in text
    assert (site / "download" / f"{name}.ipynb").read_bytes() == lesson(name).read_bytes()
    assert "BEGIN SOLUTION" not in (site / "download/exercises" / f"{name}.ipynb").read_text(
        "utf-8"
    )


def test_a_reader_opens_a_fold_sees_a_formula_and_turns_the_page(address, page):
    page.goto(f"{address}/notebooks/01_gini.html")
    fold = page.locator(".treekit-fold").first
    assert not fold.locator("pre").is_visible()
    fold.locator("summary").click()
    assert fold.locator("pre").is_visible()
    above, below = (
        page.locator(f"mfrac:visible >> nth=0 >> xpath=*[{n}]").bounding_box() for n in (1, 2)
    )
    assert above["y"] + above["height"] <= below["y"]
    page.locator(".quarto-color-scheme-toggle:visible").click()
    page.locator("body.quarto-dark").wait_for()
    page.locator(".nav-page-next a").click()
    page.wait_for_url("**/02_splitrule_naive.html")


def test_search_finds_a_lesson(address, page):
    page.goto(f"{address}/index.html")
    page.locator("#quarto-search input").press_sequentially("Shapley")
    page.locator(".search-result-link[href*='23_explaining']").first.click()
    page.wait_for_url("**/23_explaining*")


@pytest.mark.parametrize("path", ["index.html", "notebooks/04_tree_table.html"])
def test_a_slider_changes_its_picture_and_a_reload_puts_both_back(path, address, page):
    page.goto(f"{address}/{path}")
    slider = page.locator(".treekit-slider").first
    handle, picture = slider.locator("input"), slider.locator("img")
    before = handle.input_value(), slider.locator("b").inner_text()
    shots = {picture.screenshot()}
    for key in ("Home", "End", "ArrowLeft"):
        handle.press(key)
        page.wait_for_timeout(1000)
        shots.add(picture.screenshot())
    assert len(shots) == 4
    page.reload()
    assert (handle.input_value(), slider.locator("b").inner_text()) == before


@pytest.mark.parametrize("name", DECKS)
def test_a_deck_works_alone_fits_the_screen_and_has_the_same_slides_in_powerpoint(
    name, site, page, tmp_path
):
    alone = shutil.copy(site / "docs/slides" / f"{name}.html", tmp_path / "deck.html")
    page.goto(alone.as_uri())
    page.locator(".reveal.ready").wait_for()
    n_slides = page.evaluate("Reveal.getTotalSlides()")
    for _ in range(n_slides):
        title, height = page.evaluate(
            "(s => [s.textContent.slice(0, 40), s.scrollHeight])(Reveal.getCurrentSlide())"
        )
        assert height <= 725, title
        page.evaluate("Reveal.next()")
    with zipfile.ZipFile(site / "docs/slides" / f"{name}.pptx") as deck:
        assert sum(file.startswith("ppt/slides/slide") for file in deck.namelist()) == n_slides
