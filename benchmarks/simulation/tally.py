"""Counts outcomes over the grid, and prints them as Markdown tables."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np


@dataclass
class Tally:
    """The rate of something for each method, by sample size and by kind of data."""

    title: str
    at_least: float = 0.0
    at_most: float = 1.0
    unit: str = "rows"
    outcomes: dict = field(default_factory=lambda: defaultdict(lambda: defaultdict(list)))

    def add(self, method, size, *kinds, outcome):
        for column in f"{size} {self.unit}", *kinds:
            self.outcomes[method][column].append(outcome)

    def misses(self):
        """The methods and sample sizes that miss the target. Methods in brackets are not defaults."""
        return [
            f"{self.title}: {method}, {column}: {np.mean(outcomes):.3f}"
            for method, columns in self.outcomes.items()
            for column, outcomes in columns.items()
            if column.endswith(self.unit)
            and not method.startswith("(")
            and not self.at_least <= np.mean(outcomes) <= self.at_most
        ]

    def __str__(self):
        found = dict.fromkeys(column for columns in self.outcomes.values() for column in columns)
        names = sorted(found, key=lambda name: (not name.endswith(self.unit), "×" in name))
        lines = [f"| {self.title} | {' | '.join(names)} |", "|---" + "|--:" * len(names) + "|"]
        for method, columns in self.outcomes.items():
            rates = [f"{np.mean(columns[name]):.3f}" if name in columns else "" for name in names]
            lines.append(f"| {method} | {' | '.join(rates)} |")
        return "\n".join(lines)
