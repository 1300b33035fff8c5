"""Doing the exercises in the book, with Python in the browser and no network."""

import csv
import json
import re

import pytest

from treekit.course import cli
from treekit.course.language import _, speaking
from treekit.course.masters import masters
from treekit.course.notebooks import source_of

pytestmark = pytest.mark.slow

WRONG_GINI = """def my_gini(labels):
    counts = np.unique(labels, return_counts=True)[1]
    return ((counts / len(labels)) ** 2).sum()"""


def answer_to(number, name):
    """The master's answer, as a reader would type it."""
    source = source_of(masters()[number].exercises[name].answer)
    return re.sub(r"(?m)^ *(### (BEGIN|END) SOLUTION|# blank:.*)$\n?", "", source)


def visit(page, address, number):
    page.goto(f"{address}/notebooks/exercises/{masters()[number].path.stem}.html")
    page.locator("[data-lesson] button").wait_for()


def cell(page, name):
    return page.locator(f'[data-cell="answer-{name}"]')


def type_in(place, text):
    place.locator(".cm-content").click()
    place.page.keyboard.press("ControlOrMeta+a")
    place.page.keyboard.insert_text(text)


def text_in(place):
    return "\n".join(place.locator(".cm-line").all_text_contents())


def verdict_of(place):
    verdict = place.locator("pre.verdict:not(.busy)")
    verdict.wait_for(state="attached")
    return verdict.text_content()


def press(place, button, text=None):
    if text is not None:
        type_in(place, text)
    place.get_by_role("button", name=button, exact=True).click()
    return verdict_of(place)


def solve(page, address, number):
    """Type each of a master's answers that has an editor. Return the names of the others."""
    visit(page, address, number)
    left_out = [name for name in masters()[number].exercises if not cell(page, name).count()]
    for name in masters()[number].exercises:
        if name not in left_out:
            assert press(cell(page, name), "Check", answer_to(number, name)) == "✓ Right.", name
    notices = page.locator(".notice a[href$='install.html']")
    assert notices.count() >= len(left_out)
    return left_out


@pytest.mark.sweep
def test_a_reader_goes_from_gini_to_their_own_forest_and_hands_it_in(address, page, tmp_path):
    for number in "01", "02", "03", "04", "05", "06", "07", "08":
        for name in solve(page, address, number):
            assert "Investigate" in masters()[number].exercises[name].title
    forest = cell(page, "own_forest_on_letter")
    assert "All your own work: 7 of these 7" in forest.locator(".printed").text_content()
    count = page.locator(".passed-count[href$='04_tree_table.html']")
    assert count.text_content() == "5/5"

    for number in "01", "04":
        visit(page, address, number)
        if number == "01":
            type_in(cell(page, "basket_gini"), "basket_gini = 0.38  # 错")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download the notebook").click()
        download.value.save_as(tmp_path / "class/student001" / download.value.suggested_filename)
    cli.main(["grade", str(tmp_path / "class"), "--output", str(tmp_path / "marks")])
    with open(tmp_path / "marks/grades.csv", encoding="utf-8-sig") as file:
        [marks] = csv.DictReader(file)
    assert float(marks["score"]) == masters()["01"].points - 1 + masters()["04"].points


@pytest.mark.sweep
def test_every_other_answer_with_an_editor_passes(address, page):
    for number in masters():
        if not "01" <= number <= "08":
            solve(page, address, number)


def test_at_least_75_exercises_work_in_the_page(address, page):
    page.goto(f"{address}/index.html")
    checks = json.loads(page.locator("#book").text_content())["checks"]
    assert sum(map(len, checks.values())) >= 75


