"""How far a study has got, in words."""

from nbeval.studies.runs import Runs


def time_unit(seconds: float) -> tuple[float, str]:
    units = (3600.0, "h"), (60.0, "min"), (1.0, "s")
    return next((unit for unit in units if seconds >= unit[0]), (0.001, "ms"))


def duration(seconds: float) -> str:
    """A length of time, to about two digits.

    >>> duration(0.0123), duration(4.26), duration(200), duration(9000)
    ('12 ms', '4.3 s', '3.3 min', '2.5 h')
    """
    size, unit = time_unit(seconds)
    return f"{float(f'{seconds / size:.2g}'):g} {unit}"


def progress(runs: Runs) -> list[str]:
    """The fits done and the time left, while there are fits to do."""
    if not runs.partial:
        return []
    left = runs.time_left() if runs.running else None
    done = f"{len(runs.done):,} of {runs.total:,} fits done"
    return [done] if left is None else [done, f"about {duration(max(1, round(left)))} left"]


def text_bar(runs: Runs) -> str:
    filled = 24 * len(runs.done) // runs.total
    words = progress(runs) or [f"{runs.total:,} fits done in {duration(runs.elapsed)}"]
    return f"[{'#' * filled:.<24}] {', '.join(words)}"
