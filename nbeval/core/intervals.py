"""Intervals that have a formula: for proportions and for the AUC."""

import math
from statistics import NormalDist
from typing import Any

import numpy as np

from nbeval.core.curves import placements
from nbeval.core.estimate import Limits
from nbeval.core.formulas import divide
from nbeval.core.sweep import Sweep


def check_level(level: float, name: str = "level") -> float:
    if not 0 < level < 1:
        raise ValueError(f"{name} must lie between 0 and 1, such as 0.95, not {level!r}.")
    return level


def z_score(level: float) -> float:
    """How many standard errors a two-sided normal interval reaches."""
    return NormalDist().inv_cdf((1 + check_level(level)) / 2)


def effective_size(hits: Any, misses: Any, hit_squares: Any, miss_squares: Any) -> Any:
    """How many equal rows a weighted proportion is worth: the smaller of Kish's size and the variance's.

    `js/src/intervals.ts` is the twin of this and of `wilson`.
    """
    total = np.add(hits, misses, dtype=float)
    share = divide(hits, total)
    kish = divide(total**2, hit_squares + miss_squares)
    spread = hit_squares * (1 - share) ** 2 + miss_squares * share**2
    return np.fmin(kish, divide(share * (1 - share) * total**2, spread))


def wilson(share: Any, size: Any, z: float) -> tuple[Any, Any]:
    pull = divide(z * z, size)
    reach = np.sqrt(pull * share * (1 - share) + pull * pull / 4)
    low, high = ((share + pull / 2 + sign * reach) / (1 + pull) for sign in (-1, 1))
    return np.where(share == 0, 0, low)[()], np.where(share == 1, 1, high)[()]


def clopper_pearson(share: float, size: float, level: float) -> Limits:
    from scipy.special import betaincinv

    hits, tail = share * size, (1 - check_level(level)) / 2
    low = betaincinv(hits, size - hits + 1, tail) if share > 0 else 0.0
    return low, betaincinv(hits + 1, size - hits, 1 - tail) if share < 1 else 1.0


def proportion_limits(
    hits: float, misses: float, hit_squares: float, miss_squares: float, level: float, method: str
) -> Limits:
    share, size = divide(hits, hits + misses), effective_size(hits, misses, hit_squares, miss_squares)
    return wilson(share, size, z_score(level)) if method == "wilson" else clopper_pearson(share, size, level)


def delong_variance(sweep: Sweep, auc: float) -> tuple[float, float, float]:
    """The variance of the AUC, and the effective sizes of the two classes. nan if a class has one row."""
    squares, spreads = np.zeros(2), np.zeros(2)
    for cuts in sweep.pieces():
        weights = None if sweep.weights is None else sweep.weights[cuts[0] : cuts[-1]]
        steps = sweep.steps(cuts) if weights is None else sweep.sums(cuts, weights**2)
        for side, (squared, placed) in enumerate(zip(steps, placements(sweep, cuts), strict=True)):
            squares[side] += squared.sum()
            spreads[side] += np.einsum("i,i", squared, (placed - auc) ** 2)
    totals = np.array(sweep.below(len(sweep)), dtype=float)
    sizes = totals**2 / squares
    variance = (spreads / totals**2 * divide(sizes, (sizes - 1).round(9))).sum()
    return float(variance), float(sizes[0]), float(sizes[1])


def auc_limits(sweep: Sweep, auc: float, level: float, method: str) -> Limits:
    """DeLong's interval, or by default the outer limits of its logit form and the score interval."""
    z = z_score(level)
    variance, positives, negatives = delong_variance(sweep, auc)
    reach = z * math.sqrt(variance)
    if method == "delong":
        low, high = np.clip([auc - reach, auc + reach], 0, 1)
        return low, high
    low, high = (_score_limit(auc, end, positives, negatives, z) for end in (0.0, 1.0))
    if 0 < auc < 1 and reach > 0:
        centre, spread = math.log(auc / (1 - auc)), reach / (auc * (1 - auc))
        ends = [(1 + math.tanh((centre + sign * spread) / 2)) / 2 for sign in (-1, 1)]
        low, high = min(low, ends[0]), max(high, ends[1])
    return low, high


def _score_limit(auc: float, end: float, positives: float, negatives: float, z: float) -> float:
    """The true AUC, between the observed one and `end`, that lies z of its own standard errors away."""
    inside, outside = auc, end
    for _ in range(60):
        t = (inside + outside) / 2
        shape = 1 + ((positives + negatives) / 2 - 1) * ((1 - t) / (2 - t) + t / (1 + t))
        if (auc - t) ** 2 <= z * z * t * (1 - t) * shape / (positives * negatives):
            inside = t
        else:
            outside = t
    return inside
