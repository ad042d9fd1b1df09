"""The arithmetic of scores that come from overlapping splits of one data set."""

from typing import Any

import numpy as np

from nbeval.core.estimate import NO_LIMITS, Limits
from nbeval.core.inference.split_tests import corrected_error
from nbeval.core.intervals import check_level
from nbeval.core.types import Array


def t_score(level: float, freedom: Any) -> Any:
    """How many standard errors a two-sided t interval reaches."""
    from scipy.special import stdtrit

    return stdtrit(freedom, (1 + check_level(level)) / 2)


def corrected_limits(values: Array, ratio: float, level: float = 0.95) -> Limits:
    """The corrected t interval of the mean score. `ratio` is test rows over training rows.

    >>> [round(limit, 3) for limit in corrected_limits(np.array([0.8, 0.9, 0.85, 0.8, 0.9]), 1 / 4)]
    [0.757, 0.943]
    """
    if len(values) < 2:
        return NO_LIMITS
    mean, reach = (
        float(values.mean()),
        float(t_score(level, len(values) - 1)) * corrected_error(values, ratio),
    )
    return mean - reach, mean + reach


def running_mean(values: Array, ratio: float, level: float = 0.95) -> tuple[Array, Array]:
    """After each value, the mean so far and how far its corrected interval reaches. A nan is passed over."""
    known = np.isfinite(values)
    origin = values[known.argmax()]
    offsets, count = np.where(known, values - origin, 0), np.cumsum(known)
    with np.errstate(divide="ignore", invalid="ignore"):
        mean = np.cumsum(offsets) / count
        variance = (np.cumsum(offsets**2) - count * mean**2) / (count - 1)
        error = np.sqrt(np.where(variance > 0, variance, np.nan) * (1 / count + ratio))
    return origin + mean, t_score(level, count - 1) * error


def point_632(apparent: float, out_of_bag: Any) -> Any:
    """Efron's blend of the score on the training rows with the score on the rows left out of the bag."""
    return 0.368 * apparent + 0.632 * out_of_bag


def point_632_plus(apparent: float, out_of_bag: Any, uninformed: float) -> Any:
    """Efron and Tibshirani's .632+, for losses. It trusts the apparent loss less, the more a model overfits.

    `uninformed` is the loss that the same predictions would have if they were unrelated to the truth.

    >>> float(point_632_plus(0.0, 0.5, 0.5))
    0.5
    """
    capped = np.minimum(out_of_bag, uninformed)
    overfit = np.maximum(capped - apparent, 0) / (uninformed - apparent) if uninformed > apparent else 0.0
    extra = (capped - apparent) * 0.368 * 0.632 * overfit / (1 - 0.368 * overfit)
    return point_632(apparent, out_of_bag) + extra
