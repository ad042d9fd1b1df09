"""The product's own measures, for counts that hold many experiments at once."""

from typing import Any

from nbeval.core.counts import Counts
from nbeval.core.measures import CountMeasure, find_measure


def measured(counts: Counts, *names: str) -> dict[str, Any]:
    """Measures by name, from counts that are numbers, arrays or formulas.

    >>> float(measured(Counts(tp=3, fp=1, fn=2, tn=4), "precision")["precision"])
    0.75
    """
    measures = {name: find_measure(name) for name in names}
    return {name: each.of(counts) for name, each in measures.items() if isinstance(each, CountMeasure)}
