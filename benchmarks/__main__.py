"""Find every row, measure it, and print the table. The exit status says whether all targets were met."""

import pkgutil
import sys
from collections.abc import Iterator
from importlib import import_module

import benchmarks
from benchmarks.harness import Measurement, Row, command_line, figure, measure, milliseconds, print_line

PROGRAMS = ("__main__", "interfaces", "simulation", "waiting", "wide")
"""These run on their own, and have no rows."""


def find_rows(words: list[str]) -> Iterator[Row]:
    for _, area, _ in pkgutil.iter_modules(benchmarks.__path__):
        if area not in PROGRAMS:
            for row in getattr(import_module(f"benchmarks.{area}"), "ROWS", ()):
                if all(word.lower() in f"{area} {row.work}".lower() for word in words):
                    yield row


def cells(found: Measurement) -> list[str]:
    row, others, reached, targets = found.row, dict(found.peers), [], []
    if found.rival:
        reached.append(f"{figure(found.peers[found.rival] / found.ours)}x {found.rival}")
    if row.target:
        targets.append(f"{row.target:g}x")
    if row.floor:
        others[row.floor[0]] = found.floor
        reached.append(f"{figure(found.ours / found.floor)} times the time of {row.floor[0]}")
    if row.within:
        targets.append(f"within {row.within:g} times")
    peak = f"{figure(found.peak / 1e6)} MB"
    if row.memory:
        peak += f", {figure(found.peak / found.input_size)} times the input"
        targets.append(f"{row.memory:g} times the input in memory")
    return [
        row.work,
        milliseconds(found.ours),
        ", ".join(f"{name} {milliseconds(seconds)}" for name, seconds in others.items()),
        "; ".join(reached),
        peak,
        "; ".join(targets),
        "yes" if found.met else "**no**",
    ]


def main() -> int:
    parser = command_line("benchmarks")
    options = parser.parse_args()
    rows = list(find_rows(options.words))
    if not rows:
        parser.error("no row matches")
    print_line("Work", "nbeval", "Others", "Ratio", "Peak memory", "Target", "Met", header=True)
    met = True
    for row in rows:
        found = measure(row, options.clock)
        print_line(*cells(found))
        met &= found.met
    return int(not met)


sys.exit(main())
