"""Saved pages, and the menu that saves a card's picture and copies its state."""

import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

import nbeval
from tests.browser import driver, gallery

HOSTILE = "</script><img src=x onerror=alert(1)>"


class Page:
    """Lets the `show` fixture, with its watch for errors and requests, open what `save_html` writes."""

    def __init__(self, *results, **keywords):
        self.to_html = lambda path: nbeval.save_html(path, *results, **keywords)


def download(card, kind, part=None):
    if part:
        card.get_by_label("What to save").select_option(part)
    with card.page.expect_download() as saved:
        card.get_by_role("button", name=f"Save {kind}").click()
    return saved.value.path()


def line_of(card):
    card.get_by_role("button", name="Save or copy").click()
    return card.get_by_label("Python for this state")


def test_a_page_opens_as_its_author_left_it(show):
    report = gallery.report().at(0.3)
    cards = show(Page(report, report.costs({"fp": 1, "fn": 17}), gallery.matrix(4), title="Review"))
    expect(cards).to_have_count(3)
    expect(cards.page.get_by_role("heading")).to_have_text("Review")
    expect(cards.first.get_by_role("slider")).to_have_attribute("aria-valuenow", "0.3")
    expect(cards.nth(1).get_by_role("button", name="Costs")).to_have_attribute("aria-pressed", "true")
    assert "17" in cards.nth(1).locator("input").evaluate_all("all => all.map(each => each.value)")
    driver.drag(cards.first.get_by_role("slider"), 100)
    expect(cards.first.get_by_role("slider")).not_to_have_attribute("aria-valuenow", "0.3")


def test_saved_rows_show_at_the_saved_threshold_and_stay_text(show):
    data = pd.DataFrame({HOSTILE: [f"{HOSTILE} {i}" for i in range(60)]})
    report = nbeval.evaluate([HOSTILE, "b"] * 30, np.linspace(0, 1, 60), positive=HOSTILE, data=data)
    card = show(Page(report, rows=12, title=HOSTILE))
    card.get_by_role("button", name="true positives").click()
    drawer = card.get_by_role("group", name="Rows", exact=True)
    expected = report.rows(HOSTILE, HOSTILE)[HOSTILE].tolist()
    expect(drawer.locator("td:last-child")).to_have_text(expected[:10])
    drawer.get_by_role("button", name="Next page").click()
    expect(drawer.locator("td:last-child")).to_have_text(expected[10:12])
    expect(drawer).to_contain_text("This file holds the first 12.")
    expect(card.page.get_by_role("heading")).to_have_text(HOSTILE)
    expect(card.page.locator("img")).to_have_count(0)

    card.get_by_role("button", name="Save or copy").click()
    words = "".join(ElementTree.parse(download(card, "SVG")).getroot().itertext())
    assert "onerror" in words
    assert expected[10] not in words

    driver.drag(card.get_by_role("slider"), 100)
    expect(drawer).to_contain_text("A running notebook shows them.")
    expect(drawer.locator("td")).to_have_count(0)


def test_in_print_every_chart_fits_the_paper_and_controls_go(show, page):
    cards = show(Page(gallery.report(), gallery.matrix(4)), width=1400, dark=True)
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) <= 2
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    expect(cards.first).to_have_attribute("data-theme", "light")
    expect(page.get_by_role("button", name="Save or copy")).to_have_count(0)
    edges = page.locator("svg[width]").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().right)"
    )
    margin = cards.first.bounding_box()["x"]
    assert 500 < max(edges) - margin <= 700


def test_the_picture_is_a_plain_svg_or_a_png(show):
    report = gallery.report()
    card = show(report)
    card.get_by_role("button", name="Save or copy").click()
    file = download(card, "SVG")
    assert not re.search(r"var\(|foreignObject", file.read_text())
    texts = {each.text for each in ElementTree.parse(file).iter() if each.tag.endswith("text")}
    assert texts >= {"ROC", "Recall", *(f"{cell:.0f}" for cell in report.counts)}
    assert "Save or copy" not in texts

    tiles = card.locator("[data-panel=matrix]")
    with Image.open(download(card, "PNG", "Confusion matrix")) as picture:
        assert picture.width == pytest.approx(2 * (tiles.bounding_box()["width"] + 24), abs=2)
        colors = {color for count, color in picture.convert("RGB").getcolors(10**6) if count > 10_000}
    on_screen = tiles.locator(".nb-tile").evaluate_all(
        "all => all.map(t => getComputedStyle(t).backgroundColor)"
    )
    assert {f"rgb{color}" for color in colors} >= set(on_screen)


@pytest.mark.parametrize("keys", [["ArrowRight"] * 3, ["End"], ["Home"]])
def test_the_copied_line_reproduces_a_threshold_moved_offline(show, page, keys):
    card = show(gallery.report())
    for key in keys:
        card.get_by_role("slider").press(key)
    line = line_of(card)
    card.get_by_role("button", name="Copy", exact=True).click()
    expect(card.get_by_role("button", name="Copied")).to_be_visible()
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.locator("textarea").press("ControlOrMeta+v")
    assert page.locator("textarea").input_value() == line.input_value()

    report = gallery.report()
    exec(line.input_value(), {"report": report})
    assert report.threshold != 0.5
    expect(card.locator(".nb-tile").first).to_contain_text(f"{report.counts.tp:.0f}")
    expect(card.locator(".nb-tile").last).to_contain_text(f"{report.counts.tn:.0f}")


def test_the_line_says_when_it_lacks_a_change(show):
    card = show(gallery.report())
    line_of(card)
    expect(card).not_to_contain_text("Some changes may be missing")
    card.get_by_role("button", name="Find normal").click()
    expect(card).to_contain_text("Some changes may be missing. This needs a running notebook.")
