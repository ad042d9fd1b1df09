"""How each slice fares, and which truly lag. `js/src/views/explorer/judge.ts` is the twin of `judge`."""

from typing import NamedTuple

import numpy as np

from nbeval.core.counts import Counts
from nbeval.core.decisions.slicing import Slicing
from nbeval.core.formulas import divide
from nbeval.core.intervals import effective_size, wilson, z_score
from nbeval.core.measures import MEASURES, CountMeasure, Measure
from nbeval.core.predictions import Predictions
from nbeval.core.thresholds import in_precision_of
from nbeval.core.types import Array


class Standing(NamedTuple):
    """One entry for each slice, and `order`, which lists the slices worst first."""

    value: Array
    low: Array
    high: Array
    lags: Array
    order: Array


def slice_counts(rows: Predictions, slicing: Slicing, side: int | None) -> tuple[Counts, Counts]:
    """Each slice's counts for the class `side`, and its sums of squares. Without a side, TP is "right"."""
    if side is None:
        cells = np.where(rows.truth == rows.decisions, 0, 2)
    else:
        cells = (rows.truth != side) + 2 * (rows.decisions != side)
    cells = slicing.codes * np.intp(4) + cells
    size = 4 * len(slicing.keys)
    counts = Counts(*np.bincount(cells, rows.weights, size).reshape(-1, 4).T)
    spread = rows.spread_weights(slicing.codes)
    return counts, counts if spread is None else Counts(*np.bincount(cells, spread, size).reshape(-1, 4).T)


def slice_sweeps(rows: Predictions, slicing: Slicing, thresholds: Array) -> list[Array]:
    """Tables of slices x thresholds, with totals as a last column, of the amount below each threshold.

    There is one for each class, high-scoring first, and two more for squares where those differ.
    """
    assert rows.scores is not None
    width = len(thresholds) + 1
    steps = in_precision_of(rows.scores, thresholds).searchsorted(rows.scores, side="right")
    cells = ((rows.truth != rows.scored) * len(slicing.keys) + slicing.codes) * width + steps
    spread = rows.spread_weights(slicing.codes)
    return [
        table
        for weights in ([None] if spread is None else [rows.weights, spread])
        for table in np.bincount(cells, weights, 2 * len(slicing.keys) * width)
        .reshape(2, -1, width)
        .cumsum(-1)
    ]


def lag_z(slices: int) -> float:
    """How many standard errors a slice must lag by for a 5% chance of any false alarm among them all."""
    return z_score(1 - 0.05 / slices)


def cautious_limits(shares: Array, sizes: Array) -> tuple[Array, Array]:
    """Limits by which to judge many shares at once.

    Wilson's are too bold for a handful of rows or events, so each limit first moves by one row.
    """
    z, one_row = lag_z(len(shares)), divide(1, sizes)
    low, high = (np.clip(shares + move, 0, 1) for move in (-one_row, one_row))
    return wilson(low, sizes, z)[0], wilson(high, sizes, z)[1]


def standing(rows: Predictions, slicing: Slicing, measure: Measure) -> Standing:
    """How the slices fare by any measure."""
    if follows_a_drag(measure, rows) or (
        measure.name in ("accuracy", "error_rate") and measure is MEASURES[measure.name]
    ):
        assert isinstance(measure, CountMeasure)
        return judge(measure, *slice_counts(rows, slicing, rows.positive))
    ends = np.cumsum(np.bincount(slicing.codes))[:-1]
    estimates = [
        measure.estimate(rows.take(part)) for part in np.split(np.argsort(slicing.codes, kind="stable"), ends)
    ]
    value, low, high = np.array([(each.value, *each.interval) for each in estimates]).T
    sign, kind = (1, high) if measure.higher_is_better else (-1, low)
    wide = value + (kind - value) * lag_z(len(value)) / z_score(0.95)
    lags = sign * wide < sign * measure.value(rows)
    return Standing(value, low, high, lags, np.lexsort((sign * kind, ~lags)))


def follows_a_drag(measure: Measure, rows: Predictions) -> bool:
    """Whether a browser can judge the slices by this measure from their counts."""
    share = isinstance(measure, CountMeasure) and measure.proportion is not None
    return share and rows.binary and measure is MEASURES.get(measure.name)


def judge(measure: CountMeasure, counts: Counts, squares: Counts) -> Standing:
    """Rank slices by the kind end of their intervals, so that a tiny slice can't lead on bad luck alone."""
    proportion = measure.proportion
    assert proportion is not None
    hits, misses = proportion.hits.of(counts), proportion.misses.of(counts)
    share, overall = divide(hits, hits + misses), divide(hits.sum(), (hits + misses).sum())
    size = effective_size(hits, misses, proportion.hits.of(squares), proportion.misses.of(squares))
    low, high = wilson(share, size, z_score(0.95))
    wide = cautious_limits(share, size)
    lags = wide[1] < overall if measure.higher_is_better else wide[0] > overall
    order = np.lexsort((high if measure.higher_is_better else -low, ~lags))
    value, low, high = (proportion.to_measure.evaluate({"share": each}) for each in (share, low, high))
    return Standing(value, low, high, lags, order)
