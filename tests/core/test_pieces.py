"""Long sweeps are worked through in pieces, which must not show in any result."""

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

import nbeval
from nbeval.core import sweep
from nbeval.core.curves import hull_cuts
from tests.samples import scored


@pytest.mark.parametrize("weights", [None, np.random.default_rng(0).exponential(size=600)])
@pytest.mark.parametrize("digits", [2, 12])
@pytest.mark.parametrize("side", [0, 1])
def test_areas_intervals_and_hulls_are_the_same_in_pieces(side, digits, weights, monkeypatch):
    y, scores = scored(600, digits=digits)

    def found():
        report = nbeval.evaluate(y, scores, weights=weights)
        report.positive = report.classes[side]
        delong = report.metric("auc", method="delong").interval
        return [report["ap"].value, report["auc"].value, *delong, *hull_cuts(report._rows.sweep)]

    whole = found()
    monkeypatch.setattr(sweep, "_PIECE", 7)
    assert found() == pytest.approx(whole, abs=1e-12)
    expected = average_precision_score(y == side, scores if side else -scores, sample_weight=weights)
    assert whole[0] == pytest.approx(expected, abs=1e-12)
