"""A student's way through one lesson."""

import pkgutil
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from nbeval.core.wording import listing, plural
from nbeval.course import exercises
from nbeval.course.exercise import Exercise
from nbeval.course.feedback import Feedback
from nbeval.course.question import Question, mixed

NUMBERS = sorted(int(each.name.removeprefix("lesson")) for each in pkgutil.iter_modules(exercises.__path__))
"""The lessons that have exercises."""


class Lesson:
    """Checks answers, gives hints and keeps count. `nbeval.course.lesson` makes one."""

    def __init__(self, number: int, exercises: Mapping[str, Exercise], quiz: Sequence[Question]) -> None:
        self.number, self._exercises, self._quiz = number, exercises, quiz
        self._solved: dict[str | int, bool] = {}
        self._hints_given = Counter[str]()

    def check(self, name: str, answer: Any = ..., /, **parts: Any) -> Feedback:
        """Check the answer to an exercise: a value, a function, or several parts by name."""
        feedback = self._exercise(name).judge(parts or answer)
        self._solved[name] = bool(feedback)
        if feedback:
            return feedback
        return Feedback(feedback.kind, f'{feedback.text} For a hint, run `lesson.hint("{name}")`.')

    def hint(self, name: str) -> Feedback:
        """The next hint for an exercise. After the last, they start again."""
        hints = self._exercise(name).hints
        at = self._hints_given[name] % len(hints)
        self._hints_given[name] += 1
        more = " Run this again for the next hint." if at + 1 < len(hints) else ""
        return Feedback("hint", f"{at + 1} of {len(hints)}: {hints[at]}{more}")

    def answer(self, question: int, letter: str) -> Feedback:
        """Answer a quiz question. They count from 1."""
        if question not in range(1, len(self._quiz) + 1):
            raise ValueError(f"The questions are numbered 1 to {len(self._quiz)}, not {question!r}.")
        feedback = self._quiz[question - 1].judge(letter)
        self._solved[question] = bool(feedback)
        return feedback

    def progress(self) -> Feedback:
        """What has been answered correctly, and what is left."""
        tasks = [f"`{name}`" for name in self._exercises if not self._solved.get(name)]
        questions = [f"question {n}" for n in range(1, len(self._quiz) + 1) if not self._solved.get(n)]
        left = listing(tasks + questions, 20, quote=False)
        return Feedback(
            "progress",
            f"{len(self._exercises) - len(tasks)} of {plural(len(self._exercises), 'exercise')} and "
            f"{len(self._quiz) - len(questions)} of {plural(len(self._quiz), 'question')}. "
            + (f"Still to do: {left}." if left else "That is the whole lesson."),
        )

    def _exercise(self, name: str) -> Exercise:
        if name not in self._exercises:
            known = listing(list(self._exercises), 20)
            raise ValueError(f"Lesson {self.number} has no exercise named {name!r}. It has {known}.")
        return self._exercises[name]

    def __repr__(self) -> str:
        return f"Lesson {self.number:02}. {self.progress()!r}"


def lesson(number: int) -> Lesson:
    """A fresh start on a lesson's exercises and quiz.

    >>> lesson(3).answer(1, "?")
    Not yet. Put a, b, c or d between the quotes, and run the cell again.
    """
    if number not in NUMBERS:
        raise ValueError(f"The lessons are numbered {NUMBERS[0]} to {NUMBERS[-1]}, not {number!r}.")
    module = import_module(f"{exercises.__name__}.lesson{int(number):02}")
    return Lesson(int(number), module.EXERCISES, mixed(module.QUIZ, int(number)))
