"""A report, slice by slice."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from nbeval.core.decisions.slices import Standing, follows_a_drag, standing
from nbeval.core.decisions.slicing import MISSING, find_column, slice_by
from nbeval.core.inputs.columns import check_same_rows
from nbeval.core.measures import Measure, MeasureLike, facing, find_measure
from nbeval.core.predictions import Predictions
from nbeval.core.types import Label
from nbeval.core.wording import listing, number, plural
from nbeval.export.page import Section
from nbeval.results.base import Result
from nbeval.results.explorer import ThresholdReport
from nbeval.results.facets import Facet
from nbeval.results.report import Report
from nbeval.results.tables import listed
from nbeval.views.card import Card
from nbeval.views.explorer import slices
from nbeval.views.text import interval, plain

if TYPE_CHECKING:
    import pandas as pd

    from nbeval.widgets.widget import Widget

_MOST_PRINTED = 8


class Slices(Facet):
    """The slices of a report, worst first, at its present threshold. `Report.by` makes one.

    Like a dict, it gives a Report for each slice's name. Rows with no value are the slice "(missing)".
    """

    def __init__(
        self, report: Report, column: Any, bins: int | Sequence[float] | None, metric: MeasureLike | None
    ) -> None:
        if report._rows.tallied:
            raise ValueError("This report was made from a table of counts, so it has no rows to slice.")
        check_same_rows(data=report._data, column=column)
        self._slicing = slice_by(report._rows, *find_column(report._data, column), bins)
        self._metric = metric or ("f1" if report._rows.binary else "accuracy")
        self._judged: tuple[Predictions, Standing] | None = None
        super().__init__(report, "slices")
        if isinstance(report, ThresholdReport):
            report._add_slicing(self._slicing)
        self._focus()

    @property
    def _measure(self) -> Measure:
        return facing(find_measure(self._metric), self._report._rows)

    @property
    def _standing(self) -> Standing:
        rows = self._report._rows
        if self._judged is None or self._judged[0] is not rows:
            self._judged = rows, standing(rows, self._slicing, self._measure)
        return self._judged[1]

    def __getitem__(self, key: Label) -> Report:
        keys = self._slicing.keys
        key = MISSING if key is None or key != key else key
        if key not in keys:
            raise KeyError(f"{key!r} is not a slice of {self._slicing.name}: {listing(keys, 10)}.")
        return self._report._derive(
            self._report._rows.take(np.flatnonzero(self._slicing.codes == keys.index(key)))
        )

    def __iter__(self) -> Iterator[Label]:
        return iter(self.keys())

    def __len__(self) -> int:
        return len(self._slicing.keys)

    def keys(self) -> list[Label]:
        """The slices' names, worst first."""
        return [self._slicing.keys[index] for index in self._standing.order]

    def values(self) -> list[Report]:
        return [self[key] for key in self]

    def items(self) -> list[tuple[Label, Report]]:
        return [(key, self[key]) for key in self]

    def to_frame(self, measures: Sequence[MeasureLike] = ()) -> "pd.DataFrame":
        """A row for each slice, worst first: its size, value, interval, and whether it clearly lags.

        Args:
            measures: More measures to give a column each.
        """
        import pandas as pd

        found = self._standing
        columns = {self._measure.name: found.value, "low": found.low, "high": found.high, "lags": found.lags}
        index = pd.Index(self._slicing.keys, name=self._slicing.name)
        table = pd.DataFrame({"rows": self._slicing.sizes, **columns}, index=index).iloc[found.order]
        reports = self.values() if measures else []
        for each in map(find_measure, listed(measures)):
            table[each.name] = [report[each].value for report in reports]
        return table

    def _card(self) -> Card:
        rows = self._report._rows
        subtitle = f"{plural(rows.size, 'row')} · {plural(len(self), 'slice')}"
        tab = slices.tab(rows, self._slicing, self._measure, self._standing)
        return Card("Slices", subtitle, tabs=[tab], notes=self._report.notes)

    def _focus(self) -> type[Result]:
        """Turn the explorer to these slices. Where it can't judge them, they are a card of their own."""
        if not isinstance(self._report, ThresholdReport) or not follows_a_drag(
            self._measure, self._report._rows
        ):
            return Result
        self._report._update(column=self._slicing.name, slice_metric=self._measure.name)
        return Facet

    def _widget(self, **own_state: Any) -> "Widget":
        return self._focus()._widget(self)

    def _section(self) -> Section:
        return self._focus()._section(self)

    def __repr__(self) -> str:
        found, overall = self._standing, self._measure.value(self._report._rows)
        sizes = self._slicing.sizes
        lines = [
            f"{self._slicing.keys[i]}: {number(found.value[i])} ({interval(found.low[i], found.high[i])}), "
            f"{plural(sizes[i], 'row')}{', lags' * int(found.lags[i])}".replace(" ()", "")
            for i in found.order[:_MOST_PRINTED]
        ]
        lines += [f"and {len(self) - _MOST_PRINTED} more"] * (len(self) > _MOST_PRINTED)
        return "\n  ".join(
            [f"Slices: {plain(slices.sentence(self._slicing, found, self._measure, overall))}", *lines]
        )
