"""The many-class view: from arrays to a widget, a figure and a page of rows."""

from functools import partial
from io import BytesIO

import numpy as np

import nbeval
from benchmarks.harness import Row
from benchmarks.inputs import labelled, named


def our_widget(truth, predicted):
    """Ready for the browser, with its data packed."""
    report = nbeval.evaluate(truth, predicted)
    widget = report.widget()
    widget.get_state()
    widget.close()
    return report.matrix


def our_figure(truth, predicted):
    report = nbeval.evaluate(truth, predicted)
    report.plot().savefig(BytesIO(), format="png", dpi=100)
    return report.matrix


def sklearn_display(truth, predicted, numbers=True):
    """The nearest it has: the drawn matrix, and the report's text for the margins and averages."""
    from matplotlib.figure import Figure
    from sklearn.metrics import ConfusionMatrixDisplay, classification_report

    classification_report(truth, predicted)
    ax = Figure(figsize=(10, 8)).subplots()
    display = ConfusionMatrixDisplay.from_predictions(truth, predicted, ax=ax, include_values=numbers)
    ax.figure.savefig(BytesIO(), format="png", dpi=100)
    return display.confusion_matrix


def report_with_frame(rows):
    import pandas as pd

    truth, predicted = labelled(rows, 10)
    random = np.random.default_rng(0)
    scores = random.random((rows, 10)) + np.eye(10)[predicted]
    data = pd.DataFrame(random.random((rows, 10)))
    return nbeval.evaluate(truth, scores, data=data), data.assign(y=truth, p=predicted, s=scores.max(axis=1))


def our_rows(report, _):
    return report.rows(actual=3, predicted=5).index


def pandas_rows(_, frame):
    return frame[(frame.y == 3) & (frame.p == 5)].sort_values("s", ascending=False).index


DISPLAY = {"scikit-learn": sklearn_display}
# With a number in each of a million cells it would take many minutes.
BARE_DISPLAY = {"scikit-learn": partial(sklearn_display, numbers=False)}
SIZES = [
    ("10 classes, 1,000 rows", partial(labelled, 1000, 10), DISPLAY),
    ("40 classes, 100k text labels", partial(named, 10**5, 40), DISPLAY),
    ("1,000 classes, 50k rows", partial(labelled, 50_000, 1000), BARE_DISPLAY),
]

ROWS = [
    *(Row(f"Matrix widget, {size}", make, our_widget, peers, target=10) for size, make, peers in SIZES),
    *(Row(f"Matrix figure, {size}", make, our_figure, peers, target=2) for size, make, peers in SIZES),
    Row(
        "The rows of a cell, 1M rows",
        partial(report_with_frame, 10**6),
        our_rows,
        {"pandas": pandas_rows},
        target=2,
    ),
]
