"""Treating several classes as one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nbeval.core.inputs.classes import conventional_positive, find_class
from nbeval.core.inputs.columns import code_type
from nbeval.core.inputs.reading import arrange_scores
from nbeval.core.predictions import Predictions
from nbeval.core.thresholds import threshold_behind
from nbeval.core.types import Array, Label
from nbeval.core.wording import listing

Merges = Sequence[tuple[Label, Sequence[int]]]
"""The name of each merged class, with the positions of its members."""


def read_merges(classes: Sequence[Label], groups: Sequence[Any]) -> Merges:
    """The arguments of `merge`: lists of classes, or mappings from a new name to such a list."""
    merges: list[tuple[Label, list[int]]] = []
    for group in groups:
        for name, members in group.items() if isinstance(group, Mapping) else [(None, group)]:
            if isinstance(members, str) or not hasattr(members, "__len__") or not len(members):
                raise TypeError(
                    f"merge takes lists of classes, not {members!r}: merge(['cat', 'dog']), or "
                    "merge({'pet': ['cat', 'dog']}) to name the new class."
                )
            positions = sorted({find_class(classes, label, "class") for label in members})
            merges.append((joint_name(classes, positions) if name is None else name, positions))
    return merges


def joint_name(classes: Sequence[Label], members: Sequence[int]) -> str:
    return " + ".join(str(classes[member]) for member in members)


def merge_classes(rows: Predictions, merges: Merges, positive: Label | None = None) -> Predictions:
    """The same decisions with fewer classes. Each merged class takes the place of its first member."""
    classes, members = merged_classes(rows.classes, merges)
    code: Array = np.empty(len(rows.classes), dtype=code_type(len(classes)))
    for index, group in enumerate(members):
        code[group] = index
    scores = rows.scores
    if scores is not None:
        # Probabilities add up. Other scores don't, so a merged class scores as its best member does.
        combine = np.add if rows.probabilistic else np.maximum
        starts = np.cumsum([0, *map(len, members[:-1])])
        scores = combine.reduceat(scores[:, np.concatenate(members)], starts, axis=1)
        scores = np.minimum(scores, 1, out=scores) if rows.probabilistic else scores
    labels = code[rows.decisions]
    merged = replace(rows, classes=classes, truth=code[rows.truth], labels=labels, scores=scores, _sorted={})
    chosen = None if positive is None else find_class(classes, positive, "positive")
    if len(classes) > 2:
        return merged if chosen is None else merged.one_vs_rest(chosen)
    chosen = positive_by_counts(merged) if chosen is None else chosen
    if scores is None:
        return replace(merged, positive=chosen)
    own = arrange_scores(scores, list(classes), list(classes), chosen)
    threshold = threshold_behind(own, labels == chosen)
    return replace(merged, scores=own, scored=chosen, positive=chosen, threshold=threshold)


def positive_by_counts(rows: Predictions) -> int:
    """The positive one of two classes: by their names, else the rarer, else the one that sorts last."""
    by_name = conventional_positive(rows.classes)
    if by_name is not None:
        return by_name
    first, second = np.bincount(rows.truth, rows.weights if rows.tallied else None, 2)
    one, other = rows.classes
    return int(second < first if first != second else type(one) is not type(other) or one < other)


def merged_classes(classes: Sequence[Label], merges: Merges) -> tuple[tuple[Label, ...], list[list[int]]]:
    """The classes that are left, and the members of each."""
    taken = np.bincount([member for _, group in merges for member in group], minlength=len(classes))
    if twice := [classes[index] for index in np.flatnonzero(taken > 1).tolist()]:
        raise ValueError(f"merge lists {listing(twice)} in more than one group. A class can join only one.")
    alone = [(classes[index], [index]) for index in np.flatnonzero(taken == 0).tolist()]
    names, members = zip(*sorted([*merges, *alone], key=lambda each: min(each[1])), strict=True)
    if len(names) < 2:
        raise ValueError("merge would leave one class, and nothing to tell apart. Leave at least two.")
    if len(set(names)) < len(names):
        name = next(name for name in names if names.count(name) > 1)
        raise ValueError(f"merge would leave two classes named {name!r}. Merge both, or pick another name.")
    return names, [list(group) for group in members]
