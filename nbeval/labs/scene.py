"""One experiment of a lab: its controls, and a picture for each of their positions."""

import inspect
import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from nbeval.core.wording import listing
from nbeval.labs.controls import Control, Slider
from nbeval.views.chart import Panel
from nbeval.views.text import Phrase

MOST_PICTURES = 2_000


@dataclass(frozen=True, eq=False)
class Picture:
    """What one position of the controls shows."""

    caption: Phrase
    rows: Sequence[Sequence[Panel]]
    numbers: Mapping[str, Any] = field(default_factory=dict)
    """The figures behind it, or formulas for them. They become a row of `Lab.to_frame`."""


class Scene:
    """One tab of a lab.

    `draw` is called now for every position of the controls that it takes as keywords, so that the browser
    never waits for Python. Any other control reaches the picture through formulas.

    Args:
        name: The name of the tab.
        setup: What the experiment is, in a sentence or two.
        draw: Gives the `Picture` for one position.
        presets: Buttons that each move several controls at once.
        controls: The controls, under the names that they have in Python.
    """

    def __init__(
        self,
        name: str,
        setup: str,
        draw: Callable[..., Picture],
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        /,
        **controls: Control,
    ) -> None:
        self.name, self.setup, self.presets, self.controls = name, setup, presets or {}, controls
        takes = inspect.getfullargspec(draw)
        wanted = list(controls) if takes.varkw else takes.args
        self.axes = {
            key: each for key, each in controls.items() if key in wanted and isinstance(each, Slider)
        }
        if missing := [key for key in wanted if key not in self.axes]:
            raise TypeError(
                f"draw takes {listing(missing)}, so the scene needs a Slider, Steps or Choice for it."
            )
        every = itertools.product(*(each.values for each in self.axes.values()))
        positions = list(itertools.islice(every, MOST_PICTURES + 1))
        if len(positions) > MOST_PICTURES:
            raise ValueError(f"The scene {name!r} has over {MOST_PICTURES:,} positions. Use fewer values.")
        self.pictures = {at: draw(**dict(zip(self.axes, at, strict=True))) for at in positions}

    def picture(self, state: Mapping[str, Any]) -> Picture:
        return self.pictures[tuple(state[name] for name in self.axes)]

    def symbols(self, state: Mapping[str, Any]) -> dict[str, Any]:
        own = {name: state[name] for name in self.controls}
        return {k: v for name, each in self.controls.items() for k, v in each.symbols(name, own).items()}

    def for_player(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "sentence": self.setup,
            "controls": self.controls,
            "presets": self.presets,
            "axes": list(self.axes),
            "pictures": [[each.caption, each.rows] for each in self.pictures.values()],
        }