def test_mistakes_get_advice_and_endless_loops_are_stopped(address, page):
    page.clock.install()
    visit(page, address, "01")
    gini, basket = cell(page, "gini"), cell(page, "basket_gini")
    gini.get_by_role("button", name="Check").click()
    gini.locator("progress").wait_for()
    assert "not attempted" in verdict_of(gini)
    assert "match" in press(gini, "Check", WRONG_GINI)
    assert "SyntaxError" in press(gini, "Check", "def my_gini(labels)\n    return 0")
    assert "NameError" in press(gini, "Check", "def gini(labels):\n    return 0")
    assert "not pandas" in press(gini, "Run", "import pandas as pd")
    assert "✗" in press(gini, "Check", "my_gini = tk.gini")
    error = press(basket, "Run", "print('<b>before</b>')\n1 / 0")
    assert "ZeroDivisionError" in error and "1 / 0" in error and "kernel.py" not in error
    assert basket.locator(".printed").text_content() == "<b>before</b>\n"
    assert "stopped" in press(gini, "Check", "def my_gini(labels):\n    while True:\n        pass")

    type_in(basket, "while True:\n    print('again')")
    basket.get_by_role("button", name="Run").click()
    basket.get_by_text("…").wait_for()
    assert press(basket, "Stop").startswith("Stopped.")
    basket.get_by_role("button", name="Run").click()
    basket.get_by_text("Running...").wait_for()
    page.clock.fast_forward("03:01")
    assert verdict_of(basket).startswith("Stopped after 3 minutes")
    assert press(gini, "Check", answer_to("01", "gini")) == "✓ Right."
    assert gini.locator(".tick").is_visible()
    type_in(gini, WRONG_GINI)
    assert not gini.locator(".tick").is_visible()


def test_answers_survive_a_reload_and_a_second_tab(address, page):
    other = page.context.new_page()
    for tab in page, other:
        visit(tab, address, "01")
    assert page.get_by_text("kept only in this browser").is_visible()
    type_in(cell(page, "basket_gini"), "basket_gini = 0.62")
    type_in(cell(other, "gini"), WRONG_GINI)
    cell(page, "gini").get_by_text("return_counts").wait_for()
    other.close()
    page.reload()
    cell(page, "gini").locator(".cm-content").wait_for()
    assert text_in(cell(page, "basket_gini")) == "basket_gini = 0.62"
    assert text_in(cell(page, "gini")) == WRONG_GINI
    page.on("dialog", lambda dialog: dialog.accept())
    cell(page, "gini").get_by_role("button", name="Start again").click()
    assert "raise NotImplementedError" in text_in(cell(page, "gini"))


def test_a_browser_that_cannot_keep_an_answer_says_so(address, page):
    visit(page, address, "01")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    type_in(cell(page, "basket_gini"), "basket_gini = 0.62")
    assert "cannot keep" in cell(page, "basket_gini").get_by_role("alert").text_content()
    assert text_in(cell(page, "basket_gini")) == "basket_gini = 0.62"


def test_python_that_fails_to_load_can_be_tried_again_by_keyboard_alone(address, page):
    visit(page, address, "01")
    page.context.route("**/treekit.zip", lambda route: route.fulfill(status=404), times=1)
    basket = cell(page, "basket_gini")
    for key in "Tab", "Enter":  # the skip link
        page.keyboard.press(key)
    for _step in range(30):
        page.keyboard.press("Tab")
        if basket.locator(".cm-content:focus").count():
            break
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("if True:\nbasket_gini = 0.62")
    page.keyboard.press("Shift+Enter")
    assert "did not start" in verdict_of(basket)
    for key in "Escape", "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    assert verdict_of(basket) == "✓ Right."


def test_the_chinese_pages_have_as_many_editors_as_the_english(site):
    chinese = sorted(site.glob("zh/notebooks/exercises/*.html"))
    assert chinese
    for path in chinese:
        english = site / path.relative_to(site / "zh")
        editors = [each.read_text("utf-8").count("data-cell=") for each in (path, english)]
        assert editors[0] == editors[1], path.name


def test_the_contents_show_progress_on_a_phone(address, page):
    page.set_viewport_size({"width": 375, "height": 700})
    visit(page, address, "01")
    page.locator(".quarto-btn-toggle").click()
    page.locator("#quarto-sidebar.show").wait_for()
    count = page.locator(".passed-count[href$='01_gini.html']").bounding_box()
    assert count["x"] + count["width"] <= 375


def test_the_chinese_page_has_the_same_answers_and_advises_in_chinese(address, page):
    visit(page, address, "01")
    type_in(cell(page, "gini"), WRONG_GINI)
    page.get_by_role("link", name="中文", exact=True).click()
    page.wait_for_url("**/zh/notebooks/exercises/01_gini.html")
    with speaking("zh"):
        check = _("Check")
    advice = press(cell(page, "gini"), check)
    assert text_in(cell(page, "gini")) == WRONG_GINI
    assert re.search("[一-鿿]", check) and re.search("[一-鿿]", advice)
    page.get_by_role("link", name="English").click()
    page.wait_for_url(f"{address}/notebooks/exercises/01_gini.html")
