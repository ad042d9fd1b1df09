"""The front door for comparing models."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from nbeval.core.inference.paired import pair_test
from nbeval.core.inference.pairing import check_paired, check_same_index
from nbeval.core.inference.standings import Standings
from nbeval.core.intervals import check_level
from nbeval.core.limits import MAX_MODELS
from nbeval.core.measures import Measure, MeasureLike, facing, find_measure
from nbeval.core.predictions import Predictions
from nbeval.core.wording import listing, plural
from nbeval.results.comparison import Comparison
from nbeval.results.cross_validation import CrossValidation
from nbeval.results.learner_comparison import LearnerComparison
from nbeval.results.report import Report
from nbeval.studies.comparing import Contest
from nbeval.studies.robustness import scores_under_noise
from nbeval.studies.runs import Runs


def compare(
    results: Any,
    *more: Any,
    metric: MeasureLike | None = None,
    average: str | None = None,
    level: float = 0.95,
    test: str | None = None,
    robustness: bool = False,
    **parameters: Any,
) -> Comparison:
    """Whether one model is really better, by the paired test that is valid for these results.

    Args:
        results: Reports on one test set as `{name: report}`, or a cross-validation of several models, or
            `{name: cross-validation}` on the same splits. Results without names can be listed one by one.
        metric: Any measure. By default the ROC AUC where there are two classes and scores, else accuracy.
        average: As in `Report.metric`, as are any further keywords, such as `beta=`.
        level: That of the intervals. Models are told apart when p is below 1 - level.
        test: Another valid test: "bootstrap" or the textbook "delong" on one test set, and "5x2cv_t" or
            "5x2cv_f" on 5 repeats of 2 folds.
        robustness: Whether to fit a cross-validation's models again, and score them on noisy inputs.

    >>> import nbeval
    >>> y = [0, 1] * 20
    >>> a, b = nbeval.evaluate(y, y), nbeval.evaluate(y, [0, 1, 0, 0] * 10)
    >>> comparison = compare({"a": a, "b": b}, metric="accuracy")
    >>> comparison.winner, comparison.difference.value, comparison.test
    ('a', 0.25, 'exact McNemar')
    """
    if more and metric is None and (isinstance(more[-1], str | Measure) or callable(more[-1])):
        metric, more = more[-1], more[:-1]
    named = _by_name([results, *more] if more else results)
    check_level(level)
    check_same_index({name: each._data for name, each in named.items()})
    data = next((each._data for each in named.values() if each._data is not None), None)

    def measure_for(tests: Iterable[Predictions | None]) -> Measure:
        known = [rows for rows in tests if rows is not None]
        scored = all(rows.binary and rows.scores is not None for rows in known)
        scored = scored and any(
            np.ptp(rows.truth) for rows in known
        )  # an AUC needs both classes in a test set
        found = find_measure(metric or ("roc_auc" if scored else "accuracy"), average, **parameters)
        return facing(found, known[0]) if known else found

    if all(isinstance(each, CrossValidation) for each in named.values()):
        entrants = _entrants(named)
        contest = Contest(
            entrants, measure_for(r.test for runs in entrants.values() for r in runs.done.values())
        )
        standings = contest.standings(level, test)
        under_noise = {
            name: scores_under_noise(runs, contest.measure, level)
            for name, runs in entrants.items()
            if robustness
        }
        # These may open with a model's name, whose case must stay.
        notes = _merged({name: each.notes for name, each in named.items()}, as_written=True)
        notes += _merged({name: [each.note] for name, each in standings.estimates.items()})
        if left_out := int((~contest.used).sum()):
            notes.append(f"Left out, since a model has no score there: {plural(left_out, 'split')}.")
        notes += [
            f"{name} under noise: {each[-1].note}." for name, each in under_noise.items() if each[-1].note
        ]
        return LearnerComparison(standings, contest, under_noise, data, notes)
    if robustness:
        raise ValueError("robustness=True needs models to run again. Compare a cross_validate result.")
    models = {name: report._rows for name, report in named.items()}
    _check_count(models)
    check_paired(models)
    measure = measure_for(models.values())
    tester = pair_test(models, measure, level, test)
    estimates = {name: measure.estimate(rows, level) for name, rows in models.items()}
    notes = _merged({name: [*report._row_notes(), estimates[name].note] for name, report in named.items()})
    return Comparison(Standings.of(measure, level, estimates, tester), models, data, notes)


def _by_name(results: Any) -> dict[str, Any]:
    if not isinstance(results, Mapping):
        listed = results if isinstance(results, list | tuple) else [results]
        results = {f"model {number}": each for number, each in enumerate(listed, start=1)}
        own = [each.models[0] for each in listed if isinstance(each, CrossValidation)]
        results = dict(zip(own, listed, strict=True)) if len(set(own)) == len(listed) else results
    named = {str(name): each for name, each in results.items()}
    if len(named) < len(results):
        raise ValueError("results has two names that read the same. Give each model its own.")
    if not any(all(isinstance(each, kind) for each in named.values()) for kind in (Report, CrossValidation)):
        found = listing(sorted({type(each).__name__ for each in named.values()}), quote=False)
        raise TypeError(
            f"results must be all Reports or all cross-validations, not {found}. Make them with "
            "nbeval.evaluate, evaluate_model or cross_validate. For a table of scores, use nbeval.rank."
        )
    return named


def _entrants(named: Mapping[str, CrossValidation]) -> dict[str, Runs]:
    """Each model's own runs. Models keep their own names, unless they would clash."""
    entrants = {}
    for key, cv in named.items():
        for own in cv.models:
            name = own if len(named) == 1 else key if len(cv.models) == 1 else f"{key}: {own}"
            entrants[name] = cv._runs.only(own)
    _check_count(entrants)
    return entrants


def _check_count(models: Mapping[str, Any]) -> None:
    if not 2 <= len(models) <= MAX_MODELS:
        raise ValueError(
            f"compare takes from 2 to {MAX_MODELS} models, but results has {len(models):,}. Pass "
            "{name: report}, or cross-validate {name: model}. For a grid of settings, use nbeval.select."
        )


def _merged(notes: Mapping[str, Iterable[str | None]], as_written: bool = False) -> list[str]:
    """Each note once, with the names of its models unless it is about all of them."""
    owners: dict[str, list[str]] = {}
    for name, own in notes.items():
        for note in filter(None, own):
            owners.setdefault(note.removesuffix(".") + ".", []).append(name)
    return [
        (note if as_written else note[0].upper() + note[1:])
        if len(names) == len(notes)
        else f"{listing(names, quote=False)}: {note}"
        for note, names in owners.items()
    ]
