"""An exercise, and how an answer to it is judged."""

import reprlib
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass
from typing import Any

from nbeval.core.wording import listing
from nbeval.course.feedback import Feedback
from nbeval.course.matching import blank, plain, same, slip

_NOT_YET = Feedback("waiting", "Replace each `...` with your answer, and run the cell again.")
_ANOTHER_LOOK = "Go through the steps once more."
_SHORT = reprlib.Repr()
_SHORT.maxlist = 12


@dataclass(frozen=True)
class Exercise:
    """A task whose answer is a value, a dict of named parts, or a function.

    Attributes:
        answer: The right answer. A set stands for a list in any order.
        why: What the student reads on getting it right.
        mistakes: Typical wrong answers, each with the misconception behind it. For an answer in parts, a
            mistake is a dict of only the parts that show it.
        hints: From a nudge to nearly the answer.
        cases: For a function, the arguments to try it on.
        by: Turns a value, or a function's result, into what is compared, where many answers are right.
        tolerance: How far a number may be off. The default lets two decimals pass.

    >>> half = Exercise(0.5, why="One of two.", mistakes=[(2, "That is upside down.")], hints=["Divide."])
    >>> half.judge(1 / 2), half.judge(2 / 1)
    (Correct. One of two., Not quite. That is upside down.)
    """

    answer: Any
    _: KW_ONLY
    why: str
    mistakes: Sequence[tuple[Any, str]]
    hints: Sequence[str]
    cases: Sequence[tuple[Any, ...]] = ()
    by: Callable[[Any], Any] = plain
    tolerance: float = 0.005

    def judge(self, given: Any) -> Feedback:
        """It never raises, whatever is given, so that a notebook always runs to its end."""
        try:
            if self.cases:
                return self._judge_function(given)
            if isinstance(self.answer, dict):
                return self._judge_parts(plain(given))
            return self._judge_value(given)
        except Exception as error:
            return Feedback("wrong", f"Trying your answer raised `{type(error).__name__}: {error}`.")

    def _judge_value(self, given: Any) -> Feedback:
        if blank(plain(given)):
            return _NOT_YET
        if self._agree(given, self.answer):
            return Feedback("right", self.why)
        known = (text for wrong, text in self.mistakes if self._agree(given, wrong))
        return Feedback("wrong", next(known, self._slip(given, self.answer) or _ANOTHER_LOOK))

    def _judge_parts(self, given: Any) -> Feedback:
        if not isinstance(given, dict) or not given.keys() <= self.answer.keys():
            unnamed = Feedback("wrong", f"Give the parts by name: {_names(list(self.answer))}.")
            return _NOT_YET if blank(given) else unnamed
        filled = {name: value for name, value in given.items() if not blank(value)}
        right = [name for name, value in filled.items() if self._agree(value, self.answer[name])]
        if len(right) == len(self.answer):
            return Feedback("right", self.why)
        praise = f"You have {_names(right)} right. " if right else ""
        if wrong := [name for name in filled if name not in right]:
            known = (
                text for parts, text in self.mistakes if wrong[0] in parts and self._shows(filled, parts)
            )
            advice = next(known, self._slip(filled[wrong[0]], self.answer[wrong[0]]) or _ANOTHER_LOOK)
            return Feedback("wrong", f"{praise}Look again at `{wrong[0]}`. {advice}")
        left = [name for name in self.answer if name not in right]
        return Feedback("waiting", f"{praise}Still to do: {_names(left)}.") if right else _NOT_YET

    def _judge_function(self, given: Any) -> Feedback:
        if not callable(given):
            called = Feedback("wrong", "Pass the function itself, with no brackets after its name.")
            return _NOT_YET if blank(plain(given)) else called
        results = self._results(given)
        if all(result is None for result in results):
            return Feedback("waiting", "Your function gives nothing back. It needs a `return`.")
        if all(blank(plain(result)) for result in results):
            return _NOT_YET
        wanted = self._results(self.answer)
        failed = [index for index, result in enumerate(results) if not self._agree(result, wanted[index])]
        if not failed:
            return Feedback("right", self.why)
        for wrong, text in self.mistakes:
            if all(map(self._agree, results, self._results(wrong))):
                return Feedback("wrong", text)
        case, result, right = (each[failed[0]] for each in (self.cases, results, wanted))
        found = f"For `{', '.join(map(_short, case))}` your function gives `{_short(result)}`"
        return Feedback("wrong", f"{found}, and should give something like `{_short(right)}`.")

    def _results(self, function: Callable[..., Any]) -> list[Any]:
        # Copies, since a student's function may sort or change its arguments.
        return [function(*deepcopy(case)) for case in self.cases]

    def _shows(self, given: Mapping[str, Any], parts: Mapping[str, Any]) -> bool:
        return all(name in given and self._agree(given[name], value) for name, value in parts.items())

    def _agree(self, given: Any, wanted: Any) -> bool:
        # A function has no rounding by hand to forgive.
        tolerance = min(self.tolerance, 1e-3) if self.cases else self.tolerance
        return same(plain(self.by(given)), plain(self.by(wanted)), tolerance)

    def _slip(self, given: Any, wanted: Any) -> str:
        return slip(plain(given), plain(wanted), self.tolerance)


def _names(names: Sequence[str]) -> str:
    return listing([f"`{name}`" for name in names], 20, quote=False)


def _short(value: Any) -> str:
    value = plain(value)
    return f"{value:.4g}" if isinstance(value, float) else _SHORT.repr(value)
