"""Colours, fonts and text for figures. Everything is passed to artists, so rcParams stay as they are."""

import json
import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from matplotlib import font_manager
from matplotlib.textpath import text_to_path

DPI = 100
POINTS = 72 / DPI
"""Points in one of a view's pixels."""

_PALETTE = json.loads((files("nbeval.views") / "palette.json").read_text(encoding="utf-8"))
_SIMPLE = re.compile("[ -~\xa0-\xff–−“”…]*")
_LATIN = ("Helvetica Neue", "Arial", "Liberation Sans")
_CJK = (
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "PingFang SC",
    "Hiragino Sans GB",
    "Microsoft YaHei",
    "SimHei",
)


def color(name: str) -> str:
    return _PALETTE[name][0]


@cache
def _installed(names: tuple[str, ...]) -> tuple[str, ...]:
    known = {each.name for each in font_manager.fontManager.ttflist}
    return tuple(name for name in names if name in known)[:1]


def is_simple(text: str) -> bool:
    """Whether it is one line of letters that the Latin fonts have, and that need no shaping."""
    return _SIMPLE.fullmatch(text) is not None


def families(text: str) -> tuple[str, ...]:
    """The fonts for a text. Each fallback costs time on every draw, so simple text gets none."""
    latin = _installed(_LATIN) or ("DejaVu Sans",)
    return latin if is_simple(text) else (*latin, "DejaVu Sans", *_installed(_CJK))


def text_style(text: str, size: float = 12, name: str = "ink", bold: bool = False) -> dict[str, Any]:
    """Keywords for a text that is drawn as written: a label such as "$x_1$" is never taken for maths."""
    return {
        "fontsize": size * POINTS,
        "fontfamily": list(families(text)),
        "fontweight": "bold" if bold else "normal",
        "color": color(name),
        "parse_math": False,
        "usetex": False,
    }


@lru_cache(256)
def font(names: tuple[str, ...], size: float, bold: bool) -> font_manager.FontProperties:
    weight = "bold" if bold else "normal"
    return font_manager.FontProperties(family=list(names), size=size * POINTS, weight=weight)


def text_width(text: str, size: float, bold: bool = False) -> float:
    return sum(_letter_width(letter, bold) for letter in text) * size


@cache
def _letter_width(letter: str, bold: bool) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    large = font(families(letter), 100 / POINTS, bold)
    # Between two bars, so that a space has a width too.
    widths = [text_to_path.get_text_width_height_descent(t, large, False)[0] for t in (f"|{letter}|", "||")]
    return (widths[0] - widths[1]) / 100


def fit(text: str, width: float, size: float, bold: bool = False) -> str:
    """Text cut to a width."""
    if text_width(text, size, bold) <= width:
        return text
    while text and text_width(f"{text}…", size, bold) > width:
        text = text[: min(len(text) - 1, int(width))]
    return f"{text.rstrip('… ')}…"
