"""What decisions cost, and measures at the prevalence expected in use."""

import math
from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

from nbeval.core.counts import Counts
from nbeval.core.formulas import divide, symbols
from nbeval.core.measures import CountMeasure
from nbeval.core.wording import listing

EQUAL_COSTS = Counts(tp=0.0, fp=1.0, fn=1.0, tn=0.0)


def read_costs(costs: Mapping[str, float]) -> Counts:
    """The cost of each outcome: 0 where it isn't given, and negative for a benefit."""
    if not isinstance(costs, Mapping) or not costs:
        raise TypeError("costs must be a dict such as {'fp': 1, 'fn': 20}.")
    given = {str(key).lower(): value for key, value in costs.items()}
    if unknown := [key for key in given if key not in Counts._fields]:
        raise ValueError(f"costs has {listing(unknown)}, but the outcomes are 'tp', 'fp', 'fn' and 'tn'.")
    for key, value in given.items():
        if not isinstance(value, Real) or not math.isfinite(value):
            raise ValueError(f"costs[{key!r}] must be a finite number, not {value!r}.")
    return Counts(*(float(given.get(key, 0)) for key in Counts._fields))


def check_prevalence(prevalence: float | None) -> float | None:
    if prevalence is not None and not 0 < prevalence < 1:
        raise ValueError(f"prevalence must lie between 0 and 1, such as 0.02, not {prevalence!r}.")
    return prevalence


def expected_cost(costs: Counts) -> CountMeasure:
    """The mean cost of a row. The costs may be numbers or symbols."""
    cells = symbols()
    tp, fp, fn, tn = (cost * cell for cost, cell in zip(costs, cells, strict=True))
    return CountMeasure(
        name="cost",
        title="Cost per row",
        higher_is_better=False,
        bounds=(-math.inf, math.inf),
        formula=(tp + fp + fn + tn) / cells.total,
    )


def at_prevalence(measure: CountMeasure, prevalence: Any) -> CountMeasure:
    """A measure as it would be if positives were this common, and each class were treated as it is now."""

    def reweigh(counts: Counts, over: Any) -> Counts:
        positive, negative = over(prevalence, counts.positives), over(1 - prevalence, counts.negatives)
        return Counts(counts.tp * positive, counts.fp * negative, counts.fn * positive, counts.tn * negative)

    if measure.formula is None:
        shares = lambda counts: reweigh(counts, divide).each(lambda cell: cell * counts.total)  # noqa: E731
        return replace(measure, function=lambda counts: measure.of(shares(counts)))
    cells = symbols()
    scaled = reweigh(cells, lambda share, rows: share * cells.total / rows)
    names = {name.upper(): cell for name, cell in scaled._asdict().items()}
    return replace(measure, formula=measure.formula.substitute(names), proportion=None)
