"""A two-class report through each interface: widget, figure, page, threshold choice, calibration, slices."""

import json
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import nbeval
from benchmarks.harness import Row, close
from benchmarks.inputs import details, scored


def widget(truth, scores):
    report = nbeval.evaluate(truth, scores)
    shown = report.widget()
    json.dumps(shown.get_state())
    repr(report)
    shown.close()
    return report.matrix


def filled_in(truth, scores, weights, groups):
    """The widget, and all that follows it: the intervals of its curves, and a cross-fitted threshold."""
    report = nbeval.evaluate(truth, scores, weights=weights, groups=groups)
    report.widget().close()
    return report["roc_auc"].low, report["average_precision"].low, repr(report.choose_threshold("f1"))


def figure(truth, scores):
    report = nbeval.evaluate(truth, scores)
    report.plot().savefig(BytesIO(), format="png")
    return report.matrix


def page(truth, scores):
    report = nbeval.evaluate(truth, scores)
    with TemporaryDirectory() as folder:
        report.to_html(Path(folder) / "report.html")
    return report.matrix


def sklearn_displays(truth, scores):
    from matplotlib.figure import Figure
    from sklearn import metrics

    picture, decided = Figure(figsize=(10, 3.5)), (scores >= 0.5).astype(int)
    roc, precision, matrix = picture.subplots(1, 3)
    metrics.RocCurveDisplay.from_predictions(truth, scores, ax=roc)
    metrics.PrecisionRecallDisplay.from_predictions(truth, scores, ax=precision)
    shown = metrics.ConfusionMatrixDisplay.from_predictions(truth, decided, ax=matrix)
    metrics.classification_report(truth, decided)
    picture.savefig(BytesIO(), format="png")
    return shown.confusion_matrix


def best_f1(truth, scores):
    return float(nbeval.evaluate(truth, scores).choose_threshold("f1").apparent)


def sklearn_best_f1(truth, scores):
    from sklearn.metrics import precision_recall_curve

    precision, recall, _ = precision_recall_curve(truth, scores)
    return np.max(2 * precision * recall / np.maximum(precision + recall, 1e-300))


def lowest_cost(truth, scores):
    return float(nbeval.evaluate(truth, scores).choose_threshold(costs={"fp": 1, "fn": 20}).apparent)


def sklearn_lowest_cost(truth, scores):
    from sklearn.metrics import roc_curve

    fpr, tpr, _ = roc_curve(truth, scores)
    return np.min(fpr * (1 - truth.mean()) + 20 * (1 - tpr) * truth.mean())


def calibration(truth, scores):
    found = nbeval.evaluate(truth, scores).calibration()
    found.to_frame()
    return found.brier.value, found.log_loss.value


def sklearn_calibration(truth, scores):
    from sklearn.calibration import calibration_curve
    from sklearn.metrics import brier_score_loss, log_loss

    calibration_curve(truth, scores, n_bins=10, strategy="quantile")
    return brier_score_loss(truth, scores), log_loss(truth, scores)


def sliced(rows):
    import pandas as pd

    sites = np.random.default_rng(1).integers(200, size=rows)
    return *scored(rows), pd.Series([f"site {index:03}" for index in range(200)]).take(sites).reset_index(
        drop=True
    )


def slices(truth, scores, sites):
    return nbeval.evaluate(truth, scores).by(sites).to_frame().f1.sort_index()


def sklearn_slices(truth, scores, sites):
    import pandas as pd
    from sklearn.metrics import f1_score

    table = pd.DataFrame({"truth": truth, "decided": (scores >= 0.5).astype(int)})
    return table.groupby(sites).apply(lambda part: f1_score(part.truth, part.decided))


def million():
    return scored(1_000_000)


def thousand():
    return scored(1000)


DISPLAYS = {"scikit-learn's displays": sklearn_displays}
ROWS = [
    Row("Arrays to a ready widget, 1M rows", million, widget, DISPLAYS, target=10),
    Row("Arrays to a ready widget, 1,000 rows", thousand, widget, DISPLAYS, target=2),
    Row("Arrays to a ready widget, 10M rows", lambda: scored(10_000_000), widget, memory=1e9 / 160e6),
    Row(
        "A widget, its intervals and a choice, with weights and groups, 10M rows",
        lambda: (*scored(10_000_000, 0.5), *details(10_000_000).values()),
        filled_in,
        memory=1e9 / 320e6,
    ),
    Row("Arrays to a figure, 1M rows", million, figure, DISPLAYS, target=2),
    Row("Arrays to a figure, 1,000 rows", thousand, figure, DISPLAYS, target=2),
    Row("Arrays to an HTML file, 1M rows", million, page, DISPLAYS, target=2),
    Row("Threshold with the best F1, 1M rows", million, best_f1, {"scikit-learn": sklearn_best_f1}, target=2),
    Row(
        "Threshold with the lowest cost, 1M rows",
        million,
        lowest_cost,
        {"scikit-learn": sklearn_lowest_cost},
        target=2,
    ),
    Row("Calibration, 1M rows", million, calibration, {"scikit-learn": sklearn_calibration}, target=2),
    Row(
        "F1 of 200 slices, 1M rows",
        lambda: sliced(1_000_000),
        slices,
        {"scikit-learn": sklearn_slices},
        close,
        2,
    ),
]
