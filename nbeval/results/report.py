"""The result for one test set."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from nbeval.core.counts import Counts
from nbeval.core.estimate import Estimate
from nbeval.core.inputs.classes import find_class
from nbeval.core.measures import MEASURES, CountMeasure, Measure, MeasureLike, find_measure
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array, Label
from nbeval.core.wording import plural
from nbeval.results.base import Result
from nbeval.results.rows import cell_data, cell_rows, page_of_rows
from nbeval.results.tables import estimates_frame, listed
from nbeval.views.card import Card

if TYPE_CHECKING:
    import pandas as pd

    from nbeval.results.choice import Choice
    from nbeval.results.facets import Calibration, Costs
    from nbeval.results.matrix import MatrixReport
    from nbeval.results.slices import Slices

REVERSED = "the AUC is below 0.5, so the scores rank worse than chance: scores or labels may be reversed"


class Report(Result):
    """How good some predictions are on one test set. `nbeval.evaluate` makes one.

    >>> import nbeval
    >>> report = nbeval.evaluate([0, 1, 0, 1, 1], [0.1, 0.4, 0.5, 0.8, 0.9])
    >>> report.threshold = 0.8
    >>> report.counts
    Counts(tp=2, fp=0, fn=1, tn=2)
    >>> report["recall"]
    recall 0.667 (95% interval 0.208 to 0.939, wilson)
    """

    def __new__(cls, rows: Predictions | None = None, *_: Any, **__: Any) -> "Report":
        # As with pathlib.Path, a Report is of the subclass that fits: an explorer, or a matrix of classes.
        if cls is Report and rows is not None:
            from nbeval.results.explorer import ThresholdReport
            from nbeval.results.matrix import MatrixReport

            return super().__new__(ThresholdReport if rows.binary else MatrixReport)
        return super().__new__(cls)

    def __init__(self, rows: Predictions, data: Any = None, notes: Sequence[str] = (), **state: Any) -> None:
        self._rows, self._data, self._notes = rows, data, tuple(notes)
        self._on_tuning: Callable[[float | None], Sequence[str]] | None = None
        """Called as `_tuned` is. What it returns replaces the notes."""
        super().__init__(selection=None, **state)

    @property
    def threshold(self) -> float | None:
        """Rows with a score of at least this are flagged. It follows the handle, and setting it moves that.

        It is None where the decisions are no cut of one score: for labels, for more than two classes, and
        for a model whose `predict` doesn't follow its scores.
        """
        return self._rows.threshold

    @threshold.setter
    def threshold(self, threshold: float | None) -> None:
        self._update(threshold=self._rows.at(threshold).threshold)

    @property
    def positive(self) -> Label | None:
        """The class of interest, of two. Setting it looks at the same decisions from the other side."""
        return None if self._rows.positive is None else self._rows.classes[self._rows.positive]

    @positive.setter
    def positive(self, label: Label) -> None:
        if "side" not in self._state:
            raise ValueError("positive can be set for two classes only. Use report.one_vs_rest(label).")
        self._update(side=find_class(self._rows.classes, label, "positive"))

    @property
    def counts(self) -> Counts:
        """`.tp`, `.fp`, `.fn` and `.tn`. With more than two classes each is an array over the classes."""
        return self._rows.counts

    @property
    def matrix(self) -> Array:
        """The confusion matrix, with the truth in rows, in the order of `classes`."""
        return self._rows.matrix.copy()

    @property
    def classes(self) -> list[Label]:
        return list(self._rows.classes)

    @property
    def notes(self) -> list[str]:
        """What a reader should know: rows left out, reversed scores, earlier looks at a sealed test set."""
        return self._row_notes()

    def _row_notes(self) -> list[str]:
        dropped = self._rows.dropped
        left_out = (
            f"{plural(dropped, 'row')} with a missing value {'was' if dropped == 1 else 'were'} dropped."
        )
        return [*self._notes, *[left_out] * bool(dropped)]

    def at(self, threshold: float) -> "Report":
        """A new report at another threshold. It shares this one's sort."""
        rows = self._rows.at(threshold)
        if rows.threshold != self.threshold:
            self._tuned(rows.threshold)
        return self._derive(rows)

    def one_vs_rest(self, label: Label) -> "Report":
        """A two-class report of one class against all others, opening on the same decisions."""
        return self._derive(self._rows.one_vs_rest(find_class(self._rows.classes, label, "label")))

    def confusion(
        self, shares: str | None = None, order: str | None = None, swap: bool = False
    ) -> "MatrixReport":
        """The present decisions as a confusion matrix, also for two classes.

        Args:
            shares: "actual", "predicted" or "all" shows each cell as a share of its true class, of its
                predicted class or of all rows.
            order: "given", "grouped" (confused classes together), "recall" (lowest first) or "size".
            swap: Whether to put the truth in columns, as some textbooks do.
        """
        from nbeval.results.matrix import MatrixReport

        report = MatrixReport(self._rows, self._data, self._notes, shares, order, swap)
        report._on_tuning = self._on_tuning
        return report

    def metric(
        self,
        which: MeasureLike,
        *,
        average: str | None = None,
        level: float = 0.95,
        method: str | None = None,
        **parameters: Any,
    ) -> Estimate:
        """A measure with its interval. `report["f1"]` is short for `report.metric("f1")`.

        Args:
            which: A name, a function of the counts, or a function in the style of scikit-learn.
            average: "macro", "weighted" or "micro". Of more than two classes the default is "macro".
            level: The interval's confidence level.
            method: Another interval than the default: "clopper_pearson", "delong" or "bootstrap".
            **parameters: `beta=` for "fbeta", `k=` for "top_k_accuracy", or your function's own.
        """
        estimate = find_measure(which, average, **parameters).estimate(self._rows, level, method)
        if estimate.name == "roc_auc" and estimate.value < 0.5:
            estimate.note = "; ".join(filter(None, [estimate.note, REVERSED]))
        return estimate

    def __getitem__(self, which: MeasureLike) -> Estimate:
        return self.metric(which)

    __iter__ = None  # otherwise Python would try report[0], report[1], ...

    def rows(self, actual: Label | None = None, predicted: Label | None = None) -> Any:
        """The rows of `data` in a cell of the matrix, most confident first; without `data`, their positions.

        >>> import nbeval
        >>> report = nbeval.evaluate([0, 1, 0, 1], [0.6, 0.4, 0.9, 0.8], data=["a", "b", "c", "d"])
        >>> report.rows(actual=0, predicted=1)
        ['c', 'a']
        """
        given = {"actual": actual, "predicted": predicted}
        classes = self._rows.classes
        return self._cell(
            [None if label is None else find_class(classes, label, k) for k, label in given.items()]
        )

    @property
    def selection(self) -> Any:
        """The rows of the cell that is selected in the widget, or None if none is."""
        return None if self._state["selection"] is None else self._cell(self._state["selection"])

    def by(
        self, column: Any, *, bins: int | Sequence[float] | None = None, metric: MeasureLike | None = None
    ) -> "Slices":
        """Slice the rows by a column, and see where the model lags.

        Args:
            column: The name of a column of `data`, or the column's values.
            bins: For numbers and dates: how many bins of like size (5 by default), or the edges between bins.
            metric: The measure to rank slices by: by default "f1", or "accuracy" for many classes. Shares,
                such as these, recall and precision, follow the threshold as it is dragged.

        >>> import nbeval
        >>> report = nbeval.evaluate([0, 1, 1, 1], [0, 1, 0, 0])
        >>> report.by(["north", "north", "south", "south"])["south"].counts.fn
        2
        """
        from nbeval.results.slices import Slices

        return Slices(self, column, bins, metric)

    def choose_threshold(
        self,
        maximize: MeasureLike | None = None,
        *,
        minimize: MeasureLike | None = None,
        subject_to: Mapping[Any, float] | None = None,
        costs: Mapping[str, float] | None = None,
        prevalence: float | None = None,
        confidence: float | None = None,
    ) -> "Choice":
        """The best threshold for a goal, out of all thresholds. This report stays where it is.

        Args:
            maximize: The measure to make highest.
            minimize: The measure to make lowest.
            subject_to: The worst that other measures may be: `{"precision": 0.8}` is a floor, and
                `{"flagged": 0.05}` caps the share of rows flagged. On its own it maximises recall.
            costs: The cost of each outcome, as `{"fp": 1, "fn": 20}`. A benefit is negative.
            prevalence: The share of positives expected in use, if it differs from these rows'.
            confidence: Demand `subject_to` of the one-sided limit at this level, not just of the value.

        >>> import nbeval
        >>> report = nbeval.evaluate([0, 1, 0, 1, 1], [0.1, 0.4, 0.5, 0.8, 0.9])
        >>> choice = report.choose_threshold(maximize="recall", subject_to={"precision": 0.8})
        >>> choice.threshold, round(float(choice.apparent), 3)
        (0.8, 0.667)
        """
        from nbeval.core.decisions.goals import read_goal
        from nbeval.results.choice import Choice

        rows = self._rows.at(self._rows.threshold)  # refuses predictions that have no threshold to choose
        goal = read_goal(rows, maximize, minimize, subject_to, costs, prevalence, confidence)
        self._tuned()
        return Choice(self, goal)

    def costs(self, costs: Mapping[str, float], *, prevalence: float | None = None) -> "Costs":
        """Expected cost against the threshold. It also sets the costs in this report's Costs tab.

        >>> import nbeval
        >>> report = nbeval.evaluate([0, 1, 0, 1], [0.1, 0.4, 0.5, 0.8])
        >>> report.costs({"fp": 1, "fn": 20}).expected.value
        5.25
        """
        from nbeval.results.facets import Costs

        return Costs(self, costs, prevalence)

    def calibration(self) -> "Calibration":
        """Whether the scores can be read as probabilities, with the Brier score and log loss."""
        from nbeval.results.facets import Calibration

        return Calibration(self)

    def to_frame(self, measures: Sequence[MeasureLike] | None = None) -> "pd.DataFrame":
        """A row for each measure, with its value, interval and method. By default, every one that applies."""
        if measures is None:
            measures = [
                each for each in self._all_measures() if self._rows.scores is not None or _counted(each)
            ]
        return estimates_frame([self.metric(each) for each in listed(measures)])

    def _card(self) -> Card:
        raise NotImplementedError  # each subclass has its own

    def _all_measures(self) -> list[Measure]:
        return list(MEASURES.values())

    def _derive(self, rows: Predictions) -> "Report":
        report = Report(rows, self._data, self._notes)
        report._on_tuning = self._on_tuning
        return report

    def _tuned(self, given: float | None = None) -> None:
        """A threshold was tuned on these rows, or was `given` in code, perhaps from other rows."""
        if self._on_tuning is not None and (notes := tuple(self._on_tuning(given))) != self._notes:
            self._notes = notes
            self._refresh()

    def _cell(self, cell: Sequence[int | None]) -> Any:
        return cell_data(self._rows, self._data, cell[0], cell[1])

    def _answer(self, question: str, arguments: dict[str, Any]) -> Any:
        if question != "rows":
            return super()._answer(question, arguments)
        rows = replace(self._rows, threshold=arguments.get("threshold", self._rows.threshold))
        return page_of_rows(rows, self._data, cell_rows(rows, *arguments["cell"]), arguments["page"])


def _counted(measure: Measure) -> bool:
    return isinstance(measure, CountMeasure) or measure.name not in MEASURES
