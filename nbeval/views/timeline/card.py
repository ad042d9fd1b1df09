"""The timeline of a study: for each split its rows, its times and its scores.

The charts are sent once, with formulas for marks. The measure, the selected split and a replay only change
the values behind them, which `chart_values` here and its twin in `js/src/views/timeline/values.ts` pick out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from nbeval.core.formulas import divide
from nbeval.core.measures import MEASURES, Measure, MeasureLike, find_measure
from nbeval.core.measures.ranking import RankMeasure
from nbeval.core.types import Array
from nbeval.core.wording import plural, shorten
from nbeval.studies import scoring
from nbeval.studies.runs import Runs
from nbeval.views.card import Card, Tab, View
from nbeval.views.chart import Chart, Panel
from nbeval.views.timeline.fold import Folds
from nbeval.views.timeline.lanes import MOST_MODELS, Lanes, time_chart
from nbeval.views.timeline.progress import progress
from nbeval.views.timeline.rows import rows_chart
from nbeval.views.timeline.scores import Scores, measure_scores, score_chart

_COUNTED = ("accuracy", "balanced_accuracy", "f1", "precision", "recall", "specificity", "mcc")
_MOST_ERRORS = 40


class TimelineData(NamedTuple):
    card: Card
    """Its one row of charts ends with the scores."""
    progress: float | None
    noun: str
    splits: Array
    stops: Array
    pitch: float
    measures: list[Scores]
    """The first is the one to open on."""
    values: dict[str, Any]
    detail: list[list[Chart]]
    matrices: dict[str, Array]
    curves: dict[str, Array]
    errors: dict[int, str]


class Timeline:
    """Makes views of runs as they stand, and keeps the parts that more fits don't change."""

    def __init__(self, runs: Runs, title: str, measure: MeasureLike | None = None) -> None:
        self.runs, self.title, self.measure = runs, title, measure
        self.lanes = Lanes(runs, min(len(runs.names), MOST_MODELS))

    def view(self, notes: Sequence[str]) -> View:
        return View("timeline", self._data(notes, self.measures()))

    def card(self, state: Mapping[str, Any], notes: Sequence[str]) -> Card:
        """The timeline with this measure and selection, for a figure."""
        measures = self.measures()
        data = self._data(notes, [next((m for m in measures if m.name == state["measure"]), measures[0])])
        scores, fold = data.measures[0], state["fold"]
        lane = None if fold is None else int(np.abs(data.splits - fold).argmin())
        *charts, last = data.card.tabs[0].rows[0]
        assert isinstance(last, Chart)
        last = replace(last, x=replace(last.x, domain=(scores.values["left"], scores.values["right"])))
        rows: list[Sequence[Panel]] = [[*charts, last], *([] if lane is None else data.detail)]
        chosen = "" if lane is None else f"{data.noun} {data.splits[lane]:,} is selected. "
        tabs = [Tab("timeline", rows, sentence=scores.sentence, footer=chosen + scores.footer)]
        if lane is None and data.curves:
            tabs.append(Tab("curves", [data.detail[0][:1]]))
        return replace(data.card, tabs=tabs, values=chart_values(data, scores, lane))

    def measures(self) -> list[Measure]:
        """Those that the menu offers."""
        runs, tested = self.runs, [record.test for record in self.runs.done.values() if record.test]
        scored = [rows for rows in tested[: 2 * len(runs.names)] if rows.scores is not None]
        names = [*_COUNTED, *("roc_auc", "average_precision") * bool(scored)]
        names += ["brier", "log_loss"] * any(rows.probabilistic for rows in scored)
        offered = [MEASURES[name] for name in names]
        if runs.splits.single_rows:
            offered = [each for each in offered if not isinstance(each, RankMeasure)]
        first = None if self.measure is None else find_measure(self.measure)
        if first is None:
            # Accuracy says little about a rare class, but it is what the bootstrap estimates were made for.
            ranked = MEASURES["roc_auc"] in offered and all(rows.scores is not None for rows in tested)
            ranked = ranked and tested[0].binary and not runs.splits.bootstrap
            first = MEASURES["roc_auc" if ranked else "accuracy"]
        return [first, *(each for each in offered if each.name != first.name)]

    @cached_property
    def _rows(self) -> Chart:
        return rows_chart(self.lanes)

    @cached_property
    def _folds(self) -> Folds:
        return Folds(self.lanes)

    def _models(self) -> list[str]:
        """The models to draw: of many, the best so far."""
        runs, places = self.runs, list(range(len(self.runs.names)))
        if len(places) > MOST_MODELS:
            measure = self.measures()[0]
            scores = np.array([scoring.scores_to_average(runs, name, measure) for name in runs.names])
            means = np.ma.masked_invalid(-scores if measure.higher_is_better else scores).mean(axis=1)
            places = sorted(np.argsort(means.filled(np.inf), kind="stable")[:MOST_MODELS].tolist())
        return [runs.names[index] for index in places]

    def _data(self, notes: Sequence[str], measures: list[Measure]) -> TimelineData:
        runs, lanes, models = self.runs, self.lanes, self._models()
        trained = bool(runs.fitter and runs.fitter.train_rows)
        charts = [self._rows, *([time_chart(lanes, models)] if runs.fitter else [])]
        charts.append(score_chart(lanes, models, trained))
        facts = [runs.splits.title, plural(len(runs.sample), "row")]
        if runs.sample.positive is not None:
            facts.append(f"positive: {shorten(str(runs.sample.classes[runs.sample.positive]), 24)}")
        if len(lanes) < len(runs.splits):
            facts.append(f"{len(lanes):,} splits drawn")
        values: dict[str, Any] = {"lane": np.arange(len(lanes)), "stop": lanes.stops, "fpr": self._folds.fpr}
        # Where lanes are thinner than a ring, training scores on all of them would merge into a bar.
        every = 1 if lanes.pitch >= 3 else round(12 / lanes.pitch)
        values["ringed"] = np.where(values["lane"] % every, np.nan, 0).astype(np.float32)
        failed = runs.failed
        for place, name in enumerate(models):
            own = [record.split for record in failed if record.model == name]
            values[f"failed{place}"] = np.flatnonzero(np.isin(lanes.splits, own))
        errors: dict[int, str] = {}
        for record in failed[:_MOST_ERRORS]:
            said = f"{shorten(record.model, 40)} failed. {shorten(record.cause, 400)}"
            errors[record.split] = f"{errors.get(record.split, '')} {said}".strip()
        return TimelineData(
            Card(self.title, " · ".join(facts + progress(runs)), "", [Tab("timeline", [charts])], notes),
            len(runs.done) / runs.total if runs.partial else None,
            runs.splits.noun,
            lanes.splits,
            lanes.stops,
            lanes.pitch,
            [measure_scores(lanes, models, measure, measure is measures[0]) for measure in measures],
            values,
            *self._folds.of(models),
            errors,
        )


def chart_values(data: TimelineData, scores: Scores, lane: int | None) -> dict[str, Any]:
    """The values behind the charts' formulas, with this lane selected."""
    values = data.values | scores.values | scores.by_lane | scores.by_stop
    values |= {"selected": np.nan if lane is None else lane, "step": len(data.splits)}
    values |= {f"{key}_now": line[-1] for key, line in scores.by_stop.items()}
    values |= {f"{key}_selected": line[lane or 0] for key, line in scores.by_lane.items()}
    for key, cells in data.matrices.items():
        values |= {f"{key}_{index}": cell for index, cell in enumerate(cells[lane or 0].tolist())}
    # Each curve starts at the origin, and a gap parts it from the next.
    values["fpr"] = np.array([0, *values["fpr"], np.nan])
    values["fpr_all"] = np.tile(values["fpr"], len(data.splits))
    for key, lines in data.curves.items():
        heights = divide(np.pad(lines, [(0, 0), (1, 1)]), lines[:, -1:])
        values |= {key: np.nan if lane is None else heights[lane], f"{key}_all": heights.ravel()}
    return values
