"""A real Chromium that can reach only this computer. Without one, these tests are skipped."""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from docs.book import build


def need(thing, advice):
    """Skip a test that lacks something, except in .ci/run, which installs everything."""
    if not thing:
        (pytest.fail if os.environ.get("TREEKIT_NO_SKIP") else pytest.skip)(advice)
    return thing


@pytest.fixture(scope="module")
def browser():
    program = need(shutil.which("chromium") or shutil.which("chromium-browser"), "no Chromium")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A projector's screen. The test fails if the page asks for anything from outside."""
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(90_000)
    outside = []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), refuse)
    yield context.new_page()
    context.close()
    assert outside == []


# Quarto is slow. So the book is built once, and it has all its pages only if a sweep will run.
SOME_PAGES = [
    "notebooks/0[146]_*",
    "notebooks/glossary.md",
    "notebooks/exercises/01_*",
    "docs/api.md",
    "docs/install.md",
    "docs/slides/04_*",
    "zh/notebooks/06_*",
    "zh/notebooks/exercises/01_*",
]


@pytest.fixture(scope="session")
def site(request, tmp_path_factory):
    need(shutil.which("quarto") and shutil.which("npm"), "no Quarto, or no npm")
    need(shutil.which("chromium") or shutil.which("chromium-browser"), "no Chromium")
    readers = [
        test for test in request.session.items if "site" in getattr(test, "fixturenames", ())
    ]
    pages = ["*"] if any(test.get_closest_marker("sweep") for test in readers) else SOME_PAGES
    folder = tmp_path_factory.mktemp("served") / "treekit"  # GitHub Pages serves from a subfolder
    build.main([str(folder), "--only", *pages])
    return folder


@pytest.fixture(scope="session")
def address(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()


def swept_unless(names, *quick):
    """Parameters, of which all but those that begin with one of ``quick`` belong to the sweep."""
    return [
        pytest.param(name, marks=[] if name.startswith(quick) else pytest.mark.sweep)
        for name in names
    ]
