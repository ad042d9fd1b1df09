"""The confusion matrix as a panel. `js/src/views/matrix/` and `nbeval/figures/matrix.py` paint it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nbeval.core.formulas import divide
from nbeval.core.measures import MEASURES, CountMeasure
from nbeval.core.predictions import Predictions
from nbeval.core.seriation import confused_together
from nbeval.core.types import Array
from nbeval.core.wording import shorten
from nbeval.views.chart import Panel

SHARES = (None, "actual", "predicted", "all")
ORDERS = ("given", "grouped", "recall", "size")
_MOST_LETTERS = 120


@dataclass(frozen=True, eq=False)
class Grid(Panel):
    """The occupied cells, the commonest mistakes first and the diagonal last, and each class's margins."""

    names: Sequence[str]
    actual: Array
    predicted: Array
    amounts: Array
    support: Array
    flagged: Array
    recall: Array
    precision: Array
    total: float
    orders: Mapping[str, Array]
    """The classes from first to last, for each of `ORDERS`."""
    unit: str
    """What the amounts count."""


@dataclass(frozen=True, eq=False)
class ArrangedGrid(Panel):
    """The grid as a reader has set it up, for a figure. A browser reads the same from its state."""

    grid: Grid
    shares: str | None
    order: str
    swap: bool
    window: Sequence[int] | None
    """The first line, the first column and the number of each that are in view."""


def per_class(name: str, rows: Predictions) -> Array:
    measure = MEASURES[name]
    assert isinstance(measure, CountMeasure)
    return np.asarray(measure.of(rows.by_class), dtype=float)


def occupied_cells(matrix: Array) -> tuple[Array, Array, Array]:
    """The true class, predicted class and amount of each cell that isn't zero, the worst confusion first."""
    actual, predicted = np.divmod(np.flatnonzero(matrix != 0), len(matrix))
    amounts = matrix[actual, predicted]
    order = np.lexsort([np.bincount(actual, amounts)[actual], -amounts, actual == predicted])
    return actual[order], predicted[order], amounts[order]


def class_order(rows: Predictions, order: str) -> Array:
    if order == "grouped":
        return confused_together(rows.matrix)
    if order == "given":
        return np.arange(len(rows.classes))
    return np.argsort(
        per_class("recall", rows) if order == "recall" else -rows.by_class.positives, stable=True
    )


def as_shares(amounts: Any, support: Any, flagged: Any, total: float, shares: str | None) -> Any:
    """Amounts as shares of their true class, of their predicted class or of all, or as they are."""
    if shares is None:
        return amounts
    return divide(amounts, {"actual": support, "predicted": flagged, "all": total}[shares])


def grid_of(rows: Predictions) -> Grid:
    return Grid(
        [shorten(" ".join(str(label).split()), _MOST_LETTERS) for label in rows.classes],
        *occupied_cells(rows.matrix),
        support=rows.by_class.positives,
        flagged=rows.by_class.flagged,
        recall=per_class("recall", rows),
        precision=per_class("precision", rows),
        total=float(rows.by_class.positives.sum()),
        orders={order: class_order(rows, order) for order in ORDERS},
        unit="weight" if rows.weighted else "rows",
        name="matrix",
        span=2.4,
        min_width=420,
    )
