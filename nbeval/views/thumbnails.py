"""Telling whether rows of numbers are images, and making small pictures of them."""

import math
from base64 import b64encode
from io import BytesIO
from typing import NamedTuple

import numpy as np

from nbeval.core.types import Array

_SIDE, _LEAST_SIDE, _MOST_STRETCH = 96, 6, 3
_CHANNELS = (1, 3, 4)


class ImageForm(NamedTuple):
    """How one row of the data becomes a picture."""

    shape: tuple[int, ...]
    channel_axis: int
    black: float
    white: float

    def thumbnail(self, row: Array) -> str:
        """A PNG, as a data URL."""
        from PIL import Image

        pixels = np.moveaxis(row.reshape(self.shape), self.channel_axis, -1).astype(np.float32)
        shades = np.nan_to_num((pixels - self.black) / (self.white - self.black)).clip(0, 1) * 255
        image = Image.fromarray(shades.round().astype(np.uint8).squeeze())
        image.thumbnail((_SIDE, _SIDE))
        file = BytesIO()
        image.save(file, "png")
        return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"


def image_form(sample: Array) -> ImageForm | None:
    """The form of images that these rows hold: grey or colour, channels first or last, or grey and flat."""
    if sample.dtype.kind not in "biuf" or not 2 <= sample.ndim <= 4:
        return None
    shape = sample.shape[1:]
    if len(shape) == 1:
        side = math.isqrt(shape[0])
        if side < _LEAST_SIDE or side**2 != shape[0] or not _folds_at(sample, side):
            return None
        shape = (side, side)
    shape = (*shape, 1)[:3]
    axis = 2 if shape[2] in _CHANNELS else 0
    short, long = sorted(np.delete(shape, axis))
    finite = sample[np.isfinite(sample)]
    if shape[axis] not in _CHANNELS or short < _LEAST_SIDE or long > _MOST_STRETCH * short or not finite.size:
        return None
    black, white = min(float(finite.min()), 0), float(finite.max())
    return ImageForm(shape, axis, black, white if white > black else black + 1)


def _folds_at(sample: Array, side: int) -> bool:
    """In a flattened image, values a line apart are neighbours, and more alike than those half a line apart.

    That tells 64 pixels from 64 features, from an embedding and from a spectrum.
    """
    values = np.nan_to_num(sample.astype(float), posinf=0, neginf=0)
    values /= np.abs(values).max() or 1
    near, far = (np.abs(values[:, lag:] - values[:, :-lag]).mean() for lag in (side, side // 2))
    return bool(near < 0.7 * far)
