"""A card: a title, one sentence that states the finding, and panels behind tabs."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

from nbeval.views.chart import Panel
from nbeval.views.text import Phrase


@dataclass(frozen=True, eq=False)
class Table(Panel):
    """Rows of phrases. The first `labels` columns name the row, and the rest are aligned as numbers."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Phrase]]
    _: KW_ONLY
    labels: int = 1


@dataclass(frozen=True, eq=False)
class Tab:
    name: str
    rows: Sequence[Sequence[Panel]]
    title: str = ""
    """The words on its button, if not its name with a capital."""
    sentence: Phrase = ""
    """Stands in for the card's sentence."""
    footer: Phrase = ""


@dataclass(frozen=True, eq=False)
class Card:
    title: Phrase
    subtitle: Phrase = ""
    sentence: Phrase = ""
    tabs: Sequence[Tab] = ()
    notes: Sequence[str] = ()
    """Warnings that the reader shouldn't miss."""
    values: Mapping[str, Any] = field(default_factory=dict)
    """What the symbols in its formulas stand for."""


class View(NamedTuple):
    """What a browser is sent: the name of a component in `js/src/views/index.ts`, and its data."""

    kind: str
    data: Any


class Answer(NamedTuple):
    """The answer to a question that a view would otherwise have to ask the kernel."""

    question: str
    arguments: Mapping[str, Any]
    value: Any
