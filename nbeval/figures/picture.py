"""A figure as the small PNG that a saved notebook keeps."""

from io import BytesIO
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, PngImagePlugin

from nbeval.core.types import Array
from nbeval.figures.style import DPI

_SHARPNESS = 1.5
_COLORS = 96


class Picture(NamedTuple):
    png: bytes
    width: int
    """How wide to show it, in CSS pixels."""


def picture(figure: Figure, mark: str = "") -> Picture:
    """A `mark` goes right after the header, so the first bytes tell this picture from any other."""
    figure.set_dpi(_SHARPNESS * DPI)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    image = _in_few_colors(np.asarray(canvas.buffer_rgba()))
    notes, file = PngImagePlugin.PngInfo(), BytesIO()
    if mark:
        notes.add_text("nbeval", mark)
    image.save(file, "png", pnginfo=notes)
    return Picture(file.getvalue(), round(figure.get_figwidth() * DPI))


def _in_few_colors(rgba: Array) -> Image.Image:
    """Most pixels repeat the one before, so only the first of each run is looked at."""
    pixels = rgba.view(np.uint32).ravel()
    starts = np.flatnonzero(np.concatenate([[True], pixels[1:] != pixels[:-1]]))
    firsts = Image.fromarray(pixels[starts].view(np.uint8).reshape(1, -1, 4)).convert("RGB")
    # Of Pillow's methods, this one alone keeps both white paper and the colours of thin lines.
    firsts = firsts.quantize(_COLORS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    image = Image.fromarray(
        np.repeat(np.asarray(firsts), np.diff(starts, append=len(pixels))).reshape(rgba.shape[:2])
    )
    image.putpalette(firsts.getpalette() or [])
    return image
