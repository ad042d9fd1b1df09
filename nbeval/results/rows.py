"""The rows behind a cell of the matrix: which they are, and the user's own data for them."""

from typing import Any

import numpy as np

from nbeval.core.inputs.columns import column_names, count_rows
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.studies import sample
from nbeval.views.rows import MOST_COLUMNS, Field, Page, field_of, outcome_fields
from nbeval.views.thumbnails import ImageForm, image_form

_PAGE_OF_ROWS, _PAGE_OF_IMAGES = 10, 24
_SAMPLE = 64


def cell_rows(rows: Predictions, actual: int | None, predicted: int | None) -> Array:
    """Indices into `rows`, the most confident first, and mistakes before the rest. None is any class."""
    if rows.tallied:
        raise ValueError("This report was made from a table of counts, so it has no rows to show.")
    inside = np.ones(len(rows), dtype=bool)
    for wanted, column in (actual, rows.truth), (predicted, rows.decisions):
        if wanted is not None:
            inside &= column == wanted
    chosen = np.flatnonzero(inside)
    decided = rows.decisions[chosen]
    keys = [decided == rows.truth[chosen]]
    if rows.scores is not None and rows.binary:
        scores, side = rows.scores[chosen].astype(float), np.where(decided == rows.scored, -1, 1)
        middle = np.nan_to_num(rows.usual_threshold, posinf=0, neginf=0)
        # The subtraction can round close scores together, so the score itself settles ties.
        keys = [side * scores, side * (scores - middle), *keys]
    elif rows.scores is not None:
        keys = [-rows.scores[chosen, decided], *keys]
    return rows.once(chosen[np.lexsort(keys)])


def cell_data(rows: Predictions, data: Any, actual: int | None, predicted: int | None) -> Any:
    """A cell's rows of the user's data."""
    chosen = cell_rows(rows, actual, predicted)
    return take_rows(data, chosen if rows.rows is None else rows.rows[chosen])


def take_rows(data: Any, positions: Array) -> Any:
    """Rows of the user's data in its own type, with their index. Without data, the positions themselves."""
    if data is None:
        return positions
    if positions.max(initial=-1) >= count_rows(data):
        raise ValueError("data has lost rows since it was evaluated. Evaluate again, with data=data.copy().")
    return sample.take_rows(data.tocsr() if hasattr(data, "tocsr") else data, positions)


def page_of_rows(rows: Predictions, data: Any, chosen: Array, page: int) -> Page:
    """One page of the chosen rows, for a browser. Its size is bounded whatever the data holds."""
    form = _image_form(data)
    size = _PAGE_OF_ROWS if form is None else _PAGE_OF_IMAGES
    pages = max(1, -(-len(chosen) // size))
    page = min(max(int(page), 0), pages - 1)
    shown = chosen[page * size : (page + 1) * size]
    positions = shown if rows.rows is None else rows.rows[shown]
    part = take_rows(data, positions)
    index = part.index.tolist() if hasattr(part, "iloc") else positions.tolist()
    fields, images, hint = outcome_fields(rows, shown, index), None, ""
    if data is None:
        hint = "Pass data= to see what the rows hold."
    elif form is not None:
        images = [form.thumbnail(image) for image in np.asarray(part)]
    elif len(shown):
        own, width = _fields(part)
        fields += own
        hint = f"The first {len(own)} of {width:,} columns." if width > len(own) else ""
    return Page(len(chosen), page, pages, page * size, fields, images, hint)


def _image_form(data: Any) -> ImageForm | None:
    if data is None or hasattr(data, "tocsr"):
        return None
    if not all(str(name).startswith("pixel") for name in column_names(data) or ()):
        return None
    count = count_rows(data)
    some = take_rows(data, np.arange(0, count, count // _SAMPLE + 1))
    if isinstance(some, list) and not all(_same_shape(row, some[0]) for row in some):
        return None
    return image_form(np.asarray(some))


def _same_shape(row: Any, first: Any) -> bool:
    return hasattr(row, "__array_interface__") and np.shape(row) == np.shape(first)


def _fields(part: Any) -> tuple[list[Field], int]:
    """The first columns of a few rows, and how many columns there are."""
    if hasattr(part, "tocsr"):
        entries = (zip(row.indices, row.data, strict=True) for row in map(part.__getitem__, _each(part)))
        texts = [", ".join(f"{column}: {value:.3g}" for column, value in row) for row in entries]
        return [field_of("Non-zero columns", texts)], 1
    if hasattr(part, "iloc") and part.ndim == 2:
        names, columns = list(part.columns), [each for _, each in part.iloc[:, :MOST_COLUMNS].items()]
    elif (named := column_names(part) or getattr(getattr(part, "dtype", None), "names", None)) is not None:
        names, columns = list(named), [part[name] for name in named[:MOST_COLUMNS]]
    elif isinstance(part, list) and all(isinstance(row, dict) for row in part):
        names = list(dict.fromkeys(name for row in part for name in row))
        columns = [[row.get(name) for row in part] for name in names[:MOST_COLUMNS]]
    elif isinstance(part, list) and all(isinstance(row, list | tuple) for row in part):
        names = list(range(max(map(len, part))))
        columns = [[row[at] if at < len(row) else None for row in part] for at in names[:MOST_COLUMNS]]
    elif getattr(part, "ndim", 1) > 1:
        table = np.asarray(part).reshape(len(part), -1)
        names, columns = list(range(table.shape[1])), list(table.T[:MOST_COLUMNS])
    else:
        names, columns = [getattr(part, "name", None) or "Data"], [part]
    values = (each.to_pylist() if hasattr(each, "to_pylist") else list(each) for each in columns)
    return [field_of(name, each) for name, each in zip(names, values, strict=False)], len(names)


def _each(part: Any) -> list[list[int]]:
    """Each row as a list of one, which keeps a sparse row two-dimensional."""
    return [[row] for row in range(part.shape[0])]
