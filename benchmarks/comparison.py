"""Bootstrap intervals and the paired DeLong test."""

import numpy as np

import nbeval
from benchmarks.harness import Row


def two_models(size):
    random = np.random.default_rng(0)
    y = (random.random(size) < 0.3).astype(np.int64)
    evidence = y + random.normal(size=size) + random.normal(size=(2, size)) / 2
    return y, *(1 / (1 + np.exp(0.5 - evidence)))


def one_model():
    return two_models(100_000)[:2]


def decisions():
    y, scores = one_model()
    return y == 1, scores >= 0.5


def our_interval(name):
    return lambda y, predictions: nbeval.evaluate(y, predictions).metric(name, method="bootstrap").interval


def rapidstats_auc(y, scores):
    import rapidstats

    return rapidstats.Bootstrap(1000, seed=0).roc_auc(y, scores)[::2]


def rapidstats_f1(y, predicted):
    import rapidstats

    return rapidstats.Bootstrap(1000, seed=0).confusion_matrix(y, predicted).fbeta[::2]


def same_but_for_resampling(ours, theirs):
    """Two runs of 1,000 resamples put a limit about 3% of the width apart."""
    return np.allclose(ours, theirs, rtol=0, atol=0.1 * (ours[1] - ours[0]))


def our_delong(y, a, b):
    return nbeval.compare({"a": nbeval.evaluate(y, a), "b": nbeval.evaluate(y, b)}, metric="roc_auc").p_value


def mlstatkit_delong(y, a, b):
    from MLstatkit import Delong_test

    return Delong_test(y, a, b, return_ci=False, return_auc=False)[1]


ROWS = [
    Row(
        "Bootstrap of AUC, 100k rows, 1,000 resamples",
        one_model,
        our_interval("roc_auc"),
        {"rapidstats": rapidstats_auc},
        same_but_for_resampling,
        target=12,
    ),
    Row(
        "Bootstrap of F1, 100k rows, 1,000 resamples",
        decisions,
        our_interval("f1"),
        {"rapidstats": rapidstats_f1},
        same_but_for_resampling,
        target=100,
    ),
    Row(
        "Paired DeLong, 1M rows",
        lambda: two_models(1_000_000),
        our_delong,
        {"MLstatkit": mlstatkit_delong},
        lambda ours, theirs: np.isclose(ours, theirs, rtol=1e-6),
        target=15,
    ),
]
