"""A threshold chosen for a goal."""

from functools import partial
from typing import TYPE_CHECKING, Any

from nbeval.core.decisions.choice import Tuning
from nbeval.core.decisions.goals import Goal
from nbeval.core.estimate import Estimate, Estimates
from nbeval.core.measures import CountMeasure, Measure, MeasureLike, find_measure
from nbeval.core.wording import number
from nbeval.export.page import Section
from nbeval.results.explorer import ThresholdReport
from nbeval.results.facets import Facet
from nbeval.results.report import Report
from nbeval.studies.deploying import at_threshold
from nbeval.views.card import Card
from nbeval.views.explorer.choice import finding, likelihood

if TYPE_CHECKING:
    import pandas as pd

    from nbeval.widgets.widget import Widget


class Choice(Facet):
    """The best threshold for a goal, and what to expect of it. `Report.choose_threshold` makes one.

    Attributes:
        threshold: The lowest score that is flagged.
        apparent: Measures on the rows that chose the threshold, which flatter it. It takes a name in
            brackets, and `float()` gives the measure that was optimised.
        corrected: The same, cross-fitted: each tenth of the rows is decided by the threshold that the rest
            choose. This is what to expect on new rows.
    """

    _report: ThresholdReport

    def __init__(self, report: Report, goal: Goal) -> None:
        self._tuning = Tuning(report._rows, goal)
        self.threshold = self._tuning.threshold
        self.apparent = Estimates(partial(self._estimate, False), goal.objective)
        self.corrected = Estimates(partial(self._estimate, True), goal.objective)
        super().__init__(report.at(self.threshold), "threshold" if goal.costs is None else "costs")
        if goal.costs is not None:
            self._report._set_prices(goal.costs, goal.prevalence)

    @property
    def report(self) -> Report:
        """The report at this threshold."""
        return self._report._derive(self._tuning.rows)

    @property
    def holds(self) -> dict[str, float]:
        """For each limit in `subject_to`, the chance that it holds on new rows."""
        return {
            floor.measure.name: self._tuning.chance_of_holding(floor) for floor in self._tuning.goal.floors
        }

    def apply(self, model: Any) -> Any:
        """The model that gave the scores, as a scikit-learn classifier that decides at this threshold.

        It is made of scikit-learn's own classes, so it pickles, and loads where nbeval isn't installed.

        >>> import nbeval
        >>> from sklearn.linear_model import LogisticRegression
        >>> X, y = [[0], [1], [2], [3], [4]], ["ok", "ok", "fraud", "ok", "fraud"]
        >>> model = LogisticRegression().fit(X, y)
        >>> choice = nbeval.evaluate_model(model, X, y).choose_threshold(costs={"fp": 1, "fn": 20})
        >>> choice.apply(model).predict(X).tolist()
        ['ok', 'ok', 'fraud', 'fraud', 'fraud']
        """
        return at_threshold(model, self._tuning.rows)

    def to_frame(self) -> "pd.DataFrame":
        """The goal's measures and the usual ones, apparent and corrected, with the latter's interval."""
        import pandas as pd

        goal = self._tuning.goal
        own = [goal.objective, *(floor.measure for floor in goal.floors)]
        names = [each.name for each in own]
        measures = own + [name for name in ("recall", "precision", "f1", "flagged") if name not in names]
        table = {}
        for each in measures:
            corrected = self.corrected[each]
            table[corrected.name] = (self.apparent[each].value, corrected.value, *corrected.interval)
        columns = ["apparent", "corrected", "low", "high"]
        return pd.DataFrame.from_dict(table, "index", columns=columns).rename_axis("measure")

    def _estimate(self, corrected: bool, which: MeasureLike) -> Estimate:
        goal = self._tuning.goal
        own: list[Measure] = [goal.objective, *(floor.measure for floor in goal.floors)]
        found = next((each for each in own if which is each), None)
        if found is None:
            found = goal.objective if which == "cost" and goal.costs else goal.in_use(find_measure(which))
        # No threshold changes a measure of the scores themselves, so there is nothing to correct.
        decided = isinstance(found, CountMeasure) or getattr(found, "scored", None) is False
        return found.estimate(self._tuning.cross_fitted if corrected and decided else self._tuning.rows)

    def _state_finding(self) -> None:
        place = {"threshold": self.threshold, "side": self._tuning.rows.positive}
        self._report._finding = self._report._finding or place | {"text": finding(self._tuning)}

    def _card(self) -> Card:
        self._state_finding()
        return super()._card()

    def _widget(self, **own_state: Any) -> "Widget":
        self._state_finding()
        return super()._widget()

    def _section(self) -> Section:
        self._state_finding()
        return super()._section()

    def __repr__(self) -> str:
        goal = self._tuning.goal
        lines = [
            f"{each.name} {number(self.apparent[each].value)} apparent, "
            f"{number(self.corrected[each].value)} corrected"
            for each in (goal.objective, *(floor.measure for floor in goal.floors))
        ]
        for floor, chance in zip(goal.floors, self.holds.values(), strict=False):
            lines.append(f"the chance that {floor} holds on new rows is {likelihood(chance)}")
        head = f"Choice: threshold {self._report._scene.label(self.threshold)}, for the {goal}"
        return "\n  ".join([head, *lines, *self._report.notes])
