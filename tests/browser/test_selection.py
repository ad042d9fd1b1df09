import pytest
from playwright.sync_api import expect

from nbeval.core.wording import number
from tests.browser import driver
from tests.selection.examples import HOSTILE, MAKERS, example

SEALED = """import nbeval
from tests.selection.examples import X, y, GaussianNB
train, test = nbeval.holdout(X, y)
report = test.evaluate(GaussianNB().fit(*train)); report"""


def test_the_validation_curve_marks_the_winner_and_states_the_correction(show):
    chosen = example("curve")
    card = show(chosen)
    expect(card.locator(".nb-sentence")).to_contain_text(f"max_depth={chosen.best['max_depth']} is best")
    expect(card.locator(".nb-sentence")).to_contain_text(f"{number(chosen.corrected.value)} on new rows")
    for label in "best", "training", "validation":
        expect(card.locator('[data-panel="curve"]').get_by_text(label, exact=True)).to_be_visible()
    card.get_by_text("Candidates", exact=True).press("Enter")
    expect(card.locator("tbody tr")).to_have_count(4)
    expect(card.locator("tbody tr").first).to_contain_text("best")


def test_the_heat_map_shows_every_score(show):
    chosen = example("heat map")
    cells = show(chosen).locator('[data-panel="grid"] .nb-labels text')
    expect(cells).to_have_text([number(value) for value in chosen.to_frame()["validation"]])


@pytest.mark.slow
def test_every_tab_fits_a_phone_and_keeps_text_as_text(show):
    for name in MAKERS:
        card = show(example(name), width=360)
        for tab in example(name)._card().tabs[1:]:
            assert card.evaluate("card => card.scrollWidth <= card.clientWidth"), name
            card.locator(".nb-header").get_by_text(tab.name.capitalize(), exact=True).click()
            expect(card.locator(".nb-panel")).to_have_count(sum(map(len, tab.rows)))
        expect(card.locator("img")).to_have_count(0)
    expect(card).to_contain_text(HOSTILE)


@pytest.mark.slow
def test_a_search_shows_the_timeline_and_then_its_card_once(notebook):
    nb = notebook(
        "import nbeval, time\nfrom tests.selection.examples import X, y, GaussianNB\n"
        "class Slow(GaussianNB):\n    def fit(self, X, y):\n"
        "        time.sleep(0.15)\n        return super().fit(X, y)\n"
        "nbeval.select(Slow(), X, y, {'var_smoothing': [1e-9, 1]}, metric='f1', cv=3)"
    )
    output = nb.run(0)
    expect(output.locator(".nb-sentence")).to_contain_text("is best")
    expect(output.locator(".nb-title")).to_have_count(1)


@pytest.mark.slow
def test_a_drag_is_a_look_and_its_note_waits_for_the_release(notebook, page):
    nb = notebook(SEALED)
    output = nb.run(0)
    handle = output.get_by_role("slider")
    driver.drag(handle, 150, release=False)
    assert any(nb.python("test.looks") == "2" for _ in range(200))
    expect(output.get_by_role("note")).to_have_count(0)
    page.mouse.up()
    expect(output.get_by_role("note")).to_contain_text("1 model and 1 threshold have been tried")
    assert nb.python("report.threshold") == handle.get_attribute("aria-valuenow") != "0.5"


@pytest.mark.slow
def test_a_jump_to_the_best_threshold_is_a_look(notebook):
    nb = notebook(SEALED)
    output = nb.run(0)
    output.get_by_role("button", name="Best F1").click()
    expect(output.get_by_role("note")).to_contain_text("1 model and 1 threshold have been tried")
    assert nb.python("test.looks") == "2"
