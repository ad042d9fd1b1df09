"""Choosing and printing threshold values. A row is flagged when `score >= threshold`."""

import math
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import Any

import numpy as np

from nbeval.core.types import Array


def check_threshold(threshold: Any) -> float:
    if isinstance(threshold, str | bytes) or not hasattr(threshold, "__float__"):
        raise TypeError(f"threshold must be a number, not {threshold!r}.")
    if math.isnan(threshold):
        raise ValueError("threshold must be a number, not nan.")
    return float(threshold)


def in_precision_of(scores: Array, thresholds: Any) -> Array:
    """Thresholds rounded as the scores were, so that a float32 score of 0.7 reaches a threshold of 0.7."""
    with np.errstate(over="ignore"):
        return np.asarray(thresholds, dtype=scores.dtype)


def starting_threshold(scores: Array) -> float:
    """0.5 for probabilities, 0 for margins, else the median."""
    low, high = scores.min(), scores.max()
    if low >= 0 and high <= 1:
        return 0.5
    if low < 0 < high:
        return 0.0
    finite = scores[np.isfinite(scores)]
    return float(np.median(finite)) if len(finite) else 0.0


def threshold_behind(scores: Array, flagged: Array) -> float | None:
    """A threshold that flags just the rows that a model did, or None if its decisions are no such cut."""
    usual = starting_threshold(scores)
    if np.array_equal(scores >= in_precision_of(scores, usual), flagged):
        return usual
    below = float(np.where(flagged, -np.inf, scores).max())
    above = float(np.where(flagged, scores, np.inf).min())
    if below >= above:
        return None
    # Stay close to the usual value: a model that breaks ties at 0.5 downwards gets 0.51, not 0.6.
    if below == usual and below + 0.01 < above:
        return below + 0.01
    return roundest_between(below, above, scores.dtype.type)


def short_equivalent(threshold: float, sorted_scores: Array) -> float:
    """A long threshold cut to the few digits that flag the same rows. One that someone typed stays whole."""
    if not math.isfinite(threshold) or float(f"{threshold:.7g}") == threshold:
        return threshold
    cut = sorted_scores.searchsorted(in_precision_of(sorted_scores, threshold))
    for digits in range(3, 17):
        for rounding in ROUND_FLOOR, ROUND_CEILING:
            short = float(Context(digits, rounding).create_decimal(repr(threshold)))
            if sorted_scores.searchsorted(in_precision_of(sorted_scores, short)) == cut:
                return short
    return threshold


def roundest_between(below: float, above: float, precision: type = float) -> float:
    """The number with the fewest digits that is more than `below` and at most `above`.

    >>> roundest_between(0.2961, 0.3012), roundest_between(0.5, 0.5004), roundest_between(1.0, math.inf)
    (0.3, 0.5002, 1.01)
    """
    if below == -math.inf:
        if above == math.inf:
            return 0.0
        if above == -math.inf:
            return above
        below = 0.0 - math.ulp(0) if 0 <= above <= 1 else above - abs(above) / 50
    elif above == math.inf:
        above = below + (abs(below) / 50 or 0.02)
    if below < 0 <= above:
        return 0.0
    middle = below / 2 + above / 2
    for digits in range(17):
        candidate = float(f"{middle:.{digits}e}")
        if below < precision(candidate) <= above:
            return candidate
        candidate = float(f"{above:.{digits}e}")
        if precision(candidate) == above:
            return candidate
    return above
