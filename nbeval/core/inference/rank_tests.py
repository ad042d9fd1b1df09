"""Tests across data sets. Scores on different data are not on one scale, so these use only ranks."""

import math
from typing import Any, NamedTuple

import numpy as np

from nbeval.core.inference.significance import Significance
from nbeval.core.inputs.columns import as_numbers, column_names, read_column
from nbeval.core.types import Array

_MOST_EXACT = 200


class Nemenyi(NamedTuple):
    """Which models differ in mean rank: those further apart than the critical difference."""

    ranks: Array
    """Each model's mean rank, where 1 is best."""
    critical_difference: float
    p_values: Array
    """For every pair of models, already allowing for the number of pairs."""


def read_scores(values: Any, name: str) -> Array:
    """Finite numbers, as an array of floats."""
    scores = as_numbers(read_column(values, name), name)
    if scores.dtype == np.float32:
        scores = scores.astype(str)  # so that 0.1 is 0.1, and equal differences stay equal
    scores = scores.astype(np.float64)
    if not np.isfinite(scores).all():
        row = np.argwhere(~np.isfinite(scores))[0, 0]
        raise ValueError(f"{name} has a missing or infinite score in row {row}. Leave that row out.")
    return scores


def read_table(table: Any) -> tuple[list[str], list[str], Array]:
    """The names of the data sets and of the models, and the scores. A column of text names the data sets."""
    import pandas as pd

    names = column_names(table)
    if names is not None and not isinstance(table, pd.DataFrame):
        table = {name: np.asarray(table[name]) for name in names}
    try:
        frame = pd.DataFrame(table).infer_objects()
    except ValueError as error:
        raise ValueError(
            f"table must have a row for each data set and a column for each model: {error}"
        ) from None
    if frame.shape[1] and pd.to_numeric(frame.iloc[:, 0], errors="coerce").isna().all():
        frame = frame.set_index(frame.columns[0])
    if min(frame.shape) < 2:
        raise ValueError(
            "table needs a row for each of two or more data sets and a column for each of two or more "
            f"models, but it is {frame.shape[0]} x {frame.shape[1]}."
        )
    models = [str(name) for name in frame.columns]
    if len(set(models)) < len(models):
        raise ValueError("table has two columns of the same name. Give each model its own.")
    columns = [read_scores(frame.iloc[:, i], f"table's column {name!r}") for i, name in enumerate(models)]
    return [str(name) for name in frame.index], models, np.column_stack(columns)


def _rounded(values: Array, scale: float) -> Array:
    """Without the last bits, in which 0.3 - 0.2 differs from 0.2 - 0.1."""
    return np.round(values / 10 ** math.ceil(math.log10(scale or 1)), 10)


def _midranks(values: Array) -> Array:
    ordered = np.sort(values)
    return (ordered.searchsorted(values) + ordered.searchsorted(values, side="right") + 1) / 2


def ranks_within(scores: Array, higher_is_better: bool) -> Array:
    """Each model's rank on each data set, where 1 is best and ties share their places."""
    signed = -scores if higher_is_better else scores
    return np.array([_midranks(_rounded(row, np.abs(row).max())) for row in signed])


def signed_ranks(a: Array, b: Array, zeros: str = "drop") -> Array:
    """The rank of each difference by size, with its sign. Zeros that are kept take the first ranks."""
    differences = _rounded(a - b, max(np.abs(a).max(), np.abs(b).max()))
    if zeros == "drop":
        differences = differences[differences != 0]
    return _midranks(np.abs(differences)) * np.sign(differences)


def wilcoxon(a: Array, b: Array, zeros: str = "drop", method: str | None = None) -> Significance:
    """The signed-rank test. The exact p-value counts every way to flip the signs, and so allows for ties."""
    signed = signed_ranks(a, b, zeros)
    ranks, lead = _midranks(np.abs(signed)), abs(float(signed.sum()))
    statistic = (float(ranks.sum()) - lead) / 2
    if method == "normal" or (method is None and len(ranks) > _MOST_EXACT):
        p = math.erfc(lead / math.sqrt(2 * (ranks @ ranks))) if lead else 1.0
        return Significance("Wilcoxon signed-rank (normal)", p, statistic)
    doubled = (2 * ranks[signed != 0]).astype(int)
    chances = np.zeros(round(doubled.sum() / 2 - lead) + 1)
    chances[0] = 1
    for step in doubled:
        chances[step:] += chances[:-step].copy()
        chances /= 2
    return Significance("exact Wilcoxon signed-rank", min(1.0, 2 * float(chances.sum())), statistic)


def friedman(ranks: Array, method: str = "chi2") -> Significance:
    """Friedman's test, corrected for ties, or with `method="f"` Iman and Davenport's form of it."""
    from scipy.special import chdtrc, fdtrc

    sets, models = ranks.shape
    centred = ranks - (models + 1) / 2
    spread = float((centred**2).sum())
    chi2 = (models - 1) * float((centred.sum(axis=0) ** 2).sum()) / spread if spread else 0.0
    if method == "chi2":
        return Significance("Friedman", float(chdtrc(models - 1, chi2)), chi2, models - 1)
    df, rest = (models - 1, (models - 1) * (sets - 1)), sets * (models - 1) - chi2
    f = (sets - 1) * chi2 / rest if rest > 1e-9 else math.inf
    return Significance("Iman-Davenport", float(fdtrc(*df, f)) if f < math.inf else 0.0, f, df)


def nemenyi(ranks: Array, alpha: float = 0.05) -> Nemenyi:
    sets, models = ranks.shape
    means, unit = ranks.mean(axis=0), math.sqrt(models * (models + 1) / (12 * sets))
    low, high = 0.0, 20.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _range_beyond(np.array(middle), models) > alpha else (low, middle)
    return Nemenyi(means, high * unit, _range_beyond(np.abs(means[:, None] - means) / unit, models))


def _range_beyond(width: Array, count: int) -> Array:
    """The chance that `count` standard normal values span more than `width`: an integral over the largest."""
    from scipy.special import ndtr

    z, step = np.linspace(-9, 16, 251, retstep=True)
    apart = ndtr(z) ** (count - 1) - (ndtr(z) - ndtr(z - width[..., None])) ** (count - 1)
    return np.clip(count * step * (apart @ np.exp(-z * z / 2)) / math.sqrt(2 * math.pi), 0, 1)
