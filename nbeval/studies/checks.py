"""What a reader of a study should be told. Each check is cheap, and says nothing of clean data."""

import numpy as np

from nbeval.core.measures import MEASURES
from nbeval.core.wording import listing, number, percent, plural, shorten
from nbeval.studies.duplicates import copies_across_splits
from nbeval.studies.runs import WHOLE, Runs
from nbeval.studies.scoring import predictions_of, split_scores

_WIDE_GAP = 0.15
_MOST_SPLITS = 20


def run_notes(runs: Runs) -> list[str]:
    """What went wrong with the run itself: an early end, and fits that failed."""
    notes = []
    if runs.partial and not runs.running:
        notes.append(
            f"{(runs.stopped or 'Stopped').rstrip('.')}. This result is partial, with {len(runs.done):,} of "
            f"{runs.total:,} fits." + " Call .resume() on it to make the rest." * bool(runs.done)
        )
    failed = runs.failed
    for name in list(dict.fromkeys(record.model for record in failed))[:5]:
        own = [record for record in failed if record.model == name]
        indices = [record.split for record in own if record.split != WHOLE]
        where = f"{runs.splits.noun.lower()}{'s' * (len(indices) > 1)} {listing(indices)}"
        notes.append(
            f"{name} failed on {where if indices else 'the whole data set'}, which its scores leave out. "
            + shorten(" ".join(own[0].cause.split()), 240)
        )
    return notes


def data_notes(runs: Runs) -> list[str]:
    """What is amiss with the rows and the way they are split."""
    dropped = runs.sample.dropped
    notes = [f"Left out for a missing value: {plural(dropped, 'row')}."] if dropped else []
    checks = (_rows_on_both_sides, _groups_on_both_sides, _duplicates, _rare_classes)
    return notes + [note for check in checks if (note := check(runs))]


def model_notes(runs: Runs) -> list[str]:
    """Models that have learned nothing, or little but their training rows."""
    notes = []
    for check in _baseline, _gap:
        if found := {name: note for name in runs.names if (note := check(runs, name))}:
            first, *others = found
            notes.append(found[first] + f" The same goes for {listing(others, quote=False)}." * bool(others))
    return notes


def _rows_on_both_sides(runs: Runs) -> str | None:
    for index, split in enumerate(() if runs.splits.shuffled else runs.splits):
        if split.given_train is not None and (shared := np.isin(split.test, split.train).sum()):
            return f"Split {index} trains on {shared:,} of its own test rows, so its scores are too good."
    return None


def _groups_on_both_sides(runs: Runs) -> str | None:
    groups = runs.sample.groups
    if groups is None or runs.splits.shuffled:
        return None
    for index, split in enumerate(runs.splits.each[:_MOST_SPLITS]):
        tested = np.unique(groups[split.test])
        if shared := int(np.isin(tested, groups[split.train]).sum()):
            return (
                f"{runs.splits.noun} {index} has {plural(shared, 'group')} on both sides, in training and "
                "test rows, so the scores may be too good for new groups. A number of folds, as in cv=5, "
                "keeps groups whole."
            )
    return None


def _duplicates(runs: Runs) -> str | None:
    share = copies_across_splits(runs.sample, runs.splits)
    if not share:
        return None
    return (
        f"{percent(share)} of the test rows have an exact duplicate among the training rows, so the scores "
        "may be too good. Remove the duplicates or give them one group. To oversample, use balance='over'."
    )


def _rare_classes(runs: Runs) -> str | None:
    sample, splits = runs.sample, runs.splits
    # Where folds hold a row or two, nobody expects every class in each.
    needed = 2 if len(splits[0].test) < len(sample.classes) else max(2, *(s.fold + 1 for s in splits))
    rare = np.flatnonzero((sample.class_sizes > 0) & (sample.class_sizes < needed))
    if not len(rare):
        return None
    names = [f"{sample.classes[i]!r} ({plural(sample.class_sizes[i], 'row')})" for i in rare]
    return (
        f"Too rare for {splits.title}: the class{'es' * (len(rare) > 1)} {listing(names, quote=False)}. "
        "Scores that need such a class are undefined where it is absent. Use fewer folds, or get more rows."
    )


def _baseline(runs: Runs, name: str) -> str | None:
    tested = [rows for rows in predictions_of(runs, name) if rows is not None]
    if not tested:
        return None
    right, actual = np.sum([(rows.by_class.tp, rows.by_class.positives) for rows in tested], axis=0)
    size = min(len(runs.sample), sum(map(len, tested)))
    shares, accuracy = actual / actual.sum(), right.sum() / actual.sum()
    majority = shares.max()
    if accuracy > majority + 2 * np.sqrt(majority * (1 - majority) / size):
        return None
    # A model that gives up accuracy to find a rare class has still learned something.
    recalls, sizes = right[actual > 0] / actual[actual > 0], size * shares[actual > 0]
    if recalls.sum() > 1 + 2 * np.sqrt((recalls * (1 - recalls) / sizes).sum()):
        return None
    return (
        f"{name} is no better than the majority baseline, within chance: its accuracy is {number(accuracy)}, "
        f"and always saying {tested[0].classes[shares.argmax()]!r} gives {number(majority)}."
    )


def _gap(runs: Runs, name: str) -> str | None:
    for measure in MEASURES["accuracy"], MEASURES["roc_auc"]:
        train, test = (split_scores(runs, name, measure, side) for side in (True, False))
        both = ~np.isnan(train + test)
        if both.any() and (train - test)[both].mean() > _WIDE_GAP:
            return (
                f"{name} has a wide train-test gap: {measure.title} is {number(train[both].mean())} on "
                f"training rows and {number(test[both].mean())} on test rows. It overfits, or the test rows "
                "are unlike the others."
            )
    return None
