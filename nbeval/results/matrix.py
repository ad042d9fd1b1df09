"""The report that opens as a confusion matrix."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from nbeval.core.inputs.tallies import read_counts
from nbeval.core.measures import Measure, MeasureLike, find_measure
from nbeval.core.merging import Merges, joint_name, merge_classes, merged_classes, read_merges
from nbeval.core.predictions import Predictions
from nbeval.core.types import Label
from nbeval.core.wording import count, listing, number, shorten
from nbeval.results.nested import relay
from nbeval.results.report import Report
from nbeval.results.rows import cell_data, cell_rows, page_of_rows
from nbeval.views.card import Answer, Card, View
from nbeval.views.matrix import frames as matrix_frames
from nbeval.views.matrix.card import card, subtitle
from nbeval.views.matrix.grid import ORDERS, SHARES, Grid, grid_of, occupied_cells
from nbeval.views.matrix.measures import AVERAGED, Effort, Measures, top_k_names

if TYPE_CHECKING:
    import pandas as pd

    from nbeval.widgets.widget import Widget

_GROUPED_FROM = 31
_MOST_SAVED_EXPLORERS = 12
_SHOWN = ("_shown_rows", "_grid", "_measures")
_MERGED = "Classes are merged in this view only. report.merge() gives the merged report."


def from_counts(
    table: Any, classes: Any = None, *, truth: str | None = None, positive: Label | None = None
) -> Report:
    """Evaluate a confusion matrix as found in a paper or a homework.

    Args:
        table: Counts as a list of lists, an array, a dict of dicts or a frame. A frame's rows and columns are
            matched by name, and its totals are left out.
        classes: The class of each row and column, in order. By default the table's own names, else 0, 1, …
        truth: Whether the true classes are the "rows" or the "columns". By default they are the rows, unless
            a frame's headings call its rows predicted.
        positive: The class of interest. With more than two classes, it is evaluated against the rest.

    >>> report = from_counts([[88, 10, 2], [14, 40, 6], [18, 10, 12]], classes=["a", "b", "c"])
    >>> report["accuracy"]
    accuracy 0.700 (95% interval 0.633 to 0.759, wilson)
    >>> from_counts([[90, 140], [210, 9560]], classes=["yes", "no"], truth="columns").counts
    Counts(tp=90, fp=140, fn=210, tn=9560)
    """
    return Report(read_counts(table, classes, truth, positive))


class MatrixReport(Report):
    """A report that opens as a confusion matrix, as every report on more than two classes does.

    >>> import nbeval
    >>> nbeval.evaluate(["cat", "cat", "dog", "fox"], ["cat", "fox", "dog", "fox"])
    Confusion matrix: 4 rows, 3 classes
    accuracy 0.750, macro F1 0.778, kappa 0.636
    worst confusion: 'cat' taken for 'fox' (1)
    """

    def __init__(
        self,
        rows: Predictions,
        data: Any = None,
        notes: Sequence[str] = (),
        shares: str | None = None,
        order: str | None = None,
        swap: bool = False,
    ) -> None:
        order = order or ("grouped" if len(rows.classes) >= _GROUPED_FROM else "given")
        settings = {"shares": shares, "order": order, "swap": bool(swap)}
        for name, value in settings.items():
            self._accept(name, value)
        super().__init__(rows, data, notes, **settings, window=None, chosen=None, merged=[])
        self._explorers: dict[int, Report] = {}
        self._effort = Effort.BRIEF
        self._table = "matrix" if rows.binary else "measures"

    def merge(self, *groups: Any, positive: Label | None = None) -> Report:
        """A new report in which some classes count as one. The decisions stay, and probabilities add up.

        Args:
            groups: Lists of classes, or a dict that gives each list a name. With none, the classes that are
                merged in the widget.
            positive: The class of interest among the new classes.

        >>> report = from_counts([[8, 2, 0], [3, 7, 0], [0, 1, 9]], classes=["cat", "dog", "fox"])
        >>> pets = report.merge({"pet": ["cat", "dog"]})
        >>> pets.classes, pets.matrix.tolist()
        (['pet', 'fox'], [[20, 0], [1, 9]])
        """
        merges = read_merges(self._rows.classes, groups) if groups else self._merges()
        if not merges:
            raise ValueError("merge needs the classes to merge, such as merge(['cat', 'dog']).")
        return self._derive(merge_classes(self._rows, merges, positive))

    def confusion(
        self, shares: str | None = None, order: str | None = None, swap: bool = False
    ) -> "MatrixReport":
        report = super().confusion(shares, order, swap)
        report._table = "matrix"
        return report

    @property
    def selection(self) -> Any:
        """The rows of the cell that is selected in the widget, or None."""
        if self._state["selection"] is None:
            chosen = self._state["chosen"]
            return None if chosen is None else self._explorer(chosen).selection
        return cell_data(self._shown_rows, self._data, *self._state["selection"])

    def to_frame(
        self, measures: Sequence[MeasureLike] | None = None, *, table: str | None = None
    ) -> "pd.DataFrame":
        """The measures as a pandas table, or for `report.confusion()` the matrix.

        Args:
            measures: The measures to give. By default, every one that applies.
            table: "measures"; "averages", for macro, weighted and micro precision, recall and F1; "classes",
                for each class's own; "matrix", with the truth in rows; or "confusions", worst first.
        """
        table = table or (self._table if measures is None else "measures")
        if table == "measures":
            return super().to_frame(measures)
        if table == "averages":
            return super().to_frame(AVERAGED).set_axis(AVERAGED).rename_axis("measure")
        makers = {
            "matrix": lambda rows: matrix_frames.matrix_frame(rows, self._state["shares"]),
            "classes": matrix_frames.class_frame,
            "confusions": matrix_frames.confusion_frame,
        }
        if table not in makers:
            raise ValueError(f"table={table!r} is not one of  {listing(['measures', 'averages', *makers])}.")
        return makers[table](self._rows)

    def __repr__(self) -> str:
        rows = self._rows
        lines = [
            f"Confusion matrix: {subtitle(rows).replace(' · ', ', ')}",
            f"accuracy {number(self['accuracy'].value)}, macro F1 {number(self['f1_macro'].value)}, "
            f"kappa {number(self['kappa'].value)}",
        ]
        actual, predicted, amount = (each[0] for each in occupied_cells(rows.matrix))
        if actual != predicted:
            one, other = (shorten(repr(rows.classes[index]), 40) for index in (actual, predicted))
            lines.append(f"worst confusion: {one} taken for {other} ({count(amount)})")
        return "\n".join([*lines, *self.notes])

    def _all_measures(self) -> list[Measure]:
        return [*super()._all_measures(), *map(find_measure, top_k_names(self._rows))]

    def _merges(self) -> Merges:
        return [(joint_name(self._rows.classes, group), group) for group in self._state["merged"]]

    @cached_property
    def _shown_rows(self) -> Predictions:
        """The rows with the classes merged as they are on screen. Indices in the state refer to these."""
        return merge_classes(self._rows, self._merges()) if self._state["merged"] else self._rows

    @cached_property
    def _grid(self) -> Grid:
        return grid_of(self._shown_rows)

    @cached_property
    def _measures(self) -> Measures:
        return Measures(self._shown_rows)

    @property
    def _shown_notes(self) -> list[str]:
        return self.notes + [_MERGED] * bool(self._state["merged"])

    def _explorer(self, chosen: int) -> Report:
        if chosen not in self._explorers:
            self._explorers[chosen] = self._derive(self._shown_rows.one_vs_rest(chosen))
        return self._explorers[chosen]

    def _card(self) -> Card:
        import nbeval.figures.matrix  # noqa: F401  (registers the grid's painter)

        return card(self._grid, self._measures, self._shown_notes, self._effort, self._state)

    def _view(self) -> View:
        data = {
            "card": card(self._grid, self._measures, self._shown_notes, Effort.INSTANT),
            "effort": int(self._effort),
            "most_effort": int(self._measures.most_effort),
            "merged": self._state["merged"],
            "members": merged_classes(self._rows.classes, merges)[1] if (merges := self._merges()) else None,
            "has_rows": not self._rows.tallied,
        }
        return View("matrix", data)

    def _answer(self, question: str, arguments: dict[str, Any]) -> Any:
        if arguments.get("merged") != self._state["merged"]:
            raise ValueError("The classes have been merged differently since.")
        if question == "measures":
            self._effort = max(self._effort, Effort(arguments["effort"]))
            return self._measures.findings(Effort(arguments["effort"]))
        if question == "rows":
            rows = self._shown_rows
            return page_of_rows(rows, self._data, cell_rows(rows, *arguments["cell"]), arguments["page"])
        return relay(self._explorer(arguments["chosen"]), arguments)

    def _answers(self, offline: bool) -> list[Answer]:
        if not offline:
            return []
        merged, chosen, size = self._state["merged"], self._state["chosen"], len(self._shown_rows.classes)
        saved = range(size) if size <= _MOST_SAVED_EXPLORERS else [] if chosen is None else [chosen]
        return [
            Answer(
                "measures",
                {"merged": merged, "effort": int(self._effort)},
                self._measures.findings(self._effort),
            ),
            *(
                Answer("explorer", {"merged": merged, "chosen": i}, self._explorer(i)._section())
                for i in saved
            ),
        ]

    def _accept(self, name: str, value: Any) -> Any:
        choices = {"shares": SHARES, "order": ORDERS}.get(name)
        if choices and value not in choices:
            raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
        return value

    def _update(self, source: "Widget | None" = None, **changes: Any) -> None:
        if "threshold" in changes:
            raise ValueError("A matrix has no threshold to move. Use report.at(threshold).confusion().")
        remerged = changes.get("merged", self._state["merged"]) != self._state["merged"]
        super()._update(source, **changes)
        if remerged:
            self._explorers.clear()
            for name in _SHOWN:
                vars(self).pop(name, None)
            super()._update(selection=None, chosen=None, window=None)
            self._refresh()

    def _code(self) -> str:
        state, code = self._state, "report"
        if state["merged"]:
            lists = ([self._rows.classes[member] for member in group] for group in state["merged"])
            code += f".merge({', '.join(map(repr, lists))})"
        if state["chosen"] is not None:
            threshold = self._explorer(state["chosen"]).threshold
            code += f".one_vs_rest({self._shown_rows.classes[state['chosen']]!r})"
            return code if threshold is None else f"{code}.at({threshold!r})"
        settings = (f"{name}={state[name]!r}" for name in ("shares", "order", "swap") if state[name])
        return f"{code}.confusion({', '.join(settings)})"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name not in _SHOWN}
