import numpy as np
from playwright.sync_api import expect

from nbeval.results.base import Result
from nbeval.views import chart
from nbeval.views.card import Card, Tab, Table
from nbeval.views.text import Span

HOSTILE = "<img src=x onerror=alert(1)></script>$x_1$"


class EveryMark(Result):
    def _card(self):
        x = np.linspace(0, 1, 20)
        marks = [
            chart.Cells(np.arange(200, dtype=np.uint8).reshape(10, 20), 0, 1, 0, 1, color="c0", opacity=0.3),
            chart.Band(x, x**2, x, color="c1", opacity=0.2),
            chart.Bar([0.1, 0.3], [0.2, 0.4], 0, [0.5, 0.7], color=["positive", "negative"]),
            chart.Line(x, x**2, color="c1"),
            chart.Rule(y0=0.5, y1=0.5, dash=True, color="muted"),
            chart.Dot(x[::4], x[::4], hollow=True, tips=list("abcde")),
            chart.Text(0.5, 0.9, [HOSTILE]),
        ]
        plot = chart.Chart(
            chart.Axis("Across"), chart.Axis("Up", percent=True), marks, name="all", title="Marks"
        )
        table = Table(["Name", "Value"], [[Span(HOSTILE, color="c0"), "1"], ["查准率", "22"]], title="Table")
        tabs = [Tab("first", [[plot, table]]), Tab("second", [[table]], sentence="Only the table.")]
        return Card(["Every ", Span("mark", color="positive")], "one of each", HOSTILE, tabs, ["A note"])

    def to_frame(self):
        raise NotImplementedError


def test_a_card_shows_its_marks_and_keeps_text_as_text(show):
    card = show(EveryMark())
    expect(card.locator(".nb-sentence")).to_have_text(HOSTILE)
    expect(card.locator("svg text", has_text="onerror")).to_have_text(HOSTILE)
    expect(card.locator("image")).to_have_count(1)
    expect(card.locator("img")).to_have_count(0)
    card.get_by_role("button", name="Second").click()
    expect(card.locator(".nb-sentence")).to_have_text("Only the table.")


def test_state_reaches_python_from_jupyterlab(notebook):
    nb = notebook("from tests.browser.test_card import EveryMark\nresult = EveryMark()\nresult")
    nb.run(0).get_by_role("button", name="Second").click()
    assert nb.python("result._state['tab']") == "'second'"
