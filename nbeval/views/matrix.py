"""The card for a confusion matrix of any size."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nbeval.core.predictions import Predictions
from nbeval.core.wording import count, number, percent, plural, shorten
from nbeval.views.card import Card, Tab, Table
from nbeval.views.chart import Panel
from nbeval.views.matrix_grid import ArrangedGrid, Grid, grid_of
from nbeval.views.matrix_measures import Effort, Measures, baseline, class_table
from nbeval.views.text import Phrase, Span

_LISTED = 12


class MatrixView:
    """All that is shown of one matrix."""

    def __init__(self, rows: Predictions, notes: Sequence[str]) -> None:
        self.rows, self.notes = rows, notes
        self.grid, self.measures = grid_of(rows), Measures(rows)

    def panels(self, effort: Effort) -> list[Panel]:
        """The panels that a greater effort improves. Each replaces the one of its name."""
        return self.measures.strip(effort) + self.measures.tables(effort)

    def card(self, effort: Effort, state: Mapping[str, Any] | None = None) -> Card:
        """The card for a browser, or with its `state` for a figure."""
        rows, grid = self.rows, self.grid
        top: list[Panel] = [grid]
        if state is not None:
            settings = (state[name] for name in ("shares", "order", "swap", "window"))
            top = [ArrangedGrid(grid, *settings, name="grid", span=grid.span), confusion_table(grid)]
        largest = _name(grid, int(np.argmax(grid.support)))
        ranges = "Ranges are 95% intervals."
        footer = f"{ranges} The tick is for always predicting “{largest}”: {number(baseline(rows), 2)}."
        averages = (
            "Macro counts each class alike, weighted counts it by its size, and micro pools the rows. "
            + "AUC is for each class against the rest. " * (rows.scores is not None and not rows.binary)
            + ranges
            + " With groups, report.one_vs_rest(label) gives those of one class." * (rows.groups is not None)
        )
        tabs = [
            Tab("matrix", [top, self.measures.strip(effort)], footer=footer),
            Tab("measures", [self.measures.tables(effort), [class_table(rows, grid)]], footer=averages),
        ]
        notes = [*self.notes, *self.measures.remarks()]
        return Card("Confusion matrix", subtitle(rows), sentence(grid), tabs, notes)


def subtitle(rows: Predictions) -> str:
    parts = [plural(rows.size, "row"), f"{len(rows.classes):,} classes"]
    if rows.threshold is not None:
        parts.append(f"threshold {rows.threshold:g}")
    if rows.weighted:
        parts.append("weighted")
    if rows.dropped:
        parts.append(f"{rows.dropped:,} with missing values left out")
    return " · ".join(parts)


def sentence(grid: Grid) -> Phrase:
    right, total = grid.amounts[grid.actual == grid.predicted].sum(), grid.amounts.sum()
    if grid.actual[0] == grid.predicted[0]:
        return ["The model gets ", Span("every row"), " right."]
    worst: Phrase = [Span(_name(grid, grid.actual[0])), " taken for ", Span(_name(grid, grid.predicted[0]))]
    if grid.unit != "rows":
        share = Span(percent(right / total))
        return ["By weight, the model gets ", share, " right. Its heaviest mistake is ", worst, "."]
    return [
        [
            "The model gets ",
            Span(f"{count(right)} of {count(total)}"),
            f" rows right ({percent(right / total)}). ",
        ],
        ["Its commonest mistake is ", worst, f" ({plural(grid.amounts[0], 'row')})."],
    ]


def confusion_table(grid: Grid) -> Table:
    cells = zip(grid.actual[:_LISTED], grid.predicted[:_LISTED], grid.amounts[:_LISTED], strict=True)
    lines = [
        [grid.names[actual], grid.names[predicted], count(amount)]
        for actual, predicted, amount in cells
        if actual != predicted
    ]
    headers = ["Actual", "Predicted", grid.unit.title()]
    return Table(headers, lines, labels=2, name="confusions", title="Worst confusions")


def _name(grid: Grid, index: int) -> str:
    return shorten(grid.names[index], 40)
