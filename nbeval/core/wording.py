"""Numbers and lists as text. `js/src/format.ts` is the twin of the number formats."""

import math
import unicodedata
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

UNDEFINED = "–"


def fixed(value: float, digits: int) -> str:
    """Round halves away from zero, because Python's and JavaScript's own rules disagree."""
    if math.isnan(value):
        return UNDEFINED
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    units = math.floor(abs(value) * 10**digits + 0.5)
    return f"{'−' if value < 0 and units else ''}{units / 10**digits:,.{digits}f}"


def number(value: float, digits: int = 3) -> str:
    """A measure's value, with more digits where fewer would pass for exactly 0 or 1.

    >>> number(0.7453), number(0.99996), number(1234.56)
    ('0.745', '0.99996', '1,235')
    """
    size = abs(value)
    if size >= 10:
        return fixed(value, 0 if size >= 1000 else 1)
    from_ends = min(size, abs(1 - size))
    while from_ends > 5e-8 and from_ends * 10**digits <= 0.5:
        digits += 1
    return fixed(value, digits)


def count(value: float) -> str:
    """A number of rows, which weights can make fractional."""
    if value % 1 == 0 or abs(value) >= 1000:
        return fixed(value, 0)
    return fixed(value, 1) if abs(value) >= 10 else number(value, 2)


def percent(share: float) -> str:
    """A share, with more digits where fewer would pass for none or all.

    >>> percent(0.214), percent(0.0012), percent(0.9996)
    ('21%', '0.1%', '99.96%')
    """
    if math.isnan(share):
        return UNDEFINED
    digits = 0
    while digits < 5 and 0 < min(abs(share), abs(1 - share)) * 10 ** (digits + 2) < 0.95:
        digits += 1
    return f"{fixed(share * 100, digits)}%"


def threshold_text(value: float, pad: bool = True) -> str:
    """A threshold with every digit that it has, so that typing it in gives the same counts.

    >>> threshold_text(0.3), threshold_text(-12.0), threshold_text(2.5e-9)
    ('0.30', '−12', '2.5e−9')
    """
    if math.isinf(value):
        return fixed(value, 0)
    if value == 0 or 1e-4 <= abs(value) < 1e15:
        text = np.format_float_positional(value + 0.0, trim="-")
        text = f"{value + 0.0:.2f}" if pad and abs(value) <= 1 and round(value, 2) == value else text
    else:
        text = np.format_float_scientific(value, trim="-", exp_digits=1).replace("+", "")
    return text.replace("-", "−")


def plural(amount: float, one: str, many: str | None = None) -> str:
    """An amount with its noun: "1 row", "2,500 rows"."""
    return f"{count(amount)} {one if amount == 1 else many or one + 's'}"


def listing(items: Sequence[Any], most: int = 5, quote: bool = True) -> str:
    """The first few items of a list, for a sentence."""
    words = [repr(item) if quote else str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def shorten(text: str, most: int) -> str:
    """Text cut to the width of `most` Latin letters. Both ends stay, as long names often differ at the end.

    >>> shorten("legitimate transaction", 13), shorten("经过复核后确认的可疑交易", 13)
    ('legitima…tion', '经过复核…交易')
    """
    if len(text) <= most and latin_width(text) <= most:
        return text
    tail = (most - 1) // 3
    return f"{_start(text, most - 1 - tail)}…{_start(text[::-1], tail)[::-1]}"


def latin_width(text: str) -> int:
    """How many Latin letters it is as wide as. A Chinese letter counts as two."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def _start(text: str, width: int) -> str:
    return text[: sum(total <= width for total in accumulate(map(latin_width, text[:width])))]
