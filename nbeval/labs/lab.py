"""The result that every lab gives."""

import copy
import functools
import inspect
import textwrap
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from nbeval.core.formulas import Formula
from nbeval.core.wording import listing
from nbeval.labs.controls import Slider
from nbeval.labs.scene import Picture, Scene
from nbeval.results.base import Result
from nbeval.views.card import Card, Tab, View
from nbeval.views.text import plain
from nbeval.views.wire import Shared

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Lab(Result):
    """An experiment with controls. Each control is an attribute that follows the widget, and moves it.

    >>> import nbeval
    >>> lab = nbeval.labs.matrix(TP=8, FN=2)
    >>> lab.numbers["recall"]
    0.8
    >>> lab.FN = 8
    >>> lab.numbers["recall"]
    0.5
    """

    _own_to_each_widget: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, title: str, *scenes: Scene) -> None:
        self._title, self._scenes = title, {scene.name: scene for scene in scenes}
        self._controls = {name: each for scene in scenes for name, each in scene.controls.items()}
        for scene in scenes:
            for name, each in scene.controls.items():
                if name == "tab" or hasattr(Lab, name):
                    raise ValueError(f"A control can't be named {name!r}, which a lab already uses.")
                if each is not self._controls[name]:
                    raise ValueError(
                        f"Two controls are named {name!r}. Rename one, or use one for both scenes."
                    )
        super().__init__(tab=scenes[0].name, **{name: each.start for name, each in self._controls.items()})

    def set(self, **positions: Any) -> Self:
        """Move some controls, or open a `tab`, and give the lab back.

        If the open tab lacks one of the controls, the first tab that has them all opens.
        """
        fitting = [name for name, scene in self._scenes.items() if positions.keys() <= scene.controls.keys()]
        if fitting and self._state["tab"] not in fitting:
            positions["tab"] = fitting[0]
        self._update(**positions)
        return self

    @property
    def tabs(self) -> list[str]:
        """The names of the lab's experiments."""
        return list(self._scenes)

    @property
    def controls(self) -> dict[str, Any]:
        """The controls of the open tab, with their positions."""
        return {name: self._state[name] for name in self._scene.controls}

    @property
    def caption(self) -> str:
        """What the picture shows now, in words."""
        return plain(self._scene.picture(self._state).caption, self._scene.symbols(self._state))

    @property
    def numbers(self) -> dict[str, Any]:
        """The figures behind the picture as it is now, to four decimals."""
        return _numbers(self._scene.picture(self._state), self._scene.symbols(self._state))

    def to_frame(self, tab: str | None = None) -> "pd.DataFrame":
        """The figures of a tab, by default the open one, with a row for each position of its controls."""
        import pandas as pd

        scene = self._scenes[self._accept("tab", tab)] if tab else self._scene
        rows = [
            _numbers(picture, scene.symbols(self._state | dict(zip(scene.axes, at, strict=True))))
            for at, picture in scene.pictures.items()
        ]
        if not scene.axes:
            return pd.DataFrame(rows)
        # Levels in the controls' own order keep the index sorted, or pandas would warn at each look-up.
        levels = [list(each.values) for each in scene.axes.values()]
        codes = np.indices(list(map(len, levels))).reshape(len(levels), -1)
        index = pd.MultiIndex(levels, codes, names=list(scene.axes))
        return pd.DataFrame(rows, index if len(levels) > 1 else index.get_level_values(0))

    @property
    def _scene(self) -> Scene:
        return self._scenes[self._state["tab"]]

    def _accept(self, name: str, value: Any) -> Any:
        if name != "tab":
            return self._controls[name].accept(name, value)
        if value not in self._scenes:
            raise ValueError(f"tab={value!r} is not one of this lab's tabs: {listing(self.tabs, 20)}.")
        return value

    def plot(self, panel: str | None = None, *, ax: "Axes | None" = None) -> "Figure":
        """The picture for the controls' present positions, as a matplotlib figure.

        Args:
            panel: The name of a tab, or of one panel of the open tab. By default, the whole open tab.
            ax: Axes to draw a single panel on.
        """
        if panel not in self._scenes or panel == self._state["tab"]:
            return super().plot(panel, ax=ax)
        other = copy.copy(self)
        other._state = self._state | {"tab": panel}
        return other.plot(ax=ax)

    def _card(self) -> Card:
        scene, state = self._scene, self._state
        picture = scene.picture(state)
        sliders = {name: each for name, each in scene.controls.items() if isinstance(each, Slider)}
        where = [
            f"{each.label}: {each.texts[each.values.index(state[name])]}" for name, each in sliders.items()
        ]
        tab = Tab(scene.name, picture.rows, footer=scene.setup)
        return Card(self._title, " · ".join(where), picture.caption, [tab], values=scene.symbols(state))

    def _view(self) -> View:
        tabs = [scene.for_player() for scene in self._scenes.values()]
        return View("lab", {"title": self._title, "tabs": Shared(tabs)})

    def _code(self) -> str:
        return f"lab.set({self._position(self.controls)})"

    def _position(self, controls: Mapping[str, Any]) -> str:
        shown = {"tab": self._state["tab"], **controls} if len(self._scenes) > 1 else controls
        return ", ".join(f"{name}={_tidy(value)!r}" for name, value in shown.items())

    def __repr__(self) -> str:
        short = {name: value for name, value in self.controls.items() if not isinstance(value, list)}
        return f"{self._title} ({self._position(short)})\n{textwrap.fill(self.caption, 100)}"

    def __getattr__(self, name: str) -> Any:
        if name in vars(self).get("_state", ()):
            return self._state[name]
        raise AttributeError(f"This lab has no control or attribute named {name!r}.")

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_"):
            super().__setattr__(name, value)
        else:
            self.set(**{name: value})

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._state]


def _numbers(picture: Picture, symbols: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: _tidy(value.evaluate(symbols) if isinstance(value, Formula) else value)
        for name, value in picture.numbers.items()
    }


def _tidy(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    return round(value, 4) + 0 if isinstance(value, float) else value


def experiment(build: Callable[..., Lab]) -> Callable[..., Lab]:
    """Lets the function that builds a lab also take the starting positions of its controls as keywords."""
    own = inspect.signature(build).parameters

    @functools.wraps(build)
    def open_lab(*args: Any, **keywords: Any) -> Lab:
        lab = build(*args, **{name: value for name, value in keywords.items() if name in own})
        positions = {name: value for name, value in keywords.items() if name not in own}
        if unknown := sorted(positions.keys() - lab._state.keys()):
            known = listing([*own, *lab._state], 30)
            raise TypeError(f"{build.__name__} takes no {unknown[0]}=. It takes {known}.")
        return lab.set(**positions)

    return open_lab
