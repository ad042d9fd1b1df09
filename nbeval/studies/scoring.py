"""From the records of one model to its scores, its estimate and its pooled predictions."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from nbeval.core.counts import Counts, matrix_counts
from nbeval.core.estimate import NO_LIMITS, Estimate, Limits
from nbeval.core.inference.across_splits import corrected_limits, point_632, point_632_plus
from nbeval.core.intervals import check_level
from nbeval.core.measures import MEASURES, CountMeasure, Measure
from nbeval.core.measures.ranking import RankMeasure
from nbeval.core.predictions import Predictions
from nbeval.core.thresholds import threshold_behind
from nbeval.core.types import Array
from nbeval.core.wording import listing, plural
from nbeval.studies.runs import WHOLE, Runs
from nbeval.studies.splits import BOOTSTRAPS

# These are undefined when a class is never predicted. Leaving such folds out would reward that.
_ZERO_IF_NEVER_PREDICTED = ("precision", "npv", "mcc")

_FEW_SPLITS = 6
_POOLED: WeakKeyDictionary[Predictions, dict[int, Predictions]] = WeakKeyDictionary()


def predictions_of(runs: Runs, name: str, train: bool = False) -> list[Predictions | None]:
    """For each split, the predictions for its test rows or training rows, if there are any."""
    return [(record.train if train else record.test) if record else None for record in runs.records(name)]


def split_scores(runs: Runs, name: str, measure: Measure, train: bool = False) -> Array:
    """One value for each split: nan where it is undefined, or the fit failed or is still to come."""
    each = predictions_of(runs, name, train)
    values = np.full(len(each), math.nan)
    found = {index: rows for index, rows in enumerate(each) if rows is not None}
    if found and isinstance(measure, CountMeasure):
        cells = np.array([rows.by_class for rows in found.values()]).swapaxes(0, 1)
        values[list(found)] = measure.of_classes(Counts(*cells), next(iter(found.values())))
        return values
    key, built_in = (measure.name, train), MEASURES.get(measure.name) is measure
    for index, rows in found.items():
        known = runs.done[name, index].scores if built_in else {}
        if key not in known:
            known[key] = measure.value(rows)
        values[index] = known[key]
    return values


def scores_to_average(runs: Runs, name: str, measure: Measure, values: Array | None = None) -> Array:
    """`split_scores` for a mean, a ranking or a test: a class that is there but never predicted scores 0."""
    values = split_scores(runs, name, measure) if values is None else values.copy()
    if measure.name in _ZERO_IF_NEVER_PREDICTED:
        each = predictions_of(runs, name)
        for index in np.flatnonzero(np.isnan(values)):
            if (rows := each[index]) is not None and np.count_nonzero(rows.by_class.positives) > 1:
                values[index] = 0
    return values


def pool(each: Sequence[Predictions | None], first_only: bool = False) -> Predictions:
    """Test sets as one. The predictions for a row that was tested several times share its weight.

    With `first_only`, such a row keeps just its first prediction.
    """
    parts = [rows for rows in each if rows is not None]
    if not parts:
        raise ValueError("No fit has given predictions, so there is nothing to pool.")
    positions = np.concatenate([part.positions for part in parts])
    order = np.unique(positions, return_index=True)[1] if first_only else np.argsort(positions, kind="stable")
    joined: dict[str, Any] = {}
    for field in "truth", "labels", "scores", "weights", "groups", "rows":
        columns = [getattr(part, field) for part in parts]
        joined[field] = None if any(c is None for c in columns) else np.concatenate(columns)[order]
    rows = replace(parts[0], **joined, _sorted={})
    if rows.scores is None:
        rows = replace(rows, scored=None, threshold=None)
    elif len({part.threshold for part in parts}) > 1:
        rows = replace(
            rows, threshold=threshold_behind(rows.scores, np.equal(joined["labels"], rows.scored or 0))
        )
    unit = np.cumsum(np.diff(rows.positions, prepend=rows.positions[0]) > 0)
    if unit[-1] + 1 == len(rows):
        return rows
    # As a group, the predictions for a row are resampled together, so the row counts once in an interval.
    weights = (1 if rows.weights is None else rows.weights) / np.bincount(unit)[unit]
    return replace(rows, weights=weights, groups=unit if rows.groups is None else rows.groups, repeated=True)


def _each_row_once(tested: list[Predictions]) -> Predictions:
    """A model's splits so far, pooled once for all measures, which then share their resamples too."""
    known = _POOLED.setdefault(tested[0], {})
    if len(tested) not in known:
        known.clear()
        known[len(tested)] = pool(tested, first_only=True)
    return known[len(tested)]


