"""Which classes there are, in which order, and which one is the positive class."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from nbeval.core.columns import Coded, Column, as_coded, read_column
from nbeval.core.limits import MAX_CLASSES
from nbeval.core.types import Array, Label
from nbeval.core.wording import listing

_NUMBER_PAIRS = [(0, 1), (-1, 1)]
_WORD_PAIRS = [("no", "yes"), ("false", "true"), ("negative", "positive"), ("0", "1"), ("-1", "1")]
# What a missing value turns into when a column is cast to text.
_BLANKS = {"", "nan", "<NA>"}


def read_labels(column: Column, name: str, declared: Sequence[Label] | None = None) -> Coded:
    """A 1-D column as classes, refusing what can't be classes."""
    labels = as_coded(column)
    fraction = next((value for value in labels.values if isinstance(value, float)), None)
    if fraction is not None and fraction not in (declared or ()):
        raise ValueError(
            f"{name} holds values such as {fraction:g}, so it looks like a regression target. "
            "nbeval evaluates classifiers: pass class labels."
        )
    check_class_count(len(labels.values), name)
    kept = set(declared or ())
    return labels.keep_values(
        [not isinstance(v, str) or v.strip() not in _BLANKS or v in kept for v in labels.values]
    )


def read_declared(classes: Any) -> list[Label]:
    """The user's `classes=` as plain values."""
    coded = as_coded(read_column(classes, "classes"))
    if len(coded.values) != len(coded) or not coded.complete:
        raise ValueError("classes must name each class once, with no missing value.")
    check_class_count(len(coded), "classes")
    return [coded.values[code] for code in coded.codes]


def check_class_count(count: int, name: str) -> None:
    if count > MAX_CLASSES:
        raise ValueError(
            f"{name} has {count:,} distinct values, and the limit is {MAX_CLASSES:,} classes. "
            "If it is an ID column or a regression target, pass the class labels instead."
        )


def find_classes(truth: Coded, predicted: Sequence[Label], declared: list[Label] | None) -> list[Label]:
    """Every class that is true or predicted: sorted, unless the user gave an order."""
    if declared is not None:
        known = set(declared)
        for name, values in ("y_true", truth.values), ("predictions", predicted):
            if stray := [value for value in values if value not in known]:
                raise ValueError(
                    f"{name} holds {listing(stray)}, which classes= doesn't list: {listing(declared)}."
                )
        return declared
    if _is_text(truth.values, "y_true") != _is_text(predicted or truth.values, "predictions"):
        raise TypeError(
            f"The labels differ in type: y_true holds {listing(truth.values, 3)}, but predictions holds "
            f"{listing(predicted, 3)}. Convert one to match the other, or pass kind='scores' if the "
            "predictions are scores."
        )
    seen = set(truth.values)
    extra = sorted(value for value in predicted if value not in seen)
    classes = truth.values + extra if truth.ordered else sorted(truth.values + extra)
    check_class_count(len(classes), "y_true with predictions")
    if isinstance(classes[0], str):
        _check_spellings(classes)
    return classes


def complete_pair(only: Label, positive: Label | None) -> list[Label]:
    """Two classes for a test set that shows just one."""
    if positive is not None and positive != only:
        if isinstance(positive, str) != isinstance(only, str):
            raise TypeError(f"positive={positive!r} differs in type from the class in y_true, {only!r}.")
        _check_spellings([only, positive])
        return sorted([only, positive])
    if isinstance(only, bool):
        return [False, True]
    for pair in _NUMBER_PAIRS:
        if only in pair:
            return list(pair)
    for words in _WORD_PAIRS:
        if isinstance(only, str) and only.casefold() in words:
            case = str.upper if only.isupper() else str.title if only.istitle() else str.lower
            return sorted(only if word == only.casefold() else case(word) for word in words)
    return [rest_of(only), only]


def rest_of(label: Label) -> str:
    """The name of all other classes together."""
    return f"not {label}"


def find_class(classes: Sequence[Label], label: Label, name: str) -> int:
    """The position of a class that the user named in the argument `name`."""
    try:
        return classes.index(label)
    except ValueError:
        raise ValueError(f"{name}={label!r} is not one of the classes: {listing(classes, 10)}.") from None


def conventional_positive(classes: Sequence[Label]) -> int | None:
    """The positive one of two classes whose names say which it is."""
    names = [name.strip().casefold() if isinstance(name, str) else name for name in classes]
    for negative, positive in (*_NUMBER_PAIRS, *_WORD_PAIRS):
        if names in ([negative, positive], [positive, negative]):
            return names.index(positive)
    return None


def rarer_class(classes: Sequence[Label], truth: Array) -> int:
    """The rarer of two classes, or on a tie the one that sorts last."""
    second = np.count_nonzero(truth)
    if 2 * second != len(truth):
        return int(2 * second < len(truth))
    return int(type(classes[0]) is not type(classes[1]) or classes[0] < classes[1])


def classes_named_by(names: list[Label], classes: Sequence[Label]) -> list[Label] | None:
    """The class of each column of a frame, where the names tell: "cat", "1" or "prob_cat"."""
    if names == list(range(len(names))):
        return None  # pandas numbers unnamed columns, whatever the classes are called
    if set(classes) <= set(names):
        return names
    by_text = {str(label).casefold(): label for label in classes}
    texts = [str(name).casefold() for name in names]
    endings = "|".join(map(re.escape, by_text))
    found = [re.fullmatch(rf"(?:.*?[\W_])??({endings})[)\]]?", text) for text in texts]
    named = [by_text[match[1]] for match in found if match]
    return named if len(set(named)) == len(names) else None


def _is_text(values: Sequence[Label], name: str) -> bool:
    text = [isinstance(value, str) for value in values]
    if any(text) and not all(text):
        raise TypeError(
            f"{name} mixes text and other types, such as {values[text.index(True)]!r} and "
            f"{values[text.index(False)]!r}. Convert the labels to one type."
        )
    return text[0]


def _check_spellings(classes: Sequence[Label]) -> None:
    spellings: dict[str, list[Label]] = {}
    for label in classes:
        spellings.setdefault(" ".join(str(label).split()).casefold(), []).append(label)
    for same in spellings.values():
        if len(same) > 1:
            raise ValueError(
                f"The labels {listing(same)} in y_true or predictions differ only in case or spaces. "
                "Make the spelling uniform, or list them all in classes= if they are distinct classes."
            )
