import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.naive_bayes import GaussianNB

import nbeval
from nbeval.core.wording import number
from tests.cv.models import Cued, Plain, data

X, y = data()
HOSTILE = "<img src=x>"


@pytest.fixture(scope="module")
def cv():
    return nbeval.cross_validate({HOSTILE: GaussianNB(), "plain": Plain()}, X, y, cv=3)


def cells(card):
    return [int(text) for text in card.locator("[data-panel=matrix] .nb-labels text").all_text_contents()]


def test_switching_the_measure_needs_no_kernel(show, cv):
    card = show(cv)
    for title, name in ("F1", "f1"), ("ROC AUC", "roc_auc"):
        card.get_by_label("Measure").select_option(label=title)
        mean = number(cv.model(HOSTILE)[name].value)
        expect(card.locator("[data-panel=scores]")).to_contain_text(f"{HOSTILE} {mean}")
    expect(card.locator(".nb-footer")).to_contain_text("plain: the predictions are labels")


@pytest.mark.parametrize("width", [1200, 380])
def test_a_fold_is_selected_by_mouse_and_keyboard(show, page, cv, width):
    card = show(cv, width)
    label = card.locator("[data-panel=rows] text", has_text="Fold 1").bounding_box()
    page.mouse.click(label["x"] + 100, label["y"] + 6)
    for fold, key in (1, "ArrowDown"), (2, "Escape"):
        expect(card.get_by_role("slider")).to_have_attribute("aria-valuetext", f"Fold {fold}")
        tp, fp, fn, tn = cv.model(HOSTILE).fold(fold).counts
        assert cells(card) == [tp, fn, fp, tn]
        expect(card.locator("[data-panel=roc]")).to_be_visible()
        page.keyboard.press(key)
    expect(card.locator(".nb-fold")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_replay_shows_the_mean_so_far(show, page, cv):
    page.clock.install()
    card = show(cv)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    card.get_by_role("button", name="Replay").click()
    scores = cv.model(HOSTILE).scores("accuracy")
    for done in 1, 2, 3:
        expect(card.locator("[data-panel=scores]")).to_contain_text(
            f"{HOSTILE} {number(scores[:done].mean())}"
        )
        expect(card.get_by_role("slider")).to_have_attribute("aria-valuenow", str(done - 1))
        page.clock.run_for(1050)
    expect(card.get_by_role("button", name="Replay")).to_be_visible()


def test_a_failed_fit_and_an_undefined_score_are_marked(show):
    with pytest.warns(UserWarning, match="failed"):
        cv = nbeval.cross_validate(Cued([0], OSError).reset(), X, np.arange(len(y)) < 3)
    card = show(cv.set(fold=0))
    expect(card.get_by_text("✕ failed")).to_have_count(1)
    assert 1 <= np.isnan(cv.scores("roc_auc")[1:]).sum() == card.get_by_text("undefined", exact=True).count()
    expect(card.locator(".nb-fold")).to_contain_text("OSError: on cue")


# Each fit waits for a file, so that the test decides when it ends.
SETUP = """%load_ext nbeval
import os, time
from sklearn.naive_bayes import GaussianNB
from tests.cv.models import data
X, y = data()
fits = []
class Gated(GaussianNB):
    def fit(self, X, y):
        time.sleep(0.3)
        while not os.path.exists(f"gate{len(fits)}"):
            time.sleep(0.02)
        fits.append(1)
        return super().fit(X, y)"""


@pytest.mark.slow
def test_folds_arrive_live_and_an_interrupted_run_resumes(notebook):
    nb = notebook(SETUP, "%cv Gated() X y cv=4", "cv = _\ncv.resume()", "cv")
    nb.run(0)
    output = nb.run(1, wait=False)
    for done in range(3):
        expect(output).to_contain_text(f"{done} of 4 fits done", timeout=60_000)
        assert (
            nb.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.status") == "busy"
        )
        if done < 2:
            (nb.path.parent / f"gate{done}").touch()
    expect(output).to_contain_text(re.compile("about .* left"))
    output.get_by_label("Measure").select_option(label="Recall")
    expect(output.locator(".nb-sentence")).to_contain_text("recall")

    nb.command("notebook:interrupt-kernel")
    expect(output).to_contain_text("Interrupted. This result is partial, with 2 of 4 fits")
    assert nb.python("_.partial") == "True"
    expect(output.locator(".nbeval")).to_have_count(1)

    for gate in 2, 3:
        (nb.path.parent / f"gate{gate}").touch()
    resumed = nb.run(2)
    assert nb.python("cv.partial, len(fits), cv._state['measure']") == "(False, 4, 'recall')"
    expect(resumed.locator(".nbeval")).to_have_count(1)
    expect(output).not_to_contain_text("partial")
    expect(nb.run(3).locator(".nbeval")).to_have_count(1)
