"""A real Chromium that can reach only this computer. Without one, these tests are skipped."""

import os
import shutil
from urllib.parse import urlsplit

import pytest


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
