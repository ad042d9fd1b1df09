"""The card for a confusion matrix of any size."""

from collections.abc import Mapping, Sequence
from typing import Any

from nbeval.core.predictions import Predictions
from nbeval.core.wording import count, percent, plural, threshold_text
from nbeval.views.card import Card, Tab, Table
from nbeval.views.chart import Panel
from nbeval.views.matrix.grid import ArrangedGrid, Grid
from nbeval.views.matrix.measures import Effort, Measures, class_table
from nbeval.views.outcomes import class_name
from nbeval.views.text import Phrase, Span

_LISTED, _SHORT_NAME = 10, 16
_FULL_WIDTH = range(25, 80)


def card(
    grid: Grid,
    measures: Measures,
    notes: Sequence[str],
    effort: Effort,
    state: Mapping[str, Any] | None = None,
) -> Card:
    """The card for a browser, or with its `state` for a figure."""
    rows = measures.rows
    top: list[list[Panel]] = [[grid]] if state is None else _figure_rows(grid, state)
    values, (gauges, *tables) = measures.findings(effort)
    ranges = "Ranges are 95% intervals."
    ranges += " The slow ones are worked out only on request." * (measures.most_effort == Effort.FULL)
    averages = (
        "Macro counts each class alike, weighted counts it by its size, and micro pools the rows. "
        + "AUC is for each class against the rest. " * (rows.scores is not None and not rows.binary)
        + ranges
        + " With groups, report.one_vs_rest(label) gives those of one class." * (rows.groups is not None)
    )
    tabs = [
        Tab("confusion", [*top, [gauges]], title="Matrix", footer=ranges),
        Tab("measures", [tables, [class_table(rows, grid)]], footer=averages),
    ]
    return Card(
        "Confusion matrix", subtitle(rows), sentence(rows, grid), tabs, [*notes, *measures.remarks()], values
    )


def _figure_rows(grid: Grid, state: Mapping[str, Any]) -> list[list[Panel]]:
    """A figure can't zoom, so the matrix takes the whole width where that lets every name be read."""
    settings = (state[name] for name in ("shares", "order", "swap", "window"))
    matrix, worst = ArrangedGrid(grid, *settings, name="matrix", span=grid.span), confusion_table(grid)
    wide = len(grid.names) in _FULL_WIDTH or max(len(name.encode()) for name in grid.names) > _SHORT_NAME
    return [[matrix], [worst]] if wide else [[matrix, worst]]


def subtitle(rows: Predictions) -> str:
    parts = [plural(rows.size, "row"), f"{len(rows.classes):,} classes"]
    if rows.threshold is not None:
        parts.append(f"threshold {threshold_text(rows.threshold)}")
    if rows.weighted:
        parts.append("weighted")
    return " · ".join(parts)


def sentence(rows: Predictions, grid: Grid) -> Phrase:
    right, total = grid.amounts[grid.actual == grid.predicted].sum(), grid.amounts.sum()
    if grid.actual[0] == grid.predicted[0]:
        return ["The model gets ", Span("every row"), " right."]
    actual, predicted = (Span(class_name(rows.classes[side[0]])) for side in (grid.actual, grid.predicted))
    worst: Phrase = [actual, " taken for ", predicted]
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
