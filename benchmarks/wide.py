"""Many forms of input through `nbeval.metrics` and `nbeval.evaluate`, ranked with the worst first.

    python -m benchmarks.wide                  # every case, from 100 rows to 1M
    python -m benchmarks.wide tied --most 7    # the cases with this word, up to 10**7 rows

A case falls short if scikit-learn is faster at any size, or if over the last tenfold step in rows its
time grows over 1.3 times as much as the sort's, or its memory over 11 times.
"""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import polars as pl
from sklearn import metrics as sk

import nbeval
from benchmarks.harness import (
    Clock,
    Measurement,
    Row,
    close,
    command_line,
    figure,
    measure,
    milliseconds,
    print_line,
)
from benchmarks.inputs import details, labelled, named, probabilities, scored
from nbeval import metrics

WORDS = np.array(["no", "yes"])


class Case(NamedTuple):
    name: str
    input: Callable[[int], tuple[Any, ...]]
    ours: Callable[..., Any]
    sklearn: Callable[..., Any]
    most: int = 10**7
    """The most rows to try, for input that is wide."""


def changed(truth=lambda y: y, scores=lambda s: s, prevalence=0.3):
    def make(rows):
        y, s = scored(rows, prevalence)
        return truth(y), scores(s)

    return make


def in_order(rows):
    truth, scores = scored(rows)
    return truth[np.argsort(scores)], np.sort(scores)


def with_weights(make):
    return lambda rows: (*make(rows), details(rows)["weights"])


def with_groups(rows):
    return *scored(rows), None, details(rows)["groups"]


def both(convert, make=named, classes=20):
    return lambda rows: tuple(map(convert, make(rows, classes)))


def our_report(truth, scores, weights=None, groups=None):
    report = nbeval.evaluate(truth, scores, weights=weights, groups=groups, threshold=0.5)
    return [report[name].value for name in ("roc_auc", "average_precision", "accuracy")]


def sklearn_report(truth, scores, weights=None, groups=None):
    return [
        sk.roc_auc_score(truth, scores, sample_weight=weights),
        sk.average_precision_score(truth, scores, sample_weight=weights),
        sk.accuracy_score(truth, scores >= 0.5, sample_weight=weights),
    ]


def pair(ours, theirs, **settings):
    """Our function and scikit-learn's, each with the weights as a third argument."""
    return (
        lambda truth, predictions, weights=None: ours(truth, predictions, weights=weights),
        lambda truth, predictions, weights=None: theirs(
            truth, predictions, sample_weight=weights, **settings
        ),
    )


