"""Results that are one tab of a report's explorer, with a table of their own."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from nbeval.core.decisions.calibration import Reliability
from nbeval.core.decisions.costs import at_prevalence, check_prevalence, expected_cost, read_costs
from nbeval.core.estimate import Estimate
from nbeval.core.measures import CountMeasure
from nbeval.core.wording import number
from nbeval.export.page import Section
from nbeval.results.base import Result
from nbeval.results.explorer import ThresholdReport
from nbeval.results.report import Report
from nbeval.views.card import Card
from nbeval.views.explorer import calibration
from nbeval.views.text import plain

if TYPE_CHECKING:
    import pandas as pd

    from nbeval.widgets.widget import Widget


class Facet(Result):
    """It shows the report itself, opened on one tab, so the threshold is the report's."""

    def __init__(self, report: Report, tab: str) -> None:
        self._report = report
        super().__init__(tab=tab)

    def _card(self) -> Card:
        return self._report._card()

    def _widget(self, **own_state: Any) -> "Widget":
        return self._report._widget(**self._state)

    def _section(self) -> Section:
        section = self._report._section()
        return section._replace(state={**section.state, **self._state})

    def _sentence(self) -> str:
        card = self._card()
        return plain(next(tab.sentence for tab in card.tabs if tab.name == self._state["tab"]), card.values)


def with_scores(report: Report, needs: str) -> ThresholdReport:
    if report._rows.scores is None:
        raise ValueError(f"{needs} needs scores, and these predictions are labels.")
    if not isinstance(report, ThresholdReport):
        raise ValueError(f"{needs} is for one class against the rest. Use report.one_vs_rest(label) first.")
    return report


class Costs(Facet):
    """Expected cost against the threshold. `Report.costs` makes one."""

    _report: ThresholdReport

    def __init__(self, report: Report, costs: Mapping[str, float], prevalence: float | None) -> None:
        explorer = with_scores(report, "costs()")
        if not all(explorer._scene.totals(0)):
            raise ValueError("costs() needs rows of both classes, and y_true holds only one.")
        explorer._set_prices(read_costs(costs), check_prevalence(prevalence))
        super().__init__(explorer, "costs")

    @property
    def _measure(self) -> CountMeasure:
        prices, prevalence = self._report._prices(self._report._side)
        return (
            expected_cost(prices) if prevalence is None else at_prevalence(expected_cost(prices), prevalence)
        )

    @property
    def expected(self) -> Estimate:
        """The cost of a row at the report's threshold."""
        return self._measure.estimate(self._report._rows)

    def to_frame(self) -> "pd.DataFrame":
        """The counts, cost, share flagged, gain and lift at each threshold that the explorer can visit."""
        import pandas as pd

        scene = self._report._scene
        counts = scene.sided(scene.counts, self._report._side)
        table = pd.DataFrame(counts._asdict(), index=pd.Index(scene.thresholds, name="threshold"))
        table = table.assign(cost=self._measure.of(counts), flagged=counts.flagged / counts.total)
        return table.assign(gain=counts.tp / counts.positives).eval("lift = gain / flagged")

    def __repr__(self) -> str:
        return f"Costs: {self._sentence()}"


class Calibration(Facet):
    """Whether scores can be read as probabilities. `Report.calibration` makes one."""

    _report: ThresholdReport

    def __init__(self, report: Report) -> None:
        super().__init__(with_scores(report, "calibration()"), "calibration")

    @property
    def brier(self) -> Estimate:
        return self._report["brier"]

    @property
    def log_loss(self) -> Estimate:
        return self._report["log_loss"]

    def to_frame(self) -> "pd.DataFrame":
        """A row for each bin: its size, mean score, and share of positives with an interval.

        `off` is 1 where the scores are clearly too high, and -1 where they are clearly too low.
        """
        import pandas as pd

        scene = self._report._scene
        if not scene.rows.probabilistic:
            return pd.DataFrame(columns=Reliability._fields)
        return pd.DataFrame(scene.reliability(self._report._side)._asdict())

    def __repr__(self) -> str:
        sentence = plain(calibration.tab(self._report._scene, self._report._side).sentence)
        losses = f"brier {number(self.brier.value)}  log_loss {number(self.log_loss.value)}"
        return f"Calibration: {sentence}\n  {losses}"
