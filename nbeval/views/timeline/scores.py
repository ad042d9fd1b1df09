"""The timeline's scores: one chart, and for each measure the values that fill it."""

import math
from typing import Any, NamedTuple

import numpy as np

from nbeval.core.counts import Counts
from nbeval.core.estimate import NO_LIMITS, Estimate, Limits
from nbeval.core.formulas import Formula
from nbeval.core.inference.across_splits import running_mean
from nbeval.core.measures import CountMeasure, Measure
from nbeval.core.types import Array
from nbeval.core.wording import number, plural, shorten
from nbeval.studies import scoring
from nbeval.studies.runs import Runs
from nbeval.views.chart import Axis, Chart, Dot, Line, Mark, Rule, Text, series_color
from nbeval.views.text import Phrase, Slot, Span, When, interval
from nbeval.views.timeline.lanes import Lanes, up_to_step

_STOP, _LEFT, _RIGHT = Formula("stop"), Formula("left"), Formula("right")
_MOST_RESAMPLED = 20_000


class Scores(NamedTuple):
    """What changes with the measure. The names of values end in the model's place on the chart."""

    name: str
    title: str
    sentence: Phrase
    footer: str
    values: dict[str, Any]
    by_lane: dict[str, Array]
    by_stop: dict[str, Array]


def score_chart(lanes: Lanes, models: list[str], trained: bool) -> Chart:
    """Its x axis runs from the value `left` to the value `right`."""
    marks: list[Mark] = [lanes.highlight(_LEFT, _RIGHT)]
    baseline = Formula("baseline")
    marks.append(Rule(baseline, baseline, 0, lanes.height, color="muted", dash=True))
    marks.append(
        Text(baseline, lanes.height, ["baseline"], anchor="start", dx=4, dy=-4, size=10, color="muted")
    )
    size = 1.8 if lanes.pitch < 3 else 2.4 if lanes.dense else min(4, lanes.pitch / lanes.models / 2.2)
    for place, name in enumerate(models):
        color, y = series_color(place), up_to_step(lanes.middle(place))
        test, train = Formula(f"test{place}"), Formula(f"train{place}")
        if trained and not lanes.dense:
            marks.append(Rule(test, train, y, y, color=color, opacity=0.4))
        marks += [Dot(train + Formula("ringed"), y, size=max(size, 2.4), hollow=True, color=color)] * trained
        marks.append(Dot(test, y, size=size, color=color))
        if len(lanes) > 10:
            along = up_to_step(lanes.middle(place, _STOP), _STOP)
            for key, width in ("low", 1), ("high", 1), ("mean", 2):
                marks.append(Line(Formula(f"{key}{place}"), along, width=width, dash=width == 1, color=color))
        for key, words, sign in ("failed", "✕ failed", "✕"), ("undefined", "undefined", "?"):
            lane = Formula(f"{key}{place}")
            at, text = up_to_step(lanes.middle(place, lane), lane), sign if lanes.dense else words
            marks.append(Text(None, at, [text], anchor="start", size=11, color=color))

        mean, low, high = (Formula(f"{key}{place}_now") for key in ("mean", "low", "high"))
        level = lanes.bottom + 30 * (place + 1)
        label: Phrase = [f"{shorten(name, 18)} ", Slot(mean)]
        marks += [
            Rule(low, high, level, level, width=3, color=color),
            Rule(mean, mean, level - 5, level + 5, width=3, color=color),
            Text(Formula(f"label{place}"), level - 13, [label], bold=True, color=color),
        ]
    return Chart(
        Axis(),
        lanes.axis(),
        marks,
        name="scores",
        title=Slot(Formula("title"), "text"),
        note=["○ train  " * trained + "● test", When(Formula("banded"), "  ━ mean, 95% interval")],
        description="The score of each split, and the mean so far with its interval",
        height=lanes.height,
        min_width=270,
    )


def measure_scores(lanes: Lanes, models: list[str], measure: Measure, opening: bool) -> Scores:
    runs, sample = lanes.runs, lanes.runs.sample
    # Resampling many rows, for each measure of the menu or after each fit, would hold up the view.
    hurried = len(sample) > _MOST_RESAMPLED and (runs.running or not opening)
    resamples = hurried and sample.few_cases
    by_lane: dict[str, Array] = {}
    by_stop: dict[str, Array] = {}
    values: dict[str, Any] = {"title": measure.title}
    found: dict[str, tuple[Estimate, Limits]] = {}
    extent: list[Any] = []
    for place, name in enumerate(models):
        test, train = (scoring.split_scores(runs, name, measure, side) for side in (False, True))
        estimate = scoring.estimate(runs, name, measure, scores=test)
        slow = hurried and (estimate.method == "bootstrap" or resamples or _all_alike(test))
        found[name] = estimate, NO_LIMITS if slow else estimate.interval
        records = [runs.done.get((name, split)) for split in lanes.splits.tolist()]
        fitted = np.array([record is not None and not record.error for record in records])
        mean, reach = (each[lanes.splits[lanes.stops]] for each in _running(runs, name, measure, test))
        running = np.array([mean, mean - reach, mean + reach])
        last = int(np.flatnonzero(fitted).max(initial=0))
        running[:, lanes.stops >= last] = np.array([[estimate.value, *found[name][1]]]).T
        by_stop |= {f"{key}{place}": line for key, line in zip(("mean", "low", "high"), running, strict=True)}
        by_lane |= {f"test{place}": test[lanes.splits], f"train{place}": train[lanes.splits]}
        undefined = fitted & np.isnan(test[lanes.splits]) & (not runs.splits.single_rows)
        values[f"undefined{place}"] = np.flatnonzero(undefined)
        # After two or three folds the interval is so wide that it would squeeze the dots together.
        settled = not runs.running or fitted.sum() > 3
        extent += [test, train, [estimate.value], found[name][1] if settled else []]

    left, right = _domain(np.concatenate(extent), measure)
    for place, (estimate, _) in enumerate(found.values()):
        values[f"label{place}"] = np.clip(estimate.value, 0.7 * left + 0.3 * right, 0.3 * left + 0.7 * right)
    baseline = _baseline(runs, measure)
    values |= {"left": left, "right": right, "baseline": baseline if left <= baseline <= right else math.nan}
    values["banded"] = int(any(limits[0] == limits[0] for _, limits in found.values()))
    return Scores(
        measure.name,
        measure.title,
        _sentence(runs, measure, found),
        _footer(runs, found),
        values,
        {key: each.astype(np.float32) for key, each in by_lane.items()},
        {key: each.astype(np.float32) for key, each in by_stop.items()},
    )


