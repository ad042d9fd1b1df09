"""Widgets in JupyterLab over time: run again and again, many at once, and after their kernel has gone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import driver, leaks

pytestmark = pytest.mark.slow

MAKE = """import gc, ipywidgets, nbeval
def make():
    return nbeval.evaluate([i % 3 == 0 or i > 70 for i in range(100)], [i / 100 for i in range(100)])
"""
# Pictures would only make the tests of many widgets slow.
NO_PICTURES = "nbeval.Report._picture = lambda *_, drawn=make()._picture(''): drawn\n"
ALIVE = """[gc.collect() * 0 + sum(isinstance(each, kind) for each in gc.get_objects())
            for kind in (nbeval.Report, ipywidgets.Widget, type)]"""
WITH_INTERVAL = re.compile(r"AP [\d.]+ \(")
RUN = """from sklearn.naive_bayes import GaussianNB
nbeval.cross_validate(GaussianNB(), [[i] for i in range(20)], [0] * 10 + [1] * 10, cv=2)"""


def test_a_live_widget_hides_its_own_picture_and_no_other(notebook):
    nb = notebook(MAKE + "make()", RUN, "display(make()); make().plot()", "make().widget()")
    for index, visible in enumerate([0, 0, 1, 0]):
        output = nb.run(index)
        expect(output.locator(".nbeval")).to_have_count(1)
        expect(output.locator("img")).to_have_count(1 + visible)
        expect(output.locator("img:visible")).to_have_count(visible)
        expect(output.locator(".jp-OutputArea-child:visible")).to_have_count(1 + visible)


def test_two_widgets_in_a_box_drag_and_follow_the_theme(notebook):
    nb = notebook(MAKE + "pair = make(), make()\nipywidgets.HBox([each.widget() for each in pair])")
    cards = nb.run(0).locator(".nbeval")
    expect(cards).to_have_count(2)
    for index, across in enumerate([60, -60]):
        handle = cards.nth(index).get_by_role("slider")
        driver.drag(handle, across)
        assert nb.python(f"pair[{index}].threshold") == handle.get_attribute("aria-valuenow") != "0.5"
    left, right = (card.bounding_box() for card in cards.all())
    assert left["x"] + left["width"] <= right["x"] + 1
    try:
        nb.theme("Dark")
        expect(cards.first).to_have_attribute("data-theme", "dark")
    finally:
        nb.theme("Light")
    expect(cards.first).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize("times", [12, pytest.param(200, marks=pytest.mark.thorough)])
def test_running_a_cell_again_leaks_nothing(notebook, page, times):
    nb = notebook(MAKE + NO_PICTURES + "mine = make().widget(); mine", "report = make(); display(report)")
    nb.run(0)

    def run_again():
        output = nb.run(1)
        expect(output.get_by_role("slider")).to_be_visible()
        return output

    def kernel_objects():
        # The intervals come last, and the first request for them imports classes.
        expect(run_again().get_by_text(WITH_INTERVAL)).to_be_visible()
        return nb.python(ALIVE)

    run_again()
    before = kernel_objects()
    watch = leaks.Watch(page)
    for _ in range(times):
        watch.add(run_again().locator(".nbeval, style"))
    watch.stop()
    assert {"DIV", "STYLE", "keydown on DIV", "change on MediaQueryList"} <= set(watch.alive())

    assert kernel_objects() == before  # its run also replaces the last card that was watched
    assert watch.survivors() == []
    assert nb.python("mine.comm is not None") == "True"


@pytest.mark.thorough
def test_a_drag_among_thirty_widgets_redraws_only_its_own(notebook, page):
    cells = [f"reports[{index}]" for index in range(30)]
    nb = notebook(MAKE + NO_PICTURES + "reports = [make() for _ in range(30)]", *cells)
    nb.command("notebook:run-all-cells")
    handles = page.get_by_role("slider", name="Threshold")
    expect(handles).to_have_count(30)
    expect(page.locator(".nbeval").get_by_text(WITH_INTERVAL)).to_have_count(30)
    nb.python("None")  # by its reply, each card has had the answers it asked for
    page.evaluate(
        """() => {
          window.redrawn = new Set();
          document.querySelectorAll(".nbeval").forEach((card, i) =>
            new MutationObserver(() => redrawn.add(i)).observe(card, { subtree: true, attributes: true }));
        }"""
    )
    driver.drag(handles.nth(3), 150)
    assert page.evaluate("[...redrawn]") == [3]
    assert nb.python("reports[3].threshold") == handles.nth(3).get_attribute("aria-valuenow") != "0.5"


def test_with_the_kernel_gone_the_handle_moves_and_the_rest_says_why(notebook, page):
    nb = notebook(MAKE + "fraud = make(); fraud")
    card = nb.run(0).locator(".nbeval")
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    before = card.locator(".nb-sentence").inner_text()
    driver.drag(card.get_by_role("slider"), 150)
    expect(card.locator(".nb-sentence")).not_to_have_text(before)
    threshold = card.get_by_role("slider").get_attribute("aria-valuenow")

    card.get_by_role("button", name="true positives").click()
    expect(card.get_by_role("group", name="Rows")).to_contain_text("The kernel is busy or gone.")
    card.get_by_role("button", name="Save or copy").click()
    expect(card.get_by_label("Python for this state")).to_have_value(f"fraud.threshold = {threshold}")
    assert faults == []
