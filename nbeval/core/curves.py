"""Areas and hulls of the ROC and precision-recall curves. Areas broadcast over leading axes."""

import numpy as np

from nbeval.core.formulas import divide
from nbeval.core.sweep import Steps, Sweep
from nbeval.core.types import Array


def roc_area(steps: Steps) -> Array:
    """The chance that a positive outranks a negative. Rows within one step are tied, and count half."""
    positives, negatives = steps
    beaten = np.cumsum(negatives, axis=-1) - negatives / 2
    return divide(np.einsum("...i,...i", positives, beaten), positives.sum(-1) * 1.0 * negatives.sum(-1))


def precision_area(steps: Steps) -> Array:
    """Average precision: the precision at each step, weighted by the recall that the step adds."""
    positives, negatives = (amounts[..., ::-1] for amounts in steps)
    tp, flagged = np.cumsum(positives, axis=-1), np.cumsum(negatives, axis=-1, dtype=float)
    flagged += tp
    precision = np.divide(tp, np.maximum(flagged, np.finfo(float).tiny, out=flagged), out=flagged)
    return divide(np.einsum("...i,...i", positives, precision), tp[..., -1])


def average_precision(sweep: Sweep, flipped: bool) -> float:
    """`precision_area` of a whole sweep, in little memory."""
    area = 0.0
    for cuts in sweep.pieces(flipped):
        below = sweep.below(cuts)
        if flipped:
            flagged, tp = (each[::-1] for each in below)
        else:
            tp, flagged = (total - each for total, each in zip(sweep.below(len(sweep)), below, strict=True))
        precision = tp / np.maximum(flagged + tp, np.finfo(float).tiny)
        area += np.einsum("i,i", tp[:-1] - tp[1:], precision[:-1])
    return float(divide(area, sweep.below(len(sweep))[flipped]))


def placements(sweep: Sweep, cuts: Array) -> tuple[Array, Array]:
    """DeLong's placements between cuts: the share of negatives below each step, and of positives above it."""
    hits, others = (
        (below[:-1] + below[1:]) / (2 * total)
        for below, total in zip(sweep.below(cuts), sweep.below(len(sweep)), strict=True)
    )
    return others, 1 - hits


def hull_cuts(sweep: Sweep) -> Array:
    """The cuts at the corners of the ROC curve's upper hull. Whatever the costs, one of them is cheapest."""
    # The hull of the pieces' hulls is the whole one's.
    pieces = [_convex(sweep, cuts) for cuts in sweep.pieces()]
    return pieces[0] if len(pieces) == 1 else _convex(sweep, np.unique(np.concatenate(pieces)))


def _convex(sweep: Sweep, cuts: Array) -> Array:
    y, x = (below.astype(float) for below in sweep.below(cuts))
    # Seen from the unflagged end the hull is convex. Dropping all dents at once shrinks it quickly.
    while len(cuts) > 2:
        dx, dy = np.diff(x), np.diff(y)
        keep = np.flatnonzero(np.concatenate([[True], dx[:-1] * dy[1:] > dy[:-1] * dx[1:], [True]]))
        slow = len(keep) > 0.9 * len(cuts)
        cuts, x, y = cuts.take(keep), x.take(keep), y.take(keep)
        if slow:
            break
    hull: list[tuple[int, float, float]] = []
    for point in zip(cuts.tolist(), x.tolist(), y.tolist(), strict=True):
        while len(hull) > 1:
            (_, x0, y0), (_, x1, y1) = hull[-2:]
            if (x1 - x0) * (point[2] - y1) > (y1 - y0) * (point[1] - x1):
                break
            hull.pop()
        hull.append(point)
    return np.array([cut for cut, _, _ in hull])


def even_cuts(sweep: Sweep, per_class: int) -> Array:
    """Cuts that split each class into about this many equal parts, so that rare classes keep their detail."""
    cuts = sweep.turns()
    if len(cuts) <= 2 * per_class:
        return cuts
    picks = [below.searchsorted(np.linspace(0, below[-1], per_class)) for below in sweep.below(cuts)]
    return cuts[np.unique(np.concatenate([[0, len(cuts) - 1], *picks]))]
