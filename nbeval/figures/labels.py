"""Text on figures. matplotlib sets each text anew, letter by letter, and takes half a millisecond."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from nbeval.figures.style import color, families, font, is_simple, text_width

_ACROSS = {"left": 0, "center": 0.5, "right": 1}
_DOWN = {"baseline": 0, "center": 0.26, "center_baseline": 0.35}


class Label(Text):
    """Text that is drawn as written, and never clipped.

    On pixels it is filled in from kept outlines of its letters. Vector files get real text, and matplotlib
    also takes over for scripts that need shaping and for a label that has been restyled.
    """

    def __init__(
        self, x: float, y: float, text: str, size: float, name: str, bold: bool, **more: Any
    ) -> None:
        self._bold, self._font = bold, font(families(text), size, bold)
        super().__init__(
            x, y, text, color=color(name), fontproperties=self._font, rotation_mode="anchor",
            parse_math=False, usetex=False, **more,
        )  # fmt: skip
        self.set_clip_on(False)

    def set_clip_path(self, *_: Any, **__: Any) -> None:
        """Working out where it would be clipped takes a third of the time to add it."""

    def _in_outline(self, renderer: RendererBase) -> bool:
        return (
            isinstance(renderer, RendererAgg)
            and is_simple(self.get_text())
            and self.get_fontproperties() == self._font
            and self.get_verticalalignment() in _DOWN
            and not (self.get_path_effects() or self.get_bbox_patch())
            and not (self.get_parse_math() or self.get_usetex())
        )

    def _size(self, renderer: Any) -> float:
        return float(renderer.points_to_pixels(self._font.get_size_in_points()))

    def width(self, renderer: RendererBase) -> float:
        """In the renderer's own units."""
        if self._in_outline(renderer):
            return text_width(self.get_text(), self._size(renderer), self._bold)
        return self.get_window_extent(renderer).width

    def draw(self, renderer: RendererBase) -> None:
        if not self._in_outline(renderer):
            super().draw(renderer)
            return
        x, y = self.get_transform().transform(self.get_unitless_position())
        if self.get_visible() and self.get_text().strip() and np.isfinite(x + y):
            size, down = self._size(renderer), _DOWN[self.get_verticalalignment()]
            # A baseline between two rows of pixels would blur every letter.
            place = Affine2D().scale(size).translate(0, -round(down * size))
            place.rotate_deg(self.get_rotation()).translate(x, round(y))
            pen = renderer.new_gc()
            pen.set_linewidth(0)
            pen.set_snap(False)
            letters = outline(self.get_text(), self.get_horizontalalignment(), self._bold)
            renderer.draw_path(pen, letters, place, to_rgba(self.get_color(), self.get_alpha()))
            pen.restore()
        self.stale = False


class Run(Label):
    """A stretch of a line in one style. It hangs on the one before, whose width depends on the renderer."""

    before: Label | None = None

    def draw(self, renderer: RendererBase) -> None:
        if self.before is not None:
            transform, sign = self.get_transform(), 1 if self.get_horizontalalignment() == "left" else -1
            x, y = transform.transform(self.before.get_position())
            self.set_x(transform.inverted().transform((x + sign * self.before.width(renderer), y))[0])
        super().draw(renderer)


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
    on.add_artist(Label(x, y, text, size, name, bold, **more))


def outline(text: str, side: str, bold: bool = False) -> Path:
    """A text one unit tall, whose baseline starts, has its middle or ends at the origin."""
    glyphs = [_glyph(letter, bold) for letter in text]
    starts = np.cumsum([0, *(text_width(letter, 1, bold) for letter in text)])
    vertices = np.concatenate([glyph.vertices for glyph in glyphs])
    vertices[:, 0] += (starts[:-1] - starts[-1] * _ACROSS[side]).repeat([len(glyph) for glyph in glyphs])
    return Path(vertices, np.concatenate([glyph.codes for glyph in glyphs]))


@lru_cache(4096)
def centred_outline(text: str, side: str, turn: float) -> Path:
    """The same with the middle of its digits at the origin, and turned about that."""
    return outline(text, side).transformed(
        Affine2D().translate(0, -_DOWN["center_baseline"]).rotate_deg(turn)
    )


@cache
def _glyph(letter: str, bold: bool) -> Path:
    if letter.isspace():
        return Path(np.empty((0, 2)), np.empty(0, dtype=Path.code_type))
    glyph = TextPath((0, 0), letter, size=1, prop=font(families(letter), 1, bold), usetex=False)
    return Path(glyph.vertices, glyph.codes)
