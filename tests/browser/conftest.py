import itertools
import os
import warnings

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser import driver

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = driver.launch(playwright)
        except Error:
            message = (
                "NO CHROMIUM: BROWSER TESTS DID NOT RUN. Install it, or run: playwright install chromium"
            )
            if os.environ.get("CI"):
                pytest.fail(message)
            warnings.warn(message, stacklevel=1)
            pytest.skip(message)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1200, "height": 1400})
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()


@pytest.fixture
def show(page, tmp_path):
    """Opens a result's HTML file and gives its card. Any console error or request fails the test."""
    faults, numbers = [], itertools.count()
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "data:", "blob:")) or faults.append(r.url))

    def show(result, width=1200, dark=False):
        page.set_viewport_size({"width": width, "height": 1400})
        page.emulate_media(color_scheme="dark" if dark else "light")
        page.goto(result.to_html(tmp_path / f"{next(numbers)}.html").as_uri())
        card = page.locator(".nbeval")
        expect(card.locator(".nb-title").first).to_be_visible()
        return card

    yield show
    assert faults == []


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with driver.jupyterlab(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def notebook(lab, page):
    """Opens code cells as a notebook in a real JupyterLab: `nb = notebook("cell one", "cell two")`."""
    opened = []

    def notebook(*cells):
        opened.append(lab.open(page, *cells))
        return opened[-1]

    yield notebook
    if opened:
        opened[-1].close()
