"""A grid of settings: reading it, naming its candidates, and making their models."""

import math
from collections.abc import Iterable, Mapping, Sized
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from nbeval.studies.splits import check_fits

_EXAMPLE = "such as {'max_depth': [1, 2, 4, 8]}"


@dataclass(frozen=True, eq=False)
class Grid:
    """The settings of each candidate."""

    settings: list[dict[str, Any]]
    ordered: bool = True
    """Whether earlier candidates are simpler, which those of a random search are not."""

    def __len__(self) -> int:
        return len(self.settings)

    @cached_property
    def texts(self) -> dict[str, list[str]]:
        """For each parameter, its value in each candidate as text, and "" where it isn't set."""
        keys = dict.fromkeys(key for each in self.settings for key in each)
        return {key: _texts([each.get(key, "") for each in self.settings]) for key in keys}

    @cached_property
    def varied(self) -> list[str]:
        """The parameters that tell candidates apart, or all of them if none does."""
        return [key for key, texts in self.texts.items() if len(set(texts)) > 1] or list(self.texts)

    def title(self, key: str) -> str:
        """A parameter's name without the steps of its pipeline, if no other is then called the same."""
        ends = [each.rpartition("__")[2] for each in self.varied]
        end = key.rpartition("__")[2]
        return end if ends.count(end) == 1 else key

    @cached_property
    def names(self) -> list[str]:
        """Such as "max_depth=3". No two are the same."""
        columns = [(self.title(key), self.texts[key]) for key in self.varied]
        names: dict[str, None] = {}
        for index in range(len(self)):
            name = ", ".join(f"{key}={texts[index]}" for key, texts in columns if texts[index]) or "defaults"
            names[f"{name} #{index}" if name in names else name] = None
        return list(names)

    def model(self, base: Any, index: int) -> Any:
        """An unfitted copy of a model, with one candidate's settings."""
        from sklearn.base import clone

        if isinstance(base, type) or not hasattr(base, "set_params"):
            raise TypeError(f"model must be one classifier with set_params, such as SVC(), not {base!r}.")
        try:
            return clone(base).set_params(**clone(self.settings[index], safe=False))
        except ValueError as error:
            raise ValueError(f"grid doesn't fit the model. {error}") from None

    def models(self, base: Any) -> dict[str, Any]:
        return {name: self.model(base, index) for index, name in enumerate(self.names)}


def read_grid(grid: Any) -> Grid:
    """Every combination, in the order written: the last parameter changes fastest."""
    parts = list(grid) if isinstance(grid, Iterable) and not isinstance(grid, Mapping) else [grid]
    if not all(isinstance(part, Mapping) for part in parts):
        raise TypeError(f"grid must be a dict of values for each parameter, {_EXAMPLE}, or a list of dicts.")
    listed = [{key: _values(key, values) for key, values in part.items()} for part in parts]
    if not any(listed):
        raise ValueError(f"grid is empty. List the values to try, {_EXAMPLE}.")
    check_fits(sum(math.prod(map(len, part.values())) for part in listed))
    return Grid([dict(zip(part, each, strict=True)) for part in listed for each in product(*part.values())])


def _values(key: Any, values: Any) -> list[Any]:
    if hasattr(values, "rvs"):
        raise TypeError(
            f"grid[{key!r}] is a distribution. List its values, or fit a RandomizedSearchCV and open that "
            "with nbeval.select(search)."
        )
    if (
        not isinstance(key, str)
        or isinstance(values, str | Mapping | set)
        or not isinstance(values, Iterable)
    ):
        raise TypeError(f"grid[{key!r}] must be a list of values, the simplest first, not {values!r}.")
    if isinstance(values, Sized):
        check_fits(len(values))
    found = [value.item() if isinstance(value, np.generic) else value for value in values]
    if not found:
        raise ValueError(f"grid[{key!r}] has no values. List at least one.")
    return found


def _texts(values: list[Any]) -> list[str]:
    """Floats get as few digits as keep them apart."""
    floats = {value for value in values if isinstance(value, float)}
    digits = next(
        d for d in range(3, 18) if len({f"{value:.{d}g}" for value in floats}) == len(floats) or d == 17
    )

    def text(value: Any) -> str:
        if isinstance(value, float):
            return f"{float(f'{value:.{digits}g}'):.{max(digits, 6)}g}"
        return " ".join(str(getattr(value, "__name__", value)).split())

    return [text(value) for value in values]
