"""What a threshold is chosen for: one measure at its best, within limits on others."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from nbeval.core.counts import Counts
from nbeval.core.decisions.costs import at_prevalence, check_prevalence, expected_cost, read_costs
from nbeval.core.intervals import check_level
from nbeval.core.measures import MEASURES, CountMeasure, Measure, MeasureLike, facing, find_measure, measure
from nbeval.core.measures.custom import RowMeasure
from nbeval.core.predictions import Predictions

_MOST_CALLS = 20_000


class Floor(NamedTuple):
    """The worst that a measure may be: a ceiling, for one that is better low."""

    measure: CountMeasure
    bound: float

    def __str__(self) -> str:
        return f"{self.measure.name} {'≥' if self.measure.higher_is_better else '≤'} {self.bound:g}"


@dataclass(frozen=True)
class Goal:
    objective: CountMeasure
    floors: tuple[Floor, ...] = ()
    costs: Counts | None = None
    prevalence: float | None = None
    confidence: float | None = None
    corners_suffice: bool = False
    """Whether one more false alarm can never help, so that only the ROC curve's corners need be tried."""

    def __str__(self) -> str:
        text = f"{'highest' if self.objective.higher_is_better else 'lowest'} {self.objective.name}"
        if self.floors:
            text += f" with {' and '.join(map(str, self.floors))}"
        if self.confidence:
            text += f" at {self.confidence * 100:g}% confidence"
        return f"{text}, at a prevalence of {self.prevalence:g}" if self.prevalence else text

    def in_use(self, which: Measure) -> Measure:
        """A measure at the prevalence that this goal expects."""
        if self.prevalence is None or not isinstance(which, CountMeasure):
            return which
        return at_prevalence(which, self.prevalence)


def read_goal(
    rows: Predictions,
    maximize: MeasureLike | None = None,
    minimize: MeasureLike | None = None,
    subject_to: Mapping[Any, float] | None = None,
    costs: Mapping[str, float] | None = None,
    prevalence: float | None = None,
    confidence: float | None = None,
) -> Goal:
    """Check the arguments of `Report.choose_threshold`."""
    if sum(each is not None for each in (maximize, minimize, costs)) > 1:
        raise TypeError("Give only one of maximize=, minimize= and costs=.")
    limits = {} if subject_to is None else subject_to
    if not isinstance(limits, Mapping) or not all(hasattr(each, "__float__") for each in limits.values()):
        raise TypeError(f"subject_to must be a dict of numbers, as {{'precision': 0.8}} is, not {limits!r}.")
    floors = [Floor(_at_a_threshold(which, rows), float(bound)) for which, bound in limits.items()]
    prices = None if costs is None else read_costs(costs)
    if prices is not None:
        objective = expected_cost(prices)
    elif (which := maximize or minimize) is not None:
        objective = _directed(_at_a_threshold(which, rows), which, higher=minimize is None)
    elif floors:
        on_recall = any(floor.measure.name in ("recall", "fnr", "npv") for floor in floors)
        objective = _at_a_threshold("precision" if on_recall else "recall", rows)
    else:
        raise TypeError(
            "Say what the threshold is for: maximize='f1', costs={'fp': 1, 'fn': 20}, or "
            "maximize='recall' with subject_to={'precision': 0.8}."
        )
    if confidence is not None:
        _check_confidence(confidence, floors, prevalence)
    tame = [each is MEASURES.get(each.name) and each.name != "lr_positive" for each, _ in floors]
    tame.append(
        prices.fp >= prices.tn if prices else objective.name in ("f1", "recall", "youden", "accuracy")
    )
    if check_prevalence(prevalence) is not None:
        objective = at_prevalence(objective, prevalence)
        floors = [Floor(at_prevalence(each, prevalence), bound) for each, bound in floors]
    built_in = prices is not None or not callable(maximize or minimize)
    return Goal(objective, tuple(floors), prices, prevalence, confidence, all(tame) and built_in)


def _check_confidence(confidence: float, floors: list[Floor], prevalence: float | None) -> None:
    if check_level(confidence, "confidence") <= 0.5:
        raise ValueError(f"confidence must be above 0.5, such as 0.95, not {confidence!r}.")
    if not floors:
        raise TypeError("confidence= applies to the limits in subject_to=, and there are none.")
    if prevalence is not None:
        raise TypeError("confidence= can't be combined with prevalence=: it rests on the observed counts.")
    for floor in floors:
        if floor.measure.proportion is None:
            raise ValueError(
                f"confidence= needs limits on shares, such as precision, recall or F1, and "
                f"{floor.measure.name} isn't one."
            )


def _directed(found: CountMeasure, which: MeasureLike, higher: bool) -> CountMeasure:
    if found.higher_is_better == higher:
        return found
    if isinstance(which, str):
        better, keyword = ("low", "minimize") if higher else ("high", "maximize")
        raise ValueError(f"{found.name} is better when it is {better}. Use {keyword}={which!r}.")
    return replace(found, higher_is_better=higher)


def _at_a_threshold(which: MeasureLike, rows: Predictions) -> CountMeasure:
    found = facing(find_measure(which), rows)
    if isinstance(found, CountMeasure) and found.average is None:
        return found
    if isinstance(found, CountMeasure):
        both = lambda counts: Counts(*np.stack([counts, counts.flipped()], axis=-1))  # noqa: E731
        return replace(
            found,
            formula=None,
            proportion=None,
            average=None,
            function=lambda c: found.of_classes(both(c), rows),
        )
    if not isinstance(found, RowMeasure) or found.scored:
        raise ValueError(f"{found.name} is the same at every threshold. Choose by a measure such as 'f1'.")
    if len(rows.sweep.cuts) > _MOST_CALLS:
        raise ValueError(
            f"{found.name} would be called for each of {len(rows.sweep.cuts):,} thresholds, and the limit is "
            f"{_MOST_CALLS:,}. Write it as a function of the counts, such as lambda c: c.tp / c.flagged."
        )
    yes = rows.positive or 0
    truth, decided = np.array([[yes, 1 - yes, yes, 1 - yes], [yes, yes, 1 - yes, 1 - yes]])

    @cache
    def on_rows_like(tp: float, fp: float, fn: float, tn: float) -> float:
        cells = np.array([tp, fp, fn, tn])
        like = Predictions(rows.classes, truth, decided, positive=yes, weights=cells)
        if rows.weights is None:
            like = replace(like, weights=None).take(np.repeat(np.arange(4), np.rint(cells).astype(int)))
        return found.value(like)

    counted = measure(on_rows_like, name=found.name, higher_is_better=found.higher_is_better)
    assert isinstance(counted, CountMeasure)
    return counted
