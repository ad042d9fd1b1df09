"""Many numbers on one set of axes. matplotlib takes half a millisecond for each text that it lays out."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, IdentityTransform

from nbeval.figures.style import POINTS, color, families, text_width, write

_MOST_TEXTS = 150
_HALF_DIGIT = 0.35


class Numeral(NamedTuple):
    x: float
    y: float
    text: str
    size: float
    color: str = "ink"
    side: Literal["center", "right"] = "center"
    turn: float = 0


def write_numerals(ax: Axes, numerals: list[Numeral]) -> None:
    """A few as text, which can be selected and restyled. More become outlines, drawn all at once."""
    if len(numerals) <= _MOST_TEXTS:
        for x, y, text, size, name, side, turn in numerals:
            write(
                ax,
                x,
                y,
                text,
                size,
                name,
                ha=side,
                va="center_baseline",
                rotation=turn,
                rotation_mode="anchor",
            )
        return
    outlines = PathCollection(
        [_outline(each.text, each.side, each.turn) for each in numerals],
        [(each.size * POINTS) ** 2 for each in numerals],
        offsets=[(each.x, each.y) for each in numerals],
        offset_transform=ax.transData,
        transform=IdentityTransform(),
        facecolors=[color(each.color) for each in numerals],
        linewidths=0,
        snap=False,
        clip_on=False,
        zorder=3,
    )
    ax.add_collection(outlines, autolim=False)


@lru_cache(4096)
def _outline(text: str, side: str, turn: float) -> Path:
    """A text one unit tall, placed around the origin."""
    start = -text_width(text, 1) / (2 if side == "center" else 1)
    places = (start + text_width(text[:index], 1) for index in range(len(text)))
    moves = (Affine2D().translate(x, -_HALF_DIGIT).rotate_deg(turn) for x in places)
    return Path.make_compound_path(*map(Path.transformed, map(_glyph, text), moves))


@cache
def _glyph(letter: str) -> Path:
    glyph = TextPath((0, 0), letter, size=1, prop=FontProperties(family=families(letter)))
    return Path(glyph.vertices, glyph.codes)
