"""A figure as the small PNG that a saved notebook keeps."""

from io import BytesIO
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, PngImagePlugin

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
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    # Of Pillow's methods, this one alone keeps both white paper and the colours of thin lines.
    image = image.quantize(_COLORS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    notes, file = PngImagePlugin.PngInfo(), BytesIO()
    if mark:
        notes.add_text("nbeval", mark)
    image.save(file, "png", pnginfo=notes)
    return Picture(file.getvalue(), round(figure.get_figwidth() * DPI))
