"""The product's own measures, for live counts and for counts that hold many experiments at once."""

from typing import Any

from nbeval.core.counts import Counts
from nbeval.core.formulas import Formula
from nbeval.core.measures import CountMeasure, find_measure


def formula_of(name: str, **parameters: Any) -> Formula:
    measure = find_measure(name, **parameters)
    assert isinstance(measure, CountMeasure)
    assert measure.formula is not None
    return measure.formula


def measured(counts: Counts, *names: str) -> dict[str, Any]:
    """Measures by name, from counts that are numbers or arrays.

    >>> float(measured(Counts(tp=3, fp=1, fn=2, tn=4), "precision")["precision"])
    0.75
    """
    return {name: formula_of(name).of(counts) for name in names}
