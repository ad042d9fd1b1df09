"""Parts of a study, as Runs of their own, so that they are scored as any cross-validation is."""

from collections.abc import Mapping, Sequence

from nbeval.studies.runs import Runs
from nbeval.studies.splits import Splits


def part_of(runs: Runs, splits: Splits, start: int = 0, stop: int | None = None) -> Runs:
    """Every model's records from `start` on, as a study of `splits`. Those from `stop` on are left out."""
    indices = range(start, start + len(splits) if stop is None else stop)
    return gather(runs, splits, {name: [(name, index) for index in indices] for name in runs.names})


def gather(runs: Runs, splits: Splits, keys: Mapping[str, Sequence[tuple[str, int] | None]]) -> Runs:
    """A study of `splits` in which each name has the records that its keys pick, in order."""
    part = Runs(runs.sample, splits, list(keys))
    for name, picked in keys.items():
        part.done |= {(name, index): runs.done[key] for index, key in enumerate(picked) if key in runs.done}
    return part
