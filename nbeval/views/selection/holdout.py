"""A sealed test set: how the rows were split, and every look that has been taken."""

from collections.abc import Sequence

import numpy as np

from nbeval.core.types import Array, Label
from nbeval.core.wording import count, percent, plural, shorten
from nbeval.studies.looks import Record
from nbeval.views.card import Card, Tab, Table
from nbeval.views.chart import Panel
from nbeval.views.text import Phrase, Span, with_interval


def holdout_sentence(record: Record) -> Phrase:
    if not record.looks:
        return [Span("Sealed."), " No model has seen these rows. Choose one first, then evaluate it once."]
    if len(record.looks) == 1:
        return [Span("1 look."), " Its score is a fair estimate, as long as no choice depends on it."]
    return [Span(f"{len(record.looks):,} looks."), " These rows are now serving as a validation set."]


def holdout_card(
    record: Record, classes: Sequence[Label], sides: Array, grouped: bool, notes: Sequence[str]
) -> Card:
    """`sides` counts each class's rows among the training rows and among the test rows."""
    totals = sides.sum(axis=1)
    rows: list[list[Phrase]] = [
        [
            shorten(str(label), 40),
            *(f"{count(n)} ({percent(n / total)})" for n, total in zip(each, totals, strict=True)),
        ]
        for label, each in zip(classes, sides.T, strict=True)
    ]
    rows.append([Span("All"), *(Span(count(total)) for total in totals)])
    panels: list[Panel] = [
        Table(["Class", "Training rows", "Test rows"], rows, name="split", title="The split")
    ]
    if record.looks:
        looks = [
            [f"{index}. {shorten(name, 60)}", "–" if accuracy is None else with_interval(accuracy)]
            for index, (name, accuracy) in enumerate(record.looks.values(), start=1)
        ]
        panels.insert(
            0, Table(["Look", "Accuracy (95% interval)"], looks, name="looks", title="The record", span=1.4)
        )
    subtitle = (
        f"{count(totals[1])} of {plural(np.sum(totals), 'row')} · stratified" + " · whole groups" * grouped
    )
    tab = Tab("record", [panels], footer="The record lasts as long as this object, and never blocks a look.")
    return Card("Test set", subtitle, holdout_sentence(record), [tab], notes)
