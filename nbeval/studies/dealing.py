"""Dealing rows into parts that each keep the classes' shares, and keep groups whole."""

import numpy as np

from nbeval.core.types import Array


def hold_out(truth: Array, groups: Array | None, share: float, rng: np.random.Generator) -> Array:
    """Whether each row is among a stratified `share` that is held out."""
    if groups is not None:
        return deal_groups(truth, groups, np.array([1 - share, share]), rng) == 1
    order = rng.permutation(len(truth))
    order = order[np.argsort(truth[order], kind="stable")]
    size = min(max(round(len(truth) * share), 1), len(truth) - 1)
    held = np.zeros(len(truth), dtype=bool)
    held[order[((np.arange(size) + rng.random()) * len(truth) / size).astype(np.intp)]] = True
    return held


def deal_groups(truth: Array, groups: Array, shares: Array, rng: np.random.Generator) -> Array:
    """Each row's part. The weightiest groups go first, each to the part that most lacks its classes."""
    count, width = int(groups.max()) + 1, int(truth.max()) + 1
    table = np.bincount(groups.astype(np.intp) * width + truth, minlength=count * width).reshape(count, width)
    # The last column balances the sizes, and sees to it that no part stays empty.
    table = np.column_stack([table, table.sum(axis=1)])
    table = table / np.maximum(table.sum(axis=0), 1)
    # The jitter makes repeats differ even where no two groups are of a size.
    order = np.argsort(-table.max(axis=1) * rng.uniform(0.25, 1, count))
    filled, parts = np.zeros((len(shares), width + 1)), np.empty(count, dtype=np.intp)
    for group in order.tolist():
        parts[group] = part = (filled @ table[group]).argmin()
        filled[part] += table[group] / shares[part]
    return parts[groups]


def balanced(rows: Array, truth: Array, balance: str, rng: np.random.Generator) -> Array:
    """Rows with the small classes repeated up to the largest, or the large ones cut to the smallest."""
    classes = truth[rows]
    members = [rows[classes == each] for each in np.unique(classes)]
    if balance == "under":
        size = min(map(len, members))
        return np.sort(np.concatenate([rng.choice(each, size, replace=False) for each in members]))
    size = max(map(len, members))
    return np.sort(np.concatenate([rows, *(rng.choice(each, size - len(each)) for each in members)]))
