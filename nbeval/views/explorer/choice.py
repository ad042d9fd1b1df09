"""What to expect of a chosen threshold, in words."""

from nbeval.core.decisions.choice import Tuning
from nbeval.core.wording import number, percent


def finding(tuning: Tuning) -> str:
    objective = tuning.goal.objective
    apparent, corrected = (number(objective.value(rows)) for rows in (tuning.rows, tuning.cross_fitted))
    parts = [
        f"{objective.title} is {apparent} on the rows that chose the threshold; "
        f"expect {corrected} on new rows (cross-fitted)."
    ]
    for floor in tuning.goal.floors:
        parts.append(
            f"The chance that {floor} holds on new rows is {likelihood(tuning.chance_of_holding(floor))}."
        )
    return " ".join(parts)


def likelihood(chance: float) -> str:
    """A chance from a few thousand resamples, which can't tell 100% from 99.9%."""
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"about {percent(chance)}"
