"""A long sweep, thinned to the few hundred thresholds that a browser gets. Each keeps its exact counts."""

from itertools import pairwise

import numpy as np

from nbeval.core.curves import even_cuts
from nbeval.core.sweep import Sweep
from nbeval.core.thresholds import roundest_between
from nbeval.core.types import Array

_KEEP_ALL = 600
_STEPS_PER_CLASS = 150
_STEPS_PER_TAIL = 40
_MOST_ON_HULL = 1000


def stored_thresholds(sweep: Sweep, hull: Array) -> Array:
    """Rising thresholds with few digits: all that differ, or else the hull and even steps along the curves.

    Steps that are even in rank would pass over the optimum when a class is rare.
    """
    exact = sweep.cuts if _has_few_scores(sweep) else _at_most(hull, _MOST_ON_HULL)
    thresholds = [sweep.round_threshold(cut) for cut in exact.tolist()]
    if not _has_few_scores(sweep):
        cuts = np.union1d(even_cuts(sweep, _STEPS_PER_CLASS), _tail_cuts(sweep))
        scores = np.unique(sweep.scores[cuts[cuts < len(sweep)]]).tolist()
        # Any threshold near a step will do, so take one that reads well.
        thresholds += [roundest_between(low / 2 + high / 2, high) for low, high in pairwise(scores)]
    return np.unique([value for value in thresholds if value == value])


def _has_few_scores(sweep: Sweep) -> bool:
    glimpse = sweep.scores[:: len(sweep) // (2 * _KEEP_ALL) + 1]
    return len(np.unique(glimpse)) <= _KEEP_ALL and len(sweep.cuts) <= _KEEP_ALL


def _at_most(cuts: Array, most: int) -> Array:
    return cuts[np.linspace(0, len(cuts) - 1, min(len(cuts), most)).round().astype(int)]


def _tail_cuts(sweep: Sweep) -> Array:
    """Ever finer steps towards both ends, where low error rates and high precision are decided."""
    tail = np.geomspace(1, max(len(sweep) // 4, 1), _STEPS_PER_TAIL).astype(int)
    return np.concatenate([tail, len(sweep) - tail])
