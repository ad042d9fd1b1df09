"""What a student is told."""

import html
import re
from dataclasses import dataclass
from typing import Literal

Kind = Literal["right", "wrong", "waiting", "hint", "progress"]

# Mid tones, which show on a light page and on a dark one. The heading says the same as the colour.
_LOOKS = {
    "right": ("Correct.", "#1a9e77"),
    "wrong": ("Not quite.", "#d9822b"),
    "waiting": ("Not yet.", "#8a93a1"),
    "hint": ("Hint", "#3d8fd1"),
    "progress": ("So far:", "#3d8fd1"),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """A short message that shows as the value of a cell. It is true if the answer was right.

    >>> Feedback("right", "Both cells of the row count.")
    Correct. Both cells of the row count.
    """

    kind: Kind
    text: str

    def __bool__(self) -> bool:
        return self.kind == "right"

    def __repr__(self) -> str:
        return f"{_LOOKS[self.kind][0]} {self.text}"

    def _repr_html_(self) -> str:
        heading, color = _LOOKS[self.kind]
        text = re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(self.text, quote=False))
        style = f"border-left:4px solid {color};background:{color}1a;padding:8px 12px;max-width:46em"
        return f'<div role="status" style="{style}"><b>{heading}</b> {text}</div>'
