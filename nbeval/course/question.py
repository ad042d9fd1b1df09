"""A quiz question."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from hashlib import sha256
from string import ascii_lowercase
from typing import Any

from nbeval.core.wording import listing
from nbeval.course.feedback import Feedback


@dataclass(frozen=True)
class Question:
    """One right option among some wrong ones.

    Attributes:
        text: The question.
        right: The right option.
        why: What the student reads on choosing it.
        wrong: Each wrong option, with the misconception behind it.

    >>> sum_of = Question("2 + 2?", right="4", why="Two pairs.", wrong={"22": "That joins the digits."})
    >>> sum_of.judge(sum_of.letter)
    Correct. Two pairs.
    """

    text: str
    _: KW_ONLY
    right: str
    why: str
    wrong: Mapping[str, str]

    @property
    def options(self) -> dict[str, str]:
        """The options by letter, in an order that gives nothing away and is the same everywhere."""
        mixed = sorted(
            [self.right, *self.wrong], key=lambda each: sha256((self.text + each).encode()).digest()
        )
        return dict(zip(ascii_lowercase, mixed, strict=False))

    @property
    def letter(self) -> str:
        """The letter of the right option."""
        return next(letter for letter, option in self.options.items() if option == self.right)

    def judge(self, letter: Any) -> Feedback:
        chosen = self.options.get(str(letter).strip(" ().").lower())
        if chosen is None:
            letters = listing(list(self.options), quote=False).replace(" and ", " or ")
            return Feedback("waiting", f"Put {letters} between the quotes, and run the cell again.")
        return Feedback("right", self.why) if chosen == self.right else Feedback("wrong", self.wrong[chosen])
