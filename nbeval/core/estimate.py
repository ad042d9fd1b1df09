"""A number with its uncertainty."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

from nbeval.core.wording import number

Limits = tuple[float, float]
NO_LIMITS: Limits = (math.nan, math.nan)


class _Number:
    """What lets a value with an interval stand in for a float."""

    value: float

    def __float__(self) -> float:
        return self.value

    def __round__(self, digits: int | None = None) -> float:
        return round(self.value, digits)

    def __eq__(self, other: object) -> bool:
        return self.value == (other.value if isinstance(other, _Number) else other)

    def __hash__(self) -> int:
        return hash(self.value)

    def __lt__(self, other: Any) -> bool:
        return self.value < float(other)

    def __le__(self, other: Any) -> bool:
        return self.value <= float(other)

    def __gt__(self, other: Any) -> bool:
        return self.value > float(other)

    def __ge__(self, other: Any) -> bool:
        return self.value >= float(other)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)


class Estimate(_Number):
    """A measured value and its interval. The interval is computed when it is first asked for.

    >>> import nbeval
    >>> recall = nbeval.evaluate([1, 1, 1, 1, 0], [1, 1, 1, 0, 0])["recall"]
    >>> recall
    recall 0.750 (95% interval 0.301 to 0.954, wilson)
    >>> float(recall), recall > 0.5, f"{recall:.0%}"
    (0.75, True, '75%')
    >>> nbeval.evaluate([0, 0], [0.2, 0.7])["recall"]
    recall undefined: there are no positive rows

    Attributes:
        name: What was measured.
        value: The value; nan when it is undefined.
        method: How the interval is made.
        level: The share of test sets whose interval should hold the true value.
        reason: Why the value is undefined, else None.
        note: What a reader should know about the value, such as classes left out of an average.
    """

    def __init__(
        self,
        name: str,
        value: float,
        limits: Limits | Callable[[], Limits] = NO_LIMITS,
        method: str = "none",
        level: float = 0.95,
        reason: str | None = None,
        note: str | None = None,
    ) -> None:
        self.name, self.value, self.method, self.level = name, float(value), method, level
        self.reason, self.note = reason, note
        self._limits = limits

    @cached_property
    def interval(self) -> Limits:
        """The lower and upper limits; nan where there are none."""
        if math.isnan(self.value):
            return NO_LIMITS
        low, high = self._limits() if callable(self._limits) else self._limits
        self._limits = float(low), float(high)  # lets go of the rows that the limits came from
        return self._limits

    @property
    def low(self) -> float:
        return self.interval[0]

    @property
    def high(self) -> float:
        return self.interval[1]

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_limits": self.interval}

    def __repr__(self) -> str:
        if math.isnan(self.value):
            return f"{self.name} undefined: {self.reason}"
        text = f"{self.name} {number(self.value)}"
        if not math.isnan(self.low):
            text += (
                f" ({self.level * 100:g}% interval {number(self.low)} to {number(self.high)}, {self.method})"
            )
        return f"{text}; {self.note}" if self.note else text


class Estimates(_Number):
    """Any measure of some predictions, by name in brackets. On its own it is the one that was optimised."""

    def __init__(self, estimate: Callable[[Any], Estimate], optimised: Any) -> None:
        self._estimate, self._optimised = estimate, optimised

    def __getitem__(self, measure: Any) -> Estimate:
        return self._estimate(measure)

    @cached_property
    def _main(self) -> Estimate:
        return self[self._optimised]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._main, name)

    def __repr__(self) -> str:
        return repr(self._main)
