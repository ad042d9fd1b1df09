"""A card as a figure. The layout is worked out in pixels, which is far quicker than matplotlib's own."""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from itertools import groupby

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nbeval.core.wording import listing
from nbeval.figures import outcomes, panels  # noqa: F401 (importing a painter registers it)
from nbeval.figures.labels import Run
from nbeval.figures.style import DPI, color, fit, text_style, text_width
from nbeval.views.card import Card, Tab
from nbeval.views.chart import Panel
from nbeval.views.text import Phrase, Span, plain, spans

_WIDTH, _PANEL_WIDTH, _MARGIN, _GAP = 1000, 520, 24, 28
_WORDS = re.compile(r"[\u2e80-\uffff]|[^\s\u2e80-\uffff]+|\s+")


class CardFigure(Figure):
    """A figure that shows in a notebook without pyplot, which would hold on to it and show it twice."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        picture = BytesIO()
        self.savefig(picture, format="png", dpi=2 * DPI)
        return picture.getvalue(), {"width": round(self.get_figwidth() * DPI)}


def draw(card: Card, tab: str | None = None, panel: str | None = None, ax: Axes | None = None) -> Figure:
    """A tab of the card, or just one of its panels, which may go on the caller's axes."""
    shown = next((each for each in card.tabs if each.name == tab), card.tabs[0])
    if panel is None and ax is None:
        return _draw_tab(card, shown)
    chosen = _find_panel(card, shown, panel)
    if ax is None:
        sheet = _Sheet(_WIDTH if chosen.span > 2 else _PANEL_WIDTH, card)
        sheet.row([chosen])
        return sheet.finish()
    panels.paint(chosen, ax, card.values)
    title, note = plain(chosen.title, card.values), plain(chosen.note, card.values)
    ax.set_title(title, loc="left", **text_style(title, 14, bold=True))
    ax.set_title(note, loc="right", **text_style(note, 12, "muted"))
    figure = ax.get_figure(root=True)
    assert figure is not None
    return figure


def _find_panel(card: Card, shown: Tab, name: str | None) -> Panel:
    found = [each for tab in (shown, *card.tabs) for row in tab.rows for each in row]
    names = list(dict.fromkeys(each.name for each in found if each.name))
    if name is not None and name not in names:
        raise ValueError(f"panel={name!r} is not one of this result's panels: {listing(names, 20)}.")
    return next(each for each in found if name in (None, each.name))


def _draw_tab(card: Card, tab: Tab) -> Figure:
    sheet = _Sheet(_WIDTH, card)
    used = sheet.phrase(card.title, 18, bold=True, advance=False)
    beside = used + 16 + text_width(plain(card.subtitle, card.values), 13) < _WIDTH - 2 * _MARGIN
    sheet.top += 5 if beside else 26
    sheet.phrase(card.subtitle, 13, "muted", left=used + 16 if beside else 0, advance=False)
    sheet.top += 26
    sheet.phrase(tab.sentence or card.sentence, 15)
    for note in card.notes:
        sheet.phrase(note, 13, "warn")
    for row in tab.rows:
        sheet.row(list(row))
    sheet.top += 8
    sheet.phrase(tab.footer, 12, "muted")
    return sheet.finish()


class _Sheet:
    """Places things from the top down, and makes the figure once its height is known."""

    def __init__(self, width: float, card: Card) -> None:
        self.width, self.values, self.top = width, card.values, _MARGIN - 6.0
        self.lines: list[tuple[float, float, list[Span], float, str]] = []
        self.boxes: list[tuple[Panel, float, float, float, float]] = []

    def phrase(
        self,
        phrase: Phrase,
        size: float,
        name: str = "ink",
        bold: bool = False,
        left: float = 0,
        advance: bool = True,
    ) -> float:
        """Write wrapped text, and give the width of its last line."""
        x = left
        parts = self._styled(phrase, name, bold)
        for index, line in enumerate(_wrap(parts, self.width - 2 * _MARGIN - left, size)):
            self.top += size * 1.45 * (index > 0)
            runs = _runs(line)
            self.lines.append((_MARGIN + left, self.top + size, runs, size, "left"))
            x = left + sum(text_width(run.text, size, run.bold) for run in runs)
        self.top += size * 1.6 * (advance and x > left)
        return x

    def row(self, row: list[Panel]) -> None:
        self.top += 10
        unit = (self.width - 2 * _MARGIN - _GAP * (len(row) - 1)) / sum(panel.span for panel in row)
        heading = 28 * any(panel.title or panel.note for panel in row)
        x, tallest = float(_MARGIN), 0.0
        for panel in row:
            width = unit * panel.span
            room = panels.room(panel, width)
            title = self._fitted(panel.title, width, 14, "ink", bold=True)
            left = width - sum(text_width(run.text, 14, True) for run in title) - 12
            self.lines.append((x, self.top + 14, title, 14, "left"))
            end = x + width - min(room.right, 12)
            self.lines.append((end, self.top + 14, self._fitted(panel.note, left, 12, "muted"), 12, "right"))
            self.boxes.append(
                (panel, x + room.left, self.top + heading, width - room.left - room.right, room.height)
            )
            x, tallest = x + width + _GAP, max(tallest, room.height + room.bottom)
        self.top += heading + tallest + 4

    def _styled(self, phrase: Phrase, name: str, bold: bool) -> list[Span]:
        return [Span(part.text, part.bold or bold, part.color or name) for part in spans(phrase, self.values)]

    def _fitted(self, phrase: Phrase, width: float, size: float, name: str, bold: bool = False) -> list[Span]:
        """A phrase on one line. One that must be cut keeps only its first style."""
        runs = _runs(self._styled(phrase, name, bold))
        whole = "".join(run.text for run in runs)
        cut = fit(whole, width, size, bold)
        return runs if cut == whole or not runs else [replace(runs[0], text=cut)]

    def finish(self) -> Figure:
        width, height = self.width, self.top + _MARGIN - 10
        figure = CardFigure(figsize=(width / DPI, height / DPI), dpi=DPI, facecolor=color("paper"))
        figure.set_layout_engine("none")
        for x, y, runs, size, side in self.lines:
            before = None
            visible = runs if "".join(run.text for run in runs).strip("… ") else []
            for run in visible if side == "left" else visible[::-1]:
                text = Run(x / width, 1 - y / height, run.text, size, run.color or "ink", run.bold, ha=side)
                text.before, before = before, text
                figure.add_artist(text)
                x += text_width(run.text, size, run.bold) * (1 if side == "left" else -1)
        for panel, x, y, wide, tall in self.boxes:
            ax = figure.add_axes(
                (x / width, 1 - (y + tall) / height, wide / width, tall / height), label=panel.name
            )
            panels.paint(panel, ax, self.values)
        return figure


def _runs(parts: list[Span]) -> list[Span]:
    styles = groupby(parts, lambda part: (part.bold, part.color))
    return [Span("".join(part.text for part in alike), *style) for style, alike in styles]


def _wrap(parts: list[Span], width: float, size: float) -> Iterator[list[Span]]:
    line: list[Span] = []
    used = 0.0
    for part in parts:
        for word in _WORDS.findall(part.text):
            word = " " if word.isspace() else fit(word, width, size, part.bold)
            needs = text_width(word, size, part.bold)
            if used + needs > width and word != " ":
                yield line
                line, used = [], 0.0
            line.append(Span(word, part.bold, part.color))
            used += needs
    yield line
