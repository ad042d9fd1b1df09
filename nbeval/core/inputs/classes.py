"""Which classes there are, in which order, and which one is the positive class."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from nbeval.core.inputs.coded import Coded, plain
from nbeval.core.inputs.columns import Column, as_coded, has_fractions, read_column
from nbeval.core.limits import MAX_CLASSES
from nbeval.core.types import Array, Label
from nbeval.core.wording import listing

_NUMBER_PAIRS = [(0, 1), (-1, 1)]
_WORD_PAIRS = [("no", "yes"), ("false", "true"), ("negative", "positive"), ("0", "1"), ("-1", "1")]
# Other names for the two sides, where the labels themselves say which is the positive one.
_SIDES = ("neg", "negative", "no", "false", "0"), ("pos", "positive", "yes", "true", "1")
# Letters, numbers, and the signs that tell apart classes such as 1 and -1, A+ and A-, or <=50K and >50K.
_WORD = re.compile(r"[^\W\d_]+|\d+|[<>=+]|(?<![^\W_])-(?=\d)|-(?!\w)")
# What a missing value turns into when a column is cast to text.
_BLANKS = {"", "nan", "NaN", "<NA>"}


def read_labels(column: Column, name: str, declared: Sequence[Label] | None = None) -> Coded:
    """A 1-D column as classes, refusing what can't be classes."""
    # The first rows of a regression target are enough to refuse it, and all of it would be slow to code.
    if not declared and not isinstance(column, Coded) and has_fractions(column[:16]):
        column = column[:16]
    labels = as_coded(column)
    kept = set(declared or ())
    types = set(map(type, labels.values))
    odd = () if types <= {str, int, bool} else labels.values
    fraction = next((v for v in odd if isinstance(v, float) and v not in kept), None)
    if fraction is not None:
        raise ValueError(
            f"{name} holds values such as {fraction:g}, so it looks like a regression target. "
            "nbeval evaluates classifiers: pass class labels, or list these in classes= if they are."
        )
    check_class_count(len(labels.values), name)
    if any(isinstance(value, tuple | frozenset) for value in odd):
        raise ValueError(
            f"{name} holds several labels in a row, as multilabel data does. Evaluate each label on its own."
        )
    if types <= {int, bool} or (types == {str} and _BLANKS.isdisjoint(map(str.strip, labels.values))):
        return labels
    return labels.keep_values(
        [not isinstance(v, str) or v.strip() not in _BLANKS or v in kept for v in labels.values]
    )


def read_declared(classes: Any) -> list[Label]:
    """The user's `classes=` as plain values."""
    column = read_column(classes, "classes")
    coded = as_coded(column) if getattr(column, "ndim", 1) == 1 else None
    if not coded or len(coded.values) != len(coded) or not coded.complete:
        raise ValueError("classes must name each class once, with no missing value.")
    check_class_count(len(coded), "classes")
    return [coded.values[code] for code in coded.codes]


