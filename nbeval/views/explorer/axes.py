"""The three ways to lay scores out from left to right. Each places a threshold between 0 and 1."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nbeval.core.sweep import Sweep
from nbeval.core.thresholds import roundest_between
from nbeval.core.types import Array
from nbeval.core.wording import threshold_text

_BINS = 50


@dataclass(frozen=True, eq=False)
class ScoreAxis:
    place: Callable[[Array], Array]
    ticks: list[tuple[float, str]]
    edges: Array
    """The thresholds between the bins of a histogram."""
    stops: list[float]
    """Round thresholds for a drag to rest on."""


def score_axes(sweep: Sweep, thresholds: Array, probabilities: bool) -> dict[str, ScoreAxis]:
    axes = {"linear": _linear(sweep, probabilities)}
    if probabilities and (logit := _logit(sweep)):
        axes["logit"] = logit
    return axes | {"rank": _rank(sweep, thresholds)}


def best_axis(sweep: Sweep, axes: dict[str, ScoreAxis]) -> str:
    """The plainest axis that doesn't pack nearly the whole curve into two bins."""
    if len(np.unique(sweep.scores[:: len(sweep) // 1000 + 1])) <= 12:
        return "linear"
    for name, axis in axes.items():
        cuts = np.concatenate([[0], sweep.cut_at(axis.edges), [len(sweep)]])
        if np.sort(np.diff(_progress(sweep, cuts)))[-2:].sum() < 0.88:
            return name
    return "rank"


def _progress(sweep: Sweep, cuts: Array) -> Array:
    """How far along the ROC curve cuts are. Both classes count alike, however rare one is."""
    totals = sweep.below(len(sweep))
    return np.mean(
        [below / total for below, total in zip(sweep.below(cuts), totals, strict=True) if total], axis=0
    )


def _within(sweep: Sweep, low: float, high: float) -> tuple[float, float] | None:
    """The least and greatest scores that lie strictly between two values."""
    first, last = sweep.scores.searchsorted(low, side="right"), sweep.scores.searchsorted(high) - 1
    return (float(sweep.scores[first]), float(sweep.scores[last])) if first <= last else None


def _short(value: float) -> str:
    return threshold_text(value, pad=False)


def _linear(sweep: Sweep, probabilities: bool) -> ScoreAxis:
    low, high = (0.0, 1.0) if probabilities else _within(sweep, -math.inf, math.inf) or (-1.0, 1.0)
    if not probabilities:
        spare = (high / 50 - low / 50) or abs(low) / 10 or 1
        low, high = max(low - spare, -1e307), min(high + spare, 1e307)

    def place(thresholds: Array) -> Array:
        return (np.clip(thresholds, low, high) - low) / (high - low)

    ticks = [0, 0.25, 0.5, 0.75, 1] if probabilities else _round_numbers(low, high, 7)
    placed = [(float(place(np.array(tick))), _short(tick)) for tick in ticks]
    edges = low + (high - low) * np.arange(1, _BINS) / _BINS
    return ScoreAxis(place, placed, edges, _round_numbers(low, high, 200))


def _round_numbers(low: float, high: float, most: int) -> list[float]:
    power = math.floor(math.log10((high - low) / most))
    digit = next(digit for digit in (1, 2, 5, 10) if (high - low) / (digit * 10.0**power) <= most + 1e-9)
    step = digit * 10.0**power
    return [
        float(f"{index * digit}e{power}")
        for index in range(math.ceil(low / step), math.floor(high / step) + 1)
    ]


def _logit(sweep: Sweep) -> ScoreAxis | None:
    inside = _within(sweep, 0, 1)
    if inside is None:
        return None
    low, high = (math.log(score) - math.log1p(-score) for score in inside)
    spare = (high - low) / 40 or 1  # room at each end for scores of exactly 0 and 1
    low, high = low - spare, high + spare

    def place(thresholds: Array) -> Array:
        shares = np.clip(np.asarray(thresholds, dtype=float), 0, 1)
        with np.errstate(divide="ignore"):
            return np.clip((np.log(shares) - np.log1p(-shares) - low) / (high - low), 0, 1)

    grid = np.exp(-np.logaddexp(0, -np.linspace(low, high, 2 * _BINS + 1)))
    stops = [roundest_between(below, above) for below, above in pairwise(np.unique(grid).tolist())]
    powers = [0.5, *(float(f"1e-{k}") for k in range(1, 320)), *(float("0." + "9" * k) for k in range(1, 16))]
    ticks: list[tuple[float, str]] = []
    for candidates in powers, stops:
        for tick, at in zip(candidates, place(np.array(candidates)).tolist(), strict=True):
            if 0.02 < at < 0.98 and all(abs(at - other) > 0.12 for other, _ in ticks):
                ticks.append((at, _short(tick)))
        if len(ticks) > 1:
            break
    return ScoreAxis(place, sorted(ticks), grid[2:-1:2], stops)


def _rank(sweep: Sweep, thresholds: Array) -> ScoreAxis:
    def place(thresholds: Array) -> Array:
        return _progress(sweep, sweep.cut_at(thresholds))

    places = place(thresholds)

    def near(shares: Array) -> Array:
        return np.unique(np.abs(places - shares[:, None]).argmin(axis=1))

    ticks = [(float(places[i]), _short(float(thresholds[i]))) for i in near(np.linspace(0.1, 0.9, 5))]
    return ScoreAxis(place, ticks, thresholds[near(np.arange(1, _BINS) / _BINS)], [])
