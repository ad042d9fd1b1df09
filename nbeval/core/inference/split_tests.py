"""Tests of two learners, from the difference in their scores on each of the same splits."""

import math
from dataclasses import dataclass

import numpy as np

from nbeval.core.estimate import NO_LIMITS, Estimate
from nbeval.core.inference.significance import Significance
from nbeval.core.types import Array
from nbeval.core.wording import percent

_FEW = 20


@dataclass(frozen=True, repr=False)
class Chances:
    """How probable it is that the first learner is better, that they are within `rope`, or the second is."""

    a_better: float
    equivalent: float
    b_better: float
    rope: float

    def __repr__(self) -> str:
        return (
            f"Bayesian correlated t: first better {percent(self.a_better)}, within {self.rope:g} of each "
            f"other {percent(self.equivalent)}, second better {percent(self.b_better)}"
        )


def has_few_cases(truth: Array, groups: Array | None) -> bool:
    """Whether a class or the groups are so few that reshuffling them hides how new rows would differ."""
    counts = np.bincount(truth)
    return bool(counts[counts > 0].min() < _FEW or (groups is not None and len(np.unique(groups)) < _FEW))


def corrected_error(differences: Array, test_train_ratio: float) -> float:
    return math.sqrt(differences.var(ddof=1) * (1 / len(differences) + test_train_ratio))


def _ratio(top: float, bottom: float) -> float:
    """A test statistic: zero where nothing differs, and infinite where a difference never varies."""
    if bottom > 1e-12 * abs(top):
        return float(top / bottom)
    return math.copysign(math.inf, top) if top else 0.0


def t_test(name: str, method: str, difference: float, error: float, df: float, level: float) -> Significance:
    """The test and interval of a difference with this standard error. Infinite `df` makes it a z test."""
    from scipy.special import stdtr, stdtrit

    t, reach = _ratio(difference, error), float(stdtrit(df, (1 + level) / 2)) * error
    limits = (difference - reach, difference + reach) if error and math.isfinite(t) else NO_LIMITS
    estimate = Estimate("difference", difference, limits, method, level)
    return Significance(name, 2 * float(stdtr(df, -abs(t))), t, df if df < math.inf else None, estimate)


def corrected_t(differences: Array, test_train_ratio: float, level: float = 0.95) -> Significance:
    """Nadeau and Bengio's test, which allows for the overlap between training sets."""
    error, df = corrected_error(differences, test_train_ratio), len(differences) - 1
    names = ("corrected t (approximate)", "corrected_t") if test_train_ratio else ("uncorrected t", "t")
    return t_test(*names, float(differences.mean()), error, df, level)


def bayesian_t(differences: Array, test_train_ratio: float, rope: float) -> Chances:
    """Corani and Benavoli's posterior for the mean difference: the corrected t's distribution."""
    from scipy.special import stdtr

    mean, error = float(differences.mean()), corrected_error(differences, test_train_ratio)
    if error == 0 and abs(mean) <= rope:
        return Chances(0.0, 1.0, 0.0, rope)
    a, b = (float(stdtr(len(differences) - 1, _ratio(side * mean - rope, error))) for side in (1, -1))
    return Chances(a, max(0.0, 1 - a - b) if rope else 0.0, b, rope)


def five_by_two(differences: Array, combined: bool) -> Significance:
    """Dietterich's t test on 5 repeats x 2 folds, or Alpaydin's `combined` F test."""
    from scipy.special import fdtrc, stdtr

    variance = float(differences.var(axis=1, ddof=1).mean())
    difference = Estimate("difference", differences.mean())
    if combined:
        f = _ratio(float(np.mean(differences**2)), variance)
        return Significance("5x2cv F", float(fdtrc(10, 5, f)) if f < math.inf else 0, f, (10, 5), difference)
    t = _ratio(differences[0, 0], math.sqrt(variance))
    return Significance("5x2cv t", 2 * float(stdtr(5, -abs(t))), t, 5, difference)
