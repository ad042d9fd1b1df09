"""What opens under the timeline for the selected split: its matrices, and its ROC among the others."""

from typing import Any

import numpy as np

from nbeval.core.curves import even_cuts
from nbeval.core.formulas import Formula
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import UNDEFINED, shorten
from nbeval.views.chart import Axis, Bar, Chart, Line, Mark, Text, series_color
from nbeval.views.text import Phrase, Slot, Span, When
from nbeval.views.timeline.lanes import Lanes

FULL = 255
"""A true positive rate of 1. A curve that ends at 0 stands for none."""


class Folds:
    """Each fit's matrix and curve, small enough to send them all. They are worked out once."""

    def __init__(self, lanes: Lanes) -> None:
        self.lanes, fits = lanes, len(lanes) * lanes.models
        self.most_classes = 10 if fits <= 100 else 6 if fits <= 400 else 3
        self.fpr = np.linspace(0, 1, int(np.clip(40_000 // fits, 24, 160))) ** 2
        self.known: dict[tuple[str, int], tuple[Array, Array]] = {}

    def of(self, models: list[str]) -> tuple[list[list[Chart]], dict[str, Array], dict[str, Array]]:
        """Rows of charts, then each model's matrices and curves, with a line for each lane."""
        runs = self.lanes.runs
        first = next((record.test for record in runs.done.values() if record.test), None)
        if first is None:
            return [], {}, {}
        names, places = self._classes(first)
        blank = np.zeros(len(names) ** 2 + 1, dtype=np.uint8), np.zeros(len(self.fpr), dtype=np.uint8)
        matrices, curves, charts = {}, {}, []
        for place, name in enumerate(models):
            keys = [(name, split) for split in self.lanes.splits.tolist()]
            for key in keys:
                if key not in self.known and key in runs.done and (rows := runs.done[key].test):
                    # The last cell says that there is a matrix.
                    self.known[key] = np.append(places.T @ rows.matrix @ places, 1), self._curve(rows)
            cells, lines = map(np.array, zip(*(self.known.get(key, blank) for key in keys), strict=True))
            matrices[f"cell{place}"] = cells.astype(np.float32) if first.weighted else cells
            if lines.any():
                curves[f"roc{place}"] = lines
            title = Span(shorten(name, 24), color=series_color(place))
            charts.append(_matrix_chart(place, title, names, first.binary))
        if curves:
            colors = {f"roc{place}": series_color(place) for place in range(len(models))}
            charts.insert(0, self._roc_chart({key: colors[key] for key in curves}, first))
        wide = 3 if len(names) <= 6 else 2
        return [charts[start : start + wide] for start in range(0, len(charts), wide)], matrices, curves

    def _classes(self, rows: Predictions) -> tuple[list[str], Array]:
        """The names to show, and a table that maps classes to them. Of many, the rarer are put together."""
        count = len(rows.classes)
        kept = np.arange(count)[:: -1 if rows.positive else 1]
        if count > self.most_classes:
            sizes = self.lanes.runs.sample.class_sizes
            kept = np.sort(np.argsort(-sizes, kind="stable")[: self.most_classes - 1])
        names = [str(rows.classes[index]) for index in kept] + ["others"] * (len(kept) < count)
        place = np.full(count, len(kept))
        place[kept] = np.arange(len(kept))
        return names, np.eye(len(names), dtype=np.int64)[place]

    def _curve(self, rows: Predictions) -> Array:
        """The true positive rate at each of `fpr`; with many classes, its mean over them."""
        present = np.flatnonzero(rows.by_class.positives)
        if rows.scores is None or len(present) < 2:
            return np.zeros(len(self.fpr), dtype=np.uint8)
        heights = []
        for one in [rows] if rows.binary else map(rows.one_vs_rest, present.tolist()):
            steps = one.sweep.steps(even_cuts(one.sweep, 256), one.flipped)
            tpr, fpr = (np.append(0, np.cumsum(part[::-1])) / part.sum() for part in steps)
            heights.append(np.interp(self.fpr, fpr, tpr))
        return np.round(np.mean(heights, axis=0) * FULL).astype(np.uint8)

    def _roc_chart(self, colors: dict[str, str], rows: Predictions) -> Chart:
        faint = float(np.clip(1.5 / len(self.lanes), 0.15, 0.3))
        marks: list[Mark] = [Line([0, 1], [0, 1], width=1, dash=True, color="muted")]
        for key, color in colors.items():
            marks.append(Line(Formula("fpr_all"), Formula(f"{key}_all"), width=1, color=color, opacity=faint))
        marks += [Line(Formula("fpr"), Formula(key), width=2.5, color=color) for key, color in colors.items()]
        ticks = [(0, "0"), (0.5, "0.5"), (1, "1")]
        return Chart(
            Axis("False positive rate", (0, 1), ticks),
            Axis("True positive rate", (0, 1), ticks),
            marks,
            name="roc",
            title="ROC" if rows.binary else "ROC, mean of classes",
            note=f"other {self.lanes.runs.splits.noun.lower()}s are pale",
            description="The ROC curve of the selected split, among those of the others",
            height=160,
            square=True,
            min_width=240,
        )


def _matrix_chart(place: int, title: Span, names: list[str], binary: bool) -> Chart:
    size = len(names)
    actual, predicted = np.divmod(np.arange(size * size), size)
    right, there = actual == predicted, Formula(f"cell{place}_{size * size}")
    colors: Any = np.where(right, "track", "wash").tolist()
    if binary:
        colors = ["positive", "positive-pale", "negative-pale", "negative"]
    cells = [Formula(f"cell{place}_{index}") for index in range(size * size)]
    texts: list[Phrase] = [
        When(c, Slot(c, "count"), When(there, "0" if binary else "·", UNDEFINED)) for c in cells
    ]
    inks = np.where(right & binary, "paper", "ink").tolist()
    gap, letters = 0.008 * size, max(3, 32 // size)
    return Chart(
        Axis(
            "Predicted", (0, size), [(i + 0.5, shorten(n, letters)) for i, n in enumerate(names)], grid=False
        ),
        Axis("Actual", (size, 0), [(i + 0.5, shorten(n, 14)) for i, n in enumerate(names)], grid=False),
        [
            Bar(predicted + gap, predicted + 1 - gap, actual + gap, actual + 1 - gap, color=colors),
            Text(predicted + 0.5, actual + 0.5, texts, color=inks, size=20 if binary else 11, bold=binary),
        ],
        name=f"matrix{place or ''}",
        title=title,
        note=[Slot(Formula("title"), "text"), " ", Slot(Formula(f"test{place}_selected"))],
        description=f"The confusion matrix of {title.text} in the selected split",
        height=160 if size <= 6 else 220,
        square=True,
        min_width=240,
    )
