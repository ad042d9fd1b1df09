"""Tests of models on one test set. They pair the rows, so what is hard for every model cancels out."""

import math
from collections.abc import Callable, Mapping
from functools import cache
from statistics import NormalDist
from typing import TypeAlias

import numpy as np

from nbeval.core.bootstrap import Draws, Resampler
from nbeval.core.curves import placements
from nbeval.core.estimate import NO_LIMITS, Estimate
from nbeval.core.inference.significance import Significance, mcnemar
from nbeval.core.inference.split_tests import t_test
from nbeval.core.measures import CountMeasure, Measure
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import listing

PairTest: TypeAlias = Callable[[str, str], Significance]
"""Tests one named model against another."""

# With fewer rows than this in a class, DeLong's variance is too unsure to be taken as known.
_ENOUGH_ROWS = 30
# Beyond this share of the resamples, too few are left to count.
_COUNTABLE = 0.01


def pair_test(
    models: Mapping[str, Predictions], measure: Measure, level: float = 0.95, test: str | None = None
) -> PairTest:
    """The test that is valid for this measure on these rows. It does each model's share of the work once."""
    rows = next(iter(models.values()))
    value = cache(lambda name: measure.value(models[name]))
    valid = ["bootstrap"]
    if rows.groups is None and "delong" in measure.formula_methods(rows):
        valid[:0] = ["delong_small_sample", "delong"]
    elif rows.groups is None and not rows.weighted and _counts_right_rows(measure):
        valid.insert(0, "mcnemar")
    if test not in (None, *valid):
        raise ValueError(
            f"test={test!r} is not valid for {measure.name} on these rows. Use {listing(valid)}."
        )
    test = test or valid[0]
    for name, each in models.items():
        if test.startswith("delong") and each.scores is not None:
            undefined = not 0 < np.count_nonzero(each.ordered_sweep.hits) < len(each)
        else:
            undefined = math.isnan(value(name))
        if undefined:
            raise undefined_for(name, measure, measure.reason(each))
    if test == "mcnemar":

        def on_disagreements(a: str, b: str) -> Significance:
            _, ahead, behind, _ = who_is_right(models[a], models[b])
            if not measure.higher_is_better:
                ahead, behind = behind, ahead
            return mcnemar(ahead, behind, len(rows), level)

        return on_disagreements
    if test == "bootstrap":
        draws = cache(lambda name: measure.draws(models[name], Resampler(models[name], paired=True)))
        resampler = Resampler(rows, paired=True)
        return lambda a, b: bootstrap_test(
            differences(draws(a), draws(b), measure.graded), value(a) - value(b), resampler, level
        )
    placed = cache(lambda name: row_placements(models[name]))
    return lambda a, b: delong_test(placed(a), placed(b), rows, level, textbook=test == "delong")


def _counts_right_rows(measure: Measure) -> bool:
    built_in = isinstance(measure, CountMeasure) and measure.overall is not None
    return built_in and measure.name in ("accuracy", "error_rate")


def undefined_for(name: str, measure: Measure, reason: str | None) -> ValueError:
    return ValueError(f"{measure.name} is undefined for {name!r}: {reason}. Choose another metric=.")


def who_is_right(a: Predictions, b: Predictions) -> list[int]:
    """How many rows both get right, only `a`, only `b`, and neither."""
    first, second = a.decisions == a.truth, b.decisions == b.truth
    both, by_a, by_b = (int(np.count_nonzero(right)) for right in (first & second, first, second))
    return [both, by_a - both, by_b - both, len(a) - by_a - by_b + both]


def row_placements(rows: Predictions) -> Array:
    """For each row, the share of the other class that it is rightly ordered with. The AUC is their mean."""
    sweep = rows.ordered_sweep
    cuts = sweep.turns()
    lengths = np.diff(cuts)
    of_hits, of_others = (np.repeat(each, lengths) for each in placements(sweep, cuts))
    placed = np.empty(len(rows))
    placed[sweep.order] = np.where(sweep.hits, of_hits, of_others)
    return placed