AUC = pair(metrics.roc_auc, sk.roc_auc_score, multi_class="ovr")
ACCURACY = pair(metrics.accuracy, sk.accuracy_score)
MATRIX = pair(metrics.confusion_matrix, sk.confusion_matrix)
LOG_LOSS = pair(metrics.log_loss, sk.log_loss)
SCORES = {
    "plain": scored,
    "float32": changed(scores=np.float32),
    "negative": changed(scores=lambda s: np.log(s / (1 - s))),
    "all negative": changed(scores=np.log),
    "tied, 100 values": changed(scores=lambda s: s.round(2)),
    "tied in pairs": changed(scores=lambda s: (s * len(s) / 2).round() / len(s) * 2),
    "sorted": in_order,
    "0.1% positives": changed(prevalence=0.001),
    "weights": with_weights(scored),
    "weights, tied": with_weights(changed(scores=lambda s: s.round(2))),
    "weights, packed near 1": with_weights(changed(scores=lambda s: 1 - s**30)),
}
FORMS = {
    "lists": changed(np.ndarray.tolist, np.ndarray.tolist),
    "float labels": changed(np.float64),
    "text labels": changed(WORDS.take),
    "pandas, shuffled index": changed(lambda y: pd.Series(y, np.arange(len(y))[::-1] * 3), pd.Series),
    "pandas objects": changed(*[partial(pd.Series, dtype=object)] * 2),
    "pandas nullable": changed(partial(pd.Series, dtype="Int64"), partial(pd.Series, dtype="Float64")),
    "polars booleans": changed(lambda y: pl.Series(y == 1), pl.Series),
    "two columns": changed(scores=lambda s: np.column_stack([1 - s, s])),
}
LABELS = {
    "2 classes": partial(labelled, classes=2),
    "20 classes": partial(labelled, classes=20),
    "1,000 classes": partial(labelled, classes=1000),
    "20 far-apart numbers": both(lambda codes: codes * 100_003, labelled),
    "weights": with_weights(partial(labelled, classes=20)),
    "numpy text": both(np.asarray),
    "numpy text, 1,000 classes": both(np.asarray, classes=1000),
    "lists of text": both(np.ndarray.tolist),
    "object text": both(partial(np.array, dtype=object)),
    "pandas text": both(pd.Series),
    "pandas categorical": both(partial(pd.Series, dtype="category")),
    "polars text": both(pl.Series),
    "polars categorical": both(partial(pl.Series, dtype=pl.Categorical)),
}
CASES = [
    *(Case(f"roc_auc: {name}", make, *AUC) for name, make in SCORES.items()),
    *(
        Case(f"evaluate: {name}", make, our_report, sklearn_report)
        for name, make in (SCORES | {"groups": with_groups}).items()
    ),
    *(
        Case(f"roc_auc: {name}", make, metrics.roc_auc, lambda y, s: sk.roc_auc_score(*plain(y, s)))
        for name, make in FORMS.items()
    ),
    *(Case(f"accuracy: {name}", make, *ACCURACY) for name, make in LABELS.items()),
    Case("confusion_matrix: 1,000 classes", LABELS["1,000 classes"], *MATRIX),
    Case("brier: plain", scored, *pair(metrics.brier, sk.brier_score_loss)),
    Case("log_loss: plain", scored, *LOG_LOSS),
    Case("log_loss: 10 columns", partial(probabilities, classes=10), *LOG_LOSS),
    Case("roc_auc: 10 columns", partial(probabilities, classes=10), *AUC, most=10**6),
    Case("roc_auc: 1,000 columns", lambda rows: probabilities(max(rows, 1000), 1000), *AUC, most=10**4),
]


def plain(truth, scores):
    """What scikit-learn's users must do first, for forms that it refuses."""
    if getattr(truth, "dtype", None) is np.dtype(object):
        truth = truth.astype(int)
    return truth, scores[:, 1] if getattr(scores, "ndim", 1) == 2 else scores


def measure_case(case: Case, rows: int, clock: Clock) -> Measurement:
    """scikit-learn sits out the sizes at which it would take minutes."""
    peers = {"scikit-learn": case.sklearn} if rows <= 10**6 else {}
    values = scored(rows)[1]
    floor = "np.sort", lambda *_: np.sort(values)
    return measure(
        Row(case.name, partial(case.input, rows), case.ours, peers, close, floor=floor), clock, 0.05
    )


def summarise(case: Case, most: int, clock: Clock) -> tuple[float, bool, list[str]]:
    sizes = [10**power for power in range(2, most + 1) if 10**power <= case.most]
    found = {rows: measure_case(case, rows, clock) for rows in sizes}
    lead, at = min(
        (each.peers["scikit-learn"] / each.ours, rows) for rows, each in found.items() if each.peers
    )
    small, large = found[sizes[-2]], found[sizes[-1]]
    growth, memory = large.ours / small.ours / (large.floor / small.floor), large.peak / small.peak
    met = lead >= 1 and growth <= 1.3 and memory <= 11
    return lead, met, [
        case.name,
        f"{figure(lead)}x at {at:,}",
        f"{sizes[-1]:,}",
        milliseconds(large.ours),
        figure(large.ours / large.floor),
        figure(growth),
        f"{figure(large.peak / 1e6)} MB",
        figure(memory),
        "yes" if met else "**no**",
    ]  # fmt: skip


def main() -> int:
    parser = command_line("benchmarks.wide")
    parser.add_argument("--most", type=int, choices=range(3, 8), default=6, help="up to 10**MOST rows")
    options = parser.parse_args()
    cases = [case for case in CASES if all(word in case.name for word in options.words)]
    lines = sorted(summarise(case, options.most, options.clock) for case in cases)
    print_line(
        "Case", "Least lead over scikit-learn", "Most rows", "Time", "Over the sort's time",
        "Time's growth over the sort's", "Peak memory", "Memory's growth", "Met", header=True,
    )  # fmt: skip
    for _, _, cells in lines:
        print_line(*cells)
    return int(not all(met for _, met, _ in lines))


if __name__ == "__main__":
    sys.exit(main())
