"""Which rows train and which test, for every resampling method."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from numbers import Integral, Real
from typing import Any

import numpy as np

from nbeval.core.limits import MAX_FITS
from nbeval.core.types import Array
from nbeval.core.wording import listing, percent, plural
from nbeval.studies.dealing import deal_groups, hold_out
from nbeval.studies.sample import Sample

BOOTSTRAPS = {
    "bootstrap": ".632+",
    ".632+": ".632+",
    ".632": ".632",
    "oob": "out_of_bag",
    "out_of_bag": "out_of_bag",
}
_METHODS = ("holdout", "subsampling", "loo", "bootstrap", ".632", "out_of_bag")
_SUBSAMPLES, _RESAMPLES = 20, 50


@dataclass(frozen=True, eq=False)
class Split:
    """Positions in a Sample of `size` rows. Without `given_train`, all rows but the test rows train."""

    size: int
    test: Array
    given_train: Array | None = None
    repeat: int = 0
    fold: int = 0

    @property
    def train(self) -> Array:
        if self.given_train is not None:
            return self.given_train
        rest = np.ones(self.size, dtype=bool)
        rest[self.test] = False
        return np.flatnonzero(rest)

    @property
    def train_size(self) -> int:
        return self.size - len(self.test) if self.given_train is None else len(self.given_train)


@dataclass(frozen=True, eq=False)
class Splits:
    """The splits of a study, in order."""

    each: Sequence[Split]
    title: str
    """Such as "5 stratified folds"."""
    noun: str = "Fold"
    bootstrap: str | None = None
    """For bootstrap samples, the estimate to report: ".632+", ".632" or "out_of_bag"."""
    shuffled: bool = True
    """Whether nbeval dealt the rows, so that their order means nothing and no group is on both sides."""

    def __len__(self) -> int:
        return len(self.each)

    def __iter__(self) -> Iterator[Split]:
        return iter(self.each)

    def __getitem__(self, index: int) -> Split:
        return self.each[index]

    @property
    def repeats(self) -> int:
        return self.each[-1].repeat + 1

    @cached_property
    def ratio(self) -> float:
        """Test rows over distinct training rows, which the corrected t needs."""
        tested = sum(len(split.test) for split in self)
        return tested / sum(s.size - len(s.test) if self.bootstrap else s.train_size for s in self)

    @cached_property
    def single_rows(self) -> bool:
        """Whether each split tests one row, as in leave-one-out."""
        return all(len(split.test) == 1 for split in self)

    def same_as(self, other: "Splits") -> bool:
        return len(self) == len(other) and all(
            np.array_equal(a.test, b.test) and np.array_equal(a.train, b.train)
            for a, b in zip(self, other, strict=True)
        )


def make_splits(sample: Sample, cv: Any = 5, repeats: int = 1, seed: int = 0, models: int = 1) -> Splits:
    """The splits that `cv=` and `repeats=` stand for. `models` is how many will be fitted on each."""
    for name, value, least in ("repeats", repeats, 1), ("seed", seed, 0):
        if not isinstance(value, Integral) or value < least:
            raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    rng = np.random.default_rng(seed)
    if sample.groups is not None and not sample.groups.any():
        raise ValueError("groups has one value only, so no group could be held out.")
    if isinstance(cv, Integral):
        check_fits(int(cv) * repeats * models)
        return _folds(sample, int(cv), repeats, seed, rng)
    if isinstance(cv, Real) and 0 < float(cv) < 1:
        check_fits(repeats * models)
        return _holdouts(sample, float(cv), repeats, rng)
    if hasattr(cv, "split") and not isinstance(cv, str):
        return _from_splitter(sample, cv, repeats, models)
    if isinstance(cv, Iterable) and not isinstance(cv, str):
        _refuse_repeats(repeats, "a list of splits")
        return _given(sample, cv, "given", models, sample.rows)
    method = (
        str(cv).lower().replace("-", "_").removeprefix("bootstrap_").replace("632", ".632").replace("..", ".")
    )
    if method in ("holdout", "subsampling"):
        repeats = _SUBSAMPLES if method == "subsampling" and repeats == 1 else repeats
        return make_splits(sample, 1 / 3, repeats, seed, models)
    if method in ("loo", "leave_one_out"):
        _refuse_repeats(repeats, "leave-one-out")
        return _leave_one_out(sample, models)
    if method in BOOTSTRAPS:
        repeats = _RESAMPLES if repeats == 1 else repeats
        check_fits(repeats * models)
        each = [_resample(sample, repeat, rng) for repeat in range(repeats)]
        whole = "" if sample.groups is None else " of whole groups"
        return Splits(each, f"{repeats:,} bootstrap samples{whole}", "Sample", BOOTSTRAPS[method])
    raise ValueError(
        f"cv={cv!r} is no resampling method. Pass a number of folds, a scikit-learn splitter, a list of "
        f"(train, test) positions, or one of {listing(_METHODS, 9)}."
    )


def check_fits(fits: int) -> None:
    if fits > MAX_FITS:
        raise ValueError(
            f"This study needs more than the limit of {MAX_FITS:,} fits. Use fewer folds (cv=), fewer "
            "repeats or fewer models."
        )


def _refuse_repeats(repeats: int, what: str) -> None:
    if repeats > 1:
        raise ValueError(f"repeats={repeats} would only copy the same splits, with {what}. Leave it out.")


def _times(repeats: int, title: str) -> str:
    return title if repeats == 1 else f"{repeats:,} × {title}"


def _folds(sample: Sample, folds: int, repeats: int, seed: int, rng: np.random.Generator) -> Splits:
    from sklearn.model_selection import RepeatedKFold, RepeatedStratifiedKFold

    size, groups = len(sample), sample.groups
    most, unit = (size, "rows") if groups is None else (int(groups.max()) + 1, "groups")
    if not 2 <= folds <= most:
        raise ValueError(f"cv={folds} folds can't be made from {most:,} {unit}. Use 2 to {most:,} folds.")
    if groups is not None:
        dealt = (deal_groups(sample.truth, groups, np.ones(folds), rng) for _ in range(repeats))
        tests, kind = [np.flatnonzero(parts == fold) for parts in dealt for fold in range(folds)], "grouped"
    else:
        # scikit-learn's own splitters, so that anyone can reproduce the folds without nbeval.
        kind = "stratified" if folds <= sample.class_sizes.max() else "shuffled"
        make = RepeatedStratifiedKFold if kind == "stratified" else RepeatedKFold
        with warnings.catch_warnings(action="ignore"):  # a rare class gets a plainer note of its own
            splitter = make(n_splits=folds, n_repeats=repeats, random_state=seed)
            tests = [test for _, test in splitter.split(sample.truth, sample.truth)]
    each = [Split(size, test, None, *divmod(index, folds)) for index, test in enumerate(tests)]
    return Splits(each, _times(repeats, f"{folds:,} {kind} folds"))


def _holdouts(sample: Sample, share: float, repeats: int, rng: np.random.Generator) -> Splits:
    tests = (np.flatnonzero(hold_out(sample.truth, sample.groups, share, rng)) for _ in range(repeats))
    each = [Split(len(sample), test, repeat=repeat) for repeat, test in enumerate(tests)]
    kind = "stratified" if sample.groups is None else "grouped"
    return Splits(each, _times(repeats, f"{kind} holdout of {percent(share)}"), "Split")


def _leave_one_out(sample: Sample, models: int) -> Splits:
    units = np.arange(len(sample)) if sample.groups is None else sample.groups
    check_fits((int(units.max()) + 1) * models)
    tests = np.split(np.argsort(units, kind="stable"), np.cumsum(np.bincount(units))[:-1])
    each = [Split(len(sample), test, fold=fold) for fold, test in enumerate(tests)]
    return Splits(each, "leave-one-out" if sample.groups is None else "leave-one-group-out")


def _resample(sample: Sample, repeat: int, rng: np.random.Generator) -> Split:
    size = len(sample)
    units = size if sample.groups is None else int(sample.groups.max()) + 1
    while (drawn := np.bincount(rng.integers(units, size=units), minlength=units)).all():
        pass  # a sample that leaves nothing out has nothing to test on
    drawn = drawn if sample.groups is None else drawn[sample.groups]
    rows = np.arange(size, dtype=np.min_scalar_type(-size))
    return Split(size, np.flatnonzero(drawn == 0), rows.repeat(drawn), repeat)


def _from_splitter(sample: Sample, splitter: Any, repeats: int, models: int) -> Splits:
    name, y = type(splitter).__name__, sample.y(np.arange(len(sample)))
    if "Group" in name and sample.groups is None:
        raise ValueError(f"cv={name} splits by group. Say which rows belong together with groups=.")
    if repeats > 1:
        raise ValueError(
            f"repeats={repeats} can't reshuffle a {name}. Pass a number of folds as cv=, or a splitter that "
            "repeats, such as RepeatedStratifiedKFold."
        )
    with warnings.catch_warnings(action="ignore"):  # rare classes and split groups get notes of their own
        return _given(sample, splitter.split(sample.X, y, sample.groups), name, models, None)


def _given(sample: Sample, pairs: Iterable[Any], name: str, models: int, kept: Array | None) -> Splits:
    """Splits from pairs of positions. If rows were dropped since they were made, `kept` lists the others."""
    size, each = len(sample), []
    for index, pair in enumerate(islice(pairs, MAX_FITS + 1)):
        check_fits((index + 1) * models)
        if not hasattr(pair, "__len__") or len(pair) != 2:
            raise TypeError("cv must list (train, test) pairs of row positions.")
        train, test = (_positions(side, size + sample.dropped * (kept is not None), index) for side in pair)
        if kept is not None:
            train, test = (kept.searchsorted(side[np.isin(side, kept)]) for side in (train, test))
        if not len(train) or not len(test):
            raise ValueError(f"Split {index} of cv has no {'test' if len(train) else 'training'} rows.")
        split = Split(size, test, fold=index)
        each.append(split if np.array_equal(split.train, train) else replace(split, given_train=train))
    if not each:
        raise ValueError("cv has no splits. If it is a generator that was used before, make it again.")
    return number_splits(each, name)


def number_splits(each: list[Split], name: str) -> Splits:
    """Splits made elsewhere. A new repeat starts when a row is tested again."""
    seen, numbered, repeat, fold = np.zeros(each[0].size, dtype=bool), [], 0, 0
    for split in each:
        if seen[split.test].any():
            seen[:], repeat, fold = False, repeat + 1, 0
        seen[split.test] = True
        numbered.append(replace(split, repeat=repeat, fold=fold))
        fold += 1
    noun = "Fold" if fold > 1 else "Split"
    return Splits(numbered, plural(len(each), f"{name} {noun.lower()}"), noun, shuffled=False)


def _positions(side: Any, size: int, index: int) -> Array:
    rows = np.array(side)
    if rows.dtype == bool and rows.shape == (size,):
        return np.flatnonzero(rows)
    if rows.size and (rows.ndim != 1 or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= size):
        raise ValueError(
            f"Split {index} of cv must hold row positions from 0 to {size - 1:,}, as .iloc takes them."
        )
    return rows.astype(np.intp, copy=False)