def _all_alike(scores: Array) -> bool:
    defined = scores[~np.isnan(scores)]
    return len(defined) > 1 and bool(np.ptp(defined) <= 1e-12)


def _running(runs: Runs, name: str, measure: Measure, scores: Array) -> tuple[Array, Array]:
    """The estimate after each split, and how far its interval reaches."""
    mean, reach = running_mean(scoring.scores_to_average(runs, name, measure, scores), runs.splits.ratio)
    each = scoring.predictions_of(runs, name)
    first = next(filter(None, each), None)
    if runs.splits.single_rows and isinstance(measure, CountMeasure) and first:
        nothing = np.zeros((4, len(first.classes)))
        cells = np.cumsum([rows.by_class if rows else nothing for rows in each], axis=0)
        pooled = measure.of_classes(Counts(*cells.swapaxes(0, 1)), first)
        return pooled, np.where(np.isclose(pooled, mean), reach, np.nan)
    return scoring.blend(runs, name, measure, runs.splits.bootstrap, mean), reach


def _domain(values: Array, measure: Measure) -> tuple[float, float]:
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.5, 1.0)
    spare = (high - low) * 0.05 or 0.05
    return max(low - spare, measure.bounds[0]), min(high + spare, max(measure.bounds[1], high))


def _baseline(runs: Runs, measure: Measure) -> float:
    """What always saying the most common class would score, where that is a useful mark."""
    sample = runs.sample
    sizes = (
        np.bincount(sample.truth, sample.weights, len(sample.classes)) if measure.name == "accuracy" else None
    )
    if sizes is None:
        return 0.5 if measure.name == "roc_auc" else math.nan
    share = (sizes.max() if sample.positive is None else sizes[sample.positive]) / sizes.sum()
    return share if sample.positive is None else max(share, 1 - share)


def _sentence(runs: Runs, measure: Measure, found: dict[str, tuple[Estimate, Limits]]) -> Phrase:
    defined = {name: pair for name, pair in found.items() if not pair[0].reason}
    if not defined:
        reason = next(iter(found.values()))[0].reason
        return "Fitting…" if runs.running else f"{measure.title} is undefined: {reason}."
    sign = 1 if measure.higher_is_better else -1
    best = max(defined, key=lambda name: sign * defined[name][0].value)
    estimate, limits = defined[best]
    name = Span(shorten(best, 40), color=series_color(list(found).index(best)))
    value: Phrase = [Span(number(estimate.value)), f" ({interval(*limits)})" if interval(*limits) else ""]
    title = measure.title if measure.title[:2].isupper() else measure.title[0].lower() + measure.title[1:]
    splits, so_far = runs.splits, " so far" * runs.partial
    kind = {None: "mean ", "out_of_bag": "out-of-bag "}.get(splits.bootstrap, f"{splits.bootstrap} ")
    kind = "" if len(splits) == 1 or splits.single_rows else kind
    if len(runs.names) == 1:
        return ["The ", f"{kind}{title} of ", name, f"{so_far} is ", value, "."]
    advice = "." if runs.partial else ". Use nbeval.compare to see if a lead is real."
    tied = sum(pair[0].value == estimate.value for pair in defined.values()) > 1
    return [name, f" {'shares' if tied else 'has'} the best {kind}{title}{so_far}: ", value, advice]


def _footer(runs: Runs, found: dict[str, tuple[Estimate, Limits]]) -> str:
    notes = [
        f"{shorten(name, 40)}: {shorten(note, 200)}."
        for name, (estimate, _) in found.items()
        if (note := estimate.reason or estimate.note) and not runs.partial
    ]
    if len(found) < len(runs.names):
        notes.append(f"The best {len(found)} of {plural(len(runs.names), 'model')} are drawn.")
    if any(estimate.method == "corrected_t" for estimate, _ in found.values()):
        notes.append("Intervals allow for the overlap of training sets.")
    return " ".join(notes)
