"""A two-class report on screen: the state of the threshold explorer, and its answers to the browser."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from nbeval.core.counts import Counts
from nbeval.core.decisions.choice import Tuning
from nbeval.core.decisions.costs import EQUAL_COSTS, check_prevalence, read_costs
from nbeval.core.decisions.goals import read_goal
from nbeval.core.decisions.slices import standing
from nbeval.core.decisions.slicing import Slicing, find_column, slice_by
from nbeval.core.inputs.columns import column_names
from nbeval.core.measures import MEASURES, Measure, MeasureLike, facing, find_measure
from nbeval.core.predictions import Predictions
from nbeval.core.wording import count, number
from nbeval.results.report import REVERSED, Report
from nbeval.views.card import Answer, Card, Tab, View
from nbeval.views.explorer import card, choice, costs, slices, threshold
from nbeval.views.explorer.scene import CURVES, Scene
from nbeval.views.outcomes import gauge
from nbeval.views.text import with_interval
from nbeval.views.wire import Shared

if TYPE_CHECKING:
    from nbeval.widgets.widget import Widget

_USUAL = ("recall", "precision", "specificity", "f1", "accuracy")
_LOSSES = ("brier", "log_loss")


class ThresholdReport(Report):
    """A report on two classes. Its `costs` and `prevalence` are kept for the scene's home class."""

    _own_to_each_widget = frozenset({"tab", "more"})

    def __init__(self, rows: Predictions, data: Any = None, notes: Sequence[str] = ()) -> None:
        self._scene = Scene(rows)
        self._measures: list[MeasureLike] = list(_USUAL)
        self._slicings: list[Slicing] = []
        self._finding: dict[str, Any] | None = None
        state: dict[str, Any] = {
            "threshold": rows.threshold,
            "side": rows.positive,
            "axis": None,
            "zoom": False,
            "more": False,
        }
        state |= {"costs": EQUAL_COSTS._asdict(), "prevalence": None, "column": None, "slice_metric": "f1"}
        super().__init__(rows, data, notes, **state)

    @property
    def measures(self) -> list[MeasureLike]:
        """The measures on show in the widget and the figure: names, or your own functions."""
        return list(self._measures)

    @measures.setter
    def measures(self, measures: Sequence[MeasureLike]) -> None:
        if isinstance(measures, str) or callable(measures):
            raise TypeError("measures must be a list, such as ['recall', 'mcc'].")
        for each in measures:
            find_measure(each)
        self._measures = list(measures)
        self._refresh()

    @property
    def notes(self) -> list[str]:
        reversed_scores = self._scene.scored and self._scene.areas(self._side)[0] < 0.5
        return super().notes + [f"T{REVERSED[1:]}."] * reversed_scores

    def __repr__(self) -> str:
        side, cut = self._side, self.threshold
        at = "" if cut is None else f", threshold {self._scene.label(cut)}"
        cells = "  ".join(f"{name.upper()} {count(cell)}" for name, cell in self.counts._asdict().items())
        values = "  ".join(f"{name} {number(MEASURES[name].value(self._rows))}" for name in _USUAL)
        areas = zip(CURVES, self._scene.areas(side), strict=True) if self._scene.scored else ()
        lines = [cells, values, "  ".join(f"{name} {number(area)}" for name, area in areas), *self.notes]
        head = f"Report: finding {self._scene.names[side]} ({card.subtitle(self._scene, side)}){at}"
        return "\n  ".join(filter(None, [head, *lines]))

    def _code(self) -> str:
        lines = [f"report.positive = {self.positive!r}"] * (self._side != self._scene.home)
        if self._scene.scored:
            value = repr(self.threshold).replace("inf", "float('inf')")
            lines.append(f"report.threshold = {value}")
        prices, prevalence = self._prices(self._side)
        if prices != EQUAL_COSTS or prevalence is not None:
            given = {name: cost for name, cost in prices._asdict().items() if cost}
            lines.append(f"report.costs({given or {'fp': 0}}, prevalence={prevalence})")
        return "; ".join(lines)

    @property
    def _side(self) -> int:
        return self._rows.positive or 0

    def _prices(self, side: int) -> tuple[Counts, float | None]:
        """The costs, and any prevalence that was set, as one class sees them."""
        prevalence = self._state["prevalence"]
        if prevalence is not None and side != self._scene.home:
            prevalence = 1 - prevalence
        return self._scene.sided(Counts(**self._state["costs"]), side), prevalence

    def _set_prices(self, prices: Counts, prevalence: float | None) -> None:
        if prevalence is not None and self._side != self._scene.home:
            prevalence = 1 - prevalence
        self._update(costs=self._scene.sided(prices, self._side)._asdict(), prevalence=prevalence)

    def _shown(self, more: bool = False) -> dict[str, Measure]:
        """The measures on show, each under a key of its own, since two lambdas are both called "custom"."""
        found = enumerate(facing(find_measure(each), self._rows) for each in self._measures)
        shown = {each.name if MEASURES.get(each.name) is each else f"own {i}": each for i, each in found}
        return shown | card.other_measures(shown) if more else shown

    def _all_measures(self) -> list[Measure]:
        return list((MEASURES | self._shown()).values())

    def _derive(self, rows: Predictions) -> Report:
        report = super()._derive(rows)
        assert isinstance(report, ThresholdReport)
        report._measures = self._measures
        if rows.truth is self._rows.truth:
            report._scene, report._slicings = self._scene, list(self._slicings)
            report._state |= {
                k: v for k, v in self._state.items() if k not in ("threshold", "side", "selection")
            }
        return report

    def _add_slicing(self, slicing: Slicing) -> None:
        self._slicings = [each for each in self._slicings if each.name != slicing.name] + [slicing]
        self._refresh()
        self._update(column=slicing.name)

    def _accept(self, name: str, value: Any) -> Any:
        if name == "threshold" and (self._scene.scored or value is not None):
            self._rows = self._rows.at(value)
            return self._rows.threshold
        if name == "side":
            self._rows = self._rows.seen_from((0, 1)[value])
        if name == "costs":
            return read_costs(value)._asdict()
        return check_prevalence(value) if name == "prevalence" else value

    def _update(self, source: "Widget | None" = None, **changes: Any) -> None:
        before = self.threshold
        super()._update(source, **changes)
        if "threshold" in changes and self.threshold != before:
            self._tuned(self.threshold if source is None else None)

    def _card(self) -> Card:
        scene, side, state = self._scene, self._side, self._state
        axis = state["axis"] or scene.best_axis
        measures = self._shown(state["more"])
        values = _Values(self._rows, measures, scene.values(self.threshold, side, axis))
        scores = tab = None
        if scene.scored:
            scores = threshold.scores_chart(scene, side, axis, values["threshold"], values["position"])
            prices, prevalence = self._prices(side)
            share = scene.totals(side)[0] / sum(scene.totals(side))
            values |= costs.values(values, prices, share if prevalence is None else prevalence)
        for slicing in self._slicings:
            if slicing.name == state["column"]:
                by = MEASURES[state["slice_metric"]]
                tab = slices.tab(self._rows, slicing, by, standing(self._rows, slicing, by))
        shown = card.card(scene, side, measures, self.notes, scores, axis, state["zoom"], tab)
        if self._finding and (self._finding["threshold"], self._finding["side"]) == (self.threshold, side):
            shown = replace(shown, tabs=[replace(each, footer=self._finding["text"]) for each in shown.tabs])
        return replace(shown, values=values)

    def _view(self) -> View:
        scene, measures = self._scene, self._shown()
        tab = Tab("slices", [], footer=slices.FOOTER + slices.GROUPED * (scene.rows.groups is not None))
        independent = scene.rows.groups is None
        data = {
            "home": scene.home,
            "sides": Shared([card.side_data(scene, side, measures, self.notes, tab) for side in (0, 1)]),
            "names": scene.names,
            "stored": scene.stored() if scene.scored else None,
            "own": None if scene.own is None else scene.row(None, self._slicings),
            "axis": scene.best_axis,
            "others": [
                gauge(each, independent=independent) for each in card.other_measures(measures).values()
            ],
            "cost": costs.COST,
            "goals": card.GOALS,
            "goal_measures": card.goal_measures(),
            "finding": self._finding,
            "has_rows": not scene.rows.tallied,
            "slicings": [slices.data(scene, each) for each in self._slicings],
        }
        return View("explorer", data)

    def _answers(self, offline: bool) -> list[Answer]:
        questions: list[tuple[str, dict[str, Any]]] = []
        if self.threshold is not None:
            questions.append(("row", {"threshold": self.threshold, "slicings": len(self._slicings)}))
        for side in (0, 1) if offline else ():
            questions.append(("gauges", {"threshold": self.threshold, "side": side, "more": False}))
            questions += [("gauges", questions[-1][1] | {"more": True})] * (side == self._side)
            questions += [("curves", {"side": side})] * self._scene.scored
        if offline and self._scene.scored:
            questions.append(("losses", {}))
        answers = [Answer(name, arguments, self._answer(name, arguments)) for name, arguments in questions]
        if offline and self._scene.scored:
            for _, goal in card.GOALS:
                arguments = self._goal_arguments(goal)
                answers.append(Answer("choice", arguments, self._choice(arguments)))
        elif self._scene.scored:
            answers.append(Answer("quick curves", {"side": self._side}, self._quick_curves()))
        return answers

    def _quick_curves(self) -> dict[str, str]:
        """The curves' areas for the first paint, which never waits for a bootstrap."""
        areas = self._scene.areas(self._side)
        return {f"{name} text": number(area) for name, area in zip(CURVES, areas, strict=True)}

    def _answer(self, question: str, arguments: dict[str, Any]) -> Any:
        rows = self._rows.seen_from(arguments.get("side", self._side))
        if question == "row":
            return self._scene.row(arguments["threshold"], self._slicings)
        if question in ("curves", "losses"):
            names = CURVES if question == "curves" else _LOSSES
            return {f"{name} text": with_interval(MEASURES[name].estimate(rows)) for name in names}
        if question == "gauges":
            measures = self._shown(arguments["more"])
            if arguments["threshold"] != rows.threshold:  # else its resamples may be known already
                rows = replace(rows, threshold=arguments["threshold"])
            values = _Values(rows, measures, {})
            return {key: values[key] for key in measures}
        if question == "choice":
            self._tuned()
            return self._choice(arguments)
        if question == "columns":
            return [str(name) for name in column_names(self._data) or ()]
        if question == "slice":
            name = (column_names(self._data) or [])[arguments["column"]]
            self._add_slicing(slice_by(self._rows, *find_column(self._data, name), None))
            return True
        return super()._answer(question, arguments)

    def _goal_arguments(self, goal: dict[str, Any]) -> dict[str, Any]:
        priced = (
            {name: self._state[name] for name in ("costs", "prevalence")} if goal["best"] == "cost" else {}
        )
        return goal | priced | {"side": self._side}

    def _choice(self, asked: dict[str, Any]) -> dict[str, Any]:
        side = asked["side"]
        rows = self._rows.seen_from(side)
        keywords: dict[str, Any] = {
            "subject_to": {asked["limit"]: asked["bound"]} if "limit" in asked else None
        }
        if asked["best"] == "cost":
            prevalence = asked["prevalence"]
            keywords["prevalence"] = (
                prevalence if prevalence is None or side == self._scene.home else 1 - prevalence
            )
            keywords["costs"] = self._scene.sided(Counts(**asked["costs"]), side)._asdict()
        else:
            keywords["maximize" if MEASURES[asked["best"]].higher_is_better else "minimize"] = asked["best"]
        try:
            tuning = Tuning(rows, read_goal(rows, **keywords))
        except ValueError as error:
            return {"text": str(error).replace("subject_to asks", "This asks")}
        row = self._scene.row(tuning.threshold, self._slicings)
        return {"threshold": tuning.threshold, "row": row, "text": choice.finding(tuning)}

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_scene": Scene(self._scene.rows)}


class _Values(dict[str, Any]):
    """Live values, with each measure's estimate worked out only if a panel shows it."""

    def __init__(self, rows: Predictions, measures: dict[str, Measure], values: dict[str, Any]) -> None:
        super().__init__(values)
        self._rows, self._measures = rows, MEASURES | measures

    def __missing__(self, key: str) -> Any:
        estimate = self._measures[key.removesuffix(" text")].estimate(self._rows)
        self[key] = with_interval(estimate) if key.endswith(" text") else (estimate.value, *estimate.interval)
        return self[key]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or key in self._measures