def check_class_count(count: int, name: str) -> None:
    if count > MAX_CLASSES:
        raise ValueError(
            f"{name} has too many distinct values: the limit is {MAX_CLASSES:,} classes. "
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
    extra = sorted(_written_as(truth.values[0], value) for value in predicted if value not in seen)
    classes = truth.values + extra if truth.ordered else sorted(truth.values + extra)
    check_class_count(len(classes), "y_true with predictions")
    if isinstance(classes[0], str):
        _check_spellings(classes)
    return classes


def settle_classes(
    truth: Coded, predicted: list[Label], declared: list[Label] | None, positive: Label | None
) -> tuple[list[Label], Array, int | None]:
    """The classes, the truth as positions in them, and the positive class where the columns are known."""
    classes = find_classes(truth, predicted, declared)
    if len(classes) == 1:
        classes = complete_pair(classes[0], positive)
    codes = truth.positions_in(classes)
    if positive is not None:
        return classes, codes, find_class(classes, positive, "positive")
    if len(classes) > 2:
        return classes, codes, None
    by_name = conventional_positive(classes)
    return classes, codes, rarer_class(classes, codes) if by_name is None else by_name


def complete_pair(only: Label, positive: Label | None) -> list[Label]:
    """Two classes for a test set that shows just one."""
    if positive is not None and positive != only:
        if isinstance(positive, str) != isinstance(only, str):
            raise TypeError(f"positive={positive!r} differs in type from the class in y_true, {only!r}.")
        _check_spellings([only, positive])
        return sorted([only, _written_as(only, positive)])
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
    label = plain(label)
    if label in classes:
        return classes.index(label)
    alike = [known for known in classes if spelling(known) == spelling(label)]
    # An accent can be stored in two ways, and a file's way need not be the keyboard's.
    for known in alike:
        if isinstance(label, str) and isinstance(known, str) and _composed(known) == _composed(label):
            return classes.index(known)
    hint = f" Did you mean {alike[0]!r}?" if alike else ""
    raise ValueError(f"{name}={label!r} is not one of the classes: {listing(classes, 10)}.{hint}")


def conventional_positive(classes: Sequence[Label]) -> int | None:
    """The positive one of two classes whose names say which it is."""
    names = [spelling(name) if isinstance(name, str) else name for name in classes]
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


def unnamed(headers: list[Label]) -> bool:
    """Whether these are the column names that pandas or polars makes up, whatever the classes are."""
    numbers = list(range(len(headers)))
    return headers in (numbers, [f"column_{number}" for number in numbers])


def classes_named_by(headers: list[Label], classes: Sequence[Label]) -> list[Label] | None:
    """The class of each column of a frame, where every name tells."""
    if unnamed(headers) or len(set(headers)) < len(headers):
        return None
    if set(classes) <= set(headers):
        return headers
    named = class_in_each(headers, classes)
    return named if None not in named and len(set(named)) == len(headers) else None


def class_in_each(headers: list[Label], classes: Sequence[Label]) -> list[Label | None]:
    """The class that each header names, if it does: "Cat", "prob_cat", "cat_score", "P(cat)" or "p1"."""
    by_words = {_words(label): label for label in classes}
    if len(classes) == 2 and (positive := conventional_positive(classes)) is not None:
        sides = zip(_SIDES, (classes[1 - positive], classes[positive]), strict=True)
        by_words = {(word,): label for side, label in sides for word in side} | by_words
    named = []
    for words in map(_words, headers):
        # The longest name wins, so that "p_not_spam" goes to "not spam" rather than to "spam".
        runs = [words[start:end] for end in range(len(words), 0, -1) for start in range(end)]
        named.append(by_words.get(max((run for run in runs if run in by_words), key=len, default=("",))))
    return named


def _words(label: Label) -> tuple[str, ...]:
    # Words may be run together in camel case, and a float's ".0" is no word.
    return tuple(_WORD.findall(spelling(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\d)\.0+\b", " ", str(label)))))


def spelling(label: Label) -> str:
    """A label without what the eye passes over: case, spaces, invisible marks and how accents are stored."""
    text = str(label)
    if not (text.isascii() and text.isprintable()):
        letters = _composed(text)
        text = "".join(c for c in letters if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf"))
    return " ".join(text.split()).casefold()


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _written_as(example: Label, label: Label) -> Label:
    """0 and 1 are the same classes as False and True, and are shown the way that the truth has them."""
    return type(example)(label) if isinstance(example, int) and label in (0, 1) else label


def _is_text(values: Sequence[Label], name: str) -> bool:
    if len({issubclass(kind, str) for kind in set(map(type, values))}) > 1:
        text = [isinstance(value, str) for value in values]
        raise TypeError(
            f"{name} mixes text and other types, such as {values[text.index(True)]!r} and "
            f"{values[text.index(False)]!r}. Convert the labels to one type."
        )
    return isinstance(values[0], str)


def _check_spellings(classes: Sequence[Label]) -> None:
    # One call spells them all. Labels that still differ without any spaces need no closer look.
    pieces = spelling("|".join(map(str, classes))).replace(" ", "").split("|")
    if len(set(pieces)) == len(pieces):
        return
    spellings: dict[str, list[Label]] = {}
    for label in classes:
        spellings.setdefault(spelling(label), []).append(label)
    for same in spellings.values():
        if len(same) > 1:
            raise ValueError(
                f"The labels {listing(same)} in y_true or predictions differ only in case, spaces or "
                "encoding. Make the spelling uniform, or list them all in classes= if they are distinct."
            )
