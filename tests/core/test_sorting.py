"""The quick sorts against numpy's, at a size where they take their quick paths."""

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from nbeval import metrics
from nbeval.core.inputs.coded import code_numbers
from nbeval.core.sorting import sort_with_labels, sort_with_order

ROWS = 20_000
rng = np.random.default_rng(0)
uniform = rng.random(ROWS)
neighbours = uniform.copy()
neighbours[1:40:2] = np.nextafter(neighbours[0:40:2], 0)
SCORES = {
    "uniform": uniform,
    "both signs": uniform - 0.2,
    "negative": -uniform,
    "tied": (uniform - 0.5).round(1),
    "constant": np.full(ROWS, -0.0),
    "sorted": np.sort(uniform),
    "packed": 1 - uniform**40,
    "differing in the last bit": neighbours,
    "every size": rng.choice([-1, 1], ROWS) * 10 ** rng.uniform(-37, 37, ROWS),
    "probabilities up to 1": rng.choice([1e-299, 0.5, np.nextafter(1, 0), 1], ROWS),
    "probabilities down to 0": rng.choice([0, 5e-324, 1e-308, 1], ROWS),
    "a little over 1": rng.choice([0.5, 1.5, 1.75, 2, 3], ROWS),
    "infinite": np.where(uniform < 0.01, -np.inf, np.where(uniform > 0.99, np.inf, uniform)),
}


@pytest.mark.parametrize("scores", SCORES.values(), ids=SCORES)
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_sorts(scores, dtype):
    scores, hits = scores.astype(dtype), np.random.default_rng(1).random(ROWS) < 0.3
    expected = np.lexsort([hits, scores])
    ranked, labels = sort_with_labels(scores, hits)
    assert np.array_equal(ranked, scores[expected])
    assert np.array_equal(labels, hits[expected])
    ranked, order = sort_with_order(scores)
    assert np.array_equal(ranked, scores[expected])
    assert np.array_equal(ranked, scores[order])
    assert np.array_equal(np.sort(order), np.arange(ROWS))


@pytest.mark.parametrize("scores", SCORES.values(), ids=SCORES)
@pytest.mark.parametrize("weights", [None, rng.exponential(size=ROWS)], ids=["plain", "weighted"])
def test_areas(scores, weights):
    truth, finite = (
        np.random.default_rng(1).random(ROWS) < uniform,
        np.nan_to_num(scores, posinf=2, neginf=-2),
    )
    for ours, theirs in (
        (metrics.roc_auc, roc_auc_score),
        (metrics.average_precision, average_precision_score),
    ):
        expected = theirs(truth, finite, sample_weight=weights)
        assert ours(truth, scores, weights=weights) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("reach", [60, 3000, 9000, 10**6, 2**63 - 1])
def test_ids_are_coded_as_numpy_would(reach):
    rng = np.random.default_rng(2)
    ids = rng.choice(rng.integers(-reach, reach, size=8000), ROWS)
    coded, (values, codes) = code_numbers(ids), np.unique(ids, return_inverse=True)
    assert coded.values == values.tolist()
    assert np.array_equal(coded.codes, codes)
