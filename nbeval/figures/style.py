"""Colours, fonts and text for figures. Everything is passed to artists, so rcParams stay as they are."""

import json
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

DPI = 100
POINTS = 72 / DPI
"""Points in one of a view's pixels."""

_PALETTE = json.loads((files("nbeval.views") / "palette.json").read_text(encoding="utf-8"))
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
def _installed(names: tuple[str, ...]) -> list[str]:
    known = {font.name for font in font_manager.fontManager.ttflist}
    return [name for name in names if name in known][:1]


def families(text: str) -> list[str]:
    """The fonts for a text. Each fallback costs time on every draw, so plain text gets none."""
    latin = _installed(_LATIN) or ["DejaVu Sans"]
    if all(letter < "\u0100" or letter in "–−·“”…" for letter in text):
        return latin
    return [*latin, "DejaVu Sans", *_installed(_CJK)]


def text_style(text: str, size: float = 12, name: str = "ink", bold: bool = False) -> dict[str, Any]:
    """Keywords for a text that is drawn as written: a label such as "$x_1$" is never taken for maths."""
    return {
        "fontsize": size * POINTS,
        "fontfamily": families(text),
        "fontweight": "bold" if bold else "normal",
        "color": color(name),
        "parse_math": False,
        "usetex": False,
    }


def write(
    on: Axes,
    x: float,
    y: float,
    text: str,
    size: float = 12,
    name: str = "ink",
    bold: bool = False,
    **more: Any,
) -> None:
    font = _font(tuple(families(text)), size, bold)
    label = _Label(x, y, text, color=color(name), fontproperties=font, parse_math=False, usetex=False, **more)
    label.set_clip_on(False)
    on.add_artist(label)


class _Label(Text):
    """Text that is never clipped. Working out where it would be takes a third of the time to add it."""

    def set_clip_path(self, *_: Any, **__: Any) -> None:
        pass


@lru_cache(256)
def _font(names: tuple[str, ...], size: float, bold: bool) -> font_manager.FontProperties:
    weight = "bold" if bold else "normal"
    return font_manager.FontProperties(family=list(names), size=size * POINTS, weight=weight)


def text_width(text: str, size: float, bold: bool = False) -> float:
    return sum(_letter_width(letter, bold) for letter in text) * size


@cache
def _letter_width(letter: str, bold: bool) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    font = font_manager.FontProperties(family=families(letter), weight="bold" if bold else "normal", size=100)
    # Between two bars, so that a space has a width too.
    widths = [text_to_path.get_text_width_height_descent(t, font, False)[0] for t in (f"|{letter}|", "||")]
    return (widths[0] - widths[1]) / 100


def fit(text: str, width: float, size: float, bold: bool = False) -> str:
    """Text cut to a width."""
    if text_width(text, size, bold) <= width:
        return text
    while text and text_width(f"{text}…", size, bold) > width:
        text = text[: min(len(text) - 1, int(width))]
    return f"{text.rstrip('…')}…"
