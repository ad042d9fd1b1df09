"""What a test gives, and the tests that need only counts."""

import math
from dataclasses import dataclass

import numpy as np

from nbeval.core.estimate import NO_LIMITS, Estimate, Limits
from nbeval.core.intervals import clopper_pearson, wilson, z_score
from nbeval.core.types import Array
from nbeval.core.wording import fixed


@dataclass(frozen=True, repr=False)
class Significance:
    """The outcome of a test of "no difference". Signed values are the first model's minus the second's.

    Attributes:
        test: The name of the test.
        p_value: Two-sided; for F and Friedman tests, the upper tail.
        statistic: What the test computes, such as t or z.
        df: Its degrees of freedom, where it has any.
        difference: The difference with its interval, where the test gives one.
    """

    test: str
    p_value: float
    statistic: float = math.nan
    df: float | tuple[int, int] | None = None
    difference: Estimate | None = None

    def __repr__(self) -> str:
        text = f"{self.test}: {p_text(self.p_value)}"
        return text if self.difference is None else f"{text}; {self.difference!r}"


def p_text(p: float) -> str:
    """A p-value, with a third digit wherever two could put it on the wrong side of 0.05.

    >>> p_text(0.4321), p_text(0.0504), p_text(1e-9)
    ('p = 0.43', 'p = 0.050', 'p < 0.001')
    """
    return "p < 0.001" if p < 0.001 else f"p = {fixed(p, 3 if p < 0.1 else 2)}"


def holm(p_values: Array) -> Array:
    """Holm's adjustment. A test that could not be made (nan) stays so, and is not counted."""
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return adjusted


def mcnemar(
    only_a: int, only_b: int, total: int | None = None, level: float = 0.95, method: str = "exact"
) -> Significance:
    """McNemar's test on the rows that only one model gets right. `total` adds the difference in shares."""
    from scipy.special import betainc, chdtrc

    split, difference = only_a + only_b, None
    if total:
        limits = _paired_share_limits(only_a, only_b, total, level) if method == "exact" else NO_LIMITS
        difference = Estimate("difference", (only_a - only_b) / total, limits, "mcnemar", level)
    if method == "exact":
        fewer = min(only_a, only_b)
        p = min(1.0, 2 * float(betainc(split - fewer, fewer + 1, 0.5))) if only_a != only_b else 1.0
        return Significance("exact McNemar", p, fewer, None, difference)
    corrected = method == "chi2_corrected"
    chi2 = (abs(only_a - only_b) - corrected) ** 2 / split if split else math.nan
    name = "McNemar chi-squared" + " with continuity correction" * corrected
    return Significance(name, float(chdtrc(1, chi2)) if split else 1.0, chi2, 1, difference)


def _paired_share_limits(only_a: int, only_b: int, total: int, level: float) -> Limits:
    """An interval that leaves out zero just when the exact test rejects.

    The difference is the share of rows on which the models split, times the lead of one on those rows. Each
    factor has its own interval, and their distances from the estimate add in quadrature.
    """
    split = only_a + only_b
    share, lead = split / total, (only_a - only_b) / max(split, 1)
    shares = wilson(share, total, z_score(level))
    leads = [2 * end - 1 for end in clopper_pearson(only_a / split, split, level)] if split else [-1, 1]
    low, high = (
        share * lead + side * math.hypot(share * (end - lead), end * (shares[int(side * end > 0)] - share))
        for side, end in zip((-1, 1), leads, strict=True)
    )
    return max(low, -1), min(high, 1)