def estimate(
    runs: Runs,
    name: str,
    measure: Measure,
    level: float = 0.95,
    method: str | None = None,
    scores: Array | None = None,
) -> Estimate:
    """A model's mean over the splits, with its interval. `scores` saves working out `split_scores` again."""
    check_level(level)
    splits, each = runs.splits, predictions_of(runs, name)
    tested = [rows for rows in each if rows is not None]
    notes = _missing_fits(runs, name)
    if not tested:
        return Estimate(measure.name, math.nan, reason="; ".join(notes) or "no test row has any weight")
    if splits.single_rows and isinstance(measure, RankMeasure):
        reason = "one test row has no ranking. .pooled() ranks the rows of all folds, but too pessimistically"
        return Estimate(measure.name, math.nan, reason=reason)
    if (splits.single_rows or len(tested) == 1) and not splits.bootstrap:
        found = measure.estimate(tested[0] if len(tested) == 1 else pool(tested), level, method)
        found.note = "; ".join(filter(None, [*notes, found.note])) or None
        return found
    allowed = ["out_of_bag", ".632", ".632+"] if splits.bootstrap else ["corrected_t"]
    method = BOOTSTRAPS.get(method or "", method) or splits.bootstrap or allowed[0]
    if method not in allowed:
        raise ValueError(f"method={method!r} doesn't fit {splits.title}. Use {listing(allowed)}.")

    scores = split_scores(runs, name, measure) if scores is None else scores
    values = scores_to_average(runs, name, measure, scores)
    undefined = [rows for rows, v in zip(each, values, strict=True) if rows is not None and math.isnan(v)]
    if len(undefined) == len(tested):
        return Estimate(measure.name, math.nan, reason=measure.reason(tested[0]))
    noun = splits.noun.lower()
    if undefined:
        notes.append(f"{plural(len(undefined), noun)} left out, where {measure.reason(undefined[0])}")
    if zeros := int(np.isnan(scores).sum() - np.isnan(values).sum()):
        notes.append(f"counted as 0 in {plural(zeros, noun)} where a class is never predicted")
    values = values[~np.isnan(values)]
    mean = float(values.mean())
    value = float(blend(runs, name, measure, method, np.array(mean)))
    if math.isnan(value):
        return Estimate(measure.name, value, reason="it needs a score on all rows. Use method='out_of_bag'")

    def limits() -> Limits:
        low, high = (limit + value - mean for limit in corrected_limits(values, splits.ratio, level))
        # Splits that agree exactly, or that share a handful of cases, vary less than new data would.
        doubtful = np.ptp(values) <= 1e-12 or runs.sample.few_cases
        if doubtful or (isinstance(measure, CountMeasure) and len(values) <= _FEW_SPLITS):
            on_rows = measure.estimate(_each_row_once(tested), level)
            # A few splits also tie by luck, as counts are whole numbers: five folds with one error each.
            if doubtful or high - low < (on_rows.high - on_rows.low) / 2:
                low, high = float(np.fmin(low, on_rows.low)), float(np.fmax(high, on_rows.high))
        if low == high:
            return NO_LIMITS  # such as the precision of a class that is never predicted
        top = math.inf if measure.name == "brier" else measure.bounds[1]  # it reaches 2 with many classes
        return max(min(low, value), measure.bounds[0]), min(max(high, value), top)

    note = "; ".join(filter(None, [*notes, measure.note(tested[0])])) or None
    return Estimate(measure.name, value, limits, method, level, note=note)


def blend(runs: Runs, name: str, measure: Measure, method: str | None, means: Array) -> Array:
    """Means over splits as the .632 or .632+ estimate. Any other method leaves them as they are."""
    if method not in (".632", ".632+"):
        return means
    whole = runs.done.get((name, WHOLE))
    if whole is None or whole.test is None:
        return means * math.nan
    apparent, sign = measure.value(whole.test), -1 if measure.higher_is_better else 1
    if method == ".632":
        return point_632(apparent, means)
    return sign * point_632_plus(sign * apparent, sign * means, sign * _uninformed(whole.test, measure))


def _uninformed(rows: Predictions, measure: Measure) -> float:
    """The measure's value if these predictions had nothing to do with the truth."""
    if isinstance(measure, CountMeasure):
        matrix = np.outer(rows.matrix.sum(axis=1), rows.matrix.sum(axis=0) / rows.matrix.sum())
        return float(measure.of_classes(matrix_counts(matrix), rows))
    if measure.name == "roc_auc":
        return 0.5
    truths, outputs = np.random.default_rng(0).integers(len(rows), size=(2, 40_000))
    weights = None if rows.weights is None else rows.weights[truths] * rows.weights[outputs]
    return measure.value(replace(rows.take(outputs), truth=rows.truth[truths], weights=weights))


def _missing_fits(runs: Runs, name: str) -> list[str]:
    records = runs.records(name)
    errors = [record.cause for record in records if record and record.error]
    notes = [f"partial: {sum(map(bool, records)):,} of {len(records):,} fits done"] if None in records else []
    if errors:
        notes.append(f"{len(errors):,} of {len(records):,} fits failed ({errors[0].splitlines()[0]})")
    return notes
