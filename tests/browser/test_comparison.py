import numpy as np
import pytest
from playwright.sync_api import expect

import nbeval

HOSTILE = "<img src=x onerror=alert(1)></script>"
random = np.random.default_rng(0)
Y = random.integers(2, size=3000)
SCORES = {
    name: skill * (Y - 0.5) + random.normal(size=3000)
    for name, skill in [("a", 2.5), ("b", 1), (HOSTILE, 0.3)]
}


def comparison():
    return nbeval.compare({name: nbeval.evaluate(Y, scores) for name, scores in SCORES.items()})


def column(card, index):
    return card.locator(f"[data-panel=handles] tbody td:nth-child({index + 2})")


def assert_exact(card, index, scores):
    threshold, *_, fp, fn = (float(text.replace(",", "")) for text in column(card, index).all_inner_texts())
    assert (fp, fn) == (((scores >= threshold) & (Y == 0)).sum(), ((scores < threshold) & (Y == 1)).sum())
    return threshold


def test_the_verdict_and_names_are_text(show):
    found = comparison()
    card = show(found)
    expect(card.locator(".nb-sentence")).to_have_text(found.verdict)
    expect(card.locator("img")).to_have_count(0)


def test_each_handle_moves_alone_by_pointer_and_keyboard(show):
    card = show(comparison())
    card.get_by_role("button", name="Curves").click()
    handle = card.get_by_role("slider", name="Threshold of b").first
    box, mouse = handle.bounding_box(), card.page.mouse
    handle.hover()
    mouse.down()
    mouse.move(box["x"] + 90, box["y"] - 40, steps=3)
    mouse.up()
    dragged = assert_exact(card, 1, SCORES["b"])
    assert dragged < -0.3
    assert assert_exact(card, 0, SCORES["a"]) == 0
    handle.press("ArrowRight")
    assert assert_exact(card, 1, SCORES["b"]) > dragged


def test_the_cells_follow_the_pair(show):
    card = show(comparison(), width=380)
    card.get_by_role("button", name="Who is right").click()
    card.get_by_label("Pair of models").select_option(index=2)
    b, worst = ((SCORES[name] >= 0) == Y for name in ("b", HOSTILE))
    card.get_by_role("button", name="only b right").press("Enter")
    expect(card.locator(".nb-drawer")).to_contain_text(f"only b right: {(b & ~worst).sum()} rows")
    assert card.evaluate("card => card.scrollWidth <= card.clientWidth")


@pytest.mark.slow
def test_rows_and_handles_reach_a_notebook(notebook):
    nb = notebook(
        "%load_ext nbeval\nfrom tests.browser.test_comparison import SCORES, Y\n"
        "a, b = (nbeval.evaluate(Y, SCORES[n], data=[f'text {i}' for i in range(3000)]) for n in 'ab')\n"
        "found = %compare a b metric='accuracy'\nfound"
    )
    card = nb.run(0)
    card.get_by_role("button", name="Who is right").click()
    card.get_by_role("button", name="both wrong").click()
    wrong = np.flatnonzero(((SCORES["a"] >= 0) != Y) & ((SCORES["b"] >= 0) != Y))
    expect(card.locator(".nb-drawer")).to_contain_text(f"text {wrong[0]}")
    assert nb.python("len(found.selection)") == str(len(wrong))
    card.get_by_role("button", name="Curves").click()
    card.get_by_role("slider", name="Threshold of b").first.press("PageUp")
    assert float(nb.python("found.thresholds['b']")) == assert_exact(card, 1, SCORES["b"]) > 0
