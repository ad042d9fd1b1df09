import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn import metrics

import nbeval

TABLE, NAMES = [[88, 10, 2], [14, 40, 6], [18, 0, 12]], ["cat", "dog", "fox"]
HOSTILE = "<img src=x onerror=alert(1)></script>"


def numbers(card):
    return card.locator(".nb-numbers text")


def spot(card, line, column, span):
    """The middle of a cell on screen. -1 is the names."""
    card.locator(".nb-matrix").scroll_into_view_if_needed()
    box = card.locator(".nb-matrix rect").first.bounding_box()
    return tuple(
        start + (-9 if at < 0 else (at + 0.5) * box["width"] / span)
        for start, at in [(box["x"], column), (box["y"], line)]
    )


def outcomes(card):
    return card.locator("[data-outcome] b")


def many(size):
    y = np.arange(20 * size) % size
    predicted = np.where(np.arange(20 * size) < 2 * size, (y + size // 2) % size, y)
    predicted[y == 7] = size - 3
    names = np.array([f"kind {index:04d}" for index in range(size)])
    return nbeval.evaluate(names[y], names[predicted])


def test_counts_shares_and_swapped_axes(show):
    card = show(nbeval.from_counts(TABLE, NAMES))
    expect(numbers(card)).to_have_text(["88", "10", "2", "14", "40", "6", "18", "12"])
    y, predicted = (np.repeat(side.ravel(), np.ravel(TABLE)) for side in np.indices((3, 3)))
    for name, normalize in ("actual", "true"), ("predicted", "pred"), ("all", "all"):
        card.get_by_role("button", name=f"% of {name}", exact=True).click()
        shares = metrics.confusion_matrix(y, predicted, normalize=normalize)
        expect(numbers(card)).to_have_text([f"{share:.0%}" for share in shares[shares > 0]])
    card.get_by_role("button", name="Counts").click()
    card.get_by_role("button", name="Swap axes").click()
    expect(numbers(card)).to_have_text(["88", "14", "18", "10", "40", "2", "6", "12"])
    card.page.mouse.move(*spot(card, 0, 2, 3))
    expect(card.locator(".nb-readout")).to_contain_text("“fox” taken for “cat”: 18 rows, 60% of actual “fox”")
    card.get_by_label("Order").select_option(label="Lowest recall first")
    expect(numbers(card).first).to_have_text("12")


def test_pointing_at_a_class_shades_its_four_outcomes(show):
    card = show(nbeval.from_counts(TABLE, NAMES))
    card.page.mouse.move(*spot(card, 1, -1, 3))
    expect(outcomes(card)).to_have_text(["40", "20", "10", "120"])
    tp, fn, fp, tn = (
        card.locator(f"[data-region={name}]").bounding_box() for name in ("TP", "FN", "FP", "TN")
    )
    assert (fn["y"], fn["width"], fp["x"], fp["height"]) == (tp["y"], tn["width"], tp["x"], tn["height"])
    assert tp["x"] == pytest.approx(tn["x"] + tn["width"] / 3)


def test_the_keyboard_reaches_cells_and_classes(show):
    random = np.random.default_rng(0)
    y = random.integers(3, size=90)
    scores = random.dirichlet([1, 1, 1], 90) * 0.7 + 0.3 * np.eye(3)[y]
    card = show(nbeval.evaluate(np.take(NAMES, y), scores))
    matrix = card.get_by_role("application")
    for key in "ArrowDown", "ArrowDown", "Enter":
        matrix.press(key)
    expect(card.locator(".nb-drawer")).to_contain_text("“dog” taken for “cat”")
    expect(card.locator(".nb-drawer")).to_contain_text("A running notebook shows them")
    for key in "ArrowLeft", "Enter":
        matrix.press(key)
    expect(card.locator(".nb-nested .nb-title")).to_contain_text("dog")
    expect(card.locator(".nb-nested")).to_contain_text(f"{metrics.roc_auc_score(y == 1, scores[:, 1]):.3f}")
    card.get_by_role("button", name="Close this class").click()
    expect(card.locator(".nb-nested")).to_have_count(0)


def test_a_tap_selects_a_cell(browser, tmp_path):
    with browser.new_context(has_touch=True, viewport={"width": 380, "height": 900}) as context:
        page = context.new_page()
        page.goto(nbeval.from_counts(TABLE, NAMES).to_html(tmp_path / "a.html").as_uri())
        page.touchscreen.tap(*spot(page.locator(".nbeval"), 1, 2, 3))
        expect(page.locator(".nb-confusions [aria-pressed=true]")).to_have_text("dog → fox6")
        expect(page.locator(".nb-readout")).to_contain_text("“dog” taken for “fox”: 6 rows")


def test_a_saved_page_has_the_bootstrap_intervals(show):
    report = nbeval.from_counts(TABLE, NAMES)
    card = show(report)
    expect(card).to_contain_text("{:.2f}–{:.2f}".format(*report["kappa"].interval))
    card.get_by_role("button", name="Measures").click()
    expect(card.locator("[data-panel=averages]")).to_contain_text(
        "{:.2f}–{:.2f}".format(*report["f1_weighted"].interval)
    )


def test_a_thousand_classes_can_be_searched_zoomed_and_panned(show):
    card = show(many(1000))
    assert card.locator(".nb-matrix *").count() < 200
    expect(card.locator(".nb-confusions button").first).to_have_text("kind 0007 → kind 099720")
    card.get_by_label("Find a class").fill("0997")
    expect(outcomes(card)).to_have_text(["18", "2", "22", "19,958"])
    # Confused classes sit together, so the close-up holds both.
    expect(card.locator(".nb-matrix text", has_text="kind 0007")).to_have_count(2)
    card.get_by_role("button", name="Show all").click()
    card.get_by_label("Order").select_option(label="In class order")
    card.page.mouse.click(*spot(card, 500, 500, 1000))
    card.get_by_role("button", name="Zoom in").click()
    names = card.locator(".nb-matrix text", has_text="kind")
    expect(names.first).to_contain_text("kind 04")
    first = int(names.first.text_content()[-4:])
    card.page.mouse.move(*spot(card, 50, 50, 100))
    card.page.mouse.down()
    card.page.mouse.move(*spot(card, 30, 50, 100), steps=3)
    card.page.mouse.up()
    expect(names.first).to_have_text(f"kind {first + 20:04d}")
    expect(card.locator(".nb-drawer")).to_have_count(0)


@pytest.mark.parametrize("width", [360, 1200])
@pytest.mark.parametrize("size", [3, 40])
def test_long_and_chinese_names_stay_inside_the_card_and_apart(show, width, size):
    names = [
        f"{['客户对账单的投诉与退款申请', 'complaint about a delivery that came late', HOSTILE][i % 3]} {i}"
        for i in range(size)
    ]
    card = show(nbeval.from_counts(np.eye(size) * 5000 + 1, names), width=width)
    expect(card.locator("img")).to_have_count(0)
    frame = card.bounding_box()
    boxes = card.locator(".nb-matrix text").evaluate_all(
        "all => all.map(t => t.getBoundingClientRect().toJSON())"
    )
    assert all(frame["x"] <= box["left"] and box["right"] <= frame["x"] + frame["width"] for box in boxes)
    assert card.evaluate("card => card.scrollWidth <= card.clientWidth")
    shown = card.locator(".nb-matrix text", has_text="…").all_text_contents()
    assert len(set(shown)) == len(shown) / 2 > 0


DIGITS = """
import nbeval
from sklearn.datasets import load_digits
from sklearn.naive_bayes import MultinomialNB
X, y = load_digits(return_X_y=True, as_frame=True)
report = nbeval.evaluate_model(MultinomialNB().fit(X[:900], y[:900]), X[900:], y[900:])
report
"""


@pytest.mark.slow
def test_rows_merging_and_the_explorer_work_in_jupyterlab(notebook):
    nb = notebook(DIGITS)
    card = nb.run(0).locator(".nbeval")
    card.locator(".nb-confusions button").first.click()
    expect(card.locator(".nb-images img")).to_have_count(int(nb.python("int(report.matrix[5, 9])")))
    expect(card.locator(".nb-images figure").first).to_contain_text(
        f"#{nb.python('int(report.selection.index[0])')}"
    )

    card.get_by_role("button", name="Merge these two classes").click()
    expect(card.locator(".nb-subtitle")).to_contain_text("9 classes")
    expect(card).to_contain_text(nb.python("format(report.merge([5, 9])['kappa'], '.3f')").strip("'"))
    card.page.mouse.click(*spot(card, 5, 5, 9))
    card.get_by_role("button", name="Next page").click()
    expect(card.locator(".nb-drawer")).to_contain_text(f"25–48 of {nb.python('len(report.selection)')}")
    card.get_by_role("button", name="Unmerge").click()
    expect(card.locator(".nb-subtitle")).to_contain_text("10 classes")

    card.page.mouse.click(*spot(card, 8, -1, 10))
    nested = card.locator(".nb-nested")
    nested.get_by_role("slider").first.press("ArrowRight")
    nested.get_by_role("button", name="false negative").click()
    expect(nested.locator(".nb-images figure").first).to_contain_text("8 → not 8")
    assert nb.python("len(report.selection) == eval(report._code()).counts.fn") == "True"
