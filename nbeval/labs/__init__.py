"""The experiments of the course. `nbeval.labs.NAME()` opens one, and `gallery()` lists them.

>>> import nbeval
>>> lab = nbeval.labs.matrix(TP=30, FP=10)
>>> lab.numbers["precision"]
0.75
"""

from collections.abc import Callable

from nbeval.labs.catalogue import LABS, find, gallery
from nbeval.labs.controls import Choice, Slider, Steps
from nbeval.labs.lab import Lab, experiment
from nbeval.labs.scene import Picture, Scene

__all__ = ["Choice", "Lab", "Picture", "Scene", "Slider", "Steps", "experiment", "find", "gallery"]
__all__.extend(LABS)


def __getattr__(name: str) -> Callable[..., Lab]:
    try:
        return find(name)
    except ValueError as error:
        raise AttributeError(str(error)) from None


def __dir__() -> list[str]:
    return __all__
