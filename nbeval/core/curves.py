"""Areas and hulls of the ROC and precision-recall curves. Areas broadcast over leading axes."""

import numpy as np

from nbeval.core.formulas import divide
from nbeval.core.sweep import Steps, Sweep
from nbeval.core.types import Array

_PIECE = 2**17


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


def placements(steps: Steps) -> tuple[Array, Array]:
    """DeLong's placements at each step: the share of negatives below it, and of positives above it."""
    below, above = ((np.cumsum(amounts) - amounts / 2) / amounts.sum() for amounts in reversed(steps))
    return below, 1 - above


def hull_cuts(sweep: Sweep) -> Array:
    """The cuts at the corners of the ROC curve's upper hull. Whatever the costs, one of them is cheapest."""
    turns = sweep.turns()
    # The hull of the pieces' hulls is the whole one's, and small pieces stay in the processor's cache.
    pieces = [_convex(sweep, turns[start : start + _PIECE]) for start in range(0, len(turns), _PIECE)]
    return pieces[0] if len(pieces) == 1 else _convex(sweep, np.concatenate(pieces))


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
