"""The book and the slides, built with Quarto and read in a browser with no network."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from functools import cache
from html import unescape
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest

from tests.browser.conftest import swept_unless
from tests.notebooks.course import LESSONS, ROOT, cells, lesson
from treekit.course.notebooks import source_of

pytestmark = pytest.mark.slow

DECKS = ["lecture", *(path.stem for path in sorted(ROOT.glob("docs/slides/[0-9]*.md")))]


def pages(site):
    found = [path for path in site.rglob("*.html") if "site_libs" not in path.parts]
    assert len(found) > 10
    return sorted(found)


@cache
def links_and_ids(path):
    links, ids = set(), {""}

    def note(tag, attributes):
        links.update(value for name, value in attributes if name in ("href", "src") and value)
        ids.update(value.lower() for name, value in attributes if name == "id")

    parser = HTMLParser()
    parser.handle_starttag = note
    parser.feed(path.read_text(encoding="utf-8"))
    return links, ids


@pytest.mark.sweep
def test_every_internal_link_is_alive(site):
    def ids(path):
        """A link to a translated page may name a section by its English heading."""
        english = site.joinpath(*(part for part in path.relative_to(site).parts if part != "zh"))
        return links_and_ids(path)[1] | links_and_ids(english)[1]

    dead = []
    assert len(pages(site / "zh")) == len(pages(site)) / 2 > 2 * len(LESSONS) + len(DECKS)
    for path in pages(site):
        for link in map(urlsplit, links_and_ids(path)[0]):
            if link.scheme:
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            target = target / "index.html" if target.is_dir() else target
            alive = target.is_file() and target.is_relative_to(site) and target.suffix != ".md"
            if not alive or link.fragment and unquote(link.fragment).lower() not in ids(target):
                dead.append((str(path.relative_to(site)), link.geturl()))
    assert dead == []


@pytest.mark.sweep
def test_every_page_fits_a_phone_and_shows_no_raw_tex_or_markdown(site, address, page):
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
        faults += [(page.url, raw) for raw in re.findall(r"\$\$|\\[a-z]{2,}|\$\w+\$|\*\*", prose)]
    assert faults == []


@pytest.mark.parametrize("name", swept_unless(LESSONS, "01", "04", "06"))
def test_a_lesson_has_its_formulas_its_folds_its_descriptions_and_its_practice(name, site):
    text = (site / "notebooks" / f"{name}.html").read_text(encoding="utf-8")
    prose = "".join(map(source_of, cells(lesson(name), "markdown")))
    assert text.count('<math display="block"') == prose.count("$$") // 2
    assert text.count('class="treekit-fold"') >= prose.count("Predict before you run.**")
    assert "Shift+Enter" not in text
    assert '<div class="practice">' in text
    descriptions = []
    for cell in cells(lesson(name), "code"):
        alt = cell["metadata"].get("alt", [])
        descriptions += [alt] if isinstance(alt, str) else alt
    images = re.findall(r"<img [^>]*>", text)
    assert [unescape(re.search(r'alt="([^"]*)"', image)[1]) for image in images] == descriptions


def test_the_course_download_installs_and_starts_a_course(address, page, tmp_path):
    for path in "docs/install.html", "notebooks/exercises/01_gini.html", "zh/index.html":
        page.goto(f"{address}/{path}")
        link = page.locator(".top-links a").first
        assert link.evaluate("link => link.href") == f"{address}/treekit-course.zip"
    with page.expect_download() as download:
        link.click()
    shutil.unpack_archive(download.value.path(), tmp_path / "copy", "zip")
    assert (tmp_path / "copy/requirements.txt").exists()
    install = "-m pip install --no-deps --no-index --no-build-isolation --target here ./copy"
    subprocess.run([sys.executable, *install.split()], cwd=tmp_path, check=True)
    start = "from treekit.course import cli; print(cli.__file__); cli.main(['init', '../course'])"
    said = subprocess.check_output([sys.executable, "-c", start], cwd=tmp_path / "here", text=True)
    assert said.startswith(str(tmp_path / "here"))
    assert (tmp_path / "course/01_gini.ipynb").read_bytes() == lesson("01_gini").read_bytes()
    assert len(list(tmp_path.glob("course/exercises/*.ipynb"))) == len(LESSONS)
    shipped = [path for path in ROOT.glob("treekit/**/*.*") if "__pycache__" not in path.parts]
    assert all((tmp_path / "here" / path.relative_to(ROOT)).exists() for path in shipped)


def test_a_lesson_loads_no_python_and_cuts_off_no_code(address, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{address}/notebooks/04_tree_table.html")
    hidden = "all => all.map(box => box.scrollWidth - box.clientWidth)"
    assert set(page.locator("div.sourceCode, pre.sourceCode").evaluate_all(hidden)) == {0}
    assert [url for url in asked if "/python/" in url] == []


@pytest.mark.parametrize("width", [375, 1280])
def test_the_skip_link_shows_only_at_the_first_tab(width, address, page):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(f"{address}/index.html")
    link = page.get_by_role("link", name="Skip to the content")
    assert link.evaluate("link => link.getBoundingClientRect().bottom") <= 0
    page.keyboard.press("Tab")
    assert link.bounding_box()["y"] >= 0
    page.keyboard.press("Enter")
    assert page.locator("main:focus").count() == 1


def test_a_wide_figure_can_be_enlarged_on_a_phone(address, page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(f"{address}/notebooks/04_tree_table.html")
    slider = page.locator(".treekit-slider").first
    assert slider.locator("img").bounding_box()["width"] < 375
    slider.get_by_role("button", name="Enlarge").click()
    assert slider.locator("img").evaluate("image => image.width / image.naturalWidth") == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    slider.get_by_role("button", name="Fit").click()
    assert slider.locator("img").bounding_box()["width"] < 375


def test_practice_marks_typed_answers_and_brings_new_numbers(site, address, page):
    text = (site / "notebooks/01_gini.html").read_text("utf-8")
    questions = json.loads(re.search(r'class="practice">\s*<script[^>]*>(.*?)</script>', text)[1])
    page.add_init_script("Math.random = () => 0")
    page.goto(f"{address}/notebooks/01_gini.html")
    practice, seen = page.locator(".practice"), set()
    forms = [
        lambda x: f"{x:.3f}",
        lambda x: f" {x:.3f}".replace(".", ",").replace("-", "−"),
        lambda x: f"{x * 8}/8",
        lambda x: f"{x + 0.01}",
    ]
    for turn, question in enumerate(questions[:12]):
        seen.add(practice.inner_text())
        is_wrong = turn // 3 == 3
        for part, place in zip(question["parts"], practice.locator("fieldset").all(), strict=True):
            for number, box in enumerate(part["boxes"]):
                if "choices" in box:
                    place.locator("input").nth(box["answer"] - is_wrong).check()
                else:
                    place.locator("input").nth(number).fill(forms[turn // 3](box["answer"]))
        working = practice.locator("form > div:nth-last-child(2)")
        assert not working.is_visible()
        practice.get_by_role("button", name="Check").click()
        marked = practice.locator(".verdict.failed" if is_wrong else ".verdict.passed")
        assert marked.count() == len(question["parts"]) and working.is_visible()
        practice.get_by_role("button", name="Another").click()
    assert len(seen) == 12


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
    page.locator("main a[href$='exercises/01_gini.html']").last.click()
    page.wait_for_url("**/exercises/01_gini.html")


@pytest.mark.parametrize(
    ("folder", "query"), [("", "out-of-bag"), ("", "Out of bag"), ("zh/", "袋外")]
)
def test_search_puts_the_section_that_teaches_a_term_first(folder, query, address, page):
    page.goto(f"{address}/{folder}index.html")
    page.locator("#quarto-search input").fill(query)
    page.locator(".search-result-link").first.click()
    page.wait_for_url(f"{address}/{folder}notebooks/06_bagging.html*")
    defined = " ".join(page.locator(":target strong").all_text_contents())
    assert query.lower().replace(" ", "-") in defined


@pytest.mark.parametrize("folder", ["", "zh/"])
def test_a_link_made_for_jupyter_finds_its_section_in_each_language(folder, address, page):
    page.goto(f"{address}/{folder}notebooks/06_bagging.html#Practice")
    top = "document.querySelector('section:has(> .practice)').getBoundingClientRect().top"
    page.wait_for_function(f"{top} < innerHeight")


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


@pytest.mark.parametrize("name", swept_unless(DECKS, "04"))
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
