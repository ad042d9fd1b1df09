import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression

import nbeval
from tests.report.test_explorer import ODD
from tests.samples import fraud, scored, tally

SETUP = """%load_ext nbeval
from tests.samples import fraud, scored
y, scores = scored(200_000)
report = %evaluate y scores data=[f"row {i}" for i in range(len(y))]
report"""


def counts(card):
    cells = (card.locator(f"[data-cell={cell}] b").inner_text() for cell in ("TP", "FP", "FN", "TN"))
    return tuple(int(text.replace(",", "")) for text in cells)


def threshold(card):
    return float(card.get_by_role("slider").get_attribute("aria-valuenow"))


def drag(card, panel, x, y=0.5, release=True):
    chart = card.locator(f"[data-panel={panel}] .nb-chart")
    chart.scroll_into_view_if_needed()
    box, mouse = chart.bounding_box(), card.page.mouse
    mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + box["width"] * x, box["y"] + box["height"] * y, steps=4)
    if release:
        mouse.up()


def type_threshold(card, text):
    card.get_by_label("Type a threshold").fill(text)
    card.get_by_label("Type a threshold").press("Enter")


@pytest.mark.parametrize("n", [20, 50_000])
def test_every_way_of_moving_the_handle_shows_exact_counts(show, n):
    y, scores = scored(n, 0.4)
    card = show(nbeval.evaluate(y, scores))
    moves = [
        lambda: drag(card, "scores", 0.3),
        lambda: drag(card, "roc", 0.8, 0.05),
        lambda: drag(card, "precision_recall", 0.35, 0.1),
        lambda: card.get_by_role("slider").press("ArrowLeft"),
        lambda: card.get_by_role("slider").press("ArrowUp"),
        lambda: card.get_by_role("slider").press("Home"),
        lambda: type_threshold(card, "0,62"),
        lambda: card.get_by_role("slider").press("End"),
    ]
    for move in moves:
        before = card.get_by_role("slider").inner_text()
        move()
        expect(card.get_by_role("slider")).not_to_have_text(before)
        assert float(card.get_by_role("slider").inner_text().replace("−", "-")) == threshold(card)
        assert counts(card) == tally(y, scores >= threshold(card))
    assert counts(card)[:2] == (0, 0)


def test_without_a_kernel_a_typed_threshold_is_never_guessed(show):
    y, scores = scored(50_000)
    card = show(nbeval.evaluate(y, scores, threshold=0.123456))
    assert counts(card) == tally(y, scores >= 0.123456)
    type_threshold(card, "0.456789")
    offered = card.get_by_role("status").filter(has_text="Nearest stored").get_by_role("button")
    below, above = map(float, offered.all_inner_texts())
    assert below < 0.456789 < above
    assert (threshold(card), counts(card)) == (0.123456, tally(y, scores >= 0.123456))
    offered.last.click()
    assert counts(card) == tally(y, scores >= above)


@pytest.mark.parametrize("at", [0.3, 0.5])
def test_a_narrow_card_keeps_the_class_names_beside_the_handle(show, at):
    report = nbeval.evaluate(["benign", "malignant"], [0.0, 1.0], positive="malignant", threshold=at)
    sides = show(report, width=400).locator(".nb-handle-row > span:visible")
    expect(sides).to_contain_text(["benign", "malignant →"])
    assert sides.evaluate_all("all => all.map(e => e.scrollWidth - e.clientWidth)") == [0, 0]
    expect(show(report).locator(".nb-handle-row")).to_contain_text("predicted malignant →")


def test_a_measure_shows_its_formula_and_lights_its_cells(show):
    report, *_ = fraud()
    card, (tp, _, fn, _) = show(report), report.counts
    card.locator("[data-measure=recall]").hover()
    expect(card.locator(".nb-formula")).to_have_text(f"Recall = TP ÷ (TP + FN) = {tp} ÷ ({tp} + {fn})")
    assert [each.get_attribute("data-cell") for each in card.locator(".nb-unlit").all()] == ["FP", "TN"]


def test_high_accuracy_on_a_rare_class_is_marked_as_no_better_than_the_majority(show):
    card = show(nbeval.evaluate([0] * 99 + [1], np.linspace(0, 0.4, 100)))
    expect(card.locator("[data-measure=accuracy] .nb-warn")).to_have_text("▲ always “0”: 0.99")
    expect(card.locator("[data-measure=precision]")).to_contain_text("no row is predicted positive")


def test_switching_sides_shows_the_same_decisions(show):
    report, y, scores, _ = fraud()
    card = show(report)
    card.get_by_role("button", name="Find normal").click()
    expect(card.locator(".nb-title")).to_have_text("Finding normal")
    drag(card, "roc", 0.3, 0.1)
    assert counts(card) == tally(1 - y, scores < threshold(card))


def test_jumps_and_costs_agree_with_python(show):
    report, *_ = fraud()
    card = show(report)
    for button, goal in (
        ("Best F1", {"maximize": "f1"}),
        ("Precision ≥ 0.80", {"subject_to": {"precision": 0.8}}),
    ):
        card.get_by_role("button", name=button).click()
        chosen = report.choose_threshold(**goal)
        expect(card.locator(".nb-finding")).to_contain_text(f"expect {chosen.corrected:.3f}")
        assert counts(card) == chosen.report.counts
    card.get_by_role("button", name="Costs").click()
    card.get_by_role("button", name="Lowest cost").click()
    card.get_by_label("Cost of a miss").fill("20")
    card.get_by_label("Prevalence in use").fill("5%")
    least = report.choose_threshold(costs={"fp": 1, "fn": 20}, prevalence=0.05).apparent
    expect(card.locator(".nb-sentence")).to_contain_text(f"costs {least:.3f} a row. The least is {least:.3f}")
    card.get_by_role("button", name="Calibration").click()
    expect(card.locator("[data-panel=losses]")).to_contain_text(f"{report['brier']:.3f}")


