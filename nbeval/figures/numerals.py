"""Many numbers on one set of axes. A thousand of them are too many to be an artist each."""

from typing import Literal, NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.transforms import IdentityTransform

from nbeval.figures.labels import centred_outline, write
from nbeval.figures.style import POINTS, color

_MOST_TEXTS = 150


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
            write(ax, x, y, text, size, name, ha=side, va="center_baseline", rotation=turn)
        return
    outlines = PathCollection(
        [centred_outline(each.text, each.side, each.turn) for each in numerals],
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
