"""Every tab of every widget and lab: by axe-core, by keyboard, by touch, and with reduced motion."""

import pytest
from playwright.sync_api import expect

import nbeval
from tests.browser import driver, gallery

pytestmark = pytest.mark.slow

MAIN = "explorer", "matrix", "cross-validation", "comparison", "lab matrix"
NAMES = [pytest.param(name, marks=[] if name in MAIN else pytest.mark.thorough) for name in gallery.NAMES]
AXE = driver.ROOT / "js/node_modules/axe-core/axe.min.js"
VIOLATIONS = """async (options) => (await axe.run({ ...options, resultTypes: ["violations"] })).violations
  .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`)"""
CONTROLS = "button, select, input, [role=slider], [tabindex]"
# What looks as if a pointer could work it, in a panel that has nothing for a keyboard.
POINTER_ONLY = """(card, controls) => [...card.querySelectorAll("*")]
  .filter((each) => /pointer|resize|grab|crosshair/.test(getComputedStyle(each).cursor))
  .filter((each) => !each.closest(controls))
  .filter((each) => !(each.closest(".nb-panel") ?? each).querySelector(controls))
  .filter((each) => !(each.closest(".nb-draggable") && card.querySelector("[role=slider]")))
  .map((each) => `${each.closest(".nb-panel")?.dataset.panel}: ${each.outerHTML.slice(0, 80)}`).slice(0, 3)"""
TAB_STOPS = """(card, controls) => {
  window.unreached = new Set([...card.querySelectorAll(controls)]
    .filter((each) => each.checkVisibility() && !each.disabled && each.tabIndex >= 0));
  card.addEventListener("focusin", ({ target }) => {
    if (getComputedStyle(target).outlineStyle !== "none") unreached.delete(target);
  });
  [...unreached].at(-1).focus();
  return unreached.size;
}"""
MOVING = """(card) => [...card.querySelectorAll("*")].filter((each) => {
  const { animationName, transitionDuration } = getComputedStyle(each);
  return animationName !== "none" || Number.parseFloat(transitionDuration) > 0;
}).map((each) => each.outerHTML.slice(0, 80))"""


def each_tab(card, choose):
    """Opens each tab in turn with `choose(button)`, and yields its name."""
    buttons = card.locator(".nb-tabs").first.get_by_role("button")
    if not buttons.count():
        yield "the only tab"
    for button in buttons.all():
        choose(button)
        expect(button).to_have_attribute("aria-pressed", "true")
        yield button.inner_text()


def violations(page):
    """By every rule in the light theme, and by those that depend on colour in the dark one."""
    found = []
    for theme, options in ("dark", {"runOnly": ["color-contrast"]}), ("light", {}):
        page.emulate_media(color_scheme=theme)
        expect(page.locator(".nbeval")).to_have_attribute("data-theme", theme)
        found += [f"{theme}, {each}" for each in page.evaluate(VIOLATIONS, options)]
    return found


def sliders(card):
    return card.locator("[role=slider]:visible, [type=range]:visible").all()


def position(slider):
    return slider.evaluate("slider => `${slider.value ?? slider.ariaValueNow} ${slider.ariaValueText}`")


@pytest.mark.parametrize("name", NAMES)
def test_axe_keyboard_and_reduced_motion(show, page, name):
    page.emulate_media(reduced_motion="reduce")
    card = show(gallery.result(name))
    page.evaluate(AXE.read_text(encoding="utf-8"))
    card.get_by_role("button", name="Save or copy").press("Enter")
    faults = []
    for tab in each_tab(card, lambda button: button.press("Enter")):
        found = violations(page)
        found += [f"pointer only, {each}" for each in card.evaluate(POINTER_ONLY, CONTROLS)]
        found += [f"moves, {each}" for each in card.evaluate(MOVING)]
        for _ in range(card.evaluate(TAB_STOPS, CONTROLS)):
            page.keyboard.press("Shift+Tab")
        found += page.evaluate(
            "[...unreached].map(each => `no visible focus, ${each.outerHTML.slice(0, 80)}`)"
        )
        for slider in sliders(card):
            seen = {position(slider)}
            for key in "ArrowRight", "ArrowLeft", "ArrowLeft":
                slider.press(key)
                seen.add(position(slider))
            found += [f"arrows do nothing, {slider.get_attribute('aria-label')}"] * (len(seen) == 1)
        faults += [f"{tab}: {each}" for each in found]
    assert not faults, "\n".join(faults)


def test_axe_with_rows_and_a_class_open(page, tmp_path):
    for state in {"selection": [0, 1]}, {"chosen": 1}:
        result = gallery.matrix(4)
        result._update(**state)
        page.goto(nbeval.save_html(tmp_path / "page.html", result, rows=True, title="Review").as_uri())
        expect(page.locator(".nb-drawer :is(table, .nb-tiles)")).to_be_visible()
        page.evaluate(AXE.read_text(encoding="utf-8"))
        assert violations(page) == []


@pytest.fixture
def phone(browser):
    with browser.new_context(
        viewport={"width": 400, "height": 900}, has_touch=True, is_mobile=True
    ) as context:
        yield context.new_page()


def swipe(tools, element, across):
    element.evaluate("element => element.scrollIntoView({ block: 'center' })")
    box = element.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1):
        tools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x + across * share, "y": y}]}
        )
    element.page.wait_for_timeout(150)  # after a fling, Chromium ignores the next tap
    tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("name", NAMES)
def test_touch_on_a_phone(phone, tmp_path, name):
    phone.goto(gallery.result(name).to_html(tmp_path / "page.html").as_uri())
    card, tools = phone.locator(".nbeval"), phone.context.new_cdp_session(phone)
    expect(card).to_be_visible()
    for tab in each_tab(card, lambda button: button.tap()):
        assert phone.evaluate("document.documentElement.scrollWidth") <= 400, tab
        # Handles can lie on top of each other, so one that moves is enough.
        if handles := sliders(card):
            before = [position(each) for each in handles]
            for across in 50, -50:
                if handles[0].get_attribute("aria-orientation") == "vertical":  # a list, which must scroll
                    handles[0].locator(".nb-chart").first.tap(position={"x": 150, "y": 15})
                else:
                    swipe(tools, handles[0], across)
                if moved := [position(each) for each in handles] != before:
                    break
            assert moved, tab
    card.get_by_role("button", name="Save or copy").tap()
    expect(card.get_by_role("button", name="Save PNG")).to_be_visible()
