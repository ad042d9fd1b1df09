"""The timeline's chart of which rows train and which test. Each column is one real row."""

import numpy as np

from nbeval.core.types import Array
from nbeval.core.wording import latin_width, shorten
from nbeval.studies.sample import Sample
from nbeval.studies.splits import Split, Splits
from nbeval.views.chart import Axis, Cells, Chart, Mark, Text, series_color
from nbeval.views.timeline.lanes import Lanes, evenly

_COLUMNS = 240
_MOST_LINES = 200
_MOST_SORTED = 100_000
_TEST = 4
# By the number of times that a row is trained on, and then the colour of a test row.
_COLORS = ("wash", "track", "track", "track", "ink")
_BOOTSTRAP_COLORS = ("wash", "grid", "track", "muted", "ink")


def rows_chart(lanes: Lanes) -> Chart:
    sample, splits = lanes.runs.sample, lanes.runs.splits
    order, ordered_by = _order(sample, splits)
    # Fewer columns let the eye tell how often each row was drawn.
    width = min(len(order), _COLUMNS // 4 if splits.bootstrap else _COLUMNS)
    columns = order[((np.arange(width) + 0.5) * len(order) / width).astype(int)]
    numbers = lanes.splits[evenly(len(lanes), _MOST_LINES)]
    roles = np.array([_roles(splits[number], columns, order) for number in numbers])
    colors = _BOOTSTRAP_COLORS if splits.bootstrap else _COLORS
    marks: list[Mark] = []
    if lanes.pitch >= 8:
        half = min(8, lanes.pitch * 0.36)
        marks.append(lanes.highlight(0, 1))
        for lane, line in enumerate(roles):
            middle = (lane + 0.5) * lanes.pitch
            marks.append(Cells(line[None], 0, 1, middle - half, middle + half, color=colors))
    else:
        marks += [Cells(roles, 0, 1, 0, lanes.bottom, color=colors), lanes.highlight(0, 1)]
    keys = [(1, "train"), (2, "twice"), (3, "more")] if splits.bootstrap else [(1, "train")]
    keys += [(_TEST, "test")] + [(0, "unused")] * bool((roles == 0).any())
    places, line = np.arange(len(keys)) / 4, min(lanes.height + 13, lanes.bottom + 68)
    marks.append(Text(places, line, ["■"], anchor="start", size=15, color=[colors[role] for role, _ in keys]))
    marks.append(Text(places, line, [words for _, words in keys], anchor="start", dx=14, color="muted"))
    return Chart(
        Axis(domain=(0, 1), ticks=[(0, "")], grid=False),
        lanes.axis(labelled=True),
        marks + _bands(sample, columns, lanes.bottom + 8, ordered_by == "class"),
        name="rows",
        title="Rows" if ordered_by == "position" else f"Rows by {ordered_by}",
        description=f"Which rows train and which test in each split: {splits.title}",
        height=lanes.height,
        min_width=230,
    )


def _order(sample: Sample, splits: Splits) -> tuple[Array, str]:
    """Rows in an order that shows the pattern of the splits, and what that order is by."""
    size, first = len(sample), splits[0].test
    rows = np.arange(size)
    if size > _MOST_SORTED:
        rows = np.sort(np.random.default_rng(0).choice(size, _MOST_SORTED, replace=False))
    if not splits.shuffled and np.ptp(first) + 1 == len(first):
        return rows, "position"  # as in a time series, the order of the rows is the point
    fold = np.full(size, len(splits))
    for split in splits:
        if split.repeat == 0:
            fold[split.test] = split.fold
    if sample.groups is None:
        return rows[np.lexsort((fold[rows], sample.truth[rows]))], "class"
    groups, earliest = sample.groups[rows], np.full(int(sample.groups.max()) + 1, len(splits))
    np.minimum.at(earliest, groups, fold[rows])
    return rows[np.lexsort((sample.truth[rows], groups, earliest[groups]))], "group"


def _roles(split: Split, columns: Array, order: Array) -> Array:
    roles = np.ones(split.size, dtype=np.uint8)
    if split.given_train is not None:
        roles[:] = np.minimum(np.bincount(split.given_train, minlength=split.size), _TEST - 1)
    roles[split.test] = _TEST
    shown = roles[columns]
    if not (shown == _TEST).any():  # a test set narrower than a column must still be seen
        shown[np.flatnonzero(roles[order] == _TEST) * len(columns) // len(order)] = _TEST
    return shown


def _bands(sample: Sample, columns: Array, top: float, by_class: bool) -> list[Mark]:
    """Each column's class and group, under the lanes."""
    truth, count = sample.truth[columns], len(sample.classes)
    colors = [series_color(index) for index in range(8)]
    if count == 2:
        colors = ["positive" if index == sample.positive else "negative" for index in range(2)]
    marks: list[Mark] = [Cells((truth % 8)[None], 0, 1, top, top + 5, color=colors)]
    names = [shorten(str(label), 14) for label in sample.classes]
    if count == 2:
        marks.append(Text(0, top + 14, names[:1], anchor="start", color=colors[0]))
        marks.append(Text(1, top + 14, names[1:], anchor="end", color=colors[1]))
    else:
        shares = np.bincount(truth, minlength=count) / len(truth)
        room = [
            index for index in range(count) if by_class and shares[index] > 0.035 * latin_width(names[index])
        ]
        middles, labels = (np.cumsum(shares) - shares / 2)[room], [names[index] for index in room]
        marks.append(
            Text(middles, top + 14, labels, color=[colors[index % 8] for index in room])
            if room
            else Text(0, top + 14, [f"{count:,} classes"], anchor="start", color="muted")
        )
    if sample.groups is not None:
        groups = sample.groups[columns]
        stripes = np.cumsum(np.diff(groups, prepend=groups[0]) != 0) % 2
        marks.append(Cells(stripes[None], 0, 1, top + 26, top + 31, color=["muted", "grid"]))
        label = f"{int(sample.groups.max()) + 1:,} groups"
        marks.append(Text(0, top + 40, [label], anchor="start", color="muted"))
    return marks
