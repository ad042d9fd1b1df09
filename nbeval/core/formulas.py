"""Arithmetic on named values, written once.

numpy evaluates a formula, the browser evaluates its `tree` during a drag, and it prints as the formula that
users see. `js/src/formula.ts` is the twin of `evaluate` and `spell`.
"""

from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any, NoReturn, TypeAlias

import numpy as np

from nbeval.core.counts import Counts
from nbeval.core.wording import count

Tree: TypeAlias = "float | str | list[Any]"
"""A number, a symbol's name, or an operator followed by its operands."""


def divide(top: Any, bottom: Any) -> Any:
    """Division that is undefined, never zero or infinite, where the denominator is zero."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(bottom == 0, np.nan, np.true_divide(top, bottom))[()]


def _root(value: Any) -> Any:
    with np.errstate(invalid="ignore"):
        return np.sqrt(value)


_OPERATORS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "−": np.subtract,
    # Products of counts overflow 64-bit integers at a few hundred thousand rows.
    "×": lambda a, b: np.multiply(a, b, dtype=np.float64),
    "÷": divide,
    "√": _root,
}
_BINDING = {"+": 1, "−": 1, "×": 2, "÷": 2, "√": 3}


def _operator(sign: str, reflected: bool = False) -> Callable[["Formula", Any], "Formula"]:
    def apply(self: "Formula", other: Any) -> "Formula":
        if not isinstance(other, Formula | Real):
            raise TypeError(f"A formula can't be combined with {other!r}.")
        operand = other.tree if isinstance(other, Formula) else float(other)
        return Formula([sign, operand, self.tree] if reflected else [sign, self.tree, operand])

    return apply


class Formula:
    """An expression built from symbols with + - * / and `sqrt`.

    >>> recall = TP / (TP + FN)
    >>> str(recall), float(recall.of(Counts(tp=3, fp=0, fn=1, tn=5)))
    ('TP ÷ (TP + FN)', 0.75)
    """

    __slots__ = ("tree",)

    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    __add__, __radd__ = _operator("+"), _operator("+", reflected=True)
    __sub__, __rsub__ = _operator("−"), _operator("−", reflected=True)
    __mul__, __rmul__ = _operator("×"), _operator("×", reflected=True)
    __truediv__, __rtruediv__ = _operator("÷"), _operator("÷", reflected=True)

    def __neg__(self) -> "Formula":
        return 0 - self

    def __pow__(self, power: float) -> "Formula":
        if power not in (0.5, 2):
            raise TypeError("A formula has only squares and square roots.")
        return self.sqrt() if power == 0.5 else self * self

    def sqrt(self) -> "Formula":
        return Formula(["√", self.tree])

    def _no_value(self, *_: Any) -> NoReturn:
        # A user's function that branches on the counts must fail here, or one branch would pass for it all.
        raise TypeError("A formula has no value to test.")

    __bool__ = __eq__ = __ne__ = _no_value
    __hash__ = object.__hash__

    def __str__(self) -> str:
        return spell(self.tree)

    def evaluate(self, values: Mapping[str, Any]) -> Any:
        return _evaluate(self.tree, values)

    def of(self, counts: Counts) -> Any:
        return _evaluate(self.tree, named(counts))

    def substitute(self, values: Mapping[str, Any]) -> "Formula":
        """The formula with some symbols replaced by numbers or other formulas."""

        def swap(tree: Tree) -> Tree:
            if isinstance(tree, list):
                return [tree[0], *map(swap, tree[1:])]
            new = values.get(tree, tree) if isinstance(tree, str) else tree
            return new.tree if isinstance(new, Formula) else new

        return Formula(swap(self.tree))


def _evaluate(tree: Tree, values: Mapping[str, Any]) -> Any:
    if isinstance(tree, list):
        return _OPERATORS[tree[0]](*[_evaluate(operand, values) for operand in tree[1:]])
    return values[tree] if isinstance(tree, str) else tree


def spell(tree: Tree, values: Mapping[str, float] | None = None, within: float = 0) -> str:
    """A formula as text, with the symbols in `values` filled in."""
    if isinstance(tree, str):
        return count(values[tree]) if values and tree in values else tree
    if not isinstance(tree, list):
        return count(tree)
    sign, binding = tree[0], _BINDING[tree[0]]
    if sign == "√":
        return f"√{spell(tree[1], values, binding)}"
    right = binding + (0.5 if sign in "−÷" else 0)
    text = f"{spell(tree[1], values, binding)} {sign} {spell(tree[2], values, right)}"
    return f"({text})" if binding < within else text


def named(counts: Counts, prefix: str = "") -> dict[str, Any]:
    """Counts under the names of their symbols."""
    return {f"{prefix}{name.upper()}": cell for name, cell in zip(Counts._fields, counts, strict=True)}


def symbols(prefix: str = "") -> Counts:
    """The four symbols, as `named` names them."""
    return Counts(*(Formula(f"{prefix}{name.upper()}") for name in Counts._fields))


TP: Formula
FP: Formula
FN: Formula
TN: Formula
TP, FP, FN, TN = symbols()
