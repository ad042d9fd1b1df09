"""What a reader can move in a lab. `js/src/views/lab/` draws them."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from nbeval.core.wording import count, listing


@dataclass(frozen=True, eq=False)
class Control:
    """One piece of a lab's state."""

    label: str
    start: Any

    def accept(self, name: str, value: Any) -> Any:
        """The value to keep, as plain data, or an error that says what is allowed."""
        raise NotImplementedError

    def symbols(self, name: str, state: Mapping[str, Any]) -> dict[str, Any]:
        """What this control gives the formulas of a picture."""
        return {name: state[name]}


@dataclass(frozen=True, eq=False, init=False)
class Slider(Control):
    """One of some values in order. `show` writes a value, and `start` is the first one by default.

    >>> Slider("Noise", [0, 0.1, 0.2], start=0.1, show="{:.0%}".format).texts
    ('0%', '10%', '20%')
    """

    values: Sequence[Any]
    texts: Sequence[str]

    def __init__(
        self, label: str, values: Iterable[Any], start: Any = None, show: Callable[[Any], str] | None = None
    ) -> None:
        values = tuple(value.item() if isinstance(value, np.generic) else value for value in values)
        if not values:
            raise ValueError(f"The control {label!r} needs at least one value.")
        vars(self).update(label=label, values=values, texts=tuple(map(show or _text, values)))
        vars(self).update(start=values[0] if start is None else self.accept("start", start))

    def accept(self, name: str, value: Any) -> Any:
        for each in self.values:
            # Close is enough for a fraction, so that 0.667 finds two thirds.
            numbers = isinstance(each, float) and isinstance(value, Real)
            if math.isclose(each, value, rel_tol=1e-3) if numbers else each == value:
                return each
        raise ValueError(f"{name}={value!r} is not one of this lab's positions: {listing(self.values, 14)}.")


class Steps(Slider):
    """A slider with buttons to step and to play."""


class Choice(Slider):
    """One of a few values, as buttons."""


@dataclass(frozen=True, eq=False)
class Count(Control):
    """A whole number that is typed at a point of the first chart. Pictures follow it through formulas."""

    x: float
    y: float
    most: int = 9_999_999

    def accept(self, name: str, value: Any) -> int:
        if not isinstance(value, Real) or not 0 <= float(value) <= self.most or float(value) % 1:
            raise ValueError(f"{name} must be a whole number from 0 to {self.most:,}, not {value!r}.")
        return int(float(value))


@dataclass(frozen=True, eq=False)
class Grip(Control):
    """A number from 0 to 1, in hundredths, that is dragged along the first chart at the height `y`."""

    y: float

    def accept(self, name: str, value: Any) -> float:
        if not isinstance(value, Real) or not 0 <= float(value) <= 1:
            raise ValueError(f"{name} must lie between 0 and 1, not {value!r}.")
        return round(float(value), 2)


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    return count(value) if isinstance(value, int) else str(value)
