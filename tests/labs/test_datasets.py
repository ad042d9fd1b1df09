import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from nbeval import datasets


@pytest.mark.parametrize("name", ["spirals", "waves", "noise", "screening", "grouped", "drifting"])
def test_a_seed_fixes_the_rows(name):
    make = getattr(datasets, name)
    assert np.array_equal(make(seed=1)[0], make(seed=1)[0])
    assert not np.array_equal(make(seed=1)[0], make(seed=2)[0])
    with pytest.raises(ValueError, match="whole number"):
        make(0)


def test_the_best_rule_for_the_waves_errs_as_often_as_the_noise():
    X, y = datasets.waves(50_000, noise=0.2)
    assert np.mean((datasets.waves_chance(X) > 0.5) != y) == pytest.approx(0.2, abs=0.006)


def test_a_patient_keeps_one_label():
    _, y, groups = datasets.grouped()
    assert len(set(zip(groups, y, strict=True))) == 60


def test_drift_reverses_the_rule_after_half_a_turn():
    X, y = datasets.drifting(2000, turn=180)
    agrees = (X[:, 0] > 0) == y
    assert agrees[:100].mean() > 0.85 > 0.15 > agrees[-100:].mean()


def test_malignant_is_scikit_learns_class_zero():
    assert ((datasets.breast_cancer()[1] == "malignant") == (load_breast_cancer().target == 0)).all()
