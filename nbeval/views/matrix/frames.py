"""A confusion matrix, its classes and its confusions as pandas tables."""

from typing import TYPE_CHECKING

import numpy as np

from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.views.matrix.grid import as_shares, occupied_cells, per_class
from nbeval.views.matrix.measures import PER_CLASS, class_limits

if TYPE_CHECKING:
    import pandas as pd


def matrix_frame(rows: Predictions, shares: str | None) -> "pd.DataFrame":
    import pandas as pd

    counts = rows.by_class
    cells = as_shares(rows.matrix, counts.positives[:, None], counts.flagged, rows.matrix.sum(), shares)
    actual, predicted = (pd.Index(rows.classes, name=name) for name in ("actual", "predicted"))
    return pd.DataFrame(cells, actual, predicted, copy=True)


def class_frame(rows: Predictions) -> "pd.DataFrame":
    import pandas as pd

    columns: dict[str, Array] = {}
    for name in PER_CLASS:
        low, high = class_limits(name, rows)
        columns |= {name: per_class(name, rows), f"{name}_low": low, f"{name}_high": high}
    columns |= {"support": rows.by_class.positives, **rows.by_class._asdict()}
    return pd.DataFrame(columns, pd.Index(rows.classes, name="class"))


def confusion_frame(rows: Predictions) -> "pd.DataFrame":
    import pandas as pd

    cells = occupied_cells(rows.matrix)
    actual, predicted, amounts = (each[cells[0] != cells[1]] for each in cells)
    classes = pd.Index(rows.classes)
    share = np.divide(amounts, rows.by_class.positives[actual])
    return pd.DataFrame(
        {"actual": classes[actual], "predicted": classes[predicted], "count": amounts, "share": share}
    )
