"""Several results as one file for a colleague."""

from os import PathLike
from pathlib import Path

import numpy as np

from nbeval.export.page import Section, write_page
from nbeval.results.base import Result
from nbeval.results.matrix import MatrixReport
from nbeval.results.report import Report
from nbeval.views.card import Answer

_USUAL_ROWS = 100
_MOST_CELLS = 400


def save_html(
    path: str | PathLike[str], *results: Result, title: str | None = None, rows: bool | int = False
) -> Path:
    """Save results as they stand, in one interactive, printable file that needs no network.

    Args:
        path: The file to write.
        *results: Reports, cross-validations, comparisons, labs or any other results.
        title: A heading for the page.
        rows: Whether to include your rows, so that a click on a cell of a report's matrix shows them. True
            saves the first 100 of each cell, and a number saves that many. By default the file holds none.

    >>> import nbeval, tempfile
    >>> report = nbeval.evaluate([0, 1, 0, 1], [0.1, 0.4, 0.5, 0.8])
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     nbeval.save_html(f"{folder}/review.html", report, report.calibration(), title="Review").name
    'review.html'
    """
    if not isinstance(path, str | PathLike):
        raise TypeError(
            f"path comes first, as in save_html('report.html', report). Got {type(path).__name__}."
        )
    if not results:
        raise ValueError("results is empty. Give at least one, as in save_html('report.html', report).")
    for result in results:
        if not isinstance(result, Result):
            hint = " Unpack it with a *." if isinstance(result, list | tuple) else ""
            raise TypeError(f"results must be nbeval's results, not {type(result).__name__}.{hint}")
    if not isinstance(rows, int | np.integer) or rows < 0:
        raise ValueError(f"rows must be True, False or how many rows to save for each cell, not {rows!r}.")
    most = _USUAL_ROWS if rows is True else int(rows)
    sections = [_section(result, most) for result in results]
    return write_page(path, sections, "\n\n".join(map(repr, results)), title)


def _section(result: Result, most: int) -> Section:
    section = result._section()
    report = getattr(result, "_report", result)  # costs, calibration and the like show their report
    if not most or not isinstance(report, Report) or report._rows.tallied or section.view.kind == "card":
        return section
    return section._replace(answers=[*section.answers, *_row_answers(report, most)])


def _row_answers(report: Report, most: int) -> list[Answer]:
    """What the drawer would ask the kernel, for each cell. Of very many cells, the fullest."""
    if isinstance(report, MatrixReport):
        matrix, about = report._shown_rows.matrix, {"merged": report._state["merged"]}
    else:
        matrix, about = report._rows.matrix, {"threshold": report.threshold}
    fullest = np.argsort(-matrix, axis=None, kind="stable")[:_MOST_CELLS]
    return [
        answer
        for cell in fullest.tolist()
        for answer in _cell_answers(report, about | {"cell": list(divmod(cell, len(matrix)))}, most)
    ]


def _cell_answers(report: Report, about: dict[str, object], most: int) -> list[Answer]:
    first = report._answer("rows", about | {"page": 0})
    count = min(first.pages, -(-most // max(1, len(first.fields[0].texts))))
    answers = []
    for number in range(count):
        page = report._answer("rows", about | {"page": number}) if number else first
        room = most - page.start
        hint = f"{page.hint} This file holds the first {most:,}.".strip() if page.total > most else page.hint
        page = page._replace(
            pages=count,
            fields=[field._replace(texts=field.texts[:room]) for field in page.fields],
            images=page.images and page.images[:room],
            hint=hint,
        )
        answers.append(Answer("rows", about | {"page": number}, page))
    return answers