@pytest.mark.parametrize(
    "keywords", [{}, {"weights": np.arange(2500) % 3 + 0.5}, {"groups": np.arange(2500) // 4}]
)
def test_slices_follow_the_threshold(show, keywords):
    report, *_ = fraud(**keywords)
    slices = report.by("region")
    card = show(slices)
    drag(card, "scores", 0.25)
    report.threshold = threshold(card)
    table = slices.to_frame()
    expect(card.locator("tbody td:nth-child(4)")).to_have_text([f"{value:.3f}" for value in table.f1])
    expect(card.locator("tbody tr").first).to_contain_text(
        f"{table.low.iloc[0]:.2f}–{table.high.iloc[0]:.2f}"
    )
    assert card.locator(".nb-sentence").inner_text() in repr(slices)


def test_what_needs_python_fades_during_a_drag(show):
    report, *_ = fraud()
    report.measures = ["mcc", lambda c: max(c.fp, c.fn), lambda c: c.fp / c.total]
    card = show(report)
    expect(card.locator(".nb-stale")).to_have_count(0)
    drag(card, "scores", 0.2, release=False)
    expect(card.locator(".nb-gauge b.nb-stale")).to_have_count(1)
    expect(card.locator(".nb-gauge b").last).to_have_text(f"{counts(card)[1] / 2500 + 1e-9:.3f}")
    card.page.mouse.up()
    # No kernel will refresh them, so figures from another threshold must go.
    expect(card.locator(".nb-gauge b").nth(1)).to_have_text("–")
    expect(card.locator(".nb-measures")).to_contain_text("This needs a running notebook")


def test_a_model_whose_decisions_are_no_cut_has_a_point_of_its_own(show):
    class Contrary(CalibratedClassifierCV):
        def predict(self, X):
            return (X[:, 1] > 0).astype(int)

    y, scores = scored(300)
    X = np.column_stack([scores, np.random.default_rng(0).normal(y)])
    model = Contrary(LogisticRegression()).fit(X, y)
    card = show(nbeval.evaluate_model(model, X, y))
    own = tally(y, model.predict(X) == 1)
    assert counts(card) == own
    drag(card, "scores", 0.8)
    assert counts(card) != own
    card.get_by_role("button", name="Model's own").click()
    assert counts(card) == own


@pytest.mark.parametrize("name", ODD)
def test_odd_input_draws_every_tab_within_a_narrow_card(show, name):
    y, scores, keywords = ODD[name]
    card = show(nbeval.evaluate(y, scores, **keywords), width=360)
    if name != "labels":
        card.get_by_role("button", name="zoom").click()
        card.get_by_role("button", name="rank").click()
        drag(card, "scores", 0.7)
    for tab in card.locator(".nb-tabs button").all():
        tab.click()
        assert not re.search("NaN|Infinity", card.locator(".nb-sentence").inner_text())
        assert card.evaluate("card => card.scrollWidth <= card.clientWidth")


def test_dragging_in_jupyterlab_reaches_python_even_while_it_is_busy(notebook, tmp_path):
    y, scores = scored(200_000)
    flag = tmp_path / "go on"
    busy = f"import os, time\nwhile not os.path.exists({str(flag)!r}): time.sleep(0.05)"
    nb = notebook(SETUP, busy, "report.threshold = 0.654321")
    card = nb.run(0).locator(".nbeval")
    expect(card.locator("[data-panel=roc]")).to_contain_text(re.compile(r"AUC 0\.\d+ \("))
    nb.run(1, wait=False)
    expect(nb.page.locator(".jp-InputPrompt", has_text="*")).to_be_visible()
    drag(card, "scores", 0.3)
    card.get_by_role("slider").press("ArrowDown")
    dragged = threshold(card)
    assert dragged < 0.35
    assert counts(card) == tally(y, scores >= dragged)
    flag.touch()
    assert float(nb.python("report.threshold")) == dragged

    nb.run(2)
    expect(card.get_by_role("slider")).to_have_text("0.654321")
    assert counts(card) == tally(y, scores >= 0.654321)
    type_threshold(card, "0.234567")
    expect(card.get_by_role("slider")).to_have_text("0.234567")
    assert counts(card) == tally(y, scores >= 0.234567)

    card.locator("[data-cell=FN]").click()
    worst = f"row {np.where(y == 1, scores, 2).argmin()}"
    expect(card.get_by_text(worst, exact=True)).to_be_visible()
    assert nb.python("report.selection[0]") == repr(worst)


def test_a_column_is_sliced_from_the_widget(notebook):
    nb = notebook("from tests.samples import fraud\nreport = fraud()[0]\nreport")
    card = nb.run(0).locator(".nbeval")
    card.get_by_role("button", name="Slices").click()
    card.get_by_label("Column").select_option(label="region")
    expect(card.locator(".nb-sentence")).to_contain_text("where region is east")
