"""The player, against the captions that Python gives for the same positions."""

import pytest
from playwright.sync_api import expect

from nbeval import labs
from nbeval.labs import Choice, Slider


def agree(card, lab):
    expect(card.locator(".nb-caption")).to_have_text(lab.caption)


@pytest.mark.parametrize("name", labs.LABS)
def test_every_control_of_every_lab_moves(show, page, name):
    lab = labs.find(name)()
    card = show(lab, width=360 if list(labs.LABS).index(name) % 2 else 1200)
    for index, (tab, scene) in enumerate(lab._scenes.items()):
        if index:
            card.locator(".nb-tabs button").nth(index).click()
        agree(card, lab.set(tab=tab))
        for key, control in scene.controls.items():
            box = card.locator(f"[data-control={key}]")
            if isinstance(control, Choice):
                for position in -1, 0:
                    box.get_by_role("button", name=control.texts[position], exact=True).press("Enter")
                    agree(card, lab.set(**{key: control.values[position]}))
            elif isinstance(control, Slider):
                for press, position in ("Home", 0), ("End", -1), ("ArrowLeft", -2):
                    box.get_by_role("slider").press(press)
                    agree(card, lab.set(**{key: control.values[position]}))
            elif key == "threshold":
                card.get_by_role("slider", name=control.label).press("PageUp")
                agree(card, lab.set(threshold=lab.threshold + 0.1))
            elif key == "scores":
                card.get_by_role("slider", name="Positive case 1", exact=True).press("Home")
                agree(card, lab.set(scores=[0, *lab.scores[1:]]))
            else:
                card.get_by_label(control.label).fill("37")
                agree(card, lab.set(**{key: 37}))
        for text, changes in scene.presets.items():
            card.get_by_role("button", name=text, exact=True).press("Enter")
            agree(card, lab.set(**changes))
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_dragging_a_case_changes_the_auc(show, page):
    lab = labs.roc([1, 1, 0, 0], [0.9, 0.7, 0.5, 0.1])
    card = show(lab)
    start, end = (card.get_by_role("slider", name=f"case {k}").bounding_box() for k in (1, 3))
    page.mouse.move(start["x"] + 12, start["y"] + 12)
    page.mouse.down()
    page.mouse.move(end["x"] + 12, start["y"] + 40, steps=4)
    page.mouse.up()
    agree(card, lab.set(scores=[0.5, 0.7, 0.5, 0.1]))
    assert "0.875" in lab.caption


def test_a_count_that_makes_no_sense_is_not_taken(show):
    lab = labs.matrix(measure="precision", FP=0)
    card = show(lab)
    for typed in "-3", "1.5", "many", "":
        card.get_by_label("True positives").fill(typed)
        agree(card, lab)
    card.get_by_label("True positives").fill("0")
    expect(card.locator(".nb-caption")).to_contain_text("0 ÷ (0 + 0) = undefined")


def test_play_runs_to_the_end_and_the_buttons_step(show):
    lab = labs.boosting(rounds=3)
    card = show(lab)
    card.get_by_role("button", name="Play").click()
    expect(card.get_by_role("button", name="Replay")).to_be_visible()
    agree(card, lab.set(round=3))
    card.get_by_role("button", name="Step back").click()
    agree(card, lab.set(round=2))
    card.get_by_role("button", name="Step forward").click()
    agree(card, lab.set(round=3))


@pytest.mark.slow
def test_a_lab_and_python_follow_each_other_in_jupyterlab(notebook):
    nb = notebook("%load_ext nbeval\nlab = %lab tradeoff rows=50\nlab", "%lab")
    output = nb.run(0)
    output.get_by_role("slider", name="Depth").press("End")
    assert nb.python("lab.controls") == "{'rows': 50, 'depth': 25}"
    nb.python("lab.set(depth=3).depth")
    expect(output.locator(".nb-panel-title").first).to_contain_text("A tree of depth 3")
    expect(nb.run(1).locator(".nbeval")).to_contain_text("no_free_lunch")
