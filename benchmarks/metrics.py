"""Plain numbers: the AUC, the counts at every threshold, and the confusion matrix."""

from functools import partial

import numpy as np

import nbeval
from benchmarks.harness import Row, close
from benchmarks.inputs import labelled, named, scored
from nbeval import metrics


def sklearn_auc(truth, scores):
    from sklearn.metrics import roc_auc_score

    return roc_auc_score(truth, scores)


def scors_auc(truth, scores):
    import scors

    return scors.roc_auc(truth, scores)


def rapidstats_auc(truth, scores):
    import rapidstats

    return rapidstats.metrics.roc_auc(truth, scores)


def our_counts(truth, scores):
    thresholds, counts = metrics.threshold_counts(truth, scores)
    return thresholds[::-1], counts.tp[::-1], counts.fp[::-1]


def sklearn_counts(truth, scores):
    from sklearn.metrics import confusion_matrix_at_thresholds

    _, fp, _, tp, thresholds = confusion_matrix_at_thresholds(truth, scores)
    return thresholds, tp, fp


def rapidstats_counts(truth, scores):
    import rapidstats

    return rapidstats.metrics.confusion_matrix_at_thresholds(truth, scores, metrics=["tp", "fp", "fn", "tn"])


def same_counts(ours, theirs):
    if not isinstance(theirs, tuple):
        table = theirs.pivot("metric", index="threshold").sort("threshold", descending=True)
        theirs = table["threshold", "tp", "fp"].to_numpy().T
    return close(ours, theirs)


def sklearn_matrix(truth, predicted):
    from sklearn.metrics import confusion_matrix

    return confusion_matrix(truth, predicted)


def rapidstats_matrix(truth, predicted):
    import rapidstats

    found = rapidstats.metrics.confusion_matrix(truth, predicted)
    return [[found.tn, found.fp], [found.fn, found.tp]]


def our_summary(truth, predicted):
    report = nbeval.evaluate(truth, predicted)
    names = "accuracy", "precision", "recall", "f1", "specificity", "npv", "balanced_accuracy", "mcc", "kappa"
    return report.matrix, [report[name].value for name in names][:4]


def pycm_summary(truth, predicted):
    from pycm import ConfusionMatrix

    found = ConfusionMatrix(truth, predicted)
    return found.to_array(), [found.Overall_ACC, found.PPV_Macro, found.TPR_Macro, found.F1_Macro]


def sklearn_summary(truth, predicted):
    from sklearn.metrics import classification_report

    found = classification_report(truth, predicted, output_dict=True)
    macro = [found["macro avg"][name] for name in ("precision", "recall", "f1-score")]
    return sklearn_matrix(truth, predicted), [found["accuracy"], *macro]


AUC_PEERS = {"scors": scors_auc, "rapidstats": rapidstats_auc, "scikit-learn": sklearn_auc}
SORT = "np.sort", lambda truth, scores: np.sort(scores)
auc_row = partial(Row, ours=metrics.roc_auc, peers=AUC_PEERS)

ROWS = [
    auc_row("ROC AUC, 1M rows", partial(scored, 10**6), target=3, floor=SORT, within=2),
    auc_row("ROC AUC, 10M rows", partial(scored, 10**7), target=3, floor=SORT, within=2, memory=3),
    auc_row("ROC AUC, 1,000 rows", partial(scored, 1000), target=20, against="scikit-learn"),
    Row(
        "Counts at every threshold, 1M rows",
        partial(scored, 10**6),
        our_counts,
        {"rapidstats": rapidstats_counts, "scikit-learn": sklearn_counts},
        same_counts,
        target=4,
    ),
    Row(
        "Matrix, 1M integer labels",
        partial(labelled, 10**6, 2),
        metrics.confusion_matrix,
        {"rapidstats": rapidstats_matrix, "scikit-learn": sklearn_matrix},
        target=2,
    ),
    Row(
        "Matrix and measures, 1M text labels, 20 classes",
        partial(named, 10**6, 20),
        our_summary,
        {"PyCM": pycm_summary, "scikit-learn": sklearn_summary},
        lambda ours, theirs: all(map(close, ours, theirs)),
        target=2,
        against="PyCM",
    ),
]
