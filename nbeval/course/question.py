"""A quiz question."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from random import Random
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
        place: Where the right option comes. A lesson sets this, so that its letters vary.

    >>> sum_of = Question("2 + 2?", right="4", why="Two pairs.", wrong={"22": "That joins the digits."})
    >>> sum_of.judge(sum_of.letter)
    Correct. Two pairs.
    """

    text: str
    _: KW_ONLY
    right: str
    why: str
    wrong: Mapping[str, str]
    place: int = 0

    @property
    def options(self) -> dict[str, str]:
        """The options by letter."""
        options = list(self.wrong)
        options.insert(self.place % (len(options) + 1), self.right)
        return dict(zip(ascii_lowercase, options, strict=False))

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


def mixed(quiz: Sequence[Question], seed: int) -> list[Question]:
    """The questions with their right options in scattered places, which are the same on every machine."""
    chance = Random(seed).random  # the one method whose values Python promises to keep
    # Dealt from a pack with two of each place: no long runs, and no telling the last from the rest.
    places = sorted(range(max(8, len(quiz))), key=lambda _: chance())
    return [replace(question, place=place) for question, place in zip(quiz, places, strict=False)]
