"""One executed notebook, met in each way that a reader without its kernel would meet it."""

import copy

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect
from traitlets.config import Config

from tests.browser import driver

pytestmark = pytest.mark.slow

CELLS = (
    "import nbeval\nnbeval.evaluate([0, 1, 0, 1, 1], [0.1, 0.4, 0.5, 0.8, 0.9])",
    """from sklearn.naive_bayes import GaussianNB
nbeval.cross_validate(GaussianNB(), [[i] for i in range(20)], [0] * 10 + [1] * 10, cv=2)""",
)
HEADLINE = "TP 2  FP 1  FN 1  TN 1"


@pytest.fixture(scope="module")
def with_state():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NBEVAL_OUTPUT", "live")
        executed = NotebookClient(driver.new_notebook(*CELLS)).execute(cwd=driver.ROOT)
    assert executed.metadata.widgets
    return executed


@pytest.fixture
def without_state(with_state):
    notebook = copy.deepcopy(with_state)
    del notebook.metadata["widgets"]
    return notebook


def expect_pictures(page):
    pictures = page.locator("img[src^='data:image/png']:visible")
    expect(pictures).to_have_count(len(CELLS))
    for picture in pictures.all():
        expect(picture).to_have_js_property("naturalWidth", 1500)
    expect(page.locator(".nbeval")).to_have_count(0)
    return pictures


def reopen(lab, page, notebook, name, trusted):
    notebook = copy.deepcopy(notebook)
    notebook.metadata["title"] = name  # trust goes by content
    nbformat.write(notebook, lab.folder / name)
    if trusted:
        lab.trust(name)
    opened = lab.open_file(page, name)
    assert page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(0).trusted") is trusted
    return opened


@pytest.mark.parametrize("trusted", [True, False])
def test_reopened_in_jupyterlab(lab, page, without_state, trusted):
    opened = reopen(lab, page, without_state, f"reopened-{trusted}.ipynb", trusted)
    expect_pictures(page)
    if not trusted:
        expect(opened.output(0)).to_contain_text(HEADLINE)
    opened.close()


@pytest.mark.thorough
def test_reopened_with_widget_state_it_is_live_again(lab, page, with_state):
    opened = reopen(lab, page, with_state, "revived.ipynb", trusted=True)
    expect(page.locator(".nbeval")).to_have_count(len(CELLS))
    expect(page.locator("img[src^='data:image/png']:visible")).to_have_count(0)
    handle = opened.output(0).get_by_role("slider")
    handle.press("ArrowRight")
    expect(handle).not_to_have_attribute("aria-valuenow", "0.5")
    opened.close()


@pytest.mark.parametrize("state", ["with_state", "without_state"])
def test_nbconvert_offline(page, tmp_path, request, state):
    html, _ = HTMLExporter().from_notebook_node(request.getfixturevalue(state))
    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())
    expect_pictures(page)
    if state == "without_state":
        expect(page.locator("body")).to_contain_text(HEADLINE)


def test_viewed_as_github_would(browser, without_state):
    """A valid notebook, with no scripts, no style sheet of ours and no knowledge of widgets."""
    nbformat.validate(without_state)
    formats = {"NbConvertBase": {"display_data_priority": ["text/html", "image/png", "text/plain"]}}
    html, _ = HTMLExporter(config=Config(formats), template_name="basic").from_notebook_node(without_state)
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(html)
        expect_pictures(page)
        expect(page.locator("body")).to_contain_text(HEADLINE)