def delong_test(a: Array, b: Array, rows: Predictions, level: float, textbook: bool) -> Significance:
    """DeLong's test, from each row's placement by either model.

    Where a class is small or the gaps between placements never vary, each class gains half a row that could
    lie anywhere, and the statistic is read against t with Welch's degrees of freedom.
    """
    gaps, (sizes, squares) = a - b, np.zeros((2, 2))
    for index, member in enumerate((rows.truth == 0, rows.truth == 1)):
        own = gaps.compress(member)
        shares = None if rows.weights is None else rows.weights.compress(member)
        difference = float(np.average(own, weights=shares))
        own -= difference
        sizes[index] = len(own)
        if shares is not None:
            sizes[index] = round(shares.sum() ** 2 / (shares @ shares), 9)
            own *= shares * (sizes[index] / shares.sum())
        squares[index] = own @ own
    difference = round(difference, 15) + 0.0
    if sizes.min() <= 1:
        return untestable("paired DeLong", difference, level, "a class has only one row")
    if textbook or (sizes.min() >= _ENOUGH_ROWS and squares.sum() > 1e-20):
        error = math.sqrt((squares / sizes / (sizes - 1)).sum())
        return t_test("paired DeLong", "delong", difference, error, math.inf, level)
    spare = 0.5 * _unshared(a, b) / 6  # the gap between independent uniform placements has variance 1/6
    parts = (squares + spare) / sizes / (sizes - 1)
    df = float(parts.sum() ** 2 / (parts**2 / (sizes - 1)).sum())
    error = math.sqrt(parts.sum())
    return t_test("paired DeLong (small-sample)", "delong_small_sample", difference, error, df, level)


def differences(a: Draws, b: Draws, graded: bool) -> Draws:
    """One model's draws minus another's. The spare rows go against the one as they go for the other.

    A decision can only be right or wrong, but scores that agree closely on every row seen are unlikely to be
    at opposite ends on the next. So for a `graded` measure the spare rows count as far as the models differ.
    """
    with np.errstate(invalid="ignore"):
        plain, worse, better = a.plain - b.plain, a.worse - b.better, a.better - b.worse
    known = np.isfinite(plain)
    if not graded or not known.any():
        return Draws(plain, worse, better)
    scale = math.sqrt(_unshared(a.plain[known], b.plain[known]))
    return Draws(plain, plain + scale * (worse - plain), plain + scale * (better - plain))


def _unshared(a: Array, b: Array) -> float:
    """The share of two models' variance that doesn't cancel. All of it, where there is none to go by."""
    left = float(np.var(a - b))
    return min(1, left / float(a.var() + b.var())) if left > 1e-20 else 1


def bootstrap_test(draws: Draws, difference: float, resampler: Resampler, level: float) -> Significance:
    """The percentile interval of a difference, and the level at which that interval would just reach zero."""
    name = "paired bootstrap" if resampler.rows.groups is None else "paired bootstrap of groups"
    if resampler.units < 2:
        return untestable(name, difference, level, "there is only one row or group")
    defined = [values[np.isfinite(values)] for values in draws]
    beyond = max((_share_past_zero(np.sign(difference) * each) for each in defined if len(each)), default=1)
    limits = resampler.limits(lambda _: draws, difference, level)
    estimate = Estimate("difference", difference, limits, "bootstrap", level)
    return Significance(name, resampler.p_value(beyond), difference=estimate)


def _share_past_zero(values: Array) -> float:
    """The share of draws at or below zero. Far out, a normal tail continues what can't be counted."""
    share = float(np.mean(values <= 1e-12))
    if share >= _COUNTABLE:
        return share
    edge, middle = np.quantile(values, [_COUNTABLE, 0.5])
    if middle <= edge:
        return 1 / len(values)
    return NormalDist().cdf(NormalDist().inv_cdf(_COUNTABLE) * middle / (middle - edge))


def untestable(name: str, difference: float, level: float, why: str) -> Significance:
    return Significance(
        name, math.nan, difference=Estimate("difference", difference, NO_LIMITS, "none", level, why, why)
    )
