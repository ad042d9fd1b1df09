"""Text as data. Users' words are only ever parts of a phrase, never markup. The twin is `js/src/text.tsx`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from nbeval.core import wording
from nbeval.core.estimate import Estimate
from nbeval.core.formulas import Formula

FORMATS: dict[str, Callable[[Any], str]] = {
    "number": wording.number,
    "short": lambda value: wording.number(value, 2),
    "count": wording.count,
    "percent": wording.percent,
    "text": str,
}


@dataclass(frozen=True, eq=False)
class Span:
    """Text that stands out. Colours are names from `palette.json`."""

    text: str
    bold: bool = True
    color: str | None = None


@dataclass(frozen=True, eq=False)
class Slot:
    """A live value, in one of the `FORMATS`."""

    value: Formula
    format: str = "number"
    bold: bool = False


@dataclass(frozen=True, eq=False)
class When:
    """One phrase while a live value is above zero, and another otherwise."""

    value: Formula
    then: "Phrase"
    otherwise: "Phrase" = ""


Phrase: TypeAlias = "str | Span | Slot | When | Sequence[Any]"
"""Text, or a list of phrases."""


def noun(amount: Formula, one: str, many: str | None = None) -> When:
    """The singular while a live amount is exactly 1, else the plural."""
    return When((amount - 1) ** 2, many or f"{one}s", one)


def spans(phrase: Phrase, values: Mapping[str, Any]) -> Iterator[Span]:
    """A phrase with its live values filled in."""
    if isinstance(phrase, str):
        yield Span(phrase, bold=False)
    elif isinstance(phrase, Span):
        yield phrase
    elif isinstance(phrase, Slot):
        yield Span(FORMATS[phrase.format](phrase.value.evaluate(values)), phrase.bold)
    elif isinstance(phrase, When):
        yield from spans(phrase.then if phrase.value.evaluate(values) > 0 else phrase.otherwise, values)
    else:
        for part in phrase:
            yield from spans(part, values)


def plain(phrase: Phrase, values: Mapping[str, Any] | None = None) -> str:
    return "".join(span.text for span in spans(phrase, values or {}))


def interval(low: float, high: float) -> str:
    """The two limits of an interval, with enough digits to differ, or nothing where there are none."""
    if low != low or high != high:
        return ""
    digits = 2 if high - low >= 0.02 else 3 if high - low >= 0.002 else 4
    return f"{wording.number(low, digits)}{' to ' if low < 0 else '–'}{wording.number(high, digits)}"


def with_interval(estimate: Estimate) -> str:
    """Such as "0.745 (0.71–0.78)"."""
    limits = interval(*estimate.interval)
    return wording.number(estimate.value) + (f" ({limits})" if limits else "")
